//! `steerlab [WHAT]`

use clap::Args;

use super::arguments::{Machine, What};
use super::failure::Failure;
use crate::app;
use crate::sim::Play;

#[derive(Args)]
#[group(skip)]
pub struct Arguments {
    #[command(flatten)]
    what: What,
    #[command(flatten)]
    machine: Machine,
}

pub fn open(Arguments { what, machine }: &Arguments) -> Result<(), Failure> {
    let (scenario, simd) = (what.load()?, machine.simd());
    app::open(move || Play::new(scenario, simd), machine.thread_pool()?)
        .map_err(|error| Failure::Failed(error.to_string()))
}
