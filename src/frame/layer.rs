//! Shapes, lines, sprites and text: everything that is drawn, but for the boids.

use glam::Vec2;

use super::{Colour, Rect};

// `Sprite`, with one variant for each file in assets/sprites.
include!(concat!(env!("OUT_DIR"), "/sprite.rs"));

/// Drawn in the order of its fields.
#[derive(Clone, Default)]
pub struct Layer {
    pub shapes: Vec<Shape>,
    pub lines: Vec<Line>,
    pub images: Vec<Image>,
    pub texts: Vec<Text>,
}

impl Layer {
    pub fn clear(&mut self) {
        self.shapes.clear();
        self.lines.clear();
        self.images.clear();
        self.texts.clear();
    }
}

/// Where a mark stands.
#[derive(Clone, Copy, Debug, Default)]
pub struct Place {
    pub position: Vec2,
    /// Per second. It lets a mark glide between ticks along with the agent that it is on.
    pub velocity: Vec2,
    /// A further offset in points, with y up, which zooming leaves alone.
    pub nudge: Vec2,
}

impl Place {
    pub fn moving(position: Vec2, velocity: Vec2) -> Self {
        Self { position, velocity, nudge: Vec2::ZERO }
    }

    /// For something that went from one point to the other in its last tick.
    pub fn gliding(from: Vec2, to: Vec2, tick_seconds: f32) -> Self {
        Self::moving(to, (to - from) / tick_seconds)
    }

    pub fn plus(self, offset: Vec2) -> Self {
        Self { position: self.position + offset, ..self }
    }

    pub fn nudged(self, points: Vec2) -> Self {
        Self { nudge: self.nudge + points, ..self }
    }
}

impl From<Vec2> for Place {
    fn from(position: Vec2) -> Self {
        Self::moving(position, Vec2::ZERO)
    }
}

/// What a size is measured in.
#[derive(Clone, Copy, Debug)]
pub enum Length {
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

/// A box with round corners. A circle is a square that is all corner.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub centre: Place,
    pub size: Vec2,
    pub corner: f32,
    pub measure: Length,
    pub fill: Colour,
    pub outline: Stroke,
}

impl Shape {
    pub fn rectangle(centre: impl Into<Place>, size: Vec2) -> Self {
        Self {
            centre: centre.into(),
            size,
            corner: 0.0,
            measure: Length::World,
            fill: Colour::CLEAR,
            outline: Stroke::default(),
        }
    }

    pub fn covering(area: Rect) -> Self {
        Self::rectangle(area.centre(), area.size())
    }

    pub fn circle(centre: impl Into<Place>, radius: f32) -> Self {
        Self { corner: radius, ..Self::rectangle(centre, Vec2::splat(radius * 2.0)) }
    }

    /// A filled circle whose radius is in points.
    pub fn dot(centre: impl Into<Place>, radius: f32, fill: Colour) -> Self {
        Self { measure: Length::Points, fill, ..Self::circle(centre, radius) }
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
    pub from: Place,
    pub to: Place,
    pub stroke: Stroke,
}

#[derive(Clone, Copy, Debug)]
pub struct Image {
    pub sprite: Sprite,
    pub centre: Place,
    pub width: f32,
    pub measure: Length,
    /// The unit vector that the drawing's right side is turned to. One that would be upside down
    /// is mirrored instead.
    pub facing: Vec2,
}

impl Image {
    /// As it was drawn, with its width in the scene's units.
    pub fn new(sprite: Sprite, centre: impl Into<Place>, width: f32) -> Self {
        Self { sprite, centre: centre.into(), width, measure: Length::World, facing: Vec2::X }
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
    pub at: Place,
    pub align: Align,
    /// The font size in points.
    pub size: f32,
    /// From 0, light, to 1, bold.
    pub weight: f32,
    pub colour: Colour,
    /// A rim round the letters, which keeps them readable over a busy picture.
    pub halo: Colour,
}

impl Text {
    pub const REGULAR: f32 = 0.35;

    pub fn new(text: impl Into<String>, at: impl Into<Place>, size: f32, colour: Colour) -> Self {
        Self {
            text: text.into(),
            at: at.into(),
            align: Align::Left,
            size,
            weight: Self::REGULAR,
            colour,
            halo: Colour::CLEAR,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Align {
    Left,
    Centre,
    Right,
}
