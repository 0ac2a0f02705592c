use std::collections::BTreeMap;

use glam::Vec2;
use proptest::prelude::*;

use super::*;
use crate::lab::scenario::Detail;
use crate::lab::sim::SeekTarget;
use crate::model::event::Keys;
use crate::model::params::{Allowed, ListOf, parse_value};
use crate::scenes::{Edit, Gesture, SCENES, Tool};

impl Play {
    pub(super) fn of(text: &str) -> Self {
        Self::new(Scenario::parse(text).unwrap(), SimdLevel::default())
    }

    /// And then does all that a pause would.
    pub(super) fn command(&mut self, command: Command) {
        self.handle(Input::Command(command));
        while self.do_idle_work() {}
    }

    pub(super) fn go_to(&mut self, tick: u64) -> u64 {
        self.command(Command::Seek(SeekTarget::To(tick)));
        assert_eq!(self.run().tick(), tick);
        self.checksum()
    }

    pub(super) fn steps(&mut self, count: u64) -> u64 {
        (0..count).for_each(|_| self.step());
        self.checksum()
    }

    pub(super) fn tune(&mut self, key: &'static str, value: &str) {
        self.handle(Input::Tune(key.into(), parse_value(value)));
    }

    pub(super) fn keys(&mut self, keys: &str) {
        self.handle(Input::Hold(keys.parse().unwrap()));
    }

    fn checksum(&self) -> u64 {
        self.run().scene().checksum()
    }

    fn end(&self) -> u64 {
        self.inspected.timeline.end()
    }

    pub(super) fn frame(&self) -> Frame {
        let mut frame = Frame::default();
        self.draw(&mut frame, Overlays::Shown);
        frame
    }

    pub(super) fn posted(&self) -> String {
        self.posted.as_ref().map(|posted| posted.message.text.clone()).unwrap_or_default()
    }
}

#[derive(Clone, Debug)]
enum Act {
    Steps(u64),
    Keys(&'static str),
    Toggle(usize),
    Point(f32, f32),
    /// Which parameter, and which of a few values.
    Tune(usize, usize),
    /// A share of the way through the run.
    SeekTarget(f64),
    Select(u32),
}

fn acts() -> impl Strategy<Value = Vec<Act>> {
    let act = prop_oneof![
        3 => (1..60_u64).prop_map(Act::Steps),
        2 => prop::sample::select(&["", "w", "d", "as"][..]).prop_map(Act::Keys),
        1 => any::<usize>().prop_map(Act::Toggle),
        1 => (-900.0..900.0_f32, -900.0..900.0_f32).prop_map(|(x, y)| Act::Point(x, y)),
        3 => (any::<usize>(), 0..3_usize).prop_map(|(key, value)| Act::Tune(key, value)),
        2 => (0.0..=1.0).prop_map(Act::SeekTarget),
        1 => (0..12_u32).prop_map(Act::Select),
    ];
    prop::collection::vec(act, 10..40)
}

/// `seen` has the checksum that each tick had when it was last left, or changed.
fn perform(play: &mut Play, act: Act, seen: &mut BTreeMap<u64, u64>) {
    let scene = play.scene();
    match act {
        Act::Steps(count) => {
            for _ in 0..count {
                let (was_replaying, seed) =
                    (play.inspected.timeline.is_replaying(), play.run().seed());
                let checksum = play.steps(1);
                if play.run().seed() != seed {
                    seen.clear();
                }
                let before = seen.insert(play.run().tick(), checksum);
                assert!(!was_replaying || before == Some(checksum));
            }
        }
        Act::Keys(keys) => play.keys(keys),
        Act::Toggle(entry) => {
            if let Some(index) = entry.checked_rem(scene.menu.len()) {
                play.handle(Input::Gesture(Gesture::Toggle(scene.menu[index].digit)));
            }
        }
        Act::Point(x, y) => _ = play.handle(Input::Gesture(Gesture::Point(Vec2::new(x, y)))),
        Act::Tune(key, value) => {
            let declarations = (scene.defaults)().declarations();
            let declaration = &declarations[key % declarations.len()];
            let values = match declaration.allowed {
                Allowed::TrueOrFalse => ["on", "off", "on"],
                Allowed::Pair { .. } => ["[-100,250]", "[60,70.5]", "[0,1]"],
                Allowed::List { of: ListOf::Circles, .. } => {
                    ["[]", "[[0,0,300]]", "[[0,1,9],[-100,250,80]]"]
                }
                Allowed::List { of: ListOf::Segments, .. } => {
                    ["[]", "[[0,0,0,0]]", "[[-700,1,700,90]]"]
                }
                Allowed::SomeOf { .. } => ["path+avoid", "hide", "avoid+pursue+flock"],
                Allowed::List { .. } => ["[]", "[[60,70.5]]", "[[0,1],[-100,250]]"],
                Allowed::OneOf(words) => [words[0], words[1], words[words.len() - 1]],
                _ => ["0.7", "3", "40"],
            };
            play.tune(declaration.key, values[value]);
        }
        Act::SeekTarget(share) => {
            let tick = (play.end() as f64 * share) as u64;
            assert_eq!(play.go_to(tick), seen[&tick]);
        }
        Act::Select(id) => {
            play.command(Command::Select(Some(id)));
            play.frame();
            assert_eq!(play.checksum(), seen[&play.run().tick()]);
        }
    }
    seen.insert(play.run().tick(), play.checksum());
}

proptest! {
    #![proptest_config(crate::testing::seeded(60))]

    #[test]
    fn whatever_is_done_each_tick_is_as_it_was_and_the_saved_run_ends_as_it_did(
        scene in 0..SCENES.len(), seed: u64, acts in acts(),
    ) {
        let SceneInfo { name, presets, .. } = SCENES[scene];
        let preset = Some(SCENES[scene].opening()).filter(|_| seed % 2 == 0).unwrap_or(&presets[0]).name;
        let mut play = Play::of(&format!("scene = '{name}'\npreset = '{preset}'\nseed = {seed}"));
        let mut seen = BTreeMap::from([(0, play.checksum())]);
        acts.into_iter().for_each(|act| perform(&mut play, act, &mut seen));

        let mut again = Play::of(&play.recording().unwrap().to_file(Detail::WithHelp).unwrap());
        prop_assert_eq!(again.steps(play.run().tick()), play.checksum());
        prop_assert!(again.posted().contains("on its checksum"), "{}", again.posted());
    }
}

pub const STEERING: &str =
    "scene = 'steering'\nseed = 1\nparams.count = 30\nparams.behaviour = 'seek'";

#[test]
fn input_after_going_back_starts_a_new_future_and_letting_go_of_a_key_does_not() {
    let mut play = Play::of(STEERING);
    play.steps(40);
    play.keys("d");
    let first = play.steps(60);
    play.go_to(20);
    play.keys("");
    assert_eq!((play.end(), play.steps(80)), (100, first));
    play.steps(1);
    assert_eq!(play.run().keys(), Keys::default(), "the replay's key is let go at its end");

    play.go_to(50);
    play.tune("max_speed", "100");
    assert_eq!(play.end(), 50);
    assert_ne!(play.steps(50), first);
    let events = play.recording().unwrap().events;
    assert_eq!(Vec::from_iter(events.iter().map(|timed| timed.tick)), [40, 50, 50]);
}

#[test]
fn a_script_outlasts_input_and_a_saved_run_is_taken_over() {
    let events = "[[events]]\ntick = 30\nset.behaviour = 'flee'";
    let kept = "The old future is kept. B shows both";
    for (ending, title, posted) in [("", "Flee", ""), ("ticks = 60\nchecksum = '0'", "Seek", kept)]
    {
        let mut play = Play::of(&format!("{STEERING}\n{ending}\n{events}"));
        play.steps(10);
        play.tune("max_speed", "100");
        play.steps(60);
        assert_eq!((&play.frame().caption.title[..], &play.posted()[..]), (title, posted));
    }
}

#[test]
fn a_saved_run_with_another_checksum_plays_on_and_says_so() {
    let mut play = Play::of(&format!("{STEERING}\nticks = 60\nchecksum = '0'"));
    assert_eq!((play.end(), play.steps(59) != 0, &play.posted()[..]), (60, true, ""));
    play.steps(10);
    assert!(play.posted().contains("tick 60 differs") && play.run().tick() == 69);
}

#[test]
fn a_change_that_makes_no_sense_is_refused_by_name_and_loses_no_future() {
    let mut play = Play::of("scene = 'hunt'");
    play.steps(30);
    play.go_to(10);
    for (key, value, word) in
        [("size", "2", "free cells"), ("sight", "far", "whole"), ("count", "3", "no parameter")]
    {
        play.tune(key, value);
        assert!(play.posted().contains(word) && play.end() == 30, "{}", play.posted());
    }
}

#[test]
fn a_restart_keeps_what_was_tuned_but_not_in_a_future_that_was_left() {
    let mut play = Play::of(STEERING);
    play.tune("count", "12");
    play.steps(10);
    play.tune("behaviour", "flee");
    play.go_to(5);
    play.command(Command::Restart);
    let frame = play.frame();
    assert_eq!((frame.boids.len(), &frame.caption.title[..]), (12, "Seek"));
}

#[test]
fn going_back_past_the_start_of_a_level_leads_into_the_one_before() {
    let mut play = Play::of("scene = 'frogger'\nseed = 1");
    let mut last = 0;
    while play.run().seed() == 1 {
        last = play.checksum();
        play.step();
    }
    play.command(Command::Seek(SeekTarget::Ticks(-1)));
    assert_eq!((play.status().seed.unwrap(), play.checksum()), (1, last));
    play.steps(2);
    assert_eq!(
        (play.status().seed.unwrap(), &play.frame().caption.scoreboard[2].value[..]),
        (2, "1 of 1")
    );
}

#[test]
fn undo_takes_back_a_whole_drag_and_then_the_change_before_it() {
    let mut play = Play::of(STEERING);
    let untouched = play.steps(100);
    play.tune("behaviour", "flee");
    let fleeing = play.steps(100);
    for speed in ["250", "200", "150"] {
        play.tune("max_speed", speed);
        play.steps(5);
    }
    play.tune("count", "7");
    for (tick, checksum) in [(215, None), (200, Some(fleeing)), (100, Some(untouched))] {
        play.command(Command::Undo);
        assert_eq!((play.run().tick(), play.end(), play.frame().boids.len()), (tick, tick, 30));
        assert!(checksum.is_none_or(|checksum| checksum == play.checksum()));
    }
    play.command(Command::Undo);
    assert!(play.posted().contains("no change") && play.recording().unwrap().events.is_empty());
    assert_eq!(play.steps(50), Play::of(STEERING).steps(150));
}

#[test]
fn a_tick_that_is_given_up_leaves_no_trace() {
    let text = "scene = 'steering'\npreset = 'showcase'\nseed = 1\nparams.count = 5000";
    let mut play = Play::of(text);
    let before = play.checksum();
    play.run().monitor().stop_after(Some(Duration::ZERO));
    assert_eq!((play.steps(3), play.run().tick()), (before, 0));
    play.recording();
    assert_eq!(play.steps(3), Play::of(text).steps(3));
}

#[test]
fn a_tick_that_is_not_slow_is_not_given_up() {
    let mut play = Play::of(STEERING);
    play.run().monitor().stop_after(Some(Duration::MAX));
    assert_eq!(play.steps(3), Play::of(STEERING).steps(3));
}

#[test]
fn a_save_does_not_wait_for_a_long_seek() {
    let mut play = Play::of(&format!("{STEERING}\nticks = 1000000000000\nchecksum = '0'"));
    let checksum = play.steps(10);
    play.handle(Input::Command(Command::Seek(SeekTarget::To(u64::MAX))));
    assert_eq!(play.recording().unwrap().saved_at(), Some((10, checksum)));
}

#[test]
fn the_original_is_one_key_from_what_each_number_key_opens() {
    let visited = |preset: &str, keys: &str| {
        let mut play = Play::of(&format!("scene = 'steering'\npreset = '{preset}'"));
        let press = |key: char| {
            let digit = key.to_digit(10).map(|digit| Input::Gesture(Gesture::Choose(digit as u8)));
            play.handle(digit.unwrap_or(Input::Command(Command::NextPreset)));
            play.status().preset
        };
        Vec::from_iter(keys.chars().map(press)).join(" ")
    };
    assert_eq!(
        visited("showcase", "ooo8oo9oo"),
        "original swarm showcase showcase original showcase showcase original showcase"
    );
    assert_eq!(visited("default", "ooo9"), "original swarm showcase showcase");
    assert_eq!(visited("showcase", "o9"), "original showcase");
}

#[test]
fn an_edit_is_an_event_that_rewinds_replays_and_is_undone_by_itself() {
    let mut play = Play::of("scene = 'steering'\nseed = 1\nparams.count = 40");
    let edit = |play: &mut Play, tool, points: &[[f32; 2]]| {
        let points = points.iter().copied().map(Vec2::from).collect();
        play.handle(Input::Edit(Edit::plain(tool, points, 10.0)));
    };
    let drawn = |play: &Play| (play.frame().scenery.shapes.len(), play.frame().scenery.lines.len());
    let untouched = Play::of("scene = 'steering'\nseed = 1\nparams.count = 40").steps(60);
    play.steps(10);
    edit(&mut play, Tool::Obstacle, &[[0.0, 0.0], [400.0, 0.0]]);
    edit(&mut play, Tool::Obstacle, &[[600.0, 0.0]]);
    edit(&mut play, Tool::Wall, &[[-700.0, 500.0], [700.0, 500.0]]);
    let edited = play.steps(50);
    assert!(edited != untouched && drawn(&play) == (2, 1));
    play.go_to(9);
    assert_eq!(drawn(&play), (0, 0));
    assert_eq!(play.go_to(60), edited);

    let run = play.recording().unwrap();
    assert_eq!(Play::of(&run.to_file(Detail::WithHelp).unwrap()).steps(60), edited);
    let scene = run.with_events_applied().to_file(Detail::Bare).unwrap();
    let expected = "\nobstacles = [\n    [0.0, 0.0, 400.0],\n    [600.0, 0.0, 30.0],\n]\n\
                    walls = [[-700.0, 500.0, 700.0, 500.0]]\n";
    assert!(scene.contains(expected) && drawn(&Play::of(&scene)) == (2, 1), "{scene}");

    // It changes two parameters.
    edit(&mut play, Tool::Erase, &[[0.0, 0.0], [0.0, 600.0]]);
    for left in [(1, 0), (2, 1), (2, 0), (1, 0)] {
        assert_eq!(drawn(&play), left);
        play.command(Command::Undo);
    }
    assert_eq!(play.steps(50), untouched);
}

#[test]
fn g_goes_round_the_examples_and_the_number_keys_still_choose_behaviours_there() {
    let mut play = Play::of("scene = 'steering'\npreset = 'showcase'");
    let examples = Vec::from_iter(SCENES[0].presets.iter().filter(|it| !it.is_basic));
    for example in examples.iter().chain(&examples[..1]) {
        play.command(Command::NextExample);
        assert_eq!((play.status().preset, play.frame().caption.warning), (example.name, None));
        let has_rules = play.run().scene().config().rules().is_some_and(|it| !it.is_empty());
        play.handle(Input::Gesture(Gesture::Choose(3)));
        assert!(play.frame().caption.title.contains("Containment"), "{}", example.name);
        // Rules choose their own behaviours, so there the key leaves the example.
        assert_eq!(play.status().preset, if has_rules { "showcase" } else { example.name });
        while play.status().preset != example.name {
            play.command(Command::NextExample);
        }
    }
    play.command(Command::NextPreset);
    assert_eq!(play.status().preset, "showcase");
}

#[test]
fn pacman_plays_itself_until_a_key_is_pressed_and_again_after_a_restart() {
    let mut play = Play::of(STEERING);
    let plays_itself = |play: &Play| {
        play.run().scene().config().setting("autopilot").unwrap().value().as_bool().unwrap()
    };
    play.handle(Input::Gesture(Gesture::Choose(9)));
    play.steps(530);
    assert!(plays_itself(&play) && play.run().scene().outcome().is_none());
    play.keys("w");
    play.keys("");
    let checksum = play.steps(30);
    assert!(!plays_itself(&play));
    assert_eq!(Play::of(&play.recording().unwrap().to_string()).steps(560), checksum);
    play.command(Command::Restart);
    play.steps(1);
    assert!(plays_itself(&play));
}

#[test]
fn the_hunt_opens_with_its_diagram_and_nearly_always_pursues_and_catches_within_ten_seconds() {
    let catches = |seed: &u64| {
        let mut play = Play::of(&format!("scene = 'pacman'\nseed = {seed}"));
        play.handle(Input::Gesture(Gesture::Choose(8)));
        assert!(play.frame().caption.machine.is_some());
        (0..50).any(|_| {
            play.step();
            play.run()
                .decisions()
                .iter()
                .any(|it| it.reason.starts_with("its target is within reach"))
        })
    };
    assert!((1000..1200).filter(catches).count() >= 196);
}
