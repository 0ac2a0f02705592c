//! Boids sorted by cell, for both scalar grids. Rows are one radius high, and the cells that a boid
//! must look at in a row are one run of memory. The counting sort is serial.

use glam::Vec2;
use rayon::prelude::*;

use crate::swarm::{Boid, RADIUS, World};

/// `FINE` cells make up one radius along a row.
pub struct Cells<const FINE: usize> {
    pub sorted: Vec<Boid>,
    keys: Vec<u32>,
    starts: Vec<u32>,
    side: f32,
    rows: usize,
    rows_per_unit: f32,
}

impl<const FINE: usize> Cells<FINE> {
    pub fn new(boids: &[Boid], World { side }: World) -> Self {
        let rows = (side / RADIUS) as usize;
        Self {
            sorted: boids.to_vec(),
            keys: vec![0; boids.len()],
            starts: vec![0; rows * rows * FINE + 1],
            side,
            rows,
            rows_per_unit: rows as f32 / side,
        }
    }

    /// The column and the row.
    #[inline]
    fn cell(&self, position: Vec2) -> (usize, usize) {
        let rows = (position + self.side * 0.5) * self.rows_per_unit;
        let column = ((rows.x * FINE as f32) as u32 as usize).min(self.rows * FINE - 1);
        (column, (rows.y as u32 as usize).min(self.rows - 1))
    }

    pub fn sort(&mut self, boids: &[Boid]) {
        let mut keys = std::mem::take(&mut self.keys);
        (boids.par_iter().with_min_len(4096))
            .map(|boid| self.cell(boid.position))
            .map(|(column, row)| (row * self.rows * FINE + column) as u32)
            .collect_into_vec(&mut keys);
        self.starts.fill(0);
        keys.iter().for_each(|&key| self.starts[key as usize] += 1);
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        for (boid, &key) in boids.iter().zip(&keys).rev() {
            let slot = self.starts[key as usize] - 1;
            self.starts[key as usize] = slot;
            self.sorted[slot as usize] = *boid;
        }
        self.keys = keys;
    }

    /// Calls `visit` with each run of candidates, and the position as seen from that run's side of
    /// the seam.
    #[inline(always)]
    pub fn around<'a>(&'a self, position: Vec2, mut visit: impl FnMut(&'a [Boid], Vec2)) {
        let columns = self.rows * FINE;
        let (column, row) = self.cell(position);
        let below = if row == 0 { (self.rows - 1, self.side) } else { (row - 1, 0.0) };
        let above = if row + 1 == self.rows { (0, -self.side) } else { (row + 1, 0.0) };
        let end = column + FINE + 1;
        let across = match (FINE.saturating_sub(column), end.saturating_sub(columns)) {
            (0, 0) => None,
            (0, over) => Some((0, over, -self.side)),
            (under, _) => Some((columns - under, columns, self.side)),
        };
        for (row, shift_y) in [below, (row, 0.0), above] {
            let starts = &self.starts[row * columns..];
            let run =
                |from: usize, to: usize| &self.sorted[starts[from] as usize..starts[to] as usize];
            visit(
                run(column.saturating_sub(FINE), end.min(columns)),
                position + Vec2::new(0.0, shift_y),
            );
            if let Some((from, to, shift_x)) = across {
                visit(run(from, to), position + Vec2::new(shift_x, shift_y));
            }
        }
    }
}
