//! Reads a table of numbers from a CSV file, as programs, people and spreadsheets write them.

use std::fmt::Display;

use csv::StringRecord;

use super::header::{Header, unquoted};
use crate::input::{InputError, Source};
use crate::names;
use crate::numbers::grouped;

/// A row or a cell takes far more memory than its text, so a limit on the file's size is not enough.
const MAX_LINES: usize = 25_000_000;
const MAX_LINE_BYTES: usize = 1 << 20;
/// A line with so many numbers in it is a row, and not part of a note.
const NUMBERS_IN_A_ROW: usize = 4;

pub struct TableReader<'a> {
    pub source: Source<'a>,
    header: Header,
    reader: csv::Reader<&'a [u8]>,
    row: StringRecord,
    marks: DecimalMarks,
}

/// A column that the header has.
#[derive(Clone, Copy)]
pub struct Column {
    index: usize,
    /// As messages give it.
    name: &'static str,
}

impl<'a> TableReader<'a> {
    pub fn find(source: Source<'a>, required: &[&str]) -> Result<Self, InputError> {
        check_size(&source)?;
        let header = Header::find(&source, required)?;
        let reader = header.reader(source.text);
        let (row, marks) = Default::default();
        let mut table = Self { source, header, reader, row, marks };
        table.read_any_row()?;
        Ok(table)
    }

    /// A table that is built into the program, as each row's cells in these columns.
    pub fn embedded(text: &str, columns: &[&'static str]) -> Vec<Vec<String>> {
        let read = || {
            let folded = Vec::from_iter(columns.iter().map(|name| names::fold(name)));
            let required = Vec::from_iter(folded.iter().map(String::as_str));
            let mut table = TableReader::find(Source::new("a recording", text), &required)?;
            let (columns, mut rows) = (table.columns(columns)?, Vec::new());
            while table.next_row()? {
                rows.push(columns.iter().map(|&column| table.text(column).to_owned()).collect());
            }
            Ok::<_, InputError>(rows)
        };
        read().expect("the tests read every recording")
    }

    /// Those of these columns that it has.
    pub fn columns(&self, names: &[&'static str]) -> Result<Vec<Column>, InputError> {
        names.iter().filter_map(|name| self.column(name).transpose()).collect()
    }

    pub fn column(&self, name: &'static str) -> Result<Option<Column>, InputError> {
        let Header { names, offset, .. } = &self.header;
        let folded = names::fold(name);
        let mut found = (0..names.len()).filter(|&index| names[index] == folded);
        match (found.next(), found.next()) {
            (first, None) => Ok(first.map(|index| Column { index, name })),
            _ => Err(self.source.error_at(*offset, format!("there are two columns called {name}"))),
        }
    }

    /// Moves to the next row that is not blank, a comment or the header again. False at the end,
    /// and the numbers that were read cannot be trusted until then.
    pub fn next_row(&mut self) -> Result<bool, InputError> {
        while self.read_any_row()? {
            let blanks = self.row.iter().rev().take_while(|cell| unquoted(cell).is_empty()).count();
            let (cells, columns) = (self.row.len() - blanks, self.header.names.len());
            let is_comment = unquoted(&self.row[0]).starts_with("# ");
            if cells == 0 || is_comment || self.header.is_repeated_by(&self.row) {
                continue;
            }
            // Most likely a decimal comma has split a number, and everything after it has shifted.
            if cells > columns {
                let problem = format!("the row has {cells} cells, but the header has {columns}");
                return Err(self.error(problem));
            }
            return Ok(true);
        }
        let Some(AmbiguousNumber { offset, cell }) =
            self.marks.ambiguous(self.header.delimiter == b';')
        else {
            return Ok(false);
        };
        let problem = format!(
            "\"{cell}\" may have decimals or thousands; use a point for all decimals, and nothing for thousands"
        );
        Err(self.source.error_at(*offset, problem))
    }

    /// The cell of this row, without quotes or spaces round it.
    pub fn text(&self, Column { index, .. }: Column) -> &str {
        unquoted(self.row.get(index).unwrap_or_default())
    }

    /// The number in this row, if `validate` takes it. `allowed` completes "must be …".
    pub fn number<T>(
        &mut self,
        Column { index, name }: Column,
        allowed: &str,
        validate: impl Fn(&str) -> Option<T>,
    ) -> Result<T, InputError> {
        let cell = unquoted(self.row.get(index).unwrap_or_default());
        let number = validate(cell).or_else(|| validate(&cell.replace(',', ".").replace('−', "-")));
        let number = number.ok_or_else(|| {
            let cell = names::shorten(cell);
            self.error(format!("{name} must be {allowed}, not \"{cell}\""))
        })?;
        self.marks.note(cell, self.offset());
        Ok(number)
    }

    /// Where the row that was read last begins in the text.
    pub fn offset(&self) -> usize {
        let from_header = self.row.position().map_or(0, |position| position.byte() as usize);
        let rest = &self.source.text[self.header.offset + from_header..];
        // The reader counts the blank lines before a row as part of it.
        self.source.text.len() - rest.trim_start_matches('\n').len()
    }

    pub fn error(&self, problem: impl Display) -> InputError {
        self.source.error_at(self.offset(), problem)
    }

    fn read_any_row(&mut self) -> Result<bool, InputError> {
        let read = self.reader.read_record(&mut self.row);
        let has_row = read.map_err(|error| self.source.error(error))?;
        if self.row.as_slice().contains('\n') && self.row.iter().any(|cell| self.has_rows_in(cell))
        {
            return Err(self.error("a quote opens here and runs on over other rows; close it"));
        }
        Ok(has_row)
    }

    /// A note may have several lines, but a quote that was never closed has swallowed rows.
    fn has_rows_in(&self, cell: &str) -> bool {
        let is_number = |text: &&str| unquoted(text).replace(',', ".").parse::<f32>().is_ok();
        let numbers =
            |line: &str| line.split(self.header.delimiter as char).filter(is_number).count();
        cell.contains('\n') && cell.lines().any(|line| numbers(line) >= NUMBERS_IN_A_ROW)
    }
}

fn check_size(source: &Source) -> Result<(), InputError> {
    let mut offset = 0;
    for (index, line) in source.text.split_inclusive('\n').enumerate() {
        if index == MAX_LINES {
            let most = grouped(MAX_LINES as u64);
            return Err(source.error(format!("it has more than the {most} lines allowed")));
        } else if line.len() > MAX_LINE_BYTES {
            let problem =
                format!("the line is longer than the {} MiB allowed", MAX_LINE_BYTES >> 20);
            return Err(source.error_at(offset, problem));
        }
        offset += line.len();
    }
    Ok(())
}

/// How a table uses the point, and the comma.
///
/// By itself, "1,234" may have a decimal or a thousands mark. "0,5" elsewhere in the table shows
/// that it is a decimal, and "0.5" that it may not be. The same goes for "1.234".
#[derive(Default)]
pub struct DecimalMarks([MarkUsage; 2]);

#[derive(Default)]
struct MarkUsage {
    /// Whether it appears anywhere that a thousands mark could not.
    marks_decimals: bool,
    first_ambiguous: Option<AmbiguousNumber>,
}

/// A number whose mark could be a decimal mark or a thousands mark.
pub struct AmbiguousNumber {
    pub offset: usize,
    pub cell: String,
}

impl DecimalMarks {
    /// `cell` has been read as a number, in the row at `offset`.
    pub fn note(&mut self, cell: &str, offset: usize) {
        let digits = cell.trim_start_matches(['-', '−', '+']);
        for (mark, seen) in ['.', ','].into_iter().zip(&mut self.0) {
            let Some((whole, rest)) = digits.split_once(mark) else { continue };
            let leads = (1..=3).contains(&whole.len()) && !whole.starts_with('0');
            if leads && rest.len() == 3 && rest.bytes().all(|digit| digit.is_ascii_digit()) {
                seen.first_ambiguous
                    .get_or_insert_with(|| AmbiguousNumber { offset, cell: cell.into() });
            } else {
                seen.marks_decimals = true;
            }
        }
    }

    /// A number that is still ambiguous at the end of the table. Semicolons go with decimal commas.
    pub fn ambiguous(&self, has_semicolons: bool) -> Option<&AmbiguousNumber> {
        let [point, comma] = &self.0;
        let is_used = |mark: &MarkUsage| mark.marks_decimals || mark.first_ambiguous.is_some();
        let commas_are_decimal = !point.marks_decimals && (comma.marks_decimals || has_semicolons);
        (comma.first_ambiguous.as_ref().filter(|_| !commas_are_decimal))
            .or(point.first_ambiguous.as_ref().filter(|_| is_used(comma)))
    }
}
