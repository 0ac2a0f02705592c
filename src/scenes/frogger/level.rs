//! The rules of a level. They know nothing of how the frog decides.

use super::fly::Fly;
use super::params::{Params, ticks};
use super::road::{Cell, GOAL_ROW, Hop};
use super::traffic::Traffic;
use crate::model::params::choices;

choices! {
    pub enum Outcome {
        Win = "win",
        Hit = "hit",
        Timeout = "timeout",
    }
}

/// What the frog does with a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Wait,
    Hop(Hop),
    Leap,
    Eat,
}

#[derive(Clone, Copy)]
pub struct Frog {
    pub cell: Cell,
    pub flies: u32,
    /// The ticks left of its cool-down, and of its leap.
    pub cool_down_ticks: i32,
    pub air_ticks: i32,
    /// Whether it spent the last tick in the air.
    pub was_airborne: bool,
}

#[derive(Clone)]
pub struct Level {
    pub traffic: Traffic,
    pub frog: Frog,
    pub fly: Fly,
    /// The ticks played. The count stops at the outcome.
    pub ticks: i32,
    pub outcome: Option<Outcome>,
}

impl Level {
    pub fn new(params: &Params, seed: u64) -> Self {
        Self {
            traffic: Traffic::new(params, seed),
            frog: Frog {
                cell: Cell::START,
                flies: 0,
                cool_down_ticks: 0,
                air_ticks: 0,
                was_airborne: false,
            },
            fly: Fly::first(seed),
            ticks: 0,
            outcome: None,
        }
    }

    pub fn fly_within_reach(&self, params: &Params) -> bool {
        self.fly.position.distance(self.frog.cell.centre()) <= params.reach
    }

    pub fn allows(&self, choice: Move, params: &Params) -> bool {
        let Frog { cell, flies, cool_down_ticks, air_ticks, .. } = self.frog;
        match choice {
            Move::Wait => true,
            Move::Hop(hop) => cool_down_ticks == 0 && air_ticks == 0 && cell.after(hop).is_some(),
            Move::Leap => params.leaps && flies > 0 && air_ticks == 0,
            Move::Eat => flies < params.belly && self.fly_within_reach(params),
        }
    }

    /// The frog moves at the start of the tick, and the cars drive on all through it.
    pub fn step(&mut self, choice: Move, params: &Params) {
        assert!(self.allows(choice, params), "{choice:?} is against the rules");
        self.move_frog(choice, params);
        self.ticks += 1;
        let Frog { cell, was_airborne, .. } = self.frog;
        let lane = self.traffic.lane(cell.row).filter(|_| !was_airborne);
        self.outcome = if lane.is_some_and(|lane| lane.runs_over(cell.centre().x.into())) {
            Some(Outcome::Hit)
        } else if cell.row == GOAL_ROW {
            Some(Outcome::Win)
        } else {
            (self.ticks >= ticks(params.time_limit)).then_some(Outcome::Timeout)
        };
        self.move_cars_and_fly(params);
    }

    /// The cars and the fly, which carry on after the outcome.
    pub fn move_cars_and_fly(&mut self, params: &Params) {
        self.traffic.step();
        self.fly.step(params);
    }

    fn move_frog(&mut self, choice: Move, params: &Params) {
        let frog = &mut self.frog;
        frog.cool_down_ticks = (frog.cool_down_ticks - 1).max(0);
        match choice {
            Move::Wait => {}
            Move::Hop(hop) => {
                frog.cell = frog.cell.after(hop).unwrap_or(frog.cell);
                frog.cool_down_ticks = ticks(params.cool_down);
            }
            Move::Leap => {
                frog.flies -= 1;
                (frog.cool_down_ticks, frog.air_ticks) = (0, ticks(params.leap_time));
            }
            Move::Eat => {
                frog.flies += 1;
                self.fly = self.fly.successor(frog.cell.centre(), params.reach);
            }
        }
        frog.was_airborne = frog.air_ticks > 0;
        frog.air_ticks = (frog.air_ticks - 1).max(0);
    }
}
