use web_time::Instant;

use super::*;
use crate::lab::scenario::{CameraCue, Detail};
use crate::lab::sim::Direction::{self, Back, On};
use crate::lab::sim::session::Session;
use crate::model::rules::{RuleChange, RuleEdit};

const HUNT: &str = "scene = 'hunt'\nseed = 3";

impl Play {
    fn visit_decision(&mut self, way: Direction) -> u64 {
        self.command(Command::GoToDecision(way));
        self.run().tick()
    }
}

/// The ticks on which it pauses by itself, up to `last`, if Space is pressed each time.
fn pauses(play: Play, last: u64) -> Vec<u64> {
    let (mut session, mut report, mut pauses) =
        (Session::new(play, Instant::now()), None, Vec::new());
    loop {
        session.report(&mut report);
        let tick = report.as_ref().unwrap().status.tick;
        match session.due() {
            _ if tick == last => return pauses,
            Some(due) => _ = session.tick_if_due(due),
            None => {
                pauses.push(tick);
                session.handle(Input::Command(Command::TogglePause), Instant::now());
            }
        }
    }
}

#[test]
fn the_keys_go_from_decision_to_decision_and_a_change_in_the_past_replaces_the_later_ones() {
    let mut play = Play::of(HUNT);
    assert_eq!(
        [On, On, On, Back, Back, Back, On].map(|way| play.visit_decision(way)),
        [100, 1288, 1291, 1288, 100, 100, 1288]
    );
    let list = play.lab().unwrap().decisions;
    assert_eq!((list.count, list.marks.len()), (4, 2));

    play.go_to(1000);
    play.handle(Input::ChangeRules(RuleChange::Edit(RuleEdit::SwitchOff, "sees a prey".into())));
    assert!(play.visit_decision(On) > 1288);
    let near = play.lab().unwrap().decisions.near;
    assert_eq!(near[1].1.what, "transition 'sees a prey' is switched off");
    assert!(near.len() == 3 && near[2].1.what.starts_with("catches"));
    play.command(Command::Undo);
    assert_eq!(play.visit_decision(On), 1288);
}

#[test]
fn a_typed_tick_is_run_to_unless_the_game_ends_or_other_input_comes_first() {
    let mut play = Play::of(HUNT);
    play.command(Command::GoTo(5000));
    assert_eq!((play.run().tick(), play.steps(0)), (5000, Play::of(HUNT).steps(5000)));
    play.command(Command::GoTo(u64::MAX));
    assert_eq!((play.run().tick(), &play.posted()[..]), (10_278, "The game ends at tick 10,278"));

    let mut play = Play::of("scene = 'steering'\nparams.count = 2");
    play.handle(Input::Command(Command::GoTo(u64::MAX)));
    (0..10).for_each(|_| _ = play.do_idle_work());
    assert_eq!(play.visit_decision(On), 10);
    assert_eq!(play.posted(), "There is no later decision");
}

#[test]
fn it_pauses_on_decisions_if_asked_to_and_on_cues() {
    let mut play = Play::of(&format!(
        "{HUNT}\nevents = [{{ tick = 0, pause = true }}, {{ tick = 7, pause = true }}]"
    ));
    play.command(Command::TogglePauseOnDecisions);
    assert_eq!(pauses(play, 1300), [0, 7, 100, 1288, 1291]);
    assert!(pauses(Play::of(HUNT), 200).is_empty());
}

#[test]
fn cues_follow_the_timeline_both_ways_and_a_saved_run_reopens_where_it_was() {
    let cues = "events = [{ tick = 5, caption = 'One', select = 2, camera = 'follow' }, { tick = 9, caption = 'Two' }]";
    let mut play = Play::of(&format!("title = 'Mine'\n{HUNT}\n{cues}"));
    let shown = |play: &Play| {
        (play.frame().caption.narration.unwrap(), play.selected(), play.status().camera)
    };
    play.steps(20);
    assert_eq!(shown(&play), ("Two".into(), Some(2), Some((5, CameraCue::Follow))));
    play.go_to(4);
    assert_eq!(shown(&play), (String::new(), None, None));
    play.go_to(7);
    play.command(Command::Select(Some(4)));

    let mut reopened = Play::of(&play.recording().unwrap().to_file(Detail::WithHelp).unwrap());
    assert!(reopened.take_pause());
    while reopened.do_idle_work() {}
    assert_eq!((reopened.run().tick(), shown(&reopened)), (7, shown(&play)));
    assert_eq!((reopened.selected(), &reopened.frame().caption.title[..]), (Some(4), "Mine"));
    reopened.command(Command::Restart);
    assert_eq!((reopened.run().tick(), reopened.take_pause()), (0, false));
}

#[test]
fn a_restart_keeps_the_rules_as_the_panel_left_them_and_endless_ones_are_refused() {
    let idle =
        "[[rules.methods]]\nname = 'idle'\ntask = 'CrossSection'\ndo = ['Wait', 'CrossSection']";
    let mut play = Play::of(&format!("{}{idle}", Scenario::parse("scene = 'frogger'").unwrap()));
    for (edit, name) in [(RuleEdit::SwitchOff, "m3"), (RuleEdit::MoveUp, "idle")] {
        play.handle(Input::ChangeRules(RuleChange::Edit(edit, name.into())));
    }
    assert!(play.posted().starts_with("endless recursion"));
    play.command(Command::Restart);
    let rules = play.run().scene().config().rules().unwrap().only().rules();
    assert_eq!((rules[4].is_on, &rules[9].name[..]), (false, "idle"));
}
