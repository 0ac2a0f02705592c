//! `steerlab run WHAT`

use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use indicatif::ProgressBar;

use super::device::{DeviceArgs, gpu_failed};
use super::failure::Failure;
use super::figures::{FigureArgs, Figures};
use super::options::{ExecutionArgs, ScenarioArgs, TickLimit, whole};
use super::output_file::{OutputFile, check_distinct, finish_after};
use super::picture::SharedRenderer;
use super::terminal;
use crate::gl::compute::GpuThread;
use crate::lab::scenario::{DecisionsWriter, MeasuresWriter, Scenario, TraceWriter};
use crate::lab::sim::{Ending, Run, Stills, Summary, check_gpu};
use crate::text::input::InputError;
use crate::text::numbers::{counted, grouped};

const EXAMPLES: &str = "\
Examples:
  steerlab run hunt --seed 3                     play one game to its end
  steerlab run steering --preset swarm --ticks 20 --json
  steerlab run steering --preset swarm --ticks 20 --device gpu
  steerlab run steering --set behaviour=flock+flee --trace flock.csv --every 10
  steerlab run steering --preset mill --measures mill.csv --every 10
  steerlab run steering --start flock.csv --png flock.png
  steerlab run frogger --gif frogger.gif --size 800x500
  steerlab run hunt --seed 3 --decisions decisions.csv
  steerlab run frogger --png slide.png --from 90 --bare --select 0 --theme light";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    what: ScenarioArgs,
    #[command(flatten)]
    length: TickLimit,
    /// Print the report as one JSON object
    #[arg(long)]
    json: bool,
    /// Write every agent's state, tick by tick
    #[arg(long, value_name = "FILE.csv")]
    trace: Option<PathBuf>,
    /// Write the measures, tick by tick
    #[arg(long, value_name = "FILE.csv")]
    measures: Option<PathBuf>,
    /// Write each change of state, new plan, catch and change of behaviour, with its reason
    #[arg(long, value_name = "FILE.csv")]
    decisions: Option<PathBuf>,
    /// Trace, measure or animate only the ticks that are a multiple of this
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = whole(1, u64::MAX), allow_negative_numbers = true)]
    every: u64,
    #[command(flatten)]
    figures: FigureArgs,
    #[command(flatten)]
    execution: ExecutionArgs,
    #[command(flatten)]
    device: DeviceArgs,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let Arguments { what, execution, trace, measures, decisions, every, .. } = arguments;
    let FigureArgs { gif, picture, .. } = &arguments.figures;
    let (mut scenario, wants_gpu) = (what.load()?, arguments.device.wants_gpu());
    let pool = execution.thread_pool()?;
    pool.install(|| arguments.figures.select_in(&mut scenario, execution.simd()))?;
    let lack = || scenario.gpu_lacks(scenario.last_tick(arguments.length.ticks));
    if let Some(lack) = wants_gpu.then(lack).flatten() {
        return Err(InputError::at("--device gpu", format!("the GPU cannot step {lack}")).into());
    }

    // Whatever can fail without the run fails before it.
    let outputs = [
        ("--trace", trace),
        ("--measures", measures),
        ("--decisions", decisions),
        ("--png", &picture.png),
        ("--gif", gif),
    ];
    let outputs = outputs.map(|(flag, path)| (flag, path.as_deref()));
    check_distinct(what.inputs(), &outputs)?;
    let failed = Failure::writing_file;
    let open_trace = |path: &PathBuf| TraceWriter::new(OutputFile::create(path)?, &scenario);
    let mut writer = trace.as_ref().map(open_trace).transpose().map_err(failed(trace))?;
    let open_table =
        |path: &PathBuf| MeasuresWriter::new(OutputFile::create(path)?, scenario.scene.measures);
    let mut table = measures.as_ref().map(open_table).transpose().map_err(failed(measures))?;
    let open_list = |path: &PathBuf| DecisionsWriter::new(OutputFile::create(path)?);
    let mut list = decisions.as_ref().map(open_list).transpose().map_err(failed(decisions))?;
    let renderer = SharedRenderer::default();
    let mut figures =
        Figures::prepare(&arguments.figures, &scenario, arguments.length.ticks, *every, &renderer)?;

    let start_gpu = || renderer.offscreen_renderer(picture)?.start_gpu();
    let gpu_thread = wants_gpu.then(start_gpu).transpose().map_err(gpu_failed)?;
    let gpu = gpu_thread.as_ref().map(GpuThread::gpu);
    let gpu_name = pool.install(|| gpu.map(check_gpu).transpose()).map_err(gpu_failed)?;
    let mut run = pool.install(|| Run::new(&scenario, execution.simd()));
    run.device().set(gpu.cloned());
    let mut headless = HeadlessRun::new(&scenario, arguments.length.ticks);
    let mut stills = figures.is_any_wanted().then(|| Stills::new(&scenario));
    let mut record = |run: &Run, stills: &mut Option<Stills>| {
        let (tick, scene, is_due) = (run.tick(), run.scene(), run.tick().is_multiple_of(*every));
        stills.iter_mut().for_each(|stills| stills.observe(run));
        if let Some(list) = &mut list {
            list.record(tick, &run.decisions()).map_err(failed(decisions))?;
        }
        if let Some(writer) = writer.as_mut().filter(|_| is_due) {
            writer.record(tick, scene, run.keys()).map_err(failed(trace))?;
        }
        let table = table.as_mut().filter(|_| is_due);
        table
            .map_or(Ok(()), |table| table.record(tick, &scene.measures()).map_err(failed(measures)))
    };
    pool.install(|| headless.ending.settle(&mut run));
    pool.install(|| record(&run, &mut stills))?;
    // One picture at a time, since ticks run in the pool and OpenGL on this thread.
    loop {
        let (from, is_last) = (run.tick(), headless.ending.is_reached(&run));
        let wanted = stills.as_ref().filter(|_| figures.wants(from, is_last));
        let mut report = wanted.map(|stills| pool.install(|| stills.report(&run)));
        // A driver's reset during the next ticks would take the picture's boids with it.
        let is_on_gpu = report.as_ref().is_some_and(|it| it.frame.gpu_boids.is_some());
        let pictured = is_on_gpu.then(|| run.copy());
        let until = figures.next_stop(from);
        pool.install(|| headless.step_until(&mut run, until, |run| record(run, &mut stills)))?;
        if let Some(pictured) = pictured.filter(|_| run.device().gpu().is_none()) {
            report = stills.as_ref().map(|stills| pool.install(|| stills.report(&pictured)));
        }
        report.map(|report| figures.add(&report, run.tick() - from)).transpose()?;
        if is_last {
            break;
        }
    }
    headless.progress.finish_and_clear();

    // These and the report are all written before any is renamed into place, so that a fault in one
    // costs no old file.
    let pictures = figures.finish(run.tick())?;
    let tables = [
        writer.map(TraceWriter::finish).transpose().map_err(failed(trace))?,
        table.map(MeasuresWriter::finish).transpose().map_err(failed(measures))?,
        list.map(DecisionsWriter::finish).transpose().map_err(failed(decisions))?,
    ];

    let summary = pool.install(|| Summary::of(&scenario, &run, headless.stepping, gpu_name));
    print_warnings(&scenario, &run, summary.checksum, arguments.length.ticks);
    let reported = if arguments.json {
        terminal::report(format_args!("{}\n", summary.json()), &outputs)
    } else {
        terminal::report(summary, &outputs)
    };
    finish_after(reported, tables.into_iter().flatten().chain(pictures))
}

/// `asked` is the tick that the command line said to stop at.
fn print_warnings(scenario: &Scenario, run: &Run, checksum: u64, asked: Option<u64>) {
    let expected = scenario.saved_at().filter(|&(tick, _)| tick == run.tick());
    if let Some((_, saved)) = expected.filter(|&(_, saved)| saved != checksum) {
        let (kind, why) = match scenario.may_have_been_corrected() {
            true => ("note", "an earlier steerlab saved it, and motion has been corrected since"),
            false => ("warning", "this run differs"),
        };
        let problem = format_args!("the file was saved with checksum {saved:016x}, but {why}");
        terminal::print_diagnostic(kind, problem);
    }
    run.scene().warning().iter().for_each(|it| terminal::print_diagnostic("warning", it));
    let on_cpu = run.tick() - run.device().gpu_ticks();
    if run.device().gpu().is_some() && on_cpu > 0 {
        let ticks = counted(on_cpu, "tick");
        terminal::print_diagnostic(
            "warning",
            format_args!(
                "the CPU did {ticks}, for numbers too small or too large, or a crowd too dense, for the GPU"
            ),
        );
    }
    let unfinished = scenario.scene.is_game() && run.scene().outcome().is_none();
    if unfinished && asked.or(scenario.ticks).is_none() {
        let limit = grouped(run.tick());
        terminal::print_diagnostic(
            "warning",
            format_args!("the game had not ended at the limit of {limit} ticks; --ticks raises it"),
        );
    }
}

/// Steps a run without a window to its end, and times that.
struct HeadlessRun {
    ending: Ending,
    progress: ProgressBar,
    /// The time that went into the ticks alone.
    stepping: Duration,
}

impl HeadlessRun {
    fn new(scenario: &Scenario, asked: Option<u64>) -> Self {
        let ending = Ending::of(scenario, asked);
        Self { progress: terminal::bar("tick", ending.last), ending, stepping: Duration::ZERO }
    }

    fn step_until(
        &mut self,
        run: &mut Run,
        until: u64,
        mut record: impl FnMut(&Run) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        while run.tick() < until && !self.ending.is_reached(run) {
            let (began, gpu) = (Instant::now(), run.device().gpu());
            run.step();
            self.stepping += began.elapsed();
            match run.device().take_failure() {
                Some(error) if gpu.is_some_and(|it| it.was_reset()) => {
                    self.progress.suspend(|| {
                        terminal::print_diagnostic(
                            "warning",
                            format_args!("{error}; the CPU goes on"),
                        );
                    })
                }
                Some(error) => return Err(gpu_failed(error)),
                None => {}
            }
            self.ending.settle(run);
            record(run)?;
            self.progress.inc(1);
        }
        Ok(())
    }
}
