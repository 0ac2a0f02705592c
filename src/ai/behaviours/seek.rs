use glam::Vec2;

use crate::ai::vector::unit;
use crate::ai::{Agent, Motor};

/// Seek: want full speed, straight at the target.
///
/// Nothing here asks the agent to slow down, so it flies through the target, turns, and comes
/// back for another pass.
#[inline]
pub fn seek(agent: &Agent, to_target: Vec2, motor: &Motor) -> Vec2 {
    motor.steer_along(agent, seek_direction(to_target))
}

/// The way that seek wants to go. Something with no inertia can simply move along it.
#[inline]
pub fn seek_direction(to_target: Vec2) -> Vec2 {
    unit(to_target)
}
