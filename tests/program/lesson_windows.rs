//! The lessons, decisions and two futures, in the real window under Xvfb.

use std::fs;

use glam::Vec2;

use crate::diff::diff;
use crate::support::desktop::{Desktop, eventually};
use crate::support::picture::{CORAL, Picture, Rgb};

/// Behind the text of a field that has just been opened.
const SELECTED: Rgb = [0x3a, 0x7c, 0xb0];
const LILAC: Rgb = [0xc9, 0xa2, 0xff];

/// Saves the run, and returns the file's text and its tick.
fn save(desktop: &Desktop) -> (String, i64) {
    desktop.xdotool("key ctrl+s");
    let path = desktop.folder.path("steerlab-1.toml");
    let text = eventually("the saved run", || fs::read_to_string(&path).ok());
    fs::remove_file(path).unwrap();
    let tick = text.parse::<toml::Table>().unwrap()["ticks"].as_integer().unwrap();
    (text, tick)
}

#[track_caller]
fn wait_for_tick(desktop: &Desktop, tick: i64) -> String {
    eventually(&format!("tick {tick}"), || Some(save(desktop)).filter(|it| it.1 == tick)).0
}

/// The pixels of the band that has a lesson's words.
fn narration(picture: &Picture) -> Vec<Rgb> {
    picture.pixels[40 * picture.width..110 * picture.width].to_vec()
}

#[test]
#[ignore = "needs a display"]
fn each_lesson_plays_through_and_stops_at_each_of_its_captions() {
    let desktop = Desktop::start();
    let window = desktop.open("steering --set count=1");
    let mut shown = narration(&desktop.screen());
    for scene in ["steering", "hunt", "frogger"] {
        let lesson: toml::Table =
            desktop.folder.stdout(&format!("params {scene}-lesson")).parse().unwrap();
        let stops =
            lesson["events"].as_array().unwrap().iter().filter(|it| it.get("pause").is_some());
        let stops = Vec::from_iter(stops.map(|it| it["tick"].as_integer().unwrap()));
        assert!(stops.len() >= 5 && stops[0] == 0);
        desktop.xdotool("key l equal equal equal equal");
        window
            .wait_for_title(&desktop, &format!("steerlab: {}", lesson["title"].as_str().unwrap()));
        for (index, &tick) in stops.iter().enumerate() {
            if index > 0 {
                desktop.xdotool("key space");
            }
            shown =
                desktop.wait_for("new words", |it| Some(narration(it)).filter(|now| *now != shown));
            let saved = wait_for_tick(&desktop, tick);
            let is_selected = scene != "steering" || (index > 0 && index + 1 < stops.len());
            assert_eq!(saved.parse::<toml::Table>().unwrap().contains_key("select"), is_selected);
        }
    }
    desktop.xdotool("key l");
    window.wait_for_title(&desktop, "steerlab: Flock");
    window.quit(&desktop);
}

#[test]
#[ignore = "needs a display"]
fn a_teacher_finds_a_decision_edits_the_file_sees_both_futures_and_hands_it_on() {
    let desktop = Desktop::start();
    let rules = desktop.folder.stdout("params hunt --seed 3");
    desktop.folder.write("mine.toml", &rules);
    let window = desktop.open("mine.toml");
    desktop.xdotool("key k");
    wait_for_tick(&desktop, 100);
    desktop.xdotool("key k");
    wait_for_tick(&desktop, 1288);

    desktop.folder.write("mine.toml", rules.replace("\"approach\"]", "\"aproach\"]"));
    desktop.wait_for("the warning", |it| it.middle_of(CORAL));
    assert!(!save(&desktop).0.contains("[events.rules]"));
    desktop.folder.write("mine.toml", rules.replace("\"approach\"]", "\"back_off\"]"));
    eventually("the new rules", || save(&desktop).0.contains("[events.rules]").then_some(()));

    desktop.xdotool("key shift+c period period period");
    wait_for_tick(&desktop, 1291);
    desktop.settled("that tick to be drawn", |picture| picture);
    desktop.xdotool("key shift+c b f");
    desktop.wait_for("the old future's name", |it| {
        it.find(|pixel| pixel == LILAC).iter().find(|at| at.y < 200.0).copied()
    });
    let gif = eventually("the GIF", || fs::File::open(desktop.folder.path("steerlab-1.gif")).ok());
    assert_eq!(gif::Decoder::new(gif).unwrap().into_iter().count(), 4);
    desktop.folder.write("saved.toml", wait_for_tick(&desktop, 1291));
    desktop.xdotool("key Escape");
    assert!(
        String::from_utf8_lossy(&window.wait_for_exit().stderr).contains("did you mean `approach`")
    );
    assert_eq!(
        diff(&desktop.folder, "saved.toml hunt --seed 3").1,
        "saved.toml and hunt first differ at tick 1289\n"
    );

    let window = desktop.open("saved.toml");
    assert_eq!(wait_for_tick(&desktop, 1291), desktop.folder.read("saved.toml"));
    assert!(desktop.folder.read("saved.toml").contains("\nselect = 0\n"));

    let field = [Vec2::new(1020.0, 688.0), Vec2::new(1030.0, 700.0)];
    desktop.unfold_panel();
    eventually("the field for the tick", || {
        desktop.xdotool("mousemove 1020 694 sleep 0.2 click --repeat 2 --delay 1 1 sleep 0.4");
        desktop.screen().find_within(field, SELECTED).pop()
    });
    desktop.xdotool("key 2 0 0 0 Return");
    desktop.wait_for("the field to close", |it| {
        it.find_within(field, SELECTED).is_empty().then_some(())
    });
    // The selection goes with the first digit, while the field still has the keys.
    desktop.settled("the run to get there", |picture| picture);
    wait_for_tick(&desktop, 2000);
    window.quit(&desktop);
}
