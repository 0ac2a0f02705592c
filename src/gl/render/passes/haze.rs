//! Boids too small to see would be noise if drawn one by one. Here they are added up pixel by
//! pixel, and painted as a haze that shows where they gather and which way they agree to go.

use std::cell::RefCell;

use glam::Vec2;

use super::boids::BoidDraw;
use super::{lightness, placing, shader};
use crate::gl::render::objects::{Accumulator, Gl, Instance, InstancedDraw, Mesh, Uniform};
use crate::gl::render::{RenderError, View};
use crate::model::frame::{Frame, GpuBoids};

/// A haze needs boids that are shorter than this many pixels.
const MAX_PIXELS: f32 = 1.5;
/// It also needs this many boids to a pixel. Fewer are seen better one by one.
const MIN_DENSITY: f32 = 0.2;

/// Past this many boids to a pixel, more add nothing to the picture, so only a sample is drawn.
const MAX_DENSITY: f32 = 2.0;
/// OpenGL need not read instances that are further apart in a buffer.
const MAX_STRIDE_BYTES: usize = 2048;

impl Instance for f32 {
    const INPUTS: &[usize] = &[1];
}

pub struct HazePass {
    gl: Gl,
    pub specks: BoidDraw,
    /// As large as the picture, and made only when it is first needed.
    sums: RefCell<Option<Accumulator>>,
    /// Its one instance is the [`density`].
    paint: InstancedDraw<f32>,
}

impl HazePass {
    pub fn new(gl: &Gl) -> Result<Self, RenderError> {
        let paint = concat!(shader!("haze.frag"), shader!("hue.glsl"));
        Ok(Self {
            gl: gl.clone(),
            specks: BoidDraw::new(gl, Mesh::Point, shader!("specks.vert"), shader!("specks.frag"))?,
            sums: RefCell::new(None),
            paint: InstancedDraw::new(gl, Mesh::Quad, shader!("haze.vert"), paint)?,
        })
    }

    /// Gets ready to draw these boids, and says whether it will. It leaves to the darts those that
    /// can be seen, and all of them if the driver refuses it room for the sums.
    pub fn takes(&self, frame: &Frame, view: &View, screen: Vec2) -> bool {
        let tiny =
            frame.boid_length * view.scale < MAX_PIXELS && density(frame, view) > MIN_DENSITY;
        let (mut sums, size) = (self.sums.borrow_mut(), screen.as_uvec2());
        if tiny && sums.as_ref().is_none_or(|sums| sums.size() != size) {
            *sums = Accumulator::new(&self.gl, size).ok();
        }
        tiny && sums.is_some()
    }

    pub fn upload(&self, frame: &Frame, view: &View) {
        self.specks.upload(frame, stride(frame, view));
    }

    /// For boids that it [takes](Self::takes). It leaves its own texture bound.
    pub fn draw(&self, frame: &Frame, view: &View, screen: Vec2) {
        if let Some(sums) = &*self.sums.borrow() {
            let (all, placing) = (frame.all_boids(), placing(view, screen));
            sums.gather(|| {
                self.specks.draw(frame, &all, stride(frame, view), view, screen, &placing)
            });
            let density = density(frame, view) / stride(frame, view) as f32;
            self.paint.draw(&[density], &[("screen", Uniform::Vec2(screen)), lightness(view)]);
        }
    }
}

fn stride(frame: &Frame, view: &View) -> usize {
    let stride = (density(frame, view) / MAX_DENSITY).ceil().max(1.0) as usize;
    if frame.gpu_boids.is_some() { stride.min(MAX_STRIDE_BYTES / GpuBoids::STRIDE) } else { stride }
}

/// Boids to a pixel, if they were spread evenly over the stage.
fn density(frame: &Frame, view: &View) -> f32 {
    frame.boid_count() as f32 / (frame.stage.size() * view.scale).element_product().max(1.0)
}
