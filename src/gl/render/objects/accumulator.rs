//! A texture of floats that can be drawn into, for adding things up pixel by pixel.

use glam::UVec2;
use glow::HasContext;

use super::{Gl, RenderError, Texture, refused};

pub struct Accumulator {
    gl: Gl,
    handle: glow::Framebuffer,
    texture: Texture,
    size: UVec2,
}

impl Accumulator {
    pub fn new(gl: &Gl, size: UVec2) -> Result<Self, RenderError> {
        let texture = Texture::of_floats(gl, size)?;
        // SAFETY: see `Gl`.
        let handle = unsafe { gl.0.create_framebuffer() }.map_err(refused)?;
        let accumulator = Self { gl: gl.clone(), handle, texture, size };
        // SAFETY: see `Gl`.
        let status = accumulator.while_bound(|| unsafe {
            accumulator.texture.attach();
            gl.0.check_framebuffer_status(glow::FRAMEBUFFER)
        });
        (status == glow::FRAMEBUFFER_COMPLETE)
            .then_some(accumulator)
            .ok_or_else(|| refused(format!("{} × {} pixels of floats", size.x, size.y)))
    }

    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// Starts from zero and takes in whatever `draw` draws. The sums are then the bound texture,
    /// and its mipmaps are their means over larger squares.
    pub fn gather(&self, draw: impl FnOnce()) {
        let gl = &self.gl.0;
        // SAFETY: see `Gl`. The colour has the four floats that GL reads.
        self.while_bound(|| unsafe {
            // The mipmaps take in pixels beyond the clip, too.
            gl.disable(glow::SCISSOR_TEST);
            gl.clear_buffer_f32_slice(glow::COLOR, 0, &[0.0; 4]);
            gl.enable(glow::SCISSOR_TEST);
            draw();
        });
        self.texture.bind_with_new_mipmaps();
    }

    fn while_bound<T>(&self, work: impl FnOnce() -> T) -> T {
        let gl = &self.gl.0;
        // SAFETY: see `Gl`. A framebuffer is noted there only for as long as it lives.
        unsafe {
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(self.handle));
            let result = work();
            gl.bind_framebuffer(glow::FRAMEBUFFER, self.gl.2.get());
            result
        }
    }
}

impl Drop for Accumulator {
    fn drop(&mut self) {
        // SAFETY: see `Gl`.
        unsafe { self.gl.0.delete_framebuffer(self.handle) }
    }
}
