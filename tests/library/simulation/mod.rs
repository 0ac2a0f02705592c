//! `Simulation`, as a game uses it.

mod game;
mod lanes;
mod orders;
mod refusals;
#[cfg(feature = "serde")]
mod saving;

use steerlab::{Edges, Simulation, Space};

const DT: f32 = 1.0 / 60.0;

/// In metres.
fn field() -> Simulation {
    Simulation::new(Space::centred([120.0, 80.0], Edges::Bounce).unwrap())
}

fn run(sim: &mut Simulation, seconds: u32) {
    (0..seconds * 60).for_each(|_| drop(sim.step(DT).unwrap()));
}
