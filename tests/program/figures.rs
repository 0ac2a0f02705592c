//! `--bare`, `--select` and `--from`

use std::fs::File;

use glam::Vec2;

use crate::support::Folder;
use crate::support::picture::{GOLD, Picture, Rgb};

const SMALL: &str = "--size 480x300";
/// Where a bare picture of that size has its card.
const CARD: [Vec2; 2] = [Vec2::ZERO, Vec2::new(140.0, 300.0)];
const PURSUING: Rgb = [230, 51, 13];

fn has(picture: &Picture, area: [Vec2; 2], colour: Rgb) -> bool {
    let is_near = |pixel: Rgb| (0..3).all(|it| pixel[it].abs_diff(colour[it]) < 3);
    picture.find(is_near).iter().any(|&at| at.clamp(area[0], area[1]) == at)
}

#[test]
#[ignore = "needs OpenGL"]
fn a_bare_picture_has_no_menus_and_has_the_selected_agents_diagram_plan_or_arrows() {
    let folder = Folder::new();
    let picture = |arguments: &str| folder.picture(&format!("{arguments} {SMALL}"));
    let strip = [Vec2::ZERO, Vec2::new(480.0, 14.0)];
    assert!(has(&picture("hunt --ticks 20"), strip, GOLD));
    assert!(!has(&picture("hunt --ticks 20 --bare"), strip, GOLD));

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
