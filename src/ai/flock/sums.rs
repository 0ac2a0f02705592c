//! The flock's inner loop.
//!
//! Eight consecutive agents sit in the lanes, and each candidate is broadcast to all of them.
//! Nothing is ever added across lanes, so the order of summation is that of scalar code.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, u32x8};
use glam::Vec2;
use rand::RngExt;

use crate::ai::behaviours::flocking::MIN_DISTANCE_SQUARED;
use crate::ai::lanes::{LANES, Squares, Vec2x8, ones};
use crate::ai::neighbours::grid::LaneBatch;
use crate::behaviours::FlockRules;
use crate::{Agent, Space, random};

/// The random stream of the samples. Saved runs depend on this number.
const SAMPLING_STREAM: u64 = 3;

/// Which special cases a loop checks for. Each costs time, so the loop is compiled once for each.
type Checks = u8;
const NO_CHECKS: Checks = 0;
/// The candidates include the agents in the lanes.
const CHECK_SELF: Checks = 1;
/// That, and either all or none are across the seam.
const SHARED_LAP: Checks = 2;
/// Any may be across the seam, or at no distance at all.
const ALL_CHECKS: Checks = 3;

/// The field of view of eight agents. The loop is compiled for each kind, so that seeing all round
/// costs nothing.
pub trait View<S: Simd>: Copy {
    /// The squared distances to another agent, made infinite in the lanes that cannot see it.
    fn seen(&self, offset: Vec2x8<S>, squared: f32x8<S>) -> f32x8<S>;
}

#[derive(Clone, Copy)]
pub struct AllRound;

impl<S: Simd> View<S> for AllRound {
    #[inline(always)]
    fn seen(&self, _: Vec2x8<S>, squared: f32x8<S>) -> f32x8<S> {
        squared
    }
}

#[derive(Clone, Copy)]
pub struct Cone<S: Simd> {
    heading: Vec2x8<S>,
    /// As [`FlockRules::view_cosine`] gives it.
    cosine: f32,
}

impl<S: Simd> Cone<S> {
    #[inline(always)]
    pub fn new(simd: S, members: &[Agent; LANES], cosine: f32) -> Self {
        Self { heading: Vec2x8::from_fn(simd, |lane| members[lane].heading), cosine }
    }
}

impl<S: Simd> View<S> for Cone<S> {
    #[inline(always)]
    fn seen(&self, offset: Vec2x8<S>, squared: f32x8<S>) -> f32x8<S> {
        let ahead = self.heading.x * offset.x + self.heading.y * offset.y;
        let is_in_view = (ahead * ahead.abs()).simd_ge(squared * self.cosine);
        is_in_view.select(squared, f32x8::splat(squared.simd, f32::INFINITY))
    }
}

/// What eight agents have seen of their neighbours so far.
#[derive(Clone, Copy)]
pub struct Sums<S: Simd, V> {
    view: V,
    id: u32x8<S>,
    position: Vec2x8<S>,
    pub away: Vec2x8<S>,
    pub velocities: Vec2x8<S>,
    pub offsets: Vec2x8<S>,
    pub nearest: Squares<S>,
}

impl<S: Simd, V: View<S>> Sums<S, V> {
    #[inline(always)]
    pub fn new(id: u32x8<S>, position: Vec2x8<S>, view: V) -> Self {
        let simd = id.simd;
        let zero = Vec2x8::splat(simd, Vec2::ZERO);
        Self {
            view,
            id,
            position,
            away: zero,
            velocities: zero,
            offsets: zero,
            nearest: Squares::new(f32x8::splat(simd, f32::INFINITY)),
        }
    }

    #[inline(always)]
    pub fn add_all(
        &mut self,
        agents: &[Agent],
        batch: &LaneBatch,
        rules: &FlockRules,
        space: &Space,
    ) {
        let others = |run: &Range<usize>| agents[run.clone()].iter();
        match batch.candidates() {
            runs if needs_all_checks(batch, rules) => {
                for run in runs {
                    self.add_each::<ALL_CHECKS>(others(run), rules, space);
                }
            }
            runs if batch.crosses_seam => {
                for run in runs {
                    self.add_each::<SHARED_LAP>(others(run), rules, space);
                }
            }
            [below, own, above] => {
                self.add_each::<NO_CHECKS>(others(below), rules, space);
                self.add_each::<CHECK_SELF>(others(own), rules, space);
                self.add_each::<NO_CHECKS>(others(above), rules, space);
            }
            runs => {
                for run in runs {
                    self.add_each::<CHECK_SELF>(others(run), rules, space);
                }
            }
        }
    }

    /// Only the directions of the sums are used, so a sample needs no scaling up.
    #[inline(always)]
    pub fn add_sample(
        &mut self,
        agents: &[Agent],
        batch: &LaneBatch,
        rules: &FlockRules,
        space: &Space,
        stride: usize,
        sample_seed: u64,
    ) {
        for others in sample(agents, batch, stride, sample_seed) {
            if needs_all_checks(batch, rules) {
                self.add_each::<ALL_CHECKS>(others, rules, space);
            } else if batch.crosses_seam {
                self.add_each::<SHARED_LAP>(others, rules, space);
            } else {
                self.add_each::<CHECK_SELF>(others, rules, space);
            }
        }
    }

    #[inline(always)]
    fn add_each<'a, const CHECKS: Checks>(
        &mut self,
        others: impl Iterator<Item = &'a Agent> + Clone,
        rules: &FlockRules,
        space: &Space,
    ) {
        if !cfg!(target_family = "wasm") {
            return self.add_in_all_lanes::<CHECKS>(others, rules, space);
        }
        // WebAssembly's vectors have four lanes, and the sums of eight overflow the registers. So the
        // loop runs twice, and the compiler leaves out the half of each that is not kept.
        let mut low = *self;
        low.add_in_all_lanes::<CHECKS>(others.clone(), rules, space);
        self.add_in_all_lanes::<CHECKS>(others, rules, space);
        self.away = self.away.with_low_half_of(low.away);
        self.velocities = self.velocities.with_low_half_of(low.velocities);
        self.offsets = self.offsets.with_low_half_of(low.offsets);
        self.nearest = self.nearest.with_low_half_of(low.nearest);
    }

    #[inline(always)]
    fn add_in_all_lanes<'a, const CHECKS: Checks>(
        &mut self,
        others: impl Iterator<Item = &'a Agent> + Clone,
        rules: &FlockRules,
        space: &Space,
    ) {
        let simd = self.id.simd;
        let direct =
            others.clone().next().map_or(Vec2::ZERO, |it| it.position - self.position.lane(0));
        let is_across = direct.abs().cmpgt(space.size() * 0.5);
        let lap =
            Vec2x8::splat(simd, Vec2::select(is_across, space.size().copysign(direct), Vec2::ZERO));
        for other in others {
            let direct = Vec2x8::splat(simd, other.position) - self.position;
            let offset = match CHECKS {
                SHARED_LAP => direct - lap,
                ALL_CHECKS if space.wraps() => direct.wrapped(space.size()),
                _ => direct,
            };
            let mut squared = offset.length_squared();
            if CHECKS != NO_CHECKS {
                // At an infinite distance, an agent is not its own neighbour.
                squared =
                    self.id.simd_eq(other.id).select(f32x8::splat(simd, f32::INFINITY), squared);
            }
            let divisor =
                if CHECKS == ALL_CHECKS { squared.max(MIN_DISTANCE_SQUARED) } else { squared };
            let seen = Squares::new(self.view.seen(offset, squared));
            let (close, near) = (seen.within(rules.separation_radius), seen.within(rules.radius));

            self.nearest = self.nearest.min(Squares::new(squared));
            self.away = self.away - offset * (ones(simd, close) / divisor);
            self.velocities = self.velocities.plus_where(near, Vec2x8::splat(simd, other.velocity));
            self.offsets = self.offsets.plus_where(near, offset);
        }
    }
}

/// Every `stride`th of a batch's candidates, run by run. They are in cell order, so an even stride
/// through them is even in space too.
#[inline(always)]
pub fn sample<'a>(
    agents: &'a [Agent],
    batch: &LaneBatch,
    stride: usize,
    sample_seed: u64,
) -> impl Iterator<Item = impl Iterator<Item = &'a Agent> + Clone> {
    let mut random = random::stream(0, SAMPLING_STREAM, batch.slots.start as u32, sample_seed);
    let mut next = random.random_range(0..stride as u32) as usize;
    batch.candidates().iter().map(move |run| {
        let others = agents[run.clone()].get(next..).unwrap_or_default().iter().step_by(stride);
        next = next + others.len() * stride - run.len();
        others
    })
}

/// Dividing by a distance of 0 spoils the sum for separation. That does no harm while sharing a
/// point is a case of its own, which replaces that sum.
#[inline(always)]
fn needs_all_checks(batch: &LaneBatch, rules: &FlockRules) -> bool {
    (batch.crosses_seam && !batch.is_narrow)
        || rules.same_point * rules.same_point < MIN_DISTANCE_SQUARED
}
