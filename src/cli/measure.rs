//! `steerlab measure TRACKS`

use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use super::failure::Failure;
use super::options::{ExecutionArgs, SetupArgs, TrackArgs};
use super::output_file::{OutputFile, check_distinct, finish_after};
use super::picture::{SharedRenderer, StillArgs, take_picture};
use super::plot::PlotArgs;
use super::{terminal, window};
use crate::lab::measure::{
    self, BODY, KnownLengths, LINK, MeasuredFrame, Recording, Series, TrackPlayer,
};
use crate::lab::scenario::{MeasuresWriter, Scenario};
use crate::lab::tracks::{Scope, TrackOptions, Tracks};
use crate::scenes::steering::{INFO, SteeringConfig};
use crate::text::input::InputError;
use crate::text::table::TableSource;

const EXAMPLES: &str = "\
Examples:
  steerlab measure fish.csv --fps 25 --out measures.csv --plot fish.svg
  steerlab measure walkers.txt --columns tick=1,id=2,x=3,y=4 --fps 25 --show
  steerlab measure fish.csv --fps 25 --set flock.radius=40 --beside model.csv --plot both.svg
  steerlab measure trace.csv --preset vicsek     in a world that wraps";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("preset", |arg| arg.help("Measure in the world of this preset, with its radii")))]
#[command(mut_arg("seed", |arg| arg.hide(true)))]
#[command(mut_arg("png", |arg| arg.help("Save a picture of the tracks, as --show has them")))]
pub struct Arguments {
    /// A trace, or a table of positions from a tracker or a simulator
    tracks: PathBuf,
    #[command(flatten)]
    reading: TrackArgs,
    /// Write a row for each frame here [default: standard output, unless --show]
    #[arg(long, value_name = "FILE.csv")]
    out: Option<PathBuf>,
    #[command(flatten)]
    plot: PlotArgs,
    /// Plot the measures of this trace too, such as a model's; may be repeated
    #[arg(long, value_name = "FILE.csv", requires = "plot")]
    beside: Vec<PathBuf>,
    /// Play the tracks in the window
    #[arg(long)]
    show: bool,
    /// Measure in the world of this scenario file, with its radii and groups
    #[arg(long, value_name = "FILE.toml")]
    scenario: Option<PathBuf>,
    #[command(flatten)]
    tuning: SetupArgs,
    #[command(flatten)]
    still: StillArgs,
    #[command(flatten)]
    execution: ExecutionArgs,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let Arguments { tracks, out, plot, beside, show, still: StillArgs { picture, ticks }, .. } =
        arguments;
    let what = arguments.scenario.as_deref().unwrap_or(INFO.name.as_ref());
    let scenario = Scenario::load(&arguments.tuning.request(what))?;
    let other_scene = || {
        InputError::at("--scenario", format!("it must be of steering, not {}", scenario.scene.name))
    };
    let config = SteeringConfig::of(&*scenario.params).ok_or_else(other_scene)?;

    // A preset or a scenario is a whole world, with its lengths.
    let sets = arguments.tuning.sets.iter().map(|it| scenario.change(it));
    let sets = sets.collect::<Result<Vec<_>, _>>()?;
    let has_world = arguments.scenario.is_some()
        || arguments.tuning.preset.is_some()
        || arguments.tuning.map.is_some();
    let [body, link] =
        [BODY, LINK].map(|key| has_world || sets.iter().any(|it| it.declaration().key == key));
    let known = KnownLengths { body, link };

    // Whatever can fail without the tracks fails before they are read.
    let outputs = [("--out", out), ("--plot", &plot.plot), ("--png", &picture.png)];
    let outputs = outputs.map(|(flag, path)| (flag, path.as_deref()));
    let inputs =
        beside.iter().chain([tracks]).chain(&arguments.scenario).chain(&arguments.tuning.map);
    check_distinct(inputs.map(PathBuf::as_path), &outputs)?;
    let plot_output = plot.prepare(&measure::names())?;
    let mut file =
        out.as_deref().map(OutputFile::create).transpose().map_err(Failure::writing_file(out))?;
    let renderer = SharedRenderer::default();
    let (png_output, pool) = (picture.prepare(&renderer)?, arguments.execution.thread_pool()?);

    // The rows wait here, so that a fault late in the file leaves no half of a table.
    let spooling = |error| Failure::writing("a temporary file", error);
    let spool = tempfile::tempfile().and_then(|it| MeasuresWriter::new(it, &measure::names()));
    let mut table = spool.map_err(spooling)?;
    let (series, recording) = pool.install(|| {
        let tracks = survey(tracks, &arguments.reading.options())?;
        let others: Vec<_> = beside
            .iter()
            .map(|it| survey(it, &TrackOptions::default()))
            .collect::<Result<_, _>>()?;
        let own = known.for_file(&tracks);
        let mut plotted = plot_output.iter().flat_map(|it| it.chosen());
        if let Some((name, key)) = plotted.find_map(|it| Some((it, own.lacking(it, config)?))) {
            let problem =
                format!("{name} needs a length in the file's units; give --set {key}=LENGTH");
            return Err(InputError::at("--plot-only", problem).into());
        }
        terminal::print_remarks(&[measure::remark_on_radii(own, config)]);
        let mut recording = (*show || picture.png.is_some()).then(|| Recording::new(&tracks));
        let first = series_of(&tracks, config, known, |it| {
            recording.as_mut().map(|recording| recording.add(it)).transpose()?;
            table.record(it.frame.tick, it.measures).map_err(spooling)
        })?;
        let mut series = vec![first];
        for other in &others {
            series.push(series_of(other, config, known, |_| Ok(()))?);
        }
        Ok::<_, Failure>((series, recording))
    })?;
    let mut rows = table.finish().and_then(|mut it| it.rewind().map(|()| it)).map_err(spooling)?;

    let plotted =
        plot_output.map(|it| it.draw(|choice| measure::figure(&series, choice))).transpose()?;
    let mut player = recording.map(|it| TrackPlayer::new(it, &series[0], scenario.clone()));
    let pictured = match player.take_if(|_| png_output.is_some()) {
        Some(player) => take_picture(png_output, || player, ticks.unwrap_or(u64::MAX), &pool)?,
        None => None,
    };
    let mut copy_to = |out: &mut dyn Write| io::copy(&mut rows, out).and_then(|_| out.flush());
    let written = match &mut file {
        Some(file) => copy_to(file).map_err(Failure::writing_file(out)),
        None if *show || terminal::is_taken(&outputs) => Ok(()),
        None => copy_to(&mut io::stdout().lock()).map_err(|it| Failure::writing("the output", it)),
    };
    finish_after(written, [file, plotted, pictured].into_iter().flatten())?;
    player.map_or(Ok(()), |player| window::show(move || player, pool, picture.theme.theme))
}

fn survey(path: &Path, options: &TrackOptions) -> Result<Tracks<'static>, InputError> {
    let spinner = terminal::spinner("reading");
    let tracks = Tracks::survey(TableSource::open(path, u64::MAX)?, options, Scope::Whole)?;
    drop(spinner);
    terminal::print_remarks(std::slice::from_ref(&tracks.reading));
    terminal::print_remarks(&tracks.remarks);
    Ok(tracks)
}

/// Measures every frame, and passes each to `visit` too.
fn series_of(
    tracks: &Tracks,
    config: &SteeringConfig,
    known: KnownLengths,
    mut visit: impl FnMut(&MeasuredFrame) -> Result<(), Failure>,
) -> Result<Series, Failure> {
    let (mut series, progress) = (Series::new(tracks), terminal::bar("row", tracks.sightings()));
    measure::for_each_frame(tracks, config, known, |measured| {
        progress.inc(measured.frame.sightings.len() as u64);
        series.add(&measured);
        visit(&measured)
    })?;
    Ok(series)
}
