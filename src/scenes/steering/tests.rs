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
    let cases = Behaviour::WORDS.iter().map(|&behaviour| ("swarm", behaviour));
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
