//! No work is lost in the real window under Xvfb.

use std::fs::{self, File};
use std::process::Command;

use crate::support::desktop::{Desktop, Window, eventually, send_signal};
use crate::support::picture::Picture;

/// Of obstacles and walls.
const RIM: [u8; 3] = [0x87, 0x96, 0xb8];

fn has_wall(picture: &Picture) -> bool {
    picture.find(|pixel| pixel == RIM).len() > 400
}

fn draw_a_wall(desktop: &Desktop) {
    desktop.xdotool("key e t");
    desktop.find("Wall");
    desktop.xdotool("mousemove 500 200 mousedown 1 mousemove 500 600 mouseup 1");
    desktop.wait_for("the wall", |it| has_wall(it).then_some(()));
}

fn wait_for_file(desktop: &Desktop, name: &str) -> toml::Table {
    eventually(name, || fs::read_to_string(desktop.folder.path(name)).ok()).parse().unwrap()
}

#[track_caller]
fn assert_ends_well(window: Window) {
    assert!(window.wait_for_exit().status.success());
}

#[test]
#[ignore = "needs a display"]
fn the_tutorials_saved_run_opens_on_its_moment_with_no_input() {
    let desktop = Desktop::start();
    let window = desktop.open("--seed 1");
    desktop.xdotool("key 5 shift+7 keydown d sleep 0.5 keyup d key space");
    desktop.xdotool("key p period period period shift+comma space sleep 1 key space ctrl+s");
    let saved = wait_for_file(&desktop, "steerlab-1.toml");
    desktop.xdotool("key Escape");
    let stage = |picture: Picture| picture.pixels[150 * 1280..650 * 1280].to_vec();
    eventually("the panel to close", || (!desktop.shows("Full screen")).then_some(()));
    let left = desktop.settled("the pause", stage);
    desktop.xdotool("key Escape");
    assert_ends_well(window);

    assert!(saved["ticks"].as_integer() > Some(0));
    let window = desktop.open("steerlab-1.toml");
    eventually("the saved moment", || (stage(desktop.screen()) == left).then_some(()));
    assert_eq!(window.quit(&desktop), "");
    assert_eq!(Some(&desktop.folder.checksum("steerlab-1.toml")[..]), saved["checksum"].as_str());
}

#[test]
#[ignore = "needs a display"]
fn a_drawing_outlasts_another_preset_a_changed_file_and_the_window_itself() {
    let desktop = Desktop::start();
    let write = |count: u32| {
        desktop.folder.write("s.toml", format!("scene = 'steering'\nparams.count = {count}"))
    };
    write(5);
    let mut window = desktop.open("s.toml");
    draw_a_wall(&desktop);
    for replace in [&(|| _ = desktop.xdotool("key o")) as &dyn Fn(), &|| write(60)] {
        replace();
        desktop.wait_for("the wall to go", |it| (!has_wall(it)).then_some(()));
        desktop.xdotool("key BackSpace");
        desktop.wait_for("the wall to be back", |it| has_wall(it).then_some(()));
    }
    // These close the help and the editor.
    desktop.xdotool("key h Escape Escape sleep 0.5");
    assert!(window.is_open());
    desktop.xdotool("key Escape");
    assert_ends_well(window);

    let offer = desktop.folder.path("state/steerlab/not-offered");
    assert!(offer.exists());
    let window = desktop.open("hunt");
    assert!(!offer.exists());
    desktop.xdotool("key ctrl+o");
    desktop.click("Unsaved drawing 1");
    window.wait_for_title(&desktop, "steerlab: Flock");
    desktop.wait_for("the kept wall", |it| has_wall(it).then_some(()));
    assert_eq!(window.quit(&desktop), "");
}

#[test]
#[ignore = "needs a display"]
fn ctrl_c_keeps_a_drawing_too_and_one_that_was_saved_is_not_kept() {
    let desktop = Desktop::start();
    let window = desktop.open("steering --set count=5");
    draw_a_wall(&desktop);
    desktop.xdotool("key ctrl+s");
    assert_eq!(window.quit(&desktop), "");
    assert!(!desktop.folder.path("state/steerlab/steerlab-1.toml").exists());

    let window = desktop.open("steering --set count=5");
    draw_a_wall(&desktop);
    send_signal("INT", window.process_id());
    assert_ends_well(window);
    let kept = wait_for_file(&desktop, "state/steerlab/steerlab-1.toml");
    assert_eq!(kept["params"]["walls"].as_array().unwrap().len(), 1);
}

#[test]
#[ignore = "needs a display"]
fn a_gif_is_finished_after_esc() {
    let desktop = Desktop::start();
    desktop
        .folder
        .write("s.toml", "scene = 'steering'\nparams.count = 5\nticks = 0\nchecksum = '0'");
    let window = desktop.open("s.toml");
    desktop.xdotool(&format!("key shift+c{}", " period".repeat(40)));
    desktop.settled("the last tick", |picture| picture);
    desktop.xdotool("key shift+c Escape");
    assert!(String::from_utf8_lossy(&window.wait_for_exit().stderr).contains("finishing the GIF"));
    let gif = File::open(desktop.folder.path("steerlab-1.gif")).unwrap();
    assert_eq!(gif::Decoder::new(gif).unwrap().into_iter().count(), 21);
}

#[test]
#[ignore = "needs a display"]
fn a_named_pipe_in_place_of_the_open_file_gets_a_message() {
    let desktop = Desktop::start();
    desktop.folder.write("s.toml", "scene = 'steering'\nparams.count = 0");
    let window = desktop.open("s.toml");
    fs::remove_file(desktop.folder.path("s.toml")).unwrap();
    assert!(Command::new("mkfifo").arg(desktop.folder.path("s.toml")).status().unwrap().success());
    desktop.wait_for_words("it is a pipe");
    assert!(window.quit(&desktop).contains("s.toml: it is a pipe"));
}
