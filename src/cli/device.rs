//! `--device`

use std::fmt::Display;

use clap::{Args, ValueEnum};

use super::failure::Failure;

#[derive(Args)]
pub struct DeviceArgs {
    /// What steps the flock. Both give the same result, and the GPU needs OpenGL 4.3
    #[arg(long, value_enum, default_value_t = Device::Cpu, ignore_case = true)]
    device: Device,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Device {
    Cpu,
    Gpu,
}

impl DeviceArgs {
    pub fn wants_gpu(&self) -> bool {
        self.device == Device::Gpu
    }
}

/// For `map_err`.
pub fn gpu_failed(cause: impl Display) -> Failure {
    Failure::Failed(format!("--device gpu: {cause}"))
}
