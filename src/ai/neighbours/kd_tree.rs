//! The nearest of many points, at any distance.
//!
//! There is no radius here, and points may be a world apart or all in one heap, so a grid would
//! not do.

use std::ops::Range;

use glam::Vec2;
use rayon::prelude::*;

use super::boxes::{Boxes, LEAF, Subtree};
use crate::ai::error::{Error, check_count, check_vector};
use crate::{Area, Space};

/// Points to a job. It is fixed, so that the order of summation is too.
const JOB: usize = 4096;

/// A k-d tree, which finds the nearest of its points to any other.
///
/// ```
/// use steerlab::neighbours::KdTree;
/// use steerlab::{Edges, Space, Vec2};
///
/// let space = Space::centred(Vec2::splat(1000.0), Edges::Wrap)?;
/// let tree = KdTree::new([Vec2::ZERO, Vec2::new(-490.0, 0.0)], &space)?;
/// assert_eq!(tree.nearest(Vec2::new(100.0, 0.0)), Some(0));
/// assert_eq!(tree.nearest(Vec2::new(400.0, 0.0)), Some(1));
/// # Ok::<(), steerlab::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct KdTree {
    space: Space,
    bounds: Area,
    /// Each point with its index in the order that they were given. The middle one splits the
    /// rest on one axis, and so on down.
    pub(super) entries: Vec<(Vec2, u32)>,
}

impl KdTree {
    /// Builds it, in parallel.
    ///
    /// # Errors
    /// If a point is a bad number, or there are more than [`MAX_AGENTS`](crate::MAX_AGENTS).
    pub fn new(points: impl IntoIterator<Item = Vec2>, space: &Space) -> Result<Self, Error> {
        let mut entries = Vec::from_iter(points.into_iter().zip(0..u32::MAX));
        check_count(entries.len())?;
        let mut bounds = Area { min: Vec2::MAX, max: Vec2::MIN };
        for (point, _) in &mut entries {
            check_vector("a point", *point)?;
            *point = if space.wraps() { space.place(*point) } else { *point };
            bounds = Area { min: bounds.min.min(*point), max: bounds.max.max(*point) };
        }
        arrange(&mut entries, 0);
        Ok(Self { space: *space, bounds, entries })
    }

    /// The index, in the order that they were given, of the point nearest to `from`. `None` if
    /// there is none, or `from` is a bad number.
    pub fn nearest(&self, from: Vec2) -> Option<usize> {
        check_vector("from", from).ok()?;
        let from = if self.space.wraps() { self.space.place(from) } else { from };
        self.search(from, f32::INFINITY, |_| true).map(|(_, index)| index as usize)
    }

    /// The same among those within `reach` whose index passes `test`. That is asked only of a point
    /// that would be the nearest so far, so it may be slow.
    pub fn nearest_where(
        &self,
        from: Vec2,
        reach: f32,
        mut test: impl FnMut(usize) -> bool,
    ) -> Option<usize> {
        check_vector("from", from).ok().filter(|()| reach >= 0.0)?;
        let from = if self.space.wraps() { self.space.place(from) } else { from };
        self.search(from, reach * reach, |it| test(it as usize)).map(|(_, index)| index as usize)
    }

    /// The mean distance from a point to the nearest other one, or 0 if there is no other.
    pub fn mean_spacing(&self) -> f64 {
        let distance = |&(point, index): &(Vec2, u32)| {
            self.search(point, f32::INFINITY, |it| it != index)
                .map_or(0.0, |(squared, _)| f64::from(squared.sqrt()))
        };
        let sums: Vec<f64> =
            self.entries.par_chunks(JOB).map(|job| job.iter().map(distance).sum()).collect();
        sums.iter().fold(0.0, |total, sum| total + sum) / self.entries.len().max(1) as f64
    }

    /// How many pairs of its points are nearer than `distance`.
    pub fn close_pairs(&self, distance: f32) -> u64 {
        // That counts each pair both ways, and each point with itself.
        self.pairs_with(self, distance).saturating_sub(self.entries.len() as u64) / 2
    }

    /// How many pairs of one of its points and one of `other`'s are nearer than `distance`. A heap
    /// is counted without looking at each of its points.
    pub fn pairs_with(&self, other: &Self, distance: f32) -> u64 {
        // Beyond half of a world that wraps, a point would be met again.
        let half = if self.space.wraps() { self.space.size() * 0.5 } else { Vec2::INFINITY };
        let squared = if distance > 0.0 { distance * distance } else { 0.0 };
        let (boxes, root) = (Boxes::new(&self.entries), Subtree::root(self.entries.len()));
        let near = |&(point, _): &(Vec2, u32)| -> u64 {
            let count = |from| Disc { from, squared, half }.count(&self.entries, &boxes, &root);
            self.images(point).map(count).sum()
        };
        other.entries.par_iter().with_min_len(JOB).map(near).sum()
    }

    /// `point`, and in a space that wraps, its copies across the nearest seams.
    pub(super) fn images(&self, point: Vec2) -> impl Iterator<Item = Vec2> {
        let lap = self.space.size().copysign(-(self.space.area().centre() - point));
        let seams = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].into_iter();
        seams.take(if self.space.wraps() { 4 } else { 1 }).map(move |across| point - lap * across)
    }

    /// The squared distance and the index of the nearest that passes `test`.
    fn search(
        &self,
        from: Vec2,
        squared_reach: f32,
        test: impl FnMut(u32) -> bool,
    ) -> Option<(f32, u32)> {
        let mut search = Search { entries: &self.entries, from, test, best: (squared_reach, NONE) };
        for image in self.images(from) {
            search.from = image;
            search.visit(0..self.entries.len(), 0, self.bounds.clamp(search.from) - search.from);
        }
        Some(search.best).filter(|&(_, index)| index != NONE)
    }
}

const NONE: u32 = u32::MAX;

fn arrange(entries: &mut [(Vec2, u32)], axis: usize) {
    if entries.len() > LEAF {
        // With no ties, the tree does not depend on how the selection is done.
        let order =
            |a: &(Vec2, u32), b: &(Vec2, u32)| a.0[axis].total_cmp(&b.0[axis]).then(a.1.cmp(&b.1));
        let (below, _, above) = entries.select_nth_unstable_by(entries.len() / 2, order);
        rayon::join(|| arrange(below, 1 - axis), || arrange(above, 1 - axis));
    }
}

/// What a count looks in: a disc, cut to a box round the same centre.
struct Disc {
    from: Vec2,
    squared: f32,
    /// Of the box's size.
    half: Vec2,
}

impl Disc {
    fn has(&self, point: Vec2) -> bool {
        let offset = point - self.from;
        offset.length_squared() < self.squared
            && (offset.cmplt(self.half) & offset.cmpge(-self.half)).all()
    }

    fn count(&self, entries: &[(Vec2, u32)], boxes: &Boxes, subtree: &Subtree) -> u64 {
        let Some(Area { min, max }) = boxes.near(subtree, self.from, self.squared) else {
            return 0;
        };
        if [min, max, min.with_x(max.x), min.with_y(max.y)].iter().all(|&it| self.has(it)) {
            return subtree.run.len() as u64;
        }
        let (own, children) = subtree.split();
        let own = entries[own].iter().filter(|it| self.has(it.0)).count() as u64;
        own + children.map(|child| self.count(entries, boxes, &child)).sum::<u64>()
    }
}

struct Search<'a, F> {
    entries: &'a [(Vec2, u32)],
    from: Vec2,
    test: F,
    best: (f32, u32),
}

impl<F: FnMut(u32) -> bool> Search<'_, F> {
    /// `to_box` is the offset to the box that holds this run.
    fn visit(&mut self, run: Range<usize>, axis: usize, mut to_box: Vec2) {
        if to_box.length_squared() >= self.best.0 {
            return;
        }
        if run.len() <= LEAF {
            return run.for_each(|index| self.consider(index));
        }
        let middle = run.start + run.len() / 2;
        let (below, above) = (run.start..middle, middle + 1..run.end);
        let to_split = self.entries[middle].0[axis] - self.from[axis];
        let (near, far) = if to_split > 0.0 { (below, above) } else { (above, below) };
        self.consider(middle);
        self.visit(near, 1 - axis, to_box);
        to_box[axis] = to_split;
        self.visit(far, 1 - axis, to_box);
    }

    fn consider(&mut self, index: usize) {
        let (point, place) = self.entries[index];
        let found = (self.from.distance_squared(point), place);
        if found < self.best && (self.test)(place) {
            self.best = found;
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::Edges;
    use crate::random::stream;

    #[test]
    fn agrees_with_trying_every_pair() {
        for (count, wraps) in [2, 3, 17, 40, 500].into_iter().flat_map(|n| [(n, false), (n, true)])
        {
            let edges = if wraps { Edges::Wrap } else { Edges::Open };
            let space = Space::centred(Vec2::new(100.0, 60.0), edges).unwrap();
            let mut random = stream(1, 1, count, 0);
            let mut anywhere = || (Vec2::from(random.random::<[f32; 2]>()) - 0.5) * space.size();
            // Whole numbers, so that some points coincide and many share a splitting line.
            let points: Vec<Vec2> = (0..count).map(|_| anywhere().round()).collect();
            let nearest = |from: Vec2, skip: usize| {
                let others = points.iter().enumerate().filter(|&(j, _)| j != skip);
                others.map(|(_, &it)| space.offset(from, it).length()).fold(f32::MAX, f32::min)
            };
            let sum: f64 = (0..points.len()).map(|i| f64::from(nearest(points[i], i))).sum();
            let tree = KdTree::new(points.iter().copied(), &space).unwrap();
            assert!((tree.mean_spacing() - sum / f64::from(count)).abs() < 1e-9, "{count} {wraps}");

            for distance in [0.0, 0.5, 7.0, 45.0, 500.0] {
                let pairs = points.iter().flat_map(|&a| points.iter().map(move |&b| (a, b)));
                let near = pairs.filter(|&(a, b)| space.offset(a, b).length() < distance).count();
                assert_eq!(tree.pairs_with(&tree, distance), near as u64, "{count} {distance}");
            }
            for from in (0..50).map(|_| anywhere().round() * if wraps { 1.0 } else { 9.0 }) {
                let found = points[tree.nearest(from).unwrap()];
                assert_eq!(space.offset(from, found).length(), nearest(from, usize::MAX));
            }
        }
    }
}
