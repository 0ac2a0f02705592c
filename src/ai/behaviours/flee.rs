use glam::Vec2;

use super::seek_direction;
use crate::ai::agent::SAME_POINT;
use crate::ai::random::own_direction;
use crate::ai::{Agent, Motor};

/// Flee: seek in reverse. Want full speed, straight away from the threat.
///
/// An agent right on the threat has no "away", so it takes a direction of its own.
#[inline]
pub fn flee(agent: &Agent, to_threat: Vec2, motor: &Motor) -> Vec2 {
    let on_it = to_threat.length() < SAME_POINT;
    let away = if on_it { own_direction(agent.id) } else { flee_direction(to_threat) };
    motor.steer_along(agent, away)
}

/// The way that flee wants to go. It is zero on the threat itself.
#[inline]
pub fn flee_direction(to_threat: Vec2) -> Vec2 {
    -seek_direction(to_threat)
}

/// Want no speed at all: what an agent does once it is safe.
#[inline]
pub fn brake(agent: &Agent, motor: &Motor) -> Vec2 {
    motor.steer(agent, Vec2::ZERO)
}
