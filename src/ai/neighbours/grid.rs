//! Keeps agents in cell order, by a stable counting sort that runs in parallel.
//!
//! The cells are split into bands, and each band collects its own agents, so no two threads
//! write to one place.

use std::ops::Range;

use fearless_simd::{Simd, f32x8, i32x8};
use glam::Vec2;
use rayon::prelude::*;

use super::keys::Keys;
use super::layout::Layout;
use crate::Agent;

/// A band with fewer agents would spend its time skipping those of the bands beside it.
const MIN_BAND: usize = 2048;
/// Spare bands, so that a crowded one does not hold the others up. One thread needs none.
const BANDS_PER_EXTRA_THREAD: usize = 3;

/// Where each cell begins in a slice of agents that is in cell order. It is kept from step to step,
/// so that sorting allocates nothing per agent.
#[derive(Clone, Debug, Default)]
pub struct Grid {
    layout: Layout,
    /// The first slot of each cell, and then the number of agents.
    starts: Vec<u32>,
}

/// Up to eight consecutive agents of one row, one for each SIMD lane, and the slots where their
/// neighbours may be.
pub struct LaneBatch {
    pub slots: Range<usize>,
    /// In rising order. Neighbours are therefore summed in slot order, however agents are batched.
    runs: [Range<usize>; 6],
    run_count: usize,
    pub crosses_seam: bool,
    /// Whether it is at an edge, and spans under half the world. Each run is then on one side of the
    /// seam for all of its agents.
    pub is_narrow: bool,
}

impl LaneBatch {
    #[inline(always)]
    pub fn candidates(&self) -> &[Range<usize>] {
        &self.runs[..self.run_count]
    }
}

impl Grid {
    /// Fills `sorted` with `item(0)`, `item(1)` and so on, whose keys these are.
    pub fn sort<T: Send>(
        &mut self,
        item: impl Fn(usize) -> T + Sync,
        keys: &Keys,
        layout: &Layout,
        sorted: &mut [T],
    ) {
        self.layout = *layout;
        self.starts.resize(layout.cells() + 1, 0);

        let count = sorted.len();
        let spare = (rayon::current_num_threads() - 1) * BANDS_PER_EXTRA_THREAD;
        let band_cells = layout.cells().div_ceil(1 + spare.min(count / MIN_BAND));
        // Each entry is a cell's count, then its next free slot, and so at last the next one's
        // start.
        let entries = &mut self.starts[1..];

        let band_sizes: Vec<usize> = entries
            .par_chunks_mut(band_cells)
            .enumerate()
            .map(|(band, counts)| {
                counts.fill(0);
                keys.for_each_in(band * band_cells, counts.len(), |_, cell| counts[cell] += 1);
                counts.iter().sum::<u32>() as usize
            })
            .collect();

        let mut unclaimed = sorted;
        let outputs: Vec<(usize, &mut [T])> = band_sizes
            .into_iter()
            .map(|band_size| {
                let first = count - unclaimed.len();
                let (output, rest) = std::mem::take(&mut unclaimed).split_at_mut(band_size);
                unclaimed = rest;
                (first, output)
            })
            .collect();

        let bands = entries.par_chunks_mut(band_cells).zip(outputs).enumerate();
        bands.for_each(|(band, (next_free, (first, output)))| {
            counts_to_starts(next_free, first as u32);
            keys.for_each_in(band * band_cells, next_free.len(), |index, cell| {
                let slot = next_free[cell];
                next_free[cell] = slot + 1;
                output[slot as usize - first] = item(index);
            });
        });
    }

    /// The same on the calling thread alone, which is safe inside a lock: a parallel loop that
    /// waits takes on other jobs, and one of them might want that lock.
    pub fn sort_serially(&mut self, agents: &[Agent], layout: &Layout, sorted: &mut [Agent]) {
        self.layout = *layout;
        self.starts.clear();
        self.starts.resize(layout.cells() + 1, 0);
        let entries = &mut self.starts[1..];
        agents.iter().for_each(|agent| entries[layout.cell_of(agent.position)] += 1);
        counts_to_starts(entries, 0);
        for agent in agents {
            let next_free = &mut entries[layout.cell_of(agent.position)];
            sorted[*next_free as usize] = *agent;
            *next_free += 1;
        }
    }

    /// The columns and the rows that are within `reach` of `centre`. A seam may split each in two.
    #[inline(always)]
    pub fn cells_within(&self, centre: Vec2, reach: Vec2) -> [[Range<usize>; 2]; 2] {
        let Layout { rows, columns } = &self.layout;
        [columns.cells_within(centre.x, reach.x), rows.cells_within(centre.y, reach.y)]
    }

    #[inline(always)]
    pub fn rows_of<S: Simd>(&self, heights: f32x8<S>) -> i32x8<S> {
        self.layout.rows.cells_of(heights)
    }

    /// Whether these columns or rows span about half of the space, or more.
    #[inline(always)]
    pub fn is_wide(&self, columns: &Range<usize>, rows: &Range<usize>) -> bool {
        columns.len() >= self.layout.columns.cells / 2 || rows.len() >= self.layout.rows.cells / 2
    }

    /// The slots of some cells of one row.
    #[inline(always)]
    pub fn run(&self, row: usize, cells: &Range<usize>) -> Range<usize> {
        let start = |column| self.starts[row * self.layout.columns.cells + column] as usize;
        start(cells.start)..start(cells.end)
    }

    /// The batch that begins `slots`. It is cut short at the end of its row.
    #[inline(always)]
    pub fn lane_batch(&self, sorted: &[Agent], slots: Range<usize>) -> LaneBatch {
        let Layout { rows, columns } = &self.layout;
        let start = |row: usize, column: usize| self.starts[row * columns.cells + column] as usize;
        let first = sorted[slots.start].position;
        let row = rows.cell(first.y);
        let slots = slots.start..slots.end.min(start(row + 1, 0));
        let (left, right) = (columns.cell(first.x), columns.cell(sorted[slots.end - 1].position.x));

        // A shortcut for the many batches that are clear of the edges.
        if let Some(across) = columns.inside(left, right)
            && (1..rows.cells - 1).contains(&row)
        {
            let run = |row| start(row, across.start)..start(row, across.end);
            let runs = [run(row - 1), run(row), run(row + 1), 0..0, 0..0, 0..0];
            return LaneBatch { slots, runs, run_count: 3, crosses_seam: false, is_narrow: false };
        }

        let (across, down) = (columns.around(left, right), rows.around(row, row));
        let crosses_seam = across.crosses_seam || down.crosses_seam;
        let is_narrow = columns.is_narrow(left, right) && rows.is_narrow(row, row);
        let mut batch =
            LaneBatch { slots, runs: Default::default(), run_count: 0, crosses_seam, is_narrow };
        for row in down.runs.into_iter().flatten() {
            for cells in across.runs.iter().filter(|cells| !cells.is_empty()) {
                batch.runs[batch.run_count] = start(row, cells.start)..start(row, cells.end);
                batch.run_count += 1;
            }
        }
        batch
    }
}

/// Replaces each cell's count by its first slot, given that of the first cell.
#[inline(always)]
fn counts_to_starts(entries: &mut [u32], mut slot: u32) {
    for entry in entries {
        slot += std::mem::replace(entry, slot);
    }
}
