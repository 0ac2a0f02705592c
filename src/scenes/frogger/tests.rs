use proptest::prelude::*;
use steerlab::htn::{Domain, Executor};

use super::network::{Danger, FrogState, Surroundings};
use super::road::{Cell, GOAL_ROW, Hop, wrapped};
use super::safety::SafeMoves;
use super::traffic::{Lane, Traffic};
use super::*;
use crate::model::frame::TaskStatus;

const FORWARD: Move = Move::Hop(Hop::Forward);

/// With no fly to be had, and only these lanes, each as its row, its step and its cars.
fn level_with(lanes: &[(u8, f64, &[f64])]) -> (Level, Params) {
    let params = Params { reach: 0.0, chases_fly: false, ..Params::default() };
    let lanes = lanes.iter().map(|&(row, step, cars)| Lane { row, step, cars: cars.into() });
    (Level { traffic: Traffic { lanes: lanes.collect() }, ..Level::new(&params, 0) }, params)
}

/// Cars 15 apart, with the first at `x`, driving to the right.
fn convoy(x: f64, count: u8) -> Vec<f64> {
    (0..count).map(|car| wrapped(x - 15.0 * f64::from(car))).collect()
}

/// Plays the level out, and lists the tasks that ran, less their repeats.
fn tasks(level: &mut Level, params: &Params) -> Vec<Action> {
    let (mut controller, mut tasks) = (Controller::new(level, params), Vec::new());
    while level.outcome.is_none() {
        level.step(controller.decide(level, params), params);
        tasks.extend(controller.task());
    }
    tasks.dedup();
    tasks
}

#[test]
fn a_car_hits_at_any_moment_of_the_tick_and_across_the_seam_but_not_under_a_leap() {
    let outcome = |column, step, car, choice| {
        let (mut level, params) = level_with(&[(1, step, &[car])]);
        (level.frog.cell, level.frog.flies) = (Cell { column, row: 1 }, 1);
        level.step(choice, &params);
        level.outcome
    };
    let hit = Some(Outcome::Hit);
    // The frog is at 83, so a car touches it between 77 and 89.
    assert_eq!(
        [75.9, 76.1, 88.9, 89.1].map(|x| outcome(0, 1.0, x, Move::Wait)),
        [None, hit, hit, None]
    );
    assert_eq!(outcome(0, -20.0, 93.0, Move::Wait), hit, "clear before the tick and after it");
    assert_eq!(outcome(-17, 1.0, 164.0, Move::Wait), hit);
    assert_eq!(outcome(0, 1.0, 83.0, Move::Leap), None);
}

#[test]
fn a_leap_may_cut_into_a_cool_down_and_needs_none_after_it() {
    let ticks_until_a_hop = |moves: &[Move]| {
        let (mut level, params) = level_with(&[]);
        level.frog.flies = 1;
        moves.iter().for_each(|&choice| level.step(choice, &params));
        while !level.allows(FORWARD, &params) {
            level.step(Move::Wait, &params);
        }
        level.ticks
    };
    assert_eq!(ticks_until_a_hop(&[FORWARD]), 1 + 12);
    assert_eq!(ticks_until_a_hop(&[FORWARD, Move::Leap]), 1 + 30);
}

proptest! {
    #![proptest_config(crate::testing::seeded(64))]

    #[test]
    fn the_gaps_foreseen_are_the_ticks_in_which_no_car_hits(
        seed: u64, cars in 1..=80_u32, column in -17..=17_i8,
    ) {
        let mut traffic = Traffic::new(&Params { cars, ..Params::default() }, seed);
        let x = f64::from(Cell { column, row: 0 }.centre().x);
        let foreseen = Vec::from_iter(traffic.lanes.iter().map(|lane| {
            Vec::from_iter(lane.gaps(x).take(100))
        }));
        for tick in 0..600 {
            for (lane, gaps) in traffic.lanes.iter().zip(&foreseen) {
                let gap = gaps.iter().find(|gap| gap.contains(&tick));
                prop_assert_eq!(gap.is_some(), !lane.runs_over(x));
                let left = gap.filter(|_| !lane.cars.is_empty()).map(|gap| (gap.end - tick) as u32);
                prop_assert!(lane.cars.is_empty() || lane.clear_ticks(x) == left.unwrap_or(0));
            }
            traffic.step();
        }
    }
}

#[test]
fn foresight_refuses_a_free_cell_that_is_a_trap() {
    // The cell ahead stays free through a cool-down, but by then the next lane is a wall.
    let (level, params) = level_with(&[(1, 1.5, &[50.0]), (2, 1.5, &convoy(83.0, 11))]);
    let hops = |foresight| SafeMoves::of(&level, &Params { foresight, ..params.clone() });
    assert!(hops(0.25).is_safe(FORWARD));
    assert!(!hops(3.0).is_safe(FORWARD) && hops(3.0).is_safe(Move::Wait));
}

#[test]
fn in_danger_the_frog_leaps_if_it_can_and_otherwise_retreats() {
    use Action::{CoolDown, DigestFly, MoveForward, Retreat};
    let first_tasks = |flies, leaps| {
        let (mut level, params) = level_with(&[(2, 1.5, &[70.0]), (3, 1.5, &convoy(83.0, 4))]);
        (level.frog.cell.row, level.frog.flies) = (2, flies);
        let tasks = tasks(&mut level, &Params { leaps, ..params });
        assert_eq!(level.outcome, Some(Outcome::Win));
        tasks[..3].to_vec()
    };
    assert_eq!(first_tasks(1, true), [MoveForward, DigestFly, MoveForward]);
    assert_eq!(first_tasks(0, true), [MoveForward, Retreat, CoolDown]);
    assert_eq!(first_tasks(1, false), [MoveForward, Retreat, CoolDown]);
}

#[test]
fn every_state_has_a_plan_to_the_goal_that_begins_as_the_table_of_methods_says() {
    let dangers = [false, true].into_iter().flat_map(|can_land| {
        [None, Some(Hop::Back), Some(Hop::Left)]
            .map(|retreat_hop| Some(Danger { can_land, retreat_hop }))
    });
    for danger in dangers.chain([None]) {
        for bits in 0..8 * 3 * u32::from(GOAL_ROW) {
            let [leaps, fly_within_reach, cooling_down] = [1, 2, 4].map(|bit| bits & bit != 0);
            let (flies_in_belly, row) = (bits / 8 % 3, (bits / 24) as u8);
            let surroundings = Surroundings { fly_within_reach, danger, ..Surroundings::default() };
            let mut state =
                FrogState { flies_in_belly, row, cooling_down, seconds: 0, surroundings };
            // No hop is sensed as safe while cooling down, and no danger on a sidewalk.
            if state.retreat_hop().is_some() && (cooling_down || road::is_sidewalk(row)) {
                continue;
            }
            let expected = match danger {
                _ if fly_within_reach && flies_in_belly < 2 => Action::HandleFly,
                Some(Danger { can_land: true, .. }) if leaps && flies_in_belly > 0 => {
                    Action::DigestFly
                }
                Some(Danger { retreat_hop: Some(_), .. }) => Action::Retreat,
                _ if cooling_down => Action::CoolDown,
                _ => Action::MoveForward,
            };
            let network = Params { leaps, ..Params::default() }.network();
            let mut executor = Executor::new(network.goal(0, row));
            assert_eq!(executor.next_task(&network, &state).unwrap(), Some(expected), "{state:?}");
            executor.plan().steps().for_each(|task| network.effect(task, &mut state));
            assert_eq!(state.row, GOAL_ROW);
        }
    }
}

#[test]
fn the_outline_leads_from_the_goal_to_the_task_that_ran() {
    let mut seen = Vec::new();
    for seed in 0..10 {
        let mut scene = Frogger::new(&Params::default(), seed);
        while scene.ending().is_none() {
            scene.step(0, Keys::default());
            let outline = outline::outline(&scene);
            let path = outline.tree.iter().filter(|branch| {
                matches!(branch.status, TaskStatus::UnderWay | TaskStatus::Running)
            });
            let path = Vec::from_iter(path.map(|b| format!("{} {}", b.method, b.name)));
            assert_eq!(path[..3], [" CrossHighway", "m1 CrossSection", "m2 CrossLane"]);
            assert!(
                path.len() == 4
                    && path[3].ends_with(&format!("{:?}", scene.controller.task().unwrap()))
            );
            assert_eq!(outline.reason[..2], path[3][..2]);
            seen.push(path[3].clone());
        }
    }
    seen.sort();
    seen.dedup();
    assert_eq!(
        seen,
        ["m3 HandleFly", "m4 DigestFly", "m5 Retreat", "m6 MoveForward", "m7 CoolDown"]
    );
}
