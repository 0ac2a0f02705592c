//! A polygon as a parameter.

use std::sync::Arc;

use glam::Vec2;
use steerlab::world::Polygon;

use crate::model::params::{Allowed, Field, Value};

/// The corners as they were given, and the solid that they make.
#[derive(Clone, Debug)]
pub struct Outline {
    corners: Arc<[Vec2]>,
    polygon: Option<Polygon>,
}

impl Outline {
    pub fn new(corners: impl Into<Arc<[Vec2]>>) -> Self {
        let corners = corners.into();
        Self { polygon: Polygon::new(corners.iter().copied()).ok(), corners }
    }

    pub fn corners(&self) -> &[Vec2] {
        &self.corners
    }

    /// `None` if it crosses itself too often, which the scene's check refuses.
    pub fn polygon(&self) -> Option<&Polygon> {
        self.polygon.as_ref()
    }
}

impl PartialEq for Outline {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.corners, &other.corners) || self.corners == other.corners
    }
}

impl Field for Outline {
    fn read(value: &Value) -> Option<Self> {
        <Arc<[Vec2]>>::read(value).map(Self::new)
    }

    fn write(&self, allowed: &Allowed) -> Value {
        self.corners.write(allowed)
    }
}
