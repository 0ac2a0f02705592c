//! `steerlab trials WHAT`

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use clap::Args;

use super::failure::Failure;
use super::options::{ExecutionArgs, ScenarioArgs, TickLimit, whole};
use super::output_file::{OutputFile, check_distinct, finish_after};
use super::plot::PlotArgs;
use super::terminal;
use super::terminal::interrupt_flag;
use crate::lab::scenario::Sweep;
use crate::lab::trials::{Summary, Trial, TrialPlan, TrialTable, Workers, figure};
use crate::text::input::InputError;
use crate::text::numbers::grouped;

const MAX_RUNS: u64 = 1_000_000_000;
/// How soon Ctrl-C is noticed.
const POLL: Duration = Duration::from_millis(50);

const EXAMPLES: &str = "\
Examples:
  steerlab trials pacman --set autopilot=true --runs 200
  steerlab trials hunt --runs 500 --vary flee_chance=0,0.1 --out hunts.csv
  steerlab trials frogger --preset rush-hour --vary frog.leaps=true,false
  steerlab trials steering --preset vicsek --vary vicsek.noise=0:5:0.5 --average-from 300 --plot order.svg";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("plot", |arg| arg.help("Draw the results: curves for one varied key, or heat maps for two")))]
pub struct Arguments {
    #[command(flatten)]
    what: ScenarioArgs,
    /// How many seeds each combination gets. They count up from --seed
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = whole(1, MAX_RUNS), allow_negative_numbers = true)]
    runs: u64,
    #[command(flatten)]
    length: TickLimit,
    /// Try each of these values, or FROM:TO:STEP; may be repeated, and every combination is then tried
    #[arg(long, value_name = "KEY=A,B,C")]
    vary: Vec<String>,
    /// Take each measure's mean from this tick to the last, and not its last value
    #[arg(long, value_name = "TICK", value_parser = whole(0, u64::MAX), allow_negative_numbers = true)]
    average_from: Option<u64>,
    /// Write one row for each run
    #[arg(long, value_name = "FILE.csv")]
    out: Option<PathBuf>,
    #[command(flatten)]
    plot: PlotArgs,
    #[command(flatten)]
    execution: ExecutionArgs,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let Arguments { what, execution, out, plot, .. } = arguments;
    let plan = Arc::new(plan(arguments)?);
    let outputs = [("--out", out.as_deref()), ("--plot", plot.plot.as_deref())];
    check_distinct(what.inputs(), &outputs)?;
    let plot_output = plot.prepare(&plan.results())?;
    let open = |path: &PathBuf| TrialTable::new(OutputFile::create(path)?, &plan);
    let mut table = out.as_ref().map(open).transpose().map_err(Failure::writing_file(out))?;

    let interrupted = interrupt_flag().map_err(|error| Failure::Failed(error.to_string()))?;
    let workers = Workers::start(&plan, execution.threads(), execution.simd())
        .map_err(Failure::starting_threads)?;
    let mut summary = Summary::new(&plan);
    let record = |trial: Trial| {
        summary.add(&trial);
        table.as_mut().map_or(Ok(()), |table| table.add(&trial))
    };
    let collected = collect(workers, plan.total(), &interrupted, record);
    let file = match collected.and_then(|()| table.map(TrialTable::finish).transpose()) {
        Ok(file) => file,
        Err(error) => {
            // The runs that were done are still worth having, unless the reader has gone.
            let failure = Failure::writing_file(out)(error);
            if !matches!(failure, Failure::BrokenPipe) {
                let _ = terminal::report(&summary, &outputs);
            }
            return Err(failure);
        }
    };
    if summary.runs() == plan.total() {
        let plotted =
            plot_output.map(|it| it.draw(|choice| figure(&summary, choice))).transpose()?;
        return finish_after(terminal::report(&summary, &outputs), file.into_iter().chain(plotted));
    }
    if !interrupted.load(Ordering::Relaxed) {
        return Err(Failure::crashed());
    }
    let kept = file.map(OutputFile::finish_without_replacing).transpose()?;
    let kept = kept.map(|path| format!("; {} holds those", path.display()));
    // The interruption is what has to be reported, even if nobody reads this.
    let _ = terminal::report(&summary, &outputs);
    Err(Failure::Failed(format!(
        "interrupted after {} of {} runs{}",
        grouped(summary.runs()),
        grouped(plan.total()),
        kept.unwrap_or_default()
    )))
}

fn plan(arguments: &Arguments) -> Result<TrialPlan, InputError> {
    let Arguments { what, runs, length, vary, average_from, plot, .. } = arguments;
    let sweep = Sweep::load(&what.request()?, vary)?;
    terminal::print_remarks(&sweep.base().remarks());
    for (key, tick) in sweep.overridden() {
        let problem = format!(
            "an event at tick {} sets `{key}`, so --vary decides it only until then",
            grouped(tick)
        );
        terminal::print_diagnostic("warning", problem);
    }
    let first_seed = sweep.base().seed.unwrap_or(0);
    if first_seed.checked_add(runs - 1).is_none() {
        let problem = format!("{runs} seeds from {first_seed} go past the largest, {}", u64::MAX);
        return Err(InputError::at("--runs", problem));
    }
    let last_tick = sweep.base().last_tick(length.ticks);
    if let Some(first) = average_from.filter(|&first| first > last_tick) {
        let problem = format!("tick {first} is after the last, {last_tick}; --ticks raises that");
        return Err(InputError::at("--average-from", problem));
    }
    if plot.plot.is_some() && !(1..=2).contains(&vary.len()) {
        return Err(InputError::at(
            "--plot",
            "it needs one --vary for curves, or two for heat maps",
        ));
    }
    Ok(TrialPlan { first_seed, runs: *runs, last_tick, average_from: *average_from, sweep })
}

/// Calls `record` with the finished runs in order, until there are no more or `interrupted` is set.
fn collect(
    mut workers: Workers,
    total: u64,
    interrupted: &AtomicBool,
    mut record: impl FnMut(Trial) -> io::Result<()>,
) -> io::Result<()> {
    let progress = terminal::bar("run", total);
    while !interrupted.load(Ordering::Relaxed) && workers.wait(POLL) {
        progress.set_position(workers.finished());
        std::iter::from_fn(|| workers.next_in_order()).try_for_each(&mut record)?;
    }
    workers.stop().try_for_each(record)
}
