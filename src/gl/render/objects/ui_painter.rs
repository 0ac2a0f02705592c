//! egui's painter, on our context.

use egui::{ClippedPrimitive, TexturesDelta};
use glam::UVec2;

use super::{Gl, RenderError, refused};

/// Menus, cards and captions, ready to draw.
pub struct UiPicture {
    pub primitives: Vec<ClippedPrimitive>,
    /// What has changed of the textures since the last picture from the same egui context.
    pub textures: TexturesDelta,
    /// Pixels to a point.
    pub point: f32,
}

pub struct UiPainter {
    painter: egui_glow::Painter,
    /// Held so that this cannot leave the context's thread.
    _gl: Gl,
}

impl UiPainter {
    pub fn new(gl: &Gl) -> Result<Self, RenderError> {
        let painter = egui_glow::Painter::new(gl.0.clone(), "", None, false);
        Ok(Self { painter: painter.map_err(|error| refused(error.to_string()))?, _gl: gl.clone() })
    }

    /// It leaves blending and clipping its own way, which [`Gl::begin_picture`] puts right.
    pub fn paint(&mut self, UiPicture { primitives, textures, point }: &UiPicture, size: UVec2) {
        self.painter.paint_and_update_textures(size.into(), *point, primitives, textures);
    }
}

impl Drop for UiPainter {
    fn drop(&mut self) {
        self.painter.destroy();
    }
}
