//! Keeps agents in cell order, by a stable counting sort that runs in parallel.
//!
//! The cells are dealt into bands, and each band collects its own agents, so no two threads
//! write to one place.

use std::ops::Range;

use rayon::prelude::*;

use super::keys::Keys;
use super::layout::Layout;
use crate::ai::Agent;

/// A band with fewer agents would spend its time skipping those of the bands beside it.
const LEAST_BAND: usize = 2048;
/// Spare bands, so that a crowded one does not hold the others up. One thread needs none.
const BANDS_PER_EXTRA_THREAD: usize = 3;

/// Scratch memory, kept from tick to tick so that sorting allocates nothing per agent.
#[derive(Default)]
pub struct Grid {
    layout: Layout,
    /// The first slot of each cell, and then the number of agents.
    starts: Vec<u32>,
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
    /// Copies `agents`, whose keys these are, into `sorted`, of the same length.
    pub fn sort(&mut self, agents: &[Agent], keys: &Keys, layout: &Layout, sorted: &mut [Agent]) {
        self.layout = *layout;
        self.starts.resize(layout.cells() + 1, 0);

        let spare = (rayon::current_num_threads() - 1) * BANDS_PER_EXTRA_THREAD;
        let band_cells = layout.cells().div_ceil(1 + spare.min(agents.len() / LEAST_BAND));
        // Each entry is a cell's count, then its next free slot, and so at last the next one's start.
        let entries = &mut self.starts[1..];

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
                let slot = next_free[cell];
                next_free[cell] = slot + 1;
                home[slot as usize - first] = agents[index];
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
        let (left, right) = (columns.cell(first.x), columns.cell(sorted[slots.end - 1].position.x));

        // A shortcut for the many groups that are clear of the edges.
        if let Some(across) = columns.inside(left, right)
            && (1..rows.cells - 1).contains(&row)
        {
            let run = |row| start(row, across.start)..start(row, across.end);
            let runs = [run(row - 1), run(row), run(row + 1), 0..0, 0..0, 0..0];
            return Group { slots, runs, run_count: 3, crosses_seam: false };
        }

        let (across, down) = (columns.around(left, right), rows.around(row, row));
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
