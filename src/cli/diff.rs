//! `steerlab diff A B`

use std::path::{Path, PathBuf};

use clap::Args;

use super::failure::Failure;
use super::options::{self, ExecutionArgs, whole};
use super::output_file::{check_distinct, finish_after};
use super::picture::{PictureArgs, SharedRenderer, take_picture};
use super::{terminal, window};
use crate::lab::scenario::{Request, Scenario};
use crate::lab::sim::{Diff, Ending, Feedback, Play};
use crate::text::input::InputError;

const EXAMPLES: &str = "\
Examples:
  steerlab diff mine.toml hunt                is my hunter the usual one?
  steerlab diff a.toml b.toml --seed 3 --show
  steerlab diff mine.toml hunt-answer         check a lesson's exercise

Exit codes: 0 the runs are the same, 1 they differ, 2 bad arguments or input.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("png", |arg| arg.help("Save a picture of both, at --ticks or else where they first differ")))]
pub struct Arguments {
    /// A scenario file, or the name of a scene or a lesson
    #[arg(value_name = "A.toml")]
    first: PathBuf,
    /// Another. If its name ends in `answer`, a difference is explained
    #[arg(value_name = "B.toml")]
    second: PathBuf,
    /// Open both in the window, on one timeline
    #[arg(long)]
    show: bool,
    /// Compare up to this tick [default: where the longer run stops]
    #[arg(long, value_name = "N", value_parser = whole(0, u64::MAX), allow_negative_numbers = true)]
    ticks: Option<u64>,
    /// The random seed of both [default: each file's own, else 0]
    #[arg(long, value_name = "N", value_parser = whole(0, u64::MAX), allow_negative_numbers = true)]
    seed: Option<u64>,
    /// Take the level of both from this map
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    #[command(flatten)]
    picture: PictureArgs,
    #[command(flatten)]
    execution: ExecutionArgs,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let Arguments { first, second, ticks, picture, execution, .. } = arguments;
    let both = [load(first, arguments)?, load(second, arguments)?];
    let outputs = [("--png", picture.png.as_deref())];
    check_distinct([&**first, second].into_iter().chain(arguments.map.as_deref()), &outputs)?;
    let renderer = SharedRenderer::default();
    let (png_output, pool, simd) =
        (picture.prepare(&renderer)?, execution.thread_pool()?, execution.simd());

    let ending = Ending::of(&both[0], *ticks).later(Ending::of(&both[1], *ticks));
    let progress = terminal::bar("tick", ending.last);
    let is_answer = second
        .file_stem()
        .is_some_and(|it| it.to_string_lossy().to_lowercase().ends_with("answer"));
    let feedback = is_answer.then(Feedback::default);
    let Diff { tick, differ, explanation } =
        pool.install(|| Diff::of(&both, &ending, feedback, simd, || progress.inc(1)));
    drop(progress);

    let names = [first, second].map(|path| path.display().to_string());
    let verdict = if differ { "first differ at" } else { "are the same, up to" };
    let report = format!("{} and {} {verdict} tick {tick}\n{explanation}", names[0], names[1]);
    let build = move || Play::of_pair(both, names, differ.then_some(tick), simd);
    let print = || terminal::report_comparison(&report, &outputs);
    if arguments.show && png_output.is_none() {
        print()?;
        window::show(build, pool, picture.theme.theme)?;
    } else {
        let picture = take_picture(png_output, build, ticks.unwrap_or(tick), &pool)?;
        finish_after(print(), picture)?;
    }
    if differ { Err(Failure::Differs) } else { Ok(()) }
}

fn load(what: &Path, Arguments { seed, map, .. }: &Arguments) -> Result<Scenario, InputError> {
    let mut scenario = options::load(&Request {
        what: what.into(),
        seed: *seed,
        map: map.clone(),
        ..Request::default()
    })?;
    // A window would draw one.
    scenario.seed.get_or_insert(0);
    Ok(scenario)
}
