//! What every context needs of the driver: its functions, and words for its errors.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use glutin::config::Config;
use glutin::display::GetGlDisplay;
use glutin::prelude::*;

use crate::gl::render::RenderError;
use crate::gl::render::objects::{Gl, ResetWatch};

/// # Safety
/// A context made from `config` must be current, and stay so until all that holds these is dropped.
pub unsafe fn load_functions(config: &Config, was_reset: Arc<AtomicBool>) -> Gl {
    let display = config.display();
    // SAFETY: the caller vouches for the context, and the functions are that context's own.
    unsafe {
        let functions = glow::Context::from_loader_function_cstr(|it| display.get_proc_address(it));
        let reset = ResetWatch::new(&functions, |it| display.get_proc_address(it), was_reset);
        Gl::new(functions, reset)
    }
}

pub fn driver_error(error: impl std::fmt::Display) -> RenderError {
    RenderError(format!(
        "OpenGL could not be started ({error}). Install or update the graphics driver; on Debian \
         and Ubuntu the packages are libgl1, libegl1 and libgl1-mesa-dri"
    ))
}
