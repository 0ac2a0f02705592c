//! Whatever is accepted runs: with no panic and no NaN, anywhere in the declared ranges.

use proptest::prelude::*;
use steerlab::SimdLevel;

use super::scenarios::{TICKS, any_file};
use crate::lab::scenario::Scenario;
use crate::lab::sim::Run;
use crate::model::frame::{Frame, Layer, Overlays};
use crate::scenes::Focus;

proptest! {
    #![proptest_config(super::seeded(400))]

    #[test]
    fn any_values_and_events_run_and_stay_finite_and_can_be_saved(
        text in any_file(),
    ) {
        check(&Scenario::parse(&text).unwrap());
    }
}

pub fn check(scenario: &Scenario) {
    let saved = Scenario::parse(&scenario.to_string()).unwrap();
    assert_eq!(all_that_a_run_reads(&saved), all_that_a_run_reads(scenario));
    let mut run = Run::new(scenario, SimdLevel::default());
    for tick in 0..=TICKS {
        if tick % 10 == 0 {
            assert_numbers_are_finite(&run);
            assert_picture_is_finite(&run);
        }
        run.step();
    }
}

/// Unlike a checksum, this also shows the loss of a value that has not yet moved an agent.
fn all_that_a_run_reads(Scenario { scene, params, seed, events, start, .. }: &Scenario) -> String {
    let values = Vec::from_iter(params.declarations().iter().map(|it| params.get(it)));
    let own = Vec::from_iter(params.group_settings().iter().map(ToString::to_string));
    let start = start.as_ref().map(|it| (&it.vehicles, &it.goals, &it.groups));
    let rules = params
        .rules()
        .iter()
        .flat_map(|it| it.iter())
        .map(|(owner, it)| (owner, it.to_value()))
        .collect::<Vec<_>>();
    let all = (scene.name, seed, values, params.groups(), own, rules, events, start);
    // A negative number that is too small for an `f32` is written as −0, and that is read as 0.
    format!("{all:?}").replace("Float(-0.0)", "Float(0.0)")
}

fn assert_numbers_are_finite(run: &Run) {
    let (scene, tick) = (run.scene(), run.tick());
    let gauges = scene.interactive().unwrap().gauges().into_iter().map(|(_, gauge)| gauge);
    for measure in scene.measures().into_iter().chain(gauges) {
        assert!(measure.as_f64().is_finite(), "a measure is {measure} on tick {tick}");
    }
    let traced = scene.trace(run.keys(), &mut |cells| {
        for cell in cells.iter().map(ToString::to_string) {
            assert!(cell.parse().ok().is_none_or(f32::is_finite), "{cell} on tick {tick}");
        }
        Ok(())
    });
    traced.unwrap();
}

fn assert_picture_is_finite(run: &Run) {
    let (mut frame, tick) = (Frame::default(), run.tick());
    run.scene().draw(&mut frame, Overlays::Shown);
    let inspection = run
        .scene()
        .interactive()
        .unwrap()
        .inspect(&Focus { id: 0, tick, trail: &[], search_stops: None }, &mut frame);
    for force in inspection.and_then(|it| it.dynamics).iter().flat_map(|it| &it.forces) {
        assert!(force.value.is_finite() && force.uncapped.is_none_or(f32::is_finite), "{force:?}");
    }
    assert!(frame.stage.size().is_finite() && frame.stage.size().min_element() > 0.0);
    assert!(frame.boids.iter().all(|boid| boid.heading.is_normalized()), "on tick {tick}");
    assert!(bytemuck::cast_slice::<_, f32>(&frame.tails).iter().all(|it| it.is_finite()));
    [frame.floor, frame.scenery, frame.top].iter().for_each(assert_marks_are_finite);
}

pub fn assert_marks_are_finite(Layer { shapes, patches, bands, lines, images, texts }: &Layer) {
    let places = (shapes.iter().map(|shape| shape.centre))
        .chain(lines.iter().flat_map(|line| [line.from, line.to]))
        .chain(patches.iter().flat_map(|patch| [patch.near, patch.far]).flatten())
        .chain(bands.iter().flat_map(|band| [band.from, band.to]))
        .chain(images.iter().map(|image| image.centre))
        .chain(texts.iter().map(|text| text.at));
    for place in places {
        assert!((place.position + place.velocity + place.screen_offset).is_finite(), "{place:?}");
    }
    assert!(shapes.iter().all(|shape| shape.size.is_finite()));
    for text in texts {
        assert!(text.size.is_finite() && !text.text.contains("NaN"), "{text:?}");
    }
}
