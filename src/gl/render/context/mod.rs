//! Getting an OpenGL 3.3 core context, with a window or without, and saying why if we cannot.

mod compute;
#[cfg(all(unix, not(target_vendor = "apple")))]
mod egl_device;
mod libraries;
mod offscreen;
mod window;

use glutin::config::Config;
use glutin::context::{
    ContextApi, ContextAttributesBuilder, GlProfile, NotCurrentContext, Version,
};
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use raw_window_handle::RawWindowHandle;

pub use compute::ComputeContext;
pub use libraries::check_window_libraries;
pub use offscreen::Offscreen;
pub use window::GlWindow;

use super::RenderError;
use super::objects::Gl;

/// # Safety
/// `window`, if there is one, must outlive the context.
unsafe fn create_context(
    config: &Config,
    window: Option<RawWindowHandle>,
) -> Result<NotCurrentContext, RenderError> {
    let attributes = ContextAttributesBuilder::new()
        .with_context_api(ContextApi::OpenGl(Some(Version::new(3, 3))))
        .with_profile(GlProfile::Core)
        .build(window);
    // SAFETY: the caller keeps the window alive.
    unsafe { config.display().create_context(config, &attributes) }.map_err(|_| {
        RenderError(
            "the graphics driver does not offer OpenGL 3.3. Update it, or, on Linux, set \
             LIBGL_ALWAYS_SOFTWARE=1 to draw with Mesa on the processor"
                .into(),
        )
    })
}

/// # Safety
/// A context made from `config` must be current, and stay so until all that holds these is dropped.
unsafe fn load_functions(config: &Config) -> Gl {
    let display = config.display();
    // SAFETY: the caller vouches for the context, and the functions are that context's own.
    unsafe {
        Gl::new(glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name)))
    }
}

fn driver_error(error: impl std::fmt::Display) -> RenderError {
    RenderError(format!(
        "OpenGL could not be started ({error}). Install or update the graphics driver; on Debian \
         and Ubuntu the packages are libgl1, libegl1 and libgl1-mesa-dri"
    ))
}
