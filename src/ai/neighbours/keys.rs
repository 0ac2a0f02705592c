//! The cell of each unsorted agent, which is what the grid sorts by.
//!
//! Agents come in the last step's cell order, so each block of them covers a short run of cells,
//! and a search for the agents of a few cells can skip most blocks unread. That is only a saving:
//! any order gives the right answer.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u32x8};
use glam::Vec2;
use rayon::prelude::*;

use super::layout::Layout;
use crate::ai::lanes::{JOB_SIZE, LANES, Vec2x8, eight};
use crate::{Agent, SimdLevel};

const WORD: usize = u64::BITS as usize;

/// What has a cell.
pub trait Placed: Copy + Default + Send + Sync {
    fn position(&self) -> Vec2;
}

impl Placed for Agent {
    #[inline(always)]
    fn position(&self) -> Vec2 {
        self.position
    }
}

impl Placed for Vec2 {
    #[inline(always)]
    fn position(&self) -> Vec2 {
        *self
    }
}

#[derive(Clone, Default)]
pub struct Keys {
    /// The layout that the blocks are for. `None` if they are out of date.
    layout: Option<Layout>,
    blocks: Vec<Block>,
    simd: SimdLevel,
}

/// The keys of one job's agents.
#[derive(Clone)]
pub struct Block {
    cells: [u32; JOB_SIZE],
    len: usize,
    /// The least run of cells that covers them.
    extent: Range<usize>,
}

impl Keys {
    /// Brings the keys up to date, unless they are.
    pub fn assign(&mut self, agents: &[impl Placed], layout: &Layout, simd: SimdLevel) {
        self.simd = simd;
        if self.layout.replace(*layout) != Some(*layout) {
            let empty = Block { cells: [0; JOB_SIZE], len: 0, extent: 0..0 };
            self.blocks.resize(agents.len().div_ceil(JOB_SIZE), empty);
            (self.blocks.par_iter_mut().zip(agents.par_chunks(JOB_SIZE)))
                .for_each(|(block, agents)| block.assign(agents, layout, simd));
        }
    }

    /// For keeping the keys up to date as the agents move, while those are still in the cache.
    pub fn blocks_mut(&mut self) -> &mut [Block] {
        &mut self.blocks
    }

    /// Call it when agents have moved, come or gone without their blocks being updated.
    pub fn invalidate(&mut self) {
        self.layout = None;
    }

    /// Calls `visit(index, cell − first)` for each agent in the `count` cells from `first`, in order.
    #[inline(always)]
    pub fn for_each_in(&self, first: usize, count: usize, mut visit: impl FnMut(usize, usize)) {
        let wanted = first..first + count;
        for (start, block) in (0..).step_by(JOB_SIZE).zip(&self.blocks) {
            let Block { cells, len, extent } = block;
            let mut visit = |index: usize| visit(start + index, cells[index] as usize - first);
            if wanted.start <= extent.start && extent.end <= wanted.end {
                (0..*len).for_each(visit);
            } else if extent.start < wanted.end && wanted.start < extent.end {
                let words = dispatch!(self.simd.level(), simd => block.bits_in(simd, &wanted));
                for (word_start, mut word) in (0..).step_by(WORD).zip(words) {
                    while word != 0 {
                        visit(word_start + word.trailing_zeros() as usize);
                        word &= word - 1;
                    }
                }
            }
        }
    }
}

impl Block {
    /// A bit for each agent, set if it is in one of these cells. With many threads most blocks are
    /// searched by several, each for a few agents.
    #[inline(always)]
    fn bits_in<S: Simd>(&self, simd: S, wanted: &Range<usize>) -> [u64; JOB_SIZE / WORD] {
        let mut words = [0; _];
        for (index, cells) in (0..self.len).step_by(LANES).zip(self.cells.as_chunks().0) {
            let cells = u32x8::load_array_ref(simd, cells);
            let found = (cells - wanted.start as u32).simd_lt(wanted.len() as u32).to_bitmask();
            let filled = (1 << (self.len - index).min(LANES)) - 1;
            words[index / WORD] |= (found & filled) << (index % WORD);
        }
        words
    }

    pub fn assign(&mut self, agents: &[impl Placed], layout: &Layout, simd: SimdLevel) {
        dispatch!(simd.level(), simd => self.assign_lanes(simd, agents, layout));
    }

    #[inline(always)]
    fn assign_lanes<S: Simd>(&mut self, simd: S, agents: &[impl Placed], layout: &Layout) {
        let (mut min, mut max) = (u32x8::splat(simd, u32::MAX), u32x8::splat(simd, 0));
        let mut spare = Default::default();
        for (members, out) in agents.chunks(LANES).zip(self.cells.as_chunks_mut().0) {
            let members = eight(members, &mut spare);
            let cells = layout.cells_of(Vec2x8::from_fn(simd, |lane| members[lane].position()));
            cells.store_array(out);
            (min, max) = (min.min(cells), max.max(cells));
        }
        self.len = agents.len();
        self.extent = min.reduce_min() as usize..max.reduce_max() as usize + 1;
    }
}
