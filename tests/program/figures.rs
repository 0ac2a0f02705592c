//! `--bare`, `--select`, `--from` and `--theme`

use std::fs::File;

use glam::Vec2;

use crate::support::Folder;
use crate::support::picture::{CORAL, GOLD, Picture, Rgb};

const SMALL: &str = "--size 480x300";
/// Where a bare picture of that size has its card.
const CARD: [Vec2; 2] = [Vec2::ZERO, Vec2::new(130.0, 300.0)];
const PURSUING: Rgb = [230, 51, 13];

fn has(picture: &Picture, area: [Vec2; 2], colour: Rgb) -> bool {
    let is_near = |pixel: Rgb| (0..3).all(|it| pixel[it].abs_diff(colour[it]) < 3);
    picture.find(is_near).iter().any(|&at| at.clamp(area[0], area[1]) == at)
}

#[test]
#[ignore = "needs OpenGL"]
fn a_bare_picture_has_no_scoreboard_and_has_the_selected_agents_diagram_plan_or_arrows() {
    let folder = Folder::new();
    let picture = |arguments: &str| folder.picture(&format!("{arguments} {SMALL}"));
    assert!(has(&picture("pacman --ticks 20"), CARD, CORAL));
    assert!(!has(&picture("pacman --ticks 20 --bare"), CARD, CORAL));

    // The live state is filled with its colour, and the running task with gold.
    let pursuit = picture("hunt --seed 3 --from 1288 --bare --select 0");
    assert!(has(&pursuit, CARD, PURSUING));
    assert!(pursuit == picture("hunt --seed 3 --ticks 1288 --bare --select 0"));
    assert!(has(&picture("frogger --ticks 5 --bare --select 0"), CARD, GOLD));

    let vehicles = "steering --set count=3 --set behaviour=seek --ticks 20 --bare --select";
    assert!(picture(&format!("{vehicles} 1")) != picture(&format!("{vehicles} 2")));
    folder.assert_refused(&format!("run {vehicles} 3 --png p.png"), &["--select", "no agent 3"]);
}

#[test]
#[ignore = "needs OpenGL"]
fn an_animation_begins_at_the_tick_that_is_asked_for_if_the_run_gets_there() {
    let folder = Folder::new();
    folder.stdout("run hunt --seed 3 --from 1286 --ticks 1292 --gif a.gif --size 64x40 --bare");
    let decoder = gif::Decoder::new(File::open(folder.path("a.gif")).unwrap()).unwrap();
    assert_eq!(decoder.into_iter().count(), 7);
    folder.assert_refused("run hunt --from 30 --ticks 20 --gif b.gif", &["--from", "--ticks"]);
    folder.assert_refused("run frogger --from 5000 --gif b.gif", &["--from", "ends at tick 230"]);
    assert!(!folder.path("b.gif").exists());
}

#[test]
#[ignore = "needs OpenGL"]
fn a_bare_picture_gives_the_selected_vehicles_reason_and_does_not_dim_the_walls() {
    const WALL: Rgb = [0x87, 0x96, 0xb8];
    let folder = Folder::new();
    let [plain, selected] = ["", "--select 3"]
        .map(|it| folder.picture(&format!("--preset door --ticks 100 --bare {it}")));
    let walls = |picture: &Picture| picture.find(|pixel| pixel == WALL).len();
    assert!(walls(&selected) * 10 > walls(&plain) * 8 && walls(&plain) > 5000);
    let words = |picture: &Picture| {
        picture.find(|pixel| pixel[0] > 200).iter().filter(|at| at.y > 760.0).count()
    };
    assert!(words(&plain) == 0 && words(&selected) > 500);
}

#[test]
#[ignore = "needs OpenGL"]
fn every_scene_is_dark_on_light_in_the_light_theme() {
    let folder = Folder::new();
    for scene in [
        "--preset showcase",
        "--preset swarm",
        "hunt",
        "hunt --preset original",
        "pacman",
        "frogger",
    ] {
        let picture = folder.picture(&format!("{scene} --ticks 20 --theme light {SMALL}"));
        let share =
            |test: fn(Rgb) -> bool| picture.find(test).len() as f32 / picture.pixels.len() as f32;
        let [light, dark] =
            [share(|it| it.iter().all(|&it| it > 150)), share(|it| it.iter().any(|&it| it < 120))];
        assert!(light > 0.7 && dark > 0.002, "{scene}: {light}, {dark}");
    }
}

#[test]
fn a_name_that_asks_for_another_format_is_refused() {
    let folder = Folder::new();
    for (arguments, wanted) in [
        ("run --png f.svg", ".png"),
        ("run --gif f.PNG", ".gif"),
        ("diff hunt hunt --png f.jpg", ".png"),
    ] {
        folder.assert_refused(arguments, &["must end in", wanted]);
    }
    assert!(!folder.path("f.svg").exists());
}
