use std::collections::HashSet;

use proptest::prelude::*;
use steerlab::SimdLevel;

use super::*;
use crate::app::editor::editable;
use crate::gl::render::text_width;
use crate::lab::compare::{CompareSetup, Comparison, ComparisonViewer, Tolerance};
use crate::lab::scenario::Scenario;
use crate::lab::sim::{Command, Input, Play, PlayState, Playable, Run};
use crate::model::event::Event;
use crate::model::frame::{Align, Caption, Rect, Text};
use crate::scenes::{Gesture, SCENES};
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
            // With the panel's data, it has the toolbar too.
            let lab = Play::new(scenario.clone(), SimdLevel::default()).lab();
            reports.push(Report { lab, ..Report::of(&scenario, &run) });
            if preset.is_example {
                continue;
            }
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
    reports.extend(lessons_and_pairs());
    // A paused game would show no tip.
    let running = PlayState::Running { ticked_at: Instant::now() };
    reports.iter_mut().for_each(|report| report.status.play_state = running);
    reports
}

/// Each lesson at its longest caption, and each scene beside another run of itself.
fn lessons_and_pairs() -> Vec<Report> {
    let lessons =
        (0..).map_while(Scenario::lesson).map(|lesson| Play::new(lesson, SimdLevel::default()));
    let pairs = SCENES.iter().map(|scene| {
        let both =
            [&scene.presets[0], &scene.presets[1]].map(|it| Scenario::from_preset(scene, it));
        Play::of_pair(
            both,
            ["a.toml", "a rather long name.toml"].map(String::from),
            None,
            SimdLevel::default(),
        )
    });
    let report = |(mut play, tick): (Play, u64)| {
        play.run_to(tick);
        Report { lab: play.lab(), ..play.still() }
    };
    lessons.zip([480, 24, 250]).chain(pairs.zip([1; 4])).map(report).collect()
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

fn window_state(message: Option<&Message>, shows_help: bool) -> WindowState<'_> {
    WindowState {
        now: Instant::now(),
        frames_per_second: Some(240.0),
        ticks_per_second: Some(1e6),
        message,
        slow_work: None,
        shows_help,
        tool: None,
        edit_marks: None,
    }
}

fn overlap(a: &Rect, b: &Rect) -> bool {
    a.within(b).size().min_element() > 0.0
}

/// Each size with the panel folded, and then open.
fn layouts(sizes: &[(u32, u32)], scene: &Frame) -> Vec<Layout> {
    let both = |&size: &(u32, u32)| {
        let (size, point) = (UVec2::from(size), point(size.into(), 1.0));
        [None, Some(size.x - (330.0 * point) as u32)]
            .map(|left| Layout::new(size, point, left, scene))
    };
    sizes.iter().flat_map(both).collect()
}

#[test]
fn no_text_is_clipped_or_covers_other_text_or_a_stage_that_must_stay_clear() {
    let sizes = [
        (1280, 800),
        (1200, 800),
        (800, 600),
        (1000, 800),
        (700, 700),
        (600, 900),
        (300, 2000),
        (1920, 1080),
        (3440, 1440),
        (16, 16),
    ];
    for report in &reports() {
        for layout in layouts(&sizes, &report.frame) {
            let mut help = Layer::default();
            help::draw(&mut help, &layout, layout.banner_floor(), report);
            let standing = standing_text(&layout, report, Some(&window_state(None, false)));
            let clear =
                Vec::from_iter((!report.frame.caption.may_cover_stage).then_some(layout.stage));
            let editing = WindowState { tool: Some(Tool::Move), ..window_state(None, false) };
            let editing = editable(report)
                .map(|_| (standing_text(&layout, report, Some(&editing)), Vec::new()));
            for (layer, mut taken) in
                [(standing, clear), (help, Vec::new())].into_iter().chain(editing)
            {
                for text in layer.texts.iter().filter(|text| !text.text.is_empty()) {
                    let (bounds, size) = (bounds(text), layout.size);
                    let right = if bounds.min.y > layout.viewport.max.y {
                        size.x
                    } else {
                        layout.viewport.max.x
                    };
                    assert!(
                        bounds.min.min_element() >= 0.0
                            && bounds.max.cmple(size.with_x(right)).all(),
                        "{size} {text:?}"
                    );
                    assert!(!taken.iter().any(|other| overlap(&bounds, other)), "{size} {text:?}");
                    taken.push(bounds);
                }
            }
        }
    }
}

fn report_of(text: &str, ticks: u64) -> Report {
    let mut play = Play::new(Scenario::parse(text).unwrap(), SimdLevel::default());
    play.run_to(ticks);
    play.still()
}

#[test]
fn the_stage_fills_the_window_and_the_text_is_readable_from_800_by_600_to_4k() {
    let sizes = [(800, 600), (1280, 800), (1920, 1080), (3840, 2160)];
    for (text, least_share) in
        [("scene = 'steering'\npreset = 'showcase'", 0.78), ("scene = 'frogger'", 0.78)]
    {
        let report = report_of(&format!("seed = 1\n{text}"), 0);
        for layout in layouts(&sizes, &report.frame) {
            let share = layout.stage.size().element_product() / layout.size.element_product();
            assert!(layout.has_panel || share > least_share, "{text} {}: {share}", layout.size);
            for text in standing_text(&layout, &report, Some(&window_state(None, false))).texts {
                let pixels = text.size * layout.point;
                assert!(
                    pixels >= 10.0_f32.max(layout.size.y * layout.point / 90.0),
                    "{} {text:?}",
                    layout.size
                );
            }
        }
    }
}

#[test]
fn the_help_covers_neither_a_message_nor_the_end_of_a_game() {
    let (report, message) =
        (report_of("scene = 'pacman'", 300), Message::warning("word ".repeat(40)));
    for size in [(800, 600), (1280, 800)] {
        let screen = Screen::of_picture(size.into());
        let hud =
            compose(&report, screen, &Camera::default(), Some(&window_state(Some(&message), true)))
                .hud;
        let [.., help, banners] = &hud[..] else { panic!() };
        let card = help.shapes.last().map(|it| Rect::around(it.centre.position, it.size)).unwrap();
        assert!(
            ["You Lose!", "word"]
                .iter()
                .all(|word| banners.texts.iter().any(|it| it.text.contains(word)))
        );
        assert!(banners.texts.iter().all(|text| !overlap(&bounds(text), &card)));
    }
}

fn assert_finite_when_inspected(text: &str, size: UVec2) {
    let mut play = Play::new(Scenario::parse(text).unwrap(), SimdLevel::default());
    play.handle(Input::Command(Command::Select(Some(0))));
    (0..scenarios::TICKS).for_each(|_| play.step());
    let (report, screen) = (play.still(), Screen::of_picture(size));
    let Composition { hud, scene_view, .. } = compose(&report, screen, &Camera::default(), None);
    assert!(scene_view.origin.is_finite() && scene_view.scale > 0.0);
    hud.iter().for_each(extremes::assert_marks_are_finite);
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
