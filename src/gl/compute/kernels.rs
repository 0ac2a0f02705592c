//! The compiled kernels, and how much of their work goes to the driver at once.

use std::cell::Cell;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, Ordering};

use bytemuck::Pod;
use glam::Vec2;
use steerlab::Angle;

use super::emulation::Emulation;
use super::records::Summary;
use super::sources::{Fma, source};
use super::uniforms::Uniforms;
use super::{GpuError, Unfinished};
use crate::gl::render::{Buffer, Compute, Kernel, Storage, is_software};

/// Work is counted in pairs of agents, and a submission is meant to hold this many. An integrated
/// GPU should take about 50 ms for them, during which the window may not be able to draw.
const SUBMISSION_PAIRS: u32 = 1 << 28;
/// At worst it holds this many times more, which is still well within a watchdog's two seconds.
const WORST_EXCESS: u32 = 8;
/// A software renderer has no watchdog, but is about this much slower to stop.
pub const SOFTWARE_SLOWNESS: u32 = 16;
/// What a kernel that only moves an item costs, in pairs.
const ITEM_PAIRS: u32 = 8;

/// Is told how many more agents are done, and may stop the tick.
pub type Progress = Box<dyn Fn(usize) -> ControlFlow<()> + Send>;

/// Buffers by the names of their blocks. `None` is one that the kernel will not touch.
pub type Buffers<'a> = [(&'a str, Option<&'a Buffer>)];

/// What a kernel is to do.
#[derive(Clone, Copy)]
pub struct Work {
    pub items: u32,
    /// For an item, on average.
    pub expected_pairs: u32,
    /// For an item. The kernel must keep to it.
    pub max_pairs: u32,
}

macro_rules! kernels {
    ($($name:ident)+) => {
        pub struct Kernels<'a> {
            $(pub $name: Kernel<'a>,)+
            /// The unit vector at each [`Angle`].
            pub angle_directions: Buffer,
            pub compute: &'a Compute,
            /// As it turned out: `fma` is off if the driver's failed the probe.
            pub emulation: Emulation,
            submission_pairs: u32,
            unsubmitted_pairs: Cell<u32>,
            is_closing: &'a AtomicBool,
        }

        impl<'a> Kernels<'a> {
            pub fn new(compute: &'a Compute, mut emulation: Emulation, is_closing: &'a AtomicBool) -> Result<Self, GpuError> {
                if !reciprocals_are_exact(compute, emulation)? {
                    emulation.fma = Fma::Off;
                }
                let directions: Vec<Vec2> = (0..=u16::MAX).map(|it| Angle(it).direction()).collect();
                let slowness = if is_software(&compute.renderer_name()) { SOFTWARE_SLOWNESS } else { 1 };
                Ok(Self {
                    $($name: compile(compute, stringify!($name), emulation)?,)+
                    angle_directions: compute.storage.buffer_of(&directions)?,
                    compute,
                    emulation,
                    submission_pairs: SUBMISSION_PAIRS / slowness,
                    unsubmitted_pairs: Cell::new(0),
                    is_closing,
                })
            }
        }
    };
}

kernels!(clear count scan scatter merge totals partial_sums step by_id bounds find pick);

fn compile<'a>(
    compute: &'a Compute,
    name: &str,
    Emulation { estimate_error, fma, .. }: Emulation,
) -> Result<Kernel<'a>, GpuError> {
    compute.kernel(&source(name, estimate_error, fma))
}

pub(super) fn reciprocals_are_exact(
    compute: &Compute,
    emulation: Emulation,
) -> Result<bool, GpuError> {
    let probe = compile(compute, "probe", emulation)?;
    let summary = compute.storage.buffer_of(&[Summary::default()])?;
    compute.bind(&probe, &[("Summary", Some(&summary))], &[]);
    // A few are enough to fail a driver that does not fuse.
    for mantissas in [0..1 << 14, 1 << 14..1 << 23] {
        compute.dispatch(&probe, mantissas);
        if compute.read::<Summary>(&summary, 0..1)?[0].needs_cpu != 0 {
            return Ok(false);
        }
    }
    Ok(true)
}

impl Kernels<'_> {
    pub fn storage(&self) -> &Storage {
        &self.compute.storage
    }

    /// Runs a kernel that does little for each item.
    pub fn run(&self, kernel: &Kernel, items: u32, buffers: &Buffers, uniforms: &Uniforms) {
        self.compute.bind(kernel, buffers, uniforms.list());
        let mut left = 0..items;
        while !left.is_empty() {
            self.dispatch_some(kernel, &mut left, ITEM_PAIRS);
        }
    }

    /// Runs one that may be slow enough to need stopping.
    pub fn run_long(
        &self,
        kernel: &Kernel,
        Work { items, expected_pairs, max_pairs }: Work,
        buffers: &Buffers,
        uniforms: &Uniforms,
        progress: &dyn Fn(usize) -> ControlFlow<()>,
    ) -> Result<(), Unfinished> {
        self.compute.bind(kernel, buffers, uniforms.list());
        let pairs = expected_pairs.max(max_pairs / WORST_EXCESS) + ITEM_PAIRS;
        let mut left = 0..items;
        while !left.is_empty() {
            let done = self.dispatch_some(kernel, &mut left, pairs);
            if progress(done as usize).is_break() || self.is_closing.load(Ordering::Relaxed) {
                return Err(Unfinished::Stopped);
            }
        }
        Ok(())
    }

    /// Takes as many items as fit in the present submission, and returns how many that was.
    fn dispatch_some(&self, kernel: &Kernel, left: &mut Range<u32>, pairs: u32) -> u32 {
        let room = self.submission_pairs - self.unsubmitted_pairs.get();
        let count = room.div_ceil(pairs).next_multiple_of(Compute::GROUP_SIZE);
        let count = count.min(left.end - left.start);
        self.compute.dispatch(kernel, left.start..left.start + count);
        left.start += count;
        self.unsubmitted_pairs.update(|it| it + count * pairs);
        if count * pairs >= room {
            self.unsubmitted_pairs.set(0);
            self.compute.submit();
        }
        count
    }

    pub fn zeros(&self, bytes: usize) -> Result<Buffer, GpuError> {
        let buffer = self.storage().buffer(bytes)?;
        let words = (buffer.bytes() / 4) as u32;
        self.run(&self.clear, words, &[("Words", Some(&buffer))], &Uniforms::default());
        Ok(buffer)
    }

    /// Waits for the kernels, and reads some items of `buffer`.
    pub fn read<T: Pod>(&self, buffer: &Buffer, items: Range<usize>) -> Result<Vec<T>, GpuError> {
        self.unsubmitted_pairs.set(0);
        self.compute.read(buffer, items)
    }

    /// The same for the one item that `buffer` holds.
    pub fn read_one<T: Pod>(&self, buffer: &Buffer) -> Result<T, GpuError> {
        Ok(self.read(buffer, 0..1)?[0])
    }

    pub fn finish(&self) -> Result<(), GpuError> {
        self.unsubmitted_pairs.set(0);
        self.compute.finish()
    }
}
