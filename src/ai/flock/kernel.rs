//! The flocking steers of one job's agents: take them eight at a time, sum what those eight see,
//! and turn the sums into steers.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u32x8};
use glam::{DVec2, Vec2};

use super::config::FlockConfig;
use super::sums::{AllRound, Cone, Sums, View, sample};
use crate::ai::lanes::{JOB_SIZE, LANES, Vec2x8, eight};
use crate::ai::neighbours::grid::{Grid, LaneBatch};
use crate::behaviours::{FlockRules, NeighbourSums};
use crate::{Agent, Motor, SimdLevel, Space};

/// A [`FlockConfig`] that has rules, and the length of the step.
#[derive(Clone, Copy, Debug)]
pub struct KernelConfig {
    pub rules: FlockRules,
    pub motor: Motor,
    pub space: Space,
    pub max_candidates: u32,
    pub simd: SimdLevel,
    pub dt: f32,
}

impl KernelConfig {
    pub fn new(config: &FlockConfig, dt: f32) -> Option<Self> {
        let FlockConfig { rules, motor, space, max_candidates, simd } = *config;
        Some(Self { rules: rules?, motor, space, max_candidates, simd, dt })
    }

    /// When every agent is a neighbour, one total serves them all. In a space that wraps it cannot,
    /// since the shortest offset depends on where it is taken from, and nor with a field of view.
    pub fn uses_totals(&self) -> bool {
        self.rules.radius.is_infinite() && !self.space.wraps() && self.rules.view_angle == 360.0
    }

    /// Whether the rules are there only to have the agents sorted.
    pub fn only_sorts(&self) -> bool {
        self.rules == FlockRules::sorting_only(self.rules.separation_radius)
    }

    /// How far apart two agents can be and still have to be looked at as a pair.
    pub fn reach(&self) -> f32 {
        let radius = if self.uses_totals() { 0.0 } else { self.rules.radius };
        radius.max(self.rules.separation_radius).max(self.rules.same_point)
    }
}

/// What one agent sees of the others in a step.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Neighbourhood {
    /// The agents that it looks at. Some are beyond its radii, and it may be among them itself.
    pub candidates: Vec<Agent>,
    /// Whether the candidates are only a sample of a crowd.
    pub is_sample: bool,
    /// What its neighbours add up to. [`FlockRules::steers`] turns these into the three steers.
    pub sums: NeighbourSums,
}

/// One step's agents in cell order, shared by the jobs that steer them.
pub struct FlockKernel<'a> {
    config: KernelConfig,
    agents: &'a [Agent],
    grid: &'a Grid,
    totals: Option<Totals>,
    sample_seed: u64,
}

impl<'a> FlockKernel<'a> {
    pub fn new(
        config: KernelConfig,
        sorted: &'a [Agent],
        grid: &'a Grid,
        sample_seed: u64,
    ) -> Self {
        let totals = config.uses_totals().then(|| Totals::of(sorted));
        Self { config, agents: sorted, grid, totals, sample_seed }
    }

    /// Fills `steers` for one job's agents, from slot `first` on, and returns how many of them saw
    /// only a sample of their neighbours.
    ///
    /// Call it inside each parallel job: the instruction set is chosen here, and that choice
    /// does not follow a closure to another thread.
    pub fn steer(&self, first: usize, steers: &mut [Vec2]) -> usize {
        let level = self.config.simd.level();
        match self.config.rules.view_cosine() {
            None => dispatch!(level, simd => self.steer_lanes(simd, first, steers, |_| AllRound)),
            Some(cosine) => dispatch!(level, simd => {
                self.steer_lanes(simd, first, steers, |members| Cone::new(simd, members, cosine))
            }),
        }
    }

    #[inline(always)]
    fn steer_lanes<S: Simd, V: View<S>>(
        &self,
        simd: S,
        first: usize,
        steers: &mut [Vec2],
        view: impl Fn(&[Agent; LANES]) -> V,
    ) -> usize {
        let Self { config, agents, grid, sample_seed, .. } = *self;
        let KernelConfig { rules, space, max_candidates, .. } = &config;
        let (mut slot, end) = (first, first + steers.len());
        let (mut sampled, mut spare) = (0, Default::default());
        while slot < end {
            let batch = grid.lane_batch(agents, slot..end.min(slot + LANES));
            let members = eight(&agents[batch.slots.clone()], &mut spare);
            let [position, velocity] = Vec2x8::motion_of(simd, members);
            let ids = u32x8::from_fn(simd, |lane| members[lane].id);
            let mut sums = Sums::new(ids, position, view(members));
            match stride(&batch, *max_candidates) {
                1 => sums.add_all(agents, &batch, rules, space),
                stride => {
                    sums.add_sample(agents, &batch, rules, space, stride, sample_seed);
                    sampled += batch.slots.len();
                }
            }
            // The next batch writes over the spare lanes of a short one.
            self.total_steer(simd, sums, members, velocity).store(&mut steers[slot - first..]);
            slot = batch.slots.end;
        }
        sampled
    }

    /// What [`Self::steer`] sees for the agent in `slot`, in scalar code.
    pub fn neighbourhood(&self, slot: usize) -> Neighbourhood {
        let Self { config, agents, grid, sample_seed, .. } = *self;
        // A sample is drawn for a whole batch, and the batches are counted from the job's start.
        let first = slot / JOB_SIZE * JOB_SIZE;
        let batch_at = |start| {
            grid.lane_batch(agents, start..agents.len().min(first + JOB_SIZE).min(start + LANES))
        };
        let mut batch = batch_at(first);
        while batch.slots.end <= slot {
            batch = batch_at(batch.slots.end);
        }
        let stride = stride(&batch, config.max_candidates);
        let candidates =
            Vec::from_iter(sample(agents, &batch, stride, sample_seed).flatten().copied());
        let agent = &agents[slot];
        let mut sums = config.rules.sums(agent, &candidates, &config.space);
        if let Some(totals) = &self.totals {
            (sums.velocities, sums.offsets) = (totals.velocities(agent), totals.offsets(agent));
        }
        Neighbourhood { candidates, is_sample: stride > 1, sums }
    }

    /// Turns the three sums into one steer.
    #[inline(always)]
    fn total_steer<S: Simd>(
        &self,
        simd: S,
        mut sums: Sums<S, impl View<S>>,
        members: &[Agent; LANES],
        velocity: Vec2x8<S>,
    ) -> Vec2x8<S> {
        let KernelConfig { rules, motor, dt, .. } = &self.config;
        let shares_point = sums.nearest.within(rules.same_point);
        if shares_point.any_true() {
            let fallback = Vec2x8::from_fn(simd, |lane| members[lane].fallback_direction());
            sums.away = fallback.if_else(shares_point, sums.away);
        }
        if let Some(totals) = &self.totals {
            sums.velocities = Vec2x8::from_fn(simd, |lane| totals.velocities(&members[lane]));
            sums.offsets = Vec2x8::from_fn(simd, |lane| totals.offsets(&members[lane]));
        }
        steer_along(sums.away, velocity, motor, *dt) * rules.separation
            + steer_along(sums.velocities, velocity, motor, *dt) * rules.alignment
            + steer_along(sums.offsets, velocity, motor, *dt) * rules.cohesion
    }
}

/// The step from one sampled candidate to the next that keeps a batch within the limit.
#[inline(always)]
fn stride(batch: &LaneBatch, max_candidates: u32) -> usize {
    let candidates: usize = batch.candidates().iter().map(ExactSizeIterator::len).sum();
    let limit = max_candidates as usize;
    if limit == 0 || candidates <= limit { 1 } else { candidates.div_ceil(limit) }
}

/// [`Motor::steer_along`] the direction of `sum`, or nothing where the sum is 0.
#[inline(always)]
fn steer_along<S: Simd>(sum: Vec2x8<S>, velocity: Vec2x8<S>, motor: &Motor, dt: f32) -> Vec2x8<S> {
    let length = sum.length();
    let desired = sum.over(length) * motor.max_speed;
    (desired - velocity).limit(motor.max_change(dt)).only(length.simd_gt(0.0))
}

/// The sums over all agents, for an infinite radius. They are in `f64`, because taking one agent
/// back out of a large `f32` sum would leave mostly rounding error.
#[derive(Clone, Copy, Default)]
struct Totals {
    position: DVec2,
    velocity: DVec2,
    count: f64,
}

impl Totals {
    /// Halves the slice whatever the number of threads, so the order of summation is fixed.
    fn of(agents: &[Agent]) -> Self {
        if agents.len() > JOB_SIZE {
            let (left, right) = agents.split_at(agents.len() / 2);
            let (left, right) = rayon::join(|| Self::of(left), || Self::of(right));
            return left.plus(right);
        }
        let one = |agent: &Agent| Self {
            position: agent.position.as_dvec2(),
            velocity: agent.velocity.as_dvec2(),
            count: 1.0,
        };
        agents.iter().map(one).fold(Self::default(), Self::plus)
    }

    fn plus(self, other: Self) -> Self {
        Self {
            position: self.position + other.position,
            velocity: self.velocity + other.velocity,
            count: self.count + other.count,
        }
    }

    /// The sum of the velocities of all the other agents.
    fn velocities(&self, agent: &Agent) -> Vec2 {
        (self.velocity - agent.velocity.as_dvec2()).as_vec2()
    }

    /// The sum of the offsets to all the other agents.
    fn offsets(&self, agent: &Agent) -> Vec2 {
        (self.position - agent.position.as_dvec2() * self.count).as_vec2()
    }
}
