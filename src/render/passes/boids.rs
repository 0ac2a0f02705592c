//! Every boid in one draw. The frame's boids are uploaded as they are, and the shader does the rest.

use std::cell::Cell;

use glam::Vec2;

use super::shader;
use crate::frame::{Boid, Frame, FrameId};
use crate::render::gl::{Gl, Instance, InstancedDraw, Mesh, Uniform};
use crate::render::{RenderError, View};

/// A smaller boid would flicker in and out between pixels, so it is drawn this long, and fainter.
const MIN_PIXELS: f32 = 3.0;
/// The least opacity of such a boid, so that a lone one can still be seen.
const MIN_OPACITY: f32 = 0.25;

impl Instance for Boid {
    const INPUTS: &[usize] = &[2, 2, 2];
}

/// Draws them as darts.
pub struct BoidPass(pub BoidDraw);

impl BoidPass {
    pub fn new(gl: &Gl) -> Result<Self, RenderError> {
        let vertex = concat!(shader!("boids.vert"), shader!("hue.glsl"));
        BoidDraw::new(gl, Mesh::Triangle, vertex, shader!("boids.frag")).map(Self)
    }

    pub fn draw(&self, frame: &Frame, view: &View, screen: Vec2) {
        let pixels = frame.boid_length * view.scale;
        let uniforms = [
            ("size", Uniform::Float(pixels.max(MIN_PIXELS))),
            ("opacity", Uniform::Float((pixels / MIN_PIXELS).clamp(MIN_OPACITY, 1.0))),
        ];
        self.0.draw(frame, view, screen, &uniforms);
    }
}

/// A draw of a frame's boids that uploads them only once, since a screen may show one frame many
/// times.
pub struct BoidDraw {
    instances: InstancedDraw<Boid>,
    uploaded: Cell<Option<FrameId>>,
}

impl BoidDraw {
    pub(super) fn new(
        gl: &Gl,
        mesh: Mesh,
        vertex: &str,
        fragment: &str,
    ) -> Result<Self, RenderError> {
        Ok(Self {
            instances: InstancedDraw::new(gl, mesh, vertex, fragment)?,
            uploaded: Cell::new(None),
        })
    }

    pub fn upload(&self, frame: &Frame) {
        if self.uploaded.replace(Some(frame.id)) != Some(frame.id) {
            self.instances.upload(&frame.boids);
        }
    }

    /// `own` are the uniforms beside those that place a boid.
    pub(super) fn draw(&self, frame: &Frame, view: &View, screen: Vec2, own: &[(&str, Uniform)]) {
        let placing = [
            ("screen", Uniform::Vec2(screen)),
            ("origin", Uniform::Vec2(view.origin)),
            ("scale", Uniform::Float(view.scale)),
            ("seconds_left", Uniform::Float(view.seconds_left)),
        ];
        self.upload(frame);
        self.instances.draw_uploaded(&[&placing, own].concat());
    }
}
