//! The one kind of draw that we make: a small mesh, once for each element of a slice.

use std::cell::Cell;
use std::marker::PhantomData;

use bytemuck::Pod;
use glow::HasContext;

use super::program::{Program, Uniform};
use super::{Gl, RenderError, refused};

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

pub struct InstancedDraw<T> {
    gl: Gl,
    program: Program,
    mesh: Mesh,
    layout: glow::VertexArray,
    buffer: glow::Buffer,
    /// How many instances the buffer holds.
    count: Cell<i32>,
    instance: PhantomData<T>,
}

impl<T: Instance> InstancedDraw<T> {
    pub fn new(gl: &Gl, mesh: Mesh, vertex: &str, fragment: &str) -> Result<Self, RenderError> {
        let program = Program::new(gl, vertex, fragment)?;
        assert_eq!(T::INPUTS.iter().sum::<usize>() * size_of::<f32>(), size_of::<T>());
        // SAFETY: see `Gl`. The inputs were just checked to cover exactly one `T`.
        unsafe {
            let layout = gl.0.create_vertex_array().map_err(refused)?;
            let buffer = gl.0.create_buffer().map_err(refused)?;
            gl.0.bind_vertex_array(Some(layout));
            gl.0.bind_buffer(glow::ARRAY_BUFFER, Some(buffer));
            let (stride, mut offset) = (size_of::<T>() as i32, 0);
            for (location, &floats) in (0..).zip(T::INPUTS) {
                gl.0.enable_vertex_attrib_array(location);
                gl.0.vertex_attrib_pointer_f32(
                    location,
                    floats as i32,
                    glow::FLOAT,
                    false,
                    stride,
                    offset,
                );
                gl.0.vertex_attrib_divisor(location, u32::from(mesh != Mesh::Point));
                offset += (floats * size_of::<f32>()) as i32;
            }
            Ok(Self {
                gl: gl.clone(),
                program,
                mesh,
                layout,
                buffer,
                count: Cell::new(0),
                instance: PhantomData,
            })
        }
    }

    pub fn draw(&self, instances: &[T], uniforms: &[(&str, Uniform)]) {
        self.upload(instances);
        self.draw_uploaded(uniforms);
    }

    pub fn upload(&self, instances: &[T]) {
        self.count.set(instances.len() as i32);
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
        let (gl, count) = (&self.gl.0, self.count.get());
        if count == 0 {
            return;
        }
        self.program.bind(uniforms);
        let (mode, corners) = self.mesh.mode_and_corners();
        // SAFETY: see `Gl`. The draw reads exactly the instances that were last uploaded.
        unsafe {
            gl.bind_vertex_array(Some(self.layout));
            match self.mesh {
                Mesh::Point => gl.draw_arrays(mode, 0, count),
                _ => gl.draw_arrays_instanced(mode, 0, corners, count),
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
