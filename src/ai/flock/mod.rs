//! Flocking: three rules about the neighbours, for a great many agents.
//!
//! - *Separation* steers away from those too close, the closest counting most.
//! - *Alignment* steers the way the neighbours are going.
//! - *Cohesion* steers toward where they are.
//!
//! `all_pairs.rs` says this in the plainest code, and is the place to start reading. The rest
//! gets the same bits faster: `grid` sorts agents so that neighbours are runs of memory,
//! `kernel` and `sums` go through those runs for eight agents at a time, and `population` spreads
//! that over threads.

pub mod all_pairs;
mod grid;
mod kernel;
mod keys;
mod lanes;
mod layout;
mod motion;
mod population;
mod simd_level;
mod sums;
#[cfg(test)]
mod tests;
mod totals;

pub use kernel::Outlook;
pub use motion::advance_all;
pub use population::Population;
pub use simd_level::SimdLevel;

use super::{Motor, Space};

/// Agents to a parallel job. It is fixed, so that no result depends on the number of threads.
const JOB: usize = 256;

/// The least squared distance that separation divides by, so that its sum stays finite.
const LEAST_SQUARED: f32 = 1e-20;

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

/// Everything that the flock's steering depends on, but for the agents.
#[derive(Clone, Copy, Debug)]
pub struct Flock {
    pub rules: Rules,
    pub motor: Motor,
    pub space: Space,
    pub simd: SimdLevel,
}

impl Flock {
    /// When everybody is a neighbour, one total serves them all. Across a seam it cannot: the
    /// shortest offset depends on who looks.
    fn uses_totals(&self) -> bool {
        self.rules.radius.is_infinite() && !self.space.wraps
    }

    /// How far apart two agents can be and still have to be looked at as a pair.
    fn reach(&self) -> f32 {
        let radius = if self.uses_totals() { 0.0 } else { self.rules.radius };
        radius.max(self.rules.separation_radius).max(self.rules.same_point)
    }
}
