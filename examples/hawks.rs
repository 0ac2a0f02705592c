//! Three hawks among 700 starlings. It moves as `steerlab --preset hawks --seed 0` does, bit for bit.

use steerlab::simulation::{Evade, Flocking, Pursue, Scatter};
use steerlab::{Blend, Edges, Error, Kind, Simulation, Space};

pub fn sky() -> Result<Simulation, Error> {
    let mut sim = Simulation::new(Space::centred([1670.0, 1000.0], Edges::Bounce)?);
    let starling = Kind::new(10.0, 230.0).min_speed(120.0).max_force(600.0).personal_space(12.0);
    let starlings = sim.add_kind(starling)?;
    let hawks = sim.add_kind(Kind::new(10.0, 270.0).max_force(380.0).personal_space(60.0))?;
    sim.scatter(starlings, 700, Scatter::default())?;
    sim.scatter(hawks, 3, Scatter::default())?;

    let flock = Flocking::default().radius(60.0).separation_radius(22.0).alignment(2.0);
    let blend = Blend::new().with(flock, 1.0).with(Evade::from(hawks).panic_radius(130.0), 4.0);
    sim.steer(starlings, blend.response(0.15).smoothing(0.1))?;
    sim.steer(hawks, Pursue::from(starlings))?;
    Ok(sim)
}

fn main() -> Result<(), Error> {
    let mut sim = sky()?;
    (0..600).try_for_each(|_| sim.step(1.0 / 60.0).map(drop))?;
    for (id, bird) in sim.agents().filter(|(id, _)| id.index() < 3) {
        println!("kind {}, bird {}: {}", id.kind().index(), id.index(), bird.position);
    }
    Ok(())
}
