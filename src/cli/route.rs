//! `steerlab route LEVEL --queries Q`

use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use steerlab::route::Level;

use super::failure::Failure;
use super::options::{self, ExecutionArgs, SetupArgs};
use super::output_file::{OutputFile, check_distinct, finish_after};
use super::picture::{PictureArgs, SharedRenderer};
use super::terminal;
use crate::lab::maps::{self, Map};
use crate::lab::routes::{self, Answers, Ground, read_queries};
use crate::scenes::steering::{MAX_VALUE, SteeringConfig};
use crate::text::input::InputError;
use crate::text::table::parse_number;

const EXAMPLES: &str = "\
Examples:
  steerlab route arena.map --queries arena.map.scen --json
  steerlab route level.toml --queries queries.csv --out routes.csv --png routes.png
  steerlab route dungeon.tmx --queries queries.csv --radius 0.4

On a map, a cell is one unit, with x to the right and y down from the top left corner.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("png", |arg| arg.help("Save a picture of the level and the routes")))]
pub struct Arguments {
    /// A map (rows of # and ., Moving AI's .map, or Tiled's .tmx), or a scenario file
    level: PathBuf,
    /// A table of from_x,from_y,to_x,to_y and perhaps radius, or Moving AI's .scen
    #[arg(long, value_name = "FILE")]
    queries: PathBuf,
    /// The radius of the body, for a query that gives none
    #[arg(long, value_name = "R", default_value_t = 0.0, value_parser = radius, allow_negative_numbers = true)]
    radius: f32,
    /// Write a row for each query, with its route
    #[arg(long, value_name = "FILE.csv")]
    out: Option<PathBuf>,
    /// Print the routes as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    picture: PictureArgs,
    #[command(flatten)]
    tuning: SetupArgs,
    #[command(flatten)]
    execution: ExecutionArgs,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let Arguments { level, queries, radius, out, json, picture, tuning, execution } = arguments;
    let outputs = [("--out", out.as_deref()), ("--png", picture.png.as_deref())];
    check_distinct(
        [level, queries].into_iter().chain(&tuning.map).map(PathBuf::as_path),
        &outputs,
    )?;
    let (pool, began) = (execution.thread_pool()?, Instant::now());
    let (ground, reading) = (pool.install(|| read_ground(arguments))?, began.elapsed());
    let queries = read_queries(queries, *radius, ground.map_size)?;

    // Whatever can fail without the searches fails before them.
    let file =
        out.as_deref().map(OutputFile::create).transpose().map_err(Failure::writing_file(out))?;
    let renderer = SharedRenderer::default();
    let png_output = picture.prepare(&renderer)?;

    let bar = terminal::bar("route", queries.len() as u64);
    bar.tick();
    let answers =
        pool.install(|| Answers::find(&ground.level, queries, |count| bar.inc(count as u64)));
    bar.finish_and_clear();
    let mut answers = answers.map_err(|error| InputError::at(level.display(), error))?;
    answers.building += reading;

    let table =
        file.map(|it| answers.write_table(it)).transpose().map_err(Failure::writing_file(out))?;
    let png = png_output
        .map(|it| it.take(&pool.install(|| routes::picture(&ground, &answers))))
        .transpose()?;
    let text = if *json { answers.json().to_string() } else { answers.to_string() };
    finish_after(terminal::report(text, &outputs), table.into_iter().chain(png))
}

fn read_ground(Arguments { level: path, tuning, .. }: &Arguments) -> Result<Ground, InputError> {
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    if maps::is_map(path) {
        if tuning.preset.is_some() || tuning.map.is_some() || !tuning.sets.is_empty() {
            return Err(InputError::new(
                "--preset, --set and --map change a scenario, and the level is a map",
            ));
        }
        let map = Map::read(path)?;
        terminal::print_remarks(&map.remarks);
        let world = map.world().map_err(|error| InputError::at(path.display(), error))?;
        return Ok(Ground { name, level: Level::new(world), map_size: Some(map.size) });
    }
    let mut scenario = options::load(&tuning.request(path))?;
    // A saved run's level is as it was left, and any other's as it begins.
    let is_saved = scenario.saved_at().is_some();
    scenario.events.retain(|it| is_saved || it.tick == 0);
    let scenario = scenario.with_events_applied();
    let no_level = || {
        InputError::at(
            path.display(),
            format!("{} has no level; steering does", scenario.scene.name),
        )
    };
    let world = SteeringConfig::of(&*scenario.params).ok_or_else(no_level)?.world();
    Ok(Ground { name, level: Level::new(world), map_size: None })
}

fn radius(text: &str) -> Result<f32, String> {
    let number = parse_number(text).filter(|it| (0.0..=MAX_VALUE).contains(it));
    number
        .map(|it| it as f32 + 0.0)
        .ok_or_else(|| format!("it must be a number from 0 to {MAX_VALUE}"))
}
