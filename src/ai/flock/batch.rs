//! One parallel job of a step: its agents, their steers, and their move.

use std::sync::atomic::{AtomicBool, Ordering};

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x8, mask32x8};
use glam::Vec2;

use super::config::FlockConfig;
use crate::ai::lanes::{JOB_SIZE, LANES, Vec2x8};
use crate::ai::vector::is_measurable;
use crate::neighbours::Neighbours;
use crate::{Agent, Area, MAX_MAGNITUDE, Motor, Space};

/// Some of the agents in the middle of [`Flock::step_batches`](super::Flock::step_batches).
///
/// A job adds to the [steers](Self::steers), and then calls [`Self::advance`]. If it does not, the
/// agents stay where they are. Afterwards the flock applies the rule of its edges, and any agent
/// that has been given a bad number stays as it was.
///
/// ```
/// use steerlab::behaviours::Wander;
/// use steerlab::rand::RngExt;
/// use steerlab::{Agent, Edges, Flock, FlockConfig, Space, Vec2, random};
///
/// let config = FlockConfig::new(Space::centred(Vec2::splat(2000.0), Edges::Wrap)?);
/// let mut flock = Flock::from_fn(config, 1000, |id| Agent::new(id, Vec2::ZERO, Vec2::ZERO))?;
/// let (wander, dt) = (Wander { distance: 120.0, radius: 45.0, jitter: 20.0 }, 1.0 / 60.0);
/// for step in 0..60 {
///     flock.step_batches(dt, step, |batch| {
///         let agents = batch.agents();
///         for (steer, agent) in batch.steers().iter_mut().zip(agents) {
///             *steer += wander.steer(agent, &config.motor, dt);
///         }
///         for agent in batch.advance() {
///             let random = random::stream(7, 0, agent.id, step).random();
///             wander.slide(agent, random, dt).expect("the numbers are good");
///         }
///     })?;
/// }
/// assert!(flock.within(Vec2::ZERO, 50.0).count() < 100);
/// # Ok::<(), steerlab::Error>(())
/// ```
#[derive(Debug)]
pub struct Batch<'a> {
    config: &'a FlockConfig,
    dt: f32,
    neighbours: &'a Neighbours<'a>,
    agents: &'a [Agent],
    steers: &'a mut [Vec2],
    /// Scratch, until `has_advanced`.
    next: &'a mut [Agent],
    has_advanced: bool,
    is_cancelled: bool,
}

impl<'a> Batch<'a> {
    /// The most agents in one batch.
    pub const MAX_LEN: usize = JOB_SIZE;

    /// The three slices have one length.
    #[inline]
    pub(super) fn new(
        config: &'a FlockConfig,
        dt: f32,
        neighbours: &'a Neighbours<'a>,
        agents: &'a [Agent],
        steers: &'a mut [Vec2],
        next: &'a mut [Agent],
    ) -> Self {
        Self {
            config,
            dt,
            neighbours,
            agents,
            steers,
            next,
            has_advanced: false,
            is_cancelled: false,
        }
    }

    /// The agents as they were before the step.
    #[inline]
    pub fn agents(&self) -> &'a [Agent] {
        self.agents
    }

    /// The whole flock as it was before the step.
    #[inline]
    pub fn neighbours(&self) -> &'a Neighbours<'a> {
        self.neighbours
    }

    /// One steer for each agent. It starts as the sum of the flock's rules, or zero without any.
    #[inline]
    pub fn steers(&mut self) -> &mut [Vec2] {
        self.steers
    }

    /// Ends a slow step early. The agents of the batches that have not yet begun stay where they
    /// are. Which those are depends on the threads, so the result is not repeatable.
    pub fn cancel_step(&mut self) {
        self.is_cancelled = true;
    }

    /// Does [`Agent::advance`] to each agent with its steer, and returns the moved agents for any
    /// last change. They keep their ids.
    pub fn advance(&mut self) -> &mut [Agent] {
        let Self { config: FlockConfig { motor, simd, .. }, dt, agents, .. } = *self;
        let (steers, next) = (&*self.steers, &mut *self.next);
        dispatch!(simd.level(), simd => advance_lanes(simd, agents, steers, next, motor, dt));
        for index in agents.len() / LANES * LANES..agents.len() {
            next[index] = agents[index].advanced(usable(steers[index]), motor, dt);
        }
        self.has_advanced = true;
        self.next
    }

    #[inline]
    pub(super) fn run(mut self, job: impl FnOnce(&mut Self), is_cancelled: &AtomicBool) {
        job(&mut self);
        if self.is_cancelled {
            is_cancelled.store(true, Ordering::Relaxed);
        }
        self.finish();
    }

    /// Leaves `next` as a flock may hold it, whatever the job did.
    fn finish(self) {
        let Self { config: FlockConfig { space, simd, .. }, agents, next, .. } = self;
        if !self.has_advanced {
            return next.copy_from_slice(agents);
        }
        let area = space.reachable_area();
        let ((next, next_rest), (agents, rest)) = (next.as_chunks_mut(), agents.as_chunks());
        mend(rest, next_rest, space);
        dispatch!(simd.level(), simd => {
            for (next, agents) in next.iter_mut().zip(agents) {
                if !are_valid(simd, agents, next, &area) {
                    mend(agents, next, space);
                }
            }
        });
    }
}

/// A steer whose square is not finite counts as none.
#[inline]
fn usable(steer: Vec2) -> Vec2 {
    if is_measurable(steer) { steer } else { Vec2::ZERO }
}

/// [`Agent::advanced`] for each whole eight of `agents`, with the same bits.
#[inline(always)]
fn advance_lanes<S: Simd>(
    simd: S,
    agents: &[Agent],
    steers: &[Vec2],
    next: &mut [Agent],
    motor: &Motor,
    dt: f32,
) {
    let eights = agents.as_chunks().0.iter().zip(steers.as_chunks::<LANES>().0);
    for ((agents, steers), next) in eights.zip(next.as_chunks_mut::<LANES>().0) {
        let [position, velocity] = Vec2x8::motion_of(simd, agents);
        let heading = Vec2x8::from_fn(simd, |lane| agents[lane].heading);
        let steer = Vec2x8::from_fn(simd, |lane| steers[lane]);

        let wanted = velocity + steer.only(steer.length_squared().simd_lt(f32::INFINITY));
        let speed = wanted.length_squared().sqrt();
        let heading = wanted.over(speed).if_else(speed.simd_gt(motor.min_turning_speed()), heading);
        let allowed = speed.max(motor.min_speed).min(motor.max_speed);
        let velocity = wanted.if_else(allowed.simd_eq(speed), heading * allowed);
        let position = position + velocity * dt;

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

/// Whether each of `next` is in `area`, in range, and has its old id. Here the lanes hold the
/// fields of one agent, so an agent takes two comparisons.
#[inline(always)]
fn are_valid<S: Simd>(
    simd: S,
    agents: &[Agent; LANES],
    next: &[Agent; LANES],
    area: &Area,
) -> bool {
    let fields = |position: Vec2, velocity: Vec2, heading: Vec2| {
        // With the velocity twice, each half is one load.
        let [a, b, c] = [position, velocity, heading];
        f32x8::load_array(simd, [a.x, a.y, b.x, b.y, b.x, b.y, c.x, c.y])
    };
    let limit = Vec2::splat(MAX_MAGNITUDE);
    let (min, max) = (fields(area.min, -limit, -limit), fields(area.max, limit, limit));
    let (mut in_range, mut changed_ids) = (mask32x8::splat(simd, true), 0);
    for (next, agent) in next.iter().zip(agents) {
        let fields = fields(next.position, next.velocity, next.heading);
        in_range &= fields.simd_ge(min) & fields.simd_le(max);
        changed_ids |= next.id ^ agent.id;
    }
    in_range.all_true() && changed_ids == 0
}

#[inline(never)]
fn mend(agents: &[Agent], next: &mut [Agent], space: &Space) {
    for (next, agent) in next.iter_mut().zip(agents) {
        next.id = agent.id;
        if next.check().is_ok() { space.confine(next) } else { *next = *agent }
    }
}
