use glam::Vec2;

use super::seek::seek;
use crate::ai::vector::{is_measurable, unit};
use crate::{Agent, Area, Motor};

/// Containment with a hard border: cruise straight on inside the box, and seek its middle from
/// outside. After each move, call [`Area::bounce`] on an agent that was inside.
///
/// ```
/// use steerlab::behaviours::cruise_within;
/// use steerlab::{Agent, Area, Motor, Vec2};
///
/// let area = Area { min: Vec2::splat(-100.0), max: Vec2::splat(100.0) };
/// let steer_at = |x| {
///     let agent = Agent::new(0, Vec2::new(x, 0.0), Vec2::new(50.0, 0.0));
///     cruise_within(&agent, &area, &Motor::default(), 0.1)
/// };
/// assert!(steer_at(90.0).x > 0.0 && steer_at(110.0).x < 0.0);
/// ```
#[inline]
pub fn cruise_within(agent: &Agent, area: &Area, motor: &Motor, dt: f32) -> Vec2 {
    if !area.is_valid() {
        Vec2::ZERO
    } else if area.contains(agent.position) {
        motor.steer_along(agent.velocity, agent.heading, dt)
    } else {
        seek(agent, area.centre(), motor, dt)
    }
}

/// Containment by steering alone: do nothing inside the box. Outside it, steer for the present
/// velocity with its outward component pointed inward.
///
/// The turn starts only at the border, so agents swing well outside before they are back. To turn
/// earlier, use [`AvoidEdges`](super::AvoidEdges).
///
/// ```
/// use steerlab::behaviours::turn_back;
/// use steerlab::{Agent, Area, Motor, Vec2};
///
/// let area = Area { min: Vec2::splat(-100.0), max: Vec2::splat(100.0) };
/// let steer_at = |x| {
///     let agent = Agent::new(0, Vec2::new(x, 0.0), Vec2::new(50.0, 0.0));
///     turn_back(&agent, &area, &Motor::default(), 0.1)
/// };
/// assert!(steer_at(90.0) == Vec2::ZERO && steer_at(110.0).x < 0.0);
/// ```
#[inline]
pub fn turn_back(agent: &Agent, area: &Area, motor: &Motor, dt: f32) -> Vec2 {
    let desired = returning_velocity(agent, area, motor.max_speed);
    desired.map_or(Vec2::ZERO, |it| motor.steer(agent.velocity, it, dt))
}

/// The velocity that [`turn_back`] desires, if it desires any.
#[inline]
pub(crate) fn returning_velocity(agent: &Agent, area: &Area, max_speed: f32) -> Option<Vec2> {
    let inward = area.clamp(agent.position) - agent.position;
    if inward == Vec2::ZERO || !is_measurable(inward) || !area.is_valid() {
        return None;
    }
    let desired = if inward.y != 0.0 {
        agent.velocity.with_y(max_speed.copysign(inward.y))
    } else {
        agent.velocity.with_x(max_speed.copysign(inward.x))
    };
    Some(unit(desired) * max_speed)
}
