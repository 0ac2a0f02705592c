//! The drawings from assets/sprites.

use glam::Vec2;

use super::{AtlasQuad, shader};
use crate::gl::render::objects::{Gl, InstancedDraw, Mesh, Uniform};
use crate::gl::render::{RenderError, View, atlas};
use crate::model::frame::{Colour, Image};

pub struct SpritePass(InstancedDraw<AtlasQuad>);

impl SpritePass {
    pub fn new(gl: &Gl) -> Result<Self, RenderError> {
        InstancedDraw::new(gl, Mesh::Quad, shader!("atlas.vert"), shader!("sprites.frag")).map(Self)
    }

    pub fn draw(&self, images: &[Image], view: &View, screen: Vec2) {
        let quad = |image: &Image| {
            let region = atlas::sprite(image.sprite);
            let width = image.width * view.pixels_per(image.measure);
            let size = Vec2::from(region.size) * (width / region.size[0]);
            let up = if image.facing.x < 0.0 { -image.facing.perp() } else { image.facing.perp() };
            let [across, down] = [image.facing * size.x, -up * size.y];
            AtlasQuad {
                top_left: view.pixel(image.centre) - (across + down) * 0.5,
                edges: [across, down],
                region: [region.corner, region.size],
                colour: Colour::hex(0xffffff),
                grow: 0.0,
            }
        };
        self.0.draw(&Vec::from_iter(images.iter().map(quad)), &[("screen", Uniform::Vec2(screen))]);
    }
}
