//! The flock on the GPU: the host's side of shaders/compute. docs/performance.md says how it keeps the CPU's bits.

mod crowding;
mod emulation;
mod flock;
mod flocking;
mod kernels;
mod records;
mod sort;
mod sources;
mod thread;
mod uniforms;

pub use flock::{GpuFlock, Places, Seen, StepInputs};
pub use thread::{Gpu, GpuThread};
pub use uniforms::Uniforms;
#[cfg(test)]
pub use {emulation::Emulation, kernels::SOFTWARE_SLOWNESS, sources::Fma};

use crate::gl::render::RenderError;

/// Why the GPU cannot be used, as a clause.
pub type GpuError = RenderError;

/// A device as a JSON report has it. The CPU has no renderer.
pub fn device_name(renderer: Option<&str>) -> String {
    renderer.map_or("cpu".into(), |name| format!("gpu: {name}"))
}

/// Why the GPU has not done a tick. The flock is as it was.
#[derive(Debug)]
pub enum Unfinished {
    /// The tick has a case that only the CPU is exact for, such as a subnormal number.
    NeedsCpu,
    /// The caller asked it to stop.
    Stopped,
    Failed(GpuError),
}

impl From<GpuError> for Unfinished {
    fn from(error: GpuError) -> Self {
        Self::Failed(error)
    }
}
