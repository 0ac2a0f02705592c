//! `steerlab run WHAT`

use std::path::PathBuf;

use clap::Args;

use super::course::Course;
use super::failure::Failure;
use super::film::Film;
use super::options::{Length, Machine, What, whole};
use super::output;
use super::output_file::{OutputFile, check_distinct};
use super::picture::{Picture, Studio};
use super::summary::Summary;
use crate::numbers::grouped;
use crate::scenario::{Scenario, TraceWriter};
use crate::sim::{Report, Run};

const EXAMPLES: &str = "\
Examples:
  steerlab run hunt --seed 3                     play one game to its end
  steerlab run steering --preset swarm --ticks 20 --json
  steerlab run steering --set behaviour=flock+flee --trace flock.csv --every 10
  steerlab run steering --start flock.csv --png flock.png
  steerlab run frogger --gif frogger.gif --size 800x500";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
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
    /// Save an animation of the run, at its real speed
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
    /// Trace, or animate, only the ticks that are a multiple of this
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = whole(1, u64::MAX), allow_negative_numbers = true)]
    every: u64,
    #[command(flatten)]
    picture: Picture,
    #[command(flatten)]
    machine: Machine,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let Arguments { what, machine, trace, gif, every, picture, .. } = arguments;
    let scenario = what.load()?;

    // Whatever can fail without the run fails before it.
    let outputs = [("--trace", trace), ("--png", &picture.png), ("--gif", gif)];
    let outputs = outputs.map(|(flag, path)| (flag, path.as_deref()));
    check_distinct(what.inputs(), &outputs)?;
    let failed = Failure::writing_file;
    let open_trace = |path: &PathBuf| TraceWriter::new(OutputFile::create(path)?, scenario.scene);
    let mut writer = trace.as_ref().map(open_trace).transpose().map_err(failed(trace))?;
    let studio = Studio::default();
    let sitting = picture.prepare(&studio)?;
    let open_film = |path| Film::prepare(path, picture.size, *every, scenario.scene, &studio);
    let mut film = gif.as_deref().map(open_film).transpose()?;

    let pool = machine.thread_pool()?;
    let mut run = pool.install(|| Run::new(&scenario, machine.simd()));
    let mut course = Course::new(&scenario, arguments.length.ticks);
    let mut record = |run: &Run| match &mut writer {
        Some(writer) if run.tick().is_multiple_of(*every) => {
            writer.record(run.tick(), run.scene(), run.keys())
        }
        _ => Ok(()),
    };
    pool.install(|| course.note(&mut run, &mut record)).map_err(failed(trace))?;
    // In stretches, since the ticks belong in the pool and OpenGL on this thread.
    loop {
        let (from, is_last) = (run.tick(), course.is_over(&run));
        let frame = film.is_some().then(|| pool.install(|| Report::of(&scenario, &run)));
        let until = from.saturating_add(film.as_ref().map_or(u64::MAX, |film| film.stride));
        pool.install(|| course.step_until(&mut run, until, &mut record)).map_err(failed(trace))?;
        if let Some((film, frame)) = film.as_mut().zip(frame) {
            film.add(&frame, if is_last { film.stride } else { run.tick() - from })?;
        }
        if is_last {
            break;
        }
    }
    course.progress.finish_and_clear();

    // All are written before any takes its place, so that a fault in one costs no old file.
    let files = [
        film.map(Film::finish).transpose()?,
        writer.map(TraceWriter::finish).transpose().map_err(failed(trace))?,
        sitting.map(|it| it.take(&pool.install(|| Report::of(&scenario, &run)))).transpose()?,
    ];
    files.into_iter().flatten().try_for_each(OutputFile::finish)?;

    let summary = pool.install(|| Summary::of(&scenario, &run, course.stepping));
    warn_of_surprises(&scenario, &run, summary.checksum, arguments.length.ticks);
    if arguments.json {
        output::report(format_args!("{}\n", summary.json()), &outputs)
    } else {
        output::report(summary, &outputs)
    }
}

/// `asked` is the tick that the command line said to stop at.
fn warn_of_surprises(scenario: &Scenario, run: &Run, checksum: u64, asked: Option<u64>) {
    let expected = scenario.saved_at().filter(|&(tick, _)| tick == run.tick());
    if let Some((_, saved)) = expected.filter(|&(_, saved)| saved != checksum) {
        output::tell(
            "warning",
            format_args!("the file was saved with checksum {saved:016x}, and this run differs"),
        );
    }
    let unfinished = scenario.scene.is_game() && run.scene().outcome().is_none();
    if unfinished && asked.or(scenario.ticks).is_none() {
        let limit = grouped(run.tick());
        output::tell(
            "warning",
            format_args!("the game had not ended at the limit of {limit} ticks; --ticks raises it"),
        );
    }
}
