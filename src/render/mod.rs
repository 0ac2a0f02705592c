//! The hand-written OpenGL 3.3 pipeline. All of the program's `unsafe` is in `gl/` and `context/`.

mod atlas;
#[allow(unsafe_code)]
mod context;
#[allow(unsafe_code)]
mod gl;
mod passes;
mod renderer;
mod view;

use std::fmt;

pub use context::{GlWindow, Offscreen, check_window_libraries};
pub use gl::PanelPicture;
pub use passes::{size_to_fit, text_width, wrap};
pub use renderer::{Composition, Picture, Renderer, Timing};
pub use view::View;

/// Why nothing can be drawn, and what to do about it.
#[derive(Debug)]
pub struct RenderError(String);

impl fmt::Display for RenderError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for RenderError {}
