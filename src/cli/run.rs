//! `steerlab run WHAT`

use std::io;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use glam::UVec2;
use indicatif::{ProgressBar, ProgressStyle};

use super::arguments::{Machine, What, whole};
use super::failure::Failure;
use super::output::{self, OutputFile};
use super::summary::Summary;
use crate::app::{Photographer, write_png};
use crate::scenario::TraceWriter;
use crate::sim::{Report, Run};

const LEAST_SIDE: u32 = 16;
const MOST_SIDE: u32 = 8192;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    what: What,
    /// Stop after this many ticks [default: the file's, else 600 for steering]
    #[arg(long, value_name = "N", value_parser = whole(0, u64::MAX), allow_negative_numbers = true)]
    ticks: Option<u64>,
    /// Print the report as one JSON object
    #[arg(long)]
    json: bool,
    /// Write every agent's state, tick by tick
    #[arg(long, value_name = "FILE.csv")]
    trace: Option<PathBuf>,
    /// Trace only the ticks that are a multiple of this
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = whole(1, u64::MAX), allow_negative_numbers = true)]
    every: u64,
    /// Save a picture of the last tick
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x800", value_parser = size)]
    size: UVec2,
    #[command(flatten)]
    machine: Machine,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let Arguments { what, machine, trace, png, .. } = arguments;
    let scenario = what.load()?;
    let ticks = arguments.ticks.or(scenario.ticks).unwrap_or(scenario.scene.default_ticks);

    // Whatever can fail without the run fails before it.
    output::check_distinct(
        what.inputs(),
        &[("--trace", trace.as_deref()), ("--png", png.as_deref())],
    )?;
    let failed = |path: &Option<PathBuf>| {
        let name = path.clone().unwrap_or_default();
        move |error| Failure::writing(name.display(), error)
    };
    let open_trace = |path: &PathBuf| TraceWriter::new(OutputFile::create(path)?, scenario.scene);
    let mut writer = trace.as_ref().map(open_trace).transpose().map_err(failed(trace))?;
    let picture_file = png.as_deref().map(OutputFile::create).transpose().map_err(failed(png))?;
    let photographer = png.as_ref().map(|_| Photographer::new(arguments.size)).transpose()?;

    let pool = machine.thread_pool()?;
    let mut run = pool.install(|| Run::new(&scenario, machine.simd()));
    let record = |run: &Run| match &mut writer {
        Some(writer) if run.tick().is_multiple_of(arguments.every) => {
            writer.record(run.tick(), run.scene())
        }
        _ => Ok(()),
    };
    let stepping = pool.install(|| step_until(&mut run, ticks, record)).map_err(failed(trace))?;

    if let Some(writer) = writer {
        writer.finish().and_then(OutputFile::finish).map_err(failed(trace))?;
    }
    if let Some((photographer, mut file)) = photographer.zip(picture_file) {
        let picture = photographer.take(&pool.install(|| Report::of(&scenario, &run)))?;
        write_png(&picture, &mut file).and_then(|()| file.finish()).map_err(failed(png))?;
    }

    let summary = pool.install(|| Summary::of(&scenario, &run, stepping));
    if let Some(saved) = scenario
        .checksum
        .filter(|&saved| scenario.ticks == Some(run.tick()) && saved != summary.checksum)
    {
        super::tell(
            "warning",
            format_args!("the file was saved with checksum {saved:016x}, and this run differs"),
        );
    }
    if arguments.json {
        output::print(format_args!("{}\n", summary.json()))
    } else {
        output::print(summary)
    }
}

/// Steps to tick `last` or to the game's outcome, showing `record` every tick from the first.
/// Returns the time that went into the ticks alone.
fn step_until(
    run: &mut Run,
    last: u64,
    mut record: impl FnMut(&Run) -> io::Result<()>,
) -> io::Result<Duration> {
    // It shows only on a terminal, and clears itself when dropped.
    let style =
        ProgressStyle::with_template("{bar:40} tick {human_pos} of {human_len}, {eta} left");
    let progress =
        ProgressBar::new(last).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let mut stepping = Duration::ZERO;
    record(run)?;
    while run.tick() < last && run.scene().outcome().is_none() {
        let began = Instant::now();
        run.step();
        stepping += began.elapsed();
        record(run)?;
        progress.inc(1);
    }
    Ok(stepping)
}

fn size(text: &str) -> Result<UVec2, String> {
    let side = |text: &str| {
        text.trim().parse().ok().filter(|side| (LEAST_SIDE..=MOST_SIDE).contains(side))
    };
    text.split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)))
        .ok_or_else(|| {
            format!("it must be like 1280x800, with each side from {LEAST_SIDE} to {MOST_SIDE}")
        })
}
