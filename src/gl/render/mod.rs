//! The hand-written OpenGL 3.3 pipeline, and the means to run compute shaders beside it.
//! In a page it runs on WebGL2. All of the program's `unsafe` is in `objects/` and the contexts.

mod atlas;
#[allow(unsafe_code)]
#[cfg_attr(target_family = "wasm", path = "page_context.rs")]
mod context;
#[allow(unsafe_code)]
mod objects;
mod passes;
mod renderer;
mod view;

use std::fmt;

pub use context::{ComputeContext, GlWindow};
#[cfg(not(target_family = "wasm"))]
pub use context::{Offscreen, check_window_libraries};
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

/// Whether a renderer of this name runs on the processor.
pub fn is_software(renderer: &str) -> bool {
    ["llvmpipe", "softpipe", "Microsoft Basic Render"].iter().any(|name| renderer.contains(name))
}
