//! Every boid in one draw. The frame's boids are uploaded as they are, and the shader does the rest.

use glam::Vec2;

use super::shader;
use crate::frame::Boid;
use crate::render::gl::{Gl, Instance, InstancedDraw, Mesh, Uniform};
use crate::render::{RenderError, View};

/// A smaller boid would flicker in and out between pixels, so it is drawn this long, and fainter.
const LEAST_PIXELS: f32 = 3.0;
/// But never so faint that a lone one is lost.
const LEAST_OPACITY: f32 = 0.25;

impl Instance for Boid {
    const INPUTS: &[usize] = &[2, 2, 2];
}

pub struct BoidPass(InstancedDraw<Boid>);

impl BoidPass {
    pub fn new(gl: &Gl) -> Result<Self, RenderError> {
        InstancedDraw::new(gl, Mesh::Triangle, shader!("boids.vert"), shader!("boids.frag"))
            .map(Self)
    }

    pub fn draw(&self, boids: &[Boid], length: f32, view: &View, screen: Vec2) {
        let pixels = length * view.scale;
        let uniforms = [
            ("screen", Uniform::Vec2(screen)),
            ("origin", Uniform::Vec2(view.origin)),
            ("scale", Uniform::Float(view.scale)),
            ("seconds_left", Uniform::Float(view.seconds_left)),
            ("size", Uniform::Float(pixels.max(LEAST_PIXELS))),
            ("opacity", Uniform::Float((pixels / LEAST_PIXELS).clamp(LEAST_OPACITY, 1.0))),
        ];
        self.0.draw(boids, &uniforms);
    }
}
