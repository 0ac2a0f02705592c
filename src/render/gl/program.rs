//! A linked pair of shaders.

use glam::{Vec2, Vec4};
use glow::HasContext;

use super::{Gl, RenderError, refused};

#[derive(Clone, Copy)]
pub enum Uniform {
    Float(f32),
    Vec2(Vec2),
    Vec4(Vec4),
}

pub struct Program {
    gl: Gl,
    handle: glow::Program,
}

impl Program {
    pub fn new(gl: &Gl, vertex: &str, fragment: &str) -> Result<Self, RenderError> {
        // SAFETY: see `Gl`. A deleted shader lives on for as long as it is attached.
        unsafe {
            let program = Self { gl: gl.clone(), handle: gl.0.create_program().map_err(refused)? };
            for (stage, source) in
                [(glow::VERTEX_SHADER, vertex), (glow::FRAGMENT_SHADER, fragment)]
            {
                let shader = gl.0.create_shader(stage).map_err(refused)?;
                gl.0.shader_source(shader, source);
                gl.0.compile_shader(shader);
                gl.0.attach_shader(program.handle, shader);
                gl.0.delete_shader(shader);
                if !gl.0.get_shader_compile_status(shader) {
                    return Err(refused(gl.0.get_shader_info_log(shader)));
                }
            }
            gl.0.link_program(program.handle);
            if !gl.0.get_program_link_status(program.handle) {
                return Err(refused(gl.0.get_program_info_log(program.handle)));
            }
            Ok(program)
        }
    }

    pub fn bind(&self, uniforms: &[(&str, Uniform)]) {
        let gl = &self.gl.0;
        // SAFETY: see `Gl`.
        unsafe {
            gl.use_program(Some(self.handle));
            for &(name, value) in uniforms {
                let location = gl.get_uniform_location(self.handle, name);
                if cfg!(dev_build) {
                    assert!(location.is_some(), "the shaders have no uniform `{name}`");
                }
                match value {
                    Uniform::Float(value) => gl.uniform_1_f32(location.as_ref(), value),
                    Uniform::Vec2(value) => gl.uniform_2_f32(location.as_ref(), value.x, value.y),
                    Uniform::Vec4(value) => {
                        gl.uniform_4_f32_slice(location.as_ref(), value.as_ref())
                    }
                }
            }
        }
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        // SAFETY: see `Gl`.
        unsafe { self.gl.0.delete_program(self.handle) }
    }
}
