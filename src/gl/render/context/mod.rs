//! Getting an OpenGL 3.3 core context, with a window or without, and saying why if we cannot.

mod compute;
#[cfg(windows)]
mod discrete_gpu;
mod driver;
#[cfg(all(unix, not(target_vendor = "apple")))]
mod egl_device;
mod libraries;
mod offscreen;
mod pair;
mod window;

pub use compute::ComputeContext;
pub use libraries::check_window_libraries;
pub use offscreen::Offscreen;
pub use window::GlWindow;
