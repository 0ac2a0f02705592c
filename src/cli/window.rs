//! `steerlab [WHAT]`

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use rayon::ThreadPool;

use super::failure::Failure;
use super::options::{ExecutionArgs, ScenarioArgs};
use super::output_file::{OutputFile, check_distinct};
use super::terminal::interrupt_flag;
use crate::app::{self, Recorder};
use crate::scenario::{Detail, Scenario};
use crate::sim::{Play, Playable};

#[derive(Args)]
#[group(skip)]
pub struct Arguments {
    #[command(flatten)]
    what: ScenarioArgs,
    /// Save the run that the window closes on, so that it can be played again
    #[arg(long, value_name = "FILE.toml")]
    record: Option<PathBuf>,
    #[command(flatten)]
    execution: ExecutionArgs,
}

pub fn open(Arguments { what, record, execution }: &Arguments) -> Result<(), Failure> {
    let (scenario, simd, pool) =
        (what.load_for_window()?, execution.simd(), execution.thread_pool()?);
    let Some(path) = record else { return show(move || Play::new(scenario, simd), pool) };

    // Whatever can fail without the window fails before it.
    let failed = Failure::writing_to(path);
    check_distinct(what.inputs(), &[("--record", Some(path))])?;
    let file = scenario
        .to_file(Detail::Everything)
        .and_then(|_| OutputFile::create(path))
        .map_err(&failed)?;

    let (mut file, mut saved) = (Some(file), Ok(()));
    let save = &mut |run: Scenario| {
        saved = file.take().map_or(Ok(()), |mut file| {
            run.to_file(Detail::Everything)
                .and_then(|text| file.write_all(text.as_bytes()))
                .map_err(&failed)?;
            file.finish()
        });
    };
    let recorder = Recorder { interrupted: interrupt_flag()?, save };
    let shown = app::open(move || Play::new(scenario, simd), pool, Some(recorder));
    saved?;
    shown.map_err(|error| Failure::Failed(error.to_string()))
}

pub fn show<S: Playable>(
    build: impl FnOnce() -> S + Send + 'static,
    pool: ThreadPool,
) -> Result<(), Failure> {
    app::open(build, pool, None).map_err(|error| Failure::Failed(error.to_string()))
}
