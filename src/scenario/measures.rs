//! The table of measures over time: one CSV row for each recorded tick.

use std::io;

use crate::scenes::Measure;
use crate::table::TableWriter;

pub struct MeasuresWriter<W: io::Write>(TableWriter<W>);

impl<W: io::Write> MeasuresWriter<W> {
    pub fn new(out: W, names: &[&str]) -> io::Result<Self> {
        TableWriter::new(out, ["tick"].iter().chain(names)).map(Self)
    }

    pub fn record(&mut self, tick: u64, measures: &[Measure]) -> io::Result<()> {
        self.0.row([Measure::Count(tick)].iter().chain(measures))
    }

    pub fn finish(self) -> io::Result<W> {
        self.0.finish()
    }
}
