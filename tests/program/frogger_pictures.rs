//! Frogger's pixels, against its trace. They are drawn with no display, at 1280 × 800.

use glam::Vec2;

use crate::frogger_referee::{Agent, Level, ROAD};
use crate::support::Folder;
use crate::support::picture::{CORAL, FROGGER_STRIP, GOLD, MINT, Picture, Rgb, bounds};

const LEVEL: &str = "--preset rush-hour --seed 2";
const FROG: Rgb = [0x6f, 0xdc, 0x4a];
const TONGUE: Rgb = [0xff, 0x6f, 0x9c];
const ASPHALT: Rgb = [0x23, 0x28, 0x34];
const BELLY: [Vec2; 2] = [Vec2::new(0.0, 60.0), Vec2::new(272.0, 100.0)];
const PLAN: [Vec2; 2] = [Vec2::new(0.0, 160.0), Vec2::new(272.0, 500.0)];

fn picture(tick: usize) -> Picture {
    Folder::new().picture(&format!("frogger {LEVEL} --ticks {tick}"))
}

/// Where an agent belongs. The asphalt spans the road, and the rows from 0.5 to 9.5.
fn pixel(picture: &Picture, agent: &Agent) -> Vec2 {
    let [min, max] = bounds(&picture.find(|pixel| pixel == ASPHALT)).unwrap();
    let from_middle = Vec2::new((agent.x - ROAD / 2.0) as f32, (47.5 - agent.y) as f32);
    (min + max) * 0.5 + from_middle * (max.x - min.x + 1.0) / ROAD as f32
}

fn first(level: &Level, task: &str) -> usize {
    level.ticks.iter().position(|tick| tick.frog.task == task).unwrap()
}

#[test]
#[ignore = "needs OpenGL"]
fn the_frog_and_every_car_are_drawn_where_the_trace_has_them() {
    let (level, picture) = (Level::play(LEVEL), picture(0));
    let start = &level.ticks[0];
    assert!(picture.middle_of(FROG).unwrap().distance(pixel(&picture, &start.frog)) < 3.0);
    let colours = start.cars.iter().map(|car| picture.at(pixel(&picture, car)));
    let colours = std::collections::BTreeSet::from_iter(colours);
    assert!(colours.len() >= 7 && !colours.contains(&ASPHALT), "{colours:?}");
}

#[test]
#[ignore = "needs OpenGL"]
fn a_meal_shows_the_tongue_and_fills_the_belly_and_a_leap_rises_from_its_shadow() {
    let level = Level::play(LEVEL);
    let meal = first(&level, "HandleFly");
    let [before, after] = [meal - 1, meal].map(picture);
    assert!(before.middle_of(TONGUE).is_none());
    let fly = pixel(&after, &level.ticks[meal - 1].fly);
    assert!(after.find(|pixel| pixel == TONGUE).iter().any(|pixel| pixel.distance(fly) < 10.0));
    assert_eq!([before, after].map(|p| p.find_within(BELLY, GOLD).is_empty()), [true, false]);

    let top = first(&level, "DigestFly") + 15;
    let aloft = picture(top);
    let ground = pixel(&aloft, &level.ticks[top].frog);
    assert!(ground.y - aloft.middle_of(FROG).unwrap().y > 15.0);
    assert!(aloft.at(ground + Vec2::Y * 5.0).iter().all(|&channel| channel < 110));
}

#[test]
#[ignore = "needs OpenGL"]
fn each_task_is_highlighted_on_its_own_row_of_the_plan() {
    let level = Level::play(LEVEL);
    let rows = ["HandleFly", "DigestFly", "Retreat", "MoveForward", "CoolDown"].map(|task| {
        let [min, max] = bounds(&picture(first(&level, task)).find_within(PLAN, GOLD)).unwrap();
        assert!(max.x - min.x > 150.0 && max.y - min.y < 25.0, "{task}");
        min.y
    });
    assert!(rows.is_sorted_by(|above, below| above + 15.0 < *below), "{rows:?}");
}

#[test]
#[ignore = "needs OpenGL"]
fn each_outcome_is_announced_in_its_colour() {
    let announced = |arguments: &str| {
        let picture = Folder::new().picture(&format!("frogger {arguments}"));
        [MINT, CORAL, GOLD].map(|colour| !picture.find_within(FROGGER_STRIP, colour).is_empty())
    };
    assert_eq!(announced("--ticks 30"), [false; 3]);
    assert_eq!(announced(""), [true, false, false]);
    assert_eq!(announced("--set cars=80 --set frog.foresight=0"), [false, true, false]);
    assert_eq!(announced("--set cars=80 --set time_limit=1"), [false, false, true]);
}
