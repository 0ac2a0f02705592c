//! The commands. The doc comments are the `--help`.

use clap::Parser;

use super::{bench, compare, params, run, trials, window};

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
