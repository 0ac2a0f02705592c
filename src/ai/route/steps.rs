//! A search as data, to draw or to step through.

use glam::Vec2;

/// One node that a search took from its open list and expanded.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// Where it is.
    pub node: Vec2,
    /// The node before it, on the best route to it. The start is its own parent.
    pub parent: Vec2,
    /// The length of that route.
    pub cost: f32,
    /// The nodes to which it gave a better route, and so put on the open list.
    pub opened: Vec<Vec2>,
}

impl Step {
    pub(super) fn new(node: Vec2, parent: Vec2, cost: f32) -> Self {
        Self { node, parent, cost, opened: Vec::new() }
    }
}
