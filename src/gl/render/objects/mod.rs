//! Small owning wrappers round the GL objects that we use. Each frees its object when dropped.
//!
//! Every GL call is `unsafe` because it needs a current context and valid handles. A [`Gl`] is made
//! only by `context/`, once its context is current; it cannot leave that thread, and the context's
//! owner drops everything that holds one first. Handles are private to the wrapper that made them.
//! The comments below say "see [`Gl`]" for this argument.

mod accumulator;
mod compute;
mod fence;
mod framebuffer;
mod instanced;
mod program;
mod reset;
mod storage;
mod texture;
mod ui_painter;

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use glam::UVec2;
use glow::HasContext;

pub use accumulator::Accumulator;
#[cfg(test)]
pub use compute::Traffic;
pub use compute::{Compute, Kernel};
pub use framebuffer::Framebuffer;
pub use instanced::{Instance, InstancedDraw, Mesh, SharedInstances};
pub use program::Uniform;
pub use reset::ResetWatch;
pub use storage::{Buffer, Storage};
pub use texture::Texture;
pub use ui_painter::{UiPainter, UiPicture};

use super::RenderError;
use crate::model::frame::{Colour, Rect};

/// egui's painter wants an `Arc`. The `Rc` keeps it to one thread all the same. That holds the
/// [`Framebuffer`] that the picture is drawn into, if it is not the window's.
#[derive(Clone)]
pub struct Gl(Arc<glow::Context>, ResetWatch, Rc<Cell<Option<glow::Framebuffer>>>);

impl Gl {
    /// # Safety
    /// The context that `functions` came from must stay current on this thread for as long as
    /// this value, or anything made from it, is alive.
    #[allow(clippy::arc_with_non_send_sync)]
    pub unsafe fn new(functions: glow::Context, reset: ResetWatch) -> Self {
        Self(Arc::new(functions), reset, Rc::default())
    }

    /// Fails for good once the driver has been reset. Every call then does nothing.
    pub fn check_reset(&self) -> Result<(), RenderError> {
        if self.1.was_reset() { Err(RenderError::of_reset()) } else { Ok(()) }
    }

    /// Whether a reset is still going on, during which no new context can be made.
    pub fn is_resetting(&self) -> bool {
        self.1.is_resetting()
    }

    /// Sets all the state that the passes rely on, since a platform's defaults (sRGB) or another
    /// painter on this context (blending, scissors) may have left it any way at all.
    pub fn begin_picture(&self, size: UVec2, Colour([r, g, b, a]): Colour) {
        // SAFETY: see `Gl`.
        unsafe {
            for feature in [glow::DEPTH_TEST, glow::CULL_FACE, glow::SCISSOR_TEST, glow::DITHER] {
                self.0.disable(feature);
            }
            // WebGL has neither switch, and is always so.
            if !self.0.version().is_embedded {
                self.0.disable(glow::FRAMEBUFFER_SRGB);
                self.0.enable(glow::PROGRAM_POINT_SIZE);
            }
            self.0.enable(glow::BLEND);
            self.0.blend_equation(glow::FUNC_ADD);
            // Over an opaque clear colour this keeps alpha at 1, so no window is see-through.
            self.0.blend_func(glow::ONE, glow::ONE_MINUS_SRC_ALPHA);
            self.0.viewport(0, 0, size.x as i32, size.y as i32);
            self.0.clear_color(r, g, b, a);
            self.0.clear(glow::COLOR_BUFFER_BIT);
        }
    }

    /// Confines drawing to these pixels.
    pub fn clip(&self, pixels: Rect) {
        let (min, max) = (pixels.min.floor().as_ivec2(), pixels.max.ceil().as_ivec2());
        // SAFETY: see `Gl`.
        unsafe {
            self.0.enable(glow::SCISSOR_TEST);
            self.0.scissor(min.x, min.y, max.x - min.x, max.y - min.y);
        }
    }

    /// The picture that is being drawn, as RGBA rows from the bottom up.
    pub fn read_pixels(&self, size: UVec2) -> Vec<u8> {
        let mut rgba = vec![0; size.x as usize * size.y as usize * 4];
        let into = glow::PixelPackData::Slice(Some(&mut rgba));
        // SAFETY: see `Gl`. Rows of four-byte pixels need no padding, so the slice is exactly large enough.
        unsafe {
            self.0.read_pixels(
                0,
                0,
                size.x as i32,
                size.y as i32,
                glow::RGBA,
                glow::UNSIGNED_BYTE,
                into,
            )
        };
        rgba
    }

    /// The driver's name for whatever does the drawing.
    pub fn renderer_name(&self) -> String {
        // SAFETY: see `Gl`.
        unsafe { self.0.get_parameter_string(glow::RENDERER) }
    }

    /// Waits until all that has been asked for is done.
    pub fn finish(&self) {
        // SAFETY: see `Gl`.
        unsafe { self.0.finish() }
    }

    /// How many objects of the kinds that we make are alive. Drivers number each kind from 1.
    #[cfg(test)]
    pub fn live_objects(&self) -> usize {
        let gl = &self.0;
        // SAFETY: see `Gl`. These calls take any number, and say whether it names an object.
        let kinds = |name| unsafe {
            [
                gl.is_buffer(glow::NativeBuffer(name)),
                gl.is_texture(glow::NativeTexture(name)),
                gl.is_framebuffer(glow::NativeFramebuffer(name)),
                gl.is_renderbuffer(glow::NativeRenderbuffer(name)),
                gl.is_program(glow::NativeProgram(name)),
            ]
        };
        (1..10_000).filter_map(std::num::NonZero::new).flat_map(kinds).filter(|&is| is).count()
    }

    /// Asking for errors stalls the driver, so only debug builds do.
    pub fn debug_check(&self) {
        if cfg!(dev_build) && self.check_reset().is_ok() {
            // SAFETY: see `Gl`.
            assert_eq!(unsafe { self.0.get_error() }, glow::NO_ERROR, "an OpenGL call failed");
        }
    }
}

fn refused(detail: String) -> RenderError {
    RenderError(format!("the OpenGL driver refused a request: {detail}"))
}
