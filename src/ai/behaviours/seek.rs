use glam::Vec2;

use super::target::Target;
use crate::ai::vector::{is_measurable, unit};
use crate::{Agent, Motor};

/// Seek: steer for full speed, straight at the target.
///
/// Nothing slows the agent down, so it passes through the target, turns and comes back. To stop
/// there, use [`Arrive`](super::Arrive).
///
/// ```
/// use steerlab::behaviours::seek;
/// use steerlab::{Agent, Motor, Vec2};
///
/// let agent = Agent::new(0, Vec2::new(10.0, 10.0), Vec2::ZERO);
/// let steer = seek(&agent, Vec2::new(10.0, 90.0), &Motor::new(100.0, 40.0), 0.25);
/// assert_eq!(steer, Vec2::new(0.0, 10.0));
/// ```
#[inline]
pub fn seek(agent: &Agent, target: impl Target, motor: &Motor, dt: f32) -> Vec2 {
    let to_target = target.offset_from(agent.position);
    if !is_measurable(to_target) {
        return Vec2::ZERO;
    }
    motor.steer_along(agent.velocity, seek_direction(to_target), dt)
}

/// The unit vector that [`seek`] steers along, or zero on the target. Something with no inertia can
/// simply move along it.
///
/// ```
/// use steerlab::Vec2;
/// use steerlab::behaviours::seek_direction;
///
/// assert_eq!(seek_direction(Vec2::new(3.0, 4.0)), Vec2::new(0.6, 0.8));
/// ```
#[inline]
pub fn seek_direction(to_target: Vec2) -> Vec2 {
    unit(to_target)
}
