use std::collections::HashSet;

use proptest::prelude::*;
use steerlab::SimdLevel;

use super::*;
use crate::compare::{CompareSetup, Comparison, ComparisonViewer, Tolerance};
use crate::event::Event;
use crate::frame::{Align, Caption, Rect, Text};
use crate::render::text_width;
use crate::scenario::Scenario;
use crate::scenes::{Gesture, SCENES};
use crate::sim::{Command, Input, Play, PlayState, Playable, Run};
use crate::testing::{extremes, scenarios, seeded};

/// Every preset with each of its number keys alone, and then with more and more of them mixed.
/// A game is then played through.
fn reports() -> Vec<Report> {
    let mut reports = Vec::new();
    for scene in SCENES {
        for preset in scene.presets {
            let scenario =
                Scenario { seed: Some(u64::MAX), ..Scenario::from_preset(scene, preset) };
            let mut run = Run::new(&scenario, SimdLevel::default());
            reports.push(Report::of(&scenario, &run));
            let digits = || scene.menu.iter().map(|entry| entry.digit);
            for gesture in digits().map(Gesture::Choose).chain(digits().map(Gesture::Toggle)) {
                if let Some(change) = run.interpret(gesture) {
                    run.inject(Event::Set(change));
                }
                reports.push(Report::of(&scenario, &run));
            }
            let mut seen = HashSet::new();
            while scene.is_game() && !run.is_over(scene.default_ticks) {
                run.step();
                let report = Report::of(&scenario, &run);
                let Caption { about, outline, .. } = &report.frame.caption;
                let notes = outline.iter().flat_map(|outline| &outline.tree).map(|row| &row.note);
                let wording = (about.clone(), Vec::from_iter(notes.cloned()));
                if seen.insert(wording) || run.scene().outcome().is_some() {
                    reports.push(report);
                }
            }
        }
    }
    reports.extend(comparisons());
    // A paused game would show no tip.
    let running = PlayState::Running { ticked_at: Instant::now() };
    reports.iter_mut().for_each(|report| report.status.play_state = running);
    reports
}

/// Each number key's comparison and the one after it, as they begin and a while later.
fn comparisons() -> Vec<Report> {
    let ours = CompareSetup::new(None, None, &[], u64::MAX, SimdLevel::default()).unwrap();
    let mut viewer =
        ComparisonViewer::new(Comparison::find(None, &ours).unwrap(), ours, Tolerance::default());
    let mut reports = Vec::new();
    for digit in 0..=9 {
        for input in [Input::Gesture(Gesture::Choose(digit)), Input::Command(Command::NextPreset)] {
            viewer.handle(input);
            reports.push(viewer.still());
            viewer.run_to(300);
            reports.push(viewer.still());
        }
    }
    reports
}

fn bounds(text: &Text) -> Rect {
    let size = Vec2::new(text_width(&text.text, text.size, text.weight), text.size);
    let shift = match text.align {
        Align::Left => 0.5,
        Align::Centre => 0.0,
        Align::Right => -0.5,
    };
    Rect::around(text.at.position + Vec2::X * size.x * shift, size)
}

#[test]
fn no_text_is_clipped_or_covers_the_scene_or_other_text() {
    let live = WindowState {
        now: Instant::now(),
        frames_per_second: Some(240.0),
        ticks_per_second: Some(1e6),
        message: None,
        shows_help: false,
    };
    let overlap = |a: &Rect, b: &Rect| a.within(b).size().min_element() > 0.0;
    let reports = reports();
    let sizes =
        [(1280, 800), (1200, 800), (800, 600), (1000, 800), (700, 700), (560, 800), (600, 900)];
    let alone =
        sizes.into_iter().chain([(300, 2000), (3440, 1440), (16, 16)]).map(|size| (size, None));
    let beside_a_panel =
        [((950, 800), Some(1.0)), ((510, 600), Some(0.875)), ((300, 700), Some(0.6))];
    for (size, panel_point) in alone.chain(beside_a_panel) {
        for report in reports.iter().filter(|report| report.status.has_lab || panel_point.is_none())
        {
            let layout = Layout::new(SceneArea { pixels: size.into(), panel_point }, &report.frame);
            let [mut hud, mut help] = [(); 2].map(|()| Frame::default());
            surroundings::draw(&mut hud, &layout, report, Some(&live));
            help::draw(&mut help, &layout, report);
            for (frame, mut taken) in [(hud, vec![layout.viewport]), (help, Vec::new())] {
                for text in frame.top.texts.iter().filter(|text| !text.text.is_empty()) {
                    let bounds = bounds(text);
                    assert!(
                        bounds.min.min_element() >= 0.0 && bounds.max.cmple(layout.size).all(),
                        "{size:?} {text:?}"
                    );
                    assert!(
                        !taken.iter().any(|other| overlap(&bounds, other)),
                        "{size:?} {text:?}"
                    );
                    taken.push(bounds);
                }
            }
        }
    }
}

fn assert_finite_when_inspected(text: &str, size: UVec2) {
    let mut play = Play::new(Scenario::parse(text).unwrap(), SimdLevel::default());
    play.handle(Input::Command(Command::Select(Some(0))));
    (0..scenarios::TICKS).for_each(|_| play.step());
    let (report, screen) = (play.still(), Screen { size, panel: None });
    let Composition { hud, scene_view, .. } = compose(&report, screen, &Camera::default(), None);
    assert!(scene_view.origin.is_finite() && scene_view.scale > 0.0);
    [hud.floor, hud.top].iter().for_each(extremes::assert_marks_are_finite);
}

#[test]
fn forces_that_are_next_to_nothing_have_no_arrows_of_infinite_length() {
    let text = "scene = 'steering'\nseed = 1\nparams = { max_force = 6e-42, world.wall_force = 0 }";
    assert_finite_when_inspected(text, UVec2::new(1280, 800));
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_scenario_can_be_inspected_in_a_picture_of_any_size(
        text in scenarios::any_file(),
        sides in [(); 2].map(|()| prop_oneof![1..20_u32, 1..=8192_u32]),
    ) {
        assert_finite_when_inspected(&text, sides.into());
    }
}
