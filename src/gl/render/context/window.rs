//! A window that OpenGL draws in.

use std::num::NonZeroU32;

use glutin::config::{ColorBufferType, Config, ConfigTemplateBuilder};
use glutin::context::PossiblyCurrentContext;
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{Surface, SurfaceAttributesBuilder, SwapInterval, WindowSurface};
use glutin_winit::{DisplayBuilder, GlWindow as _};
use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowAttributes};

use super::{ComputeContext, create_context, driver_error, load_functions};
use crate::gl::render::{Composition, RenderError, Renderer};

type Built = Result<(Option<Window>, Config), Box<dyn std::error::Error>>;

/// Fields are dropped in this order, which the GL objects and Wayland both depend on.
pub struct GlWindow {
    renderer: Renderer,
    context: PossiblyCurrentContext,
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
        let handle = window.window_handle().map_err(driver_error)?.as_raw();
        // Our colours are sRGB already, and platforms differ in whether they would convert again.
        let attributes = SurfaceAttributesBuilder::new().with_srgb(Some(false));
        let attributes = window.build_surface_attributes(attributes).map_err(driver_error)?;

        // SAFETY: the window was made first and is dropped last, here and in `Self`.
        let surface = unsafe { config.display().create_window_surface(&config, &attributes) }
            .map_err(driver_error)?;
        // SAFETY: as above.
        let context = unsafe { create_context(&config, Some(handle)) }?;
        let context = context.make_current(&surface).map_err(driver_error)?;
        // SAFETY: the context is current, nothing makes another so, and the renderer is dropped first.
        let renderer = Renderer::new(&unsafe { load_functions(&config) })?;

        // On Wayland, waiting for vsync blocks for as long as the window is hidden.
        let wayland = matches!(handle, RawWindowHandle::Wayland(_));
        let interval =
            if wayland { SwapInterval::DontWait } else { SwapInterval::Wait(NonZeroU32::MIN) };
        // Vsync may be refused, or accepted and ignored, so the caller paces its frames as well.
        let _ = surface.set_swap_interval(&context, interval);
        Ok(Self { renderer, context, surface, window })
    }

    pub fn window(&self) -> &Window {
        &self.window
    }

    pub fn renderer(&self) -> &Renderer {
        &self.renderer
    }

    pub fn compute_context(&self) -> Result<ComputeContext, RenderError> {
        ComputeContext::sharing(&self.context)
    }

    pub fn present(&self, composition: &Composition) -> Result<(), RenderError> {
        if let [Some(width), Some(height)] = composition.size.to_array().map(NonZeroU32::new) {
            self.surface.resize(&self.context, width, height);
        }
        self.renderer.draw_window(composition);
        self.window.pre_present_notify();
        (self.surface.swap_buffers(&self.context))
            .map_err(|error| RenderError(format!("the window can no longer be drawn in ({error})")))
    }
}

/// Multisampling is many times slower in software, and the shaders smooth their own edges. A
/// config with transparency can make the window see-through on X11.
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
            config.depth_size(),
        )
    };
    configs.min_by_key(cost).expect("every display has a config that our template allows")
}
