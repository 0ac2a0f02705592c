//! The table of decisions: one CSV row for each.

use std::io;

use crate::scenes::Decision;
use crate::text::table::TableWriter;

pub struct DecisionsWriter<W: io::Write>(TableWriter<W>);

impl<W: io::Write> DecisionsWriter<W> {
    pub fn new(out: W) -> io::Result<Self> {
        TableWriter::new(out, ["tick", "agent", "decision", "reason"]).map(Self)
    }

    /// A cell begins with our words or with a name, and no name can begin as a formula does.
    pub fn record(&mut self, tick: u64, decisions: &[Decision]) -> io::Result<()> {
        decisions
            .iter()
            .try_for_each(|it| self.0.row([&tick.to_string(), &it.agent, &it.what, &it.reason]))
    }

    pub fn finish(self) -> io::Result<W> {
        self.0.finish()
    }
}
