//! The ways in which a command can end early.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use crate::gl::render::RenderError;
use crate::text::input::InputError;

pub enum Failure {
    BadInput(InputError),
    Failed(String),
    /// Two runs differ, and the report has said so.
    Differs,
    /// The reader of our output has closed the pipe, as `head` does. That is not an error.
    BrokenPipe,
}

impl Failure {
    pub fn writing(what: impl Display, error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::BrokenPipe,
            _ => Self::Failed(format!("cannot write {what}: {error}")),
        }
    }

    /// For `map_err`.
    pub fn writing_to(path: &Path) -> impl Fn(io::Error) -> Self {
        move |error| Self::writing(path.display(), error)
    }

    /// The same, for an optional output.
    pub fn writing_file(path: &Option<PathBuf>) -> impl Fn(io::Error) -> Self {
        Self::writing_to(path.as_deref().unwrap_or(Path::new("")))
    }

    pub fn crashed() -> Self {
        Self::Failed("it crashed, which is a bug in steerlab".into())
    }

    pub fn starting_threads(error: impl Display) -> Self {
        Self::Failed(format!("cannot start the threads: {error}"))
    }
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Self {
        Self::BadInput(error)
    }
}

impl From<RenderError> for Failure {
    fn from(error: RenderError) -> Self {
        Self::Failed(error.to_string())
    }
}
