//! Flocking: three rules about the neighbours, for a great many agents.
//!
//! - *Separation* steers away from those too close, the closest counting most.
//! - *Alignment* steers the way the neighbours are going.
//! - *Cohesion* steers toward where they are.
//!
//! `all_pairs.rs` says this in the plainest code, and is the place to start reading. The rest
//! gets the same bits faster: `grid` sorts agents so that neighbours are runs of memory, and
//! `kernel` sums those runs for eight agents at a time.

#[cfg(test)]
mod all_pairs;
mod grid;
mod kernel;
mod lanes;
mod layout;
mod simd_level;
#[cfg(test)]
mod tests;
mod totals;

use fearless_simd::dispatch;
use glam::Vec2;

pub use grid::Grid;
pub use simd_level::SimdLevel;
use totals::Totals;

use super::{Agent, Motor, Space};

/// Agents to a parallel job. It is fixed, so that no result depends on the number of threads.
pub const JOB: usize = 256;

#[derive(Clone, Copy, Debug, Default)]
pub struct Rules {
    /// Alignment and cohesion heed agents nearer than this. It may be infinite.
    pub radius: f32,
    pub separation_radius: f32,
    /// Agents nearer than this are on one point, and each leaves it in its own direction.
    /// At 0 they ignore each other.
    pub same_point: f32,
    pub separation: f32,
    pub alignment: f32,
    pub cohesion: f32,
    /// With more candidates than this, an agent heeds an even sample of them. 0 is no limit.
    pub max_candidates: u32,
}

impl Rules {
    /// The least squared distance that separation divides by, so that the sum stays finite.
    fn least_squared(&self) -> f32 {
        (self.same_point * self.same_point).max(1e-20)
    }
}

/// Everything that the flock's steering depends on, but for the agents.
#[derive(Clone, Copy, Debug)]
pub struct Flock {
    pub rules: Rules,
    pub motor: Motor,
    pub space: Space,
    pub simd: SimdLevel,
}

impl Flock {
    /// Copies `agents` into `sorted` in cell order, ready to steer. In a space that wraps, they
    /// must be inside it. `tick` picks the sample in a crowd.
    pub fn survey<'a>(
        self,
        agents: &[Agent],
        sorted: &'a mut Vec<Agent>,
        grid: &'a mut Grid,
        tick: u64,
    ) -> Survey<'a> {
        // When everybody is a neighbour, one total serves them all. Across a seam it cannot:
        // the shortest offset depends on who looks.
        let use_totals = self.rules.radius.is_infinite() && !self.space.wraps;
        let pair_radius = if use_totals { 0.0 } else { self.rules.radius };
        let reach = pair_radius.max(self.rules.separation_radius).max(self.rules.same_point);
        grid.sort(agents, sorted, &self.space, reach);
        let totals = use_totals.then(|| Totals::of(sorted));
        Survey { flock: self, agents: sorted, grid, totals, tick }
    }
}

/// One tick's agents in cell order, shared by the jobs that steer them.
pub struct Survey<'a> {
    flock: Flock,
    agents: &'a [Agent],
    grid: &'a Grid,
    totals: Option<Totals>,
    tick: u64,
}

impl<'a> Survey<'a> {
    pub fn agents(&self) -> &'a [Agent] {
        self.agents
    }

    /// Fills `steers` for the agents from slot `first` on, and returns how many of them saw
    /// only a sample of their neighbours.
    ///
    /// Call it inside each parallel job: the instruction set is chosen here, and that choice
    /// does not follow a closure to another thread.
    pub fn steer(&self, first: usize, steers: &mut [Vec2]) -> usize {
        dispatch!(self.flock.simd.level(), simd => kernel::steer(simd, self, first, steers))
    }
}
