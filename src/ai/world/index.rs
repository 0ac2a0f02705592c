//! Finds the solids near a point, by reading one list.
//!
//! There is a grid for each size of search. A cell of it lists every solid that is within that
//! distance of the cell, so a search needs no walk through cells, and meets no solid twice. A grid
//! is built when it is first searched.

use std::ops::Range;
use std::sync::OnceLock;

use glam::{DVec2, Vec2};

use super::Solid;
use crate::Area;

/// The finest grid has this many cells for each solid. More miss the cache oftener than they save a test.
const CELLS_PER_SOLID: usize = 4;
const MIN_CELLS: usize = 8192;
/// A grid is made coarser until it has at most this many entries for each share of room.
const ENTRIES_PER_SHARE: f64 = 100.0;
/// Each solid has a share, within these limits. Past them, eight solids have one.
const SHARES: [usize; 2] = [256, 20_000];
/// A thinner area is cut into cells as if it had this shape.
const THINNEST: f32 = 1.0 / 16.0;
/// Without these low bits, a float counts in half doublings. Each count is one grid's distance.
const LEVEL_SHIFT: u32 = 22;
/// Enough to go from the finest cell to the whole world.
const LEVELS: usize = 32;

#[derive(Clone, Debug)]
pub struct Index {
    bounds: Area,
    finest_cell: f32,
    spacing: f32,
    first_level: u32,
    grids: [OnceLock<Grid>; LEVELS],
}

impl Index {
    /// The cells cover the solids that are in `area`. Those at the border take all that is beyond.
    pub fn new(solids: &[Solid], area: Area) -> Self {
        let corners = |it: &Solid| [it.from.min(it.to) - it.radius, it.from.max(it.to) + it.radius];
        let union = |a: [Vec2; 2], b: [Vec2; 2]| [a[0].min(b[0]), a[1].max(b[1])];
        let [min, max] = solids.iter().map(corners).reduce(union).unwrap_or_default();
        let bounds = Area { min: area.clamp(min), max: area.clamp(max) };
        let cells_across = (solids.len() * CELLS_PER_SOLID).max(MIN_CELLS).isqrt() as f32;
        let extent = bounds.max - bounds.min;
        // An oblong has as many cells as a square, so they are smaller.
        let aspect = (extent.min_element() / extent.max_element()).max(THINNEST);
        let finest_cell = (extent.max_element() * aspect.sqrt() / cells_across).max(1e-3);
        let first_level = (finest_cell * 0.5).to_bits() >> LEVEL_SHIFT;
        let spacing = finest_cell * cells_across / (solids.len().max(1) as f32).sqrt();
        Self { bounds, finest_cell, spacing, first_level, grids: Default::default() }
    }

    /// About how far apart the solids are. It is above 0.
    #[inline]
    pub fn spacing(&self) -> f32 {
        self.spacing
    }

    pub fn heap_bytes(&self) -> usize {
        let built = self.grids.iter().filter_map(OnceLock::get);
        built.map(|grid| size_of_val(&*grid.starts) + size_of_val(&*grid.entries)).sum()
    }

    /// In rising order, the indexes in `solids` of all that are within `reach` of `point`, and of
    /// some that are further.
    #[inline(always)]
    pub fn candidates(&self, solids: &[Solid], point: Vec2, reach: f32) -> &[u32] {
        let level = (reach.abs().to_bits() >> LEVEL_SHIFT).saturating_sub(self.first_level);
        let level = (level as usize).min(LEVELS - 1);
        let grid = self.grids[level].get_or_init(|| self.build(solids, level));
        let [column, row] = [0, 1].map(|axis| grid.cell(axis, point[axis].into()));
        let cell = row * grid.size[0] + column;
        &grid.entries[grid.starts[cell] as usize..grid.starts[cell + 1] as usize]
    }

    #[cold]
    fn build(&self, solids: &[Solid], level: usize) -> Grid {
        let reach = match level + 1 {
            LEVELS => f64::MAX.sqrt().sqrt(),
            next => f32::from_bits((self.first_level + next as u32) << LEVEL_SHIFT).into(),
        };
        let extent = (self.bounds.max - self.bounds.min).as_dvec2();
        let entries = |side: f64| {
            let cells = |length: f64| length.min(extent.max_element()) / side + 1.0;
            let of = |it: &Solid| {
                let width = 2.0 * (f64::from(it.radius) + reach);
                cells(width) * cells(width + f64::from(it.from.distance(it.to)))
            };
            solids.iter().map(of).sum::<f64>()
        };
        let mut side = (reach * 0.4).max(self.finest_cell.into());
        while entries(side) > shares(solids) as f64 * ENTRIES_PER_SHARE {
            side *= 1.5;
        }
        let size = (extent / side).to_array().map(|cells| cells as usize + 1);
        let (origin, cells_per_unit) = (self.bounds.min.as_dvec2(), 1.0 / side);
        let mut grid = Grid { origin, cells_per_unit, size, starts: vec![], entries: vec![] };

        // A counting sort, which keeps each list in the order of the solids.
        let (mut runs, mut next_free) = (Vec::new(), vec![0_u32; size[0] * size[1] + 1]);
        for (index, solid) in (0..).zip(solids) {
            grid.runs_near(solid, reach).for_each(|run| {
                next_free[run.start + 1..=run.end].iter_mut().for_each(|it| *it += 1);
                runs.push((index, run.start as u32..run.end as u32));
            });
        }
        let mut sum = 0;
        for count in &mut next_free {
            sum += *count;
            *count = sum;
        }
        let (starts, mut entries) = (next_free.clone(), vec![0; sum as usize]);
        for (index, run) in runs {
            for slot in &mut next_free[run.start as usize..run.end as usize] {
                entries[*slot as usize] = index;
                *slot += 1;
            }
        }
        (grid.starts, grid.entries) = (starts, entries);
        grid
    }
}

fn shares(solids: &[Solid]) -> usize {
    solids.len().clamp(SHARES[0], SHARES[1]).max(solids.len() / 8)
}

#[derive(Clone, Debug)]
struct Grid {
    origin: DVec2,
    cells_per_unit: f64,
    /// Columns, and rows.
    size: [usize; 2],
    /// Where each cell's list begins in `entries`, and then where the last ends.
    starts: Vec<u32>,
    entries: Vec<u32>,
}

impl Grid {
    #[inline]
    fn cell(&self, axis: usize, coordinate: f64) -> usize {
        let cell = ((coordinate - self.origin[axis]) * self.cells_per_unit) as u32;
        (cell as usize).min(self.size[axis] - 1)
    }

    /// Row by row, the cells that have a point within `reach` of `solid`.
    fn runs_near(&self, solid: &Solid, reach: f64) -> impl Iterator<Item = Range<usize>> {
        let [mut low, mut high] = [solid.from, solid.to].map(|end| end.as_dvec2());
        if low.y > high.y {
            std::mem::swap(&mut low, &mut high);
        }
        let reach = (reach + f64::from(solid.radius)) * 1.000_01;
        (self.cell(1, low.y - reach)..=self.cell(1, high.y + reach)).map(move |row| {
            let level = |row: usize| self.origin.y + row as f64 / self.cells_per_unit;
            let bottom = if row == 0 { f64::NEG_INFINITY } else { level(row) };
            let top = if row + 1 == self.size[1] { f64::INFINITY } else { level(row + 1) };
            // The part of the solid that can reach this row, and how far sideways it does.
            let x_at = |y: f64| low.x + (high.x - low.x) * ((y - low.y) / (high.y - low.y));
            let a =
                if bottom - reach > low.y && high.y > low.y { x_at(bottom - reach) } else { low.x };
            let b = if top + reach < high.y && high.y > low.y { x_at(top + reach) } else { high.x };
            let rise = (bottom - high.y).max(low.y - top).max(0.0);
            let spread = (reach * reach - rise * rise).max(0.0).sqrt();
            let cell = |x: f64| row * self.size[0] + self.cell(0, x);
            cell(a.min(b) - spread)..cell(a.max(b) + spread) + 1
        })
    }
}
