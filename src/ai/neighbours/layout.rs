//! How the world is cut into cells, and which cells can hold a cell's neighbours.
//!
//! Rows are one reach high and cells an eighth of a reach wide. Cells are numbered along the
//! rows, so the candidates of any run of agents are one run in each of three rows, and narrow
//! cells trim those runs close to the circle.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u32x8};
use glam::Vec2;

use crate::Space;
use crate::ai::lanes::Vec2x8;

const CELLS_PER_REACH: usize = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Layout {
    pub columns: Axis,
    pub rows: Axis,
}

impl Layout {
    /// A layout for finding agents within `reach` of each other. In a sparse world the cells are
    /// larger than the reach needs, so that there are never many more cells than agents.
    pub fn new(space: &Space, reach: f32, agents: usize) -> Self {
        let (size, min) = (space.size(), space.area().min);
        // Wider than the rounding of a distance or of a cell number, so no neighbour is missed.
        let reach = reach * 1.000_01 + size.max_element() * 2e-6;
        let budget = (2 * agents).max(4096);
        let fit = |cells: f32, max: usize| (cells as usize).clamp(1, max);
        let rows = fit(size.y / reach, budget.isqrt());
        let columns = fit(size.x / reach * CELLS_PER_REACH as f32, budget / rows);
        Self {
            columns: Axis::new(min.x, size.x, columns, reach, CELLS_PER_REACH, space.wraps()),
            rows: Axis::new(min.y, size.y, rows, reach, 1, space.wraps()),
        }
    }

    pub fn cells(&self) -> usize {
        self.rows.cells * self.columns.cells
    }

    pub fn cell_of(&self, position: Vec2) -> usize {
        self.rows.cell(position.y) * self.columns.cells + self.columns.cell(position.x)
    }

    /// [`Self::cell_of`] in each lane.
    #[inline(always)]
    pub fn cells_of<S: Simd>(&self, positions: Vec2x8<S>) -> u32x8<S> {
        let rows = self.rows.cells_of(positions.y);
        (rows * self.columns.cells as i32 + self.columns.cells_of(positions.x)).bitcast()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Axis {
    pub cells: usize,
    min: f32,
    size: f32,
    pub cells_per_unit: f32,
    /// How many cells away a neighbour can be.
    pub reach: usize,
    wraps: bool,
}

/// The cells of one axis that can hold a neighbour: two runs in rising order, sharing no cell.
pub struct Span {
    pub runs: [Range<usize>; 2],
    pub crosses_seam: bool,
}

impl Axis {
    fn new(min: f32, size: f32, cells: usize, reach: f32, max_reach: usize, wraps: bool) -> Self {
        let cells_per_unit = cells as f32 / size;
        let reach = ((reach * cells_per_unit).ceil() as usize).min(max_reach);
        Self { cells, min, size, cells_per_unit, reach, wraps }
    }

    /// A coordinate beyond an end is in the last cell there, so that neighbours stay in adjacent
    /// cells.
    #[inline(always)]
    pub fn cell(&self, coordinate: f32) -> usize {
        let cell = ((coordinate - self.min) * self.cells_per_unit) as u32;
        (cell as usize).min(self.cells - 1)
    }

    /// [`Self::cell`] in each lane.
    #[inline(always)]
    pub fn cells_of<S: Simd>(&self, coordinates: f32x8<S>) -> i32x8<S> {
        let cells = (coordinates - self.min) * self.cells_per_unit;
        cells.max(0.0).min((self.cells - 1) as f32).to_int()
    }

    /// The same as [`Self::around`], unless that would pass an end.
    #[inline(always)]
    pub fn inside(&self, first: usize, last: usize) -> Option<Range<usize>> {
        Some(first.checked_sub(self.reach)?..last + 1 + self.reach)
            .filter(|run| run.end <= self.cells)
    }

    /// Whether the cells [around](Self::around) these are all nearer to each of them than half the
    /// axis, with a cell to spare.
    #[inline(always)]
    pub fn is_narrow(&self, first: usize, last: usize) -> bool {
        last - first + self.reach + 2 <= self.cells / 2
    }

    /// The cells within reach of those from `first` to `last`.
    #[inline(always)]
    pub fn around(&self, first: usize, last: usize) -> Span {
        let (start, end) = (first.saturating_sub(self.reach), last + 1 + self.reach);
        let (under, over) = (self.reach.saturating_sub(first), end.saturating_sub(self.cells));
        let crosses_seam = self.wraps && under + over > 0;
        let runs = if !crosses_seam {
            [start..end - over, 0..0]
        } else if end - start + under >= self.cells {
            [0..self.cells, 0..0]
        } else if under > 0 {
            [0..end, self.cells - under..self.cells]
        } else {
            [0..over, start..self.cells]
        };
        Span { runs, crosses_seam }
    }

    /// The cells that hold the coordinates within `radius` of `centre`, as two runs that share no
    /// cell. If the axis wraps, `centre` must be on it.
    pub fn cells_within(&self, centre: f32, radius: f32) -> [Range<usize>; 2] {
        // Wider than the rounding of a distance, or of a coordinate taken round the seam.
        let radius = radius * 1.000_01 + (self.min.abs() + self.size) * 2e-6;
        let (low, high) = (centre - radius, centre + radius);
        let run = |low: f32, high: f32| self.cell(low)..self.cell(high) + 1;
        let max = self.min + self.size;
        let [first, second] = match (self.wraps, low < self.min, high > max) {
            (true, true, false) => [run(self.min, high), run(low + self.size, max)],
            (true, false, true) => [run(self.min, high - self.size), run(low, max)],
            _ => return [run(low, high), 0..0],
        };
        if first.end > second.start { [0..self.cells, 0..0] } else { [first, second] }
    }
}
