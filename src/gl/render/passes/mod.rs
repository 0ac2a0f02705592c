//! One file for each kind of thing that is drawn.

mod boids;
mod geometry;
mod grid;
mod haze;
mod lines;
mod patches;
mod shapes;
mod sprites;
mod tails;
mod text;

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

pub use boids::BoidPass;
pub use geometry::GeometryPass;
pub use grid::GridPass;
pub use haze::HazePass;
pub use lines::LinePass;
pub use patches::PatchPass;
pub use shapes::ShapePass;
pub use sprites::SpritePass;
pub use tails::TailPass;
pub use text::{TextPass, text_width};

use super::View;
use super::objects::{Instance, Uniform};
use crate::model::frame::{BoidGroup, Colour};

macro_rules! shader {
    ($file:literal) => {
        include_str!(concat!("../../../../shaders/", $file))
    };
}
use shader;

/// The uniforms of a shader that places moving things in the world by itself.
fn placing(view: &View, screen: Vec2) -> [(&'static str, Uniform); 4] {
    [
        ("screen", Uniform::Vec2(screen)),
        ("origin", Uniform::Vec2(view.origin)),
        ("scale", Uniform::Float(view.scale)),
        ("seconds_left", Uniform::Float(view.seconds_left)),
    ]
}

/// The uniforms that give a group its colour. A clear tint leaves it to the heading.
fn colouring(group: &BoidGroup, view: &View) -> [(&'static str, Uniform); 2] {
    let tint = view.theme.paint(group.colour.unwrap_or(Colour::CLEAR));
    [("tint", Uniform::Vec4(tint.0.into())), lightness(view)]
}

/// The uniform of hue.glsl.
fn lightness(view: &View) -> (&'static str, Uniform) {
    ("lightness", Uniform::Float(view.theme.heading_lightness()))
}

/// The inputs of atlas.vert, which sprites and text share.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct AtlasQuad {
    top_left: Vec2,
    /// The top edge and the left edge, from that corner.
    edges: [Vec2; 2],
    region: [[f32; 2]; 2],
    colour: Colour,
    /// How many texels to move a glyph's outline out by.
    grow: f32,
}

impl Instance for AtlasQuad {
    const INPUTS: &[usize] = &[2, 4, 4, 4, 1];
}
