//! Large drawings that seldom change. They are shared between frames, and uploaded once.

use std::sync::Arc;

use glam::Vec2;

use super::{Colour, Stroke};

/// In the scene's units.
#[derive(Default)]
pub struct Geometry {
    pub triangles: Vec<[Vec2; 3]>,
    pub edges: Vec<[Vec2; 2]>,
    /// The mean length of those.
    detail: f32,
}

impl Geometry {
    /// Edges of fewer points than this on the screen would run together.
    const CLEAR_LENGTH: f32 = 10.0;

    pub fn new(triangles: Vec<[Vec2; 3]>, edges: Vec<[Vec2; 2]>) -> Self {
        let length: f64 = edges.iter().map(|[a, b]| f64::from(a.distance(*b))).sum();
        Self { detail: (length / edges.len().max(1) as f64) as f32, triangles, edges }
    }

    /// The share of its width that an edge keeps, at this many points to a unit.
    pub fn edge_share(&self, scale: f32) -> f32 {
        (self.detail * scale / Self::CLEAR_LENGTH).min(1.0)
    }
}

/// Filled areas. Where they overlap or touch, they have one outline round them all.
#[derive(Clone)]
pub struct Polygons {
    pub geometry: Arc<Geometry>,
    pub fill: Colour,
    pub outline: Stroke,
}

/// Only the edges.
#[derive(Clone)]
pub struct Wireframe {
    pub geometry: Arc<Geometry>,
    pub stroke: Stroke,
}
