//! The table with a row for each run.

use std::io;

use super::{Trial, TrialPlan};
use crate::model::params::Change;
use crate::text::table::TableWriter;

/// A varied value has passed its parameter's check, and is written in its standard spelling. So no
/// cell begins with a sign that a spreadsheet would take for a formula.
pub struct TrialTable<'a, W: io::Write> {
    plan: &'a TrialPlan,
    csv: TableWriter<W>,
}

impl<'a, W: io::Write> TrialTable<'a, W> {
    pub fn new(out: W, plan: &'a TrialPlan) -> io::Result<Self> {
        let mut header = vec!["seed".to_owned()];
        header.extend(plan.sweep.keys().chain(["outcome", "ticks"].map(String::from)));
        for &name in plan.sweep.base().scene.measures {
            // The hunt's `prey` is both a parameter and a measure.
            let taken = header.iter().any(|column| column == name);
            header.push(if taken { format!("measures.{name}") } else { name.into() });
        }
        Ok(Self { plan, csv: TableWriter::new(out, header)? })
    }

    pub fn add(&mut self, trial: &Trial) -> io::Result<()> {
        let values = self.plan.sweep.values(self.plan.combination(trial.number));
        let cells = std::iter::once(self.plan.seed(trial.number).to_string())
            .chain(values.map(Change::as_typed))
            .chain([trial.outcome.unwrap_or_default().to_owned(), trial.ticks.to_string()])
            .chain(trial.measures.iter().map(ToString::to_string));
        self.csv.row(cells)
    }

    pub fn finish(self) -> io::Result<W> {
        self.csv.finish()
    }
}
