//! The ways in which a command can end early.

use std::fmt::Display;
use std::io;

use crate::render::RenderError;
use crate::scenario::InputError;

pub enum Failure {
    BadInput(InputError),
    Failed(String),
    /// Whoever was reading our output has closed the pipe, as `head` does. That is no fault.
    ReaderGone,
}

impl Failure {
    pub fn writing(what: impl Display, error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ReaderGone,
            _ => Self::Failed(format!("cannot write {what}: {error}")),
        }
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
