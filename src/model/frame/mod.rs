//! What to draw, as plain data. Scenes fill a [`Frame`], and the renderer reads it.

mod annotate;
mod boids;
mod caption;
mod colour;
mod geometry;
mod inspection;
mod layer;
mod theme;

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

pub use boids::{Boid, BoidBounds, GpuBoids};
pub use caption::{Announcement, Caption, Gauge, ScoreItem};
pub use caption::{OutlineOf, PlanOutline, PlanRow, TaskStatus};
pub use colour::{Colour, palette};
pub use geometry::{Geometry, Polygons, Wireframe};
pub use inspection::{Dynamics, Fact, Force, Inspection, SearchProgress, StateMachine, Transition};
pub use layer::Rect;
pub use layer::{Align, Anchor, Image, Layer, Line, Shape, Sprite, Stroke, Text, Unit};
pub use layer::{Band, Grid, GridCell, GridLook, Patch, Pieces};
pub use theme::Theme;

/// One picture of a scene, in the scene's own units with y up.
#[derive(Clone, Default)]
pub struct Frame {
    /// The part of the world that the picture shows before any zooming.
    pub stage: Rect,
    /// Drawn first, and cut off at the edge of the stage.
    pub floor: Layer,
    /// Drawn on the floor, and cut off with it.
    pub grid: Option<Grid>,
    /// These three are drawn on the floor too.
    pub wireframe: Option<Wireframe>,
    pub polygons: Option<Polygons>,
    /// Obstacles and walls.
    pub scenery: Layer,
    /// Drawn under the boids.
    pub tails: Vec<TailSegment>,
    /// Of a tail at its head.
    pub tail_width: f32,
    pub boids: Vec<Boid>,
    /// In place of `boids`. There are then no groups.
    pub gpu_boids: Option<GpuBoids>,
    pub boid_length: f32,
    /// If there are any, they share out the tails and the boids, and override their look.
    pub groups: Vec<BoidGroup>,
    /// Drawn over the boids.
    pub top: Layer,
    pub caption: Caption,
    /// Whether it has agents that can be chosen with a box, and sent.
    pub takes_orders: bool,
    pub inspection: Option<Inspection>,
    pub beside: Option<Box<Beside>>,
    pub id: FrameId,
}

/// Another run, to be drawn to the right of a frame's own.
#[derive(Clone)]
pub struct Beside {
    pub frame: Frame,
    /// Of the two runs, from the left.
    pub names: [String; 2],
}

impl Frame {
    /// Empties the frame and keeps its memory.
    pub fn clear(&mut self) {
        self.floor.clear();
        self.grid = None;
        (self.wireframe, self.polygons) = (None, None);
        self.scenery.clear();
        self.groups.clear();
        self.tails.clear();
        self.boids.clear();
        self.gpu_boids = None;
        self.top.clear();
        self.caption = Caption::default();
        self.takes_orders = false;
        self.inspection = None;
        self.beside = None;
        self.id = FrameId::default();
    }

    pub fn boid_count(&self) -> usize {
        self.gpu_boids.as_ref().map_or(self.boids.len(), |boids| boids.count)
    }

    /// Its groups, or else all of its boids as one.
    pub fn boid_groups(&self) -> impl Iterator<Item = BoidGroup> {
        self.groups.iter().cloned().chain(self.groups.is_empty().then(|| self.all_boids()))
    }

    pub fn all_boids(&self) -> BoidGroup {
        BoidGroup {
            boids: 0..self.boid_count(),
            tails: 0..self.tails.len(),
            length: self.boid_length,
            tail_width: self.tail_width,
            colour: None,
        }
    }
}

/// Changes whenever a frame is cleared, so that the renderer uploads each frame only once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FrameId(u64);

impl Default for FrameId {
    fn default() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// Some of a frame's boids and tails, which look alike.
#[derive(Clone)]
pub struct BoidGroup {
    pub boids: Range<usize>,
    pub tails: Range<usize>,
    pub length: f32,
    pub tail_width: f32,
    /// With `None`, the colour shows the heading.
    pub colour: Option<Colour>,
}

/// A straight piece of a tail. Each pair is its newer end and then its older. Uploaded as it is.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct TailSegment {
    pub ends: [Vec2; 2],
    /// Per second.
    pub velocities: [Vec2; 2],
    /// How wide and bright it is, from 1 at the head of a tail to 0 at its tip.
    pub strengths: [f32; 2],
}

impl TailSegment {
    /// In a larger crowd, tails would only blur the picture.
    pub const MAX_CROWD: usize = 2000;
    /// Of a tail at its head, as a share of its boid's length.
    pub const WIDTH: f32 = 0.2;
}

/// Whether a scene also draws the marks that explain it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlays {
    Shown,
    /// Shown, except those on an example agent, since the inspector has selected one.
    NoExample,
    Hidden,
}

impl Overlays {
    pub fn are_shown(self) -> bool {
        self != Self::Hidden
    }

    pub fn without_example(self) -> Self {
        if self == Self::Shown { Self::NoExample } else { self }
    }
}
