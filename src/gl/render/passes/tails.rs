//! The tails behind moving agents, in one draw for each group.

use glam::Vec2;

use super::{colouring, placing, shader};
use crate::gl::render::objects::{Gl, Instance, InstancedDraw, Mesh, Uniform};
use crate::gl::render::{RenderError, View};
use crate::model::frame::{Frame, TailSegment};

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
        for group in frame.boid_groups() {
            let width = ("width", Uniform::Float(group.tail_width * view.scale));
            let uniforms =
                [&placing(view, screen)[..], &[width], &colouring(&group, view)].concat();
            self.0.draw(&frame.tails[group.tails], &uniforms);
        }
    }
}
