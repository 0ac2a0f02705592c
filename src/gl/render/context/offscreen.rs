//! A renderer for pictures that go to a file.

use winit::event_loop::EventLoop;
use winit::window::Window;

use super::compute::ComputeContext;
use super::driver::driver_error;
use super::libraries::check_window_libraries;
use super::window::GlWindow;
#[cfg(all(unix, not(target_vendor = "apple")))]
use super::{
    egl_device::{chosen_gpu, device_contexts},
    pair::Contexts,
};
use crate::gl::render::{RenderError, Renderer};

pub struct Offscreen(Backend);

enum Backend {
    #[cfg(all(unix, not(target_vendor = "apple")))]
    Device(Box<Contexts>),
    /// Where there is no EGL. The window is dropped before its event loop, which never runs.
    Hidden { window: Box<GlWindow>, _event_loop: Box<EventLoop<()>> },
}

impl Offscreen {
    /// Call it on the main thread, and at most once: some systems allow windows nowhere else.
    pub fn new() -> Result<Self, RenderError> {
        #[cfg(all(unix, not(target_vendor = "apple")))]
        let backend = match device_contexts() {
            Ok(contexts) => Ok(Backend::Device(Box::new(contexts))),
            Err(error) if chosen_gpu().is_some() => Err(error),
            Err(error) => hidden().map_err(|_| error),
        };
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

    /// Makes new contexts if the driver has been reset, and says whether it did.
    pub fn renew_if_reset(&mut self) -> Result<bool, RenderError> {
        match &mut self.0 {
            #[cfg(all(unix, not(target_vendor = "apple")))]
            Backend::Device(context) => context.renew_if_reset(device_contexts),
            Backend::Hidden { window, .. } => window.renew_if_reset(),
        }
    }

    pub fn compute_context(&self) -> Result<ComputeContext, RenderError> {
        match &self.0 {
            #[cfg(all(unix, not(target_vendor = "apple")))]
            Backend::Device(context) => context.take_compute(),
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
