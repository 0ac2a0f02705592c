//! A user's text: reading it from a file, and saying where in it something is wrong.

use std::fmt::{self, Display};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// One line: where the fault is, what it is, and what is allowed.
#[derive(Debug)]
pub struct InputError(String);

impl InputError {
    pub fn new(problem: impl Into<String>) -> Self {
        Self(problem.into())
    }

    pub fn at(place: impl Display, problem: impl Display) -> Self {
        Self(format!("{place}: {problem}"))
    }

    pub fn on_line(name: &str, line: usize, problem: impl Display) -> Self {
        Self::at(format_args!("{name}, line {line}"), problem)
    }

    pub fn unreadable(name: impl Display, error: io::Error) -> Self {
        Self::at(name, format_args!("cannot read it: {error}"))
    }

    pub fn too_large(name: impl Display, max_bytes: u64) -> Self {
        Self::at(name, format_args!("it is larger than the {} MiB allowed", max_bytes >> 20))
    }

    pub fn not_text(name: impl Display) -> Self {
        Self::at(name, "it is not a text file")
    }
}

impl Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for InputError {}

/// Something that the user should be told about an input that was read.
#[derive(Clone, Debug)]
pub enum Remark {
    /// How it was read.
    Note(String),
    /// Why the result may not be what they meant.
    Warning(String),
}

/// A text that is being read, with the name that its errors give.
pub struct Source<'a> {
    pub name: String,
    pub text: &'a str,
    /// The line of the file that the text begins on.
    pub first_line: usize,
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
        InputError::on_line(&self.name, self.line_at(offset), problem)
    }
}

/// The file's text, with every line ending in `\n`, and without the no-break spaces that come
/// with text pasted from a page.
pub fn read_text(path: &Path, max_bytes: u64) -> Result<String, InputError> {
    let unreadable = |error| InputError::unreadable(path.display(), error);
    let too_large = || InputError::too_large(path.display(), max_bytes);

    let file = File::open(path).map_err(unreadable)?;
    if file.metadata().is_ok_and(|metadata| metadata.len() > max_bytes) {
        return Err(too_large());
    }
    // A pipe or a device has no length to ask for.
    let mut bytes = Vec::new();
    file.take(max_bytes + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > max_bytes {
        return Err(too_large());
    }

    let mut text = encoding(&bytes).decode(&bytes).0;
    if text.contains('\0') {
        return Err(InputError::not_text(path.display()));
    }
    for (odd, plain) in [("\r\n", "\n"), ("\r", "\n"), ("\u{a0}", " ")] {
        // Replacing copies the whole text, which can be large.
        if text.contains(odd) {
            text = text.replace(odd, plain).into();
        }
    }
    Ok(text.into_owned())
}

/// A byte-order mark, if there is one, overrides this guess.
pub fn encoding(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [0xff, 0xfe, ..] | [1..=127, 0, 1..=127, 0, ..] => UTF_16LE,
        [0xfe, 0xff, ..] | [0, 1..=127, 0, 1..=127, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        // Everything that has a meaning to us is ASCII, so a wrong guess spoils only comments.
        _ => WINDOWS_1252,
    }
}
