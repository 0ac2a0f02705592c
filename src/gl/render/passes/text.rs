//! Text, one quad to a glyph.

use glam::Vec2;

use super::{AtlasQuad, shader};
use crate::gl::render::atlas::{self, EM, SPREAD};
use crate::gl::render::objects::{Gl, InstancedDraw, Mesh, Uniform};
use crate::gl::render::{RenderError, View};
use crate::model::frame::{Align, Colour, Text};

/// The height of the font's capitals, as a share of its size.
const CAP_HEIGHT: f32 = 0.69;
/// How many texels a weight of 1 adds to each side of a stroke.
const BOLD: f32 = 1.3;
/// How many more a halo adds.
const HALO: f32 = 9.0;

/// In points, like `size`.
pub fn text_width(text: &str, size: f32, weight: f32) -> f32 {
    text.chars().map(|letter| advance(letter, weight)).sum::<f32>() * size / EM
}

/// `size`, or less if `text` would then be wider than `room`.
pub fn size_to_fit(text: &str, size: f32, weight: f32, room: f32) -> f32 {
    if text.is_empty() { size } else { size.min(room / text_width(text, 1.0, weight)) }
}

fn advance(letter: char, weight: f32) -> f32 {
    atlas::glyph(letter).advance + weight * BOLD
}

/// Breaks text into lines. A word that is wider than `width` has a line to itself.
pub fn wrap(text: &str, size: f32, weight: f32, width: f32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if text_width(&format!("{line} {word}"), size, weight) <= width => {
                line.push(' ');
                line.push_str(word);
            }
            _ => lines.push(word.into()),
        }
    }
    lines
}

pub struct TextPass(InstancedDraw<AtlasQuad>);

impl TextPass {
    pub fn new(gl: &Gl) -> Result<Self, RenderError> {
        InstancedDraw::new(gl, Mesh::Quad, shader!("atlas.vert"), shader!("text.frag")).map(Self)
    }

    pub fn draw(&self, texts: &[Text], view: &View, screen: Vec2) {
        let mut quads = Vec::new();
        for text in texts {
            // The whole halo first, so that no letter's halo covers the letter before.
            if text.halo != Colour::CLEAR {
                quads.extend(glyphs(text, view, text.halo, HALO));
            }
            quads.extend(glyphs(text, view, text.colour, 0.0));
        }
        self.0
            .draw(&quads, &[("screen", Uniform::Vec2(screen)), ("spread", Uniform::Float(SPREAD))]);
    }
}

fn glyphs(text: &Text, view: &View, colour: Colour, grow: f32) -> impl Iterator<Item = AtlasQuad> {
    let size = text.size * view.point;
    let share_before = match text.align {
        Align::Left => 0.0,
        Align::Centre => 0.5,
        Align::Right => 1.0,
    };
    let back = Vec2::new(
        text_width(&text.text, size, text.weight) * share_before,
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
            grow: text.weight * BOLD + grow,
        }
    })
}
