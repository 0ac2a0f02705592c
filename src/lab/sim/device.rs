//! Putting runs on the GPU: the check that comes first, and the window's switch.

use steerlab::SimdLevel;

use super::report::Message;
use super::run::Run;
use crate::gl::compute::{Gpu, GpuError};
use crate::lab::scenario::Scenario;

const SELF_CHECK: &str = include_str!("../../../assets/self-check.toml");

/// Runs a short scenario on both devices. If they agree, it returns the renderer's name.
pub fn check_gpu(gpu: &Gpu) -> Result<&str, GpuError> {
    let name = gpu.name()?;
    let scenario = Scenario::parse(SELF_CHECK).expect("a test loads it");
    let [mut on_cpu, mut on_gpu] = [(); 2].map(|()| Run::new(&scenario, SimdLevel::default()));
    on_gpu.device().set(Some(gpu.clone()));
    for tick in 1..=scenario.last_tick(None) {
        on_cpu.step();
        on_gpu.step();
        on_gpu.device().take_failure().map_or(Ok(()), Err)?;
        let agree = on_gpu.scene().checksum() == on_cpu.scene().checksum();
        if !agree || on_gpu.device().gpu_ticks() != tick {
            return Err(GpuError::new(format!(
                "{name} failed the self-check: its result for tick {tick} is not the CPU's"
            )));
        }
    }
    Ok(name)
}

/// The device that the user wants. It outlasts any one run.
#[derive(Default)]
pub struct DeviceChoice {
    gpu: Option<Gpu>,
    has_passed_check: bool,
    /// What the user was last told that the GPU lacks.
    lack: Option<String>,
}

impl DeviceChoice {
    pub fn wants_gpu(&self) -> bool {
        self.gpu.is_some()
    }

    /// Goes over to the other device. `offered` is the window's GPU, or why it has none.
    pub fn toggle(&mut self, offered: Result<Gpu, GpuError>) -> Message {
        self.lack = None;
        if self.gpu.take().is_some() {
            return Message::note("The CPU steps the flock".into());
        }
        let switched = offered.and_then(|gpu| {
            let name = if self.has_passed_check { gpu.name() } else { check_gpu(&gpu) }?;
            let message = Message::note(format!("The GPU steps the flock: {name}"));
            (self.gpu, self.has_passed_check) = (Some(gpu), true);
            Ok(message)
        });
        switched.unwrap_or_else(|error| on_the_cpu(&error.to_string()))
    }

    /// Sets the switch of `run`, and gives any news of why the CPU is used in place of the GPU.
    pub fn apply_to(&mut self, run: &Run) -> Option<Message> {
        let failure = run.device().take_failure();
        self.gpu.take_if(|_| failure.is_some());
        run.device().set(self.gpu.clone());
        let lack = self.gpu.as_ref().and_then(|_| run.scene().config().gpu_lacks());
        let is_new = std::mem::replace(&mut self.lack, lack) != self.lack;
        let lack =
            self.lack.as_ref().filter(|_| is_new).map(|it| format!("the GPU cannot step {it}"));
        failure.map(|error| error.to_string()).or(lack).map(|cause| on_the_cpu(&cause))
    }
}

fn on_the_cpu(cause: &str) -> Message {
    Message::warning(format!("Going on with the CPU: {cause}"))
}

#[cfg(test)]
mod tests;
