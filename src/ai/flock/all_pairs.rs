//! The flock as a textbook has it: look at everybody. It is the tests' oracle, and the
//! benchmark's yardstick.

use glam::Vec2;

use super::{Flock, LEAST_SQUARED};
use crate::ai::Agent;
use crate::ai::random::own_direction;
use crate::ai::vector::unit;

pub fn steer(agent: &Agent, everybody: &[Agent], flock: &Flock) -> Vec2 {
    let [separation, alignment, cohesion] = steers(agent, pulls(agent, everybody, flock), flock);
    separation + alignment + cohesion
}

/// The ways that separation, alignment and cohesion point. Their lengths mean nothing.
pub fn pulls(agent: &Agent, everybody: &[Agent], Flock { rules, space, .. }: &Flock) -> [Vec2; 3] {
    let (mut away, mut velocities, mut offsets) = (Vec2::ZERO, Vec2::ZERO, Vec2::ZERO);
    let mut shares_point = false;

    for other in everybody.iter().filter(|other| other.id != agent.id) {
        let offset = space.offset(agent.position, other.position);
        let squared = offset.length_squared();
        shares_point |= squared < rules.same_point * rules.same_point;
        if squared < rules.separation_radius * rules.separation_radius {
            away -= offset * (1.0 / squared.max(LEAST_SQUARED));
        }
        if squared < rules.radius * rules.radius {
            velocities += other.velocity;
            offsets += offset;
        }
    }
    if shares_point {
        away = own_direction(agent.id);
    }
    [away, velocities, offsets]
}

/// Each rule steers for full speed along its pull, and has a weight.
pub fn steers(agent: &Agent, pulls: [Vec2; 3], Flock { rules, motor, .. }: &Flock) -> [Vec2; 3] {
    let [away, along, toward] = pulls.map(|pull| match unit(pull) {
        Vec2::ZERO => Vec2::ZERO,
        direction => motor.steer_along(agent, direction),
    });
    [away * rules.separation, along * rules.alignment, toward * rules.cohesion]
}
