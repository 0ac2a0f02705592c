//! A user's text: reading it from a file, and saying where in it something is wrong.

use std::fmt::{self, Display};
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;
use eolify::{IoExt, LF};

use super::files;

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

    /// `start` is the beginning of a file that has a zero byte.
    pub fn not_text(name: impl Display, start: &str) -> Self {
        let problem = if start.starts_with("SQLite format") {
            "it is an SQLite database, and not a text file; export its table, as with sqlite3 -header -csv FILE 'select * from trajectory_data' > tracks.csv"
        } else {
            "it is not a text file, or is UTF-16 with no byte-order mark; save it as text in UTF-8"
        };
        Self::at(name, problem)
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

/// `bytes` as UTF-8, with every line ending in `\n`. They are UTF-8 unless a byte-order mark says
/// otherwise. All that has a meaning to us is ASCII, so an accent in another encoding only becomes U+FFFD.
pub fn text_reader(bytes: impl Read) -> impl Read {
    LF::wrap_reader(
        DecodeReaderBytesBuilder::new().encoding(Some(UTF_8)).bom_override(true).build(bytes),
    )
}

/// The file's text, without the no-break spaces that come with text pasted from a page.
pub fn read_text(path: &Path, max_bytes: u64) -> Result<String, InputError> {
    let unreadable = |error| InputError::unreadable(path.display(), error);
    let too_large = || InputError::too_large(path.display(), max_bytes);

    let (file, length) = files::open(path).map_err(unreadable)?;
    if length > max_bytes {
        return Err(too_large());
    }
    // A pipe or a device has no length to ask for.
    let (mut bytes, mut text) = (file.take(max_bytes + 1), String::new());
    text_reader(&mut bytes).read_to_string(&mut text).map_err(unreadable)?;
    if bytes.limit() == 0 {
        Err(too_large())
    } else if text.contains('\0') {
        Err(InputError::not_text(path.display(), &text))
    } else {
        // Replacing copies the whole text, which can be large.
        Ok(if text.contains('\u{a0}') { text.replace('\u{a0}', " ") } else { text })
    }
}
