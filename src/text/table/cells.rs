//! Splits lines into cells.

use std::ops::Range;

use csv_core::ReadRecordResult;

use crate::text::names;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delimiter {
    Comma,
    Semicolon,
    Tab,
    Bar,
    /// Any run of spaces and tabs.
    Spaces,
}

impl Delimiter {
    pub const ALL: [Self; 5] = [Self::Comma, Self::Semicolon, Self::Tab, Self::Bar, Self::Spaces];

    pub(super) fn byte(self) -> u8 {
        b",;\t| "[self as usize]
    }

    /// The cells of one line, up to the last that is not blank.
    pub fn split(self, line: &str) -> Vec<String> {
        let mut cells = Cells::new(self);
        if !cells.add_line(line) {
            cells.end();
        }
        cells.iter().map(String::from).collect()
    }
}

/// The cells of one row, which may take several lines. They have no quotes or spaces round them.
pub(super) struct Cells {
    delimiter: Delimiter,
    parser: csv_core::Reader,
    /// The parser's input and outputs, and how much of each output is filled.
    input: Vec<u8>,
    output: Vec<u8>,
    ends: Vec<usize>,
    filled: [usize; 2],
    text: String,
    spans: Vec<Range<usize>>,
}

impl Cells {
    pub fn new(delimiter: Delimiter) -> Self {
        let parser = csv_core::ReaderBuilder::new().delimiter(delimiter.byte()).build();
        let (input, output, ends, filled, text, spans) = Default::default();
        Self { delimiter, parser, input, output, ends, filled, text, spans }
    }

    /// Whether that completes a row. If not, a quote is open, or the row's first line is empty.
    pub fn add_line(&mut self, line: &str) -> bool {
        let splits_at_tabs = self.delimiter == Delimiter::Spaces;
        self.input.clear();
        self.input
            .extend(line.bytes().map(|it| if splits_at_tabs && it == b'\t' { b' ' } else { it }));
        self.input.push(b'\n');
        self.parse()
    }

    /// Completes a row whose quote is still open at the end of the text.
    pub fn end(&mut self) {
        self.input.clear();
        self.parse();
    }

    fn parse(&mut self) -> bool {
        let [bytes, cells] = self.filled;
        let room = self.input.len() + 1;
        self.output.resize(self.output.len().max(bytes + room), 0);
        self.ends.resize(self.ends.len().max(cells + room), 0);
        let (result, _, more_bytes, more_cells) = self.parser.read_record(
            &self.input,
            &mut self.output[bytes..],
            &mut self.ends[cells..],
        );
        self.filled = [bytes + more_bytes, cells + more_cells];
        if result != ReadRecordResult::Record {
            return false;
        }

        let [bytes, cells] = std::mem::take(&mut self.filled);
        self.text.clear();
        self.text.push_str(str::from_utf8(&self.output[..bytes]).expect("it was split at ASCII"));
        self.spans.clear();
        let mut start = 0;
        for &end in &self.ends[..cells] {
            let cell = unquoted(&self.text[start..end]);
            let from = cell.as_ptr().addr() - self.text.as_ptr().addr();
            if !cell.is_empty() || self.delimiter != Delimiter::Spaces {
                self.spans.push(from..from + cell.len());
            }
            start = end;
        }
        while self.spans.pop_if(|span| span.start == span.end).is_some() {}
        true
    }

    /// Up to the last that is not blank.
    pub fn len(&self) -> usize {
        self.spans.len()
    }

    pub fn get(&self, index: usize) -> &str {
        self.spans.get(index).map_or("", |span| &self.text[span.clone()])
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// Of the row that is not yet complete.
    pub fn pending_bytes(&self) -> usize {
        self.filled[0]
    }
}

/// Quotes after a space are not CSV's own, so the parser leaves them on.
pub(super) fn unquoted(cell: &str) -> &str {
    match cell.as_bytes() {
        [b'-' | b'0'..=b'9', .., b'0'..=b'9'] => cell,
        _ => cell.trim().trim_matches('"').trim(),
    }
}

/// A header's cell, as it is compared with another. NumPy writes a header as a comment.
pub fn heading(cell: &str) -> String {
    names::fold(cell.trim_start_matches(['#', '\u{feff}']))
}

/// With a decimal point or comma.
pub fn parse_number(cell: &str) -> Option<f64> {
    with_plain_signs(cell, |text| text.parse().ok())
}

pub(super) fn with_plain_signs<T>(cell: &str, parse: impl Fn(&str) -> Option<T>) -> Option<T> {
    parse(cell).or_else(|| parse(&cell.replace(',', ".").replace('−', "-")))
}
