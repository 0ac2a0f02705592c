//! A second context, for compute shaders on a thread of their own. It shares its buffers with the
//! context that draws, so what it computes is drawn where it lies.

use std::num::NonZeroU32;

use glutin::config::Config;
use glutin::context::{
    ContextApi, ContextAttributesBuilder, GlProfile, NotCurrentContext, PossiblyCurrentContext,
    Version,
};
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{PbufferSurface, SurfaceAttributesBuilder};

use super::{driver_error, load_functions};
use crate::gl::render::RenderError;
use crate::gl::render::objects::Compute;

/// It is not yet current, so it can be sent to the thread that will use it.
pub struct ComputeContext {
    context: NotCurrentContext,
    config: Config,
}

impl ComputeContext {
    pub(super) fn sharing(drawing: &PossiblyCurrentContext) -> Result<Self, RenderError> {
        let attributes = ContextAttributesBuilder::new()
            .with_context_api(ContextApi::OpenGl(Some(Version::new(4, 3))))
            .with_profile(GlProfile::Core)
            .with_sharing(drawing)
            .build(None);
        let config = glutin::config::GetGlConfig::config(drawing);
        // SAFETY: no window is named.
        let context = unsafe { config.display().create_context(&config, &attributes) };
        let too_old = |_| {
            RenderError(
                "compute shaders need OpenGL 4.3, and the graphics driver does not offer it \
                 (macOS stops at 4.1)"
                    .into(),
            )
        };
        Ok(Self { context: context.map_err(too_old)?, config })
    }

    /// Makes it current for as long as `work` runs. The thread must have no other context.
    pub fn run(self, work: impl FnOnce(&Compute)) -> Result<(), RenderError> {
        let Self { context, config } = self;
        let context = context.treat_as_possibly_current();
        // Some drivers make a context current only on a surface.
        let _surface = match make_current_surfaceless(&context) {
            Ok(()) => None,
            Err(_) => {
                let attributes = SurfaceAttributesBuilder::<PbufferSurface>::new()
                    .build(NonZeroU32::MIN, NonZeroU32::MIN);
                // SAFETY: a pbuffer has no native handle that could dangle.
                let surface =
                    unsafe { config.display().create_pbuffer_surface(&config, &attributes) };
                let surface = surface.map_err(driver_error)?;
                context.make_current(&surface).map_err(driver_error)?;
                Some(surface)
            }
        };
        // SAFETY: the context is current until the last line, and `Compute` is dropped before that.
        // It lends out nothing that holds the functions.
        work(&Compute::new(unsafe { load_functions(&config) })?);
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
