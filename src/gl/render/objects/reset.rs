//! Noticing that the driver has been reset, which destroys all that was in every context.

use std::ffi::{CStr, c_void};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use glow::HasContext;

#[derive(Clone)]
pub struct ResetWatch {
    /// glow lacks this function, and a driver may.
    status: Option<unsafe extern "system" fn() -> u32>,
    /// Shared by the contexts that share their buffers. The driver tells each only for a while.
    pub(super) flag: Arc<AtomicBool>,
}

impl ResetWatch {
    /// # Safety
    /// As for [`Gl::new`](super::Gl::new). `address_of` must give that context's functions.
    pub unsafe fn new(
        functions: &glow::Context,
        address_of: impl Fn(&CStr) -> *const c_void,
        flag: Arc<AtomicBool>,
    ) -> Self {
        let is_offered = functions.supported_extensions().contains("GL_ARB_robustness");
        let address = is_offered.then(|| address_of(c"glGetGraphicsResetStatusARB"));
        // SAFETY: the extension gives the function this signature, and a null address becomes `None`.
        let status =
            address.and_then(|it| unsafe { std::mem::transmute::<*const c_void, Option<_>>(it) });
        Self { status, flag }
    }

    /// For a context that tells of its loss by an event.
    #[cfg(target_family = "wasm")]
    pub fn of_flag(flag: Arc<AtomicBool>) -> Self {
        Self { status: None, flag }
    }

    pub(super) fn is_resetting(&self) -> bool {
        // SAFETY: the context is current, as `new` requires.
        self.status.is_some_and(|status| unsafe { status() } != glow::NO_ERROR)
    }

    pub(super) fn was_reset(&self) -> bool {
        let is_resetting = self.is_resetting();
        self.flag.fetch_or(is_resetting, Ordering::Relaxed) || is_resetting
    }
}
