//! Reads the rows of a table of numbers, as programs, people and spreadsheets write them.

use std::fmt::Display;

use super::cells::{Cells, Delimiter, heading, parse_number, unquoted, with_plain_signs};
use super::decimals::{AmbiguousNumber, DecimalMarks};
use super::source::{Lines, MAX_LINE_BYTES, TableSource};
use crate::text::input::{InputError, Source};
use crate::text::names;

/// A line with so many numbers in it is a row, and not part of a note.
const NUMBERS_IN_A_ROW: usize = 4;
const OPEN_QUOTE: &str = "a quote opens here and runs on over other rows; close it";

/// Where a table's rows are, and what they look like.
pub struct TableFormat {
    pub delimiter: Delimiter,
    /// The rows come after this line.
    pub header_end: usize,
    /// How many columns there are.
    pub width: usize,
    /// The [`heading`]s of each line above the rows. Files that are joined end to end repeat them.
    pub headings: Vec<Vec<String>>,
    /// Whether it is one of several tables, and so ends at the next one's title.
    pub ends_at_title: bool,
}

#[derive(Clone)]
pub struct Column {
    pub index: usize,
    /// As messages give it.
    pub name: String,
}

pub struct TableReader<'a> {
    source: &'a TableSource<'a>,
    format: &'a TableFormat,
    lines: Lines<'a>,
    row: Cells,
    /// The line that the row begins on.
    line: usize,
    marks: DecimalMarks,
}

impl<'a> TableReader<'a> {
    pub fn new(source: &'a TableSource, format: &'a TableFormat) -> Result<Self, InputError> {
        let (lines, row) = (source.lines()?, Cells::new(format.delimiter));
        Ok(Self { source, format, lines, row, line: 0, marks: DecimalMarks::default() })
    }

    /// A table that is built into the program, as each row's cells in these columns.
    pub fn embedded(text: &str, columns: &[&str]) -> Vec<Vec<String>> {
        let read = || {
            let source = TableSource::from(Source::new("a recording", text));
            let (header, delimiter) = (source.head(1).ok()?.pop()?, Delimiter::Comma);
            let names = delimiter.split(&header.text);
            let index = |name| names::position(name, names.iter().map(String::as_str));
            let indexes: Vec<usize> =
                columns.iter().map(|name| index(name)).collect::<Option<_>>()?;
            let (header_end, width, headings) = (header.number, names.len(), Vec::new());
            let format =
                TableFormat { delimiter, header_end, width, headings, ends_at_title: false };
            let (mut table, mut rows) = (TableReader::new(&source, &format).ok()?, Vec::new());
            while table.next_row().ok()? {
                rows.push(indexes.iter().map(|&index| table.row.get(index).to_owned()).collect());
            }
            Some(rows)
        };
        read().expect("the tests read every recording")
    }

    /// Moves to the next row that is not blank, a comment or the header again. False at the end,
    /// and the numbers that were read cannot be trusted until then.
    pub fn next_row(&mut self) -> Result<bool, InputError> {
        let TableFormat { delimiter, width, ends_at_title, .. } = *self.format;
        while self.read_any_row()? {
            let (cells, first) = (self.row.len(), self.row.get(0));
            let is_comment = first.starts_with("# ") || (first.starts_with('#') && cells == 1);
            if cells == 0 || is_comment || self.repeats_header() {
                continue;
            } else if ends_at_title && cells == 1 {
                break;
            }
            // A decimal comma has split a number, or a blank has vanished among the spaces. Either
            // way, everything after it has shifted.
            if cells > width || (cells < width && delimiter == Delimiter::Spaces) {
                let problem =
                    format!("the row has {cells} cells, but the table has {width} columns");
                return Err(self.error(problem));
            }
            return Ok(true);
        }
        let Some(AmbiguousNumber { line, cell }) =
            self.marks.ambiguous(delimiter == Delimiter::Semicolon)
        else {
            return Ok(false);
        };
        let problem = format!(
            "\"{cell}\" may have decimals or thousands; use a point for all decimals, and nothing for thousands"
        );
        Err(self.source.error_at(*line, problem))
    }

    /// The cell of this row, without quotes or spaces round it.
    pub fn text(&self, column: &Column) -> &str {
        self.row.get(column.index)
    }

    /// The number in this row, if `validate` takes it. `allowed` completes "must be …".
    pub fn number<T>(
        &mut self,
        Column { index, name }: &Column,
        allowed: &str,
        validate: impl Fn(&str) -> Option<T>,
    ) -> Result<T, InputError> {
        let cell = self.row.get(*index);
        let number = with_plain_signs(cell, validate).ok_or_else(|| {
            self.error(format!("{name} must be {allowed}, not \"{}\"", names::shorten(cell)))
        })?;
        self.marks.note(cell, self.line);
        Ok(number)
    }

    /// The line that the row begins on.
    pub fn line(&self) -> usize {
        self.line
    }

    pub fn error(&self, problem: impl Display) -> InputError {
        self.source.error_at(self.line, problem)
    }

    fn repeats_header(&self) -> bool {
        let is_row =
            |it: &Vec<String>| self.row.iter().map(heading).eq(it.iter().map(String::as_str));
        !self.row.get(0).starts_with(|it: char| it.is_ascii_digit())
            && self.format.headings.iter().any(is_row)
    }

    fn read_any_row(&mut self) -> Result<bool, InputError> {
        loop {
            if !self.lines.advance()? {
                return Ok(false);
            }
            let (number, text) = (self.lines.line.number, &self.lines.line.text);
            let is_comment = text.trim_start().starts_with("# ")
                || (text.starts_with('#') && self.format.delimiter == Delimiter::Spaces);
            if number > self.format.header_end && !text.is_empty() && !is_comment {
                break;
            }
        }
        self.line = self.lines.line.number;
        while !self.row.add_line(&self.lines.line.text) {
            if self.row.pending_bytes() > MAX_LINE_BYTES {
                return Err(self.error(OPEN_QUOTE));
            } else if !self.lines.advance()? {
                self.row.end();
                break;
            }
        }
        if self.line != self.lines.line.number && self.row.iter().any(|it| self.has_rows_in(it)) {
            return Err(self.error(OPEN_QUOTE));
        }
        Ok(true)
    }

    /// A note may have several lines, but a quote that was never closed has swallowed rows.
    fn has_rows_in(&self, cell: &str) -> bool {
        let TableFormat { delimiter, width, .. } = *self.format;
        let is_number = |text: &&str| parse_number(unquoted(text)).is_some();
        let numbers = |line: &str| line.split(delimiter.byte() as char).filter(is_number).count();
        let in_a_row = NUMBERS_IN_A_ROW.min(width.saturating_sub(1)).max(2);
        cell.contains('\n') && cell.lines().any(|line| numbers(line) >= in_a_row)
    }
}
