//! Straight lines of any width.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use super::shader;
use crate::gl::render::objects::{Gl, Instance, InstancedDraw, Mesh, Uniform};
use crate::gl::render::{RenderError, View};
use crate::model::frame::{Band, Colour, Line};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Segment {
    ends: [Vec2; 2],
    width: f32,
    dash: f32,
    colour: Colour,
}

impl Instance for Segment {
    const INPUTS: &[usize] = &[4, 2, 4];
}

pub struct LinePass(InstancedDraw<Segment>);

impl LinePass {
    pub fn new(gl: &Gl) -> Result<Self, RenderError> {
        let vertex = concat!(shader!("lines.vert"), shader!("segment.glsl"));
        InstancedDraw::new(gl, Mesh::Quad, vertex, shader!("lines.frag")).map(Self)
    }

    pub fn draw(&self, bands: &[Band], lines: &[Line], view: &View, screen: Vec2) {
        let band = |&Band { from, to, radius, colour }: &Band| Segment {
            ends: [view.pixel(from), view.pixel(to)],
            width: 2.0 * radius * view.scale,
            dash: 0.0,
            colour: view.theme.paint(colour),
        };
        let segment = |&Line { from, to, stroke }: &Line| Segment {
            ends: [view.pixel(from), view.pixel(to)],
            width: stroke.width * view.point,
            dash: stroke.dash * view.point,
            colour: view.theme.paint(stroke.colour),
        };
        let segments = Vec::from_iter(bands.iter().map(band).chain(lines.iter().map(segment)));
        self.0.draw(&segments, &[("screen", Uniform::Vec2(screen))]);
    }
}
