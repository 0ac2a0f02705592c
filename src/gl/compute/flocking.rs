//! The first half of a tick: sorting the agents, and their flocking steers.

use std::ops::ControlFlow;

use steerlab::FlockConfig;
use steerlab::behaviours::FlockRules;
use steerlab::flock::{Batch, SearchPlan};

use super::kernels::{Buffers, Kernels};
use super::records::{SUMS_BYTES, Summary, TOTAL_BYTES};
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

impl Search {
    /// `None` if the flock has no rules.
    pub fn new(config: &FlockConfig, count: u32, dt: f32, tick: u64) -> Option<Self> {
        let (rules, plan) = config.rules.zip(config.search_plan(count as usize))?;
        let limit = Some(config.max_candidates).filter(|limit| (1..count).contains(limit));
        let radius = if plan.uses_totals { 0.0 } else { rules.radius };
        let mut uniforms = Uniforms::of_flock(config, dt);
        set_grid(&mut uniforms, &plan, &config.space);
        uniforms
            .set("max_candidates", limit.unwrap_or(0))
            .set_stream("sampling_key", 0, Purpose::Sampling, tick)
            .set("rules.radius_squared", radius * radius)
            .set("rules.separation_squared", rules.separation_radius * rules.separation_radius)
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
    ) -> Result<Sorted, Unfinished> {
        sort(kernels, agents, &self.plan, &self.uniforms, summary)
    }

    /// By slot. `None` if the rules are there only to have the agents sorted.
    pub fn steers(
        &self,
        kernels: &Kernels,
        sorted: &Sorted,
        [directions, summary]: [&Buffer; 2],
        progress: &dyn Fn(usize) -> ControlFlow<()>,
    ) -> Result<Option<Buffer>, Unfinished> {
        if self.rules == FlockRules::sorting_only(self.rules.separation_radius) {
            return Ok(None);
        }
        let (count, per_pass) = (self.count as usize, self.candidates.min(CANDIDATES_PER_PASS));
        let may_take_passes = self.candidates > per_pass;
        let steers = kernels.storage().buffer(count * 8)?;
        let sums = (may_take_passes || self.uses_totals())
            .then(|| kernels.storage().buffer(count * SUMS_BYTES));
        let sums = sums.transpose()?;
        let buffers = [
            ("Agents", Some(&sorted.agents)),
            ("Starts", Some(&sorted.starts)),
            ("FallbackDirections", Some(directions)),
            ("Summary", Some(summary)),
            ("PartialSums", sums.as_ref()),
            ("Steers", Some(&steers)),
        ];
        if self.uses_totals() {
            self.start_from_totals(kernels, &buffers)?;
        }
        let mut uniforms = self.uniforms.clone();
        uniforms.set("candidates_per_pass", per_pass).set("stores_sums", may_take_passes);
        let passes = self.candidates.div_ceil(per_pass) as usize;
        for done in (0..self.candidates).step_by(per_pass as usize) {
            let mut uniforms = uniforms.clone();
            uniforms.set("candidates_done", done).set("loads_sums", done > 0 || self.uses_totals());
            let progress = |agents| progress(agents / passes);
            kernels.run_pairs(
                &kernels.flock,
                (self.count, per_pass),
                &buffers,
                &uniforms,
                &progress,
            )?;
            if may_take_passes
                && kernels.read_one::<Summary>(summary)?.candidates_left_after <= done
            {
                break;
            }
        }
        Ok(Some(steers))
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
