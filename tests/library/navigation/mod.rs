//! Sending agents. With `--nocapture` they print the manual's figures.

mod changes;
mod crowds;
mod random;
mod ranks;
mod watch;

use rayon::prelude::*;
use steerlab::simulation::{AgentId, KindId, Shape};
use steerlab::{Edges, Kind, Simulation, Space, Vec2};

use random::Trial;
use watch::{is_at_rest, seconds};

/// A field of 80 m with a wall down its middle, which has these gaps from the bottom up.
fn walled(half_thickness: f32, gaps: &[[f32; 2]]) -> Simulation {
    let mut sim = Simulation::new(Space::centred([80.0, 80.0], Edges::Bounce).unwrap());
    let ends = [&[-40.0], gaps.as_flattened(), &[40.0]].concat();
    for &[low, high] in ends.as_chunks().0 {
        sim.add_shape(block([-half_thickness, low], [half_thickness, high])).unwrap();
    }
    sim
}

fn block([left, low]: [f32; 2], [right, high]: [f32; 2]) -> Shape {
    Shape::polygon([[left, low], [right, low], [right, high], [left, high]])
}

fn soldier() -> Kind {
    Kind::new(0.4, 5.0).max_force(20.0)
}

fn tank() -> Kind {
    Kind::new(1.5, 8.0).max_force(10.0).turn_rate(90.0).priority(1)
}

/// Ranks of ten, from `front` back away from the wall.
fn squad(sim: &mut Simulation, kind: KindId, front: f32, count: u32) -> Vec<AgentId> {
    let place =
        |it: u32| [front + front.signum() * 1.1 * (it / 10) as f32, (it % 10) as f32 * 1.1 - 5.0];
    (0..count).map(|it| sim.spawn(kind, place(it)).unwrap()).collect()
}

fn position(sim: &Simulation, id: AgentId) -> Vec2 {
    sim.agent(id).unwrap().position
}

fn furthest(sim: &Simulation, ids: &[AgentId], from: [f32; 2]) -> f32 {
    ids.iter().map(|&id| position(sim, id).distance(from.into())).fold(0.0, f32::max)
}

#[test]
fn on_random_levels_all_that_have_a_route_arrive_and_touch_nothing() {
    let run = |seed| {
        let (mut trial, mut still) = (Trial::new(seed), 0);
        while seconds(&trial.sim) < 150.0 && (still < 3 || seconds(&trial.sim) < 10.0) {
            (0..15).for_each(|_| trial.step());
            still = if is_at_rest(&trial.sim) { still + 1 } else { 0 };
        }
        let watch::Watch { overlap, contacts, turning, .. } = trial.watch;
        assert!(trial.watch.is_clean(), "seed {seed}: {overlap}, {contacts}, {turning}");
        trial.arrivals()
    };
    let all: Vec<_> = (0..200).into_par_iter().flat_map_iter(run).collect();
    let missed = all.iter().filter(|(_, has_arrived)| !has_arrived).count();
    println!("{missed} of {} did not arrive", all.len());
    assert!(all.len() > 10_000 && missed * 1000 <= all.len());
}

#[test]
fn a_random_level_has_the_same_bits_and_events_on_any_threads_and_after_a_rollback() {
    let on_threads = |threads, seed| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            let mut trial = Trial::new(seed);
            // Enough for several jobs.
            let kind = trial.sim.add_kind(trial.soldier.clone()).unwrap();
            trial.sim.scatter(kind, 700, Default::default()).unwrap();
            trial.sim.send(kind, Vec2::ZERO).unwrap();
            for step in 0..500 {
                if threads > 1 && step % 37 == 0 {
                    trial.sim = reloaded(&trial.sim);
                }
                trial.step();
            }
            (Vec::from_iter(trial.sim.agents().map(|(id, it)| (id, *it))), trial.watch.events)
        })
    };
    for seed in 0..4 {
        assert!(on_threads(1, seed) == on_threads(2 + seed as usize, seed), "seed {seed}");
    }
}

/// A snapshot, which is saved and loaded too if it can be.
fn reloaded(sim: &Simulation) -> Simulation {
    #[cfg(feature = "serde")]
    if sim.step_count().is_multiple_of(2) {
        return serde_json::from_str(&serde_json::to_string(sim).unwrap()).unwrap();
    }
    sim.clone()
}
