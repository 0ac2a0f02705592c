//! Counts the clusters of a k-d tree's points, by flood fill.
//!
//! A search takes the points that it finds out of the tree, and skips any subtree that is empty.
//! So each point is found once, and a heap costs no more than a scatter.

use std::collections::VecDeque;

use glam::Vec2;

use super::boxes::{Boxes, Subtree};
use super::kd_tree::KdTree;

impl KdTree {
    /// How many clusters its points form. Two are in one cluster if a chain of points joins them,
    /// each nearer than `distance` to the next.
    ///
    /// ```
    /// use steerlab::neighbours::KdTree;
    /// use steerlab::{Edges, Space, Vec2};
    ///
    /// let row = [0.0, 8.0, 16.0, 50.0].map(|x| Vec2::new(x, 0.0));
    /// let tree = KdTree::new(row, &Space::centred(Vec2::splat(200.0), Edges::Open)?)?;
    /// assert_eq!(tree.clusters(10.0), 2);
    /// # Ok::<(), steerlab::Error>(())
    /// ```
    pub fn clusters(&self, distance: f32) -> usize {
        let count = self.entries.len();
        let mut fill = FloodFill {
            entries: &self.entries,
            squared: if distance > 0.0 { distance * distance } else { 0.0 },
            is_taken: vec![false; count],
            boxes: Boxes::new(&self.entries),
            found: VecDeque::new(),
        };
        let mut clusters = 0;
        for (index, &(first, _)) in self.entries.iter().enumerate() {
            if std::mem::replace(&mut fill.is_taken[index], true) {
                continue;
            }
            clusters += 1;
            fill.found.push_back(first);
            while let Some(point) = fill.found.pop_front() {
                self.images(point).for_each(|from| _ = fill.take_near(from, &Subtree::root(count)));
            }
        }
        clusters
    }
}

struct FloodFill<'a> {
    entries: &'a [(Vec2, u32)],
    squared: f32,
    is_taken: Vec<bool>,
    /// Round the points that are left.
    boxes: Boxes,
    /// The points of this cluster that have not been searched from. Taken in order, they are
    /// only its rim.
    found: VecDeque<Vec2>,
}

impl FloodFill<'_> {
    /// Takes the points of a subtree that are near `from`, and says whether there were any.
    fn take_near(&mut self, from: Vec2, subtree: &Subtree) -> bool {
        if self.boxes.near(subtree, from, self.squared).is_none() {
            return false;
        }
        let ((own, children), mut took_any) = (subtree.split(), false);
        for index in own.clone() {
            let point = self.entries[index].0;
            if !self.is_taken[index] && point.distance_squared(from) < self.squared {
                (self.is_taken[index], took_any) = (true, true);
                self.found.push_back(point);
            }
        }
        children.for_each(|child| took_any |= self.take_near(from, &child));
        if took_any {
            let left = own.filter(|&index| !self.is_taken[index]);
            self.boxes.fit(subtree, left.map(|index| self.entries[index].0));
        }
        took_any
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::random::stream;
    use crate::{Edges, Space};

    #[test]
    fn agrees_with_joining_every_pair() {
        for (count, edges) in [0, 1, 16, 17, 33, 34, 300]
            .into_iter()
            .flat_map(|n| [(n, Edges::Open), (n, Edges::Wrap)])
        {
            let space = Space::centred(Vec2::new(100.0, 60.0), edges).unwrap();
            let mut random = stream(2, 1, count, 0);
            let anywhere =
                |_| ((Vec2::from(random.random::<[f32; 2]>()) - 0.5) * space.size()).round();
            let points = Vec::from_iter((0..count).map(anywhere));
            let tree = KdTree::new(points.iter().copied(), &space).unwrap();
            for distance in [f32::NAN, 0.0, 0.5, 4.0, 5.0, 13.0, 45.0, f32::INFINITY] {
                let mut labels = Vec::from_iter(0..points.len());
                for (a, b) in (0..points.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
                    let (old, new) = (labels[a], labels[b]);
                    if old != new && space.offset(points[a], points[b]).length() < distance {
                        labels.iter_mut().filter(|it| **it == old).for_each(|it| *it = new);
                    }
                }
                let expected = labels.iter().enumerate().filter(|(index, it)| index == *it).count();
                assert_eq!(tree.clusters(distance), expected, "{count} {edges:?} {distance}");
            }
        }
    }
}
