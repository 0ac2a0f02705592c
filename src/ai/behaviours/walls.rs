use glam::Vec2;

use crate::ai::{Agent, Area, Motor};

/// Wall avoidance: a push inward that grows from nothing, `margin` from a wall, to `force` at it.
///
/// It works like a spring, so an agent curves away instead of turning on the spot. It stops any
/// agent for which `speed² < force × margin`.
#[inline]
pub fn avoid_walls(agent: &Agent, walls: &Area, margin: f32, force: f32, motor: &Motor) -> Vec2 {
    let depth = |clearance: Vec2| (1.0 - clearance / margin).max(Vec2::ZERO);
    let inward = depth(agent.position - walls.min) - depth(walls.max - agent.position);
    inward * (force * motor.tick_seconds)
}
