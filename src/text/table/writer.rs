//! Writes a CSV table.

use std::fmt::{Display, Write as _};
use std::io;

pub struct TableWriter<W: io::Write> {
    csv: csv::Writer<W>,
    /// Scratch, so that a cell allocates nothing.
    text: String,
}

impl<W: io::Write> TableWriter<W> {
    pub fn new(out: W, header: impl IntoIterator<Item: Display>) -> io::Result<Self> {
        let mut writer = Self { csv: csv::Writer::from_writer(out), text: String::new() };
        writer.row(header)?;
        Ok(writer)
    }

    /// Rust prints a float as the shortest decimal that reads back as the same bits.
    pub fn row(&mut self, cells: impl IntoIterator<Item: Display>) -> io::Result<()> {
        for cell in cells {
            self.text.clear();
            write!(self.text, "{cell}").map_err(io::Error::other)?;
            self.csv.write_field(&self.text).map_err(cause)?;
        }
        self.csv.write_record(None::<&[u8]>).map_err(cause)
    }

    pub fn finish(self) -> io::Result<W> {
        self.csv.into_inner().map_err(|error| error.into_error())
    }
}

/// Keeps the kind of an I/O error, which the CSV crate's own conversion loses.
fn cause(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}
