//! The hunt's parameters.

use super::rules::HunterRules;
use crate::model::params::{Allowed, parameters};

const MAX_SIZE: u32 = 1024;
/// Every cell but the hunter's.
const MAX_PREY: u32 = MAX_SIZE * MAX_SIZE - 1;
const SOME_PREY: Allowed = Allowed::Whole { min: 1, max: MAX_PREY };
const CHANCE: Allowed = Allowed::real(0.0, 1.0);

parameters! {
    pub struct Params {
        /// The side of the square grid.
        "size" => size: u32 = 30, Allowed::Whole { min: 2, max: MAX_SIZE }, "cells", Restart;
        /// How many prey there are at the start. 0 draws a number from random_prey.
        "prey" => prey: u32 = 0, Allowed::Whole { min: 0, max: MAX_PREY }, "", Restart;
        /// How far straight ahead the hunter sees.
        "sight" => sight: u32 = 5, Allowed::Whole { min: 0, max: MAX_SIZE }, "cells", Live;
        /// The chance that a prey draws the move away from the hunter, and not a random one.
        "flee_chance" => flee_chance: f32 = 0.1, CHANCE, "", Live;
        /// The chance that a patrolling hunter walks, and does not turn.
        "walk_chance" => walk_chance: f32 = 0.5, CHANCE, "", Live;
        /// The wait before the first step. A tick is 0.2 s.
        "wait" => wait: u32 = 15, Allowed::Whole { min: 0, max: 300 }, "ticks", Restart;

        /// The fewest prey that prey = 0 draws.
        "random_prey.least" => min_prey: u32 = 5, SOME_PREY, "", Restart;
        /// The most that it draws.
        "random_prey.most" => max_prey: u32 = 10, SOME_PREY, "", Restart;

        let pub rules: HunterRules;
        let pub has_original_look: bool;
    }
}

impl Params {
    /// Refuses a number of prey that might not fit on the grid.
    pub fn check_prey(&self) -> Result<(), String> {
        let &Self { size, prey, min_prey: least, max_prey: most, .. } = self;
        let free = size * size - 1;
        let room = format!("a grid of `size` {size} has only {free} free cells");
        match prey {
            0 if least > most => {
                Err(format!("`random_prey.least` is {least}, above `random_prey.most`, {most}"))
            }
            0 if most > free => Err(format!(
                "`prey` is 0, which draws from {least} to {most}, but {room}; set it from 1 to {free}"
            )),
            _ if prey > free => Err(format!("`prey` is {prey}, but {room}")),
            _ => Ok(()),
        }
    }
}
