//! Tinted areas, such as shadows.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use super::shader;
use crate::gl::render::objects::{Gl, Instance, InstancedDraw, Mesh, Uniform};
use crate::gl::render::{RenderError, View};
use crate::model::frame::{Colour, Patch};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Quad {
    edges: [[Vec2; 2]; 2],
    colours: [Colour; 2],
}

impl Instance for Quad {
    const INPUTS: &[usize] = &[4, 4, 4, 4];
}

pub struct PatchPass(InstancedDraw<Quad>);

impl PatchPass {
    pub fn new(gl: &Gl) -> Result<Self, RenderError> {
        InstancedDraw::new(gl, Mesh::Quad, shader!("patches.vert"), shader!("patches.frag"))
            .map(Self)
    }

    pub fn draw(&self, patches: &[Patch], view: &View, screen: Vec2) {
        let quad = |&Patch { near, far, colours }: &Patch| Quad {
            edges: [near, far].map(|edge| edge.map(|corner| view.pixel(corner))),
            colours: colours.map(|it| view.theme.paint(it)),
        };
        self.0
            .draw(&Vec::from_iter(patches.iter().map(quad)), &[("screen", Uniform::Vec2(screen))]);
    }
}
