//! What a large run costs, in ways that can be counted rather than timed.

use allocation_counter::{AllocationInfo, measure};

use super::*;
use crate::lab::scenario::Scenario;
use crate::testing::on_one_thread;

fn scenario(preset: &str, count: usize, behaviour: &str) -> Scenario {
    let mut scenario = Scenario::from_preset(&INFO, INFO.preset(preset).unwrap());
    scenario.set("count", &(count as i64).into()).unwrap();
    scenario.set("behaviour", &behaviour.into()).unwrap();
    scenario
}

#[test]
fn a_tick_and_its_frame_allocate_no_more_for_more_vehicles() {
    let bytes = |preset, count, behaviour| {
        let mut scene = scenario(preset, count, behaviour).params.build(&Setup::default());
        let mut frame = Frame::default();
        let mut tick = |tick| {
            scene.step(tick, Keys::default());
            frame.clear();
            scene.draw(&mut frame, Overlays::Shown);
        };
        // The first finds room for everything.
        tick(0);
        measure(|| (1..4).for_each(tick)).bytes_total
    };
    // Each that navigates has a route of its own, and the touring target keeps that changing.
    let words = Behaviour::WORDS.iter().filter(|&&it| it != "navigate");
    let cases = words.map(|&behaviour| ("swarm", behaviour));
    for (preset, behaviour) in cases.chain([("original", "flock+leader")]) {
        let [few, many] =
            [10_000, 30_000].map(|count| on_one_thread(|| bytes(preset, count, behaviour)));
        assert!(many <= few && few < 10_000, "{preset} {behaviour}: {few}, then {many}");
    }
}

#[test]
fn a_run_takes_under_100_bytes_a_vehicle_with_everything_on_and_200_in_a_crowd() {
    const COUNT: usize = 200_000;
    let bytes_each = |words: &[&str]| {
        let AllocationInfo { bytes_max, .. } = on_one_thread(|| {
            measure(|| {
                let scenario = scenario("swarm", COUNT, &words.join("+"));
                let mut scene = scenario.params.build(&Setup::default());
                (0..3).for_each(|tick| scene.step(tick, Keys::default()));
                std::hint::black_box((scene.measures(), scene.checksum()));
            })
        });
        bytes_max as usize / COUNT
    };
    // A formation keeps slots, and these two keep a sorted copy of every body.
    let plain = bytes_each(&Behaviour::WORDS[..=Behaviour::Path as usize]);
    let crowd = bytes_each(&["flock", "flow", "queue", "orca"]);
    assert!(
        (2 * size_of::<steerlab::Agent>()..100).contains(&plain) && crowd < 200,
        "{plain} {crowd}"
    );
    let navigating = bytes_each(&["navigate"]);
    assert!(navigating < 1000, "{navigating}");
}

#[test]
fn the_swarm_considers_every_neighbour_on_each_of_its_first_1000_ticks() {
    let mut scene = scenario("swarm", 100_000, "flock").params.build(&Setup::default());
    let mut frame = Frame::default();
    for tick in 0..1000 {
        scene.step(tick, Keys::default());
        frame.clear();
        scene.draw(&mut frame, Overlays::Hidden);
        assert_eq!(frame.caption.warning, None, "tick {tick}");
    }
}

#[test]
fn arriving_and_then_flocking_is_sampled_and_says_so_until_the_crowd_has_spread() {
    let mut scenario = scenario("default", 4000, "arrive");
    // A heap, and a flock that bursts from it.
    for set in ["arrive.spacing=0", "flock.alignment=1", "blend.response=0", "blend.smoothing=0"] {
        scenario.tune(&scenario.change(set).unwrap());
    }
    let mut scene = scenario.params.build(&Setup::default());
    let after = |scene: &mut dyn Scene, ticks: std::ops::Range<u64>| {
        ticks.for_each(|tick| scene.step(tick, Keys::default()));
        let mut frame = Frame::default();
        scene.draw(&mut frame, Overlays::Hidden);
        let sampled = INFO.measures.iter().position(|&name| name == "sampled").unwrap();
        (scene.measures()[sampled].as_f64(), frame.caption.warning)
    };
    assert_eq!(after(&mut *scene, 0..600), (0.0, None));
    scene.apply(&scene.interactive().unwrap().interpret(Gesture::Choose(5)).unwrap());
    let (sampled, warning) = after(&mut *scene, 600..601);
    assert!(sampled == 1.0 && warning.unwrap().contains("100%"));
    assert_eq!(after(&mut *scene, 601..800), (0.0, None));
}

#[test]
fn followers_separate_by_a_sample_only_past_max_candidates_under_every_rule() {
    for rule in ["chain", "scaled", "column"] {
        let sampled = [0, 100].map(|most| {
            let mut scenario = scenario("original", 3000, "leader");
            for set in
                format!("leader.rule={rule} flock.max_candidates={most} start.spread=20").split(' ')
            {
                scenario.tune(&scenario.change(set).unwrap());
            }
            let mut scene: Box<Steering> =
                (scenario.params.build(&Setup::default()) as Box<dyn Any>).downcast().unwrap();
            scene.step(0, Keys::default());
            scene.sampled()
        });
        assert_eq!(sampled, [0, 3000], "{rule}");
    }
}

#[test]
fn vehicles_are_drawn_by_id_so_that_the_rows_of_the_grid_do_not_show() {
    let mut scene = scenario("default", 3000, "flock").params.build(&Setup::default());
    (0..2).for_each(|tick| scene.step(tick, Keys::default()));
    let mut frame = Frame::default();
    scene.draw(&mut frame, Overlays::Hidden);
    let scene: Box<Steering> = (scene as Box<dyn Any>).downcast().unwrap();
    assert!(!scene.vehicles().agents().is_sorted_by_key(|it| it.id));
    assert!(
        frame
            .boids
            .iter()
            .map(|it| it.position)
            .eq(scene.placements().iter().map(|it| it.position))
    );
}

#[test]
fn each_lane_has_the_bits_of_the_scalar_steer() {
    const CHANGES: [&str; 5] = [
        "",
        "target=[0,0] start.spread=0.01 start.velocity=[0,0] arrive.stop_radius=0",
        "speed_spread=1 cruise_speed=0 seek.force=0 arrive.max_force=0 wander.distance=0 wander.radius=0",
        "max_speed=0.01 flee.panic_radius=inf leader.rule=chain",
        "world.edge=wrap world.size=300 arrive.speed_step=7 flee.wanders=true evade.panic_radius=90",
    ];
    let mixes = [
        "seek",
        "arrive",
        "containment",
        "wander",
        "leader",
        "flee",
        "evade",
        "flee+evade+seek",
        "pursue",
        "interpose",
    ];
    let presets = ["default", "original", "swarm", "showcase"];
    for (preset, changes) in presets.into_iter().flat_map(|it| CHANGES.map(|changes| (it, changes)))
    {
        for mix in mixes {
            let mut scenario = scenario(preset, 67, mix);
            changes.split_whitespace().for_each(|it| scenario.tune(&scenario.change(it).unwrap()));
            let mut scene: Box<Steering> =
                (scenario.params.build(&Setup::default()) as Box<dyn Any>).downcast().unwrap();
            for tick in 0..8 {
                for simd in steerlab::SimdLevel::available() {
                    let name = format!("{preset} {mix} {changes} {}", simd.name());
                    assert_lanes_match(scene.vehicles.simulation.clone().with_simd(simd), &name);
                }
                scene.step(tick, Keys::default());
            }
        }
    }
}

/// An explanation has the steers of the step, which are worked out in lanes.
fn assert_lanes_match(mut simulation: Simulation, name: &str) {
    let explanations = simulation.explain_all(DT).unwrap();
    simulation.begin_step(DT).unwrap();
    let plan = simulation.plan(explanations[0].id.kind()).unwrap();
    let bits = |steer: Vec2| steer.to_array().map(f32::to_bits);
    for (why, active) in
        explanations.iter().flat_map(|why| plan.active.iter().map(move |it| (why, it)))
    {
        let desire = active.behaviour.unwrap().desire(&why.before, &plan.context);
        let unlimited = desire.map(|it| it.max_force(f32::INFINITY).force_share(1.0));
        let scalar = [desire, unlimited]
            .map(|it| it.map_or(Vec2::ZERO, |it| it.steer(&why.before, &plan.context)));
        let source = steerlab::simulation::Source::Behaviour(active.name);
        let lanes = why.steers.iter().find(|it| it.source == source).unwrap();
        assert_eq!(
            [lanes.asked, lanes.unlimited].map(bits),
            scalar.map(|it| bits(it * active.weight)),
            "{name}: {why:?}"
        );
    }
}
