//! Guards that patrol, chase, call for help and search, by the rules of the window's `stealth`
//! example. The game has its own level, in metres, and moves the thief itself.
//!
//! It uses the library alone: `cargo run --example guards --no-default-features --features serde`

use std::collections::BTreeMap;
use std::error::Error;

use steerlab::rules::Rules;
use steerlab::simulation::{Event, FollowPath, Shape};
use steerlab::{Edges, Kind, Simulation, Space};

const DT: f32 = 1.0 / 60.0;

/// The part of a scenario file that a game needs.
#[derive(serde::Deserialize)]
struct File {
    rules: BTreeMap<String, Rules>,
}

/// Plays until the thief is caught, and returns what happened, a line at a time.
fn play(file: &str) -> Result<Vec<String>, Box<dyn Error>> {
    let mut sim = Simulation::new(Space::centred([50.0, 30.0], Edges::Bounce)?);
    sim.add_shape(Shape::polygon([[-6.0, -4.0], [6.0, -4.0], [6.0, 4.0], [-6.0, 4.0]]))?;
    let guards = sim.add_kind(Kind::new(0.4, 5.0).max_force(25.0).sight_angle(100.0))?;
    let thieves = sim.add_kind(Kind::new(0.4, 4.0))?;
    sim.spawn(guards, [-10.0, 8.0])?;
    sim.spawn(guards, [10.0, 8.0])?;
    let thief = sim.spawn(thieves, [-22.0, -12.0])?;

    // The rules say `path`, and the kind's blend says which path that is.
    let round = [[-10.0, 8.0], [10.0, 8.0], [10.0, -8.0], [-10.0, -8.0]];
    sim.steer(guards, FollowPath::new(round).is_closed(true))?;
    let rules = &toml::from_str::<File>(file)?.rules["guard"];
    sim.set_rules(guards, rules, &[("guard", guards), ("thief", thieves)])?;

    let (mut story, mut goals) = (Vec::new(), [[20.0, 11.0], [-20.0, -6.0]].into_iter().cycle());
    sim.send(thief, [20.0, -6.0])?;
    for step in 0..60 * 120 {
        for event in sim.step(DT)? {
            let who = format!("{:5.2} s  guard {}", step as f32 * DT, event.agent().index());
            match event {
                Event::Arrived(id) if id == thief => {
                    sim.send(thief, goals.next().unwrap_or_default())?
                }
                Event::Decided(id)
                    if let Some(it) = sim.runner(id).and_then(|it| it.last_change()) =>
                {
                    story.push(format!("{who}: {} ({})", it.text(rules), it.reason(rules)));
                }
                Event::Caught(..) => {
                    return Ok([story, vec![format!("{who} catches the thief")]].concat());
                }
                _ => {}
            }
        }
    }
    Ok(story)
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("{}", play(include_str!("../assets/presets/steering/stealth.toml"))?.join("\n"));
    Ok(())
}

#[test]
fn the_guards_chase_help_and_catch_as_a_machine_a_tree_and_a_network() {
    for file in [
        include_str!("../assets/presets/steering/stealth.toml"),
        include_str!("../assets/presets/steering/stealth-tree.toml"),
        include_str!("../assets/presets/steering/stealth-network.toml"),
    ] {
        let story = play(file).unwrap();
        for words in ["Patrol to Chase", "Patrol to Help", "catches the thief"] {
            assert!(story.iter().any(|line| line.contains(words)), "{words}: {story:#?}");
        }
    }
}
