//! What to draw, as plain data. Scenes fill a [`Frame`], and the renderer reads it.

mod annotate;
mod caption;
mod colour;
mod grid;
mod inspection;
mod layer;
mod outline;
mod rect;

use std::sync::atomic::{AtomicU64, Ordering};

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

pub use caption::{Announcement, Caption, Gauge, Reading};
pub use colour::{Colour, palette};
pub use grid::{Grid, Pieces};
pub use inspection::{Dynamics, Fact, Force, Inspection, Machine};
pub use layer::{Align, Image, Layer, Length, Line, Place, Shape, Sprite, Stroke, Text};
pub use outline::{Branch, Outline, Standing};
pub use rect::Rect;

/// One picture of a scene, in the scene's own units with y up.
#[derive(Clone, Default)]
pub struct Frame {
    /// The part of the world that the picture shows before any zooming.
    pub stage: Rect,
    /// Drawn first, and cut off at the edge of the stage.
    pub floor: Layer,
    /// Drawn on the floor, and cut off with it.
    pub grid: Option<Grid>,
    pub boids: Vec<Boid>,
    pub boid_length: f32,
    /// Drawn over the boids.
    pub top: Layer,
    pub caption: Caption,
    pub inspection: Option<Inspection>,
    pub edition: Edition,
}

impl Frame {
    /// Empties the frame and keeps its memory.
    pub fn clear(&mut self) {
        self.floor.clear();
        self.grid = None;
        self.boids.clear();
        self.top.clear();
        self.caption = Caption::default();
        self.inspection = None;
        self.edition = Edition::default();
    }
}

/// Tells one filling of a frame from every other, so that the renderer knows what it has seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edition(u64);

impl Default for Edition {
    fn default() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// Uploaded as it is: one instance of the boid draw.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Boid {
    pub position: Vec2,
    /// Per second.
    pub velocity: Vec2,
    pub heading: Vec2,
}

/// Whether a scene also draws the marks that explain it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlays {
    Shown,
    /// But for those on an example agent, since the inspector has chosen one.
    NoExample,
    Hidden,
}

impl Overlays {
    pub fn are_shown(self) -> bool {
        self != Self::Hidden
    }
}
