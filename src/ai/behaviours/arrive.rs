use glam::Vec2;

use crate::ai::vector::unit;
use crate::ai::{Agent, Motor};

/// Arrive: seek, but inside the slowing radius want less speed the nearer the target is.
///
/// With speed in proportion to distance, the gap shrinks by the same share every tick and the
/// target is never passed. That takes a braking force of `max_speed² / slowing_radius` at the
/// rim, which is why arriving has a force of its own.
#[derive(Clone, Copy, Debug)]
pub struct Arrive {
    pub slowing_radius: f32,
    /// This near, the agent wants to stand still.
    pub stop_radius: f32,
    /// If not 0, the wanted speed is rounded up to a multiple of this.
    pub speed_step: f32,
    pub max_force: f32,
}

impl Arrive {
    #[inline]
    pub fn steer(&self, agent: &Agent, to_target: Vec2, motor: &Motor) -> Vec2 {
        let speed = self.speed_at(to_target.length(), motor.max_speed);
        Motor { max_force: self.max_force, ..*motor }.steer(agent, unit(to_target) * speed)
    }

    /// The speed that an agent wants at this distance from its target.
    #[inline]
    fn speed_at(&self, distance: f32, max_speed: f32) -> f32 {
        if distance <= self.stop_radius {
            return 0.0;
        }
        let ramp = max_speed * distance / self.slowing_radius;
        let stepped = if self.speed_step > 0.0 {
            (ramp / self.speed_step).ceil() * self.speed_step
        } else {
            ramp
        };
        stepped.min(max_speed)
    }
}
