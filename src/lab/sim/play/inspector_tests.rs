//! What the inspector and the plots say.

use std::collections::BTreeSet;

use glam::Vec2;

use super::tests::STEERING;
use super::*;
use crate::lab::sim::Plot;
use crate::model::frame::Inspection;
use crate::text::numbers::grouped;

impl Play {
    fn inspection(&self) -> Inspection {
        self.frame().inspection.unwrap()
    }

    fn fact(&self, name: &str) -> String {
        self.inspection().facts.into_iter().find(|fact| fact.name == name).unwrap().value
    }
}

#[test]
fn a_vehicle_picked_in_a_pause_has_the_trail_that_it_would_have_left() {
    let lines = |frame: Frame| Vec::from_iter(frame.top.lines.iter().map(|it| it.to.position));
    let [mut watched, mut late] = [STEERING; 2].map(Play::of);
    watched.command(Command::Select(Some(17)));
    let before = watched.frame().top.lines.len();
    assert_eq!(watched.steps(300), late.steps(300));
    let at = watched.inspection().place.unwrap().position;
    late.command(Command::Pick { at, reach: 0.0 });
    assert_eq!(late.inspection().name, "Vehicle 17");
    assert_eq!(lines(late.frame()), lines(watched.frame()));
    assert!(late.frame().top.lines.len() > before + 70);

    late.command(Command::Pick { at: Vec2::splat(5000.0), reach: 10.0 });
    assert!(late.frame().inspection.is_none());
}

#[test]
fn the_hunter_gives_the_reason_for_each_change_of_state() {
    let mut play = Play::of("scene = 'hunt'\nseed = 3\nparams.size = 12");
    play.command(Command::Select(Some(0)));
    let (mut live, mut changes) = (0, 0);
    while !play.is_finished() {
        play.step();
        let (machine, summary) = (play.frame().caption.machine, play.inspection().summary);
        let scoreboard = play.frame().caption.scoreboard;
        let machine = machine.unwrap();
        assert_eq!(machine.states[machine.live].0, scoreboard[0].value);
        if std::mem::replace(&mut live, machine.live) != live {
            let cause = ["its target dies", "sees a prey"][live];
            assert!(
                summary
                    .contains(&format!("since tick {}, by “{cause}”", grouped(play.run().tick()))),
                "{summary}"
            );
            assert_eq!(play.fact("Target").starts_with("prey #"), live == 1);
            changes += 1;
        }
    }
    assert!(changes >= 2);
}

#[test]
fn a_prey_says_that_it_fled_as_often_as_it_does() {
    for (chance, fled) in [("0", 0..=0), ("0.5", 20..=40), ("1", 60..=60)] {
        let mut play = Play::of("scene = 'hunt'\nseed = 1\n[params]\nsize = 1000\nwait = 0");
        play.tune("flee_chance", chance);
        play.command(Command::Select(Some(1)));
        let words = Vec::from_iter((0..60).map(|_| (play.step(), play.fact("Last step")).1));
        assert!(words.iter().all(|word| ["fled", "moved at random"].contains(&&word[..])));
        assert!(fled.contains(&words.iter().filter(|&word| word == "fled").count()), "{words:?}");
    }
}

#[test]
fn the_ghost_says_why_it_seeks_and_why_it_flees() {
    let mut play =
        Play::of("scene = 'pacman'\nseed = 0\nparams = { autopilot = true, cross_score = 9 }");
    play.command(Command::Select(Some(0)));
    let mut said = Vec::new();
    while play.run().scene().outcome().is_none() {
        let (machine, summary) = (play.frame().caption.machine, play.inspection().summary);
        said.push((machine.unwrap().live, summary));
        play.step();
    }
    said.dedup();
    let expected = [(0, "at a score of 9"), (0, "not yet taken"), (1, "has taken the cross")];
    assert_eq!(said.len(), expected.len());
    for ((live, summary), (state, words)) in said.iter().zip(expected) {
        assert!(*live == state && summary.contains(words), "{summary}");
    }
}

#[test]
fn the_frog_names_the_condition_that_failed_and_never_takes_a_move_that_it_calls_unsafe() {
    let mut play = Play::of("scene = 'frogger'\npreset = 'rush-hour'\nseed = 2");
    play.command(Command::Select(Some(0)));
    let (mut rejections, mut waits_for_a_car) = (Vec::new(), 0);
    while play.run().scene().outcome().is_none() {
        play.step();
        rejections.extend(["m3 HandleFly", "m4 DigestFly"].map(|method| play.fact(method)));
        let is_barred = play.fact("Unsafe moves").starts_with("forward");
        assert!(!(is_barred && play.inspection().summary.contains("(hops)")));
        waits_for_a_car += u32::from(is_barred);
    }
    for expected in ["out of reach", "no danger", "chosen", "not tried"] {
        assert!(rejections.iter().any(|said| said == expected), "{expected}");
    }
    assert!(waits_for_a_car > 0);
}

#[test]
fn a_frog_that_is_about_to_be_hit_says_that_no_move_is_safe() {
    let mut play = Play::of("scene = 'frogger'\npreset = 'rush-hour'\nseed = 2");
    play.steps(1172);
    play.command(Command::Select(Some(0)));
    play.tune("frog.leaps", "false");
    while play.run().scene().outcome().is_none() {
        play.step();
        assert!(play.inspection().summary.starts_with("No move is safe"));
        assert!(play.fact("Safe moves") == "none" && play.fact("m5 Retreat") != "no danger");
    }
    assert_eq!(play.run().scene().outcome(), Some("hit"));
}

#[test]
fn a_click_selects_any_orb_car_or_fly() {
    for (scene, expected) in
        [("pacman", &["Ghost", "Orb", "Pacman"][..]), ("frogger", &["Car", "Fly", "Frog"])]
    {
        let mut play = Play::of(&format!("scene = '{scene}'\nseed = 1"));
        play.steps(5);
        let mut kinds = BTreeSet::new();
        for id in 0..200 {
            play.command(Command::Select(Some(id)));
            let Some(Inspection { name, place, .. }) = play.frame().inspection else { break };
            play.command(Command::Pick { at: place.unwrap().position, reach: 0.0 });
            // An orb may be behind a sprite.
            if play.inspection().name == name {
                kinds.insert(name.split(' ').next().unwrap().to_owned());
            }
        }
        assert_eq!(Vec::from_iter(kinds), expected);
    }
}

#[test]
fn after_a_seek_a_plot_has_the_true_history_in_steps() {
    let mut play = Play::of("scene = 'hunt'\nseed = 3\nticks = 1288\nchecksum = '0'");
    play.go_to(1288);
    let plots = play.lab().unwrap().plots;
    let named = |name| plots.iter().find(|plot| plot.name == name).unwrap();
    let pursuing = named("pursuing");
    assert!(pursuing.varies() && !named("prey").varies());
    assert!(pursuing.pieces().iter().all(|[from, to]| from[0] == to[0] || from[1] == to[1]));
    let at_rest = pursuing.pieces().into_iter().filter(|[from, to]| from[1] + to[1] == 0.0);
    assert!(at_rest.map(|[from, to]| to[0] - from[0]).sum::<f64>() > 1200.0);

    let sparse = Plot { points: vec![[0.0, 0.0], [1288.0, 1.0]], ..pursuing.clone() };
    assert!(sparse.pieces().iter().all(|[from, to]| from == to), "a gap is left as one");
}

#[test]
fn a_selected_guard_has_no_label_under_those_of_its_forces() {
    let mut play = Play::of("scene = 'steering'\npreset = 'stealth'");
    let labels =
        |play: &Play| play.frame().top.texts.iter().filter(|it| it.text == "Patrol").count();
    play.steps(2);
    let before = labels(&play);
    play.command(Command::Select(Some(0)));
    assert_eq!((play.inspection().name, labels(&play) + 1), ("Guard 0".into(), before));
}
