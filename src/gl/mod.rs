//! OpenGL: drawing, and stepping a flock in compute shaders.

pub mod compute;
pub mod render;
