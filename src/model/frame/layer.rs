//! Shapes, lines, sprites, text and the grid: everything that is drawn, but for the boids.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use super::Colour;

// `Sprite`, with one variant for each file in assets/sprites.
include!(concat!(env!("OUT_DIR"), "/sprite.rs"));

/// Drawn in the order of its fields.
#[derive(Clone, Default)]
pub struct Layer {
    pub shapes: Vec<Shape>,
    pub patches: Vec<Patch>,
    pub bands: Vec<Band>,
    pub lines: Vec<Line>,
    pub images: Vec<Image>,
    pub texts: Vec<Text>,
}

impl Layer {
    pub fn clear(&mut self) {
        self.shapes.clear();
        self.patches.clear();
        self.bands.clear();
        self.lines.clear();
        self.images.clear();
        self.texts.clear();
    }
}

/// Where a mark is drawn.
#[derive(Clone, Copy, Debug, Default)]
pub struct Anchor {
    pub position: Vec2,
    /// Per second. It moves a mark between ticks, along with the agent that it is on.
    pub velocity: Vec2,
    /// A further offset in points, with y up, which zooming does not change.
    pub screen_offset: Vec2,
}

impl Anchor {
    pub fn moving(position: Vec2, velocity: Vec2) -> Self {
        Self { position, velocity, screen_offset: Vec2::ZERO }
    }

    /// For something that went from one point to the other in its last tick.
    pub fn interpolated(from: Vec2, to: Vec2, tick_seconds: f32) -> Self {
        Self::moving(to, (to - from) / tick_seconds)
    }

    pub fn plus(self, offset: Vec2) -> Self {
        Self { position: self.position + offset, ..self }
    }

    pub fn offset_on_screen(self, points: Vec2) -> Self {
        Self { screen_offset: self.screen_offset + points, ..self }
    }
}

impl From<Vec2> for Anchor {
    fn from(position: Vec2) -> Self {
        Self::moving(position, Vec2::ZERO)
    }
}

/// What a size is measured in.
#[derive(Clone, Copy, Debug)]
pub enum Unit {
    /// The scene's units: it grows as the view zooms in.
    World,
    /// Points, which are pixels in a 1280 × 800 picture, and scale with the window.
    Points,
}

/// How an outline or a line is drawn. Its measures are in points.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stroke {
    pub colour: Colour,
    pub width: f32,
    /// The length of a dash and its gap, or 0 for none.
    pub dash: f32,
}

impl Stroke {
    pub const fn solid(colour: Colour, width: f32) -> Self {
        Self { colour, width, dash: 0.0 }
    }

    pub const fn dashed(colour: Colour, width: f32) -> Self {
        Self { colour, width, dash: 11.0 }
    }
}

/// A box with round corners. A circle is a square whose corner radius is half its side.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub centre: Anchor,
    pub size: Vec2,
    pub corner: f32,
    pub measure: Unit,
    pub fill: Colour,
    pub outline: Stroke,
}

impl Shape {
    pub fn rectangle(centre: impl Into<Anchor>, size: Vec2) -> Self {
        Self {
            centre: centre.into(),
            size,
            corner: 0.0,
            measure: Unit::World,
            fill: Colour::CLEAR,
            outline: Stroke::default(),
        }
    }

    pub fn covering(area: Rect) -> Self {
        Self::rectangle(area.centre(), area.size())
    }

    pub fn circle(centre: impl Into<Anchor>, radius: f32) -> Self {
        Self { corner: radius, ..Self::rectangle(centre, Vec2::splat(radius * 2.0)) }
    }

    /// A filled circle whose radius is in points.
    pub fn dot(centre: impl Into<Anchor>, radius: f32, fill: Colour) -> Self {
        Self { measure: Unit::Points, fill, ..Self::circle(centre, radius) }
    }

    pub fn painted(self, fill: Colour, outline: Stroke) -> Self {
        Self { fill, outline, ..self }
    }

    pub fn filled(self, fill: Colour) -> Self {
        Self { fill, ..self }
    }

    /// With corners of this radius, or as near to it as its size allows.
    pub fn rounded(self, corner: f32) -> Self {
        Self { corner: corner.min(self.size.min_element() * 0.5), ..self }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Line {
    pub from: Anchor,
    pub to: Anchor,
    pub stroke: Stroke,
}

/// All that is within `radius` of a line, in the scene's units.
#[derive(Clone, Copy, Debug)]
pub struct Band {
    pub from: Anchor,
    pub to: Anchor,
    pub radius: f32,
    pub colour: Colour,
}

/// A tinted area with four corners, which fades from its near edge to its far one. Its edges are not
/// smoothed, so it suits only faint colours.
#[derive(Clone, Copy, Debug)]
pub struct Patch {
    pub near: [Anchor; 2],
    pub far: [Anchor; 2],
    /// At the near edge, and at the far one.
    pub colours: [Colour; 2],
}

#[derive(Clone, Copy, Debug)]
pub struct Image {
    pub sprite: Sprite,
    pub centre: Anchor,
    pub width: f32,
    pub measure: Unit,
    /// The unit vector that the drawing's right side is turned to. One that would be upside down
    /// is mirrored instead.
    pub facing: Vec2,
}

impl Image {
    /// As it was drawn, with its width in the scene's units.
    pub fn new(sprite: Sprite, centre: impl Into<Anchor>, width: f32) -> Self {
        Self { sprite, centre: centre.into(), width, measure: Unit::World, facing: Vec2::X }
    }

    /// Turned the way that `direction` points, if it points any way.
    pub fn facing(self, direction: Vec2) -> Self {
        Self { facing: direction.normalize_or(self.facing), ..self }
    }
}

/// One line of text. `at` is level with the middle of its capitals.
#[derive(Clone, Debug)]
pub struct Text {
    pub text: String,
    pub at: Anchor,
    pub align: Align,
    /// The font size in points.
    pub size: f32,
    /// From 0, light, to 1, bold.
    pub weight: f32,
    pub colour: Colour,
    /// Of a box behind it, which keeps it readable over a busy picture.
    pub backing: Colour,
}

impl Text {
    pub const REGULAR: f32 = 0.35;

    pub fn new(text: impl Into<String>, at: impl Into<Anchor>, size: f32, colour: Colour) -> Self {
        Self {
            text: text.into(),
            at: at.into(),
            align: Align::Left,
            size,
            weight: Self::REGULAR,
            colour,
            backing: Colour::CLEAR,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Align {
    Left,
    Centre,
    Right,
}

/// An axis-aligned rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub min: Vec2,
    pub max: Vec2,
}

impl Rect {
    pub fn around(centre: Vec2, size: Vec2) -> Self {
        Self { min: centre - size * 0.5, max: centre + size * 0.5 }
    }

    pub fn centre(&self) -> Vec2 {
        (self.min + self.max) * 0.5
    }

    pub fn size(&self) -> Vec2 {
        self.max - self.min
    }

    pub fn contains(&self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmple(self.max).all()
    }

    pub fn grown(&self, by: f32) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    /// The part that is also in `other`. If there is none, it has no area.
    pub fn within(&self, other: &Self) -> Self {
        let min = self.min.max(other.min);
        Self { min, max: self.max.min(other.max).max(min) }
    }
}

/// A square board, drawn by the grid-scaling shader. It covers (0, 0) to (`size`, `size`),
/// so a cell is one unit of the scene.
#[derive(Clone)]
pub struct Grid {
    pub size: u32,
    pub look: GridLook,
    /// The cells alternate between these, like a chessboard.
    pub colours: [Colour; 2],
    /// Drawn in this order.
    pub pieces: Vec<Pieces>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GridLook {
    /// Cells are outlines, and pieces are outlined squares.
    Outlines,
    /// Both are tiles with round corners.
    Tiles,
}

/// Filled cells that look alike.
#[derive(Clone)]
pub struct Pieces {
    pub cells: Vec<GridCell>,
    pub fill: Colour,
    pub outline: Colour,
}

/// Uploaded as it is: one instance of the grid's draw.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct GridCell {
    /// The bottom left.
    pub corner: Vec2,
    /// Per second. It slides a piece from its last cell.
    pub velocity: Vec2,
}
