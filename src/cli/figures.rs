//! The pictures of `steerlab run`: `--png` and `--gif`, and what is in them.

use std::path::PathBuf;

use clap::{ArgGroup, Args};
use steerlab::SimdLevel;

use super::failure::Failure;
use super::options::whole;
use super::output_file::OutputFile;
use super::picture::{GifOutput, PictureArgs, PngOutput, SharedRenderer};
use crate::lab::scenario::Scenario;
use crate::lab::sim::{Report, Run, Stills};
use crate::text::input::InputError;

#[derive(Args)]
#[group(skip)]
#[command(group = ArgGroup::new("figure").args(["png", "gif"]).multiple(true))]
pub struct FigureArgs {
    /// Save an animation of the run, at its real speed
    #[arg(long, value_name = "FILE")]
    pub gif: Option<PathBuf>,
    #[command(flatten)]
    pub picture: PictureArgs,
    /// Leave the title, the caption and the scoreboard out of the picture and the animation
    #[arg(long, requires = "figure")]
    bare: bool,
    /// Show this agent's reason, and its arrows, diagram or plan, in them. The hunter, the ghost and the frog are 0
    #[arg(long, value_name = "ID", requires = "figure", value_parser = whole(0, u32::MAX.into()), allow_negative_numbers = true)]
    select: Option<u64>,
    /// Begin the animation at this tick. Without --ticks, the picture is of this tick too
    #[arg(long, value_name = "TICK", requires = "figure", value_parser = whole(0, u64::MAX), allow_negative_numbers = true)]
    from: Option<u64>,
}

impl FigureArgs {
    /// Makes `scenario` show the agent that was asked for, if it ever has one with that id.
    pub fn select_in(&self, scenario: &mut Scenario, simd: SimdLevel) -> Result<(), InputError> {
        let Some(id) = self.select else { return Ok(()) };
        scenario.presentation.selected = Some(id as u32);
        let has_agent = |scenario: &Scenario| {
            let (run, mut stills) = (Run::new(scenario, simd), Stills::new(scenario));
            stills.observe(&run);
            stills.report(&run).frame.inspection.is_some()
        };
        // A restart may bring more.
        if scenario.events.iter().any(|it| it.event.restarts()) || has_agent(scenario) {
            return Ok(());
        }
        let problem =
            format!("this run has no agent {id}; the ids count from 0, as in its --trace");
        Err(InputError::at("--select", problem))
    }
}

/// Files and an OpenGL context that are ready for a run.
pub struct Figures<'a> {
    png: Option<PngOutput<'a>>,
    gif: Option<GifOutput<'a>>,
    from: u64,
    /// Whether the picture is of that tick, and not of the last.
    is_png_at_from: bool,
    files: Vec<OutputFile>,
}

impl<'a> Figures<'a> {
    /// `ticks` is the limit that the command line gives.
    pub fn prepare(
        arguments: &'a FigureArgs,
        scenario: &Scenario,
        ticks: Option<u64>,
        every: u64,
        renderer: &'a SharedRenderer,
    ) -> Result<Self, Failure> {
        let FigureArgs { gif, picture, bare, from, .. } = arguments;
        let last = scenario.last_tick(ticks);
        if let Some(from) = from.filter(|&from| from > last) {
            let problem =
                format!("tick {from} is after the run's last, {last}; --ticks raises that");
            return Err(InputError::at("--from", problem).into());
        }
        let png = picture.prepare(renderer)?;
        let open_gif = |path| GifOutput::prepare(path, picture, every, scenario.scene, renderer);
        let gif = gif.as_deref().map(open_gif).transpose()?;
        if *bare {
            renderer.offscreen_renderer(picture)?.make_bare();
        }
        let is_png_at_from = from.is_some() && ticks.is_none();
        Ok(Self { png, gif, from: from.unwrap_or(0), is_png_at_from, files: Vec::new() })
    }

    pub fn is_any_wanted(&self) -> bool {
        self.png.is_some() || self.gif.is_some()
    }

    /// Whether a picture of `tick` is wanted, if that is the last or one that `next_stop` gave.
    pub fn wants(&self, tick: u64, is_last: bool) -> bool {
        tick >= self.from
            && (self.gif.is_some() || (self.png.is_some() && (self.is_png_at_from || is_last)))
    }

    /// The next tick after `tick` that a picture may be wanted of, unless the run ends first.
    pub fn next_stop(&self, tick: u64) -> u64 {
        match &self.gif {
            _ if tick < self.from => self.from,
            Some(gif) => tick.saturating_add(gif.stride),
            None => u64::MAX,
        }
    }

    /// Takes a picture that was wanted. It lasts for `ticks`, which are 0 for the last.
    pub fn add(&mut self, report: &Report, ticks: u64) -> Result<(), Failure> {
        if let Some(gif) = &mut self.gif {
            gif.add(report, if ticks == 0 { gif.stride } else { ticks })?;
        }
        let png = self.png.take_if(|_| self.is_png_at_from || ticks == 0);
        self.files.extend(png.map(|png| png.take(report)).transpose()?);
        Ok(())
    }

    /// Returns the files, written but not yet renamed into place. `last` is the run's last tick.
    pub fn finish(mut self, last: u64) -> Result<Vec<OutputFile>, Failure> {
        if last < self.from {
            let problem = format!("the game ends at tick {last}, before tick {}", self.from);
            return Err(InputError::at("--from", problem).into());
        }
        self.files.extend(self.gif.map(GifOutput::finish).transpose()?);
        Ok(self.files)
    }
}
