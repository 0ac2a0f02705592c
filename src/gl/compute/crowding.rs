//! How much work a tick may be. Reading that back in mid-tick would leave the GPU idle, so it is
//! taken from the last tick. A tick that outgrows its limits says so, and is done again.

use bytemuck::{Pod, Zeroable};

/// As in kernel.glsl.
const POLLING_STRIDE: u32 = 256;

/// What a tick met with, or what it has room for. It is part of `Summary` in kernel.glsl.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Crowding {
    pub fullest_cell: u32,
    /// Of any agent, for the flock's rules.
    pub most_candidates: u32,
    /// Of any agent, for personal space.
    pub most_searched: u32,
    polled_pairs: u32,
}

impl Crowding {
    /// Limits that the next tick is unlikely to outgrow.
    pub fn with_room(self) -> Self {
        let [fullest_cell, most_candidates, most_searched] =
            [self.fullest_cell, self.most_candidates, self.most_searched].map(|it| 2 * it + 64);
        Self { fullest_cell, most_candidates, most_searched, ..self }
    }

    /// No limit falls between two tries at a tick.
    pub fn at_least(self, other: &Self) -> Self {
        Self {
            fullest_cell: self.fullest_cell.max(other.fullest_cell),
            most_candidates: self.most_candidates.max(other.most_candidates),
            most_searched: self.most_searched.max(other.most_searched),
            ..self
        }
    }

    /// For an agent, in one pass.
    pub fn mean_pairs(&self, count: u32) -> u32 {
        self.polled_pairs / count.div_ceil(POLLING_STRIDE)
    }
}
