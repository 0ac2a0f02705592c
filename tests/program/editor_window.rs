//! The editor, in the real window under Xvfb.

use crate::support::desktop::{Desktop, eventually};
use crate::support::dropping::drop_file;

#[test]
#[ignore = "needs a display"]
fn a_world_is_drawn_with_the_mouse_and_saved() {
    let desktop = Desktop::start();
    let window = desktop.open("--seed 1 --set count=20");
    let drag = |[x1, y1, x2, y2]: [u32; 4]| {
        desktop.xdotool(&format!("mousemove {x1} {y1} mousedown 1 mousemove {x2} {y2} mouseup 1"));
    };
    desktop.click("Edit");
    desktop.find("Obstacle");
    [[300, 300, 360, 300], [900, 300, 930, 300], [900, 300, 900, 500]].into_iter().for_each(drag);
    desktop.click("Wall");
    [[500, 200, 500, 600], [600, 200, 700, 200]].into_iter().for_each(drag);
    desktop.xdotool("key ctrl+z key t mousemove 160 600 click 1 mousemove 200 650 click 1");
    desktop.xdotool("mousemove 300 300 key x key ctrl+shift+s");

    eventually("the scene", || desktop.folder.path("steerlab-1.toml").exists().then_some(()));
    let saved: toml::Table = desktop.folder.read("steerlab-1.toml").parse().unwrap();
    let params = &saved["params"];
    let lists = [&params["obstacles"], &params["walls"], &params["path"]["points"]];
    assert_eq!(lists.map(|list| list.as_array().unwrap().len()), [1, 1, 2], "{saved}");
    // The one that is left was dragged to the lower right.
    let [x, y] = [0, 1].map(|axis| lists[0][0][axis].as_float().unwrap());
    assert!(x > 0.0 && y < 0.0 && !saved.contains_key("events"), "{saved}");
    window.quit(&desktop);
}

#[test]
#[ignore = "needs a display"]
fn a_room_with_a_door_is_drawn_and_a_search_is_stepped_through() {
    let desktop = Desktop::start();
    let window = desktop.open("--seed 1 --set count=20");
    desktop.click("Edit");
    for (tool, strokes) in [
        ("Room", "mousemove 200 250 mousedown 1 mousemove 500 550 mouseup 1"),
        ("Door", "mousemove 500 400 click 1"),
        (
            "Polygon",
            "mousemove 700 250 click 1 mousemove 850 400 click 1 mousemove 700 550 click 1 mousemove 700 250 click 1",
        ),
        ("Start", "mousemove 260 320 mousedown 1 mousemove 420 480 mouseup 1"),
        ("Goal", "mousemove 1000 400 click 1"),
    ] {
        desktop.click(tool);
        eventually("the tool", || desktop.is_lit(tool).then_some(()));
        desktop.xdotool(strokes);
    }
    desktop.wait_for_words("20 vehicles cannot reach the target");
    desktop.click("Door");
    desktop.wait_for_words("Click a wall");
    desktop.xdotool("mousemove 500 400 click 1 key e key q key q key shift+q");
    desktop.wait_for_words("Node 1 of");
    desktop.xdotool("key ctrl+shift+s");

    eventually("the scene", || desktop.folder.path("steerlab-1.toml").exists().then_some(()));
    let saved: toml::Table = desktop.folder.read("steerlab-1.toml").parse().unwrap();
    let lengths = ["walls", "doors", "open_doors", "polygons"]
        .map(|it| saved["params"][it].as_array().unwrap().len());
    assert_eq!(lengths, [5, 1, 1, 1], "{saved}");

    desktop.folder.write("a.map", crate::routes::SPLIT);
    drop_file(&desktop, &window, &desktop.folder.path("a.map"));
    window.wait_for_title(&desktop, "steerlab: Shortest routes");
    window.quit(&desktop);
}

#[test]
#[ignore = "needs a display"]
fn some_are_chosen_with_a_box_and_sent_and_a_house_is_dropped() {
    let desktop = Desktop::start();
    let window = desktop.open("--preset army --seed 1");
    desktop.wait_for_words("Drag a box");
    desktop.xdotool("key space mousemove 100 150 mousedown 1 mousemove 600 400 mouseup 1");
    desktop.wait_for_words("Chosen");
    desktop.xdotool(
        "mousemove 640 220 click 1 mousemove 760 400 keydown shift click 1 keyup shift key ctrl+s",
    );

    eventually("the run", || desktop.folder.path("steerlab-1.toml").exists().then_some(()));
    let saved = desktop.folder.read("steerlab-1.toml");
    let events = saved.split_once("[[events]]").unwrap().1;
    assert!(events.contains("orders") && events.contains("polygons"), "{events}");
    desktop.folder.stdout("run steerlab-1.toml");
    window.quit(&desktop);
}
