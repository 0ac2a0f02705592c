//! A window that OpenGL draws in.

use std::num::NonZeroU32;

use glutin::config::{ColorBufferType, Config, ConfigSurfaceTypes, ConfigTemplateBuilder};
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{Surface, SurfaceAttributesBuilder, SwapInterval, WindowSurface};
use glutin_winit::{DisplayBuilder, GlWindow as _};
use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowAttributes};

use super::compute::ComputeContext;
use super::driver::driver_error;
use super::pair::Contexts;
use crate::gl::render::{Composition, RenderError, Renderer};

type Built = Result<(Option<Window>, Config), Box<dyn std::error::Error>>;

/// Fields are dropped in this order, which the GL objects and Wayland both depend on.
pub struct GlWindow {
    contexts: Contexts,
    config: Config,
    surface: Surface<WindowSurface>,
    window: Window,
}

impl GlWindow {
    /// There must be no other context on this thread while the window lives.
    pub fn open(
        event_loop: &ActiveEventLoop,
        attributes: WindowAttributes,
    ) -> Result<Self, RenderError> {
        Self::create(attributes, |display, template| display.build(event_loop, template, plainest))
    }

    /// For a window that is never shown, and so needs no events.
    pub(super) fn open_before_running(
        event_loop: &EventLoop<()>,
        attributes: WindowAttributes,
    ) -> Result<Self, RenderError> {
        Self::create(attributes, |display, template| display.build(event_loop, template, plainest))
    }

    fn create(
        attributes: WindowAttributes,
        build: impl FnOnce(DisplayBuilder, ConfigTemplateBuilder) -> Built,
    ) -> Result<Self, RenderError> {
        let template =
            ConfigTemplateBuilder::new().with_alpha_size(0).with_depth_size(0).with_stencil_size(0);
        let display = DisplayBuilder::new().with_window_attributes(Some(attributes));
        let (window, config) = build(display, template).map_err(driver_error)?;
        let window = window.ok_or_else(|| driver_error("no window was made"))?;
        // Our colours are sRGB already, and platforms differ in whether they would convert again.
        let attributes = SurfaceAttributesBuilder::new().with_srgb(Some(false));
        let attributes = window.build_surface_attributes(attributes).map_err(driver_error)?;

        // SAFETY: the window was made first and is dropped last, here and in `Self`.
        let surface = unsafe { config.display().create_window_surface(&config, &attributes) }
            .map_err(driver_error)?;
        let contexts = contexts_for(&window, &surface, &config)?;
        Ok(Self { contexts, config, surface, window })
    }

    /// Makes new contexts if the driver has been reset, and says whether it did. Whatever was
    /// uploaded to the old must then be uploaded again.
    pub fn renew_if_reset(&mut self) -> Result<bool, RenderError> {
        self.contexts.renew_if_reset(|| contexts_for(&self.window, &self.surface, &self.config))
    }

    pub fn window(&self) -> &Window {
        &self.window
    }

    /// Of the screen that it is on.
    pub fn refresh_millihertz(&self) -> Option<u32> {
        self.window.current_monitor()?.refresh_rate_millihertz()
    }

    pub fn renderer(&self) -> &Renderer {
        &self.contexts.renderer
    }

    pub fn compute_context(&self) -> Result<ComputeContext, RenderError> {
        self.contexts.take_compute()
    }

    pub fn present(&self, composition: &Composition) -> Result<(), RenderError> {
        let Contexts { renderer, drawing, .. } = &self.contexts;
        if let [Some(width), Some(height)] = composition.size.to_array().map(NonZeroU32::new) {
            self.surface.resize(drawing, width, height);
        }
        renderer.draw_window(composition);
        self.window.pre_present_notify();
        match self.surface.swap_buffers(drawing) {
            Err(error) if !self.was_reset() => {
                Err(RenderError(format!("the window can no longer be drawn in ({error})")))
            }
            _ => Ok(()),
        }
    }

    pub fn was_reset(&self) -> bool {
        self.contexts.was_reset()
    }
}

fn contexts_for(
    window: &Window,
    surface: &Surface<WindowSurface>,
    config: &Config,
) -> Result<Contexts, RenderError> {
    let handle = window.window_handle().map_err(driver_error)?.as_raw();
    // SAFETY: `GlWindow` drops the window last, and its thread has no other context.
    let contexts = unsafe { Contexts::new(config, Some(handle), |it| it.make_current(surface)) }?;
    // On Wayland, waiting for vsync blocks for as long as the window is hidden.
    let wayland = matches!(handle, RawWindowHandle::Wayland(_));
    let interval =
        if wayland { SwapInterval::DontWait } else { SwapInterval::Wait(NonZeroU32::MIN) };
    // Vsync may be refused, or accepted and ignored, so the caller paces its frames as well.
    let _ = surface.set_swap_interval(&contexts.drawing, interval);
    Ok(contexts)
}

/// Multisampling is many times slower in software, and the shaders smooth their own edges. A
/// config with transparency can make the window see-through on X11. The context for compute
/// shaders has the same config, and wants a pbuffer.
fn plainest(configs: Box<dyn Iterator<Item = Config> + '_>) -> Config {
    let cost = |config: &Config| {
        let see_through = config.supports_transparency() == Some(true);
        let eight_bit = config.color_buffer_type()
            == Some(ColorBufferType::Rgb { r_size: 8, g_size: 8, b_size: 8 });
        (
            !config.hardware_accelerated(),
            config.num_samples(),
            see_through,
            !eight_bit,
            !config.config_surface_types().contains(ConfigSurfaceTypes::PBUFFER),
            config.depth_size(),
        )
    };
    configs.min_by_key(cost).expect("every display has a config that our template allows")
}
