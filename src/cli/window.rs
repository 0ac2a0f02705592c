//! `steerlab [WHAT]`

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use rayon::ThreadPool;

use super::device::DeviceArgs;
use super::failure::Failure;
use super::options::{ExecutionArgs, ScenarioArgs};
use super::output_file::{OutputFile, check_distinct};
use super::picture::ThemeArgs;
use super::terminal::interrupt_flag;
use crate::app::{self, FileWatch, Options};
use crate::lab::scenario::{Detail, Scenario};
use crate::lab::sim::{Drawings, Play, Playable};
use crate::model::frame::Theme;

#[derive(Args)]
#[group(skip)]
pub struct Arguments {
    #[command(flatten)]
    what: ScenarioArgs,
    /// Save the run that the window closes on, so that it can be played again
    #[arg(long, value_name = "FILE.toml")]
    record: Option<PathBuf>,
    #[command(flatten)]
    theme: ThemeArgs,
    #[command(flatten)]
    execution: ExecutionArgs,
    #[command(flatten)]
    device: DeviceArgs,
}

pub fn open(
    Arguments { what, record, theme, execution, device }: &Arguments,
) -> Result<(), Failure> {
    let ((request, scenario), simd, pool) =
        (what.load_for_window()?, execution.simd(), execution.thread_pool()?);
    let watch = FileWatch::new(request, &scenario);
    let drawings = Drawings::default();
    let (starts_on_gpu, noted) = (device.wants_gpu(), drawings.clone());
    let options = Options {
        theme: theme.theme,
        starts_on_gpu,
        recorder: None,
        watch,
        drawings: Some(drawings.clone()),
    };
    let build = move |scenario| move || Play::new(scenario, simd).noting_edits_in(noted);
    let Some(path) = record else { return show_with(build(scenario), pool, options) };

    // Whatever can fail without the window fails before it.
    let failed = Failure::writing_to(path);
    check_distinct(what.inputs(), &[("--record", Some(path))])?;
    let file = scenario
        .to_file(Detail::WithHelp)
        .and_then(|_| OutputFile::create(path))
        .map_err(&failed)?;

    let (mut file, mut saved) = (Some(file), Ok(()));
    let save = &mut |run: Scenario| {
        saved = file.take().map_or(Ok(()), |mut file| {
            run.to_file(Detail::WithHelp)
                .and_then(|text| file.write_all(text.as_bytes()))
                .map_err(&failed)?;
            file.finish().map(|()| drawings.note_saved(&*run.with_events_applied().params))
        });
    };
    let shown = show_with(build(scenario), pool, Options { recorder: Some(save), ..options });
    saved.and(shown)
}

pub fn show<S: Playable>(
    build: impl FnOnce() -> S + Send + 'static,
    pool: ThreadPool,
    theme: Theme,
) -> Result<(), Failure> {
    show_with(build, pool, Options { theme, ..Options::default() })
}

fn show_with<S: Playable>(
    build: impl FnOnce() -> S + Send + 'static,
    pool: ThreadPool,
    options: Options,
) -> Result<(), Failure> {
    app::open(build, pool, options, interrupt_flag)
        .map_err(|error| Failure::Failed(error.to_string()))
}
