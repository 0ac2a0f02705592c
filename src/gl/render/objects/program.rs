//! Linked shaders.

use glam::{UVec2, Vec2, Vec4};
use glow::HasContext;

use super::{Gl, RenderError, refused};

/// The first line of each shader that draws, and what WebGL2 needs in its place.
const HEADING: &str = "#version 330 core";
const WEBGL_HEADING: &str = "#version 300 es\nprecision highp float; precision highp sampler2D;";

#[derive(Clone, Copy)]
pub enum Uniform {
    Float(f32),
    Vec2(Vec2),
    Vec4(Vec4),
    /// A `bool` takes this too.
    Uint(u32),
    Uvec2(UVec2),
    Floats([f32; 8]),
    Uints([u32; 8]),
}

impl Uniform {
    pub fn floats(&self) -> &[f32] {
        match self {
            Self::Float(value) => std::slice::from_ref(value),
            Self::Vec2(value) => value.as_ref(),
            Self::Vec4(value) => value.as_ref(),
            Self::Floats(values) => values,
            Self::Uint(_) | Self::Uvec2(_) | Self::Uints(_) => &[],
        }
    }
}

macro_rules! uniform_from {
    ($($type:ty => $variant:ident),+) => {
        $(impl From<$type> for Uniform {
            fn from(value: $type) -> Self {
                Self::$variant(value.into())
            }
        })+
    };
}
uniform_from!(f32 => Float, Vec2 => Vec2, u32 => Uint, bool => Uint, UVec2 => Uvec2);
uniform_from!([f32; 8] => Floats, [u32; 8] => Uints);

pub struct Program {
    gl: Gl,
    handle: glow::Program,
}

impl Program {
    pub fn new(gl: &Gl, vertex: &str, fragment: &str) -> Result<Self, RenderError> {
        let heading = if gl.0.version().is_embedded { WEBGL_HEADING } else { HEADING };
        let [vertex, fragment] = [vertex, fragment].map(|it| it.replacen(HEADING, heading, 1));
        Self::of_stages(gl, &[(glow::VERTEX_SHADER, &vertex), (glow::FRAGMENT_SHADER, &fragment)])
    }

    pub(super) fn of_stages(gl: &Gl, stages: &[(u32, &str)]) -> Result<Self, RenderError> {
        // SAFETY: see `Gl`. A deleted shader lives on for as long as it is attached.
        unsafe {
            let program = Self { gl: gl.clone(), handle: gl.0.create_program().map_err(refused)? };
            for &(stage, source) in stages {
                let shader = gl.0.create_shader(stage).map_err(refused)?;
                gl.0.shader_source(shader, source);
                gl.0.compile_shader(shader);
                gl.0.attach_shader(program.handle, shader);
                let is_compiled = gl.0.get_shader_compile_status(shader);
                let log = (!is_compiled).then(|| gl.0.get_shader_info_log(shader));
                gl.0.delete_shader(shader);
                log.map_or(Ok(()), |log| Err(refused(log)))?;
            }
            gl.0.link_program(program.handle);
            if !gl.0.get_program_link_status(program.handle) {
                return Err(refused(gl.0.get_program_info_log(program.handle)));
            }
            Ok(program)
        }
    }

    pub(super) fn handle(&self) -> glow::Program {
        self.handle
    }

    pub fn bind(&self, uniforms: &[(&str, Uniform)]) {
        let missing = self.bind_any(uniforms);
        assert!(!cfg!(dev_build) || missing.is_none(), "the shaders have no uniform {missing:?}");
    }

    /// Passes over the uniforms that it lacks, and returns the name of one.
    pub(super) fn bind_any<'a>(&self, uniforms: &[(&'a str, Uniform)]) -> Option<&'a str> {
        let (gl, mut missing) = (&self.gl.0, None);
        // SAFETY: see `Gl`.
        unsafe {
            gl.use_program(Some(self.handle));
            for (name, value) in uniforms {
                let location = gl.get_uniform_location(self.handle, name);
                let at = location.as_ref();
                missing = missing.or(at.is_none().then_some(*name));
                match value {
                    Uniform::Float(_) | Uniform::Floats(_) => {
                        gl.uniform_1_f32_slice(at, value.floats())
                    }
                    Uniform::Vec2(value) => gl.uniform_2_f32(at, value.x, value.y),
                    Uniform::Vec4(value) => gl.uniform_4_f32_slice(at, value.as_ref()),
                    Uniform::Uint(value) => gl.uniform_1_u32(at, *value),
                    Uniform::Uvec2(value) => gl.uniform_2_u32(at, value.x, value.y),
                    Uniform::Uints(values) => gl.uniform_1_u32_slice(at, values),
                }
            }
        }
        missing
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        // SAFETY: see `Gl`.
        unsafe { self.gl.0.delete_program(self.handle) }
    }
}
