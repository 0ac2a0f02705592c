//! A scenario is everything that decides a run: the scene, its parameters, the seed and the events.

mod decisions;
mod examples;
mod file;
mod lessons;
mod map;
mod measures;
mod migration;
mod presentation;
mod print;
mod request;
mod start;
mod sweep;
mod trace;

use std::sync::Arc;

pub use decisions::DecisionsWriter;
pub use examples::Example;
use file::ScenarioFile;
pub use measures::MeasuresWriter;
pub use presentation::{CameraCue, Presentation};
pub use print::Detail;
pub use request::Request;
pub use sweep::Sweep;
pub use trace::{Trace, TraceTick, TraceWriter};
#[cfg(target_family = "wasm")]
pub use {file::MAX_BYTES, lessons::LESSONS};

use crate::model::event::{Event, TimedEvent};
use crate::model::params::{Change, Value, parse_value};
use crate::scenes::steering::SteeringConfig;
use crate::scenes::{COUNT, ORIGINAL, Preset, SceneConfig, SceneInfo, Start};
use crate::text::input::{InputError, Remark};
use crate::text::names;

/// The newest version of the file format, and the one that is written.
const FORMAT: u64 = 2;

#[derive(Clone)]
pub struct Scenario {
    pub scene: &'static SceneInfo,
    pub preset: &'static Preset,
    /// As the preset has them.
    pub preset_params: Arc<dyn SceneConfig>,
    pub params: Box<dyn SceneConfig>,
    /// With `None`, a window draws a seed and the other commands use 0.
    pub seed: Option<u64>,
    pub ticks: Option<u64>,
    /// The checksum that a saved run had at `ticks`.
    pub checksum: Option<u64>,
    /// In the order that they happen.
    pub events: Vec<TimedEvent>,
    pub start: Option<Arc<Start>>,
    pub presentation: Presentation,
    /// Its place among the built-in lessons, if it is one.
    pub lesson: Option<usize>,
    /// Whether it is as a file of format 1 has it, with nothing else asked for.
    pub is_from_format_1: bool,
    /// About its rules, and what was dropped from an older file.
    pub warnings: Vec<Remark>,
}

impl Scenario {
    pub fn from_preset(scene: &'static SceneInfo, preset: &'static Preset) -> Self {
        let mut scenario = Self {
            scene,
            preset,
            preset_params: (scene.defaults)().into(),
            params: (scene.defaults)(),
            seed: None,
            ticks: None,
            checksum: None,
            events: Vec::new(),
            start: None,
            presentation: Presentation::default(),
            lesson: None,
            is_from_format_1: false,
            warnings: Vec::new(),
        };
        if preset.name == ORIGINAL {
            scenario.params.act_as_original();
        }
        // A preset may build on another, as any file does.
        let mut read = || {
            let file = ScenarioFile::parse(preset.name, preset.source)?;
            file.preset(scene)?
                .into_iter()
                .for_each(|it| scenario.params = Self::from_preset(scene, it).params);
            file.add_to(&mut scenario)
        };
        read().expect("a test loads every preset");
        Self { preset_params: scenario.params.clone().into(), ..scenario }
    }

    /// As a window opens it, where somebody may be only watching.
    pub fn for_window(scene: &'static SceneInfo, preset: &'static Preset) -> Self {
        let mut scenario = Self::from_preset(scene, preset);
        scenario.params.play_itself();
        scenario
    }

    /// Where a run without a window stops, unless its game ends first.
    pub fn last_tick(&self, asked: Option<u64>) -> u64 {
        let usual = self.scene.default_ticks;
        let late_event = self.events.last().map(|it| it.tick).filter(|&tick| tick >= usual);
        asked.or(self.ticks).unwrap_or(late_event.unwrap_or(0).saturating_add(usual))
    }

    /// What one `--set` asks for.
    pub fn change(&self, assignment: &str) -> Result<Change, InputError> {
        let form = || format!("`{}` must have the form KEY=VALUE", names::shorten(assignment));
        (assignment.split_once('=').ok_or_else(form))
            .and_then(|(key, value)| self.params.change(key, &parse_value(value)))
            .map_err(|problem| InputError::at("--set", problem))
    }

    pub fn set(&mut self, key: &str, value: &Value) -> Result<(), String> {
        let change = self.params.change(key, value)?;
        self.params.apply(&change);
        Ok(())
    }

    /// Changes what the run starts with. Another count discards a given start.
    pub fn tune(&mut self, change: &Change) {
        self.params.apply(change);
        if change.declaration().key == COUNT {
            self.start.take_if(|start| !self.params.fits(start));
        }
    }

    /// Its parameters, if it is a scene that can start from a trace.
    fn takes_start(&self) -> Result<&SteeringConfig, String> {
        let name = self.scene.name;
        SteeringConfig::of(&*self.params).ok_or_else(|| format!("{name} cannot start from a trace"))
    }

    /// What the user should be told of its rules and its start.
    pub fn remarks(&self) -> Vec<Remark> {
        let Some((start, config)) = self.start.as_ref().zip(self.takes_start().ok()) else {
            return self.warnings.clone();
        };
        start.remarks.iter().cloned().chain(start::misfit(start, &config.space())).collect()
    }

    fn set_start(&mut self, start: Start) -> Result<(), String> {
        self.set_counts(&start)?;
        self.start = Some(start.into());
        Ok(())
    }

    /// If this is a saved run, the tick that it was saved on and its checksum there.
    pub fn saved_at(&self) -> Option<(u64, u64)> {
        self.ticks.zip(self.checksum)
    }

    /// Whether it is a saved run that may end on another checksum through no fault of the user's.
    pub fn may_have_been_corrected(&self) -> bool {
        self.is_from_format_1 && !self.scene.is_game()
    }

    /// Keeps only the setup of a saved run. A script keeps its events.
    pub fn discard_saved_run(&mut self) {
        if self.saved_at().is_some() {
            (self.ticks, self.checksum, self.events) = (None, None, Vec::new());
        }
    }

    /// Sets the counts to those of a start's vehicles.
    pub fn set_counts(&mut self, start: &Start) -> Result<(), String> {
        self.params.counts_of(start)?.iter().for_each(|change| self.params.apply(change));
        Ok(())
    }

    /// The scene as its events leave it, with none of them left.
    pub fn with_events_applied(mut self) -> Self {
        for timed in std::mem::take(&mut self.events) {
            match timed.event {
                Event::Set(change) => self.tune(&change),
                other => self.params.apply_event(&other),
            }
        }
        let presentation =
            Presentation { title: self.presentation.title, ..Presentation::default() };
        Self { ticks: None, checksum: None, presentation, ..self }
    }

    /// The first thing before `last_tick` that the GPU cannot step, if there is any.
    pub fn gpu_lacks(&self, last_tick: u64) -> Option<String> {
        let mut params = self.params.clone();
        let mut ticks = self.events.chunk_by(|a, b| a.tick == b.tick).peekable();
        let mut tick = 0;
        loop {
            for TimedEvent { event, .. } in
                ticks.next_if(|it| it[0].tick == tick).into_iter().flatten()
            {
                params.apply_event(event);
            }
            if let Some(lack) = params.gpu_lacks() {
                return Some(if tick == 0 { lack } else { format!("{lack}, from tick {tick} on") });
            }
            tick = ticks.peek().map(|it| it[0].tick).filter(|&next| next < last_tick)?;
        }
    }

    pub fn check(&self) -> Result<(), InputError> {
        check(self.params.clone(), &self.events)
    }
}

/// Checks `params` together, and again after each tick of `events`.
pub fn check(mut params: Box<dyn SceneConfig>, events: &[TimedEvent]) -> Result<(), InputError> {
    params.check_live().and(params.check()).map_err(InputError::new)?;
    for on_one_tick in events.chunk_by(|a, b| a.tick == b.tick) {
        let last_restart = on_one_tick.iter().rposition(|timed| timed.event.restarts());
        for (index, TimedEvent { tick, event }) in on_one_tick.iter().enumerate() {
            let at_tick =
                |problem| InputError::at(format_args!("the event at tick {tick}"), problem);
            params.check_event(event).map_err(at_tick)?;
            params.apply_event(event);
            if Some(index) == last_restart {
                params.check().map_err(at_tick)?;
            }
        }
        let place = format_args!("the event at tick {}", on_one_tick[0].tick);
        params.check_live().map_err(|problem| InputError::at(place, problem))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_originals_and_the_swarm_give_every_value() {
        for scene in crate::scenes::SCENES {
            for preset in scene.presets.iter().filter(|it| [ORIGINAL, "swarm"].contains(&it.name)) {
                for declaration in (scene.defaults)().declarations() {
                    let line = format!("\n{} = ", declaration.key);
                    assert!(preset.source.contains(&line), "{} lacks{line}", preset.name);
                }
            }
        }
    }

    #[test]
    fn every_preset_loads_and_keeps_to_the_declared_ranges() {
        for scene in crate::scenes::SCENES {
            for preset in scene.presets {
                let params = Scenario::from_preset(scene, preset).params;
                params.check_live().and(params.check()).unwrap();
                for declaration in params.declarations() {
                    let value = params.get(declaration);
                    let change = params.change(declaration.key, &value).unwrap();
                    assert_eq!(change.value(), &value);
                }
            }
        }
    }
}
