//! A second context, for compute shaders on a thread of their own. It shares its buffers with the
//! context that draws, so what it computes is drawn where it lies.

use std::num::NonZeroU32;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use glutin::config::Config;
use glutin::context::{
    ContextApi, ContextAttributesBuilder, GlProfile, NotCurrentContext, PossiblyCurrentContext,
    Robustness, Version,
};
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{PbufferSurface, SurfaceAttributesBuilder};
use raw_window_handle::RawWindowHandle;

use super::driver::{driver_error, load_functions};
use crate::gl::render::RenderError;
use crate::gl::render::objects::Compute;

/// It is not yet current, so it can be sent to the thread that will use it.
pub struct ComputeContext {
    context: NotCurrentContext,
    config: Config,
    was_reset: Arc<AtomicBool>,
}

impl ComputeContext {
    /// Contexts that share must have the same `robustness`.
    ///
    /// # Safety
    /// `window`, if there is one, must be alive.
    pub(super) unsafe fn sharing(
        drawing: &NotCurrentContext,
        config: &Config,
        window: Option<RawWindowHandle>,
        robustness: Robustness,
        was_reset: Arc<AtomicBool>,
    ) -> Result<Self, RenderError> {
        // There glutin ignores the version that is asked for.
        if cfg!(target_vendor = "apple") {
            let problem = "compute shaders need OpenGL 4.3, and macOS stops at 4.1";
            return Err(RenderError(problem.into()));
        }
        let attributes = ContextAttributesBuilder::new()
            .with_context_api(ContextApi::OpenGl(Some(Version::new(4, 3))))
            .with_profile(GlProfile::Core)
            .with_robustness(robustness)
            .with_sharing(drawing)
            .build(window);
        // SAFETY: the window only lends its pixel format, during this call.
        let context = unsafe { config.display().create_context(config, &attributes) };
        let refused = |error| {
            RenderError(format!(
                "compute shaders need a context of OpenGL 4.3, and the graphics driver refused \
                 one ({error})"
            ))
        };
        Ok(Self { context: context.map_err(refused)?, config: config.clone(), was_reset })
    }

    /// It is set when this context, or the one that draws, finds that the driver has been reset.
    pub fn reset_flag(&self) -> Arc<AtomicBool> {
        self.was_reset.clone()
    }

    /// Makes it current for as long as `work` runs. The thread must have no other context.
    pub fn run(self, work: impl FnOnce(&Compute)) -> Result<(), RenderError> {
        let Self { context, config, was_reset } = self;
        let context = context.treat_as_possibly_current();
        let attributes = SurfaceAttributesBuilder::<PbufferSurface>::new()
            .build(NonZeroU32::MIN, NonZeroU32::MIN);
        // A pbuffer is the way that drivers for Windows are tested with, and Wayland has none.
        // SAFETY: a pbuffer has no native handle that could dangle.
        let surface = unsafe { config.display().create_pbuffer_surface(&config, &attributes) };
        let surface = surface.and_then(|it| context.make_current(&it).map(|()| it));
        if let Err(on_pbuffer) = &surface {
            make_current_surfaceless(&context).map_err(|error| {
                driver_error(format!("on a pbuffer: {on_pbuffer}; with no surface: {error}"))
            })?;
        }
        // SAFETY: the context is current until the last line, and `Compute` is dropped before that.
        // It lends out nothing that holds the functions.
        work(&Compute::new(unsafe { load_functions(&config, was_reset) })?);
        context.make_not_current_in_place().map_err(driver_error)
    }
}

fn make_current_surfaceless(context: &PossiblyCurrentContext) -> glutin::error::Result<()> {
    match context {
        #[cfg(not(target_vendor = "apple"))]
        PossiblyCurrentContext::Egl(context) => context.make_current_surfaceless(),
        #[cfg(all(unix, not(target_vendor = "apple")))]
        PossiblyCurrentContext::Glx(context) => context.make_current_surfaceless(),
        #[cfg(windows)]
        PossiblyCurrentContext::Wgl(context) => context.make_current_surfaceless(),
        #[cfg(target_vendor = "apple")]
        PossiblyCurrentContext::Cgl(_) => Err(glutin::error::ErrorKind::NotSupported("").into()),
    }
}
