//! From a scene's units to pixels. Pixels count from the bottom left, as GL's do.

use glam::Vec2;

use crate::model::frame::{Anchor, Theme, Unit};

#[derive(Clone, Copy, Debug)]
pub struct View {
    /// The pixel where (0, 0) is.
    pub origin: Vec2,
    /// Pixels to a unit.
    pub scale: f32,
    /// Pixels to a point.
    pub point: f32,
    /// Moving things are drawn where they were this long before the frame's tick.
    pub seconds_left: f32,
    pub theme: Theme,
}

impl View {
    pub fn pixel(&self, place: Anchor) -> Vec2 {
        let position = place.position - place.velocity * self.seconds_left;
        self.origin + position * self.scale + place.screen_offset * self.point
    }

    pub fn pixels_per(&self, measure: Unit) -> f32 {
        match measure {
            Unit::World => self.scale,
            Unit::Points => self.point,
        }
    }
}
