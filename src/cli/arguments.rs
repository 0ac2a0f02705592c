//! The commands. The doc comments are the `--help`.

use std::path::Path;

use clap::{CommandFactory, Parser};

use super::{bench, compare, diff, measure, params, route, run, trials, window};
use crate::scenes::SCENES;
use crate::text::input::InputError;
use crate::text::names;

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
  steerlab measure fish.csv --fps 25 --plot fish.svg
  steerlab --map dungeon.tmx                 a crowd on a level of your own
  steerlab route arena.map --queries arena.map.scen --png routes.png
  steerlab compare                           against the originals; --show to watch
  steerlab diff a.toml b.toml                the first tick that differs; --show to watch
  steerlab hunt-lesson                       or steering-, frogger- or routes-lesson
  steerlab bench                             how large a flock this machine can run
  steerlab params steering > mine.toml       then: steerlab mine.toml

Exit codes: 0 done, 1 failed or differs, 2 bad arguments or input.";

/// Watch, play, inspect and measure classic game AI.
///
/// Without a command, it opens the window.
#[derive(Parser)]
#[command(name = "steerlab", version, propagate_version = true, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
pub struct Arguments {
    #[command(subcommand)]
    pub subcommand: Option<Subcommand>,
    #[command(flatten)]
    pub window: window::Arguments,
}

impl Arguments {
    /// For `--help`, `--version` and whatever clap refuses, this ends the program.
    pub fn read() -> Result<Self, InputError> {
        let words = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
        check_command(&Vec::from_iter(words))?;
        Ok(Self::parse())
    }
}

/// clap would take a command that is misspelt or misplaced for a WHAT, and complain of that.
fn check_command(words: &[String]) -> Result<(), InputError> {
    let program = Arguments::command();
    let commands = || program.get_subcommands().map(clap::Command::get_name).chain(["help"]);
    let is_command = |word: &str| commands().any(|command| command == word);
    let Some(first) = words.first().filter(|first| !is_command(first)) else { return Ok(()) };

    let is_late = |[before, word]: &&[String; 2]| is_command(word) && !before.starts_with('-');
    if let Some([_, command]) = words.array_windows().find(is_late) {
        return Err(InputError::new(format!("`{command}` must come first: steerlab {command} …")));
    }
    let hint = names::suggestion(first, commands());
    let is_bare = first.chars().all(char::is_alphanumeric) && !Path::new(first).exists();
    let is_like_a_scene =
        !names::suggestion(first, SCENES.iter().map(|scene| scene.name)).is_empty();
    if is_bare && !hint.is_empty() && !is_like_a_scene {
        return Err(InputError::new(format!("there is no command `{first}`{hint}")));
    }
    Ok(())
}

#[derive(clap::Subcommand)]
pub enum Subcommand {
    /// Run a scene without a window, and report on it
    Run(run::Arguments),
    /// Run many seeds, and compare values of parameters
    Trials(trials::Arguments),
    /// Measure the tracks of a tracker or a simulator, frame by frame
    Measure(measure::Arguments),
    /// Find the shortest routes through a level, for bodies of any size
    Route(route::Arguments),
    /// Check our simulation against recordings of the originals, or a trace against our rules
    Compare(compare::Arguments),
    /// Find the first tick at which two runs differ
    Diff(diff::Arguments),
    /// Measure how fast this machine steps and draws a flock
    Bench(bench::command::Arguments),
    /// Print a scenario file with every parameter and rule explained
    Params(params::Arguments),
}
