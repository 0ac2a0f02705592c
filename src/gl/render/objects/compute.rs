//! Compute shaders: dispatching them, waiting for them, and reading what they wrote.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::marker::PhantomData;
use std::ops::Range;
use std::sync::atomic::AtomicBool;

use bytemuck::Pod;
use glow::HasContext;

use super::fence::Fence;
use super::program::{Program, Uniform};
use super::storage::{Buffer, MAX_TRANSFER, Storage};
use super::{Gl, RenderError, refused};

/// How many buffers the largest kernel uses. OpenGL promises only 8, and drivers give 16 or more.
const MAX_BLOCKS: i32 = 13;
/// The most submissions that wait on the GPU. More would make a tick slow to stop.
const MAX_QUEUED: usize = 20;

/// A context that has compute shaders.
pub struct Compute {
    gl: Gl,
    pub storage: Storage,
    max_groups: u32,
    /// Stands in for a buffer that a kernel declares and will not touch.
    unused: Buffer,
    /// All reading goes through this, since a driver may move a buffer that is read to the host's
    /// memory, where kernels are slow to reach it.
    staging: glow::Buffer,
    queued: RefCell<VecDeque<Fence>>,
    traffic: Cell<Traffic>,
}

/// What has passed between the host and the GPU so far.
#[derive(Clone, Copy, Debug, Default)]
pub struct Traffic {
    pub submissions: u64,
    pub waits: u64,
    pub bytes_read: u64,
}

/// A compute shader that has the uniforms `first_item` and `end_item`.
pub struct Kernel<'a>(Program, PhantomData<&'a Compute>);

impl Compute {
    /// Invocations in a work group. OpenGL 4.3 promises 1,024.
    pub const GROUP_SIZE: u32 = 128;

    pub fn new(gl: Gl) -> Result<Self, RenderError> {
        // SAFETY: see `Gl`.
        let (blocks, max_groups) = unsafe {
            let max_groups = gl.0.get_parameter_indexed_i32(glow::MAX_COMPUTE_WORK_GROUP_COUNT, 0);
            (gl.0.get_parameter_i32(glow::MAX_COMPUTE_SHADER_STORAGE_BLOCKS), max_groups)
        };
        if blocks < MAX_BLOCKS {
            return Err(RenderError(format!(
                "a compute shader needs {MAX_BLOCKS} buffers, and the driver allows {blocks}"
            )));
        }
        let storage = Storage::new(&gl);
        let (max_groups, unused) = (max_groups.max(1) as u32, storage.buffer(64)?);
        // SAFETY: see `Gl`.
        let staging = unsafe {
            let staging = gl.0.create_buffer().map_err(refused)?;
            gl.0.bind_buffer(glow::COPY_WRITE_BUFFER, Some(staging));
            gl.0.buffer_data_size(glow::COPY_WRITE_BUFFER, MAX_TRANSFER as i32, glow::STREAM_READ);
            staging
        };
        let (queued, traffic) = Default::default();
        Ok(Self { gl, storage, max_groups, unused, staging, queued, traffic })
    }

    pub fn renderer_name(&self) -> String {
        self.gl.renderer_name()
    }

    pub fn reset_flag(&self) -> &AtomicBool {
        &self.gl.1.flag
    }

    #[cfg(test)]
    pub fn traffic(&self) -> Traffic {
        self.traffic.get()
    }

    pub fn kernel(&self, source: &str) -> Result<Kernel<'_>, RenderError> {
        Ok(Kernel(Program::of_stages(&self.gl, &[(glow::COMPUTE_SHADER, source)])?, PhantomData))
    }

    /// Gets `kernel` ready to read what earlier ones wrote. Buffers go by the names of their blocks.
    /// Kernels share source files, so a name that this one does not use is passed over.
    pub fn bind(
        &self,
        kernel: &Kernel,
        buffers: &[(&str, Option<&Buffer>)],
        uniforms: &[(&str, Uniform)],
    ) {
        let (gl, program) = (&self.gl.0, kernel.0.handle());
        kernel.0.bind_any(uniforms);
        self.barrier();
        let mut bindings = 0..;
        for &(name, buffer) in buffers {
            // SAFETY: see `Gl`. The range is within the buffer.
            unsafe {
                let Some(block) = gl.get_shader_storage_block_index(program, name) else {
                    continue;
                };
                let (binding, buffer) =
                    (bindings.next().unwrap_or(0), buffer.unwrap_or(&self.unused));
                let (handle, bytes) = (Some(self.storage.handle(buffer)), buffer.bytes() as i32);
                gl.shader_storage_block_binding(program, block, binding);
                gl.bind_buffer_range(glow::SHADER_STORAGE_BUFFER, binding, handle, 0, bytes);
            }
        }
    }

    /// Queues the kernel that is bound for `items`, in as few dispatches as the driver allows.
    pub fn dispatch(&self, kernel: &Kernel, items: Range<u32>) {
        let most = self.max_groups.saturating_mul(Self::GROUP_SIZE);
        for first in items.clone().step_by(most as usize) {
            let end = items.end.min(first.saturating_add(most));
            // After a reset no uniform is found.
            kernel.0.bind_any(&[("first_item", first.into()), ("end_item", end.into())]);
            // SAFETY: see `Gl`. Our kernels index their buffers only by item, id and cell, and
            // `gl/compute/` sizes the buffers for those.
            unsafe { self.gl.0.dispatch_compute((end - first).div_ceil(Self::GROUP_SIZE), 1, 1) }
        }
    }

    /// Hands what is queued to the GPU as one batch, which is what a watchdog times.
    pub fn submit(&self) {
        let mut queued = self.queued.borrow_mut();
        if queued.len() == MAX_QUEUED {
            queued.pop_front().iter().for_each(|oldest| self.wait_for(oldest));
        }
        queued.push_back(Fence::submit(&self.gl));
        self.traffic.update(|it| Traffic { submissions: it.submissions + 1, ..it });
    }

    fn wait_for(&self, fence: &Fence) {
        fence.wait();
        self.traffic.update(|it| Traffic { waits: it.waits + 1, ..it });
    }

    /// Waits for the kernels, once for each [`MAX_TRANSFER`] bytes.
    pub fn read<T: Pod>(
        &self,
        buffer: &Buffer,
        items: Range<usize>,
    ) -> Result<Vec<T>, RenderError> {
        assert!(items.end * size_of::<T>() <= buffer.bytes());
        let (gl, handle) = (&self.gl.0, self.storage.handle(buffer));
        let (source, staging) = (glow::COPY_READ_BUFFER, glow::COPY_WRITE_BUFFER);
        let mut read = vec![T::zeroed(); items.len()];
        let parts = bytemuck::cast_slice_mut::<T, u8>(&mut read).chunks_mut(MAX_TRANSFER);
        self.barrier();
        for (offset, part) in (items.start * size_of::<T>()..).step_by(MAX_TRANSFER).zip(parts) {
            // SAFETY: see `Gl`. The range is within both buffers.
            unsafe {
                gl.bind_buffer(source, Some(handle));
                gl.bind_buffer(staging, Some(self.staging));
                gl.copy_buffer_sub_data(source, staging, offset as i32, 0, part.len() as i32);
            }
            self.finish()?;
            // SAFETY: see `Gl`. The driver writes just the slice.
            unsafe { gl.get_buffer_sub_data(staging, 0, part) }
        }
        let bytes = size_of_val(&*read) as u64;
        self.traffic.update(|it| Traffic { bytes_read: it.bytes_read + bytes, ..it });
        self.gl.check_reset().map(|()| read)
    }

    /// Waits until what the kernels wrote can be read back, or drawn by another context.
    pub fn finish(&self) -> Result<(), RenderError> {
        self.barrier();
        self.submit();
        self.queued.take().back().into_iter().for_each(|last| self.wait_for(last));
        self.gl.check_reset()?;
        // SAFETY: see `Gl`.
        match unsafe { self.gl.0.get_error() } {
            glow::NO_ERROR => Ok(()),
            glow::OUT_OF_MEMORY => Err(RenderError("the GPU's memory ran out".into())),
            code => Err(RenderError(format!("the graphics driver reported error {code:#x}"))),
        }
    }

    fn barrier(&self) {
        let uses = glow::SHADER_STORAGE_BARRIER_BIT
            | glow::BUFFER_UPDATE_BARRIER_BIT
            | glow::VERTEX_ATTRIB_ARRAY_BARRIER_BIT;
        // SAFETY: see `Gl`.
        unsafe { self.gl.0.memory_barrier(uses) }
    }
}

impl Drop for Compute {
    fn drop(&mut self) {
        // SAFETY: see `Gl`.
        unsafe { self.gl.0.delete_buffer(self.staging) }
    }
}
