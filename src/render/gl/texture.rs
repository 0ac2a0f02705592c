//! An RGBA texture with mipmaps.

use glow::HasContext;

use super::{Gl, RenderError, refused};

/// A smaller level would mix neighbouring sprites, which build.rs keeps 16 texels apart.
const SMALLEST_LEVEL: u32 = 3;

pub struct Texture {
    gl: Gl,
    handle: glow::Texture,
}

impl Texture {
    pub fn new(gl: &Gl, [width, height]: [u32; 2], rgba: &[u8]) -> Result<Self, RenderError> {
        assert_eq!(rgba.len(), width as usize * height as usize * 4);
        // SAFETY: see `Gl`. The slice was just checked to hold every texel that GL will read.
        unsafe {
            let texture = Self { gl: gl.clone(), handle: gl.0.create_texture().map_err(refused)? };
            texture.bind();
            let (width, height) = (width as i32, height as i32);
            let texels = glow::PixelUnpackData::Slice(Some(rgba));
            gl.0.tex_image_2d(
                glow::TEXTURE_2D,
                0,
                glow::RGBA8 as i32,
                width,
                height,
                0,
                glow::RGBA,
                glow::UNSIGNED_BYTE,
                texels,
            );
            for (setting, value) in [
                (glow::TEXTURE_MIN_FILTER, glow::LINEAR_MIPMAP_LINEAR),
                (glow::TEXTURE_MAG_FILTER, glow::LINEAR),
                (glow::TEXTURE_WRAP_S, glow::CLAMP_TO_EDGE),
                (glow::TEXTURE_WRAP_T, glow::CLAMP_TO_EDGE),
                (glow::TEXTURE_MAX_LEVEL, SMALLEST_LEVEL),
            ] {
                gl.0.tex_parameter_i32(glow::TEXTURE_2D, setting, value as i32);
            }
            gl.0.generate_mipmap(glow::TEXTURE_2D);
            Ok(texture)
        }
    }

    /// To unit 0, which is where a sampler looks unless it is told otherwise.
    pub fn bind(&self) {
        // SAFETY: see `Gl`.
        unsafe {
            self.gl.0.active_texture(glow::TEXTURE0);
            self.gl.0.bind_texture(glow::TEXTURE_2D, Some(self.handle));
        }
    }
}

impl Drop for Texture {
    fn drop(&mut self) {
        // SAFETY: see `Gl`.
        unsafe { self.gl.0.delete_texture(self.handle) }
    }
}
