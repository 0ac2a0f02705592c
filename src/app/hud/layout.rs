//! Shares a picture out between the scene and the text, which never covers it.
//!
//! Everything is in proportion to the picture, so it looks the same at any scale factor.

use glam::{UVec2, Vec2};

use crate::frame::Rect;

/// The width of a column of text with its margins, in points.
pub const COLUMN: f32 = 248.0;
pub const MARGIN: f32 = 20.0;
/// The clear space round the stage.
const STAGE_MARGIN: f32 = 14.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrangement {
    /// A roomy column on each side of the scene.
    Flanking,
    /// One dense column to its left.
    Beside,
    /// Two dense columns under it.
    Below,
}

pub struct Layout {
    pub arrangement: Arrangement,
    /// Pixels to a point.
    pub point: f32,
    /// The picture, in points.
    pub size: Vec2,
    /// The scene's part, in points from the bottom left.
    pub viewport: Rect,
}

impl Layout {
    const BELOW_HEIGHT: f32 = 310.0;

    pub fn new(pixels: UVec2) -> Self {
        let pixels = pixels.as_vec2();
        // Each arrangement, and the least picture that it fits in.
        let (arrangement, least) = match pixels.x / pixels.y {
            1.5.. => (Arrangement::Flanking, Vec2::new(1200.0, 800.0)),
            0.95.. => (Arrangement::Beside, Vec2::new(860.0, 620.0)),
            _ => (Arrangement::Below, Vec2::new(2.0 * COLUMN, 900.0)),
        };
        let point = (pixels / least).min_element();
        let size = pixels / point;
        let viewport = match arrangement {
            Arrangement::Flanking => Rect { min: Vec2::X * COLUMN, max: size - Vec2::X * COLUMN },
            Arrangement::Beside => Rect { min: Vec2::X * COLUMN, max: size },
            Arrangement::Below => Rect { min: Vec2::Y * Self::BELOW_HEIGHT, max: size },
        };
        Self { arrangement, point, size, viewport }
    }

    pub fn viewport_pixels(&self) -> Rect {
        Rect { min: self.viewport.min * self.point, max: self.viewport.max * self.point }
    }

    /// Where the stage goes before any zooming.
    pub fn stage_pixels(&self) -> Rect {
        self.viewport_pixels().grown(-STAGE_MARGIN * self.point)
    }
}
