//! The table of measures over time: one CSV row for each recorded tick.

use std::{fmt, io};

use crate::scenes::Measure;
use crate::text::table::TableWriter;

pub struct MeasuresWriter<W: io::Write>(TableWriter<W>);

impl<W: io::Write> MeasuresWriter<W> {
    pub fn new(out: W, names: &[&str]) -> io::Result<Self> {
        TableWriter::new(out, ["tick"].iter().chain(names)).map(Self)
    }

    /// A measure that is `None` is left blank.
    pub fn record(
        &mut self,
        tick: u64,
        measures: &[impl Copy + Into<Option<Measure>>],
    ) -> io::Result<()> {
        let cells =
            [Some(Measure::Count(tick))].into_iter().chain(measures.iter().map(|&it| it.into()));
        self.0.row(
            cells.map(|cell| {
                fmt::from_fn(move |f| cell.map_or(Ok(()), |it| fmt::Display::fmt(&it, f)))
            }),
        )
    }

    pub fn finish(self) -> io::Result<W> {
        self.0.finish()
    }
}
