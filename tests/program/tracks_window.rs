//! `steerlab measure --show` in the real window, under Xvfb.

use crate::support::desktop::Desktop;
use crate::support::picture::{Picture, bounds};

#[test]
#[ignore = "needs a display"]
fn tracks_fill_the_stage_and_the_timeline_goes_through_them() {
    let desktop = Desktop::start();
    // One agent goes east, far from the origin and in small units.
    let rows =
        (0..6).map(|step| format!("{},{},70\n", 600 + step * 10, 50.0 + f64::from(step) * 0.01));
    desktop.folder.write("t.csv", format!("frame,x,y\n{}", String::from_iter(rows)));
    let window = desktop.open("measure t.csv --fps 200 --show");
    window.wait_for_title(&desktop, "steerlab: t.csv");
    let agent = |picture: &Picture| {
        let on_stage = |at: &glam::Vec2| at.x < 950.0 && (100.0..650.0).contains(&at.y);
        let vivid = picture.find(|[r, g, b]| r.max(g).max(b) > 230 && r.min(g).min(b) < 190);
        bounds(&Vec::from_iter(vivid.into_iter().filter(on_stage))).map(|[_, max]| max.x)
    };
    desktop.wait_for("the last frame", |it| agent(it).filter(|&x| x > 800.0));
    desktop.xdotool("key --repeat 5 comma");
    desktop.wait_for("the first frame", |it| agent(it).filter(|&x| x < 150.0));
    desktop.drag_slider("Tick", [170.0, 178.0]);
    desktop
        .wait_for("a frame in the middle", |it| agent(it).filter(|x| (350.0..650.0).contains(x)));
    window.quit(&desktop);
}
