use std::any::Any;
use std::collections::BTreeSet;

use super::*;
use crate::lab::scenario::Scenario;
use crate::model::event::Keys;
use crate::model::params::Parameters;
use crate::scenes::steering::{INFO, Steering};
use crate::scenes::{Scene, Setup, find_agent};
use crate::testing::on_one_thread;

const SCENERY: &str = "obstacles=[[300,0,90],[-200,250,60]] walls=[[-300,-300,200,-250]] path.points=[[0,0],[300,300],[-400,0]]";

fn scene(preset: &str, sets: &str) -> Steering {
    let mut scenario = Scenario::from_preset(&INFO, INFO.preset(preset).unwrap());
    sets.split_whitespace().for_each(|set| scenario.tune(&scenario.change(set).unwrap()));
    *(scenario.params.build(&Setup::default()) as Box<dyn Any>).downcast().unwrap()
}

fn explain(scene: &Steering, id: u32, tick: u64) -> Explanation {
    let (population, id) = scene.locate(id).unwrap();
    scene.vehicles.explain(population, id, tick).unwrap()
}

/// Explains a different vehicle on each tick, and holds that to what the tick then does to it.
/// Returns the names of the forces that were seen at work, and "sampled" if a sample was.
fn audit(scene: &mut Steering, ticks: std::ops::Range<u64>) -> BTreeSet<&'static str> {
    let mut seen = BTreeSet::new();
    for tick in ticks {
        let explanation = explain(scene, (tick * 7919 % scene.count() as u64) as u32, tick);
        let (forces, Explanation { id, before, neighbourhood, .. }) =
            (forces(&explanation), explanation);
        scene.step(tick, Keys::default());
        let change = scene.vehicles.get(id.kind(), id.index()).unwrap().velocity - before.velocity;
        let sum: Vec2 = forces.iter().map(|force| force.value * DT).sum();
        // A few roundings of a speed of 300. One behaviour's steer is 5.
        assert!(sum.distance(change) < 2e-4, "tick {tick}: {sum} for {change}, from {forces:?}");
        seen.extend(forces.iter().filter(|force| force.value.length() > 1.0).map(|f| f.name));
        let shortfall =
            |force: &Force| if force.value == Vec2::ZERO { "cut off" } else { "cut short" };
        seen.extend(forces.iter().filter(|force| force.asked.is_some()).map(shortfall));
        seen.extend(
            neighbourhood.filter(|neighbourhood| neighbourhood.is_sample).map(|_| "sampled"),
        );
    }
    seen
}

#[test]
fn the_forces_add_up_to_the_change_that_the_tick_makes() {
    let everything = Behaviour::WORDS.join("+");
    let mut seen = BTreeSet::new();
    for preset in ["default", "original", "swarm", "showcase"] {
        let mut scene = scene(preset, &format!("count=300 target=[90,40] {SCENERY}"));
        let mixes = Behaviour::WORDS.iter().copied();
        for (turn, mix) in (0..).zip(mixes.chain(["flock+flee", "flock+arrive", &everything])) {
            scene.apply(&scene.config.change("behaviour", &mix.into()).unwrap());
            seen.append(&mut on_one_thread(|| audit(&mut scene, turn * 250..(turn + 1) * 250)));
        }
    }
    let behaviours = Behaviour::WORDS.iter().copied().filter(|&word| word != "flock");
    let others = [
        "separation",
        "alignment",
        "cohesion",
        "turning",
        "edges",
        "speed limit",
        "collision",
        "room and pace",
    ];
    assert_eq!(seen, behaviours.chain(others).collect());
}

#[test]
fn they_add_up_under_every_mixing_and_in_every_example() {
    for (mixing, shortfalls) in
        [("sum", [false; 2]), ("priority", [true, false]), ("budget", [true; 2])]
    {
        let mut seen = BTreeSet::new();
        for (preset, mix) in [
            ("default", "avoid+flee+flock"),
            ("showcase", "evade+avoid+wander"),
            ("original", "flee+leader+avoid"),
        ] {
            let sets = format!("count=100 behaviour={mix} mixing={mixing} {SCENERY}");
            seen.append(&mut audit(&mut scene(preset, &sets), 0..300));
        }
        assert!(seen.contains("avoid") && seen.contains("separation"), "{mixing}: {seen:?}");
        assert_eq!(["cut off", "cut short"].map(|it| seen.contains(it)), shortfalls, "{mixing}");
    }
    for example in INFO.presets.iter().filter(|preset| !preset.is_basic) {
        assert!(!audit(&mut scene(example.name, ""), 0..200).is_empty());
    }
}

#[test]
fn they_add_up_in_a_sampled_crowd_at_a_least_speed_and_among_100_000() {
    let crowd = audit(&mut scene("default", "count=3000 flock.max_candidates=20"), 0..100);
    assert!(crowd.contains("sampled"));
    let hurried = audit(&mut scene("default", "behaviour=wander min_speed=299"), 0..300);
    assert!(hurried.contains("speed limit") && hurried.contains("edges"), "{hurried:?}");
    assert!(audit(&mut scene("swarm", ""), 0..10).contains("cohesion"));
}

#[test]
fn it_tells_of_orcas_choice_a_queue_and_a_field_with_no_way() {
    let mut door = scene("door", "");
    (0..200).for_each(|tick| door.step(tick, Keys::default()));
    let all = Vec::from_iter((0..90).map(|id| explain(&door, id, 200)));
    assert!(all.iter().filter(|it| it.in_front.is_some()).count() > 45);
    door.step(200, Keys::default());
    for explanation in all {
        let (reasons, Explanation { before: vehicle, orca, .. }) =
            (reasons(&explanation), explanation);
        let after = find_agent(door.vehicles().agents(), vehicle.id).unwrap();
        assert!(orca.unwrap().chosen.distance(after.velocity) < 1e-3);
        assert!(
            reasons.iter().all(|it| it.contains("settled"))
                && (reasons.is_empty() || vehicle.position.x > 0.0)
        );
    }
    let shut_in = explain(&scene("door", "vehicle_radius=45 count=1 start.spread=1"), 0, 0);
    assert!(reasons(&shut_in)[0].contains("no way to the target"));
}

#[test]
fn a_force_is_marked_as_capped_only_if_the_cap_cut_it() {
    let seek = |max_force: u32| {
        let sets = "count=1 behaviour=seek start.spread=0.01 start.velocity=[0,0] target=[500,0]";
        let scene = scene("default", &format!("{sets} max_force={max_force}"));
        let force = forces(&explain(&scene, 0, 0))[0];
        (force.value.length().round(), force.uncapped.map(f32::round))
    };
    // From rest to 300 in a sixtieth of a second.
    assert_eq!(seek(120), (120.0, Some(18_000.0)));
    assert_eq!(seek(20_000), (18_000.0, None));
}
