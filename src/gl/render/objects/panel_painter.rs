//! egui's painter, on our context.

use egui::{ClippedPrimitive, TexturesDelta};
use glam::UVec2;

use super::{Gl, RenderError, refused};

/// The side panel, ready to draw.
pub struct PanelPicture {
    pub primitives: Vec<ClippedPrimitive>,
    /// Pixels to a point.
    pub point: f32,
    /// It has the pixels from this column to the right edge.
    pub left: u32,
}

pub struct PanelPainter {
    painter: egui_glow::Painter,
    /// Held so that this cannot leave the context's thread.
    _gl: Gl,
}

impl PanelPainter {
    pub fn new(gl: &Gl) -> Result<Self, RenderError> {
        let painter = egui_glow::Painter::new(gl.0.clone(), "", None, false);
        Ok(Self { painter: painter.map_err(|error| refused(error.to_string()))?, _gl: gl.clone() })
    }

    pub fn upload(&mut self, textures: TexturesDelta) {
        textures.set.iter().for_each(|(id, change)| self.painter.set_texture(*id, change));
        textures.free.into_iter().for_each(|id| self.painter.free_texture(id));
    }

    /// It leaves blending and clipping its own way, which [`Gl::begin_picture`] puts right.
    pub fn paint(&mut self, picture: &PanelPicture, size: UVec2) {
        self.painter.paint_primitives(size.into(), picture.point, &picture.primitives);
    }
}

impl Drop for PanelPainter {
    fn drop(&mut self) {
        self.painter.destroy();
    }
}
