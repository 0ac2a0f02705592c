//! `steerlab compare --png`

use std::fs;

use glam::Vec2;

use crate::support::picture::{CORAL, GOLD, MINT, PACMAN, Picture, Rgb, bounds};
use crate::support::{Folder, reference};

/// Inside the stage of any comparison, in a 1280 × 800 picture.
const STAGE: [Vec2; 2] = [Vec2::new(280.0, 0.0), Vec2::new(1280.0, 680.0)];
const BAR: Rgb = [0x48, 0x7f, 0xa8];

fn count(picture: &Picture, colour: Rgb) -> usize {
    picture.find_within(STAGE, colour).len()
}

#[test]
#[ignore = "needs OpenGL"]
fn rings_are_green_where_ours_reach_them_and_red_where_they_do_not() {
    let folder = Folder::new();
    let flock = "steering --show --set behaviour=flock --ticks 100";
    let faithful = folder.compared_picture(flock);
    let stronger = folder.compared_picture(&format!("{flock} --set max_force=330"));
    assert!(count(&faithful, MINT) > 300 && count(&faithful, CORAL) == 0);
    assert!(count(&stronger, CORAL) > 300 && count(&stronger, MINT) == 0);
}

#[test]
#[ignore = "needs OpenGL"]
fn a_trace_is_pictured_where_it_first_differs() {
    let folder = Folder::new();
    let recording = fs::read_to_string(reference("steering/containment.csv")).unwrap();
    let spoilt = |line: &str| match line.strip_prefix("120,7,") {
        Some(_) => "120,7,0,0,0,0\n".into(),
        None => format!("{line}\n"),
    };
    folder.write("t.csv", String::from_iter(recording.lines().map(spoilt)));
    let against = "--against t.csv --preset original --set behaviour=containment";
    let picture = folder.compared_picture(against);
    assert!(picture == folder.compared_picture(&format!("{against} --ticks 120")));
    let [min, max] = bounds(&picture.find_within(STAGE, CORAL)).unwrap();
    assert!((max - min).max_element() < 90.0 && count(&picture, MINT) > 200, "one ring is red");
}

#[test]
#[ignore = "needs OpenGL"]
fn our_histogram_fills_in_under_the_originals() {
    let folder = Folder::new();
    // A tick is a game. With these prey the table, which is worked out too, stops early.
    let picture = |ticks| folder.compared_picture(&format!("hunt --set flee_chance=0.06 {ticks}"));
    let [half, whole] = ["--ticks 300", "--ticks 600"].map(picture);
    let filled = count(&half, BAR) as f32 / count(&whole, BAR) as f32;
    assert!((0.35..0.55).contains(&filled), "{filled}");
    assert!(count(&half, GOLD) > 1000);
}

#[test]
#[ignore = "needs OpenGL"]
fn pacman_stands_in_his_outline_until_a_rule_is_changed() {
    let folder = Folder::new();
    let game = "pacman --recording caught --ticks 40";
    let faithful = folder.compared_picture(game);
    let slower =
        folder.compared_picture(&format!("{game} --set player.speed=1 --set ghost.speed=2"));
    let left = [STAGE[0], STAGE[1].with_x(740.0)];
    let off_centre = |picture: &Picture, colour| {
        let [min, max] = bounds(&picture.find_within(left, colour)).unwrap();
        picture.middle_of(PACMAN).unwrap().distance((min + max) * 0.5)
    };
    assert!(off_centre(&faithful, MINT) < 8.0 && count(&faithful, CORAL) < count(&slower, CORAL));
    assert!(off_centre(&slower, CORAL) > 50.0 && count(&slower, MINT) == 0);
}
