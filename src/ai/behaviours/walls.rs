use glam::Vec2;

use crate::ai::vector::unit;
use crate::ai::{Agent, Area, Motor};

/// Wall avoidance: a push inward that grows from nothing, `margin` from a wall, to `force` at it.
///
/// Pushing straight back would brake the front of a flock and pile the rest on top of it. So the
/// part of the push that opposes the heading also banks the agent, to the side that it already
/// leans to: it keeps its speed and swings past, and a flock that meets a wall head on splits.
#[inline]
pub fn avoid_walls(agent: &Agent, walls: &Area, margin: f32, force: f32, motor: &Motor) -> Vec2 {
    let depth = |clearance: Vec2| (1.0 - clearance / margin).max(Vec2::ZERO);
    let inward = depth(agent.position - walls.min) - depth(walls.max - agent.position);
    let against = agent.heading * inward.dot(agent.heading).min(0.0);
    let bank = unit(inward - against) * against.length();
    (inward - against * (1.0 - BRAKING) + bank) * (force * motor.tick_seconds)
}

/// The share of the opposing push that still brakes. Dead ahead there is no side to bank to.
const BRAKING: f32 = 0.3;
