//! An RGBA texture with mipmaps.

use glam::UVec2;
use glow::HasContext;

use super::{Gl, RenderError, refused};

/// A smaller level would mix neighbouring sprites, which build.rs keeps 16 texels apart.
const MAX_MIP_LEVEL: u32 = 3;

pub struct Texture {
    gl: Gl,
    handle: glow::Texture,
}

impl Texture {
    pub fn new(gl: &Gl, [width, height]: [u32; 2], rgba: &[u8]) -> Result<Self, RenderError> {
        assert_eq!(rgba.len(), width as usize * height as usize * 4);
        // SAFETY: the slice was just checked to hold every texel.
        unsafe { Self::create(gl, UVec2::new(width, height), glow::RGBA8, Some(rgba)) }
    }

    /// It holds nothing until it is drawn into.
    pub(super) fn of_floats(gl: &Gl, size: UVec2) -> Result<Self, RenderError> {
        // SAFETY: there are no texels to read.
        unsafe { Self::create(gl, size, glow::RGBA16F, None) }
    }

    /// # Safety
    /// `rgba`, if given, must hold four bytes for every texel.
    unsafe fn create(
        gl: &Gl,
        size: UVec2,
        format: u32,
        rgba: Option<&[u8]>,
    ) -> Result<Self, RenderError> {
        // SAFETY: see `Gl`. The caller vouches for all that GL will read.
        unsafe {
            let texture = Self { gl: gl.clone(), handle: gl.0.create_texture().map_err(refused)? };
            texture.bind();
            gl.0.tex_image_2d(
                glow::TEXTURE_2D,
                0,
                format as i32,
                size.x as i32,
                size.y as i32,
                0,
                glow::RGBA,
                if rgba.is_some() { glow::UNSIGNED_BYTE } else { glow::HALF_FLOAT },
                glow::PixelUnpackData::Slice(rgba),
            );
            for (setting, value) in [
                (glow::TEXTURE_MIN_FILTER, glow::LINEAR_MIPMAP_LINEAR),
                (glow::TEXTURE_MAG_FILTER, glow::LINEAR),
                (glow::TEXTURE_WRAP_S, glow::CLAMP_TO_EDGE),
                (glow::TEXTURE_WRAP_T, glow::CLAMP_TO_EDGE),
                (glow::TEXTURE_MAX_LEVEL, MAX_MIP_LEVEL),
            ] {
                gl.0.tex_parameter_i32(glow::TEXTURE_2D, setting, value as i32);
            }
            texture.bind_with_new_mipmaps();
            Ok(texture)
        }
    }

    /// Makes it what the bound framebuffer draws into.
    pub(super) fn attach(&self) {
        let (target, colour) = (glow::FRAMEBUFFER, glow::COLOR_ATTACHMENT0);
        // SAFETY: see `Gl`.
        unsafe {
            self.gl.0.framebuffer_texture_2d(target, colour, glow::TEXTURE_2D, Some(self.handle), 0)
        }
    }

    pub(super) fn bind_with_new_mipmaps(&self) {
        self.bind();
        // SAFETY: see `Gl`.
        unsafe { self.gl.0.generate_mipmap(glow::TEXTURE_2D) }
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
