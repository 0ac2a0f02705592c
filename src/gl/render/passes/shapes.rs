//! Boxes and circles.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use super::shader;
use crate::gl::render::objects::{Gl, Instance, InstancedDraw, Mesh, Uniform};
use crate::gl::render::{RenderError, View};
use crate::model::frame::{Colour, Shape};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Quad {
    centre: Vec2,
    half_size: Vec2,
    corner: f32,
    width: f32,
    dash: f32,
    fill: Colour,
    outline: Colour,
}

impl Instance for Quad {
    const INPUTS: &[usize] = &[4, 3, 4, 4];
}

pub struct ShapePass(InstancedDraw<Quad>);

impl ShapePass {
    pub fn new(gl: &Gl) -> Result<Self, RenderError> {
        InstancedDraw::new(gl, Mesh::Quad, shader!("shapes.vert"), shader!("shapes.frag")).map(Self)
    }

    pub fn draw(&self, shapes: &[Shape], view: &View, screen: Vec2) {
        let quad = |shape: &Shape| {
            let scale = view.pixels_per(shape.measure);
            Quad {
                centre: view.pixel(shape.centre),
                half_size: shape.size * 0.5 * scale,
                corner: shape.corner * scale,
                width: shape.outline.width * view.point,
                dash: shape.outline.dash * view.point,
                fill: view.theme.paint(shape.fill),
                outline: view.theme.paint(shape.outline.colour),
            }
        };
        self.0.draw(&Vec::from_iter(shapes.iter().map(quad)), &[("screen", Uniform::Vec2(screen))]);
    }
}
