//! A table's text, a line at a time, so that a file of any length takes little memory.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::Path;

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::input::{InputError, Source, encoding};

/// Of a table that is held in memory, and of any pipe.
pub const MAX_BYTES: u64 = 1 << 30;
pub(super) const MAX_LINE_BYTES: usize = 1 << 20;
const BUFFER_BYTES: usize = 1 << 16;

/// It can be read any number of times, but by one reader at a time.
pub struct TableSource<'a> {
    pub name: String,
    first_line: usize,
    content: Content<'a>,
}

enum Content<'a> {
    Text(&'a str),
    File(File),
}

impl<'a> From<Source<'a>> for TableSource<'a> {
    fn from(Source { name, text, first_line }: Source<'a>) -> Self {
        Self { name, first_line, content: Content::Text(text) }
    }
}

impl TableSource<'_> {
    pub fn open(path: &Path, max_bytes: u64) -> Result<Self, InputError> {
        let open = || {
            let file = File::open(path)?;
            if file.metadata()?.is_file() {
                return Ok((file.metadata()?.len(), max_bytes, file));
            }
            // A pipe can be read only once.
            let mut copy = tempfile::tempfile()?;
            Ok((io::copy(&mut file.take(MAX_BYTES + 1), &mut copy)?, MAX_BYTES, copy))
        };
        let name = path.display().to_string();
        match open().map_err(|error| InputError::unreadable(&name, error))? {
            (bytes, most, _) if bytes > most => Err(InputError::too_large(name, most)),
            (.., file) => Ok(Self { name, first_line: 1, content: Content::File(file) }),
        }
    }

    /// The first `count` lines that are not blank.
    pub fn head(&self, count: usize) -> Result<Vec<Line>, InputError> {
        let (mut lines, mut head) = (self.lines()?, Vec::new());
        while head.len() < count && lines.advance()? {
            if !lines.line.text.trim_matches([' ', '\t', ',', ';', '|', '"']).is_empty() {
                head.push(lines.line.clone());
            }
        }
        Ok(head)
    }

    pub(super) fn lines(&self) -> Result<Lines<'_>, InputError> {
        let bytes: Box<dyn Read> = match &self.content {
            Content::Text(text) => Box::new(text.as_bytes()),
            Content::File(file) => without_utf16(file).map_err(|it| self.unreadable(it))?,
        };
        Ok(Lines {
            source: self,
            reader: BufReader::with_capacity(BUFFER_BYTES, bytes),
            bytes: Vec::new(),
            ended_with_return: false,
            line: Line { number: self.first_line - 1, text: String::new() },
        })
    }

    pub fn error(&self, problem: impl Display) -> InputError {
        InputError::at(&self.name, problem)
    }

    pub fn error_at(&self, line: usize, problem: impl Display) -> InputError {
        InputError::on_line(&self.name, line, problem)
    }

    fn unreadable(&self, error: io::Error) -> InputError {
        InputError::unreadable(&self.name, error)
    }
}

/// The file from its start, in bytes among which a line ending is one of ASCII's.
fn without_utf16(mut file: &File) -> io::Result<Box<dyn Read + '_>> {
    let mut start = Vec::new();
    file.rewind()?;
    file.take(4).read_to_end(&mut start)?;
    file.rewind()?;
    let wide = Some(encoding(&start)).filter(|it| [UTF_16LE, UTF_16BE].contains(it));
    Ok(Box::new(DecodeReaderBytesBuilder::new().encoding(wide).build(file)))
}

#[derive(Clone)]
pub struct Line {
    pub number: usize,
    /// Without its ending, a byte-order mark or no-break spaces.
    pub text: String,
}

pub(super) struct Lines<'a> {
    source: &'a TableSource<'a>,
    reader: BufReader<Box<dyn Read + 'a>>,
    bytes: Vec<u8>,
    /// A line feed straight after that is part of the same ending.
    ended_with_return: bool,
    pub line: Line,
}

impl Lines<'_> {
    /// Moves to the next line. False at the end.
    pub fn advance(&mut self) -> Result<bool, InputError> {
        self.line.number += 1;
        if !self.read_bytes()? {
            return Ok(false);
        } else if self.bytes.contains(&0) {
            return Err(InputError::not_text(&self.source.name));
        }
        let text = encoding(&self.bytes).decode(&self.bytes).0;
        self.line.text.clear();
        if text.is_ascii() {
            self.line.text.push_str(&text);
        } else {
            self.line.text = text.trim_start_matches('\u{feff}').replace('\u{a0}', " ");
        }
        Ok(true)
    }

    fn read_bytes(&mut self) -> Result<bool, InputError> {
        self.bytes.clear();
        loop {
            let buffer = self.reader.fill_buf().map_err(|it| self.source.unreadable(it))?;
            if std::mem::take(&mut self.ended_with_return) && buffer.starts_with(b"\n") {
                self.reader.consume(1);
                continue;
            } else if buffer.is_empty() {
                return Ok(!self.bytes.is_empty());
            }
            let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let length = end.unwrap_or(buffer.len());
            self.bytes.extend_from_slice(&buffer[..length]);
            self.ended_with_return = end.is_some_and(|end| buffer[end] == b'\r');
            self.reader.consume(length + usize::from(end.is_some()));
            if self.bytes.len() > MAX_LINE_BYTES {
                let most = MAX_LINE_BYTES >> 20;
                let problem = format!("the line is longer than the {most} MiB allowed");
                return Err(self.source.error_at(self.line.number, problem));
            } else if end.is_some() {
                return Ok(true);
            }
        }
    }
}
