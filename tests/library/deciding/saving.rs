//! Saving in mid-chase, and loading rules from a file.

use std::collections::BTreeMap;

use proptest::prelude::*;
use steerlab::rules::Rules;
use steerlab::simulation::{Event, FollowPath, Shape};
use steerlab::{Simulation, Vec2};

use super::{DT, GUARDS, Yard};
use crate::seeded::seeded;

fn busy_yard(text: &str, count: u32) -> Yard {
    let mut yard = Yard::new([9.0, 0.0]);
    for x in [-12.0, 0.0, 12.0] {
        yard.sim.add_shape(Shape::wall([x, x - 6.0], [x + 3.0, x + 6.0])).unwrap();
    }
    yard.sim
        .steer(yard.guard.kind(), FollowPath::new([[-20.0, 0.0], [20.0, 0.0]]).is_closed(true))
        .unwrap();
    yard.sim.scatter(yard.guard.kind(), count, Default::default()).unwrap();
    yard.sim.scatter(yard.thief.kind(), 3, Default::default()).unwrap();
    yard.give(
        yard.guard,
        &toml::from_str(&text.replace("pursue thief", "pursue thief and catch thief")).unwrap(),
    );
    let thief = "selector\n while called and chance 0.9\n  speed 0.7 and flee last_call\n cooldown 1\n  call thief\n navigate random";
    yard.give_tree(yard.thief, thief);
    yard
}

#[test]
fn a_run_that_is_saved_in_mid_chase_goes_on_with_the_same_bits_on_any_threads() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    for (text, count) in GUARDS.into_iter().flat_map(|it| [(it, 6), (it, 300)]) {
        let (mut yard, mut chases) = (busy_yard(text, count), 0);
        for _ in 0..8 {
            let loaded: Simulation =
                serde_json::from_str(&serde_json::to_string(&yard.sim).unwrap()).unwrap();
            let mut loaded: Simulation =
                postcard::from_bytes(&postcard::to_allocvec(&loaded).unwrap()).unwrap();
            let first = yard.events.len();
            yard.run(0.75);
            let events =
                pool.install(|| Vec::from_iter((0..45).flat_map(|_| loaded.step(DT).unwrap())));
            assert!(
                loaded.agents().eq(yard.sim.agents()) && events == yard.events[first..],
                "{text}"
            );
            chases += yard
                .sim
                .agents_of(yard.guard.kind())
                .filter(|it| yard.doing(it.0) == "Chase")
                .count();
        }
        assert!(
            chases > 0 && yard.events.iter().any(|it| matches!(it, Event::Caught(..))),
            "{text}"
        );
    }
}

#[test]
fn the_rules_of_each_example_load_in_a_game() {
    #[derive(serde::Deserialize)]
    struct File {
        rules: BTreeMap<String, Rules>,
    }
    for name in ["stealth", "stealth-tree", "stealth-network"] {
        let path = format!("{}/assets/presets/steering/{name}.toml", env!("CARGO_MANIFEST_DIR"));
        let file: File = toml::from_str(&std::fs::read_to_string(path).unwrap()).unwrap();
        let mut yard = Yard::new([9.0, 0.0]);
        yard.give(yard.guard, &file.rules["guard"]);
        yard.run(3.0);
        assert!(
            yard.events.contains(&Event::Caught(yard.guard, yard.thief))
                && yard.at(yard.guard) != Vec2::ZERO,
            "{name}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_damaged_save_with_rules_is_refused_or_steps_with_no_panic(
        form in 0..3_usize,
        damage in prop::collection::vec((any::<prop::sample::Index>(), prop_oneof![0..4_u8, any::<u8>()]), 1..3),
    ) {
        static SAVES: std::sync::LazyLock<[Vec<u8>; 3]> = std::sync::LazyLock::new(|| GUARDS.map(|text| {
            let mut yard = busy_yard(text, 2);
            yard.run(1.0);
            postcard::to_allocvec(&yard.sim).unwrap()
        }));
        let mut bytes = SAVES[form].clone();
        damage.iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = *byte);
        if let Ok(mut sim) = postcard::from_bytes::<Simulation>(&bytes) {
            (0..3).for_each(|_| _ = sim.step(DT));
            prop_assert!(sim.agents().all(|(id, it)| it.position.is_finite() && sim.thinking(id).is_none_or(|it| it.plan().len() < 99)));
        }
    }
}
