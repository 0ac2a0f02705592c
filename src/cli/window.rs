//! `steerlab [WHAT]`

use clap::Args;
use rayon::ThreadPool;

use super::arguments::{Machine, What};
use super::failure::Failure;
use crate::app;
use crate::sim::{Play, Subject};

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
    show(move || Play::new(scenario, simd), machine.thread_pool()?)
}

pub fn show<S: Subject>(
    build: impl FnOnce() -> S + Send + 'static,
    pool: ThreadPool,
) -> Result<(), Failure> {
    app::open(build, pool).map_err(|error| Failure::Failed(error.to_string()))
}
