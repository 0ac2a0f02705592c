//! `steerlab run WHAT`

use std::io;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;

use super::arguments::{Length, Machine, What, whole};
use super::failure::Failure;
use super::output::{self, OutputFile};
use super::picture::Picture;
use super::summary::Summary;
use crate::frame::grouped;
use crate::scenario::{Scenario, TraceWriter};
use crate::sim::{Report, Run};

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    what: What,
    #[command(flatten)]
    length: Length,
    /// Print the report as one JSON object
    #[arg(long)]
    json: bool,
    /// Write every agent's state, tick by tick
    #[arg(long, value_name = "FILE.csv")]
    trace: Option<PathBuf>,
    /// Trace only the ticks that are a multiple of this
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = whole(1, u64::MAX), allow_negative_numbers = true)]
    every: u64,
    #[command(flatten)]
    picture: Picture,
    #[command(flatten)]
    machine: Machine,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let Arguments { what, machine, trace, picture, .. } = arguments;
    let scenario = what.load()?;
    let ticks = scenario.last_tick(arguments.length.ticks);

    // Whatever can fail without the run fails before it.
    let outputs = [("--trace", trace.as_deref()), ("--png", picture.png.as_deref())];
    output::check_distinct(what.inputs(), &outputs)?;
    let failed = Failure::writing_file;
    let open_trace = |path: &PathBuf| TraceWriter::new(OutputFile::create(path)?, scenario.scene);
    let mut writer = trace.as_ref().map(open_trace).transpose().map_err(failed(trace))?;
    let sitting = picture.prepare()?;

    let pool = machine.thread_pool()?;
    let mut run = pool.install(|| Run::new(&scenario, machine.simd()));
    let record = |run: &Run| match &mut writer {
        Some(writer) if run.tick().is_multiple_of(arguments.every) => {
            writer.record(run.tick(), run.scene(), run.keys())
        }
        _ => Ok(()),
    };
    let stepping = pool.install(|| step_until(&mut run, ticks, record)).map_err(failed(trace))?;

    if let Some(writer) = writer {
        writer.finish().and_then(OutputFile::finish).map_err(failed(trace))?;
    }
    if let Some(sitting) = sitting {
        sitting.save(&pool.install(|| Report::of(&scenario, &run)))?;
    }

    let summary = pool.install(|| Summary::of(&scenario, &run, stepping));
    warn_of_surprises(&scenario, &run, summary.checksum, arguments.length.ticks);
    if arguments.json {
        output::report(format_args!("{}\n", summary.json()), &outputs)
    } else {
        output::report(summary, &outputs)
    }
}

/// `asked` is the tick that the command line said to stop at.
fn warn_of_surprises(scenario: &Scenario, run: &Run, checksum: u64, asked: Option<u64>) {
    let expected = scenario.checksum.filter(|_| scenario.ticks == Some(run.tick()));
    if let Some(saved) = expected.filter(|&saved| saved != checksum) {
        super::tell(
            "warning",
            format_args!("the file was saved with checksum {saved:016x}, and this run differs"),
        );
    }
    let unfinished = scenario.scene.is_game() && run.scene().outcome().is_none();
    if unfinished && asked.or(scenario.ticks).is_none() {
        let limit = grouped(run.tick());
        super::tell(
            "warning",
            format_args!("the game had not ended at the limit of {limit} ticks; --ticks raises it"),
        );
    }
}

/// Steps to tick `last` or to the game's outcome, showing `record` every tick from the first.
/// Returns the time that went into the ticks alone.
fn step_until(
    run: &mut Run,
    last: u64,
    mut record: impl FnMut(&Run) -> io::Result<()>,
) -> io::Result<Duration> {
    let progress = output::progress("tick", last);
    let mut stepping = Duration::ZERO;
    record(run)?;
    while !run.is_over(last) {
        let began = Instant::now();
        run.step();
        stepping += began.elapsed();
        record(run)?;
        progress.inc(1);
    }
    Ok(stepping)
}
