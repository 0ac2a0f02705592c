//! The options that several commands share. The doc comments are the `--help`.

use std::path::{Path, PathBuf};

use clap::Args;
use rayon::{ThreadPool, ThreadPoolBuilder};
use steerlab::SimdLevel;

use super::failure::Failure;
use super::terminal;
use crate::lab::scenario::{Request, Scenario};
use crate::lab::tracks::{ColumnChoices, TimeFormat, TrackOptions, parse_frame_rate};
use crate::scenes::SCENES;
use crate::text::input::InputError;
use crate::text::names;
use crate::text::table::parse_number;

/// What to run.
#[derive(Args)]
pub struct ScenarioArgs {
    /// A scene (steering, hunt, pacman or frogger), a lesson (such as hunt-lesson), a scenario file or a map [default: steering]
    what: Option<PathBuf>,
    #[command(flatten)]
    tuning: SetupArgs,
    /// Start with the agents of the first frame of this trace, or of a tracker's file
    #[arg(long, value_name = "FILE.csv")]
    start: Option<PathBuf>,
    #[command(flatten)]
    tracks: TrackArgs,
}

impl ScenarioArgs {
    pub fn load(&self) -> Result<Scenario, InputError> {
        load(&self.request()?)
    }

    pub fn load_for_window(&self) -> Result<(Request, Scenario), InputError> {
        let request = Request { is_for_window: true, ..self.request()? };
        let scenario = Scenario::load(&request)?;
        // The window itself tells of the first of the file's warnings.
        terminal::print_remarks(&scenario.remarks()[scenario.warnings.len().min(1)..]);
        Ok((request, scenario))
    }

    pub fn request(&self) -> Result<Request, InputError> {
        self.tracks.require("--start", &self.start)?;
        let what = self.what.as_deref().unwrap_or(SCENES[0].name.as_ref());
        let (start, tracks) = (self.start.clone(), self.tracks.options());
        Ok(Request { start, tracks, ..self.tuning.request(what) })
    }

    /// The files that may be read.
    pub fn inputs(&self) -> impl Iterator<Item = &Path> {
        self.what.iter().chain(&self.start).chain(&self.tuning.map).map(PathBuf::as_path)
    }
}

/// Also prints its remarks.
pub fn load(request: &Request) -> Result<Scenario, InputError> {
    Scenario::load(request).inspect(|scenario| terminal::print_remarks(&scenario.remarks()))
}

/// What a file of tracks does not say itself.
#[derive(Args)]
pub struct TrackArgs {
    /// Which columns of the tracks hold tick, time, id, x, y, z, vx, vy, lon, lat, left, top, width,
    /// height and so on, by name or by number from 1; may be repeated
    #[arg(long, value_name = "KEY=COLUMN,…")]
    columns: Vec<ColumnChoices>,
    /// How many of the tracks' frame numbers make a second
    #[arg(long, value_name = "N", value_parser = frame_rate, allow_negative_numbers = true)]
    fps: Option<f64>,
    /// The unit of the tracks' times (ns, us, ms, s, min, h, days or frames), or a pattern for their
    /// dates, such as '%d/%m/%Y %H:%M:%S'
    #[arg(long, value_name = "UNIT")]
    time_format: Option<TimeFormat>,
    /// A position whose likelihood is under this is a gap [default: 0.6]
    #[arg(long, value_name = "P", value_parser = likelihood, allow_negative_numbers = true)]
    min_likelihood: Option<f64>,
}

fn likelihood(text: &str) -> Result<f64, &'static str> {
    parse_number(text).filter(|it| (0.0..=1.0).contains(it)).ok_or("it must be from 0 to 1")
}

impl TrackArgs {
    pub fn options(&self) -> TrackOptions {
        TrackOptions {
            columns: self.columns.iter().fold(ColumnChoices::default(), ColumnChoices::and),
            fps: self.fps,
            time_format: self.time_format.clone(),
            min_likelihood: self.min_likelihood,
        }
    }

    /// Refuses them without the file that they would describe.
    pub fn require(&self, flag: &str, file: &Option<PathBuf>) -> Result<(), InputError> {
        let Self { columns, fps, time_format, min_likelihood } = self;
        let is_given =
            !columns.is_empty() || time_format.is_some() || fps.or(*min_likelihood).is_some();
        if file.is_none() && is_given {
            let problem = format!(
                "--columns, --fps and the like describe the file after {flag}, and none is given"
            );
            return Err(InputError::new(problem));
        }
        Ok(())
    }
}

/// How a scene is set up.
#[derive(Args)]
pub struct SetupArgs {
    /// Start from this preset, such as original [default: default, but in a window what the scene's key opens]
    #[arg(long, value_name = "NAME")]
    pub preset: Option<String>,
    /// Set a parameter to a TOML value or a bare word; may be repeated
    #[arg(long = "set", value_name = "KEY=VALUE")]
    pub sets: Vec<String>,
    /// The random seed [default: 0, but a window draws one]
    #[arg(long, value_name = "N", value_parser = whole(0, u64::MAX), allow_negative_numbers = true)]
    pub seed: Option<u64>,
    /// Take the level from this map: rows of # and ., Moving AI's .map, or Tiled's .tmx
    #[arg(long, value_name = "FILE")]
    pub map: Option<PathBuf>,
}

impl SetupArgs {
    pub fn request(&self, what: &Path) -> Request {
        let Self { preset, sets, seed, map } = self;
        Request {
            what: what.into(),
            preset: preset.clone(),
            sets: sets.clone(),
            seed: *seed,
            map: map.clone(),
            ..Request::default()
        }
    }
}

/// How long a run without a window goes on.
#[derive(Args)]
pub struct TickLimit {
    /// Stop at this tick, unless the game ends first [default: the file's, else 600 for steering
    /// and 1,000,000 for a game, or that many past a later event]
    #[arg(long, value_name = "N", value_parser = whole(0, u64::MAX), allow_negative_numbers = true)]
    pub ticks: Option<u64>,
}

/// What to run it on. None of this changes a result.
#[derive(Args)]
pub struct ExecutionArgs {
    /// How many threads step the scene [default: one for each core]
    #[arg(long, value_name = "N", value_parser = whole(1, 1024), allow_negative_numbers = true)]
    threads: Option<u64>,
    /// The flock's instruction set, such as avx2 or scalar [default: the widest]
    #[arg(long, value_name = "LEVEL", value_parser = simd_level)]
    simd: Option<SimdLevel>,
}

impl ExecutionArgs {
    pub fn simd(&self) -> SimdLevel {
        self.simd.unwrap_or_default()
    }

    pub fn threads(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        self.threads.map_or_else(cores, |threads| threads as usize)
    }

    pub fn thread_pool(&self) -> Result<ThreadPool, Failure> {
        thread_pool(self.threads())
    }
}

pub fn thread_pool(threads: usize) -> Result<ThreadPool, Failure> {
    ThreadPoolBuilder::new()
        .num_threads(threads)
        .thread_name(|index| format!("step-{index}"))
        .build()
        .map_err(Failure::starting_threads)
}

/// A parser whose error says what is allowed.
pub fn whole(min: u64, max: u64) -> impl Fn(&str) -> Result<u64, String> + Clone {
    move |text| {
        let number =
            text.replace('_', "").parse().ok().filter(|number| (min..=max).contains(number));
        number.ok_or_else(|| match max {
            u64::MAX => format!("it must be a whole number, {min} or more"),
            _ => format!("it must be a whole number from {min} to {max}"),
        })
    }
}

fn simd_level(name: &str) -> Result<SimdLevel, String> {
    let levels = SimdLevel::available();
    names::find("instruction set on this processor called", name, &levels, |level| level.name())
        .copied()
}

fn frame_rate(text: &str) -> Result<f64, &'static str> {
    parse_frame_rate(text.trim()).ok_or("it must be a number from 0.000001 to 1e9")
}
