//! Any key works after any other: 20 s of one behaviour, then 20 s of the next.

use glam::Vec2;

use crate::support::trace::{
    Trace, Vehicle, assert_line, local_order, mean_speed, nearest_neighbour,
};
use crate::support::{BEHAVIOURS, Folder, mean};

const TARGET: Vec2 = Vec2::new(120.0, -80.0);

fn run_pair(first: &str, second: &str, extra: &str) -> Trace {
    let folder = Folder::new();
    let event = format!("[[events]]\ntick = 1200\nset.behaviour = '{second}'");
    folder.write(
        "pair.toml",
        format!("scene = 'steering'\nticks = 2400\nparams.behaviour = '{first}'\n{event}"),
    );
    folder.trace(&format!("pair.toml --every 30 {extra}"))
}

/// Checks the last five seconds for the behaviours that do not depend on where the target is.
fn check_free_behaviour(behaviour: &str, trace: &Trace, case: &str) {
    let ending = trace.since(2100);
    let over_ending = |measure: fn(&[Vehicle]) -> f32| mean(ending.iter().copied().map(measure));
    let (speed, spacing, order) =
        (over_ending(mean_speed), over_ending(nearest_neighbour), over_ending(local_order));
    let reach = ending.concat().iter().map(|v| v.position.abs().max_element()).fold(0.0, f32::max);
    let figures = format!("{case}: speed {speed}, spacing {spacing}, order {order}, reach {reach}");
    match behaviour {
        "containment" => assert!(reach <= 480.001 && speed > 290.0 && spacing > 10.0, "{figures}"),
        "wander" => {
            assert!(reach > 600.0 && speed > 250.0 && spacing > 30.0 && order < 0.3, "{figures}")
        }
        "flock" => assert!(speed > 150.0 && spacing > 15.0 && order > 0.8, "{figures}"),
        "leader" => assert_line(trace.last(), 32.0, case),
        _ => unreachable!(),
    }
}

#[test]
fn with_a_still_target_every_pair_gives_the_seconds_result() {
    for first in BEHAVIOURS {
        for second in BEHAVIOURS {
            let case = format!("{first}, then {second}");
            let trace = run_pair(first, second, "--set target=[120,-80]");
            let distances = || trace.last().iter().map(|v| v.position.distance(TARGET));
            let speed = mean_speed(trace.last());
            match second {
                "seek" => assert!(distances().all(|d| d < 200.0) && speed > 50.0, "{case}"),
                "arrive" => {
                    assert!(distances().all(|d| d < 280.0) && speed == 0.0, "{case}");
                    assert!(nearest_neighbour(trace.last()) > 20.0, "{case}");
                }
                "flee" => {
                    assert!(distances().all(|d| d >= 300.0) && speed == 0.0, "{case}");
                    assert!(nearest_neighbour(trace.last()) > 3.0, "{case}");
                }
                _ => check_free_behaviour(second, &trace, &case),
            }
            assert!(second != "leader" || distances().next().unwrap() < 1.0, "{case}");
        }
    }
}

#[test]
fn a_crowd_that_has_followed_a_touring_target_spreads_out_again() {
    for first in ["arrive", "seek"] {
        for second in &BEHAVIOURS[2..] {
            let case = format!("{first}, then {second}");
            let trace = run_pair(first, second, "--set tour_rests=false");
            match *second {
                "flee" => assert!(nearest_neighbour(trace.last()) > 3.0, "{case}"),
                _ => check_free_behaviour(second, &trace, &case),
            }
        }
    }
}
