//! Keeps agents in cell order, by a stable counting sort that runs in parallel.
//!
//! The cells are dealt into bands, and each band collects its own agents, so no two threads
//! write to one place. Agents come in last tick's order, so a band finds nearly all of its own in
//! a few blocks and skips the rest unread. That is only a saving: any order sorts correctly.

use std::ops::Range;

use rayon::prelude::*;

use super::layout::Layout;
use crate::ai::{Agent, Space};

/// Agents to a block.
const BLOCK: usize = 1024;
/// More bands than threads, so that a crowded band does not hold the others up.
const BANDS_PER_THREAD: usize = 4;

/// Scratch memory, kept from tick to tick so that sorting allocates nothing per agent.
#[derive(Default)]
pub struct Grid {
    layout: Layout,
    /// The first slot of each cell, and then the number of agents.
    starts: Vec<u32>,
    keys: Keys,
}

/// The cell of each unsorted agent.
#[derive(Default)]
struct Keys {
    cells: Vec<u32>,
    /// The least run of cells that covers each block.
    extents: Vec<Range<usize>>,
}

/// Consecutive agents of one row, and the slots where their neighbours may be.
pub struct Group {
    pub slots: Range<usize>,
    /// In rising order. Neighbours are therefore summed in slot order, however agents are grouped.
    runs: [Range<usize>; 6],
    run_count: usize,
    pub crosses_seam: bool,
}

impl Group {
    #[inline(always)]
    pub fn candidates(&self) -> &[Range<usize>] {
        &self.runs[..self.run_count]
    }
}

impl Grid {
    /// Copies `agents` into `sorted`, of the same length, for finding those within `reach`.
    pub fn sort(&mut self, agents: &[Agent], sorted: &mut [Agent], space: &Space, reach: f32) {
        self.layout = Layout::new(space, reach, agents.len());
        self.keys.assign(agents, &self.layout);
        self.starts.resize(self.layout.cells() + 1, 0);

        let bands = (rayon::current_num_threads() * BANDS_PER_THREAD).min(agents.len() / BLOCK + 1);
        let band_cells = self.layout.cells().div_ceil(bands);
        // Each entry is a cell's count, then its next free slot, and so at last the next one's start.
        let entries = &mut self.starts[1..];
        let keys = &self.keys;

        let populations: Vec<usize> = entries
            .par_chunks_mut(band_cells)
            .enumerate()
            .map(|(band, counts)| {
                counts.fill(0);
                keys.each_in(band * band_cells, counts.len(), |_, cell| counts[cell] += 1);
                counts.iter().sum::<u32>() as usize
            })
            .collect();

        let mut unclaimed = sorted;
        let homes: Vec<(usize, &mut [Agent])> = populations
            .into_iter()
            .map(|population| {
                let first = agents.len() - unclaimed.len();
                let (home, rest) = std::mem::take(&mut unclaimed).split_at_mut(population);
                unclaimed = rest;
                (first, home)
            })
            .collect();

        let bands = entries.par_chunks_mut(band_cells).zip(homes).enumerate();
        bands.for_each(|(band, (next_free, (first, home)))| {
            let mut slot = first as u32;
            for entry in next_free.iter_mut() {
                slot += std::mem::replace(entry, slot);
            }
            keys.each_in(band * band_cells, next_free.len(), |index, cell| {
                home[next_free[cell] as usize - first] = agents[index];
                next_free[cell] += 1;
            });
        });
    }

    /// The group that begins `slots`. It is cut short at the end of its row.
    #[inline(always)]
    pub fn group(&self, sorted: &[Agent], slots: Range<usize>) -> Group {
        let Layout { rows, columns } = &self.layout;
        let start = |row: usize, column: usize| self.starts[row * columns.cells + column] as usize;
        let first = sorted[slots.start].position;
        let row = rows.cell(first.y);
        let slots = slots.start..slots.end.min(start(row + 1, 0));
        let last = sorted[slots.end - 1].position;

        let across = columns.around(columns.cell(first.x), columns.cell(last.x));
        let down = rows.around(row, row);
        let crosses_seam = across.crosses_seam || down.crosses_seam;
        let mut group = Group { slots, runs: Default::default(), run_count: 0, crosses_seam };
        for row in down.runs.into_iter().flatten() {
            for cells in across.runs.iter().filter(|cells| !cells.is_empty()) {
                group.runs[group.run_count] = start(row, cells.start)..start(row, cells.end);
                group.run_count += 1;
            }
        }
        group
    }
}

impl Keys {
    fn assign(&mut self, agents: &[Agent], layout: &Layout) {
        self.cells.resize(agents.len(), 0);
        (self.cells.par_chunks_mut(BLOCK).zip(agents.par_chunks(BLOCK)))
            .map(|(cells, agents)| {
                let (mut least, mut most) = (usize::MAX, 0);
                for (key, agent) in cells.iter_mut().zip(agents) {
                    let cell = layout.cell(agent.position);
                    *key = cell as u32;
                    (least, most) = (least.min(cell), most.max(cell));
                }
                least..most + 1
            })
            .collect_into_vec(&mut self.extents);
    }

    /// Calls `visit(index, cell − first)` for each agent in the `count` cells from `first`, in order.
    #[inline]
    fn each_in(&self, first: usize, count: usize, mut visit: impl FnMut(usize, usize)) {
        for (block, (cells, extent)) in self.cells.chunks(BLOCK).zip(&self.extents).enumerate() {
            if extent.start < first + count && first < extent.end {
                for (index, &cell) in (block * BLOCK..).zip(cells) {
                    let cell = (cell as usize).wrapping_sub(first);
                    if cell < count {
                        visit(index, cell);
                    }
                }
            }
        }
    }
}
