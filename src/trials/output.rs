//! What the trials come to: a summary of each combination, and a table with a row for each run.

use std::{fmt, io};

use super::statistics::{Estimate, Mean, rate};
use super::{Trial, TrialPlan};
use crate::numbers::{counted, grouped};
use crate::params::Change;
use crate::sim::Tally;
use crate::table::TableWriter;

pub struct Summary<'a> {
    plan: &'a TrialPlan,
    /// One for each combination.
    totals: Vec<Totals>,
}

#[derive(Clone)]
struct Totals {
    runs: u64,
    outcomes: Tally,
    /// In the order of the scene's measures.
    measures: Vec<Mean>,
    ticks: Mean,
}

impl<'a> Summary<'a> {
    pub fn new(plan: &'a TrialPlan) -> Self {
        let scene = plan.sweep.base().scene;
        let totals = Totals {
            runs: 0,
            outcomes: Tally::new(scene),
            measures: vec![Mean::default(); scene.measures.len()],
            ticks: Mean::default(),
        };
        Self { plan, totals: vec![totals; plan.sweep.len()] }
    }

    pub fn add(&mut self, trial: &Trial) {
        let totals = &mut self.totals[self.plan.combination(trial.number)];
        totals.runs += 1;
        totals.outcomes.add(trial.outcome);
        for (mean, measure) in totals.measures.iter_mut().zip(&trial.measures) {
            mean.add(measure.as_f64());
        }
        totals.ticks.add(trial.ticks as f64);
    }

    pub fn runs(&self) -> u64 {
        self.totals.iter().map(|totals| totals.runs).sum()
    }

    fn write_totals(&self, f: &mut fmt::Formatter, totals: &Totals) -> fmt::Result {
        let scene = self.plan.sweep.base().scene;
        let finished: u64 = totals.outcomes.counts().map(|(_, count)| count).sum();
        let unfinished = if scene.is_game() { totals.runs - finished } else { 0 };
        let outcomes = totals.outcomes.counts();
        for (name, count) in outcomes.chain((unfinished > 0).then_some(("unfinished", unfinished)))
        {
            write_row(f, name, rate(count, totals.runs), |share| format!("{:.1}%", share * 100.0))?;
        }
        // Only a game's length varies.
        let ticks = scene.is_game().then_some((&"ticks", &totals.ticks));
        for (name, mean) in ticks.into_iter().chain(scene.measures.iter().zip(&totals.measures)) {
            let estimate = mean.estimate();
            let decimals = decimals(estimate);
            write_row(f, name, estimate, |value| format!("{value:.decimals$}"))?;
        }
        if unfinished > 0 {
            let (count, limit) = (grouped(unfinished), grouped(self.plan.last_tick));
            writeln!(
                f,
                "  {count} had not ended at the limit of {limit} ticks; --ticks raises it."
            )?;
            writeln!(f, "  The means count those as they stood at the limit.")?;
        }
        Ok(())
    }
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let TrialPlan { sweep, first_seed, runs, last_tick } = self.plan;
        let (scene, preset) = (sweep.base().scene, sweep.base().preset);
        writeln!(
            f,
            "{}, preset {}: seeds {first_seed} to {}, {}{} ticks each\n\
             Rates and means, with their 95% intervals",
            scene.name,
            preset.name,
            first_seed + (runs - 1),
            if scene.is_game() { "at most " } else { "" },
            grouped(*last_tick),
        )?;
        let started = self.totals.iter().enumerate().filter(|(_, totals)| totals.runs > 0);
        for (combination, totals) in started {
            writeln!(f)?;
            if sweep.keys().next().is_some() {
                write!(f, "{}: ", sweep.name(combination))?;
            }
            writeln!(f, "{}", counted(totals.runs, "run"))?;
            self.write_totals(f, totals)?;
        }
        Ok(())
    }
}

fn write_row(
    f: &mut fmt::Formatter,
    name: &str,
    Estimate { value, interval }: Estimate,
    show: impl Fn(f64) -> String,
) -> fmt::Result {
    write!(f, "  {name:<19}{:>10}", show(value))?;
    if let Some([low, high]) = interval {
        write!(f, "  [{}, {}]", show(low), show(high))?;
    }
    writeln!(f)
}

/// Enough to show two figures of the interval's width, and at least one.
fn decimals(Estimate { value, interval }: Estimate) -> usize {
    let width = interval.map_or(0.0, |[low, high]| high - low);
    if width > 0.0 {
        (1.0 - width.log10().floor()).clamp(1.0, 6.0) as usize
    } else if value.fract() == 0.0 {
        1
    } else {
        3
    }
}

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
