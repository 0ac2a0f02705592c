//! Text, one quad to a glyph.

use glam::Vec2;

use super::{AtlasQuad, shader};
use crate::gl::render::atlas::{self, EM, SPREAD};
use crate::gl::render::objects::{Gl, InstancedDraw, Mesh, Uniform};
use crate::gl::render::{RenderError, View};
use crate::model::frame::{Align, Shape, Text, Unit};

/// The height of the font's capitals, as a share of its size.
const CAP_HEIGHT: f32 = 0.69;
/// How many texels a weight of 1 adds to each side of a stroke.
const BOLD: f32 = 1.3;

/// In points, like `size`.
pub fn text_width(text: &str, size: f32, weight: f32) -> f32 {
    text.chars().map(|letter| advance(letter, weight)).sum::<f32>() * size / EM
}

fn advance(letter: char, weight: f32) -> f32 {
    atlas::glyph(letter).advance + weight * BOLD
}

pub struct TextPass(InstancedDraw<AtlasQuad>);

impl TextPass {
    pub fn new(gl: &Gl) -> Result<Self, RenderError> {
        InstancedDraw::new(gl, Mesh::Quad, shader!("atlas.vert"), shader!("text.frag")).map(Self)
    }

    pub fn draw(&self, texts: &[Text], view: &View, screen: Vec2) {
        let quads = Vec::from_iter(texts.iter().flat_map(|text| glyphs(text, view)));
        self.0
            .draw(&quads, &[("screen", Uniform::Vec2(screen)), ("spread", Uniform::Float(SPREAD))]);
    }

    /// The box behind a text, for the pass that draws shapes.
    pub fn backing(text: &Text) -> Shape {
        let width = text_width(&text.text, text.size, text.weight);
        let middle = text.at.offset_on_screen(Vec2::X * width * (0.5 - share_before(text.align)));
        let shape = Shape::rectangle(middle, Vec2::new(width + text.size * 0.7, text.size * 1.3));
        Shape { measure: Unit::Points, ..shape.rounded(text.size * 0.4).filled(text.backing) }
    }
}

/// How much of a text is to the left of its anchor.
fn share_before(align: Align) -> f32 {
    match align {
        Align::Left => 0.0,
        Align::Centre => 0.5,
        Align::Right => 1.0,
    }
}

fn glyphs(text: &Text, view: &View) -> impl Iterator<Item = AtlasQuad> {
    let (size, colour) = (text.size * view.point, view.theme.paint(text.colour));
    let back = Vec2::new(
        text_width(&text.text, size, text.weight) * share_before(text.align),
        size * CAP_HEIGHT * 0.5,
    );
    let mut pen = view.pixel(text.at) - back;
    // Still text is sharper on a whole pixel. Moving text would shiver there.
    if text.at.velocity == Vec2::ZERO {
        pen = pen.round();
    }
    let scale = size / EM;
    text.text.chars().map(move |letter| {
        let atlas::Glyph { region, offset: [right, down], .. } = *atlas::glyph(letter);
        let top_left = pen + Vec2::new(right, -down) * scale;
        pen.x += advance(letter, text.weight) * scale;
        AtlasQuad {
            top_left,
            edges: [Vec2::X * region.size[0] * scale, Vec2::NEG_Y * region.size[1] * scale],
            region: [region.corner, region.size],
            colour,
            grow: text.weight * BOLD,
        }
    })
}
