//! Agents as a trace has them.

use glam::Vec2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    pub position: Vec2,
    pub velocity: Vec2,
}

/// A scene that can be held to a trace, by putting its agents back on it again and again.
pub trait Placeable {
    /// By id.
    fn placements(&self) -> Vec<Placement>;

    /// Moves every agent. All that a trace does not hold stays as it is.
    fn place(&mut self, placements: &[Placement]);

    /// From one of its own positions to any other, across the seam if there is one.
    fn distance(&self, ours: Vec2, other: Vec2) -> f32;

    /// A sentence on each thing that the present rules depend on, but that a trace does not hold.
    fn untraced(&self) -> Vec<&'static str>;
}
