//! [`Motor::advance`] for eight agents at a time. It gives the same bits.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use glam::Vec2;

use super::SimdLevel;
use super::lanes::{LANES, Vec2x8};
use crate::ai::{Agent, Motor};

/// Writes each agent into `next` as it is one tick later, given the sum of its steers.
pub fn advance_all(
    motor: &Motor,
    simd: SimdLevel,
    agents: &[Agent],
    steers: &[Vec2],
    next: &mut [Agent],
) {
    dispatch!(simd.level(), simd => advance_eights(simd, motor, agents, steers, next));
    for index in agents.len() / LANES * LANES..agents.len() {
        next[index] = motor.advance(&agents[index], steers[index]);
    }
}

#[inline(always)]
fn advance_eights<S: Simd>(
    simd: S,
    motor: &Motor,
    agents: &[Agent],
    steers: &[Vec2],
    next: &mut [Agent],
) {
    let eights = agents.as_chunks().0.iter().zip(steers.as_chunks::<LANES>().0);
    for ((agents, steers), next) in eights.zip(next.as_chunks_mut::<LANES>().0) {
        let [position, velocity] = Vec2x8::motion_of(simd, agents);
        let heading = Vec2x8::from_fn(simd, |lane| agents[lane].heading);

        let wanted = velocity + Vec2x8::from_fn(simd, |lane| steers[lane]);
        let speed = wanted.length_squared().sqrt();
        let heading = wanted.over(speed).if_else(speed.simd_gt(motor.creep()), heading);
        let allowed = speed.max(motor.min_speed).min(motor.max_speed);
        let velocity = wanted.if_else(allowed.simd_eq(speed), heading * allowed);
        let position = position + velocity * motor.tick_seconds;

        for (lane, next) in next.iter_mut().enumerate() {
            *next = Agent {
                position: position.lane(lane),
                velocity: velocity.lane(lane),
                heading: heading.lane(lane),
                ..agents[lane]
            };
        }
    }
}
