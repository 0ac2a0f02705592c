//! A table's text, a line at a time, so that a file of any length takes little memory.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::Path;

use crate::text::input::{InputError, Source, text_reader};

/// Of a table that is held in memory, and of any pipe.
pub const MAX_BYTES: u64 = 1 << 30;
pub(super) const MAX_LINE_BYTES: usize = 1 << 20;
const BUFFER_BYTES: usize = 1 << 13;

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
            Content::Text(text) => Box::new(text_reader(text.as_bytes())),
            Content::File(file) => {
                (&*file).rewind().map_err(|it| self.unreadable(it))?;
                Box::new(text_reader(file))
            }
        };
        Ok(Lines {
            source: self,
            reader: BufReader::with_capacity(BUFFER_BYTES, bytes),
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

#[derive(Clone)]
pub struct Line {
    pub number: usize,
    /// Without its ending, a byte-order mark or no-break spaces.
    pub text: String,
}

pub(super) struct Lines<'a> {
    source: &'a TableSource<'a>,
    reader: BufReader<Box<dyn Read + 'a>>,
    pub line: Line,
}

impl Lines<'_> {
    /// Moves to the next line. False at the end.
    pub fn advance(&mut self) -> Result<bool, InputError> {
        let Line { number, text } = &mut self.line;
        *number += 1;
        text.clear();
        let read = self.reader.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_line(text);
        if text.contains('\0') {
            return Err(InputError::not_text(&self.source.name, text));
        }
        // The limit may cut a letter in two.
        let is_cut = read.as_ref().is_err_and(|it| it.kind() == io::ErrorKind::InvalidData);
        if is_cut || text.len() > MAX_LINE_BYTES {
            let most = MAX_LINE_BYTES >> 20;
            let problem = format!("the line is longer than the {most} MiB allowed");
            return Err(self.source.error_at(*number, problem));
        }
        text.truncate(text.trim_end_matches('\n').len());
        if !text.is_ascii() {
            *text = text.trim_start_matches('\u{feff}').replace('\u{a0}', " ");
        }
        Ok(read.map_err(|it| self.source.unreadable(it))? > 0)
    }
}
