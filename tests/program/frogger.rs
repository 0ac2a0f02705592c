//! How well the frog does, and that it does so within the rules.

use std::collections::BTreeSet;

use crate::frogger_referee::{CONTACT, COOL_DOWN_TICKS, Level, ROAD};
use crate::support::rows::Row;
use crate::support::{Folder, mean};

fn share(levels: &[Row], holds: impl Fn(&Row) -> bool) -> f32 {
    mean(levels.iter().map(|level| f32::from(holds(level))))
}

fn wins(levels: &[Row]) -> f32 {
    share(levels, |level| level.text("outcome") == "win")
}

#[test]
fn the_frog_nearly_always_wins_and_often_eats_leaps_and_retreats() {
    let levels = Folder::new().trials("frogger --runs 1000");
    let mut seconds: Vec<f32> = levels.column("seconds");
    seconds.sort_by(f32::total_cmp);
    let shares = ["flies_eaten", "leaps", "retreats"]
        .map(|measure| share(&levels.rows, |level| level.text(measure) != "0"));
    let (wins, median) = (wins(&levels.rows), seconds[500]);
    println!("default: wins {wins}, median {median:.1} s; eats, leaps, retreats in {shares:?}");
    assert!(wins >= 0.98 && median < 15.0 && shares.iter().all(|&share| share >= 0.1));
}

#[test]
fn in_rush_hour_the_leap_is_worth_fifteen_points() {
    let trials = "frogger --preset rush-hour --runs 400 --vary frog.leaps=true,false";
    let levels = Folder::new().trials(trials).rows;
    let (with, without) = levels.split_at(400);
    assert!(wins(with) - wins(without) >= 0.15, "{} and {}", wins(with), wins(without));
    assert!(without.iter().all(|level| level.text("leaps") == "0"));
}

#[test]
fn some_rush_hour_levels_that_the_frog_wins_cannot_be_crossed_without_a_leap() {
    let levels = Folder::new().trials("frogger --preset rush-hour --runs 200").rows;
    // A frog that hops into a lane has to stay in that cell until it has cooled down.
    let needs_a_leap = |level: &&Row| {
        let start = format!("--preset rush-hour --ticks 1 --seed {}", level.text("seed"));
        Level::play(&start).lanes().iter().any(|(_, step, spaces)| {
            spaces.iter().all(|space| space - 2.0 * CONTACT < step.abs() * COOL_DOWN_TICKS as f64)
        })
    };
    let walled = Vec::from_iter(levels.iter().filter(needs_a_leap));
    let won = Vec::from_iter(walled.iter().filter(|level| level.text("outcome") == "win"));
    println!("rush-hour: {} of 200 need a leap, and the frog wins {}", walled.len(), won.len());
    assert!(!won.is_empty() && won.iter().all(|level| level.text("leaps") != "0"));
}

#[test]
fn the_chase_brings_more_flies_and_a_frog_that_does_not_chase_never_side_steps() {
    let trials = "frogger --runs 300 --vary frog.chases_fly=true,false";
    let flies: Vec<f32> = Folder::new().trials(trials).column("flies_eaten");
    let [with, without] = [&flies[..300], &flies[300..]].map(|flies| mean(flies.iter().copied()));
    assert!(with > without * 1.1, "{with} and {without}");

    // The frog waits long on the kerb here.
    let side_steps = |chases| {
        let arguments =
            format!("--preset rush-hour --seed 2 --ticks 900 --set frog.chases_fly={chases}");
        Level::play(&arguments).ticks.iter().any(|tick| tick.frog.y == 0.0 && tick.frog.x != 83.0)
    };
    assert_eq!([true, false].map(side_steps), [true, false]);
}

#[test]
fn every_tick_of_every_kind_of_level_keeps_to_the_rules() {
    let mut outcomes = BTreeSet::new();
    for (arguments, levels) in [
        ("", 60),
        ("--preset rush-hour", 12),
        ("--preset rush-hour --set frog.leaps=false", 2),
        ("--preset rush-hour --set frog.foresight=0.2 --set frog.caution=0", 20),
        ("--set cars=80", 3),
        ("--set cars=1", 3),
    ] {
        for seed in 0..levels {
            let level = Level::play(&format!("{arguments} --seed {seed}"));
            assert_eq!(level.judge(), Ok(()), "{arguments} --seed {seed}");
            outcomes.insert(level.report["outcome"].as_str().unwrap().to_owned());
        }
    }
    assert_eq!(Vec::from_iter(outcomes), ["hit", "timeout", "win"]);
}

#[test]
fn the_referee_catches_a_frog_that_is_let_off_a_rule() {
    for (set, rule) in [
        ("frog.cool_down=0.18", "cool-down"),
        ("frog.leap_time=0.52", "leap length"),
        ("frog.leap_time=0.48", "leap length"),
        ("frog.belly=3", "the belly's limit"),
        ("frog.reach=21", "reach"),
        ("frog.reach=19", "a fly in reach is eaten"),
        ("fly.speed=51", "the fly's speed"),
        ("time_limit=1", "outcome"),
    ] {
        let mut verdicts =
            (0..60).map(|seed| Level::play(&format!("--set {set} --seed {seed}")).judge());
        assert_eq!(verdicts.find(Result::is_err), Some(Err(rule)), "{set}");
    }

    let mut level = Level::play("");
    let in_lane = level.ticks.iter().position(|tick| tick.frog.y == 9.5).unwrap();
    let shift = level.ticks[in_lane].frog.x - level.ticks[in_lane].cars[0].x;
    level.ticks.iter_mut().for_each(|tick| tick.cars[0].x += shift);
    assert_eq!(level.judge(), Err("the level went on after its end"), "a car put on the frog");
}

#[test]
fn cars_are_dealt_round_the_lanes_spaced_out_and_driven_opposite_ways() {
    let (mut counts, mut laps) = (BTreeSet::new(), Vec::new());
    for seed in 0..150 {
        let cars = if seed < 10 { 80 } else { 0 };
        let level = Level::play(&format!("--seed {seed} --set cars={cars} --ticks 1"));
        let lanes = level.lanes();
        let rows = Vec::from_iter(lanes.iter().map(|(y, ..)| y / 9.5));
        assert_eq!(rows, [1.0, 2.0, 3.0, 4.0, 6.0, 7.0, 8.0, 9.0]);
        assert!(lanes.windows(2).all(|pair| pair[0].1 * pair[1].1 < 0.0));
        assert!(lanes.is_sorted_by(|a, b| a.2.len() >= b.2.len()));
        assert!(lanes[0].2.len() - lanes[7].2.len() <= 1);
        assert!(lanes.iter().flat_map(|lane| &lane.2).all(|&space| space >= 15.0));
        counts.insert(level.ticks[0].cars.len());
        laps.extend(lanes.iter().map(|(_, step, _)| (ROAD / step.abs() / 60.0) as f32));
    }
    assert_eq!(counts, (15..=34).chain([80]).collect());
    // Evenly spread from 1.6 to 14.4, so that each eighth of that holds 150 of the 1,200.
    let eighths = Vec::from_iter(laps.iter().map(|lap| (lap / 1.6).floor() as i32));
    assert!(eighths.iter().all(|k| (1..=8).contains(k)));
    for k in 1..=8 {
        assert!((115..185).contains(&eighths.iter().filter(|&&other| other == k).count()), "{k}");
    }
}

#[test]
fn the_fly_keeps_over_the_road_and_turns_at_least_every_four_seconds() {
    // So slow that it seldom arrives, and never eaten.
    let level =
        Level::play("--set cars=80 --set lap.longest=2 --set fly.speed=5 --set frog.reach=0");
    let flies = Vec::from_iter(level.ticks.iter().map(|tick| &tick.fly));
    assert!(flies.len() == 3601 && flies.iter().all(|fly| (4.75..=90.25).contains(&fly.y)));
    let steps = flies.windows(2).map(|pair| (pair[1].y - pair[0].y).atan2(pair[1].x - pair[0].x));
    let steps = Vec::from_iter(steps);
    let courses = steps.chunk_by(|a, b| (a - b).abs() < 0.002).map(<[f64]>::len);
    assert_eq!(courses.max(), Some(240));
}

#[test]
fn traffic_that_makes_no_sense_is_refused() {
    let folder = Folder::new();
    folder.assert_refused("run frogger --set cars=81", &["`cars`", "0 to 80"]);
    folder.assert_refused("run frogger --set random_cars.least=40", &["40", "`random_cars.most`"]);
    folder.assert_refused("run frogger --set lap.longest=1", &["`lap.shortest`", "1.6"]);
}
