//! The thread that owns the compute context. Any other thread can hand it work, and wait for that.

use std::any::Any;
use std::io;
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::GpuError;
use super::emulation::Emulation;
use super::kernels::Kernels;
use crate::gl::render::ComputeContext;

/// A buffer that is spare for this long is freed, unless ticks are slower than that.
const SPARE_TIME: Duration = Duration::from_secs(2);

/// `None` ends the thread.
type Job = Option<Box<dyn FnOnce(&Kernels) + Send>>;

/// Dropping it ends the thread, and the vehicles that are on the GPU go with it. It must be dropped
/// before the connection to the display is.
pub struct GpuThread {
    gpu: Gpu,
    thread: Option<JoinHandle<()>>,
}

/// A handle on a [`GpuThread`].
#[derive(Clone)]
pub struct Gpu {
    jobs: Sender<Job>,
    shared: Arc<Shared>,
    was_reset: Arc<AtomicBool>,
}

#[derive(Default)]
struct Shared {
    /// The renderer's name, once the kernels are compiled.
    started: OnceLock<Result<String, GpuError>>,
    is_closing: AtomicBool,
}

impl GpuThread {
    pub fn spawn(context: ComputeContext, emulation: Emulation) -> Result<Self, GpuError> {
        let (jobs, inbox) = mpsc::channel();
        let gpu = Gpu { jobs, shared: Arc::default(), was_reset: context.reset_flag() };
        let shared = gpu.shared.clone();
        let thread = thread::Builder::new().name("gpu".into()).spawn(move || {
            let ran = context.run(|compute| {
                let kernels = Kernels::new(compute, emulation, &shared.is_closing);
                let name = kernels.as_ref().map(|_| compute.renderer_name());
                shared.started.get_or_init(|| name.map_err(Clone::clone));
                kernels.iter().for_each(|kernels| serve(kernels, &inbox));
            });
            ran.err().into_iter().for_each(|error| _ = shared.started.set(Err(error)));
        });
        let failed = |error: io::Error| GpuError::new(format!("its thread cannot start: {error}"));
        Ok(Self { gpu, thread: Some(thread.map_err(failed)?) })
    }

    /// The same, with any emulation that the environment asks for.
    pub fn start(context: ComputeContext) -> Result<Self, GpuError> {
        Self::spawn(context, Emulation::from_environment()?)
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }
}

impl Drop for GpuThread {
    fn drop(&mut self) {
        self.gpu.shared.is_closing.store(true, Ordering::Relaxed);
        // These fail only if the thread has ended, and a panic there has been reported.
        let _ = self.gpu.jobs.send(None);
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

impl Gpu {
    /// The renderer's name. It waits for the kernels to be compiled, and must succeed before any other use.
    pub fn name(&self) -> Result<&str, GpuError> {
        self.shared.started.wait().as_deref().map_err(Clone::clone)
    }

    /// Whether the driver has been reset. All that was on the GPU is then lost, and every use fails.
    pub fn was_reset(&self) -> bool {
        self.was_reset.load(Ordering::Relaxed)
    }

    pub(super) fn reset_flag(&self) -> Arc<AtomicBool> {
        self.was_reset.clone()
    }

    #[cfg(test)]
    pub fn traffic(&self) -> crate::gl::render::Traffic {
        self.call(|kernels| kernels.compute.traffic())
    }

    /// What the flock's loop was compiled with.
    #[cfg(test)]
    pub fn fma(&self) -> super::Fma {
        self.call(|kernels| kernels.emulation.fma)
    }

    /// Runs `job` on the GPU's thread. If that has ended, the program is closing or has reported a
    /// panic, so the caller unwinds in silence.
    pub(super) fn call<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Kernels) -> T + Send + 'static,
    ) -> T {
        // One type of channel serves every job, as each is much code to compile.
        let (reply, answer) = mpsc::channel::<Box<dyn Any + Send>>();
        let _ =
            self.jobs.send(Some(Box::new(move |kernels| _ = reply.send(Box::new(job(kernels))))));
        let answer = answer.recv().unwrap_or_else(|error| resume_unwind(Box::new(error)));
        *answer.downcast().expect("it is what the job returned")
    }
}

fn serve(kernels: &Kernels, inbox: &Receiver<Job>) {
    let mut spare_time = SPARE_TIME;
    loop {
        // The flock may be dropped at any time, so this looks again even when nothing is spare.
        kernels.storage().free_spares(spare_time);
        match inbox.recv_timeout(SPARE_TIME) {
            Ok(Some(job)) => {
                let began = Instant::now();
                job(kernels);
                spare_time = SPARE_TIME + began.elapsed();
            }
            Err(RecvTimeoutError::Timeout) => {}
            Ok(None) | Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gl::compute::Fma;
    use crate::gl::compute::kernels::reciprocals_are_exact;
    use crate::gl::render::Offscreen;

    fn with_kernels(test: impl FnOnce(&Kernels) + Send + 'static) {
        let offscreen = Offscreen::new().unwrap();
        let thread = GpuThread::spawn(offscreen.compute_context().unwrap(), Emulation::default());
        let gpu = thread.as_ref().unwrap().gpu();
        gpu.name().unwrap();
        gpu.call(test);
    }

    #[test]
    #[ignore = "needs OpenGL 4.3"]
    fn a_buffer_that_the_driver_does_not_allow_is_refused_with_both_sizes() {
        with_kernels(|kernels| {
            let error = kernels.storage().buffer(2 << 30).err().unwrap().to_string();
            assert!(error.contains("2,048 MiB, and the driver allows"), "{error}");
        });
    }

    #[test]
    #[ignore = "needs OpenGL 4.3"]
    fn both_reciprocals_are_exact_for_every_mantissa_unless_the_estimate_is_far_off() {
        with_kernels(|kernels| {
            for fma in [Fma::Emulated, Fma::Off] {
                for (estimate_error, is_exact) in [(0, true), (3, true), (60_000, false)] {
                    let emulation = Emulation { estimate_error, fma, ..Emulation::default() };
                    let found = reciprocals_are_exact(kernels.compute, emulation).unwrap();
                    assert_eq!(found, is_exact, "{fma:?}, {estimate_error} units off");
                }
            }
        });
    }
}
