//! The steers of one job's agents: group them in eights, sum what each group sees, and turn the
//! sums into steers.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u32x8};
use glam::Vec2;

use super::grid::{Grid, Group};
use super::lanes::{LANES, Vec2x8, eight};
use super::sums::{Sums, sample};
use super::totals::Totals;
use super::{Flock, JOB, all_pairs};
use crate::ai::random::own_direction;
use crate::ai::{Agent, Motor};

/// One tick's agents in cell order, shared by the jobs that steer them.
pub struct Survey<'a> {
    flock: Flock,
    agents: &'a [Agent],
    grid: &'a Grid,
    totals: Option<Totals>,
    tick: u64,
}

/// What one agent makes of its neighbours.
pub struct Outlook {
    /// Those that it looks at. Some are beyond its radii, and it may be among them itself.
    pub candidates: Vec<Agent>,
    /// Whether they are only a sample.
    pub is_sample: bool,
    /// As from [`all_pairs::pulls`].
    pub pulls: [Vec2; 3],
}

impl<'a> Survey<'a> {
    pub fn new(flock: Flock, sorted: &'a [Agent], grid: &'a Grid, tick: u64) -> Self {
        let totals = flock.uses_totals().then(|| Totals::of(sorted));
        Self { flock, agents: sorted, grid, totals, tick }
    }

    /// Fills `steers` for one job's agents, from slot `first` on, and returns how many of them saw
    /// only a sample of their neighbours.
    ///
    /// Call it inside each parallel job: the instruction set is chosen here, and that choice
    /// does not follow a closure to another thread.
    pub fn steer(&self, first: usize, steers: &mut [Vec2]) -> usize {
        dispatch!(self.flock.simd.level(), simd => self.steer_groups(simd, first, steers))
    }

    #[inline(always)]
    fn steer_groups<S: Simd>(&self, simd: S, first: usize, steers: &mut [Vec2]) -> usize {
        let Self { flock, agents, grid, tick, .. } = *self;
        let (mut slot, end) = (first, first + steers.len());
        let (mut sampled, mut spare) = (0, Default::default());
        while slot < end {
            let group = grid.group(agents, slot..end.min(slot + LANES));
            let members = eight(&agents[group.slots.clone()], &mut spare);
            let [position, velocity] = Vec2x8::motion_of(simd, members);
            let mut sums = Sums::new(u32x8::from_fn(simd, |lane| members[lane].id), position);
            match stride(&group, flock.rules.max_candidates) {
                1 => sums.add_all(agents, &group, &flock),
                stride => {
                    sums.add_sample(agents, &group, &flock, stride, tick);
                    sampled += group.slots.len();
                }
            }
            // The next group writes over the spare lanes of a short one.
            self.decide(simd, sums, members, velocity).store(&mut steers[slot - first..]);
            slot = group.slots.end;
        }
        sampled
    }

    /// What [`Self::steer`] sees for the agent in `slot`, in scalar code.
    pub fn outlook(&self, slot: usize) -> Outlook {
        let Self { flock, agents, grid, tick, .. } = *self;
        // A sample is drawn for a whole group, and the groups are counted off from the job's start.
        let first = slot / JOB * JOB;
        let group_at =
            |start| grid.group(agents, start..agents.len().min(first + JOB).min(start + LANES));
        let mut group = group_at(first);
        while group.slots.end <= slot {
            group = group_at(group.slots.end);
        }
        let stride = stride(&group, flock.rules.max_candidates);
        let candidates = Vec::from_iter(sample(agents, &group, stride, tick).flatten().copied());
        let agent = &agents[slot];
        let mut pulls = all_pairs::pulls(agent, &candidates, &flock);
        if let Some(totals) = &self.totals {
            pulls = [pulls[0], totals.velocities(agent), totals.offsets(agent)];
        }
        Outlook { candidates, is_sample: stride > 1, pulls }
    }

    /// Turns the three sums into one steer.
    #[inline(always)]
    fn decide<S: Simd>(
        &self,
        simd: S,
        mut sums: Sums<S>,
        members: &[Agent; LANES],
        velocity: Vec2x8<S>,
    ) -> Vec2x8<S> {
        let Flock { rules, motor, .. } = &self.flock;
        let shares_point = sums.nearest.within(rules.same_point);
        if shares_point.any_true() {
            let own = Vec2x8::from_fn(simd, |lane| own_direction(members[lane].id));
            sums.away = own.if_else(shares_point, sums.away);
        }
        if let Some(totals) = &self.totals {
            sums.velocities = Vec2x8::from_fn(simd, |lane| totals.velocities(&members[lane]));
            sums.offsets = Vec2x8::from_fn(simd, |lane| totals.offsets(&members[lane]));
        }
        steer_along(sums.away, velocity, motor) * rules.separation
            + steer_along(sums.velocities, velocity, motor) * rules.alignment
            + steer_along(sums.offsets, velocity, motor) * rules.cohesion
    }
}

/// Taking every so-manyth candidate keeps a group within the limit.
#[inline(always)]
fn stride(group: &Group, max_candidates: u32) -> usize {
    let candidates: usize = group.candidates().iter().map(ExactSizeIterator::len).sum();
    let limit = max_candidates as usize;
    if limit == 0 || candidates <= limit { 1 } else { candidates.div_ceil(limit) }
}

/// [`Motor::steer_along`] the direction of `sum`, or nothing where the sum is 0.
#[inline(always)]
fn steer_along<S: Simd>(sum: Vec2x8<S>, velocity: Vec2x8<S>, motor: &Motor) -> Vec2x8<S> {
    let length = sum.length_squared().sqrt();
    let desired = sum.over(length) * motor.max_speed;
    (desired - velocity).limit(motor.max_change()).only(length.simd_gt(0.0))
}
