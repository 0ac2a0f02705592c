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
}

#[derive(Default)]
struct Shared {
    /// The renderer's name, once the kernels are compiled.
    started: OnceLock<Result<String, GpuError>>,
    is_closing: AtomicBool,
}

impl GpuThread {
    /// `estimate_error` spoils the hardware's divisions and roots by so many units in the last place.
    pub fn spawn(context: ComputeContext, estimate_error: u16) -> Result<Self, GpuError> {
        let (jobs, inbox) = mpsc::channel();
        let gpu = Gpu { jobs, shared: Arc::default() };
        let shared = gpu.shared.clone();
        let thread = thread::Builder::new().name("gpu".into()).spawn(move || {
            let ran = context.run(|compute| {
                let kernels = Kernels::new(compute, estimate_error, &shared.is_closing);
                let name = kernels.as_ref().map(|_| compute.renderer_name());
                shared.started.get_or_init(|| name.map_err(Clone::clone));
                kernels.iter().for_each(|kernels| serve(kernels, &inbox));
            });
            ran.err().into_iter().for_each(|error| _ = shared.started.set(Err(error)));
        });
        let failed = |error: io::Error| GpuError::new(format!("its thread cannot start: {error}"));
        Ok(Self { gpu, thread: Some(thread.map_err(failed)?) })
    }

    /// The same, with the error that the variable `STEERLAB_GPU_ERROR` asks for, if any.
    pub fn start(context: ComputeContext) -> Result<Self, GpuError> {
        let error = std::env::var("STEERLAB_GPU_ERROR").map_or(Ok(0), |text| text.parse());
        let bad = |_| GpuError::new("STEERLAB_GPU_ERROR must be a whole number from 0 to 65535");
        Self::spawn(context, error.map_err(bad)?)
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

    /// All that has been read back so far.
    pub fn bytes_read(&self) -> u64 {
        self.call(|kernels| kernels.storage().bytes_read())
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
