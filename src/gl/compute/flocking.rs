//! The first half of a tick: sorting the agents, and all but the last pass over their neighbours.

use std::ops::ControlFlow;

use steerlab::FlockConfig;
use steerlab::behaviours::FlockRules;
use steerlab::flock::{Batch, SearchPlan};

use super::crowding::Crowding;
use super::kernels::{Buffers, Kernels, Work};
use super::records::{SUMS_BYTES, TOTAL_BYTES};
use super::sort::{Sorted, set_grid, sort};
use super::uniforms::Uniforms;
use super::{GpuError, Unfinished};
use crate::gl::render::Buffer;
use crate::model::random::Purpose;

/// An invocation takes no more candidates than this in one dispatch.
const CANDIDATES_PER_PASS: u32 = 4096;

/// A flock that has rules, in one tick.
pub struct Search {
    count: u32,
    rules: FlockRules,
    plan: SearchPlan,
    /// The most that any agent has.
    candidates: u32,
    pub uniforms: Uniforms,
}

/// How far the passes before the step have got.
#[derive(Default)]
pub struct Passes {
    pub sums: Option<Buffer>,
    /// What the last pass needs beside those of the [`Search`].
    pub uniforms: Uniforms,
    /// How many there are, with the last.
    pub count: u32,
    pub candidates_each: u32,
}

impl Search {
    /// `None` if the flock has no rules.
    pub fn new(config: &FlockConfig, count: u32, dt: f32, tick: u64) -> Option<Self> {
        let (rules, plan) = config.rules.zip(config.search_plan(count as usize))?;
        let limit = Some(config.max_candidates).filter(|limit| (1..count).contains(limit));
        let radius = if plan.uses_totals { 0.0 } else { rules.radius };
        let close = rules.separation_radius.max(rules.same_point);
        let mut uniforms = Uniforms::of_flock(config, count, dt);
        set_grid(&mut uniforms, &plan, &config.space);
        uniforms
            .set("is_sorted", true)
            .set("max_candidates", limit.unwrap_or(0))
            .set_stream("sampling_key", 0, Purpose::Sampling, tick)
            .set("rules.radius_squared", radius * radius)
            .set("rules.close_squared", close * close)
            .set("rules.same_point_squared", rules.same_point * rules.same_point)
            .set("rules.sees_all_round", plan.view_cosine.is_none())
            .set("rules.view_cosine", plan.view_cosine.unwrap_or(0.0))
            .set("rules.separation", rules.separation)
            .set("rules.alignment", rules.alignment)
            .set("rules.cohesion", rules.cohesion);
        Some(Self { count, rules, plan, candidates: limit.unwrap_or(count), uniforms })
    }

    pub fn uses_totals(&self) -> bool {
        self.plan.uses_totals
    }

    pub fn sort(
        &self,
        kernels: &Kernels,
        agents: &Buffer,
        summary: &Buffer,
        limits: &Crowding,
    ) -> Result<Sorted, Unfinished> {
        sort(kernels, agents, &self.plan, &self.uniforms, summary, limits.fullest_cell)
    }

    /// `None` if the rules are there only to have the agents sorted.
    pub fn early_passes(
        &self,
        kernels: &Kernels,
        buffers: &Buffers,
        limits: &Crowding,
        progress: &dyn Fn(usize) -> ControlFlow<()>,
    ) -> Result<Option<Passes>, Unfinished> {
        if self.rules == FlockRules::sorting_only(self.rules.separation_radius) {
            return Ok(None);
        }
        let each = self.candidates.min(CANDIDATES_PER_PASS);
        let count = self.candidates.min(limits.most_candidates).div_ceil(each);
        let sums = (count > 1 || self.uses_totals())
            .then(|| kernels.storage().buffer(self.count as usize * SUMS_BYTES))
            .transpose()?;
        let buffers = [buffers, &[("PartialSums", sums.as_ref())]].concat();
        if self.uses_totals() {
            self.start_from_totals(kernels, &buffers)?;
        }
        let uniforms_of = |pass: u32| {
            let mut uniforms = Uniforms::default();
            uniforms.set("candidates_per_pass", each).set("candidates_done", pass * each);
            uniforms.set("loads_sums", pass > 0 || self.uses_totals());
            uniforms
        };
        let work = Work { items: self.count, expected_pairs: each, max_pairs: each };
        let progress = |agents| progress(agents / count as usize);
        for pass in 0..count - 1 {
            let mut uniforms = self.uniforms.clone();
            uniforms.extend(uniforms_of(pass));
            kernels.run_long(&kernels.partial_sums, work, &buffers, &uniforms, &progress)?;
        }
        Ok(Some(Passes { sums, uniforms: uniforms_of(count - 1), count, candidates_each: each }))
    }

    fn start_from_totals(&self, kernels: &Kernels, buffers: &Buffers) -> Result<(), GpuError> {
        let leaves = self.count.div_ceil(Batch::MAX_LEN as u32).next_power_of_two();
        let totals = kernels.storage().buffer(leaves as usize * TOTAL_BYTES)?;
        let buffers = [buffers, &[("Totals", Some(&totals))]].concat();
        let stage = |stage: u32, items: u32, spacing: u32| {
            let mut uniforms = Uniforms::default();
            uniforms.set("stage", stage).set("agent_count", self.count);
            uniforms.set("depth", leaves.ilog2()).set("spacing", spacing);
            kernels.run(&kernels.totals, items, &buffers, &uniforms);
        };
        let [add_leaves, add_pairs, share_out] = [0, 1, 2];
        stage(add_leaves, leaves, 0);
        (0..leaves.ilog2()).for_each(|level| stage(add_pairs, leaves >> (level + 1), 1 << level));
        stage(share_out, self.count, 0);
        Ok(())
    }
}
