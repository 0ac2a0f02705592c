//! A text that is being read, and how to say where in it something is wrong.

use std::fmt::Display;

use super::InputError;

pub struct Source<'a> {
    name: String,
    pub text: &'a str,
    /// The line of the file that the text begins on.
    first_line: usize,
}

impl<'a> Source<'a> {
    pub fn new(name: impl Display, text: &'a str) -> Self {
        Self { name: name.to_string(), text, first_line: 1 }
    }

    /// The `text` of the value `key`, which begins at `offset` in this one.
    pub fn part<'b>(&self, key: &str, offset: usize, text: &'b str) -> Source<'b> {
        Source { name: format!("`{key}` in {}", self.name), text, first_line: self.line_at(offset) }
    }

    /// The line that holds the byte at `offset`.
    fn line_at(&self, offset: usize) -> usize {
        self.first_line + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
    }

    pub fn error(&self, problem: impl Display) -> InputError {
        InputError::at(&self.name, problem)
    }

    pub fn error_at(&self, offset: usize, problem: impl Display) -> InputError {
        InputError::at(format_args!("{}, line {}", self.name, self.line_at(offset)), problem)
    }
}
