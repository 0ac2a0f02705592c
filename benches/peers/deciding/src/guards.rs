//! Agents that cross a level of blocks: with no rules, and with rules of each form that have them look
//! at and listen to each other in every step. All go to the same places, so only the deciding differs.

use steerlab::rules::Rules;
use steerlab::simulation::Shape;
use steerlab::{Edges, Kind, Simulation, Space, Vec2};

use crate::{AGENTS, Contestant, Result, race};

/// The blocks along a side, and the metres from one to the next.
const BLOCKS: i32 = 20;
const PITCH: f32 = 25.0;
const SQUAD: usize = 20;

const FORMS: [(&str, &str); 3] = [
    (
        "a state machine",
        "states = [
            { name = 'March', do = 'navigate' },
            { name = 'Wary', do = 'navigate' },
            { name = 'Alert', do = 'navigate' },
        ]
        transitions = [
            { from = '*', when = 'sees enemy', to = 'Alert' },
            { from = 'Alert', when = 'not sees enemy', to = 'Wary' },
            { from = 'March', when = 'hears enemy', to = 'Wary' },
            { from = 'Wary', when = 'seconds_since enemy > 2', to = 'March' },
        ]",
    ),
    (
        "a behaviour tree",
        "tree = '''
        selector
            Alert: while sees enemy
                navigate
            Wary: while seconds_since enemy < 2
                navigate
            March: navigate
        '''",
    ),
    (
        "a task network",
        "tasks = [
            { name = 'Live' },
            { name = 'Alert', needs = 'sees enemy', do = 'navigate' },
            { name = 'Wary', needs = 'seconds_since enemy < 2', do = 'navigate' },
            { name = 'March', do = 'navigate' },
        ]
        methods = [{ task = 'Live', do = 'Alert' }, { task = 'Live', do = 'Wary' }, { task = 'Live', do = 'March' }]",
    ),
];

fn simulation(rules: Option<&Rules>) -> Result<Simulation> {
    let side = BLOCKS as f32 * PITCH;
    let mut sim = Simulation::new(Space::new([0.0; 2], [side; 2], Edges::Bounce)?);
    let corner = |it: i32| Vec2::new((it % BLOCKS) as f32, (it / BLOCKS % BLOCKS) as f32) * PITCH;
    for block in (0..BLOCKS * BLOCKS).map(corner) {
        sim.add_shape(Shape::polygon(
            [[14.0, 14.0], [22.0, 14.0], [22.0, 22.0], [14.0, 22.0]]
                .map(|it| block + Vec2::from(it)),
        ))?;
    }
    let kind = Kind::new(0.4, 3.0).sight_angle(100.0);
    let sides = [sim.add_kind(kind.clone())?, sim.add_kind(kind)?];
    for squad in 0..(AGENTS / SQUAD) as i32 {
        let start = corner(squad) + Vec2::new(2.0, 2.0 + 6.0 * (squad / (BLOCKS * BLOCKS)) as f32);
        let spawn = |it: usize| {
            sim.spawn(
                sides[squad as usize % 2],
                start + Vec2::new((it % 5) as f32, (it / 5) as f32) * 1.2,
            )
        };
        let ids = (0..SQUAD).map(spawn).collect::<std::result::Result<Vec<_>, _>>()?;
        let way = Vec2::from_angle(squad as f32 * 2.4) * 4.0;
        sim.send(
            &ids,
            ((start / PITCH + way).floor().clamp(Vec2::ZERO, Vec2::splat(BLOCKS as f32 - 1.0)))
                * PITCH
                + 6.0,
        )?;
    }
    if let Some(rules) = rules {
        sim.set_rules(sides[0], rules, &[("enemy", sides[1])])?;
        sim.set_rules(sides[1], rules, &[("enemy", sides[0])])?;
    }
    Ok(sim)
}

pub fn run() -> Result<()> {
    let mut all = vec![("no rules", simulation(None)?)];
    for (name, text) in FORMS {
        all.push((name, simulation(Some(&toml::from_str(text)?))?));
    }
    let contestants = all.iter_mut().map(|(name, sim)| -> Contestant {
        (name, Box::new(|| Ok(sim.step(1.0 / 60.0).map(drop)?)))
    });
    race("Agents that navigate", &mut Vec::from_iter(contestants))?;
    for (name, sim) in &all[1..] {
        let doing = |what: &str| {
            sim.agents()
                .filter(|(id, _)| {
                    sim.rules(id.kind())
                        .zip(sim.runner(*id))
                        .is_some_and(|(rules, it)| rules.name(it.activity()) == what)
                })
                .count()
        };
        println!("With {name}, {} end alert and {} wary", doing("Alert"), doing("Wary"));
    }
    Ok(())
}
