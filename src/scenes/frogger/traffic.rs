//! The cars, and the gaps between them.

use std::ops::Range;

use rand::RngExt;

use super::params::{Params, TICKS_PER_SECOND};
use super::road::{self, CAR_LENGTH, FROG_WIDTH, LENGTH, wrapped};
use crate::model::random::{Purpose, count, stream};

/// Between the centres of two cars in a lane.
const MIN_SPACING: f64 = 15.0;
/// A car overlaps the frog when their centres are nearer than this.
const CONTACT: f64 = (CAR_LENGTH + FROG_WIDTH) as f64 * 0.5;

#[derive(Clone)]
pub struct Traffic {
    pub lanes: Vec<Lane>,
}

#[derive(Clone)]
pub struct Lane {
    pub row: u8,
    /// How far its cars move in a tick, to the right.
    pub step: f64,
    /// Their centres. Each follows the one before it, and the first follows the last.
    pub cars: Vec<f64>,
}

impl Traffic {
    pub fn new(params: &Params, seed: u64) -> Self {
        let count = count(seed, params.cars, params.min_cars..=params.max_cars);
        let lane_count = road::lane_rows().count();
        let lanes = road::lane_rows().zip(0..).map(|(row, index)| {
            let mut random = stream(seed, Purpose::Placement, index, 0);
            let lap = random.random_range(params.shortest_lap..=params.longest_lap);
            let way = if index % 2 == 0 { 1.0 } else { -1.0 };
            let dealt = (index..count).step_by(lane_count).count();
            let cars = places(dealt, &mut random).map(|behind| wrapped(-way * behind)).collect();
            Lane { row, step: way * LENGTH / f64::from(lap * TICKS_PER_SECOND), cars }
        });
        Self { lanes: lanes.collect() }
    }

    /// `None` for a sidewalk.
    pub fn lane(&self, row: u8) -> Option<&Lane> {
        self.lanes.iter().find(|lane| lane.row == row)
    }

    /// Each with its lane, in the order of their ids.
    pub fn cars(&self) -> impl Iterator<Item = (&Lane, f64)> {
        self.lanes.iter().flat_map(|lane| lane.cars.iter().map(move |&x| (lane, x)))
    }

    pub fn step(&mut self) {
        for Lane { step, cars, .. } in &mut self.lanes {
            cars.iter_mut().for_each(|x| *x = wrapped(*x + *step));
        }
    }
}

/// Rising distances along a lane. Only the length that the spacing leaves over is shared out at
/// random, which makes every allowed placing as likely as any other, with no second tries.
fn places(count: usize, random: &mut impl RngExt) -> impl Iterator<Item = f64> {
    let first = random.random_range(0.0..LENGTH);
    let slack = LENGTH - count as f64 * MIN_SPACING;
    let mut shares = vec![0.0; count];
    shares.iter_mut().skip(1).for_each(|share| *share = random.random_range(0.0..slack));
    shares.sort_by(f64::total_cmp);
    (0..).zip(shares).map(move |(index, share)| first + f64::from(index) * MIN_SPACING + share)
}

impl Lane {
    /// Whether a car overlaps a frog at `x` at any moment of the coming tick.
    pub fn runs_over(&self, x: f64) -> bool {
        self.cars
            .iter()
            .map(|&car| self.distance(car, x))
            .any(|distance| distance < self.step.abs() + CONTACT || distance > LENGTH - CONTACT)
    }

    /// The runs of ticks in which no car will overlap a frog at `x`, in order and without end.
    /// The coming tick is 0. A gap too short to hold a whole tick is an empty range.
    pub fn gaps(&self, x: f64) -> impl Iterator<Item = Range<i32>> {
        let count = self.cars.len();
        let distance = move |car: usize| self.distance(self.cars[car % count], x);
        let last_past = (0..count).max_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        // How far the lane has to move until the nth car after that one is at `x`.
        let passing = move |last_past: usize, nth: usize| {
            distance(last_past + nth) + (nth.div_ceil(count) as f64 - 1.0) * LENGTH
        };
        (0..).map(move |nth| {
            let Some(last_past) = last_past else { return i32::MIN..i32::MAX };
            let opens = (passing(last_past, nth) + CONTACT) / self.step.abs();
            let closes = (passing(last_past, nth + 1) - CONTACT) / self.step.abs();
            opens.ceil() as i32..closes.floor() as i32
        })
    }

    /// For how many ticks from now no car will overlap a frog at `x`.
    pub fn clear_ticks(&self, x: f64) -> u32 {
        let free = self.cars.iter().map(|&car| match self.distance(car, x) {
            past if past > LENGTH - CONTACT => 0,
            distance => ((distance - CONTACT) / self.step.abs()) as u32,
        });
        free.min().unwrap_or(u32::MAX)
    }

    /// How far a car has to drive to be at `x`.
    pub fn distance(&self, car: f64, x: f64) -> f64 {
        wrapped((x - car) * self.step.signum())
    }
}
