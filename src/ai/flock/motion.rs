//! [`Motor::advance`] for eight agents at a time. It gives the same bits.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, mask32x8};
use glam::Vec2;

use super::SimdLevel;
use super::lanes::{LANES, Vec2x8};
use crate::ai::{Agent, Area, Motor};

/// Writes each agent into `next` as it is one tick later, given the sum of its steers. Returns
/// whether all of them are then inside `area`, which spares most jobs a look at the borders.
pub fn advance_all(
    motor: &Motor,
    simd: SimdLevel,
    agents: &[Agent],
    steers: &[Vec2],
    next: &mut [Agent],
    area: &Area,
) -> bool {
    let mut inside =
        dispatch!(simd.level(), simd => advance_eights(simd, motor, agents, steers, next, area));
    for index in agents.len() / LANES * LANES..agents.len() {
        next[index] = motor.advance(&agents[index], steers[index]);
        inside &= area.contains(next[index].position);
    }
    inside
}

#[inline(always)]
fn advance_eights<S: Simd>(
    simd: S,
    motor: &Motor,
    agents: &[Agent],
    steers: &[Vec2],
    next: &mut [Agent],
    area: &Area,
) -> bool {
    let mut inside = mask32x8::splat(simd, true);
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
        inside &= position.is_in(area);

        for (lane, next) in next.iter_mut().enumerate() {
            *next = Agent {
                position: position.lane(lane),
                velocity: velocity.lane(lane),
                heading: heading.lane(lane),
                ..agents[lane]
            };
        }
    }
    inside.all_true()
}
