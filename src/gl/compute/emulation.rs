//! Makes the GPU behave as another might, so that any machine can test those cases.

use super::GpuError;
use super::sources::Fma;

#[derive(Clone, Copy, Default)]
pub struct Emulation {
    /// Spoils the hardware's divisions and roots by so many units in the last place.
    pub estimate_error: u16,
    pub fma: Fma,
    /// The driver is taken to have been reset when the GPU is to step from this tick.
    pub reset_on_tick: Option<u64>,
}

impl Emulation {
    /// What the variables `STEERLAB_GPU_ERROR`, `_FMA` and `_RESET` ask for.
    pub fn from_environment() -> Result<Self, GpuError> {
        let fma = |text: &str| match text {
            "emulated" => Some(Fma::Emulated),
            "off" => Some(Fma::Off),
            _ => None,
        };
        let error = variable("ERROR", "a whole number from 0 to 65535", |it| it.parse().ok())?;
        Ok(Self {
            estimate_error: error.unwrap_or(0),
            fma: variable("FMA", "emulated or off", fma)?.unwrap_or_default(),
            reset_on_tick: variable("RESET", "a tick", |it| it.parse().ok())?,
        })
    }
}

fn variable<T>(
    ending: &str,
    allowed: &str,
    parse: impl Fn(&str) -> Option<T>,
) -> Result<Option<T>, GpuError> {
    let name = format!("STEERLAB_GPU_{ending}");
    let bad = || GpuError::new(format!("{name} must be {allowed}"));
    std::env::var(&name).ok().map(|text| parse(&text).ok_or_else(bad)).transpose()
}
