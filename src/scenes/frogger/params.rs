//! Frogger's parameters.

use super::frog_rules::FrogRules;
use super::network::Network;
use crate::model::params::{Allowed, parameters};

pub const TICKS_PER_SECOND: f32 = 60.0;
/// Ten to a lane, which is as many as fit at their least spacing with room to differ.
const MAX_CARS: u32 = 80;
const SOME_CARS: Allowed = Allowed::Whole { min: 1, max: MAX_CARS };
const LAP: Allowed = Allowed::real(0.5, 600.0);

parameters! {
    pub struct Params {
        /// How many cars there are, over all eight lanes. 0 draws a number from random_cars.
        "cars" => cars: u32 = 0, Allowed::Whole { min: 0, max: MAX_CARS }, "", Restart;
        /// When a level ends in a timeout.
        "time_limit" => time_limit: f32 = 60.0, Allowed::real(1.0, 3600.0), "seconds", Restart;

        /// The fewest cars that cars = 0 draws.
        "random_cars.least" => min_cars: u32 = 15, SOME_CARS, "", Restart;
        /// The most that it draws.
        "random_cars.most" => max_cars: u32 = 34, SOME_CARS, "", Restart;

        /// Each lane draws the time that its cars take to drive the road's 166 units. This is the least.
        "lap.shortest" => shortest_lap: f32 = 1.6, LAP, "seconds", Restart;
        /// The most.
        "lap.longest" => longest_lap: f32 = 14.4, LAP, "seconds", Restart;

        /// Whether the frog may digest a fly to leap above the cars.
        "frog.leaps" => leaps: bool = true, Allowed::TrueOrFalse, "", Live;
        /// Whether it waits and side-steps to get near the fly. It eats one in reach either way.
        "frog.chases_fly" => chases_fly: bool = true, Allowed::TrueOrFalse, "", Live;
        /// How far ahead it works out where the cars will be.
        "frog.foresight" => foresight: f32 = 3.0, Allowed::real(0.0, 5.0), "seconds", Live;
        /// The time that it tries to keep between itself and any car. A tick is 1/60 s.
        "frog.caution" => caution: u32 = 1, Allowed::Whole { min: 0, max: 15 }, "ticks", Live;
        /// How long after a hop it cannot hop again.
        "frog.cool_down" => cool_down: f32 = 0.2, Allowed::real(0.05, 2.0), "seconds", Live;
        /// How long a leap keeps it in the air.
        "frog.leap_time" => leap_time: f32 = 0.5, Allowed::real(0.1, 2.0), "seconds", Live;
        /// How near the fly must be to be eaten.
        "frog.reach" => reach: f32 = 20.0, Allowed::real(0.0, 100.0), "units", Live;
        /// How many flies it can hold.
        "frog.belly" => belly: u32 = 2, Allowed::Whole { min: 1, max: 4 }, "flies", Restart;

        /// How fast the fly flies.
        "fly.speed" => fly_speed: f32 = 50.0, Allowed::real(0.0, 500.0), "units a second", Live;
        /// How long it makes for one point before it picks another.
        "fly.patience" => fly_patience: f32 = 4.0, Allowed::real(0.1, 60.0), "seconds", Live;

        let pub rules: FrogRules;
    }
}

impl Params {
    pub fn network(&self) -> Network {
        Network { rules: self.rules.methods.clone(), belly: self.belly, leaps: self.leaps }
    }

    /// Refuses a range whose ends are the wrong way round.
    pub fn check_ranges(&self) -> Result<(), String> {
        let &Self { min_cars: least, max_cars: most, shortest_lap, longest_lap, .. } = self;
        if self.cars == 0 && least > most {
            Err(format!("`random_cars.least` is {least}, above `random_cars.most`, {most}"))
        } else if shortest_lap > longest_lap {
            Err(format!("`lap.shortest` is {shortest_lap}, above `lap.longest`, {longest_lap}"))
        } else {
            Ok(())
        }
    }
}

/// Rounded to the nearest tick.
pub fn ticks(seconds: f32) -> i32 {
    (seconds * TICKS_PER_SECOND).round() as i32
}

pub fn seconds(ticks: i32) -> f32 {
    ticks as f32 / TICKS_PER_SECOND
}
