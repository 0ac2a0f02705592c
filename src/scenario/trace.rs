//! Writes a trace: one CSV row for each agent on each recorded tick.

use std::fmt::Write as _;
use std::io;

use crate::event::Keys;
use crate::scenes::{Scene, SceneInfo};

pub struct TraceWriter<W: io::Write> {
    csv: csv::Writer<W>,
}

impl<W: io::Write> TraceWriter<W> {
    pub fn new(out: W, scene: &SceneInfo) -> io::Result<Self> {
        let mut csv = csv::Writer::from_writer(out);
        csv.write_record(["tick"].iter().chain(scene.trace_columns)).map_err(csv_cause)?;
        Ok(Self { csv })
    }

    /// Rust prints a float as the shortest decimal that reads back as the same bits.
    pub fn record(&mut self, tick: u64, scene: &dyn Scene, keys: Keys) -> io::Result<()> {
        let tick = tick.to_string();
        let mut text = String::new();
        scene.trace(keys, &mut |cells| {
            self.csv.write_field(&tick).map_err(csv_cause)?;
            for cell in cells {
                text.clear();
                write!(text, "{cell}").map_err(io::Error::other)?;
                self.csv.write_field(&text).map_err(csv_cause)?;
            }
            self.csv.write_record(None::<&[u8]>).map_err(csv_cause)
        })
    }

    pub fn finish(self) -> io::Result<W> {
        self.csv.into_inner().map_err(|error| error.into_error())
    }
}

/// Keeps the kind of an I/O error, which the CSV crate's own conversion loses.
pub fn csv_cause(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}
