//! The flock's inner loop.
//!
//! Eight consecutive agents sit in the lanes, and each candidate is broadcast to all of them.
//! Nothing is ever added across lanes, so the order of summation is that of scalar code.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x8, u32x8};
use glam::Vec2;
use rand::RngExt;

use super::grid::{Grid, Group};
use super::lanes::{LANES, Vec2x8};
use super::totals::Totals;
use super::{Flock, LEAST_SQUARED};
use crate::ai::random::{Purpose, own_direction, stream};
use crate::ai::{Agent, Motor};

/// One tick's agents in cell order, shared by the jobs that steer them.
pub struct Survey<'a> {
    flock: Flock,
    agents: &'a [Agent],
    grid: &'a Grid,
    totals: Option<Totals>,
    tick: u64,
}

impl<'a> Survey<'a> {
    pub fn new(flock: Flock, sorted: &'a [Agent], grid: &'a Grid, tick: u64) -> Self {
        let totals = flock.uses_totals().then(|| Totals::of(sorted));
        Self { flock, agents: sorted, grid, totals, tick }
    }

    /// Fills `steers` for the agents from slot `first` on, and returns how many of them saw
    /// only a sample of their neighbours.
    ///
    /// Call it inside each parallel job: the instruction set is chosen here, and that choice
    /// does not follow a closure to another thread.
    pub fn steer(&self, first: usize, steers: &mut [Vec2]) -> usize {
        dispatch!(self.flock.simd.level(), simd => steer_groups(simd, self, first, steers))
    }
}

#[inline(always)]
fn steer_groups<S: Simd>(simd: S, survey: &Survey, first: usize, steers: &mut [Vec2]) -> usize {
    let (mut slot, end) = (first, first + steers.len());
    let mut sampled = 0;
    while slot < end {
        let group = survey.grid.group(survey.agents, slot..end.min(slot + LANES));
        let members = &survey.agents[group.slots.clone()];
        let mut sums = Sums::new(simd, members);

        let stride = stride(&group, survey.flock.rules.max_candidates);
        if stride > 1 {
            sums.add_sample(survey, &group, stride);
            sampled += members.len();
        } else if group.crosses_seam {
            sums.add_all::<true>(survey, &group);
        } else {
            sums.add_all::<false>(survey, &group);
        }

        let steer = sums.finish(simd, survey, members);
        for (lane, out) in steers[slot - first..][..members.len()].iter_mut().enumerate() {
            *out = steer.lane(lane);
        }
        slot = group.slots.end;
    }
    sampled
}

/// Taking every so-manyth candidate keeps a group within the limit.
#[inline(always)]
fn stride(group: &Group, max_candidates: u32) -> usize {
    let candidates: usize = group.candidates().iter().map(ExactSizeIterator::len).sum();
    let limit = max_candidates as usize;
    if limit == 0 || candidates <= limit { 1 } else { candidates.div_ceil(limit) }
}

/// The agent in a lane. A short group repeats its last one, whose extra results are dropped.
#[inline(always)]
fn member(members: &[Agent], lane: usize) -> &Agent {
    &members[lane.min(members.len() - 1)]
}

/// What eight agents have seen of their neighbours so far.
struct Sums<S: Simd> {
    id: u32x8<S>,
    position: Vec2x8<S>,
    away: Vec2x8<S>,
    velocities: Vec2x8<S>,
    offsets: Vec2x8<S>,
    nearest_squared: f32x8<S>,
}

impl<S: Simd> Sums<S> {
    #[inline(always)]
    fn new(simd: S, members: &[Agent]) -> Self {
        let zero = Vec2x8::splat(simd, Vec2::ZERO);
        Self {
            id: u32x8::from_fn(simd, |lane| member(members, lane).id),
            position: Vec2x8::from_fn(simd, |lane| member(members, lane).position),
            away: zero,
            velocities: zero,
            offsets: zero,
            nearest_squared: f32x8::splat(simd, f32::INFINITY),
        }
    }

    #[inline(always)]
    fn add_all<const SEAM: bool>(&mut self, survey: &Survey, group: &Group) {
        for run in group.candidates() {
            for other in &survey.agents[run.clone()] {
                self.add::<SEAM>(other, &survey.flock);
            }
        }
    }

    /// Candidates are in cell order, so an even stride through them is even in space too. Only
    /// the directions of the sums are used, so a sample needs no scaling up.
    #[inline(always)]
    fn add_sample(&mut self, survey: &Survey, group: &Group, stride: usize) {
        let mut random = stream(0, Purpose::Sampling, group.slots.start as u32, survey.tick);
        let mut next = random.random_range(0..stride as u32) as usize;
        for run in group.candidates() {
            let run = &survey.agents[run.clone()];
            while let Some(other) = run.get(next) {
                if group.crosses_seam {
                    self.add::<true>(other, &survey.flock);
                } else {
                    self.add::<false>(other, &survey.flock);
                }
                next += stride;
            }
            next -= run.len();
        }
    }

    #[inline(always)]
    fn add<const SEAM: bool>(&mut self, other: &Agent, Flock { rules, space, .. }: &Flock) {
        let simd = self.id.simd;
        let direct = Vec2x8::splat(simd, other.position) - self.position;
        let offset = if SEAM { direct.wrapped(space.size) } else { direct };
        // An agent is among its own candidates. At an infinite distance it is nobody's neighbour.
        let infinity = f32x8::splat(simd, f32::INFINITY);
        let squared = self.id.simd_eq(other.id).select(infinity, offset.length_squared());

        let close = squared.simd_lt(rules.separation_radius * rules.separation_radius);
        let near = squared.simd_lt(rules.radius * rules.radius);
        let push = f32x8::splat(simd, 1.0) / squared.max(LEAST_SQUARED);

        self.nearest_squared = self.nearest_squared.min(squared);
        self.away = self.away - offset * close.select(push, f32x8::splat(simd, 0.0));
        self.velocities = self.velocities + Vec2x8::splat(simd, other.velocity).only(near);
        self.offsets = self.offsets + offset.only(near);
    }

    /// Turns the three sums into one steer.
    #[inline(always)]
    fn finish(mut self, simd: S, survey: &Survey, members: &[Agent]) -> Vec2x8<S> {
        let Flock { rules, motor, .. } = &survey.flock;
        let shares_point = self.nearest_squared.simd_lt(rules.same_point * rules.same_point);
        if shares_point.any_true() {
            let own = Vec2x8::from_fn(simd, |lane| own_direction(member(members, lane).id));
            self.away = own.if_else(shares_point, self.away);
        }
        if let Some(totals) = &survey.totals {
            self.velocities =
                Vec2x8::from_fn(simd, |lane| totals.velocities(member(members, lane)));
            self.offsets = Vec2x8::from_fn(simd, |lane| totals.offsets(member(members, lane)));
        }
        let velocity = Vec2x8::from_fn(simd, |lane| member(members, lane).velocity);
        steer_along(self.away, velocity, motor) * rules.separation
            + steer_along(self.velocities, velocity, motor) * rules.alignment
            + steer_along(self.offsets, velocity, motor) * rules.cohesion
    }
}

/// [`Motor::steer_along`] the direction of `sum`, or nothing where the sum is 0.
#[inline(always)]
fn steer_along<S: Simd>(sum: Vec2x8<S>, velocity: Vec2x8<S>, motor: &Motor) -> Vec2x8<S> {
    let length = sum.length_squared().sqrt();
    let desired = sum.over(length) * motor.max_speed;
    (desired - velocity).limit(motor.max_change()).only(length.simd_gt(0.0))
}
