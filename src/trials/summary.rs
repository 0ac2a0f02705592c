//! What each combination's runs come to, as text.

use std::fmt;

use super::statistics::{Estimate, Mean, rate};
use super::{Plan, Trial};
use crate::frame::grouped;

pub struct Summary<'a> {
    plan: &'a Plan,
    /// One for each combination.
    tallies: Vec<Tally>,
}

#[derive(Clone)]
struct Tally {
    runs: u64,
    /// In the order of the scene's outcomes, and of its measures.
    outcomes: Vec<u64>,
    measures: Vec<Mean>,
    ticks: Mean,
}

impl<'a> Summary<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        let scene = plan.sweep.base().scene;
        let tally = Tally {
            runs: 0,
            outcomes: vec![0; scene.outcomes.len()],
            measures: vec![Mean::default(); scene.measures.len()],
            ticks: Mean::default(),
        };
        Self { plan, tallies: vec![tally; plan.sweep.len()] }
    }

    pub fn add(&mut self, trial: &Trial) {
        let tally = &mut self.tallies[self.plan.combination(trial.number)];
        tally.runs += 1;
        for (count, &outcome) in
            tally.outcomes.iter_mut().zip(self.plan.sweep.base().scene.outcomes)
        {
            *count += u64::from(trial.outcome == Some(outcome));
        }
        for (mean, measure) in tally.measures.iter_mut().zip(&trial.measures) {
            mean.add(measure.as_f64());
        }
        tally.ticks.add(trial.ticks as f64);
    }

    pub fn runs(&self) -> u64 {
        self.tallies.iter().map(|tally| tally.runs).sum()
    }

    fn write_tally(&self, f: &mut fmt::Formatter, tally: &Tally) -> fmt::Result {
        let scene = self.plan.sweep.base().scene;
        let unfinished =
            if scene.is_game() { tally.runs - tally.outcomes.iter().sum::<u64>() } else { 0 };
        let outcomes = scene.outcomes.iter().copied().zip(tally.outcomes.iter().copied());
        for (name, count) in outcomes.chain((unfinished > 0).then_some(("unfinished", unfinished)))
        {
            write_row(f, name, rate(count, tally.runs), |share| format!("{:.1}%", share * 100.0))?;
        }
        // Only a game's length varies.
        let ticks = scene.is_game().then_some((&"ticks", &tally.ticks));
        for (name, mean) in ticks.into_iter().chain(scene.measures.iter().zip(&tally.measures)) {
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
        let Plan { sweep, first_seed, runs, last_tick } = self.plan;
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
        let started = self.tallies.iter().enumerate().filter(|(_, tally)| tally.runs > 0);
        for (combination, tally) in started {
            writeln!(f)?;
            if sweep.keys().next().is_some() {
                write!(f, "{}: ", sweep.name(combination))?;
            }
            writeln!(
                f,
                "{} {}",
                grouped(tally.runs),
                if tally.runs == 1 { "run" } else { "runs" }
            )?;
            self.write_tally(f, tally)?;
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
