//! `steerlab params WHAT`

use clap::Args;

use super::arguments::{Machine, What};
use super::failure::Failure;
use super::output;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    what: What,
    // Accepted so that any `run` command's options for WHAT can be pasted here.
    #[command(flatten)]
    _machine: Machine,
}

pub fn print(arguments: &Arguments) -> Result<(), Failure> {
    output::print(arguments.what.load()?)
}
