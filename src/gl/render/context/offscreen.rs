//! A renderer for pictures that go to a file.

use winit::event_loop::EventLoop;
use winit::window::Window;

#[cfg(all(unix, not(target_vendor = "apple")))]
use super::egl_device::DeviceContext;
use super::{ComputeContext, GlWindow, check_window_libraries, driver_error};
use crate::gl::render::{RenderError, Renderer};

pub struct Offscreen(Backend);

enum Backend {
    #[cfg(all(unix, not(target_vendor = "apple")))]
    Device(Box<DeviceContext>),
    /// Where there is no EGL. The window is dropped before its event loop, which never runs.
    Hidden { window: Box<GlWindow>, _event_loop: Box<EventLoop<()>> },
}

impl Offscreen {
    /// Call it on the main thread, and at most once: some systems allow windows nowhere else.
    pub fn new() -> Result<Self, RenderError> {
        #[cfg(all(unix, not(target_vendor = "apple")))]
        let backend = DeviceContext::new()
            .map(Box::new)
            .map(Backend::Device)
            .or_else(|error| hidden().map_err(|_| error));
        #[cfg(not(all(unix, not(target_vendor = "apple"))))]
        let backend = hidden();
        backend.map(Self)
    }

    pub fn renderer(&self) -> &Renderer {
        match &self.0 {
            #[cfg(all(unix, not(target_vendor = "apple")))]
            Backend::Device(context) => &context.renderer,
            Backend::Hidden { window, .. } => window.renderer(),
        }
    }

    pub fn compute_context(&self) -> Result<ComputeContext, RenderError> {
        match &self.0 {
            #[cfg(all(unix, not(target_vendor = "apple")))]
            Backend::Device(context) => context.compute_context(),
            Backend::Hidden { window, .. } => window.compute_context(),
        }
    }
}

fn hidden() -> Result<Backend, RenderError> {
    check_window_libraries()?;
    let event_loop = EventLoop::new().map_err(driver_error)?;
    let attributes = Window::default_attributes().with_visible(false);
    let window = GlWindow::open_before_running(&event_loop, attributes)?;
    Ok(Backend::Hidden { window: Box::new(window), _event_loop: Box::new(event_loop) })
}
