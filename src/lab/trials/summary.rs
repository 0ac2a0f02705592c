//! What the runs of each combination come to.

use std::fmt;

use super::statistics::{Estimate, Mean, median, rate};
use super::{Trial, TrialPlan};
use crate::lab::sim::Tally;
use crate::text::numbers::{counted, grouped};

/// A median needs its values in memory, so it is of this many runs at most.
const MAX_KEPT: usize = 1_000_000;

pub struct Summary<'a> {
    pub(super) plan: &'a TrialPlan,
    /// One for each combination.
    totals: Vec<Totals>,
    /// The combination that runs are being added to.
    current: usize,
}

#[derive(Clone)]
struct Totals {
    runs: u64,
    outcomes: Tally,
    /// A game's length, and then the scene's measures.
    samples: Vec<Sample>,
}

#[derive(Clone, Default)]
struct Sample {
    mean: Mean,
    values: Vec<f64>,
    /// It replaces the values, once the combination is complete.
    median: Option<Estimate>,
}

/// One of [`TrialPlan::results`], for one combination.
pub(super) struct Row {
    /// For an outcome, its rate.
    pub mean: Estimate,
    /// An outcome has none.
    pub median: Option<Estimate>,
}

impl<'a> Summary<'a> {
    pub fn new(plan: &'a TrialPlan) -> Self {
        let scene = plan.sweep.base().scene;
        let samples = vec![Sample::default(); usize::from(scene.is_game()) + scene.measures.len()];
        let totals = Totals { runs: 0, outcomes: Tally::new(scene), samples };
        Self { plan, totals: vec![totals; plan.sweep.len()], current: 0 }
    }

    /// Runs must come in the plan's order.
    pub fn add(&mut self, trial: &Trial) {
        let combination = self.plan.combination(trial.number);
        let last = std::mem::replace(&mut self.current, combination);
        for sample in self.totals[last].samples.iter_mut().filter(|_| last != combination) {
            (sample.median, sample.values) = (sample.median(), Vec::new());
        }
        let totals = &mut self.totals[combination];
        totals.runs += 1;
        totals.outcomes.add(trial.outcome);
        // Only a game's length varies.
        let ticks = self.plan.sweep.base().scene.is_game().then_some(trial.ticks as f64);
        let values = ticks.into_iter().chain(trial.measures.iter().map(|it| it.as_f64()));
        for (sample, value) in totals.samples.iter_mut().zip(values) {
            sample.mean.add(value);
            sample.values.extend((sample.values.len() < MAX_KEPT).then_some(value));
        }
    }

    pub fn runs(&self) -> u64 {
        self.totals.iter().map(|totals| totals.runs).sum()
    }

    /// In the order of [`TrialPlan::results`].
    pub(super) fn rows(&self, combination: usize) -> Vec<Row> {
        let Totals { runs, outcomes, samples } = &self.totals[combination];
        let rates =
            outcomes.counts().map(|(_, count)| Row { mean: rate(count, *runs), median: None });
        rates
            .chain(samples.iter().map(|it| Row { mean: it.mean.estimate(), median: it.median() }))
            .collect()
    }

    fn write_totals(&self, f: &mut fmt::Formatter, combination: usize) -> fmt::Result {
        let (scene, totals) = (self.plan.sweep.base().scene, &self.totals[combination]);
        let finished: u64 = totals.outcomes.counts().map(|(_, count)| count).sum();
        let unfinished = if scene.is_game() { totals.runs - finished } else { 0 };
        let mut rows = Vec::from_iter(self.plan.results().into_iter().zip(self.rows(combination)));
        if unfinished > 0 {
            let row = Row { mean: rate(unfinished, totals.runs), median: None };
            rows.insert(scene.outcomes.len(), ("unfinished", row));
        }
        for (name, Row { mean, median }) in rows {
            let decimals = decimals(mean);
            let show = |value: f64| match median {
                Some(_) => format!("{value:.decimals$}"),
                None => format!("{:.1}%", value * 100.0),
            };
            let cells = |Estimate { value, interval }| {
                let interval =
                    interval.map(|[low, high]| format!("[{}, {}]", show(low), show(high)));
                [show(value), interval.unwrap_or_default()]
            };
            write_row(f, name, cells(mean), median.map(cells).unwrap_or_default())?;
        }
        if unfinished > 0 {
            let (count, limit) = (grouped(unfinished), grouped(self.plan.last_tick));
            writeln!(
                f,
                "  {count} had not ended at the limit of {limit} ticks; --ticks raises it."
            )?;
            writeln!(f, "  The means count those as they stood at the limit.")?;
        }
        if totals.runs > MAX_KEPT as u64 {
            writeln!(f, "  The medians are of the first {} runs.", grouped(MAX_KEPT as u64))?;
        }
        Ok(())
    }
}

impl Sample {
    fn median(&self) -> Option<Estimate> {
        self.median.or_else(|| (!self.values.is_empty()).then(|| median(&mut self.values.clone())))
    }
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let sweep = &self.plan.sweep;
        writeln!(
            f,
            "{}\nRates and means, then medians, with their 95% intervals",
            self.plan.describe()
        )?;
        let started = self.totals.iter().enumerate().filter(|(_, totals)| totals.runs > 0);
        for (combination, totals) in started {
            writeln!(f)?;
            if sweep.keys().next().is_some() {
                write!(f, "{}: ", sweep.name(combination))?;
            }
            writeln!(f, "{}", counted(totals.runs, "run"))?;
            self.write_totals(f, combination)?;
        }
        Ok(())
    }
}

/// Each pair is a value and its interval.
fn write_row(
    f: &mut fmt::Formatter,
    name: &str,
    mean: [String; 2],
    median: [String; 2],
) -> fmt::Result {
    let row =
        format!("  {name:<19}{:>10}  {:<20} {:>10}  {}", mean[0], mean[1], median[0], median[1]);
    writeln!(f, "{}", row.trim_end())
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
