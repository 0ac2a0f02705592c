use std::collections::HashSet;

use proptest::prelude::*;
use steerlab::SimdLevel;
use web_time::Instant;

use super::window::Contents;
use super::*;
use crate::app::editor::editable;
use crate::app::picture::compose_still;
use crate::gl::render::Composition;
use crate::lab::compare::{CompareSetup, Comparison, ComparisonViewer, Tolerance};
use crate::lab::scenario::{Example, Scenario};
use crate::lab::sim::{Command, Input, Play, PlayState, Playable, Run, SearchMove};
use crate::model::event::Event;
use crate::model::frame::Caption;
use crate::scenes::{Gesture, SCENES, Tool, ToolSettings};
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
            // With the panel's data, it has every button.
            let lab = Play::new(scenario.clone(), SimdLevel::default()).lab();
            reports.push(Report { lab, ..Report::of(&scenario, &run) });
            if !preset.is_basic {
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

/// Each lesson at its longest caption, and each scene beside another run of itself and
/// beside its original.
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
    let originals = SCENES.iter().flat_map(|scene| scene.menu).map(|entry| {
        let mut play =
            Play::new(Scenario::for_window(SCENES[0], SCENES[0].opening()), SimdLevel::default());
        play.handle(Input::Command(Command::ToggleOriginal));
        play.handle(Input::Gesture(Gesture::Choose(entry.digit)));
        (play, 1)
    });
    lessons.zip([480, 24, 250]).chain(pairs.zip([1; 4])).chain(originals).map(report).collect()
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

/// A window with no window. One serves many reports, since its letters are slow to draw.
struct Window {
    context: Context,
    size: UVec2,
    contents: Contents,
}

/// Each text with its area and the area that it is cut to.
type Texts = Vec<(String, egui::Rect, egui::Rect)>;

impl Window {
    fn new(size: (u32, u32)) -> Self {
        Self { context: context(), size: size.into(), contents: Contents::default() }
    }

    fn show(&mut self, state: WindowState) -> (Texts, Stages) {
        let (mut input, mut stages, point) =
            (RawInput::default(), Stages::default(), point(self.size, 1.0));
        set_size(&mut input, self.size, point, point);
        let output = self
            .context
            .run(input, |context| stages = self.contents.show(context, state, &mut Vec::new()));
        (
            texts::all(&output.shapes)
                .map(|(text, area, clip)| (text.into(), area, clip))
                .collect(),
            stages,
        )
    }

    /// A dialog is measured in its first frames.
    fn texts_of(&mut self, dialog: Dialog, report: &Report) -> Vec<String> {
        self.contents.dialog = Some(dialog);
        let [.., (texts, _)] = [(); 3].map(|()| self.show(WindowState::of(report)));
        let screen = self.context.content_rect();
        assert!(texts.iter().all(|(_, area, clip)| screen.contains_rect(area.intersect(*clip))
            || !clip.intersects(*area)));
        texts.into_iter().map(|(text, ..)| text).collect()
    }
}

fn opening(scene: usize) -> Report {
    let play = Play::new(
        Scenario::for_window(SCENES[scene], SCENES[scene].opening()),
        SimdLevel::default(),
    );
    Report { lab: play.lab(), ..play.still() }
}

#[test]
fn no_text_is_clipped_or_covers_other_text_or_a_stage() {
    let mut reports = reports();
    let in_hand = ToolSettings { tool: Tool::Goal, ..ToolSettings::default() };
    // A warning is meant to be in the way.
    reports.iter_mut().for_each(|it| it.frame.caption.warning = None);
    for size in [(1280, 800), (1271, 800), (1200, 800), (800, 600), (600, 900), (1920, 1080)] {
        let mut window = Window::new(size);
        for report in &reports {
            for tool in [None].into_iter().chain(editable(report).map(|_| Some(in_hand))) {
                let (texts, stages) = window.show(WindowState { tool, ..WindowState::of(report) });
                let mut taken = Vec::from_iter([stages.ours].into_iter().chain(stages.beside));
                for (text, area, clip) in texts {
                    let (area, screen) = (area.shrink(1.0), window.context.content_rect());
                    assert!(clip.intersect(screen).contains_rect(area), "{size:?} clips {text}");
                    assert!(
                        !taken.iter().any(|it| it.intersects(area)),
                        "{size:?}: {text} covers something"
                    );
                    taken.push(area);
                }
            }
        }
    }
}

#[test]
fn the_first_screen_has_fifteen_buttons_and_leaves_most_of_any_window_to_the_stage() {
    let report = opening(0);
    for (size, share) in
        [((800, 600), 0.72), ((1280, 800), 0.77), ((1920, 1080), 0.69), ((3840, 2160), 0.69)]
    {
        let mut window = Window::new(size);
        let (texts, stages) = window.show(WindowState::of(&report));
        assert!(
            stages.ours.area() > share * window.context.content_rect().area(),
            "{size:?} {:?}",
            stages.ours
        );
        let labels =
            texts.iter().filter(|(text, area, _)| area.top() < stages.room.top() && text.len() > 3);
        let labels = Vec::from_iter(labels.map(|(text, ..)| &text[..])).join(" ");
        assert_eq!(
            labels,
            "Seek Arrive Containment Wander Flock Leader Flee Hunt Pacman Frogger Help Panel Edit Examples Original"
        );
    }
}

#[test]
fn the_original_has_a_large_stage_of_the_same_shape_as_ours() {
    let mut window = Window::new((1280, 800));
    let beside = |it: &Report| it.lab.as_ref().is_some_and(|lab| lab.futures.is_original);
    let pairs = Vec::from_iter(lessons_and_pairs().into_iter().filter(beside));
    assert_eq!(pairs.len(), 9);
    for report in &pairs {
        let (texts, Stages { ours, beside, .. }) = window.show(WindowState::of(report));
        assert!(
            (ours.size() - beside.unwrap().size()).length() < 0.1 && ours.width() > 590.0,
            "{ours:?}"
        );
        assert!(
            texts.iter().any(|(text, ..)| text.len() > 60
                && Some(text) == report.frame.caption.comparison.as_ref())
        );
    }
}

#[test]
fn the_help_begins_with_eight_keys_and_fits_a_small_window() {
    let texts = Window::new((800, 600)).texts_of(Dialog::Help, &opening(0));
    let rows = texts.iter().skip_while(|it| *it != "Close").skip(1).step_by(2);
    assert_eq!(
        Vec::from_iter(rows.take(8)),
        ["1 to 0", "W A S D", "Click", "Y", "Space", "R", "Tab", "P"]
    );
    assert!(
        ["Time", "View", "Runs", "This scene"]
            .iter()
            .all(|heading| texts.iter().any(|it| it == heading))
    );
}

#[test]
fn the_menu_has_every_preset_and_lesson_under_the_title_that_it_opens_with() {
    let texts = Window::new((1280, 800)).texts_of(Dialog::Examples, &opening(0));
    let examples = Example::all();
    let titles = HashSet::<&str>::from_iter(examples.iter().map(|it| it.title));
    assert_eq!(titles.len(), SCENES.iter().map(|it| it.presets.len()).sum::<usize>() + 6);
    for example in examples {
        assert!(
            texts.iter().any(|it| it == example.topic) && example.about.len() < 75,
            "{}",
            example.title
        );
        let scenario = example.scenario(None);
        let title =
            Report::of(&scenario, &Run::new(&scenario, SimdLevel::default())).frame.caption.title;
        // That one is named by its number keys.
        let is_first = example.title == SCENES[0].opening().title;
        assert!(
            title.starts_with(example.title) || example.title.starts_with(&title) || is_first,
            "{title}"
        );
    }
}

fn assert_finite_when_inspected(text: &str, size: UVec2) {
    let mut play = Play::new(Scenario::parse(text).unwrap(), SimdLevel::default());
    play.handle(Input::Command(Command::Select(Some(0))));
    (0..scenarios::TICKS).for_each(|_| play.step());
    let report = play.still();
    let Composition { overlays, scene_view, .. } =
        compose_still(&report, size, Style::default(), &mut Default::default());
    assert!(scene_view.origin.is_finite() && scene_view.scale > 0.0);
    overlays.iter().for_each(extremes::assert_marks_are_finite);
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

#[test]
fn a_search_is_described_even_on_a_tick_that_has_a_decision() {
    let text =
        "scene = 'steering'\nparams = { count = 3, behaviour = 'navigate', target = [0, 0] }";
    let mut play = Play::new(Scenario::parse(text).unwrap(), SimdLevel::default());
    let mut window = Window::new((1280, 800));
    let mut shows = |play: &Play, words: &str| {
        let report = Report { lab: play.lab(), ..play.still() };
        window.show(WindowState::of(&report)).0.iter().any(|(text, ..)| text.contains(words))
    };
    while !shows(&play, "to arrived") {
        assert!(play.status().tick < 2000);
        play.step();
    }
    play.handle(Input::Command(Command::StepSearch(SearchMove::By(1))));
    assert!(shows(&play, "Node 1 of"));
}
