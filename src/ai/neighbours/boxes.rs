//! The tight box round each subtree of a k-d tree. With them, a search settles a whole heap at once.

use std::ops::Range;

use glam::Vec2;

use crate::Area;

/// Runs that are this short are searched one by one.
pub(super) const LEAF: usize = 16;
const NOWHERE: Area = Area { min: Vec2::MAX, max: Vec2::MIN };

/// A node, and the run of the tree's entries that is under it.
#[derive(Clone)]
pub struct Subtree {
    /// The root is 1, and the children of n are 2n and 2n + 1.
    node: usize,
    pub run: Range<usize>,
}

impl Subtree {
    pub fn root(count: usize) -> Self {
        Self { node: 1, run: 0..count }
    }

    /// The entries that its node holds itself, and its children unless it is a leaf.
    #[inline]
    pub fn split(&self) -> (Range<usize>, impl Iterator<Item = Self> + use<>) {
        let (Range { start, end }, node) = (self.run.clone(), 2 * self.node);
        let (middle, is_leaf) = (start + (end - start) / 2, end - start <= LEAF);
        let children =
            [Self { node, run: start..middle }, Self { node: node + 1, run: middle + 1..end }];
        (
            if is_leaf { start..end } else { middle..middle + 1 },
            children.into_iter().filter(move |_| !is_leaf),
        )
    }
}

pub struct Boxes(Vec<Area>);

impl Boxes {
    pub fn new(entries: &[(Vec2, u32)]) -> Self {
        let mut boxes = Self(vec![NOWHERE; 2 * entries.len().div_ceil(LEAF).next_power_of_two()]);
        boxes.fit_all(&Subtree::root(entries.len()), entries);
        boxes
    }

    fn fit_all(&mut self, subtree: &Subtree, entries: &[(Vec2, u32)]) {
        let (own, children) = subtree.split();
        children.for_each(|child| self.fit_all(&child, entries));
        self.fit(subtree, entries[own].iter().map(|it| it.0));
    }

    /// Makes its box the one round its children's and these points.
    #[inline]
    pub fn fit(&mut self, &Subtree { node, .. }: &Subtree, points: impl Iterator<Item = Vec2>) {
        let children = self.0.get(2 * node..2 * node + 2).unwrap_or_default();
        let parts = points.map(|it| Area { min: it, max: it }).chain(children.iter().copied());
        self.0[node] = parts
            .fold(NOWHERE, |all, it| Area { min: all.min.min(it.min), max: all.max.max(it.max) });
    }

    /// `None` if the square of its distance from `from` is `squared` or more, or it is empty.
    #[inline]
    pub fn near(&self, subtree: &Subtree, from: Vec2, squared: f32) -> Option<Area> {
        let area @ Area { min, max } = self.0[subtree.node];
        ((min - from).max(from - max).max(Vec2::ZERO).length_squared() < squared).then_some(area)
    }
}
