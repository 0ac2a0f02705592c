//! The buffers of compute shaders. One that is dropped is kept for a while and used again, so a tick
//! can ask for all that it needs and still allocate nothing.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use bytemuck::Pod;
use glow::HasContext;

use super::{Gl, RenderError};
use crate::text::numbers::grouped;

/// The most that one call copies, so that the driver's own copy stays small.
pub(super) const MAX_TRANSFER: usize = 16 << 20;

#[derive(Clone, Copy)]
struct Allocation {
    handle: glow::Buffer,
    capacity: usize,
}

/// Any thread may hold one, but only its [`Storage`] can reach the contents. Clones share them.
#[derive(Clone)]
pub struct Buffer(Arc<Lease>);

struct Lease {
    allocation: Allocation,
    bytes: usize,
    give_back: Arc<Sender<Allocation>>,
}

impl Buffer {
    pub fn bytes(&self) -> usize {
        self.0.bytes
    }

    /// For a context that shares it.
    pub(super) fn shared_handle(&self) -> glow::Buffer {
        self.0.allocation.handle
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        // If the context has gone, so has the buffer.
        let _ = self.give_back.send(self.allocation);
    }
}

pub struct Storage {
    gl: Gl,
    max_bytes: usize,
    give_back: Arc<Sender<Allocation>>,
    given_back: Receiver<Allocation>,
    /// Each with when it was found to be free.
    spare: RefCell<Vec<(Allocation, Instant)>>,
}

impl Storage {
    pub(super) fn new(gl: &Gl) -> Self {
        // SAFETY: see `Gl`.
        let max_bytes = unsafe { gl.0.get_parameter_i64(glow::MAX_SHADER_STORAGE_BLOCK_SIZE) };
        let (give_back, given_back) = mpsc::channel();
        Self {
            gl: gl.clone(),
            // Sizes are passed as `i32`, after being rounded up by as much as an eighth.
            max_bytes: max_bytes.clamp(0, 1 << 30) as usize,
            give_back: Arc::new(give_back),
            given_back,
            spare: RefCell::default(),
        }
    }

    /// A buffer with any contents.
    pub fn buffer(&self, bytes: usize) -> Result<Buffer, RenderError> {
        let megabytes = |bytes: usize| grouped(bytes.div_ceil(1 << 20) as u64);
        if bytes > self.max_bytes {
            let (wanted, allowed) = (megabytes(bytes), megabytes(self.max_bytes));
            return Err(RenderError(format!(
                "this flock needs a buffer of {wanted} MiB, and the driver allows {allowed} MiB"
            )));
        }
        // Sizes that differ a little share buffers.
        let bytes = bytes.next_multiple_of(4).max(4);
        let capacity = bytes.next_multiple_of((bytes.next_power_of_two() / 16).max(64));
        let allocation = self.reuse(capacity).or_else(|| self.allocate(capacity)).or_else(|| {
            self.free_spares(Duration::ZERO);
            self.allocate(capacity)
        });
        if allocation.is_none() {
            self.gl.check_reset()?;
        }
        let allocation = allocation.ok_or_else(|| {
            RenderError(format!(
                "the GPU's memory ran out, at a buffer of {} MiB",
                megabytes(bytes)
            ))
        })?;
        Ok(Buffer(Arc::new(Lease { allocation, bytes, give_back: self.give_back.clone() })))
    }

    pub fn buffer_of<T: Pod>(&self, items: &[T]) -> Result<Buffer, RenderError> {
        self.buffer(size_of_val(items)).inspect(|buffer| self.write(buffer, items))
    }

    /// Writes over the start of `buffer`.
    pub fn write<T: Pod>(&self, buffer: &Buffer, items: &[T]) {
        assert!(size_of_val(items) <= buffer.bytes());
        let (gl, handle) = (&self.gl.0, self.handle(buffer));
        let parts = bytemuck::cast_slice::<T, u8>(items).chunks(MAX_TRANSFER);
        for (offset, part) in (0..).step_by(MAX_TRANSFER).zip(parts) {
            // SAFETY: see `Gl`. The driver reads just the slice.
            unsafe {
                gl.bind_buffer(glow::COPY_WRITE_BUFFER, Some(handle));
                gl.buffer_sub_data_u8_slice(glow::COPY_WRITE_BUFFER, offset, part);
            }
        }
    }

    /// Frees the buffers that have been spare for this long.
    pub fn free_spares(&self, age: Duration) {
        self.collect();
        let mut spare = self.spare.borrow_mut();
        for (Allocation { handle, .. }, _) in
            spare.extract_if(.., |(_, since)| since.elapsed() >= age)
        {
            // SAFETY: see `Gl`. Nothing holds it any more.
            unsafe { self.gl.0.delete_buffer(handle) }
        }
    }

    pub(super) fn handle(&self, buffer: &Buffer) -> glow::Buffer {
        assert!(Arc::ptr_eq(&buffer.0.give_back, &self.give_back), "it is another context's");
        buffer.0.allocation.handle
    }

    fn collect(&self) {
        self.spare.borrow_mut().extend(self.given_back.try_iter().map(|it| (it, Instant::now())));
    }

    fn reuse(&self, capacity: usize) -> Option<Allocation> {
        self.collect();
        let mut spare = self.spare.borrow_mut();
        // The newest, so that those which are not needed grow old.
        let place = spare.iter().rposition(|(it, _)| it.capacity == capacity)?;
        Some(spare.remove(place).0)
    }

    fn allocate(&self, capacity: usize) -> Option<Allocation> {
        let gl = &self.gl.0;
        // SAFETY: see `Gl`.
        unsafe {
            let handle = gl.create_buffer().ok()?;
            gl.bind_buffer(glow::COPY_WRITE_BUFFER, Some(handle));
            gl.buffer_data_size(glow::COPY_WRITE_BUFFER, capacity as i32, glow::DYNAMIC_COPY);
            if gl.get_error() == glow::OUT_OF_MEMORY {
                gl.delete_buffer(handle);
                return None;
            }
            Some(Allocation { handle, capacity })
        }
    }
}
