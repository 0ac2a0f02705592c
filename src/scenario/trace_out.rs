//! Writes a trace: one CSV row for each agent on each recorded tick.

use std::fmt::Display;
use std::{io, iter};

use super::CsvWriter;
use crate::event::Keys;
use crate::scenes::{Scene, SceneInfo};

pub struct TraceWriter<W: io::Write>(CsvWriter<W>);

impl<W: io::Write> TraceWriter<W> {
    pub fn new(out: W, scene: &SceneInfo) -> io::Result<Self> {
        CsvWriter::new(out, ["tick"].iter().chain(scene.trace_columns)).map(Self)
    }

    pub fn record(&mut self, tick: u64, scene: &dyn Scene, keys: Keys) -> io::Result<()> {
        scene.trace(keys, &mut |cells| {
            self.0.row(iter::once(&tick as &dyn Display).chain(cells.iter().copied()))
        })
    }

    pub fn finish(self) -> io::Result<W> {
        self.0.finish()
    }
}
