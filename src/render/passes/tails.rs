//! The tails behind moving agents, in one draw.

use glam::Vec2;

use super::{placing, shader};
use crate::frame::{Frame, TailSegment};
use crate::render::gl::{Gl, Instance, InstancedDraw, Mesh, Uniform};
use crate::render::{RenderError, View};

impl Instance for TailSegment {
    const INPUTS: &[usize] = &[4, 4, 2];
}

pub struct TailPass(InstancedDraw<TailSegment>);

impl TailPass {
    pub fn new(gl: &Gl) -> Result<Self, RenderError> {
        let vertex = concat!(shader!("tails.vert"), shader!("hue.glsl"));
        InstancedDraw::new(gl, Mesh::Quad, vertex, shader!("tails.frag")).map(Self)
    }

    pub fn draw(&self, frame: &Frame, view: &View, screen: Vec2) {
        let width = [("width", Uniform::Float(frame.tail_width * view.scale))];
        self.0.draw(&frame.tails, &[&placing(view, screen)[..], &width].concat());
    }
}
