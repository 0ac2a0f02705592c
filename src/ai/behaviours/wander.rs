use glam::Vec2;
use rand::{Rng, RngExt};

use super::seek;
use crate::ai::vector::Angle;
use crate::ai::{Agent, Motor};

/// Wander: seek a point that slides at random round a circle held out ahead.
///
/// A fresh random force every tick would average out to a shiver. Here the point moves only a
/// little at a time, so a turn, once begun, tends to go on: the path has long curves.
#[derive(Clone, Copy, Debug)]
pub struct Wander {
    /// From the agent to the circle's centre.
    pub distance: f32,
    pub radius: f32,
    /// The most that the point slides in a tick, in degrees. At 180 it is drawn anew.
    pub jitter: f32,
}

impl Wander {
    #[inline]
    pub fn steer(&self, agent: &Agent, motor: &Motor) -> Vec2 {
        seek(agent, self.to_point(agent), motor)
    }

    #[inline]
    pub fn to_centre(self, agent: &Agent) -> Vec2 {
        agent.heading * self.distance
    }

    /// The angle is measured from the heading, so no compass direction is favoured.
    #[inline]
    pub fn to_point(self, agent: &Agent) -> Vec2 {
        self.to_centre(agent) + agent.heading.rotate(agent.wander.direction()) * self.radius
    }

    /// Where the point stands a tick later.
    #[inline]
    pub fn slide(&self, angle: Angle, random: &mut impl Rng) -> Angle {
        angle.turned((random.random::<f32>() * 2.0 - 1.0) * self.jitter)
    }
}
