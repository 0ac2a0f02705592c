//! What is wrong with something that the user gave us.

use std::fmt;

/// One line: where the fault is, what it is, and what is allowed.
#[derive(Debug)]
pub struct InputError(String);

impl InputError {
    pub fn new(problem: impl Into<String>) -> Self {
        Self(problem.into())
    }

    pub fn at(place: impl fmt::Display, problem: impl fmt::Display) -> Self {
        Self(format!("{place}: {problem}"))
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for InputError {}
