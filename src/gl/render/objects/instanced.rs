//! The one kind of draw that we make: a small mesh, once for each element of a slice.

use std::cell::{Cell, RefCell};
use std::marker::PhantomData;
use std::ops::Range;

use bytemuck::Pod;
use glow::HasContext;

use super::fence::Fence;
use super::program::{Program, Uniform};
use super::{Buffer, Gl, RenderError, refused};

/// A struct of `f32`s that a vertex shader reads as its inputs.
pub trait Instance: Pod {
    /// How many floats each input takes, by location.
    const INPUTS: &[usize];
}

/// There is no vertex buffer: the shader makes each corner from `gl_VertexID`.
#[derive(Clone, Copy, PartialEq)]
pub enum Mesh {
    /// One corner needs no instancing, so these are plain vertices, which a driver draws faster.
    Point,
    Triangle,
    /// Four corners in a zigzag.
    Quad,
    /// Four corners in a ring, filled.
    Fan,
    /// The same, joined by lines one pixel wide.
    Loop,
}

impl Mesh {
    fn mode_and_corners(self) -> (u32, i32) {
        match self {
            Self::Point => (glow::POINTS, 1),
            Self::Triangle => (glow::TRIANGLE_STRIP, 3),
            Self::Quad => (glow::TRIANGLE_STRIP, 4),
            Self::Fan => (glow::TRIANGLE_FAN, 4),
            Self::Loop => (glow::LINE_LOOP, 4),
        }
    }
}

/// Instances in a buffer of a context that shares with this one.
pub struct SharedInstances<'a> {
    /// The other context may write it as soon as this is let go.
    pub buffer: &'a Buffer,
    /// In bytes, where each input of the first instance is.
    pub offsets: &'a [usize],
    pub stride: usize,
}

pub struct InstancedDraw<T> {
    gl: Gl,
    program: Program,
    mesh: Mesh,
    layout: glow::VertexArray,
    buffer: glow::Buffer,
    /// How many instances the buffer holds.
    count: Cell<usize>,
    /// The shared buffers that the GPU may still be drawing.
    in_use: RefCell<Vec<(Fence, Buffer)>>,
    instance: PhantomData<T>,
}

impl<T: Instance> InstancedDraw<T> {
    pub fn new(gl: &Gl, mesh: Mesh, vertex: &str, fragment: &str) -> Result<Self, RenderError> {
        let program = Program::new(gl, vertex, fragment)?;
        assert_eq!(T::INPUTS.iter().sum::<usize>() * size_of::<f32>(), size_of::<T>());
        // SAFETY: see `Gl`.
        unsafe {
            let layout = gl.0.create_vertex_array().map_err(refused)?;
            let buffer = gl.0.create_buffer().map_err(refused)?;
            gl.0.bind_vertex_array(Some(layout));
            for location in 0..T::INPUTS.len() as u32 {
                gl.0.enable_vertex_attrib_array(location);
                gl.0.vertex_attrib_divisor(location, u32::from(mesh != Mesh::Point));
            }
            Ok(Self {
                gl: gl.clone(),
                program,
                mesh,
                layout,
                buffer,
                count: Cell::new(0),
                in_use: RefCell::default(),
                instance: PhantomData,
            })
        }
    }

    pub fn draw(&self, instances: &[T], uniforms: &[(&str, Uniform)]) {
        self.upload(instances);
        self.draw_uploaded(uniforms);
    }

    pub fn upload(&self, instances: &[T]) {
        self.count.set(instances.len());
        if instances.is_empty() {
            return;
        }
        let (gl, bytes) = (&self.gl.0, bytemuck::cast_slice(instances));
        // SAFETY: see `Gl`.
        unsafe {
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.buffer));
            // New storage each time, so the driver need not wait for the last draw to finish.
            gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytes, glow::STREAM_DRAW);
        }
    }

    pub fn draw_uploaded(&self, uniforms: &[(&str, Uniform)]) {
        self.draw_ranges(std::slice::from_ref(&(0..self.count.get())), uniforms);
    }

    /// Draws some of the instances that were last uploaded.
    pub fn draw_ranges(&self, ranges: &[Range<usize>], uniforms: &[(&str, Uniform)]) {
        assert!(ranges.iter().all(|it| it.end <= self.count.get()));
        let offsets = T::INPUTS.iter().scan(0, |next, floats| {
            Some(std::mem::replace(next, *next + floats * size_of::<f32>()))
        });
        self.draw_from(self.buffer, offsets, size_of::<T>(), ranges, uniforms);
    }

    /// It keeps the buffer until [`Self::release_shared`] finds the draw done.
    pub fn draw_shared(
        &self,
        &SharedInstances { buffer: shared, offsets, stride }: &SharedInstances,
        ranges: &[Range<usize>],
        uniforms: &[(&str, Uniform)],
    ) {
        let (gl, buffer) = (&self.gl.0, shared.shared_handle());
        // SAFETY: see `Gl`. A name that is no buffer's binds nothing.
        let bytes = unsafe {
            gl.bind_buffer(glow::ARRAY_BUFFER, gl.is_buffer(buffer).then_some(buffer));
            gl.get_buffer_parameter_i32(glow::ARRAY_BUFFER, glow::BUFFER_SIZE)
        };
        if self.gl.check_reset().is_err() {
            return;
        }
        let last = ranges.iter().map(|it| it.end.saturating_sub(1)).max().unwrap_or(0);
        assert_eq!(offsets.len(), T::INPUTS.len());
        for (offset, floats) in offsets.iter().zip(T::INPUTS) {
            assert!(offset + last * stride + floats * size_of::<f32>() <= bytes as usize);
        }
        self.draw_from(buffer, offsets.iter().copied(), stride, ranges, uniforms);
        self.in_use.borrow_mut().push((Fence::submit(&self.gl), shared.clone()));
    }

    /// Lets go of the shared buffers that have been drawn. It does not wait.
    pub fn release_shared(&self) {
        self.in_use.borrow_mut().retain(|(fence, _)| !fence.has_passed());
    }

    /// The ranges must be within the buffer.
    fn draw_from(
        &self,
        buffer: glow::Buffer,
        offsets: impl Iterator<Item = usize> + Clone,
        stride: usize,
        ranges: &[Range<usize>],
        uniforms: &[(&str, Uniform)],
    ) {
        if ranges.iter().all(Range::is_empty) {
            return;
        }
        self.program.bind(uniforms);
        let (gl, (mode, corners)) = (&self.gl.0, self.mesh.mode_and_corners());
        // SAFETY: see `Gl`. The ranges are within the buffer, and `new` checked that the inputs
        // cover exactly one `T`.
        unsafe {
            gl.bind_vertex_array(Some(self.layout));
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer));
            for range in ranges.iter().filter(|it| !it.is_empty()) {
                // OpenGL 3.3 cannot begin a draw at an instance, so the inputs are pointed at it.
                for ((location, &floats), offset) in (0..).zip(T::INPUTS).zip(offsets.clone()) {
                    gl.vertex_attrib_pointer_f32(
                        location,
                        floats as i32,
                        glow::FLOAT,
                        false,
                        stride as i32,
                        (offset + range.start * stride) as i32,
                    );
                }
                match self.mesh {
                    Mesh::Point => gl.draw_arrays(mode, 0, range.len() as i32),
                    _ => gl.draw_arrays_instanced(mode, 0, corners, range.len() as i32),
                }
            }
        }
    }
}

impl<T> Drop for InstancedDraw<T> {
    fn drop(&mut self) {
        // SAFETY: see `Gl`.
        unsafe {
            self.gl.0.delete_vertex_array(self.layout);
            self.gl.0.delete_buffer(self.buffer);
        }
    }
}
