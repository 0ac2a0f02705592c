//! One draw for each group of boids. The frame's boids are uploaded as they are, and the shader does the rest.

use std::cell::Cell;

use glam::Vec2;

use super::{colouring, placing, shader};
use crate::gl::render::objects::{Gl, Instance, InstancedDraw, Mesh, Uniform};
use crate::gl::render::{RenderError, View};
use crate::model::frame::{Boid, BoidGroup, Frame, FrameId, GpuBoids};

/// A smaller boid would flicker in and out between pixels, so it is drawn this long, and fainter.
const MIN_PIXELS: f32 = 3.0;
/// The least opacity of such a boid, so that a lone one can still be seen.
const MIN_OPACITY: f32 = 0.25;

/// A group of up to this many is drawn over a haze, at least this long.
const MAX_OVER_HAZE: usize = 2000;
const PIXELS_OVER_HAZE: f32 = 8.0;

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
        self.0.upload(frame, 1);
        for group in frame.boid_groups() {
            let uniforms = dart_uniforms(&group, view, screen);
            match &frame.gpu_boids {
                Some(boids) => self.0.draw_on_gpu(boids, 1, &uniforms),
                None => self.0.instances.draw_range(group.boids, &uniforms),
            }
        }
    }

    /// Draws only the groups that a haze would lose, such as a few hawks among a million starlings.
    pub fn draw_small_groups(&self, frame: &Frame, view: &View, screen: Vec2) {
        for group in frame.groups.iter().filter(|it| it.boids.len() <= MAX_OVER_HAZE) {
            self.0.uploaded.set(None);
            self.0.instances.upload(&frame.boids[group.boids.clone()]);
            let length = group.length.max(PIXELS_OVER_HAZE / view.scale);
            let uniforms = dart_uniforms(&BoidGroup { length, ..group.clone() }, view, screen);
            self.0.instances.draw_uploaded(&uniforms);
        }
    }
}

fn dart_uniforms(group: &BoidGroup, view: &View, screen: Vec2) -> Vec<(&'static str, Uniform)> {
    let pixels = group.length * view.scale;
    let own = [
        ("size", Uniform::Float(pixels.max(MIN_PIXELS))),
        ("opacity", Uniform::Float((pixels / MIN_PIXELS).clamp(MIN_OPACITY, 1.0))),
    ];
    [&placing(view, screen)[..], &own, &colouring(group, view)].concat()
}

/// A draw of a frame's boids that uploads them only once, since a screen may show one frame many
/// times.
pub struct BoidDraw {
    instances: InstancedDraw<Boid>,
    uploaded: Cell<Option<(FrameId, usize)>>,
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

    /// Uploads every `stride`th boid.
    pub fn upload(&self, frame: &Frame, stride: usize) {
        if self.uploaded.replace(Some((frame.id, stride))) == Some((frame.id, stride)) {
            return;
        }
        match stride {
            1 => self.instances.upload(&frame.boids),
            _ => {
                self.instances.upload(&Vec::from_iter(frame.boids.iter().copied().step_by(stride)))
            }
        }
    }

    /// Draws every `stride`th boid.
    pub(super) fn draw(&self, frame: &Frame, stride: usize, view: &View, screen: Vec2) {
        self.upload(frame, stride);
        match &frame.gpu_boids {
            Some(boids) => self.draw_on_gpu(boids, stride, &placing(view, screen)),
            None => self.instances.draw_uploaded(&placing(view, screen)),
        }
    }

    fn draw_on_gpu(&self, boids: &GpuBoids, stride: usize, uniforms: &[(&str, Uniform)]) {
        let count = boids.count.div_ceil(stride);
        self.instances.draw_shared(boids.buffer, stride * GpuBoids::STRIDE, count, uniforms);
    }
}
