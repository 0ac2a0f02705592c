//! The context that draws, and the one for compute shaders that shares its buffers.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use glutin::config::Config;
use glutin::context::{
    ContextApi, ContextAttributesBuilder, GlProfile, NotCurrentContext, PossiblyCurrentContext,
    Robustness, Version,
};
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use raw_window_handle::RawWindowHandle;

use super::compute::ComputeContext;
use super::driver::{driver_error, load_functions};
use crate::gl::render::objects::Gl;
use crate::gl::render::{RenderError, Renderer};

/// How long to wait for a driver's reset to end. Some never say that it has.
const RESET_TIME: Duration = Duration::from_secs(2);

/// Fields are dropped in this order, which the GL objects depend on.
pub struct Contexts {
    pub renderer: Renderer,
    gl: Gl,
    compute: Cell<Option<Result<ComputeContext, RenderError>>>,
    pub drawing: PossiblyCurrentContext,
}

impl Contexts {
    /// # Safety
    /// `window`, if there is one, must outlive this. `make_current` must do as it says, and nothing
    /// may make another context current on this thread while this lives.
    pub unsafe fn new(
        config: &Config,
        window: Option<RawWindowHandle>,
        make_current: impl FnOnce(NotCurrentContext) -> glutin::error::Result<PossiblyCurrentContext>,
    ) -> Result<Self, RenderError> {
        let create = |robustness| {
            let attributes = ContextAttributesBuilder::new()
                .with_context_api(ContextApi::OpenGl(Some(Version::new(3, 3))))
                .with_profile(GlProfile::Core)
                .with_robustness(robustness)
                .build(window);
            // SAFETY: the caller keeps the window alive.
            unsafe { config.display().create_context(config, &attributes) }
                .map(|context| (context, robustness))
        };
        // Only a robust context is told of a reset, and not every driver has them.
        let created =
            create(Robustness::RobustLoseContextOnReset).or_else(|_| create(Robustness::NotRobust));
        let (drawing, robustness) = created.map_err(|_| {
            RenderError(
                "the graphics driver does not offer OpenGL 3.3. Update it, or, on Linux, set \
                 LIBGL_ALWAYS_SOFTWARE=1 to draw with Mesa on the processor"
                    .into(),
            )
        })?;
        // Now, since a driver may refuse to share with a context that has been used.
        let was_reset = Arc::<AtomicBool>::default();
        // SAFETY: the caller keeps the window alive.
        let compute = unsafe {
            ComputeContext::sharing(&drawing, config, window, robustness, was_reset.clone())
        };
        let drawing = make_current(drawing).map_err(driver_error)?;
        // SAFETY: the context is current, nothing makes another so, and it is dropped last.
        let gl = unsafe { load_functions(config, was_reset) };
        Ok(Self { renderer: Renderer::new(&gl)?, gl, compute: Cell::new(Some(compute)), drawing })
    }

    /// There is only one.
    pub fn take_compute(&self) -> Result<ComputeContext, RenderError> {
        let taken = || Err(RenderError("its context has been given up".into()));
        let compute = self.compute.take().unwrap_or_else(taken);
        compute.inspect_err(|error| self.compute.set(Some(Err(error.clone()))))
    }

    pub fn was_reset(&self) -> bool {
        self.gl.check_reset().is_err()
    }

    /// If the driver has been reset, puts new contexts in place of these, and says that it has.
    pub fn renew_if_reset(
        &mut self,
        make: impl FnOnce() -> Result<Self, RenderError>,
    ) -> Result<bool, RenderError> {
        if !self.was_reset() {
            return Ok(false);
        }
        let began = Instant::now();
        while self.gl.is_resetting() && began.elapsed() < RESET_TIME {
            std::thread::sleep(RESET_TIME / 100);
        }
        let Self { renderer, .. } = std::mem::replace(self, make()?);
        // Its objects are gone, and to delete them would delete those of the same names in the new context.
        std::mem::forget(renderer);
        Ok(true)
    }
}
