//! The panel, the inspector, the timeline and saving, in the real window under Xvfb.

use crate::support::desktop::{Desktop, Window, eventually, send_signal};
use crate::support::dropping::drop_file;
use crate::support::picture::{CORAL, Rgb};

fn open(desktop: &Desktop, arguments: &str) -> Window {
    let window = desktop.open(&format!("--preset default {arguments}"));
    desktop.unfold_panel();
    window
}

/// Clicks on one brightly coloured thing after another. Most are vehicles.
fn select_a_vehicle(desktop: &Desktop) {
    let is_bright = |rgb: Rgb| rgb.iter().any(|&it| it > 180) && rgb.iter().any(|&it| it < 140);
    let mut places = desktop.settled("the pause", |picture| picture.find(is_bright));
    places.retain(|at| at.x < 930.0 && (60.0..680.0).contains(&at.y));
    let mut places = places.iter().cycle().step_by(places.len() / 7 + 1).skip(1);
    eventually("the inspector", || {
        let at = places.next().unwrap();
        desktop.xdotool(&format!("mousemove {} {} click 1", at.x as u32, at.y as u32));
        desktop.is_lit("Inspector").then_some(())
    });
}

/// Presses Ctrl+S, and reads the file that it must save under this number.
fn save(desktop: &Desktop, number: u32) -> toml::Table {
    desktop.xdotool("key ctrl+s");
    let name = format!("steerlab-{number}.toml");
    eventually("the saved run", || desktop.folder.path(&name).exists().then_some(()));
    reproduced(desktop, &name)
}

/// A saved run, once it has come to its own tick and checksum with no window.
#[track_caller]
fn reproduced(desktop: &Desktop, name: &str) -> toml::Table {
    let saved: toml::Table = desktop.folder.read(name).parse().unwrap();
    let report = desktop.folder.json(name);
    assert_eq!(report["ticks"].as_i64(), Some(ticks(&saved)));
    assert_eq!(report["checksum"].as_str().unwrap(), saved["checksum"].as_str().unwrap());
    saved
}

fn ticks(saved: &toml::Table) -> i64 {
    saved["ticks"].as_integer().unwrap()
}

/// Each as it is written, without its tick.
fn events(saved: &toml::Table) -> Vec<String> {
    let written =
        |event: &toml::Value| event.get("set").unwrap_or_else(|| &event["keys"]).to_string();
    saved
        .get("events")
        .map_or(Vec::new(), |all| all.as_array().unwrap().iter().map(written).collect())
}

#[test]
#[ignore = "needs a display"]
fn a_lesson_of_keys_sliders_inspecting_and_rewinding_is_saved_and_comes_out_the_same() {
    let desktop = Desktop::start();
    desktop.folder.write("steerlab-1.toml", "somebody's");
    let window = open(&desktop, "--seed 4 --record lesson.toml");
    desktop.xdotool("key 2");
    window.wait_for_title(&desktop, "steerlab: Arrive");
    desktop.drag_slider("Spacing", [70.0, 160.0]);

    // The keys are still the scene's, even after a click on a value.
    desktop.click("240");
    desktop.xdotool("keydown d sleep 0.6 keyup d mousemove 500 300 click 3 sleep 0.3 key shift+4");
    window.wait_for_title(&desktop, "steerlab: Arrive and Wander");
    desktop.xdotool("sleep 0.5 key space");
    let unseen = save(&desktop, 2);
    let listed = events(&unseen).join(" ");
    for expected in ["\"arrive\"", "spacing", "\"d\"", "target", "\"arrive+wander\""] {
        assert!(listed.contains(expected), "no {expected} in {listed}");
    }
    assert_eq!(unseen["params"]["max_speed"].as_float(), Some(300.0), "untouched, but pinned");

    select_a_vehicle(&desktop);
    desktop.xdotool("key comma comma comma");
    assert_eq!(ticks(&save(&desktop, 3)), ticks(&unseen) - 3);
    desktop.xdotool("key period period period");
    let mut seen = save(&desktop, 4);
    assert!(seen.remove("select").is_some());
    assert_eq!(seen, unseen);

    desktop.drag_slider("Tick", [240.0, 160.0]);
    desktop.drag_slider("Count", [90.0, 60.0]);
    desktop.xdotool("key period period shift+period");
    let other_future = save(&desktop, 5);
    assert!(ticks(&other_future) < ticks(&unseen) * 3 / 4);
    assert!(events(&other_future).iter().any(|event| event.contains("count")));

    window.quit(&desktop);
    assert_eq!(reproduced(&desktop, "lesson.toml"), other_future);
    assert_eq!(desktop.folder.read("steerlab-1.toml"), "somebody's");
}

#[test]
#[ignore = "needs a display"]
fn a_value_can_be_typed_and_only_then_do_the_keys_go_to_the_panel() {
    let desktop = Desktop::start();
    desktop.folder.write("start.csv", "x,y,vx,vy\n0,0,30,0\n50,0.1,0,30\n");
    let window = open(&desktop, "--start start.csv");
    desktop.xdotool("key space");
    for keys in ["9 Escape", "w a Return", "7 2 Return"] {
        desktop.type_over("Radius", keys);
    }
    desktop.xdotool("key 1");
    window.wait_for_title(&desktop, "steerlab: Seek");
    let saved = save(&desktop, 1);
    assert_eq!(events(&saved), ["{ flock = { radius = 72.0 } }", "{ behaviour = \"seek\" }"]);
    assert_eq!(saved["start"].as_str(), Some(&desktop.folder.read("start.csv")[..]));
    assert!(window.quit(&desktop).contains("`flock.radius` must be"));
}

#[test]
#[ignore = "needs a display"]
fn a_dropped_file_is_played_and_a_wrong_checksum_or_a_bad_file_is_told_of() {
    let desktop = Desktop::start();
    desktop.folder.write("a run.toml", "scene = 'hunt'\nticks = 2\nchecksum = 'abc'");
    desktop.folder.write("bad.toml", "scene = 'chess'");
    let window = open(&desktop, "--set count=0 --set behaviour=seek");
    assert!(!desktop.shows("differs"));
    drop_file(&desktop, &window, &desktop.folder.path("a run.toml"));
    window.wait_for_title(&desktop, "steerlab: Hunt");
    desktop.wait_for_words("The checksum at tick 2 differs");
    desktop.xdotool("key period");
    drop_file(&desktop, &window, &desktop.folder.path("bad.toml"));
    assert!(ticks(&save(&desktop, 1)) > 2, "it plays on");

    let said = window.quit(&desktop);
    assert!(said.contains("no scene `chess`") && said.contains("tick 2 differs"), "{said}");
}

#[test]
#[ignore = "needs a display"]
fn a_game_recorded_past_its_end_is_kept_through_a_closed_terminal_and_help_comes_and_goes() {
    let desktop = Desktop::start();
    let window =
        desktop.open("pacman --set autopilot=false --set ghost.start=[200,300] --record game.toml");
    desktop.wait_for("the loss", |picture| picture.has_box(CORAL).then_some(()));
    desktop.xdotool("keydown s sleep 0.3 keyup s key h");
    desktop.wait_for("the help", |picture| (!picture.has_box(CORAL)).then_some(()));
    desktop.xdotool("key h");
    desktop.wait_for("the game again", |picture| picture.has_box(CORAL).then_some(()));

    send_signal("HUP", window.process_id());
    assert!(window.wait_for_exit().status.success());
    assert_eq!(events(&reproduced(&desktop, "game.toml")), ["\"s\"", "\"\""]);
    assert_eq!(desktop.folder.json("game.toml")["outcome"], "lose");
}

#[test]
#[ignore = "needs a display"]
fn a_run_that_changes_device_ends_on_the_checksum_that_the_cpu_gives() {
    let desktop = Desktop::start();
    let chosen = |is_gpu: bool| {
        eventually("the device", || (desktop.is_lit("GPU") == is_gpu).then_some(()));
    };
    let window = desktop.open_with(
        desktop.on_display(desktop.folder.with_compute("--device gpu --record run.toml")),
    );
    desktop.unfold_panel();
    chosen(true);
    desktop.xdotool("key 1 sleep 0.3 key u");
    chosen(false);
    desktop.xdotool("key 7");
    desktop.click("GPU");
    chosen(true);
    desktop.xdotool("key shift+5 sleep 0.3");
    window.quit(&desktop);
    assert!(ticks(&reproduced(&desktop, "run.toml")) > 0);

    // With OpenGL 3.3, it says why not, and goes on.
    let window = desktop.open("--device gpu --record old.toml");
    desktop.xdotool("sleep 0.5 key Escape");
    let output = window.wait_for_exit();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.success() && said.contains("Going on with the CPU") && said.contains("4.3"),
        "{said}"
    );
}

#[test]
#[ignore = "needs a display"]
fn a_reset_of_the_driver_leaves_the_window_drawing_and_the_run_whole() {
    let desktop = Desktop::start();
    let arguments = "--preset swarm --set count=6000 --device gpu --record run.toml";
    let mut command = desktop.on_display(desktop.folder.with_compute(arguments));
    command.env("STEERLAB_GPU_RESET", "60");
    let window = desktop.open_with(command);
    desktop.wait_for_words("the graphics driver was reset");
    let before = desktop.screen().find(|[red, ..]| red > 200);
    desktop.wait_for("boids that move", |screen| {
        let now = screen.find(|[red, ..]| red > 200);
        (now.len() > 1000 && now != before).then_some(())
    });
    desktop.xdotool("key Escape");
    assert!(window.wait_for_exit().status.success());
    assert!(ticks(&reproduced(&desktop, "run.toml")) > 60);
}
