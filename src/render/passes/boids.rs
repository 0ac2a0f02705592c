//! Every boid in one draw. The frame's boids are uploaded as they are, and the shaders do the rest.
//!
//! Boids large enough to see are darts. Smaller ones would be confetti, so they are added up pixel
//! by pixel, and painted as a haze that shows where they gather and which way they agree to go.

use std::cell::{Cell, RefCell};

use glam::Vec2;

use super::shader;
use crate::frame::{Boid, Edition, Frame};
use crate::render::gl::{Accumulator, Gl, Instance, InstancedDraw, Mesh, Uniform};
use crate::render::{RenderError, View};

/// A smaller dart would flicker in and out between pixels, so it is drawn this long, and fainter.
const LEAST_PIXELS: f32 = 3.0;
/// But never so faint that a lone one is lost.
const LEAST_OPACITY: f32 = 0.25;
/// Boids that are shorter than this many pixels are a haze,
const HAZE_PIXELS: f32 = 1.5;
/// if there are this many to a pixel. Fewer are seen better one by one.
const HAZE_DENSITY: f32 = 0.2;

impl Instance for Boid {
    const INPUTS: &[usize] = &[2, 2, 2];
}

impl Instance for f32 {
    const INPUTS: &[usize] = &[1];
}

pub struct BoidPass {
    gl: Gl,
    darts: InstancedDraw<Boid>,
    specks: InstancedDraw<Boid>,
    /// Its one instance is how many boids there are to a pixel, if they are spread evenly.
    haze: InstancedDraw<f32>,
    /// As large as the picture, and made only when it is first needed.
    sums: RefCell<Option<Accumulator>>,
    /// What the graphics card holds. A screen may show one frame many times.
    uploaded: Cell<Option<(Edition, Look)>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Look {
    Darts,
    Haze,
}

impl BoidPass {
    pub fn new(gl: &Gl) -> Result<Self, RenderError> {
        let darts = concat!(shader!("boids.vert"), shader!("hue.glsl"));
        let haze = concat!(shader!("haze.frag"), shader!("hue.glsl"));
        Ok(Self {
            gl: gl.clone(),
            darts: InstancedDraw::new(gl, Mesh::Triangle, darts, shader!("boids.frag"))?,
            specks: InstancedDraw::new(
                gl,
                Mesh::Point,
                shader!("specks.vert"),
                shader!("specks.frag"),
            )?,
            haze: InstancedDraw::new(gl, Mesh::Quad, shader!("haze.vert"), haze)?,
            sums: RefCell::new(None),
            uploaded: Cell::new(None),
        })
    }

    /// Sends the frame's boids to the graphics card, unless they are there.
    pub fn upload(&self, frame: &Frame, view: &View, screen: Vec2) {
        let tiny =
            frame.boid_length * view.scale < HAZE_PIXELS && density(frame, view) > HAZE_DENSITY;
        let look = if tiny && self.make_room_for_sums(screen) { Look::Haze } else { Look::Darts };
        let wanted = Some((frame.edition, look));
        if self.uploaded.replace(wanted) != wanted {
            match look {
                Look::Darts => self.darts.upload(&frame.boids),
                Look::Haze => self.specks.upload(&frame.boids),
            }
        }
    }

    /// It may leave another texture bound.
    pub fn draw(&self, frame: &Frame, view: &View, screen: Vec2) {
        self.upload(frame, view, screen);
        let pixels = frame.boid_length * view.scale;
        let uniforms = [
            ("screen", Uniform::Vec2(screen)),
            ("origin", Uniform::Vec2(view.origin)),
            ("scale", Uniform::Float(view.scale)),
            ("seconds_left", Uniform::Float(view.seconds_left)),
            ("size", Uniform::Float(pixels.max(LEAST_PIXELS))),
            ("opacity", Uniform::Float((pixels / LEAST_PIXELS).clamp(LEAST_OPACITY, 1.0))),
        ];
        match (self.uploaded.get(), &*self.sums.borrow()) {
            (Some((_, Look::Haze)), Some(sums)) => {
                sums.gather(|| self.specks.draw_uploaded(&uniforms[..4]));
                self.haze.draw(&[density(frame, view)], &[("screen", Uniform::Vec2(screen))]);
            }
            _ => self.darts.draw_uploaded(&uniforms),
        }
    }

    /// If the driver refuses, darts will do.
    fn make_room_for_sums(&self, screen: Vec2) -> bool {
        let (mut sums, size) = (self.sums.borrow_mut(), screen.as_uvec2());
        if sums.as_ref().is_none_or(|sums| sums.size() != size) {
            *sums = Accumulator::new(&self.gl, size).ok();
        }
        sums.is_some()
    }
}

/// Boids to a pixel, if they were spread evenly over the stage.
fn density(frame: &Frame, view: &View) -> f32 {
    frame.boids.len() as f32 / (frame.stage.size() * view.scale).element_product().max(1.0)
}
