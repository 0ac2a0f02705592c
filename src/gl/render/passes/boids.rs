//! One draw for each group of boids. The frame's boids are uploaded as they are, and the shader does the rest.

use std::cell::{Cell, RefCell};
use std::ops::Range;

use glam::Vec2;

use super::{colouring, placing, shader};
use crate::gl::render::objects::{Gl, Instance, InstancedDraw, Mesh, SharedInstances, Uniform};
use crate::gl::render::{RenderError, View};
use crate::model::frame::{Boid, BoidBounds, BoidGroup, Frame, FrameId, GpuBoids, Rect};

/// A smaller boid would flicker in and out between pixels, so it is drawn this long, and fainter.
const MIN_PIXELS: f32 = 3.0;
/// The least opacity of such a boid, so that a lone one can still be seen.
const MIN_OPACITY: f32 = 0.25;

/// A boid is at least this long, but no more than this share of the mean distance between two.
const SPARSE_POINTS: f32 = 7.0;
const SPARSE_SHARE: f32 = 0.15;

/// A group of up to this many is drawn over a haze, at least this long.
const MAX_OVER_HAZE: usize = 2000;
const PIXELS_OVER_HAZE: f32 = 8.0;

/// Fewer boids than this are all drawn, in view or not.
const MIN_CULLED: usize = 250_000;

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
        // A few boids in a large level have room to be drawn larger than they are.
        let spacing = (frame.stage.size().element_product() / frame.boid_count() as f32).sqrt();
        let least = (spacing * SPARSE_SHARE).min(SPARSE_POINTS * view.point / view.scale);
        for mut group in frame.boid_groups() {
            group.length = group.length.max(least);
            self.0.draw(frame, &group, 1, view, screen, &dart_uniforms(&group, view, screen));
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
    /// Those of the last frame that needed them and did not come with them.
    bounds: RefCell<Option<(FrameId, Vec<BoidBounds>)>>,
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
            bounds: RefCell::new(None),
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

    /// Draws every `stride`th boid of a group, except for blocks that are out of view.
    pub(super) fn draw(
        &self,
        frame: &Frame,
        group: &BoidGroup,
        stride: usize,
        view: &View,
        screen: Vec2,
        uniforms: &[(&str, Uniform)],
    ) {
        self.upload(frame, stride);
        let mut ranges = self.in_view(frame, group, view, screen);
        ranges.iter_mut().for_each(|it| *it = it.start.div_ceil(stride)..it.end.div_ceil(stride));
        match &frame.gpu_boids {
            None => self.instances.draw_ranges(&ranges, uniforms),
            Some(boids) if boids.is_lost() => {}
            Some(boids) => {
                let buffer = boids.buffer.downcast_ref().expect("only a GPU's flock makes these");
                let (offsets, stride) = (&boids.offsets(), stride * GpuBoids::STRIDE);
                let shared = SharedInstances { buffer, offsets, stride };
                self.instances.draw_shared(&shared, &ranges, uniforms);
            }
        }
    }

    pub fn release_shared(&self) {
        self.instances.release_shared();
    }

    fn in_view(
        &self,
        frame: &Frame,
        group: &BoidGroup,
        view: &View,
        screen: Vec2,
    ) -> Vec<Range<usize>> {
        // With room for a boid's length, and for its smooth edge.
        let margin = group.length + 2.0 * MIN_PIXELS / view.scale;
        let [min, max] = [Vec2::ZERO, screen].map(|pixel| (pixel - view.origin) / view.scale);
        let seen = Rect { min, max }.grown(margin);
        let shows_all = seen.contains(frame.stage.min) && seen.contains(frame.stage.max);
        let mut kept = self.bounds.borrow_mut();
        let bounds = match &frame.gpu_boids {
            Some(boids) => &boids.bounds[..],
            None if shows_all || frame.boids.len() < MIN_CULLED => &[],
            None => {
                kept.take_if(|(id, _)| *id != frame.id);
                &kept.get_or_insert_with(|| (frame.id, BoidBounds::of_blocks(&frame.boids))).1
            }
        };
        BoidBounds::ranges_in(bounds, &seen, view.seconds_left, group.boids.clone())
    }
}
