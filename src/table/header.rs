//! Finds the line of a CSV file that names its columns, and the delimiter.

use crate::input::{InputError, Source};
use crate::names;

const DELIMITERS: [u8; 4] = *b",;\t|";
/// The header may have this many lines of title and notes above it.
const MAX_TITLE_LINES: usize = 50;

pub struct Header {
    /// Where it starts in the text.
    pub offset: usize,
    pub delimiter: u8,
    pub names: Vec<String>,
}

impl Header {
    /// The first line that, split by some delimiter, names every `required` column.
    pub fn find(source: &Source, required: &[&str]) -> Result<Self, InputError> {
        let mut closest = (required.to_vec(), 0);
        let mut offset = 0;
        for line in source.text.split_inclusive('\n').take(MAX_TITLE_LINES + 1) {
            for delimiter in DELIMITERS {
                let cells = reader(line, delimiter).into_records().flatten().next();
                let names = Vec::from_iter(cells.iter().flatten().map(column_name));
                let mut missing = required.to_vec();
                missing.retain(|name| !names.iter().any(|cell| cell == name));
                if missing.is_empty() {
                    return Ok(Self { offset, delimiter, names });
                } else if missing.len() < closest.0.len() {
                    closest = (missing, offset);
                }
            }
            offset += line.len();
        }
        let (missing, required) = (closest.0.join(", "), required.join(", "));
        let problem = format!(
            "the header lacks {missing}; it must name the columns {required}, parted by commas, semicolons or tabs"
        );
        Err(source.error_at(closest.1, problem))
    }

    /// Reads `text` from this line on.
    pub fn reader<'a>(&self, text: &'a str) -> csv::Reader<&'a [u8]> {
        reader(&text[self.offset..], self.delimiter)
    }

    /// Whether `row` is the header again, as in files that have been joined end to end.
    pub fn is_repeated_by(&self, row: &csv::StringRecord) -> bool {
        row.iter().map(column_name).eq(self.names.iter().map(String::as_str))
    }
}

fn reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true);
    builder.from_reader(text.as_bytes())
}

/// NumPy writes a header as a comment, and a joined file has a byte-order mark before each.
fn column_name(cell: &str) -> String {
    names::fold(unquoted(cell).trim_start_matches(['#', '\u{feff}']))
}

/// Quotes after a space are not CSV's own, so the reader leaves them on.
pub fn unquoted(cell: &str) -> &str {
    cell.trim().trim_matches('"').trim()
}
