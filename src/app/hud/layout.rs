//! Divides a picture between the scene and the text, which never covers it.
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
    TwoColumns,
    /// One dense column to its left.
    OneColumn,
    /// Two dense columns under it.
    Below,
    /// A line above it and a few under it, where the panel leaves no room for a column.
    Bands,
}

/// The pixels that the scene and its text have.
#[derive(Clone, Copy)]
pub struct SceneArea {
    /// From the picture's bottom left.
    pub pixels: UVec2,
    /// The pixels to a point of the panel beside it, if there is one.
    pub panel_point: Option<f32>,
}

pub struct Layout {
    pub arrangement: Arrangement,
    pub has_panel: bool,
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
    /// Under the tip, for two dense columns. It has no height unless the scene shows a plan.
    pub footer: Rect,
}

impl Layout {
    pub const BELOW_HEIGHT: f32 = 310.0;

    pub const TOP_BAND: f32 = 34.0;
    pub const BOTTOM_BAND: f32 = 108.0;

    pub fn new(SceneArea { pixels, panel_point }: SceneArea, scene: &Frame) -> Self {
        let pixels = pixels.as_vec2();
        let caption = &scene.caption;
        // Each arrangement, the least picture that it fits in, and the height of its footer, which
        // holds whatever a plan has displaced from the columns.
        let (arrangement, least, footer) = match (pixels.x / pixels.y, caption.outline.is_some()) {
            (1.5.., false) => (Arrangement::TwoColumns, Vec2::new(1200.0, 800.0), 0.0),
            (0.95.., false) => (Arrangement::OneColumn, Vec2::new(860.0, 620.0), 0.0),
            (_, false) => (Arrangement::Below, Vec2::new(2.0 * COLUMN, 900.0), 0.0),
            (1.25.., true) => (Arrangement::TwoColumns, Vec2::new(1200.0, 800.0), 160.0),
            (0.7.., true) => (Arrangement::OneColumn, Vec2::new(800.0, 820.0), 268.0),
            (_, true) => (Arrangement::Below, Vec2::new(2.0 * COLUMN, 1090.0), 355.0),
        };
        let point = (pixels / least).min_element();
        // Columns are given up before their text is much smaller than the panel's.
        let (arrangement, point, footer) = match panel_point.filter(|panel| point < panel * 0.9) {
            Some(panel) => (Arrangement::Bands, panel.min((pixels / 550.0).min_element()), 0.0),
            None => (arrangement, point, footer),
        };
        let size = pixels / point;
        let free = match arrangement {
            Arrangement::TwoColumns => Rect { min: Vec2::X * COLUMN, max: size - Vec2::X * COLUMN },
            Arrangement::OneColumn => Rect { min: Vec2::X * COLUMN, max: size },
            Arrangement::Below => Rect { min: Vec2::Y * Self::BELOW_HEIGHT, max: size },
            Arrangement::Bands => {
                Rect { min: Vec2::Y * Self::BOTTOM_BAND, max: size - Vec2::Y * Self::TOP_BAND }
            }
        };

        // The stage is as large as fits, and what goes with it stays next to it.
        let above = if caption.scoreboard.is_empty() { 0.0 } else { SCOREBOARD_HEIGHT };
        let below = if caption.tip.is_none() { 0.0 } else { TIP_HEIGHT };
        let spaced = |height: f32| if height > 0.0 { height + STAGE_MARGIN } else { 0.0 };
        let room = Rect {
            min: free.min + Vec2::Y * (spaced(below) + spaced(footer)),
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
        let footer = band(stage.min.y - spaced(below) - spaced(footer), footer);

        let mut viewport = free;
        if above > 0.0 {
            viewport.max.y = scoreboard.min.y - STAGE_MARGIN * 0.5;
        }
        if below + footer.size().y > 0.0 {
            viewport.min.y = stage.min.y - STAGE_MARGIN * 0.5;
        }
        Self {
            arrangement,
            has_panel: panel_point.is_some(),
            point,
            size,
            viewport,
            stage,
            scoreboard,
            tip,
            footer,
        }
    }

    /// The top left corners of the footer's columns.
    pub fn footer_columns(&self) -> [Vec2; 2] {
        let half = self.footer.size().x * 0.5;
        let inset = ((half - COLUMN) * 0.5).max(0.0);
        let middle = self.footer.centre().with_y(self.footer.max.y);
        [middle - Vec2::X * (COLUMN - MARGIN + inset), middle + Vec2::X * (MARGIN * 0.5 + inset)]
    }

    pub fn fit(&self, scene: &Frame) -> Fit {
        Fit { stage: scene.stage, pixels: self.in_pixels(self.stage) }
    }

    pub fn in_pixels(&self, points: Rect) -> Rect {
        Rect { min: points.min * self.point, max: points.max * self.point }
    }
}
