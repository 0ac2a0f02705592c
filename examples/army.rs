//! The movement of a small strategy game: orders, a gate, a new house, a save and a rollback.
//!
//! `cargo run --release --example army --no-default-features --features serde`

use std::error::Error;

use steerlab::simulation::{AgentId, Event, Shape, State};
use steerlab::{Edges, Kind, Simulation, Space};

const DT: f32 = 1.0 / 60.0;

/// Steps for some seconds, and returns how many arrived in that time.
fn play(sim: &mut Simulation, seconds: u32) -> Result<usize, steerlab::Error> {
    let mut arrivals = 0;
    for _ in 0..seconds * 60 {
        for event in sim.step(DT)? {
            match event {
                Event::Arrived(_) => arrivals += 1,
                Event::NoRoute(_) => println!("A unit has no route for now."),
                _ => {}
            }
        }
    }
    Ok(arrivals)
}

fn main() -> Result<(), Box<dyn Error>> {
    // A wall across the field, in metres, with a narrow door and a wide gate.
    let mut sim = Simulation::new(Space::centred([120.0, 80.0], Edges::Bounce)?);
    for [low, high] in [[-40.0, -1.0], [1.0, 15.0], [23.0, 40.0]] {
        sim.add_shape(Shape::polygon([[-1.0, low], [1.0, low], [1.0, high], [-1.0, high]]))?;
    }
    let gate = sim.add_shape(Shape::wall([0.0, 15.0], [0.0, 23.0]))?;

    let soldiers = sim.add_kind(Kind::new(0.4, 5.0))?;
    let tanks = sim.add_kind(Kind::new(1.5, 8.0).turn_rate(90.0).priority(1))?;
    let rank = |n: u32| [-30.0 - (n / 20) as f32, (n % 20) as f32 - 10.0];
    let mut army: Vec<AgentId> =
        (0..200).map(|n| sim.spawn(soldiers, rank(n))).collect::<Result<_, _>>()?;
    army.push(sim.spawn(tanks, [-50.0, 0.0])?);

    // The player orders them all across. The tank is too wide for the door, until the gate opens.
    sim.send(&army, [35.0, 0.0])?;
    play(&mut sim, 8)?;
    sim.set_open(gate, true)?;
    play(&mut sim, 2)?;

    // A clone is a snapshot, and a save is any format that serde has.
    let (snapshot, save) = (sim.clone(), serde_json::to_string(&sim)?);
    let arrivals = play(&mut sim, 80)?;
    println!("{arrivals} of {} have arrived.", army.len());

    let mut loaded: Simulation = serde_json::from_str(&save)?;
    play(&mut loaded, 80)?;
    assert!(loaded.agents().eq(sim.agents()), "a loaded game goes on with the same bits");

    // A late message says that another player had built a house. Roll back, and play it again.
    sim = snapshot;
    sim.add_shape(Shape::polygon([[4.0, -3.0], [10.0, -3.0], [10.0, 3.0], [4.0, 3.0]]))?;
    play(&mut sim, 80)?;
    let arrived = army.iter().filter(|&&id| sim.state(id) == Some(State::Arrived)).count();
    println!("With the house in their way, {arrived} have.");
    assert_eq!([arrivals, arrived], [army.len(); 2]);
    Ok(())
}

#[test]
fn all_arrive() {
    main().unwrap();
}
