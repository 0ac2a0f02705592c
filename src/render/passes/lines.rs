//! Straight lines of any width.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use super::shader;
use crate::frame::{Colour, Line};
use crate::render::gl::{Gl, Instance, InstancedDraw, Mesh, Uniform};
use crate::render::{RenderError, View};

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
        InstancedDraw::new(gl, Mesh::Quad, shader!("lines.vert"), shader!("lines.frag")).map(Self)
    }

    pub fn draw(&self, lines: &[Line], view: &View, screen: Vec2) {
        let segment = |&Line { from, to, stroke }: &Line| Segment {
            ends: [view.pixel(from), view.pixel(to)],
            width: stroke.width * view.point,
            dash: stroke.dash * view.point,
            colour: stroke.colour,
        };
        self.0
            .draw(&Vec::from_iter(lines.iter().map(segment)), &[("screen", Uniform::Vec2(screen))]);
    }
}
