//! A point in a context's commands, which tells when the GPU has passed it.

use glow::HasContext;

use super::Gl;

/// One that the driver refused, as after a reset, cannot be waited on. That counts as passed.
pub struct Fence(Gl, Option<glow::Fence>);

impl Fence {
    /// Hands the commands so far to the GPU, with a fence after them.
    pub fn submit(gl: &Gl) -> Self {
        // SAFETY: see `Gl`.
        unsafe {
            let fence = gl.0.fence_sync(glow::SYNC_GPU_COMMANDS_COMPLETE, 0);
            gl.0.flush();
            Self(gl.clone(), fence.ok())
        }
    }

    pub fn has_passed(&self) -> bool {
        self.passes_within(0)
    }

    pub fn wait(&self) {
        while !self.passes_within(i32::MAX) && self.0.check_reset().is_ok() {}
    }

    fn passes_within(&self, nanoseconds: i32) -> bool {
        // SAFETY: see `Gl`.
        let wait = |fence| unsafe { self.0.0.client_wait_sync(fence, 0, nanoseconds) };
        self.1.is_none_or(|fence| wait(fence) != glow::TIMEOUT_EXPIRED)
    }
}

impl Drop for Fence {
    fn drop(&mut self) {
        // SAFETY: see `Gl`.
        self.1.into_iter().for_each(|fence| unsafe { self.0.0.delete_sync(fence) });
    }
}
