use glam::Vec2;

use super::seek;
use crate::ai::vector::unit;
use crate::ai::{Agent, Area, Motor};

/// Containment: cruise straight on inside the box, and head for its middle from outside.
///
/// The border itself is a bounce, [`Area::bounce`].
#[inline]
pub fn cruise_within(agent: &Agent, area: &Area, motor: &Motor) -> Vec2 {
    if area.contains(agent.position) {
        motor.steer_along(agent, agent.heading)
    } else {
        seek(agent, area.centre() - agent.position, motor)
    }
}

/// Containment by steering alone, as the C++ program does it: coast inside the box, and outside
/// it want the present velocity with the offending part pointed inward.
///
/// The turn starts only at the border, so agents swing well outside before they are back.
#[inline]
pub fn turn_back(agent: &Agent, area: &Area, motor: &Motor) -> Vec2 {
    let inward = area.nearest(agent.position) - agent.position;
    let desired = if inward.y != 0.0 {
        agent.velocity.with_y(motor.max_speed.copysign(inward.y))
    } else if inward.x != 0.0 {
        agent.velocity.with_x(motor.max_speed.copysign(inward.x))
    } else {
        return Vec2::ZERO;
    };
    motor.steer_along(agent, unit(desired))
}
