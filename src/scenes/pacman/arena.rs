//! The arena. Its coordinates are pixels with y down, and a position is the top left of a sprite.

use glam::Vec2;
use steerlab::Area;

use super::params::Params;
use crate::model::event::Key;

pub const SIZE: Vec2 = Vec2::new(768.0, 576.0);
pub const SPRITE: f32 = 48.0;

/// Turns a vector with y up into one with y down, and back.
pub fn flipped(vector: Vec2) -> Vec2 {
    vector.with_y(-vector.y)
}

/// The way that a key moves Pacman.
pub fn direction(key: Key) -> Vec2 {
    flipped(key.direction())
}

/// The places that keep a sprite `margin` clear of every side.
pub fn boundary(margin: f32) -> Area {
    Area { min: Vec2::splat(margin), max: SIZE - SPRITE - margin }
}

/// Puts a place that is on or past an edge `push` inside it. As in the Java program, only the
/// first such edge is corrected, so a corner takes two ticks.
pub fn push_in(place: Vec2, Area { min, max }: Area, push: f32) -> Vec2 {
    if place.y <= min.y {
        place.with_y(min.y + push)
    } else if place.y >= max.y {
        place.with_y(max.y - push)
    } else if place.x <= min.x {
        place.with_x(min.x + push)
    } else if place.x >= max.x {
        place.with_x(max.x - push)
    } else {
        place
    }
}

/// How far apart two places are, in whole pixels, on the axis where they are furthest.
pub fn gap(a: Vec2, b: Vec2) -> f32 {
    (a.trunc() - b.trunc()).abs().max_element()
}

pub fn touch(a: Vec2, b: Vec2, params: &Params) -> bool {
    gap(a, b) < params.touch_distance
}
