//! The real window, under Xvfb, driven by xdotool.

use glam::Vec2;

use crate::support::desktop::Desktop;
use crate::support::picture::{Picture, Stage};

/// Nothing moves but what the test moves.
const STILL: &str = "--preset default --set count=0 --set target=[0,0]";

fn stage(desktop: &Desktop) -> Stage {
    desktop.wait_for("the stage", Picture::stage);
    desktop.settled("the stage", |picture| picture.stage()).unwrap()
}

fn target(desktop: &Desktop) -> Vec2 {
    desktop.settled("the target to stand still", |picture| picture.target()).unwrap()
}

#[test]
#[ignore = "needs a display"]
fn it_opens_on_a_moving_flock_and_the_number_keys_switch_and_mix() {
    let desktop = Desktop::start();
    let window = desktop.open("");
    window.wait_for_title(&desktop, "steerlab: Flock");
    let boids = |picture: &Picture| {
        let mut bright = picture.find(|colour| colour.iter().any(|&channel| channel > 180));
        bright.retain(|pixel| (40.0..730.0).contains(&pixel.y));
        bright
    };
    let before = desktop.wait_for("240 vehicles", |picture| {
        Some(boids(picture)).filter(|boids| boids.len() > 240 * 20)
    });
    let stage = desktop.screen().stage().unwrap();
    assert!(stage.size.element_product() > 0.77 * 1280.0 * 800.0, "{stage:?}");
    desktop.wait_for("them to move", |picture| (boids(picture) != before).then_some(()));

    let titles = ["Seek", "Arrive", "Containment", "Wander", "Flock", "Leader Following", "Flee"];
    for (digit, title) in (1..).zip(titles) {
        desktop.xdotool(&format!("key {digit}"));
        window.wait_for_title(&desktop, &format!("steerlab: {title}"));
    }
    for name in ["Seek", "Flee"] {
        desktop.click(name);
        window.wait_for_title(&desktop, &format!("steerlab: {name}"));
    }
    for (key, title) in
        [("shift+5", "Flock and Flee"), ("shift+7", "Flock"), ("o", "The C++ demo: Seek")]
    {
        desktop.xdotool(&format!("key {key}"));
        window.wait_for_title(&desktop, &format!("steerlab: {title}"));
    }
    window.quit(&desktop);
}

#[test]
#[ignore = "needs a display"]
fn held_keys_and_the_right_button_move_the_target() {
    let desktop = Desktop::start();
    let window = desktop.open(&format!("{STILL} --set target_speed=100"));
    for (key, way) in [
        ("d", Vec2::X),
        ("w", Vec2::NEG_Y),
        ("a", Vec2::NEG_X),
        ("s", Vec2::Y),
        ("Up", Vec2::NEG_Y),
    ] {
        let from = target(&desktop);
        desktop.xdotool(&format!("keydown {key}"));
        desktop
            .wait_for(key, |picture| picture.target().filter(|&now| (now - from).dot(way) > 15.0));
        desktop.xdotool(&format!("keyup {key}"));
        assert!((target(&desktop) - from).perp_dot(way).abs() < 2.0, "{key}");
    }
    desktop.xdotool("mousemove 400 600 click 3 mousemove 5 5");
    assert!(target(&desktop).distance(Vec2::new(400.0, 600.0)) < 5.0);
    window.quit(&desktop);
}

#[test]
#[ignore = "needs a display"]
fn losing_the_focus_lets_go_of_a_key_and_regaining_it_presses_none() {
    let desktop = Desktop::start();
    let window = desktop.open(&format!("{STILL} --set target_speed=30"));
    let from = target(&desktop);
    desktop.xdotool("keydown d");
    desktop.wait_for("the target to move", |picture| {
        picture.target().filter(|now| now.x > from.x + 5.0)
    });
    let root = desktop.xdotool("search --maxdepth 0 --name .*");
    desktop.xdotool(&format!("windowfocus --sync {root} keyup d"));
    let stopped = target(&desktop);
    assert!(stopped.x < 950.0, "it ran on to the wall");

    desktop.xdotool(&format!("keydown 2 windowfocus --sync {} keyup 2 key shift+1", window.id));
    window.wait_for_title(&desktop, "steerlab: Seek and Flock");
    window.quit(&desktop);
}

#[test]
#[ignore = "needs a display"]
fn pause_restart_and_step_give_the_very_picture_of_a_run_without_a_window() {
    let desktop = Desktop::start();
    let window = desktop.open("steering --seed 5");
    desktop.folder.write("steerlab-1.png", "somebody's");
    desktop.xdotool("key space r period period period");
    let stepped = desktop.saved_picture(2);
    assert!(stepped == desktop.folder.picture("steering --preset showcase --seed 5 --ticks 3"));
    assert_eq!(desktop.folder.read("steerlab-1.png"), "somebody's");

    desktop.xdotool("key v");
    assert!(desktop.saved_picture(3) != stepped, "overlays off");
    desktop.xdotool("key v");
    assert!(desktop.saved_picture(4) == stepped, "overlays on");
    desktop.xdotool("key n period period period");
    assert!(desktop.saved_picture(5) != stepped, "a new seed");
    window.quit(&desktop);
}

#[test]
#[ignore = "needs a display"]
fn the_speed_keys_go_up_to_flat_out() {
    let desktop = Desktop::start();
    // At normal speed this event is a quarter of an hour away.
    desktop.folder.write(
        "late.toml",
        "scene = 'steering'\nparams.count = 3\n[[events]]\ntick = 54000\nset.behaviour = 'flee'",
    );
    let window = desktop.open("late.toml");
    desktop.xdotool("key minus equal equal equal equal equal equal equal equal");
    window.wait_for_title(&desktop, "steerlab: Flee");
    window.quit(&desktop);
}

#[test]
#[ignore = "needs a display"]
fn the_world_keeps_its_shape_through_resizing_zooming_and_panning() {
    let desktop = Desktop::start();
    let window = desktop.open(STILL);
    let square = |stage: Stage| (stage.size.x - stage.size.y).abs() <= 2.0;
    let whole = stage(&desktop);

    desktop.xdotool("mousemove 640 400 click --repeat 2 5");
    let small = stage(&desktop);
    assert!(square(small) && small.size.x < whole.size.x * 0.75, "{small:?}");
    desktop.xdotool("mousedown 2 mousemove 700 370 mouseup 2");
    assert!((stage(&desktop).centre - small.centre).abs_diff_eq(Vec2::new(60.0, -30.0), 1.5));
    desktop.xdotool("mousedown 1 mousemove 640 400 mouseup 1");
    assert!(stage(&desktop).centre.abs_diff_eq(small.centre, 1.5));
    for keys in ["Home", "bracketleft z"] {
        desktop.xdotool(&format!("key {keys}"));
        assert_eq!(stage(&desktop), whole);
    }

    for (width, height) in [(800, 600), (450, 780), (1200, 300)] {
        desktop.xdotool(&format!("windowsize --sync {} {width} {height}", window.id));
        let stage = stage(&desktop);
        assert!(square(stage) && stage.size.x > 0.72 * width.min(height) as f32, "{stage:?}");
        assert!(
            (stage.centre + stage.size * 0.5).cmple(Vec2::new(width as f32, height as f32)).all(),
            "{stage:?}"
        );
    }
    window.quit(&desktop);
}

#[test]
#[ignore = "needs a display"]
fn at_scale_factor_two_it_still_fits_the_screen() {
    let desktop = Desktop::start();
    let mut command = desktop.command(STILL);
    command.env("WINIT_X11_SCALE_FACTOR", "2");
    let window = desktop.open_with(command);
    assert!(desktop.xdotool(&format!("getwindowgeometry {}", window.id)).ends_with("1152x720"));
    let Stage { centre, size } = stage(&desktop);
    assert!((centre.x - 576.0).abs() < 1.5 && desktop.find("Help")[1].y < centre.y - size.y * 0.5);
    assert!(desktop.find("Flock")[0].y > centre.y + size.y * 0.5);
    window.quit(&desktop);
}

#[test]
#[ignore = "needs a display"]
fn it_answers_and_saves_during_a_tick_that_takes_minutes() {
    let desktop = Desktop::start();
    // 6 × 10¹⁰ pairs on one thread with no SIMD, heaped in the middle so that the floor shows.
    let window = desktop.open("--preset default --record slow.toml --set count=250000 --set start.spread=20 --set vehicle_length=1 --set flock.max_candidates=0 --threads 1 --simd scalar");
    let whole = stage(&desktop);
    desktop.xdotool("mousemove 640 400 click 5");
    desktop.wait_for("the zoom", |picture| {
        picture.stage().filter(|stage| stage.size.x < whole.size.x * 0.9)
    });
    desktop.wait_for_words("%");
    window.quit(&desktop);
    assert!(desktop.folder.read("slow.toml").contains("\nticks = 0\n"), "the tick is given up");
}
