use glam::Vec2;
use proptest::prelude::*;

use super::*;
use crate::scenes::{Gesture, steering};

const FLOCK: &str = "scene = 'steering'\nseed = 5\nparams.count = 30";

fn positions(frame: &Frame) -> Vec<Vec2> {
    frame.boids.iter().map(|boid| boid.position).collect()
}

/// Ours and the other's, as they are drawn.
fn both(play: &Play) -> [Vec<Vec2>; 2] {
    let frame = play.frame();
    [positions(&frame), positions(&frame.beside.as_ref().unwrap().frame)]
}

fn first_difference(play: &Play) -> Option<u64> {
    play.lab().unwrap().futures.first_difference
}

proptest! {
    #![proptest_config(crate::testing::seeded(20))]

    #[test]
    fn the_old_future_is_what_it_was_on_any_tick_whatever_is_changed_later(
        change in 0..60_u64,
        earlier in 0..60_u64,
        visits in prop::collection::vec(0..=100_u64, 4),
    ) {
        let mut play = Play::of(FLOCK);
        let mut old = vec![positions(&play.frame())];
        for tick in 0..100 {
            if tick == 70 {
                play.tune("behaviour", "wander");
            }
            play.step();
            old.push(positions(&play.frame()));
        }
        play.go_to(change);
        play.tune("max_speed", "50");
        play.steps(3);
        play.command(Command::ShowFuture);
        prop_assert_eq!((first_difference(&play), play.lab().unwrap().end), (Some(change + 1), 100));

        play.go_to(earlier);
        play.tune("max_speed", "60");
        for tick in visits {
            play.go_to(tick);
            let [ours, theirs] = both(&play);
            prop_assert_eq!(&theirs, &old[tick as usize]);
            prop_assert_eq!(ours == theirs, tick <= change.min(earlier));
        }
        prop_assert_eq!(first_difference(&play), Some(change.min(earlier) + 1));
    }
}

#[test]
fn a_change_in_the_present_has_an_old_future_too_and_ghosts_leave_our_boids_as_they_are() {
    let mut play = Play::of(FLOCK);
    play.command(Command::ShowFuture);
    assert!(play.frame().beside.is_none() && play.posted().contains("only one future"));
    play.steps(10);
    play.tune("behaviour", "flee");
    (0..2).for_each(|_| play.command(Command::ShowFuture));
    play.steps(10);
    let (frame, mut unchanged) = (play.frame(), Play::of(FLOCK));
    unchanged.steps(20);
    let [ghosts, ours] =
        [0, 1].map(|group| positions(&frame)[frame.groups[group].boids.clone()].to_vec());
    assert_eq!(ghosts, positions(&unchanged.frame()));
    play.command(Command::ShowFuture);
    assert_eq!(ours, positions(&play.frame()));
}

#[test]
fn the_original_starts_as_ours_does_and_gets_the_same_keys_even_after_an_undo() {
    let mut play = Play::of("scene = 'frogger'\nseed = 5");
    play.command(Command::ToggleOriginal);
    let [ours, theirs] = both(&play);
    assert!(ours.len() == 240 && ours == theirs);

    play.handle(Input::Gesture(Gesture::Choose(2)));
    play.steps(5);
    play.keys("d");
    play.tune("max_speed", "10");
    play.steps(5);
    play.handle(Input::Gesture(Gesture::Choose(7)));
    play.steps(30);
    play.handle(Input::Gesture(Gesture::Choose(4)));
    play.steps(5);
    play.command(Command::Undo);
    play.steps(10);
    let mut alone = Play::of(
        "scene = 'steering'\npreset = 'original'\nseed = 5\nparams.behaviour = 'arrive'\n\
         events = [{ tick = 5, keys = 'd' }, { tick = 10, set.behaviour = 'flee' }]",
    );
    alone.steps(play.run().tick());
    assert_eq!((play.run().tick(), &both(&play)[1]), (50, &positions(&alone.frame())));

    play.command(Command::Restart);
    assert_eq!(play.frame().beside.unwrap().frame.caption.title, play.frame().caption.title);
    play.command(Command::ToggleOriginal);
    assert!(play.frame().beside.is_none() && play.scene().name == steering::INFO.name);
}

#[test]
fn a_scene_in_other_units_takes_only_its_behaviour_beside_the_original() {
    let paired = |radius: f32, speed: f32| {
        let mut play = Play::of(&format!(
            "scene = 'steering'\n[params]\nbehaviour = 'flock'\nvehicle_radius = {radius}\nmax_speed = {speed}"
        ));
        play.command(Command::ToggleOriginal);
        assert_eq!(play.frame().beside.unwrap().frame.caption.title, "Flock");
        play.status().preset
    };
    for (radius, speed) in [(0.3, 1.4), (0.0, 12.0), (300.0, 1400.0)] {
        assert_eq!(paired(radius, speed), "showcase");
    }
    assert_eq!([paired(10.0, 20.0), paired(0.0, 300.0)], ["default"; 2]);
}

#[test]
fn both_stages_have_one_target_whatever_moves_it() {
    let mut play =
        Play::of("scene = 'steering'\npreset = 'showcase'\nseed = 5\nparams.behaviour = 'seek'");
    play.command(Command::ToggleOriginal);
    let target = |frame: &Frame| frame.top.images[0].centre.position;
    let mut places = Vec::new();
    for keys in ["", "wd", "", "tour"] {
        if keys == "tour" {
            play.tune("target", "tour")
        } else {
            play.keys(keys)
        }
        play.steps(40);
        let frame = play.frame();
        assert_eq!(target(&frame), target(&frame.beside.as_ref().unwrap().frame), "{keys}");
        places.push(target(&frame));
    }
    assert!(places[0] != places[1] && places[2] != places[3]);
}

#[test]
fn the_hunt_and_pacman_have_their_originals_too_and_a_line_on_what_differs() {
    let mut play = Play::of("scene = 'hunt'\npreset = 'showcase'\nseed = 5");
    play.command(Command::ToggleOriginal);
    let line = |play: &Play| play.frame().caption.comparison.unwrap();
    let theirs = |play: &Play| play.inspected.other.as_ref().unwrap().run().scene().checksum();
    assert!(play.steps(60) == theirs(&play) && line(&play).contains("The rules are the same"));
    play.tune("sight", "0");
    assert!(play.steps(60) != theirs(&play) && line(&play).contains("sight is 0, and not 5"));

    play.handle(Input::Gesture(Gesture::Choose(9)));
    play.keys("wd");
    play.steps(10);
    let frame = play.frame();
    let [ours, theirs] =
        [&frame, &frame.beside.as_ref().unwrap().frame].map(|it| it.top.images[1].centre.velocity);
    assert!(
        ours.x > 0.0 && theirs.x == 0.0 && theirs.y > 0.0 && line(&play).contains("diagonally")
    );

    // Frogger has none, and does not leave Y half on.
    for digit in [0, 1] {
        play.handle(Input::Gesture(Gesture::Choose(digit)));
        assert!(play.frame().beside.is_none());
    }
}

#[test]
fn two_games_go_on_until_both_have_ended() {
    let both = ["sweeper", "ambusher"]
        .map(|it| Scenario::parse(&format!("scene = 'hunt'\nseed = 3\npreset = '{it}'")).unwrap());
    let lengths = both.clone().map(|scenario| {
        let mut run = Run::new(&scenario, SimdLevel::default());
        run.run_to(u64::MAX);
        run.tick()
    });
    let mut play = Play::of_pair(both, Default::default(), None, SimdLevel::default());
    play.run_to(u64::MAX);
    assert!(lengths[0] < lengths[1] && play.run().tick() == lengths[1], "{lengths:?}");
}
