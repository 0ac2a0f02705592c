//! `steerlab compare --show` in the real window, under Xvfb.

use std::fs;

use crate::support::desktop::Desktop;
use crate::support::reference;

#[test]
#[ignore = "needs a display"]
fn the_number_keys_pick_a_recording_which_plays_as_it_does_without_a_window() {
    let desktop = Desktop::start();
    let window = desktop.open("compare steering --show");
    let pictured = |arguments| desktop.folder.compared_picture(arguments);
    window.wait_for_title(&desktop, "steerlab: Seek");

    desktop.xdotool("key 5 o");
    window.wait_for_title(&desktop, "steerlab: Flock");
    assert!(desktop.saved_picture(1) == pictured("steering --recording flock-240"));
    desktop.xdotool("key space 2");
    desktop.xdotool("key --repeat 12 period");
    assert!(desktop.saved_picture(2) == pictured("steering --recording arrive --ticks 12"));

    desktop.xdotool("key --repeat 5 comma");
    assert!(desktop.saved_picture(3) == pictured("steering --recording arrive --ticks 7"));
    desktop.unfold_panel();

    desktop.xdotool("key p 4");
    window.wait_for_title(&desktop, "steerlab: Wander");
    desktop.wait_for_words("no recording");

    // Keys that would steer Pacman must not reach the replay.
    desktop.xdotool("key 9 o keydown d key space equal equal");
    window.wait_for_title(&desktop, "steerlab: Pacman");
    assert!(desktop.saved_picture(4) == pictured("pacman --recording caught"));
    desktop.xdotool("keyup d key 8");
    window.wait_for_title(&desktop, "steerlab: Hunt");
    window.quit(&desktop);
}

#[test]
#[ignore = "needs a display"]
fn a_trace_that_differs_is_shown_and_still_fails() {
    let desktop = Desktop::start();
    desktop.folder.write("t.csv", fs::read(reference("steering/seek.csv")).unwrap());
    let window = desktop.open("compare steering --against t.csv --preset original --show");
    desktop.wait_for_words("ick 10");
    desktop.xdotool("key Escape");
    let output = window.wait_for_exit();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("tick 10, vehicle 0"));
}
