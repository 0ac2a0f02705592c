//! A room empties through one door. It moves as `steerlab --preset door --seed 0` does, bit for bit.

use steerlab::simulation::{Flow, Orca, Queue, Scatter, Shape};
use steerlab::{Blend, Edges, Error, Kind, Simulation, Space};

pub fn room() -> Result<Simulation, Error> {
    let mut sim = Simulation::new(Space::centred([1670.0, 1000.0], Edges::Bounce)?);
    let upper = [[-60.0, 44.0], [-60.0, 340.0], [-740.0, 340.0]];
    let lower = [[-740.0, -340.0], [-60.0, -340.0], [-60.0, -44.0]];
    sim.add_shape(Shape::walls([upper, lower].concat()))?;
    let people = sim.add_kind(Kind::new(11.0, 190.0).max_force(900.0))?;
    let start = Scatter::default().centre([-400.0, 0.0]).spread(310.0).velocity([0.0, 0.0]);
    sim.scatter(people, 90, start)?;

    let leave = Blend::from(Flow::default().margin(6.0)).with(Queue::default().gap(7.0), 1.0);
    sim.steer(people, leave.with(Orca::default().horizon(0.1), 1.0))?;
    sim.set_target(people, [480.0, 0.0])?;
    Ok(sim)
}

fn main() -> Result<(), Error> {
    let mut sim = room()?;
    while sim.agents().any(|(_, person)| person.position.x < -60.0) {
        sim.step(1.0 / 60.0)?;
    }
    println!("The room is empty after {} steps.", sim.step_count());
    Ok(())
}
