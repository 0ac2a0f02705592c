//! What saving, loading and explaining cost a game of 2,000 agents, as multiples of its step.
//!
//! `cargo bench --no-default-features --features serde`

use std::hint::black_box;
use std::time::Instant;

use steerlab::simulation::{Arrive, Flocking, Flow, Orca, Scatter, Shape};
use steerlab::{Blend, Edges, Error, Kind, Simulation, Space};

const DT: f32 = 1.0 / 60.0;
const ROUNDS: usize = 101;

/// It has been under way for two seconds.
fn game(blend: &Blend, has_own_speeds: bool) -> Result<Simulation, Error> {
    let mut sim = Simulation::new(Space::centred([200.0, 120.0], Edges::Bounce)?);
    for x in [-40.0, 0.0, 40.0] {
        sim.add_shape(Shape::wall([x, -40.0], [x, 40.0]))?;
    }
    let units = sim.add_kind(Kind::new(0.4, 4.0))?;
    sim.scatter(units, 2000, Scatter::default())?;
    sim.steer(units, blend.clone())?;
    sim.set_target(units, [80.0, 0.0])?;
    for id in Vec::from_iter(sim.agents().map(|(id, _)| id).filter(|_| has_own_speeds)) {
        sim.set_max_speed(id, 3.0 + id.index() as f32 / 2000.0)?;
    }
    (0..120).try_for_each(|_| sim.step(DT).map(drop))?;
    Ok(sim)
}

fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    black_box(work());
    start.elapsed().as_secs_f64()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!(
        "{:14}{:>9}{:>9}{:>9}{:>9}{:>9}{:>12}",
        "", "step, ms", "clone", "save", "load", "explain", "own speeds"
    );
    for (name, blend) in [
        ("flock", Blend::from(Flocking::default())),
        ("arrive+orca", Blend::from(Arrive::default()).with(Orca::default(), 1.0)),
        ("flow+orca", Blend::from(Flow::default()).with(Orca::default(), 1.0)),
    ] {
        let (mut sim, mut varied) = (game(&blend, false)?, game(&blend, true)?);
        let (bytes, first) =
            (postcard::to_allocvec(&sim)?, sim.agents().next().ok_or("no agents")?.0);
        let rounds = [(); ROUNDS].map(|()| {
            [
                seconds(|| sim.step(DT)),
                seconds(|| sim.clone()),
                seconds(|| postcard::to_allocvec(&sim)),
                seconds(|| postcard::from_bytes::<Simulation>(&bytes)),
                seconds(|| sim.explain(first, DT)),
                seconds(|| varied.step(DT)),
            ]
        });
        let median = |column: usize| {
            let mut times = rounds.map(|it| it[column]);
            *times.select_nth_unstable_by(ROUNDS / 2, f64::total_cmp).1
        };
        let [clone, save, load, explain, varied] = [1, 2, 3, 4, 5].map(|it| median(it) / median(0));
        println!(
            "{name:14}{:9.2}{clone:9.2}{save:9.2}{load:9.2}{explain:9.2}{varied:12.2}",
            median(0) * 1e3
        );
    }
    Ok(())
}
