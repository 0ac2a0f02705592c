//! A context with no display at all, straight on a graphics device.

use glutin::api::egl::device::Device;
use glutin::api::egl::display::Display;
use glutin::config::{Api, Config, ConfigSurfaceTypes, ConfigTemplateBuilder};
use glutin::context::{NotCurrentContext, PossiblyCurrentContext};
use glutin::prelude::*;

use super::driver::driver_error;
use super::pair::Contexts;
use crate::gl::render::RenderError;

/// The variable that holds a part of the name of the GPU to use.
const CHOICE: &str = "STEERLAB_GPU";

/// What the user has asked for, if anything.
pub fn chosen_gpu() -> Option<String> {
    std::env::var(CHOICE).ok().filter(|it| !it.is_empty())
}

/// On the chosen GPU, or else the best that works. There must be no other context on this thread
/// while they live.
pub fn device_contexts() -> Result<Contexts, RenderError> {
    let no_egl = |_| {
        RenderError(
            "drawing without a display needs libEGL and a driver for it, and there is none. \
                 On Debian and Ubuntu: sudo apt install libegl1 libgl1-mesa-dri"
                .into(),
        )
    };
    let mut devices = Vec::from_iter(Device::query_devices().map_err(no_egl)?);
    devices.sort_by_key(|device| rank(|name| device.extensions().contains(name)));
    let (chosen, mut others) = (chosen_gpu().unwrap_or_default(), Vec::new());
    let mut failure = driver_error("EGL lists no device");
    for device in devices {
        match contexts_on(&device).map(|it| (it.renderer.name(), it)) {
            Ok((name, it)) if name.to_lowercase().contains(&chosen.to_lowercase()) => {
                return Ok(it);
            }
            Ok((name, _)) => others.push(name),
            Err(error) => failure = error,
        }
    }
    if others.is_empty() {
        return Err(failure);
    }
    let others = others.join("; ");
    Err(RenderError(format!(
        "{CHOICE} is {chosen:?}, which is in no GPU's name. There is: {others}"
    )))
}

/// NVIDIA's cards are never the slow GPU of two, and software is slower than any.
fn rank(has_extension: impl Fn(&str) -> bool) -> (bool, bool) {
    (has_extension("EGL_MESA_device_software"), !has_extension("EGL_NV_device_cuda"))
}

fn contexts_on(device: &Device) -> Result<Contexts, RenderError> {
    // SAFETY: no native display is passed, so there is no handle that could dangle.
    let display = unsafe { Display::with_device(device, None) }.map_err(driver_error)?;
    let template = ConfigTemplateBuilder::new()
        .with_surface_type(ConfigSurfaceTypes::empty())
        .with_api(Api::OPENGL);
    // SAFETY: the template names no window.
    let mut configs = unsafe { display.find_configs(template.build()) }.map_err(driver_error)?;
    let config =
        Config::Egl(configs.next().ok_or_else(|| driver_error("EGL has no OpenGL config"))?);
    let make_current = |context| {
        let NotCurrentContext::Egl(context) = context else {
            unreachable!("an EGL config makes an EGL context");
        };
        context.make_current_surfaceless().map(PossiblyCurrentContext::Egl)
    };
    // SAFETY: there is no window, and the caller makes no other context current.
    unsafe { Contexts::new(&config, None, make_current) }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_card_comes_before_an_integrated_gpu_and_software_last() {
        let mut devices = ["EGL_MESA_device_software", "EGL_EXT_device_drm", "EGL_NV_device_cuda"];
        devices.sort_by_key(|own| super::rank(|name| name == *own));
        assert_eq!(
            devices,
            ["EGL_NV_device_cuda", "EGL_EXT_device_drm", "EGL_MESA_device_software"]
        );
    }
}
