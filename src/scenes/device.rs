//! Which device steps a scene. It changes the speed, never the result.

use std::sync::{Arc, Mutex, MutexGuard};

use crate::gl::compute::{Gpu, GpuError};

/// It begins on the CPU. Clones share their state, so it holds for every copy of a run.
#[derive(Clone, Default)]
pub struct DeviceSwitch(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    gpu: Option<Gpu>,
    failure: Option<GpuError>,
    gpu_ticks: u64,
}

impl DeviceSwitch {
    /// `None` is the CPU. The agents move over with the next tick.
    pub fn set(&self, gpu: Option<Gpu>) {
        self.state().gpu = gpu;
    }

    pub fn gpu(&self) -> Option<Gpu> {
        self.state().gpu.clone()
    }

    /// Why the GPU was last given up, once. The CPU has gone on in its place.
    pub fn take_failure(&self) -> Option<GpuError> {
        let mut state = self.state();
        let lost = state.gpu.take_if(|gpu| gpu.was_reset());
        state.failure.take().or(lost.map(|_| GpuError::of_reset()))
    }

    /// How many ticks the GPU has done.
    pub fn gpu_ticks(&self) -> u64 {
        self.state().gpu_ticks
    }

    pub(super) fn count_gpu_tick(&self) {
        self.state().gpu_ticks += 1;
    }

    pub(super) fn fail(&self, error: GpuError) {
        let mut state = self.state();
        (state.gpu, state.failure) = (None, Some(error));
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().expect("nothing panics while it holds this")
    }
}
