//! The hand-written OpenGL 3.3 pipeline, and the means to run compute shaders beside it.
//! All of the program's `unsafe` is in `objects/` and `context/`.

mod atlas;
#[allow(unsafe_code)]
mod context;
#[allow(unsafe_code)]
mod objects;
mod passes;
mod renderer;
mod view;

use std::fmt;

pub use context::{ComputeContext, GlWindow, Offscreen, check_window_libraries, is_software};
#[cfg(test)]
pub use objects::Traffic;
pub use objects::{Buffer, Compute, Kernel, Storage, UiPicture, Uniform};
pub use passes::text_width;
pub use renderer::{Composition, Picture, Renderer, Timing};
pub use view::View;

/// Why nothing can be drawn or computed, and what to do about it.
#[derive(Clone, Debug)]
pub struct RenderError(String);

impl RenderError {
    pub fn new(problem: impl Into<String>) -> Self {
        Self(problem.into())
    }

    pub fn of_reset() -> Self {
        Self::new("the graphics driver was reset")
    }
}

impl fmt::Display for RenderError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for RenderError {}
