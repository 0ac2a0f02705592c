//! `steerlab params WHAT`

use clap::Args;

use super::failure::Failure;
use super::options::{ExecutionArgs, ScenarioArgs};
use super::terminal;
use crate::lab::scenario::Scenario;

const EXAMPLES: &str = "\
Examples:
  steerlab params hunt
  steerlab params steering --preset original > mine.toml     then: steerlab mine.toml
  steerlab params hunt-lesson > mine.toml                    that lesson's exercise";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    what: ScenarioArgs,
    // Accepted so that any `run` command's options for WHAT can be pasted here.
    #[command(flatten)]
    _execution: ExecutionArgs,
}

pub fn print(arguments: &Arguments) -> Result<(), Failure> {
    if let Some(text) = arguments.what.request()?.short_file() {
        return terminal::print(text);
    }
    // This is for editing, which would make a saved checksum wrong.
    terminal::print(Scenario { checksum: None, ..arguments.what.load()? })
}
