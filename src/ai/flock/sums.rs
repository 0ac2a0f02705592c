//! The flock's inner loop.
//!
//! Eight consecutive agents sit in the lanes, and each candidate is broadcast to all of them.
//! Nothing is ever added across lanes, so the order of summation is that of scalar code.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, u32x8};
use glam::Vec2;
use rand::RngExt;

use super::grid::Group;
use super::lanes::{Squares, Vec2x8, ones};
use super::{Flock, LEAST_SQUARED};
use crate::ai::Agent;
use crate::ai::random::{Purpose, stream};

/// What a loop must watch for. Each costs time, so there is a copy of the loop for each answer.
type Care = u8;
const PLAIN: Care = 0;
/// The candidates include the agents in the lanes.
const THEMSELVES: Care = 1;
/// That, and some may be across the seam, or at no distance at all.
const EVERYTHING: Care = 2;

/// What eight agents have seen of their neighbours so far.
pub struct Sums<S: Simd> {
    id: u32x8<S>,
    position: Vec2x8<S>,
    pub away: Vec2x8<S>,
    pub velocities: Vec2x8<S>,
    pub offsets: Vec2x8<S>,
    pub nearest: Squares<S>,
}

impl<S: Simd> Sums<S> {
    #[inline(always)]
    pub fn new(id: u32x8<S>, position: Vec2x8<S>) -> Self {
        let simd = id.simd;
        let zero = Vec2x8::splat(simd, Vec2::ZERO);
        Self {
            id,
            position,
            away: zero,
            velocities: zero,
            offsets: zero,
            nearest: Squares::new(f32x8::splat(simd, f32::INFINITY)),
        }
    }

    #[inline(always)]
    pub fn add_all(&mut self, agents: &[Agent], group: &Group, flock: &Flock) {
        let others = |run: &Range<usize>| agents[run.clone()].iter();
        match group.candidates() {
            runs if needs_every_care(group, flock) => {
                for run in runs {
                    self.add_each::<EVERYTHING>(others(run), flock);
                }
            }
            [below, own, above] => {
                self.add_each::<PLAIN>(others(below), flock);
                self.add_each::<THEMSELVES>(others(own), flock);
                self.add_each::<PLAIN>(others(above), flock);
            }
            runs => {
                for run in runs {
                    self.add_each::<THEMSELVES>(others(run), flock);
                }
            }
        }
    }

    /// Only the directions of the sums are used, so a sample needs no scaling up.
    #[inline(always)]
    pub fn add_sample(
        &mut self,
        agents: &[Agent],
        group: &Group,
        flock: &Flock,
        stride: usize,
        tick: u64,
    ) {
        for others in sample(agents, group, stride, tick) {
            if needs_every_care(group, flock) {
                self.add_each::<EVERYTHING>(others, flock);
            } else {
                self.add_each::<THEMSELVES>(others, flock);
            }
        }
    }

    #[inline(always)]
    fn add_each<'a, const CARE: Care>(
        &mut self,
        others: impl Iterator<Item = &'a Agent>,
        Flock { rules, space, .. }: &Flock,
    ) {
        let simd = self.id.simd;
        for other in others {
            let direct = Vec2x8::splat(simd, other.position) - self.position;
            let offset =
                if CARE == EVERYTHING && space.wraps { direct.wrapped(space.size) } else { direct };
            let mut squared = offset.length_squared();
            if CARE != PLAIN {
                // At an infinite distance, an agent is not its own neighbour.
                squared =
                    self.id.simd_eq(other.id).select(f32x8::splat(simd, f32::INFINITY), squared);
            }
            let divisor = if CARE == EVERYTHING { squared.max(LEAST_SQUARED) } else { squared };
            let squared = Squares::new(squared);
            let (close, near) =
                (squared.within(rules.separation_radius), squared.within(rules.radius));

            self.nearest = self.nearest.min(squared);
            self.away = self.away - offset * (ones(simd, close) / divisor);
            self.velocities = self.velocities.plus_where(near, Vec2x8::splat(simd, other.velocity));
            self.offsets = self.offsets.plus_where(near, offset);
        }
    }
}

/// Every `stride`th of a group's candidates, run by run. They are in cell order, so an even stride
/// through them is even in space too.
#[inline(always)]
pub fn sample<'a>(
    agents: &'a [Agent],
    group: &Group,
    stride: usize,
    tick: u64,
) -> impl Iterator<Item = impl Iterator<Item = &'a Agent>> {
    let mut random = stream(0, Purpose::Sampling, group.slots.start as u32, tick);
    let mut next = random.random_range(0..stride as u32) as usize;
    group.candidates().iter().map(move |run| {
        let others = agents[run.clone()].get(next..).unwrap_or_default().iter().step_by(stride);
        next = next + others.len() * stride - run.len();
        others
    })
}

/// Dividing by a distance of 0 spoils the sum for separation. That does no harm while sharing a
/// point is a case of its own, which replaces that sum.
#[inline(always)]
fn needs_every_care(group: &Group, Flock { rules, .. }: &Flock) -> bool {
    group.crosses_seam || rules.same_point * rules.same_point < LEAST_SQUARED
}
