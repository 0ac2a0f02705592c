//! The games in the real window, under Xvfb, driven by xdotool.

use glam::Vec2;

use crate::support::desktop::Desktop;
use crate::support::picture::{CORAL, FROGGER_STRIP, GOLD, MINT, PACMAN, Picture};

fn wait_for_box(desktop: &Desktop, what: &str, colour: [u8; 3], shown: bool) {
    desktop.wait_for(what, |picture| (picture.has_box(colour) == shown).then_some(()));
}

#[test]
#[ignore = "needs a display"]
fn a_hunt_at_full_speed_ends_as_it_does_without_a_window() {
    let desktop = Desktop::start();
    let window = desktop.open("--seed 3");
    desktop.xdotool("key space 8");
    window.wait_for_title(&desktop, "steerlab: Hunt");
    desktop.xdotool("key --repeat 6 period");
    desktop.wait_for_words("Paused at tick 6");
    assert!(
        desktop.saved_picture(1)
            == desktop.folder.picture("hunt --preset showcase --seed 3 --ticks 6")
    );

    // At normal speed this game takes minutes.
    desktop.xdotool("key --repeat 7 equal");
    desktop.xdotool("key space");
    wait_for_box(&desktop, "the end", GOLD, true);
    assert!(desktop.saved_picture(2) == desktop.folder.picture("hunt --preset showcase --seed 3"));

    desktop.xdotool("key space r");
    wait_for_box(&desktop, "a restart", GOLD, false);
    desktop.xdotool("key 6");
    window.wait_for_title(&desktop, "steerlab: Leader Following");
    window.quit(&desktop);
}

#[test]
#[ignore = "needs a display"]
fn held_keys_steer_pacman_and_take_him_to_the_cross_and_a_win() {
    let desktop = Desktop::start();
    // In a row from left to right: Pacman, the cross, and a ghost that stands by the boundary.
    let window = desktop.open(
        "pacman --set autopilot=false --set player.speed=2 --set cross=[500,300] --set cross_score=0 \
         --set ghost.start=[645,300] --set ghost.speed=0 --set orbs.count=0",
    );
    let pacman = |picture: &Picture| picture.middle_of(PACMAN);
    for (key, way) in [("w", Vec2::NEG_Y), ("d", Vec2::X), ("Down", Vec2::Y), ("a", Vec2::NEG_X)] {
        let from = desktop.wait_for("Pacman", pacman);
        desktop.xdotool(&format!("keydown {key}"));
        desktop
            .wait_for(key, |picture| pacman(picture).filter(|&now| (now - from).dot(way) > 25.0));
        desktop.xdotool(&format!("keyup {key}"));
    }

    desktop.xdotool("key r keydown d");
    wait_for_box(&desktop, "the win", MINT, true);
    desktop.xdotool("keyup d key r");
    wait_for_box(&desktop, "a new game", MINT, false);
    window.quit(&desktop);
}

#[test]
#[ignore = "needs a display"]
fn pacman_plays_himself_until_a_key_and_then_loses_if_left_but_wins_after_a_restart() {
    let desktop = Desktop::start();
    let window = desktop.open("");
    desktop.xdotool("key 9");
    window.wait_for_title(&desktop, "steerlab: Pacman");
    desktop.wait_for_words("The computer is playing");
    desktop.xdotool("key w");
    wait_for_box(&desktop, "the loss", CORAL, true);
    let orbs = |picture: &Picture| picture.find(|pixel| pixel == [255; 3]);
    let before = orbs(&desktop.screen());
    desktop.wait_for("the orbs to move on", |picture| {
        let moved = orbs(picture).iter().filter(|pixel| !before.contains(pixel)).count();
        (picture.has_box(CORAL) && moved > 1000).then_some(())
    });

    desktop.xdotool("key r equal equal equal equal");
    wait_for_box(&desktop, "the win", MINT, true);
    window.quit(&desktop);
}

#[test]
#[ignore = "needs a display"]
fn frogger_plays_as_it_does_without_a_window_and_goes_on_to_the_next_level() {
    let desktop = Desktop::start();
    let window = desktop.open("--seed 5");
    desktop.xdotool("key space 0");
    window.wait_for_title(&desktop, "steerlab: Frogger");
    desktop.xdotool("key --repeat 20 period");
    assert!(desktop.saved_picture(1) == desktop.folder.picture("frogger --seed 5 --ticks 20"));

    desktop.xdotool("key space");
    let is_across = |picture: &Picture| !picture.find_within(FROGGER_STRIP, MINT).is_empty();
    for (what, across) in [("a win", true), ("the next level", false), ("another win", true)] {
        desktop.wait_for(what, |picture| (is_across(picture) == across).then_some(()));
    }
    window.quit(&desktop);
}
