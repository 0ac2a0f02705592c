//! Polygons and wireframes. Their buffers stay on the GPU for as long as they are unchanged.

use std::cell::RefCell;
use std::sync::{Arc, Weak};

use glam::Vec2;

use super::shader;
use crate::gl::render::objects::{Gl, Instance, InstancedDraw, Mesh, Uniform};
use crate::gl::render::{RenderError, View};
use crate::model::frame::{Colour, Geometry, Polygons, Stroke, Wireframe};

/// In pixels, the width of the line that smooths the edge of a fill.
const SMOOTHING: f32 = 1.0;
/// A fill whose outline is too fine to draw goes this far toward the outline's colour.
const BRIGHTENING: f32 = 0.35;

impl Instance for [Vec2; 3] {
    const INPUTS: &[usize] = &[4, 2];
}

impl Instance for [Vec2; 2] {
    const INPUTS: &[usize] = &[4];
}

pub struct GeometryPass {
    triangles: InstancedDraw<[Vec2; 3]>,
    edges: InstancedDraw<[Vec2; 2]>,
    uploaded: RefCell<Weak<Geometry>>,
}

impl GeometryPass {
    pub fn new(gl: &Gl) -> Result<Self, RenderError> {
        Ok(Self {
            triangles: InstancedDraw::new(
                gl,
                Mesh::Triangle,
                shader!("triangles.vert"),
                shader!("patches.frag"),
            )?,
            edges: InstancedDraw::new(
                gl,
                Mesh::Quad,
                concat!(shader!("edges.vert"), shader!("segment.glsl")),
                shader!("lines.frag"),
            )?,
            uploaded: RefCell::default(),
        })
    }

    /// The fill goes over the outlines, and so hides those that are inside another polygon.
    pub fn draw_polygons(
        &self,
        Polygons { geometry, fill, outline }: &Polygons,
        view: &View,
        screen: Vec2,
    ) {
        self.upload(geometry);
        let share = geometry.edge_share(view.scale / view.point);
        let fill = fill.mixed(outline.colour, BRIGHTENING * (1.0 - share));
        let smoothing = SMOOTHING * share / view.point;
        let width = smoothing + 2.0 * outline.width * share * share;
        self.draw_edges(Stroke { width, ..*outline }, view, screen);
        self.triangles.draw_uploaded(&uniforms(fill, view, screen));
        self.draw_edges(Stroke::solid(fill, smoothing), view, screen);
    }

    /// It fades as its edges run together.
    pub fn draw_wireframe(
        &self,
        Wireframe { geometry, stroke }: &Wireframe,
        view: &View,
        screen: Vec2,
    ) {
        self.upload(geometry);
        let share = geometry.edge_share(view.scale / view.point);
        self.draw_edges(Stroke { width: stroke.width * share * share, ..*stroke }, view, screen);
    }

    fn upload(&self, geometry: &Arc<Geometry>) {
        if self.uploaded.replace(Arc::downgrade(geometry)).as_ptr() != Arc::as_ptr(geometry) {
            self.triangles.upload(&geometry.triangles);
            self.edges.upload(&geometry.edges);
        }
    }

    fn draw_edges(&self, Stroke { colour, width, dash }: Stroke, view: &View, screen: Vec2) {
        let style = ("style", Uniform::Vec2(Vec2::new(width, dash) * view.point));
        self.edges.draw_uploaded(&Vec::from_iter(
            uniforms(colour, view, screen).into_iter().chain([style]),
        ));
    }
}

fn uniforms(colour: Colour, view: &View, screen: Vec2) -> [(&'static str, Uniform); 4] {
    [
        ("screen", Uniform::Vec2(screen)),
        ("origin", Uniform::Vec2(view.origin)),
        ("scale", Uniform::Float(view.scale)),
        ("tint", Uniform::Vec4(view.theme.paint(colour).0.into())),
    ]
}
