//! Shares a picture out between the scene and the text, which never covers it.
//!
//! Everything is in proportion to the picture, so it looks the same at any scale factor.

use glam::{UVec2, Vec2};

use crate::app::camera::Fit;
use crate::frame::{Frame, Rect};

/// The width of a column of text with its margins, in points.
pub const COLUMN: f32 = 248.0;
pub const MARGIN: f32 = 20.0;
/// The clear space round the stage.
const STAGE_MARGIN: f32 = 14.0;
const SCOREBOARD_HEIGHT: f32 = 48.0;
const TIP_HEIGHT: f32 = 20.0;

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
    /// The scene's part, in points from the bottom left like the rest.
    pub viewport: Rect,
    /// Where the stage is before any zooming.
    pub stage: Rect,
    /// Above and below the stage. They have no height if the scene has none.
    pub scoreboard: Rect,
    pub tip: Rect,
}

impl Layout {
    pub const BELOW_HEIGHT: f32 = 310.0;

    pub fn new(pixels: UVec2, scene: &Frame) -> Self {
        let pixels = pixels.as_vec2();
        // Each arrangement, and the least picture that it fits in.
        let (arrangement, least) = match pixels.x / pixels.y {
            1.5.. => (Arrangement::Flanking, Vec2::new(1200.0, 800.0)),
            0.95.. => (Arrangement::Beside, Vec2::new(860.0, 620.0)),
            _ => (Arrangement::Below, Vec2::new(2.0 * COLUMN, 900.0)),
        };
        let point = (pixels / least).min_element();
        let size = pixels / point;
        let free = match arrangement {
            Arrangement::Flanking => Rect { min: Vec2::X * COLUMN, max: size - Vec2::X * COLUMN },
            Arrangement::Beside => Rect { min: Vec2::X * COLUMN, max: size },
            Arrangement::Below => Rect { min: Vec2::Y * Self::BELOW_HEIGHT, max: size },
        };

        // The stage is as large as fits, and what goes with it stays next to it.
        let caption = &scene.caption;
        let above = if caption.scoreboard.is_empty() { 0.0 } else { SCOREBOARD_HEIGHT };
        let below = if caption.tip.is_none() { 0.0 } else { TIP_HEIGHT };
        let spaced = |height: f32| if height > 0.0 { height + STAGE_MARGIN } else { 0.0 };
        let room = Rect {
            min: free.min + Vec2::Y * spaced(below),
            max: free.max - Vec2::Y * spaced(above),
        };
        let scale = (room.grown(-STAGE_MARGIN).size() / scene.stage.size()).min_element();
        let stage = Rect::around(room.centre(), scene.stage.size() * scale);
        let band = |bottom: f32, height: f32| Rect {
            min: stage.min.with_y(bottom),
            max: stage.max.with_y(bottom + height),
        };
        let scoreboard = band(stage.max.y + STAGE_MARGIN, above);
        let tip = band(stage.min.y - STAGE_MARGIN - below, below);

        let mut viewport = free;
        if above > 0.0 {
            viewport.max.y = scoreboard.min.y - STAGE_MARGIN * 0.5;
        }
        if below > 0.0 {
            viewport.min.y = tip.max.y + STAGE_MARGIN * 0.5;
        }
        Self { arrangement, point, size, viewport, stage, scoreboard, tip }
    }

    pub fn fit(&self, scene: &Frame) -> Fit {
        Fit { stage: scene.stage, pixels: self.in_pixels(self.stage) }
    }

    pub fn in_pixels(&self, points: Rect) -> Rect {
        Rect { min: points.min * self.point, max: points.max * self.point }
    }
}
