//! The three parts that desire nothing themselves, and correct what the behaviours desire.

use super::prelude::*;
use crate::neighbours::{Crowd, MAX_NEAREST};
use crate::{behaviours, orca};

settings! {
    /// Go round obstacles and walls, and never outrun the brakes. In a sum, its weight is the share of
    /// its correction that is made.
    pub struct Avoid {
        /// The gap that an agent means to leave between its body and a solid.
        margin(f32): Option<f32> = None, AMOUNT;
        /// It looks as far as it goes in this time, beyond the room that it needs to turn.
        seconds(f32): f32 = behaviours::Avoid::new(0.0).seconds, AMOUNT;
    }
}

impl Avoid {
    /// Given, or else 0.4 radii.
    pub fn margin_for(&self, scale: &Scale) -> f32 {
        self.margin.unwrap_or(behaviours::Avoid::new(scale.radius).margin)
    }

    /// Its rule for these agents.
    pub fn rule(&self, context: &Context) -> behaviours::Avoid {
        behaviours::Avoid {
            radius: context.radius,
            margin: self.margin_for(&context.scale),
            seconds: self.seconds,
        }
    }
}

settings! {
    /// Slow down for the agent in front, of any kind. Its weight is the share of its correction that
    /// is made.
    pub struct Queue {
        /// The room between two bodies that stand in line.
        gap(f32): Option<f32> = None, AMOUNT;
        /// The further room between two that move, as a time.
        seconds(f32): f32 = 0.15, POSITIVE;
    }
}

impl Queue {
    /// Its rule. The automatic gap is 0.4 radii.
    pub fn rule_for(&self, scale: &Scale) -> behaviours::Queue {
        let rule = behaviours::Queue::new(scale.radius, &scale.motor);
        behaviours::Queue { gap: self.gap.unwrap_or(rule.gap), seconds: self.seconds, ..rule }
    }
}

settings! {
    /// Take the safe velocity nearest to the desired one, among the agents of every kind and the
    /// solids. A weight of 0 turns it off, and any other is the same as 1.
    pub struct Orca {
        /// A velocity is safe if it meets no other agent within this many seconds.
        horizon(f32): f32 = orca::Orca::new(0.0).horizon, POSITIVE;
        /// It considers only agents whose centres are nearer than this.
        radius(f32): Option<f32> = None, AMOUNT;
        /// It considers this many of the nearest.
        neighbours(u32): u32 = orca::Orca::new(0.0).neighbours as u32, 0.0..=MAX_NEAREST as f32;
        /// The horizon for obstacles, walls and edges that bounce.
        wall_horizon(f32): f32 = orca::Orca::new(0.0).wall_horizon, POSITIVE;
        /// Whether an agent in a crush still never closes more than its half of a gap. If not, as in
        /// the paper, bodies may overlap there.
        keeps_apart(bool): bool = true;
    }
}

impl Orca {
    /// Given, or else two bodies of this size and what the agent goes within the horizon.
    pub fn radius_for(&self, scale: &Scale) -> f32 {
        self.radius.unwrap_or(2.0 * scale.radius + scale.motor.max_speed * self.horizon)
    }

    pub(in crate::ai::simulation) fn rule(&self, crowd: &Crowd, context: &Context) -> orca::Orca {
        let Self { horizon, wall_horizon, keeps_apart, .. } = *self;
        let larger_by =
            if self.radius.is_some() { 0.0 } else { crowd.largest_radius() - context.radius };
        let (radius, neighbours) =
            (self.radius_for(&context.scale) + larger_by, self.neighbours as usize);
        orca::Orca {
            max_speed: context.motor.max_speed,
            horizon,
            wall_horizon,
            radius,
            neighbours,
            keeps_apart,
        }
    }
}
