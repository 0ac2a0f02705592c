//! The fly, which flits from one random point over the road to the next.

use glam::Vec2;
use rand::RngExt;

use super::params::{Params, TICKS_PER_SECOND, ticks};
use super::road::{GOAL_ROW, LENGTH, ROW_HEIGHT};
use crate::model::random::{Purpose, stream};

/// How far out of reach a new fly should be, and how many places are tried for it.
const CLEARANCE: f32 = 5.0;
const MAX_TRIES: u32 = 20;

#[derive(Clone)]
pub struct Fly {
    pub position: Vec2,
    /// How far it moved in the last tick. The frog can see this, but not the fly's target.
    pub last_step: Vec2,
    pub target: Vec2,
    /// The ticks spent on this target.
    flown: i32,
    points: Waypoints,
}

impl Fly {
    pub fn first(seed: u64) -> Self {
        Self::new(Waypoints { seed, fly: 0, drawn: 0 })
    }

    /// The fly that appears when this one is eaten. It is out of reach if possible: a second meal
    /// at once would use up the frog's one-tick safety margin, and would never be seen.
    pub fn successor(&self, frog: Vec2, reach: f32) -> Self {
        let candidate =
            |tries| Self::new(Waypoints { fly: self.points.fly + tries, drawn: 0, ..self.points });
        let mut candidates = (1..MAX_TRIES).map(candidate);
        let clear = candidates.find(|fly| fly.position.distance(frog) > reach + CLEARANCE);
        clear.unwrap_or_else(|| candidate(MAX_TRIES))
    }

    fn new(mut points: Waypoints) -> Self {
        let (position, target) = (points.draw(), points.draw());
        Self { position, last_step: Vec2::ZERO, target, flown: 0, points }
    }

    pub fn step(&mut self, params: &Params) {
        let next = self.position.move_towards(self.target, params.fly_speed / TICKS_PER_SECOND);
        (self.position, self.last_step) = (next, next - self.position);
        self.flown += 1;
        if self.position == self.target || self.flown >= ticks(params.fly_patience) {
            (self.target, self.flown) = (self.points.draw(), 0);
        }
    }
}

/// One fly's random points, from the first kerb to the last.
#[derive(Clone)]
struct Waypoints {
    seed: u64,
    fly: u32,
    drawn: u64,
}

impl Waypoints {
    fn draw(&mut self) -> Vec2 {
        self.drawn += 1;
        let [x, y] = stream(self.seed, Purpose::Pickup, self.fly, self.drawn).random::<[f32; 2]>();
        Vec2::new(x * LENGTH as f32, (0.5 + y * f32::from(GOAL_ROW - 1)) * ROW_HEIGHT)
    }
}
