//! The arguments, and those that several subcommands share. The doc comments are the `--help`.

use std::path::{Path, PathBuf};

use clap::{Args, Parser};
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::failure::Failure;
use super::{bench, compare, params, run, trials, window};
use crate::ai::flock::SimdLevel;
use crate::names;
use crate::scenario::{InputError, Request, Scenario};

const EXAMPLES: &str = "\
Examples:
  steerlab                                   open the window
  steerlab --preset original                 the C++ program, quirks included
  steerlab --set count=2000 --set behaviour=flock+flee
  steerlab run steering --preset swarm --ticks 20 --json
  steerlab run steering --trace flock.csv --every 10 --png flock.png
  steerlab pacman --record game.toml         then: steerlab game.toml
  steerlab run game.toml --gif game.gif --size 800x500
  steerlab trials hunt --runs 500 --vary flee_chance=0,0.1 --out hunts.csv
  steerlab compare                           against the originals; --show to watch
  steerlab bench                             how large a flock this machine can run
  steerlab params steering > mine.toml       then: steerlab mine.toml

Exit codes: 0 done, 1 failed or differs, 2 bad arguments or input.";

/// Watch, play, inspect and measure classic game AI.
///
/// Without a command, it opens the window.
#[derive(Parser)]
#[command(name = "steerlab", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
pub struct Arguments {
    #[command(subcommand)]
    pub subcommand: Option<Subcommand>,
    #[command(flatten)]
    pub window: window::Arguments,
}

#[derive(clap::Subcommand)]
pub enum Subcommand {
    /// Run a scene without a window, and report on it
    Run(run::Arguments),
    /// Run many seeds, and compare values of parameters
    Trials(trials::Arguments),
    /// Check our simulation against recordings of the originals, or a trace against our rules
    Compare(compare::Arguments),
    /// Measure how fast this machine steps and draws a flock
    Bench(bench::Arguments),
    /// Print a scenario file with every parameter explained
    Params(params::Arguments),
}

/// What to run.
#[derive(Args)]
pub struct What {
    /// A scene (steering, hunt, pacman or frogger), or a scenario file
    #[arg(default_value = crate::scenes::SCENES[0].name)]
    what: PathBuf,
    #[command(flatten)]
    tuning: Tuning,
    /// Start with the vehicles of this trace's first tick
    #[arg(long, value_name = "FILE.csv")]
    start: Option<PathBuf>,
}

impl What {
    pub fn load(&self) -> Result<Scenario, InputError> {
        Scenario::load(&self.request())
    }

    pub fn request(&self) -> Request {
        Request { start: self.start.clone(), ..self.tuning.request(&self.what) }
    }

    /// The files that may be read.
    pub fn inputs(&self) -> impl Iterator<Item = &Path> {
        std::iter::once(&self.what).chain(&self.start).map(PathBuf::as_path)
    }
}

/// How a scene is set up.
#[derive(Args)]
pub struct Tuning {
    /// Start from this preset (steering: default, original, swarm; frogger: default, rush-hour)
    #[arg(long, value_name = "NAME")]
    pub preset: Option<String>,
    /// Set a parameter to a TOML value or a bare word; may be repeated
    #[arg(long = "set", value_name = "KEY=VALUE")]
    pub sets: Vec<String>,
    /// The random seed [default: 0, but a window draws one]
    #[arg(long, value_name = "N", value_parser = whole(0, u64::MAX), allow_negative_numbers = true)]
    pub seed: Option<u64>,
}

impl Tuning {
    pub fn request(&self, what: &Path) -> Request {
        let Self { preset, sets, seed } = self;
        Request {
            what: what.into(),
            preset: preset.clone(),
            sets: sets.clone(),
            seed: *seed,
            start: None,
        }
    }
}

/// How long a run without a window goes on.
#[derive(Args)]
pub struct Length {
    /// Stop at this tick, unless the game ends first [default: the file's, else 600 for steering
    /// and 1,000,000 for a game]
    #[arg(long, value_name = "N", value_parser = whole(0, u64::MAX), allow_negative_numbers = true)]
    pub ticks: Option<u64>,
}

/// What to run it on. None of this changes a result.
#[derive(Args)]
pub struct Machine {
    /// How many threads step the scene [default: one for each core]
    #[arg(long, value_name = "N", value_parser = whole(1, 1024), allow_negative_numbers = true)]
    threads: Option<u64>,
    /// The flock's instruction set, such as avx2 or scalar [default: the widest]
    #[arg(long, value_name = "LEVEL", value_parser = simd_level)]
    simd: Option<SimdLevel>,
}

impl Machine {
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
