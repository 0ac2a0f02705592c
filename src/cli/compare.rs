//! `steerlab compare [SCENE]`

use std::fmt::Display;
use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};

use super::failure::Failure;
use super::options::{ExecutionArgs, SetupArgs, TrackArgs};
use super::output_file::{OutputFile, check_distinct, finish_after};
use super::picture::{SharedRenderer, StillArgs, take_picture};
use super::{terminal, window};
use crate::lab::compare::{
    self, CompareSetup, Comparison, ComparisonViewer, NO_FROGGER, Rewindable, Tolerance, TraceCheck,
};
use crate::lab::scenario::Scenario;
use crate::scenes::{self, SceneInfo};
use crate::text::input::InputError;
use crate::text::table::{MAX_BYTES, TableSource};

const EXAMPLES: &str = "\
Examples:
  steerlab compare                               every recording, as one table
  steerlab compare hunt --set flee_chance=0.09   see it fail
  steerlab compare steering --show               watch it; the number keys pick the recording
  steerlab compare pacman --png pacman.png --ticks 1040
  steerlab compare steering --against mine.csv --preset original --set behaviour=flock
  steerlab compare hunt --against mine.csv       legal moves, and right decisions

Exit codes: 0 all matches, 1 something differs, 2 bad arguments or input.";

#[derive(Args)]
#[command(after_help = EXAMPLES, group = ArgGroup::new("drawn").args(["show", "png"]).multiple(true))]
#[command(mut_arg("preset", |arg| arg.help("Our preset [default: original against the recordings of steering, else default]")))]
#[command(mut_arg("seed", |arg| arg.help("Our random seed, or the first of many [default: 0]")))]
#[command(mut_arg("png", |arg| arg.help("Save the picture that --show has, and open no window")))]
#[command(mut_arg("ticks", |arg| arg.help("Take the picture at this tick [default: the last, or where a trace first differs]")))]
pub struct Arguments {
    /// steering, hunt or pacman [default: all three]. With --against: steering, hunt or a scenario file
    scene: Option<PathBuf>,
    /// Watch the comparison in the window
    #[arg(long)]
    show: bool,
    /// Check this trace, with columns such as tick,id,x,y,vx,vy or a hunt's tick,kind,id,x,y,state, in place of the recordings
    #[arg(long, value_name = "FILE.csv")]
    against: Option<PathBuf>,
    #[command(flatten)]
    tracks: TrackArgs,
    /// How far off a position may be. A velocity may be off by ten times this [default: 0.01]
    #[arg(long, value_name = "D", value_parser = tolerance, allow_negative_numbers = true)]
    tolerance: Option<Tolerance>,
    #[command(flatten)]
    tuning: SetupArgs,
    /// The one to show first, such as flock-240 or caught
    #[arg(long, value_name = "NAME", requires = "drawn", conflicts_with = "against")]
    recording: Option<String>,
    #[command(flatten)]
    still: StillArgs,
    #[command(flatten)]
    execution: ExecutionArgs,
}

impl Arguments {
    fn opens_window(&self) -> bool {
        self.show && self.still.picture.png.is_none()
    }

    fn report(&self, text: impl Display) -> Result<(), Failure> {
        terminal::report_comparison(text, &[("--png", self.still.picture.png.as_deref())])
    }
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let inputs = arguments
        .scene
        .iter()
        .chain(&arguments.against)
        .chain(&arguments.tuning.map)
        .map(PathBuf::as_path);
    check_distinct(inputs, &[("--png", arguments.still.picture.png.as_deref())])?;
    arguments.tracks.require("--against", &arguments.against)?;
    match &arguments.against {
        Some(path) => with_trace(arguments, path),
        None => with_recordings(arguments),
    }
}

fn with_recordings(arguments: &Arguments) -> Result<(), Failure> {
    let Arguments { tuning: SetupArgs { preset, sets, seed, map }, execution, .. } = arguments;
    if map.is_some() {
        return Err(
            InputError::at("--map", "the originals have no level; it goes with --against").into()
        );
    }
    let only = arguments.scene.as_deref().map(scene).transpose()?;
    let ours =
        CompareSetup::new(only, preset.as_deref(), sets, seed.unwrap_or(0), execution.simd())?;
    let comparison = Comparison::find(arguments.recording.as_deref(), &ours)?;
    let tolerance = arguments.tolerance.unwrap_or_default();
    let renderer = SharedRenderer::default();
    let (png_output, pool) =
        (arguments.still.picture.prepare(&renderer)?, execution.thread_pool()?);
    if arguments.opens_window() {
        return window::show(
            move || Rewindable::new(ComparisonViewer::new(comparison, ours, tolerance)),
            pool,
            arguments.still.picture.theme.theme,
        );
    }

    let spinner = terminal::spinner("comparing");
    let table =
        pool.install(|| compare::table(&ours, tolerance, |name| spinner.set_message(name)))?;
    let last = arguments.still.ticks.unwrap_or(comparison.last_tick());
    let build = || ComparisonViewer::new(comparison, ours, tolerance);
    let picture = take_picture(png_output, build, last, &pool)?;
    drop(spinner);

    let (differing, all) = table.score();
    let frogger = only.is_none().then(|| format!("frogger is not compared:\n  {NO_FROGGER}.\n"));
    let success = (differing == 0).then(|| format!("All {all} comparisons match.\n"));
    let remarks = String::from_iter(frogger.into_iter().chain(success));
    finish_after(arguments.report(format_args!("{table}\n{remarks}")), picture)?;
    match differing {
        0 => Ok(()),
        _ => Err(Failure::Failed(format!("ours differs in {differing} of {all} comparisons"))),
    }
}

fn with_trace(arguments: &Arguments, path: &Path) -> Result<(), Failure> {
    let Arguments { scene, tuning, execution, .. } = arguments;
    let what = scene.as_deref().unwrap_or(scenes::steering::INFO.name.as_ref());
    let scenario = Scenario::load(&tuning.request(what))?;
    terminal::print_remarks(&scenario.warnings);
    if scenario.scene.name == scenes::hunt::INFO.name {
        return with_hunt_trace(arguments, path, &scenario);
    }
    let tolerance = arguments.tolerance.unwrap_or_default();
    let against =
        TraceCheck::load(path, &arguments.tracks.options(), scenario, execution.simd(), tolerance)?;
    terminal::print_remarks(against.remarks());
    let renderer = SharedRenderer::default();
    let (png_output, pool) =
        (arguments.still.picture.prepare(&renderer)?, execution.thread_pool()?);

    let progress = terminal::bar("tick", against.last_tick());
    let verdict = pool.install(|| against.check(|| progress.inc(1)));
    drop(progress);
    arguments.report(&verdict)?;

    let first = verdict.first_beyond();
    if arguments.opens_window() {
        window::show(
            move || Rewindable::new(against.show()),
            pool,
            arguments.still.picture.theme.theme,
        )?;
    } else {
        let last = arguments.still.ticks.or(first.map(|gap| gap.tick)).unwrap_or(u64::MAX);
        take_picture(png_output, || against.show(), last, &pool)?
            .map(OutputFile::finish)
            .transpose()?;
    }
    first.map_or(Ok(()), |gap| {
        Err(Failure::Failed(format!("{} first differs at {}", path.display(), gap.place())))
    })
}

fn with_hunt_trace(arguments: &Arguments, path: &Path, scenario: &Scenario) -> Result<(), Failure> {
    let options = arguments.tracks.options();
    let is_drawn = arguments.show || arguments.still.picture.png.is_some();
    if is_drawn || arguments.tolerance.is_some() || options.fps.is_some() {
        let problem = "a hunt's trace is checked exactly, step by step, so it takes no --show, --png, --tolerance or --fps";
        return Err(InputError::at("--against", problem).into());
    }
    let verdict =
        compare::check_hunt(&TableSource::open(path, MAX_BYTES)?, &options.columns, scenario)?;
    arguments.report(&verdict)?;
    verdict.first_foul().map_or(Ok(()), |tick| {
        Err(Failure::Failed(format!(
            "{} first differs from the rules at tick {tick}",
            path.display()
        )))
    })
}

fn scene(name: &Path) -> Result<&'static SceneInfo, InputError> {
    scenes::find(&name.to_string_lossy()).map_err(|problem| match name.extension() {
        Some(_) => {
            InputError::new(format!("{problem}. A trace, or a scenario file, goes with --against"))
        }
        None => InputError::new(problem),
    })
}

fn tolerance(text: &str) -> Result<Tolerance, &'static str> {
    let number = text.trim().parse().ok().filter(|number| (0.0..=1e9).contains(number));
    number.map(|number: f64| Tolerance(number.abs())).ok_or("it must be a number from 0 to 1e9")
}
