//! A context with no display at all, straight on a graphics device.

use glutin::api::egl::device::Device;
use glutin::api::egl::display::Display;
use glutin::config::{Api, Config, ConfigSurfaceTypes, ConfigTemplateBuilder};
use glutin::context::{NotCurrentContext, PossiblyCurrentContext};
use glutin::prelude::*;

use super::{ComputeContext, create_context, driver_error, load_functions};
use crate::gl::render::{RenderError, Renderer};

/// Fields are dropped in this order.
pub struct DeviceContext {
    pub renderer: Renderer,
    context: PossiblyCurrentContext,
}

impl DeviceContext {
    /// On the first device that works. There must be no other context on this thread while it lives.
    pub fn new() -> Result<Self, RenderError> {
        let no_egl = |_| {
            RenderError(
                "drawing without a display needs libEGL and a driver for it, and there is none. \
                 On Debian and Ubuntu: sudo apt install libegl1 libgl1-mesa-dri"
                    .into(),
            )
        };
        let mut failure = driver_error("EGL lists no device");
        for device in Device::query_devices().map_err(no_egl)? {
            match Self::on(&device) {
                Ok(context) => return Ok(context),
                Err(error) => failure = error,
            }
        }
        Err(failure)
    }

    fn on(device: &Device) -> Result<Self, RenderError> {
        // SAFETY: no native display is passed, so there is no handle that could dangle.
        let display = unsafe { Display::with_device(device, None) }.map_err(driver_error)?;
        let template = ConfigTemplateBuilder::new()
            .with_surface_type(ConfigSurfaceTypes::empty())
            .with_api(Api::OPENGL);
        // SAFETY: the template names no window.
        let mut configs =
            unsafe { display.find_configs(template.build()) }.map_err(driver_error)?;
        let config =
            Config::Egl(configs.next().ok_or_else(|| driver_error("EGL has no OpenGL config"))?);
        // SAFETY: there is no window.
        let NotCurrentContext::Egl(context) = unsafe { create_context(&config, None) }? else {
            unreachable!("an EGL config makes an EGL context");
        };
        let context = context.make_current_surfaceless().map_err(driver_error)?;
        // SAFETY: the context is current, nothing makes another so, and the renderer is dropped first.
        let renderer = Renderer::new(&unsafe { load_functions(&config) })?;
        Ok(Self { renderer, context: PossiblyCurrentContext::Egl(context) })
    }

    pub fn compute_context(&self) -> Result<ComputeContext, RenderError> {
        ComputeContext::sharing(&self.context)
    }
}
