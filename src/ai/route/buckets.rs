//! Finds the triangles of a patch that may hold a point.

use glam::{DVec2, IVec2};

use super::lattice::{Rect, edges};

const MAX_ACROSS: usize = 32;

/// A grid whose cells list the triangles that reach into them.
#[derive(Clone, Debug, Default)]
pub struct Buckets {
    origin: IVec2,
    cells_per_step: DVec2,
    across: usize,
    /// Where each cell's list begins in `triangles`, and then where the last ends.
    starts: Vec<u32>,
    triangles: Vec<u32>,
}

impl Buckets {
    pub fn new(rect: Rect, triangles: &[[IVec2; 3]]) -> Self {
        let across = (triangles.len() / 8).isqrt().clamp(1, MAX_ACROSS);
        let cells_per_step = across as f64 / (rect.max - rect.min + 1).as_dvec2();
        let mut buckets = Self { origin: rect.min, cells_per_step, across, ..Self::default() };

        let mut entries = Vec::with_capacity(triangles.len() * 4);
        for (index, points) in (0..).zip(triangles) {
            let points = points.map(|it| buckets.in_cells(it));
            let [low, high] =
                [f64::min, f64::max].map(|pick| pick(pick(points[0].y, points[1].y), points[2].y));
            let [left, right] =
                [f64::min, f64::max].map(|pick| pick(pick(points[0].x, points[1].x), points[2].x));
            // Only a long one that lies aslant fills much less than its box.
            let is_long = (high - low).min(right - left) > 2.0;
            for row in low as u32..high as u32 + 1 {
                let xs = if is_long { span(&points, row.into()) } else { [left, right] };
                let [left, right] =
                    xs.map(|x| row * across as u32 + (x as u32).min(across as u32 - 1));
                entries.extend((left..right + 1).map(|cell| (cell as usize, index)));
            }
        }
        // A counting sort.
        let mut next_free = vec![0; across * across + 1];
        entries.iter().for_each(|&(cell, _)| next_free[cell + 1] += 1);
        (1..next_free.len()).for_each(|cell| next_free[cell] += next_free[cell - 1]);
        (buckets.starts, buckets.triangles) = (next_free.clone(), vec![0; entries.len()]);
        for (cell, index) in entries {
            buckets.triangles[next_free[cell] as usize] = index;
            next_free[cell] += 1;
        }
        buckets
    }

    /// `point` is in the patch.
    #[inline]
    pub fn near(&self, point: IVec2) -> &[u32] {
        let at = self.in_cells(point).as_uvec2();
        let cell = at.y as usize * self.across + at.x as usize;
        &self.triangles[self.starts[cell] as usize..self.starts[cell + 1] as usize]
    }

    /// Whether it has no cells, as by default.
    pub fn is_empty(&self) -> bool {
        self.starts.is_empty()
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.starts) + size_of_val(&*self.triangles)
    }

    #[inline]
    fn in_cells(&self, point: IVec2) -> DVec2 {
        (point - self.origin).as_dvec2() * self.cells_per_step
    }
}

/// How far left and right a triangle reaches between the heights `bottom` and `bottom + 1`.
fn span(points: &[DVec2; 3], bottom: f64) -> [f64; 2] {
    const ROUNDING: f64 = 1e-9;
    let (bottom, top) = (bottom - ROUNDING, bottom + 1.0 + ROUNDING);
    let (mut left, mut right) = (f64::MAX, f64::MIN);
    for [a, b] in edges(points).filter(|[a, b]| a.y.max(b.y) >= bottom && a.y.min(b.y) <= top) {
        for end in [a, b] {
            let rise = end.y.clamp(bottom, top) - end.y;
            let x = if rise == 0.0 { end.x } else { end.x + rise * (b.x - a.x) / (b.y - a.y) };
            (left, right) = (left.min(x), right.max(x));
        }
    }
    [left - ROUNDING, right + ROUNDING]
}
