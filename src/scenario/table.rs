//! Finds a table of numbers in a CSV file, as programs, people and spreadsheets write them.

use std::fmt::Display;

use csv::StringRecord;

use super::InputError;
use super::text::line_at;
use crate::names;

const DELIMITERS: [u8; 4] = *b",;\t|";
/// The header may have this many lines of title and notes above it.
const MOST_TITLE_LINES: usize = 50;

pub struct Table<'a> {
    name: String,
    source: &'a str,
    reader: csv::Reader<&'a [u8]>,
    delimiter: u8,
    /// Where the header starts in `source`.
    origin: usize,
    header: Vec<String>,
    row: StringRecord,
}

/// A column that the header has.
#[derive(Clone, Copy)]
pub struct Column(usize);

impl<'a> Table<'a> {
    /// The header is the first line that, split by some delimiter, names every `required` column.
    pub fn find(
        name: impl Display,
        source: &'a str,
        required: &[&str],
    ) -> Result<Self, InputError> {
        let mut closest = (required.to_vec(), 0);
        let mut origin = 0;
        for line in source.split_inclusive('\n').take(MOST_TITLE_LINES + 1) {
            for delimiter in DELIMITERS {
                let cells =
                    reader(line, delimiter).into_records().flatten().next().unwrap_or_default();
                let header: Vec<String> = cells.iter().map(column_name).collect();
                let mut missing = required.to_vec();
                missing.retain(|name| !header.iter().any(|cell| cell == name));
                if missing.is_empty() {
                    let reader = reader(&source[origin..], delimiter);
                    let mut table = Self {
                        name: name.to_string(),
                        source,
                        reader,
                        delimiter,
                        origin,
                        header,
                        row: cells,
                    };
                    table.read_any_row()?;
                    return Ok(table);
                } else if missing.len() < closest.0.len() {
                    closest = (missing, origin);
                }
            }
            origin += line.len();
        }
        let (missing, required) = (closest.0.join(", "), required.join(", "));
        let problem = format!("the header lacks {missing}; it must name the columns {required}");
        Err(InputError::at_line(name, line_at(source, closest.1), problem))
    }

    pub fn column(&self, name: &str) -> Result<Option<Column>, InputError> {
        let mut found = (0..self.header.len()).filter(|&index| self.header[index] == name);
        match (found.next(), found.next()) {
            (first, None) => Ok(first.map(Column)),
            _ => Err(self.error_at(self.origin, format!("there are two columns called {name}"))),
        }
    }

    /// Moves to the next row that is not blank, a comment or the header again. False at the end.
    pub fn next_row(&mut self) -> Result<bool, InputError> {
        while self.read_any_row()? {
            let cells =
                self.row.len() - self.row.iter().rev().take_while(|cell| cell.is_empty()).count();
            let is_header =
                || self.row.iter().zip(&self.header).all(|(cell, name)| column_name(cell) == *name);
            if cells == 0 || self.row[0].starts_with("# ") || is_header() {
                continue;
            }
            // Most likely a decimal comma has split a number, and everything after it has shifted.
            if cells > self.header.len() {
                let columns = self.header.len();
                return Err(
                    self.error(format!("the row has {cells} cells, but the header has {columns}"))
                );
            }
            return Ok(true);
        }
        Ok(false)
    }

    /// The number in this row, if `admit` takes it. `allowed` completes "must be …".
    pub fn number<T>(
        &self,
        Column(index): Column,
        allowed: &str,
        admit: impl Fn(&str) -> Option<T>,
    ) -> Result<T, InputError> {
        let cell = self.row.get(index).unwrap_or_default();
        let name = &self.header[index];
        if self.is_ambiguous(cell) {
            let problem = format!(
                "the comma in {name}, \"{cell}\", may mark decimals or thousands; use a point for decimals, and nothing for thousands"
            );
            return Err(self.error(problem));
        }
        admit(&cell.replace(',', ".").replace('−', "-")).ok_or_else(|| {
            self.error(format!("{name} must be {allowed}, not \"{}\"", names::shorten(cell)))
        })
    }

    /// Where the row that was read last begins, for [`Self::error_at`].
    pub fn offset(&self) -> usize {
        let offset =
            self.origin + self.row.position().map_or(0, |position| position.byte() as usize);
        // The reader counts the blank lines before a row as part of it.
        self.source.len() - self.source[offset..].trim_start_matches('\n').len()
    }

    pub fn error(&self, problem: impl Display) -> InputError {
        self.error_at(self.offset(), problem)
    }

    pub fn error_in_file(&self, problem: impl Display) -> InputError {
        InputError::at(&self.name, problem)
    }

    pub fn error_at(&self, offset: usize, problem: impl Display) -> InputError {
        InputError::at_line(&self.name, line_at(self.source, offset), problem)
    }

    /// "1,234" may be a thousand or a fraction. Semicolons settle it: they go with decimal commas.
    fn is_ambiguous(&self, cell: &str) -> bool {
        let Some((whole, rest)) = cell.trim_start_matches('-').split_once(',') else {
            return false;
        };
        let thousands =
            rest.len() == 3 && (1..=3).contains(&whole.len()) && !whole.starts_with('0');
        thousands && self.delimiter != b';'
    }

    fn read_any_row(&mut self) -> Result<bool, InputError> {
        self.reader.read_record(&mut self.row).map_err(|error| self.error_in_file(error))
    }
}

fn reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
    builder.from_reader(text.as_bytes())
}

fn column_name(cell: &str) -> String {
    names::fold(cell.trim_matches(|c: char| c == '"' || c.is_whitespace()))
}
