//! The compiled kernels, and how much of each one dispatch may do.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};

use glam::Vec2;
use steerlab::Angle;

use super::uniforms::Uniforms;
use super::{GpuError, Unfinished};
use crate::gl::render::{Buffer, Compute, Kernel, Storage};

/// The most pairs of agents that one dispatch looks at. An integrated GPU should take about a tenth
/// of a second for them, where a watchdog allows two.
const MAX_PAIRS: u32 = 1 << 28;
/// A software renderer has no watchdog, but is about this much slower to stop.
const SOFTWARE_SLOWNESS: u32 = 16;
/// All that a kernel does for an item, beside its pairs, costs no more than this many pairs.
pub const ITEM_PAIRS: u32 = 64;

/// Is told how many more agents are done, and may stop the tick.
pub type Progress = Box<dyn Fn(usize) -> ControlFlow<()> + Send>;

/// Buffers by the names of their blocks. `None` is one that the kernel will not touch.
pub type Buffers<'a> = [(&'a str, Option<&'a Buffer>)];

macro_rules! kernels {
    ($($name:ident: $($file:literal)*;)+) => {
        pub struct Kernels<'a> {
            $(pub $name: Kernel<'a>,)+
            /// The unit vector at each [`Angle`].
            pub angle_directions: Buffer,
            compute: &'a Compute,
            max_pairs: u32,
            is_closing: &'a AtomicBool,
        }

        impl<'a> Kernels<'a> {
            pub fn new(compute: &'a Compute, estimate_error: u16, is_closing: &'a AtomicBool) -> Result<Self, GpuError> {
                let directions: Vec<Vec2> = (0..=u16::MAX).map(|it| Angle(it).direction()).collect();
                let slowness = if is_software(&compute.renderer_name()) { SOFTWARE_SLOWNESS } else { 1 };
                let mut compiled = sources(estimate_error).into_iter().map(|it| compute.kernel(&it));
                Ok(Self {
                    $($name: compiled.next().expect("each has a source")?,)+
                    angle_directions: compute.storage.buffer_of(&directions)?,
                    compute,
                    max_pairs: MAX_PAIRS / slowness,
                    is_closing,
                })
            }
        }

        /// GLSL has no includes, so each kernel is its files laid end to end.
        fn sources(estimate_error: u16) -> Vec<String> {
            let head = format!(
                "#version 430 core\n#define GROUP_SIZE {}\n#define ESTIMATE_ERROR {estimate_error}\n",
                Compute::GROUP_SIZE
            );
            vec![$([
                head.as_str(),
                include_str!("../../../shaders/compute/kernel.glsl"),
                $(include_str!(concat!("../../../shaders/compute/", $file, ".glsl")),)*
                include_str!(concat!("../../../shaders/compute/", stringify!($name), ".comp")),
            ].concat(),)+]
        }
    };
}

kernels! {
    clear: ;
    count: "grid";
    scan: ;
    scatter: "grid";
    merge: "grid";
    totals: "exact" "vector" "agent" "sums";
    flock: "exact" "vector" "agent" "random" "grid" "candidates" "sums";
    positions: ;
    by_id: ;
    find: "exact" "vector" "agent" "random" "grid" "candidates";
    step: "exact" "vector" "agent" "random" "grid" "context" "personal_space"
        "behaviours/seek" "behaviours/arrive" "behaviours/containment" "behaviours/wander"
        "behaviours/leader" "behaviours/flee";
}

/// Whether a renderer of this name runs on the processor.
pub fn is_software(renderer: &str) -> bool {
    ["llvmpipe", "softpipe", "Microsoft Basic Render"].iter().any(|name| renderer.contains(name))
}

impl Kernels<'_> {
    pub fn storage(&self) -> &Storage {
        &self.compute.storage
    }

    /// Runs a kernel that does little for each item.
    pub fn run(&self, kernel: &Kernel, items: u32, buffers: &Buffers, uniforms: &Uniforms) {
        self.compute.bind(kernel, buffers, uniforms.list());
        let _ = self.in_pieces(kernel, items, ITEM_PAIRS, &|_| ControlFlow::Continue(()));
    }

    /// Runs one that may look at so many `pairs` for each item.
    pub fn run_pairs(
        &self,
        kernel: &Kernel,
        (items, pairs): (u32, u32),
        buffers: &Buffers,
        uniforms: &Uniforms,
        progress: &dyn Fn(usize) -> ControlFlow<()>,
    ) -> Result<(), Unfinished> {
        self.compute.bind(kernel, buffers, uniforms.list());
        self.in_pieces(kernel, items, pairs + ITEM_PAIRS, progress)
    }

    fn in_pieces(
        &self,
        kernel: &Kernel,
        items: u32,
        pairs: u32,
        progress: &dyn Fn(usize) -> ControlFlow<()>,
    ) -> Result<(), Unfinished> {
        let piece = (self.max_pairs / pairs).next_multiple_of(Compute::GROUP_SIZE);
        for first in (0..items).step_by(piece as usize) {
            let items = first..items.min(first + piece);
            self.compute.dispatch(kernel, items.clone());
            if progress(items.len()).is_break() || self.is_closing() {
                return Err(Unfinished::Stopped);
            }
        }
        Ok(())
    }

    fn is_closing(&self) -> bool {
        self.is_closing.load(Ordering::Relaxed)
    }

    pub fn zeros(&self, bytes: usize) -> Result<Buffer, GpuError> {
        let buffer = self.storage().buffer(bytes)?;
        let words = (buffer.bytes() / 4) as u32;
        self.run(&self.clear, words, &[("Words", Some(&buffer))], &Uniforms::default());
        Ok(buffer)
    }

    /// Waits for the kernels, and reads the one item that `buffer` holds.
    pub fn read_one<T: bytemuck::Pod>(&self, buffer: &Buffer) -> Result<T, GpuError> {
        self.finish()?;
        Ok(self.storage().read(buffer, 0..1)[0])
    }

    pub fn finish(&self) -> Result<(), GpuError> {
        self.compute.finish()
    }
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;

    #[test]
    #[ignore = "needs OpenGL 4.3"]
    fn a_buffer_that_the_driver_does_not_allow_is_refused_with_both_sizes() {
        let offscreen = crate::gl::render::Offscreen::new().unwrap();
        let thread =
            crate::gl::compute::GpuThread::spawn(offscreen.compute_context().unwrap(), 0).unwrap();
        thread.gpu().name().unwrap();
        let error = thread.gpu().call(|it| it.storage().buffer(2 << 30).err()).unwrap().to_string();
        assert!(error.contains("2,048 MiB, and the driver allows"), "{error}");
    }

    #[test]
    #[ignore = "needs glslangValidator"]
    fn the_reference_compiler_accepts_every_kernel() {
        let file = tempfile::Builder::new().suffix(".comp").tempfile().unwrap();
        for source in sources(3) {
            assert!(source.is_ascii());
            std::fs::write(&file, source).unwrap();
            let output =
                Command::new("glslangValidator").arg("-l").arg(file.path()).output().unwrap();
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
        }
    }
}
