use glam::Vec2;

use super::target::Target;
use crate::ai::vector::{SAME_POINT, is_measurable, unit};
use crate::{Agent, Motor};

/// Flee: steer for full speed, straight away from the threat.
///
/// An agent that is on the threat takes its [fallback direction](Agent::fallback_direction). Flee
/// has no range: to give it one, call it only while the threat is near.
///
/// ```
/// use steerlab::behaviours::flee;
/// use steerlab::{Agent, Motor, Vec2};
///
/// let agent = Agent::new(0, Vec2::ZERO, Vec2::ZERO);
/// let steer = flee(&agent, Vec2::new(30.0, 0.0), &Motor::new(100.0, 40.0), 0.25);
/// assert_eq!(steer, Vec2::new(-10.0, 0.0));
/// ```
#[inline]
pub fn flee(agent: &Agent, threat: impl Target, motor: &Motor, dt: f32) -> Vec2 {
    let to_threat = threat.offset_from(agent.position);
    if !is_measurable(to_threat) {
        return Vec2::ZERO;
    }
    let is_on_threat = to_threat.length() < SAME_POINT;
    let away = if is_on_threat { agent.fallback_direction() } else { flee_direction(to_threat) };
    motor.steer_along(agent.velocity, away, dt)
}

/// The unit vector away from a threat, or zero on the threat itself.
///
/// ```
/// use steerlab::Vec2;
/// use steerlab::behaviours::flee_direction;
///
/// assert_eq!(flee_direction(Vec2::new(3.0, 4.0)), Vec2::new(-0.6, -0.8));
/// ```
#[inline]
pub fn flee_direction(to_threat: Vec2) -> Vec2 {
    -unit(to_threat)
}
