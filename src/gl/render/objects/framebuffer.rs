//! A picture to draw into that is not a window.

use glam::UVec2;
use glow::HasContext;

use super::{Gl, RenderError, refused};

/// All drawing goes here for as long as it lives.
pub struct Framebuffer {
    gl: Gl,
    handle: glow::Framebuffer,
    storage: glow::Renderbuffer,
}

impl Framebuffer {
    pub fn new(gl: &Gl, size: UVec2) -> Result<Self, RenderError> {
        // SAFETY: see `Gl`.
        unsafe {
            let largest = gl.0.get_parameter_i32(glow::MAX_RENDERBUFFER_SIZE) as u32;
            if size.max_element() > largest {
                return Err(RenderError(format!(
                    "this OpenGL driver draws at most {largest} pixels a side"
                )));
            }
            let handle = gl.0.create_framebuffer().map_err(refused)?;
            let storage = gl.0.create_renderbuffer().map_err(refused)?;
            let framebuffer = Self { gl: gl.clone(), handle, storage };
            gl.0.bind_renderbuffer(glow::RENDERBUFFER, Some(storage));
            gl.0.renderbuffer_storage(
                glow::RENDERBUFFER,
                glow::RGBA8,
                size.x as i32,
                size.y as i32,
            );
            gl.0.bind_framebuffer(glow::FRAMEBUFFER, Some(handle));
            gl.2.set(Some(handle));
            gl.0.framebuffer_renderbuffer(
                glow::FRAMEBUFFER,
                glow::COLOR_ATTACHMENT0,
                glow::RENDERBUFFER,
                Some(storage),
            );
            if gl.0.check_framebuffer_status(glow::FRAMEBUFFER) != glow::FRAMEBUFFER_COMPLETE {
                return Err(refused(format!("a picture of {} × {} pixels", size.x, size.y)));
            }
            Ok(framebuffer)
        }
    }
}

impl Drop for Framebuffer {
    fn drop(&mut self) {
        self.gl.2.set(None);
        // SAFETY: see `Gl`. Deleting a bound framebuffer binds the window's again.
        unsafe {
            self.gl.0.delete_framebuffer(self.handle);
            self.gl.0.delete_renderbuffer(self.storage);
        }
    }
}
