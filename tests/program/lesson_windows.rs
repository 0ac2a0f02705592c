//! The lessons, decisions and two futures, in the real window under Xvfb.

use std::fs;

use crate::diff::diff;
use crate::support::desktop::{Desktop, eventually};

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

#[test]
#[ignore = "needs a display"]
fn each_lesson_plays_through_and_stops_at_each_of_its_captions() {
    let desktop = Desktop::start();
    let window = desktop.open("steering --set count=1");
    let lessons =
        [("steering", 6), ("hunt", 5), ("frogger", 5), ("routes", 8), ("guard", 4), ("tree", 5)];
    for (scene, count) in lessons {
        let lesson: toml::Table = fs::read_to_string(format!(
            "{}/assets/lessons/{scene}-lesson.toml",
            env!("CARGO_MANIFEST_DIR")
        ))
        .unwrap()
        .parse()
        .unwrap();
        let stops =
            lesson["events"].as_array().unwrap().iter().filter(|it| it.get("pause").is_some());
        let stops = Vec::from_iter(
            stops.map(|it| (it["tick"].as_integer().unwrap(), it["caption"].as_str().unwrap())),
        );
        assert_eq!((stops.len(), stops[0].0), (count, 0));
        desktop.xdotool("key l equal equal equal equal");
        window
            .wait_for_title(&desktop, &format!("steerlab: {}", lesson["title"].as_str().unwrap()));
        for (index, &(tick, caption)) in stops.iter().enumerate() {
            if index > 0 {
                desktop.xdotool("key space");
            }
            desktop.wait_for_words(caption.lines().next().unwrap());
            let saved = wait_for_tick(&desktop, tick);
            let is_selected = match scene {
                "steering" => index > 0 && index + 1 < stops.len(),
                "guard" => index == 2,
                other => !["routes", "tree"].contains(&other),
            };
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
    desktop.wait_for_words("did you mean `approach`");
    assert!(!save(&desktop).0.contains("[events.rules]"));
    desktop.folder.write("mine.toml", rules.replace("\"approach\"]", "\"back_off\"]"));
    eventually("the new rules", || save(&desktop).0.contains("[events.rules]").then_some(()));

    desktop.xdotool("key shift+c period period period");
    wait_for_tick(&desktop, 1291);
    desktop.settled("that tick to be drawn", |picture| picture);
    desktop.xdotool("key shift+c b f");
    desktop.find("The old future");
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

    desktop.unfold_panel();
    desktop.type_over("Tick", "2 0 0 0 Return");
    desktop.settled("the run to get there", |picture| picture);
    wait_for_tick(&desktop, 2000);
    window.quit(&desktop);
}
