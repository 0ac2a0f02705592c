//! Compute shaders, and dispatching them in short pieces.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::marker::PhantomData;
use std::ops::Range;

use glow::HasContext;

use super::program::{Program, Uniform};
use super::storage::{Buffer, Storage};
use super::{Gl, RenderError};

/// How many buffers the largest kernel uses. OpenGL promises only 8, and drivers give 16 or more.
const MAX_BLOCKS: i32 = 12;
/// The most dispatches that wait on the GPU. More would make a tick slow to stop, and hold up drawing.
const MAX_QUEUED: usize = 4;

/// A context that has compute shaders.
pub struct Compute {
    gl: Gl,
    pub storage: Storage,
    max_groups: u32,
    /// Stands in for a buffer that a kernel declares and will not touch.
    unused: Buffer,
    queued: RefCell<VecDeque<glow::Fence>>,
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
        Ok(Self { gl, storage, max_groups, unused, queued: RefCell::default() })
    }

    pub fn renderer_name(&self) -> String {
        self.gl.renderer_name()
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

    /// Starts the kernel that is bound on `items`, in as few dispatches as the driver allows.
    pub fn dispatch(&self, kernel: &Kernel, items: Range<u32>) {
        let (gl, most) = (&self.gl.0, self.max_groups.saturating_mul(Self::GROUP_SIZE));
        let mut queued = self.queued.borrow_mut();
        for first in items.clone().step_by(most as usize) {
            let end = items.end.min(first.saturating_add(most));
            kernel.0.bind(&[("first_item", first.into()), ("end_item", end.into())]);
            // SAFETY: see `Gl`. Our kernels index their buffers only by item, id and cell, and
            // `gl/compute/` sizes the buffers for those.
            unsafe {
                gl.dispatch_compute((end - first).div_ceil(Self::GROUP_SIZE), 1, 1);
                queued.extend(gl.fence_sync(glow::SYNC_GPU_COMMANDS_COMPLETE, 0));
                // A watchdog times a whole batch of commands, so each dispatch is one.
                gl.flush();
                if queued.len() > MAX_QUEUED
                    && let Some(oldest) = queued.pop_front()
                {
                    while gl.client_wait_sync(oldest, 0, i32::MAX) == glow::TIMEOUT_EXPIRED {}
                    gl.delete_sync(oldest);
                }
            }
        }
    }

    /// Waits until what the kernels wrote can be read back, or drawn by another context.
    pub fn finish(&self) -> Result<(), RenderError> {
        self.barrier();
        self.gl.finish();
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
