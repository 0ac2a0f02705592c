use allocation_counter::measure;
use glam::Vec2;

use super::*;
use crate::lab::scenario::Detail;
use crate::scenes::{Edit, Gesture, Tool};
use crate::testing::on_one_thread;

impl Play {
    fn click(&mut self, at: Vec2) {
        self.handle(Input::Edit(Edit::plain(Tool::Obstacle, vec![at], 0.1)));
    }

    fn obstacles(&self) -> f64 {
        self.run().scene().config().quantity("obstacles").unwrap_or_default()
    }
}

/// With an obstacle drawn on tick 10, and on tick 30.
fn drawn_in(preset: &str) -> Play {
    let mut play = Play::of(&format!("scene = 'steering'\npreset = '{preset}'\nseed = 1"));
    play.steps(10);
    play.click(Vec2::new(7.0, 9.0));
    play.steps(20);
    play
}

#[test]
fn undo_brings_back_a_drawing_after_anything_that_replaces_the_scene() {
    let commands = [
        Command::NextPreset,
        Command::NextExample,
        Command::ToggleOriginal,
        Command::NextLesson,
        Command::Restart,
        Command::NewSeed,
    ];
    let reopened = Input::Open(Scenario::parse("scene = 'steering'").unwrap().into());
    let others = [reopened, Input::Gesture(Gesture::Choose(8))];
    for input in commands.map(Input::Command).into_iter().chain(others) {
        let (mut play, mut untouched) = (drawn_in("evade"), drawn_in("evade"));
        play.handle(input);
        play.steps(5);
        play.command(Command::Undo);
        assert_eq!((play.status().preset, play.run().tick(), play.obstacles()), ("evade", 30, 1.0));
        assert!(play.inspected.other.is_none() && play.steps(9) == untouched.steps(9));
        play.command(Command::Undo);
        assert_eq!((play.run().tick(), play.obstacles()), (10, 0.0));
    }
}

#[test]
fn a_drawing_outlasts_any_number_of_runs_that_had_no_changes() {
    let mut play = drawn_in("default");
    let checksum = play.steps(0);
    (0..70).for_each(|_| play.command(Command::NextExample));
    while play.status().preset != "default" {
        assert!(play.can_undo());
        play.command(Command::Undo);
    }
    assert_eq!((play.steps(0), play.obstacles()), (checksum, 1.0));
}

#[test]
fn undo_brings_back_the_original_beside_ours_with_what_it_was_told() {
    let mut play = Play::of("scene = 'steering'\npreset = 'showcase'\nseed = 1");
    play.command(Command::ToggleOriginal);
    play.handle(Input::Gesture(Gesture::Choose(2)));
    play.steps(40);
    let boids = |play: &Play| play.inspected.other.as_ref().unwrap().run().scene().checksum();
    let before = boids(&play);
    play.command(Command::NextExample);
    play.command(Command::Undo);
    assert_eq!(boids(&play), before);
}

#[test]
fn a_restart_keeps_what_was_drawn_in_a_saved_run_along_with_new_changes() {
    let mut play = Play::of(&drawn_in("default").recording().unwrap().to_string());
    while play.do_idle_work() {}
    play.tune("max_speed", "200");
    play.command(Command::Restart);
    assert_eq!((play.run().tick(), play.obstacles()), (0, 1.0));
}

#[test]
fn one_saved_file_is_both_the_run_and_a_scene_to_start_anew_from() {
    let mut first = drawn_in("default");
    first.tune("max_speed", "200");
    let checksum = first.steps(5);
    let mut play = Play::of(&first.recording().unwrap().to_string());
    while play.do_idle_work() {}
    assert_eq!(play.steps(0), checksum);
    play.command(Command::NewSeed);
    let max_speed = play.run().scene().config().quantity("max_speed");
    assert_eq!((play.run().events().len(), play.obstacles(), max_speed), (0, 1.0, Some(200.0)));
}

#[test]
fn a_drawing_is_unsaved_until_it_is_saved_or_undone_even_once_its_scene_is_left() {
    let mut play = drawn_in("default");
    let (drawings, saved) =
        (play.drawings.clone(), play.recording().unwrap().with_events_applied());
    let unsaved = || {
        Vec::from_iter(drawings.unsaved().iter().map(|it| it.params.quantity("obstacles").unwrap()))
    };
    play.command(Command::Restart);
    play.click(Vec2::new(50.0, 9.0));
    assert_eq!(unsaved(), [2.0]);
    play.command(Command::NextPreset);
    play.click(Vec2::ZERO);
    assert_eq!(unsaved(), [2.0, 1.0]);
    (0..3).for_each(|_| play.command(Command::Undo));
    assert_eq!(unsaved(), [1.0]);
    drawings.note_saved(&*saved.params);
    assert!(unsaved().is_empty());
}

#[test]
fn edits_of_a_large_level_take_little_memory_and_little_room_in_a_saved_run() {
    for (count, clicks, most_bytes) in [(3000, 40, 6 << 20), (20_000, 70, 24 << 20)] {
        let place = |index: u32| format!("[{}, {}, 1],", index % 150 * 10, index / 150 * 5 + 20);
        let obstacles = String::from_iter((0..count).map(place));
        let text = format!(
            "scene = 'steering'\nseed = 1\nparams = {{ count = 30, obstacles = [{obstacles}] }}"
        );
        on_one_thread(|| {
            let mut play = Play::of(&text);
            play.steps(3);
            let saved =
                |play: &mut Play| play.recording().unwrap().to_file(Detail::WithHelp).unwrap();
            let before = saved(&mut play).len();
            let taken = measure(|| {
                for click in 0..clicks {
                    play.click(Vec2::new(click as f32 * 10.0, -100.0));
                    play.steps(3);
                }
            });
            let after = saved(&mut play);
            println!(
                "{clicks} clicks among {count}: {} bytes, and {} in the file",
                taken.bytes_max,
                after.len() - before
            );
            assert!(taken.bytes_max < most_bytes && after.len() - before < clicks * 130);
            assert_eq!(play.obstacles(), f64::from(count) + clicks as f64);
            assert_eq!(Play::of(&after).steps(play.run().tick()), play.steps(0));
            (0..30).for_each(|_| play.command(Command::Undo));
            assert_eq!(play.obstacles(), f64::from(count) + clicks as f64 - 30.0);
        });
    }
}

#[test]
fn a_slider_that_no_group_heeds_says_so() {
    let mut play = Play::of("scene = 'steering'\npreset = 'hawks'");
    play.tune("max_speed", "5");
    assert!(play.posted().contains("groups.starlings.max_speed") && !play.can_undo());
}
