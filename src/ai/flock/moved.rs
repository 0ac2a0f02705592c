//! Moving a batch's agents, and keeping track of which must be checked afterwards.

use std::ops::{Deref, DerefMut};

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, mask32x8};
use glam::Vec2;

use super::config::FlockConfig;
use crate::ai::lanes::{JOB_SIZE, LANES, Vec2x8};
use crate::ai::vector::is_measurable;
use crate::{Agent, Angle, Area, MAX_MAGNITUDE, Space};

/// A bit for each eight agents of a batch.
pub(super) type Eights = u32;
const _: () = assert!(Eights::BITS as usize * LANES == JOB_SIZE);

/// The agents of a batch that has [advanced](super::Batch::advance_tracked), as a slice. The flock
/// checks only those that are borrowed mutably, so changing few is quicker than changing all.
#[derive(Debug)]
pub struct Moved<'a> {
    pub(super) agents: &'a mut [Agent],
    /// Those that may be over an edge, or have a bad number or a new id.
    pub(super) unchecked: &'a mut Eights,
}

impl Moved<'_> {
    /// One agent, if there are so many.
    #[inline]
    pub fn one_mut(&mut self, index: usize) -> Option<&mut Agent> {
        let agent = self.agents.get_mut(index)?;
        *self.unchecked |= 1 << (index / LANES);
        Some(agent)
    }

    /// Each agent's wander angle, which needs no check.
    #[inline]
    pub fn wander_angles(&mut self) -> impl Iterator<Item = &mut Angle> {
        self.agents.iter_mut().map(|agent| &mut agent.wander_angle)
    }
}

impl Deref for Moved<'_> {
    type Target = [Agent];

    #[inline]
    fn deref(&self) -> &[Agent] {
        self.agents
    }
}

impl DerefMut for Moved<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Agent] {
        *self.unchecked = Eights::MAX;
        self.agents
    }
}

/// Writes [`Agent::advanced`] of each of `agents` to `next`, and returns those that are unchecked.
pub(super) fn advance(
    agents: &[Agent],
    steers: &[Vec2],
    next: &mut [Agent],
    config: &FlockConfig,
    dt: f32,
) -> Eights {
    let mut unchecked = dispatch!(config.simd.level(), simd => advance_lanes(simd, agents, steers, next, config, dt));
    for index in agents.len() / LANES * LANES..agents.len() {
        // A steer whose square is not finite counts as none.
        let steer = if is_measurable(steers[index]) { steers[index] } else { Vec2::ZERO };
        next[index] = agents[index].advanced(steer, &config.motor, dt);
        unchecked |= 1 << (index / LANES);
    }
    unchecked
}

/// The same for each whole eight, with the same bits.
#[inline(always)]
fn advance_lanes<S: Simd>(
    simd: S,
    agents: &[Agent],
    steers: &[Vec2],
    next: &mut [Agent],
    config: &FlockConfig,
    dt: f32,
) -> Eights {
    let (motor, area, mut unchecked) = (config.motor, config.space.reachable_area(), 0);
    let eights = agents.as_chunks().0.iter().zip(steers.as_chunks::<LANES>().0);
    for (index, ((agents, steers), next)) in eights.zip(next.as_chunks_mut::<LANES>().0).enumerate()
    {
        let [position, velocity] = Vec2x8::motion_of(simd, agents);
        let steer = Vec2x8::load(simd, steers);

        let wanted = velocity + steer.only(steer.length_squared().simd_lt(f32::INFINITY));
        let speed = wanted.length();
        let (mut heading, turns) = (wanted.over(speed), speed.simd_gt(motor.min_turning_speed()));
        if !turns.all_true() {
            heading = heading.if_else(turns, Vec2x8::from_fn(simd, |lane| agents[lane].heading));
        }
        let allowed = speed.max(motor.min_speed).min(motor.max_speed);
        let velocity = wanted.if_else(allowed.simd_eq(speed), heading * allowed);
        let position = position + velocity * dt;

        let is_valid = may_be_held([position, velocity, heading], &area);
        unchecked |= Eights::from(!is_valid.all_true()) << index;
        for (lane, next) in next.iter_mut().enumerate() {
            *next = Agent {
                position: position.lane(lane),
                velocity: velocity.lane(lane),
                heading: heading.lane(lane),
                ..agents[lane]
            };
        }
    }
    unchecked
}

/// The lanes whose position is in `area`, and whose velocity and heading are in range. It may say no
/// to a vector that is only near the limit.
#[inline(always)]
fn may_be_held<S: Simd>([position, velocity, heading]: [Vec2x8<S>; 3], area: &Area) -> mask32x8<S> {
    position.is_inside(area)
        & (velocity.x.abs() + velocity.y.abs()).simd_le(MAX_MAGNITUDE)
        & (heading.x.abs() + heading.y.abs()).simd_le(MAX_MAGNITUDE)
}

/// Leaves `next` as a flock may hold it, whatever a job did to those that are `unchecked`.
pub(super) fn mend(agents: &[Agent], next: &mut [Agent], unchecked: Eights, config: &FlockConfig) {
    let area = config.space.reachable_area();
    let eights = next.chunks_mut(LANES).zip(agents.chunks(LANES)).enumerate();
    dispatch!(config.simd.level(), simd => {
        for (index, (next, agents)) in eights {
            if unchecked >> index & 1 == 1 && !are_valid(simd, agents, next, &area) {
                mend_each(agents, next, &config.space);
            }
        }
    });
}

/// Whether there are eight, and each of `next` is in `area`, in range, and has its old id.
#[inline(always)]
fn are_valid<S: Simd>(simd: S, agents: &[Agent], next: &[Agent], area: &Area) -> bool {
    let Some((agents, next)) = agents.first_chunk().zip(next.first_chunk()) else { return false };
    let [position, velocity] = Vec2x8::motion_of(simd, next);
    let ((heading, ids), (_, old_ids)) =
        (Vec2x8::headings_and_ids(simd, next), Vec2x8::headings_and_ids(simd, agents));
    (may_be_held([position, velocity, heading], area) & ids.simd_eq(old_ids)).all_true()
}

#[inline(never)]
fn mend_each(agents: &[Agent], next: &mut [Agent], space: &Space) {
    for (next, agent) in next.iter_mut().zip(agents) {
        next.id = agent.id;
        if next.check().is_ok() { space.confine(next) } else { *next = *agent }
    }
}
