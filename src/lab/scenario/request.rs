//! Puts a scenario together from what the command line asks for.

use std::path::{Path, PathBuf};

use super::file::{self, ScenarioFile};
use super::map::FROM_MAP;
use super::{Scenario, lessons, start};
use crate::lab::maps::{self, Map};
use crate::lab::tracks::TrackOptions;
use crate::model::event::Event;
use crate::model::params::Change;
use crate::scenes::steering::LEVEL;
use crate::scenes::{self, COUNT, Preset, SceneInfo};
use crate::text::files::is_file;
use crate::text::input::{InputError, read_text};
use crate::text::names;
use crate::text::table::{MAX_BYTES, TableSource};

/// The preset that a map opens with, where nothing else is asked for.
const ON_A_MAP: &str = "rooms";
const WORLD_SIZE: &str = "world.size";

#[derive(Default)]
pub struct Request {
    /// The name of a scene or a lesson, or a scenario file or a map.
    pub what: PathBuf,
    pub preset: Option<String>,
    /// Each is `KEY=VALUE`.
    pub sets: Vec<String>,
    pub seed: Option<u64>,
    pub map: Option<PathBuf>,
    pub start: Option<PathBuf>,
    /// How to read `start`.
    pub tracks: TrackOptions,
    /// A scene's name then stands for what its key opens.
    pub is_for_window: bool,
}

impl Scenario {
    pub fn load(request: &Request) -> Result<Self, InputError> {
        let scenario = Self::assemble(request)?;
        scenario.check()?;
        Ok(scenario)
    }

    /// Later sources win: defaults, preset, file, command line.
    pub(super) fn assemble(request: &Request) -> Result<Self, InputError> {
        let is_map = request.names_a_file() && maps::is_map(&request.what);
        let on_map = || {
            let scene = &scenes::steering::INFO;
            let usual = scene.preset(ON_A_MAP).expect("it is in the table");
            request.preset_of(scene).map(|it| Self::from_preset(scene, it.unwrap_or(usual)))
        };
        let mut scenario = match scenes::find(&request.what.to_string_lossy()) {
            Err(_) if is_map => on_map()?,
            Ok(scene)
                if request.is_for_window
                    && request.map.is_some()
                    && scene.preset(ON_A_MAP).is_ok() =>
            {
                on_map()?
            }
            // A start is in the units of a run without a window.
            Ok(scene) if request.is_for_window && request.start.is_none() => {
                Self::for_window(scene, request.preset_of(scene)?.unwrap_or(scene.opening()))
            }
            Ok(scene) => {
                Self::from_preset(scene, request.preset_of(scene)?.unwrap_or(&scene.presets[0]))
            }
            // A file of that name comes first.
            Err(_)
                if let Some((text, lesson)) = lessons::find(&request.what.to_string_lossy())
                    && !is_file(&request.what) =>
            {
                Self { lesson, ..Self::from_text(text, request)? }
            }
            Err(no_scene) if !looks_like_file(&request.what) => {
                let hint = where_it_belongs(&request.what.to_string_lossy()).unwrap_or_default();
                return Err(InputError::new(format!("{no_scene}, or a scenario file{hint}")));
            }
            Err(_) => Self::from_text(&read_text(&request.what, file::MAX_BYTES)?, request)?,
        };
        let mut changes = Vec::new();
        for assignment in &request.sets {
            let change = scenario.change(assignment)?;
            scenario.tune(&change);
            changes.push(change);
        }
        if let Some(path) = request.map.as_ref().or(is_map.then_some(&request.what)) {
            scenario.take_map(path, &changes)?;
        }
        if let Some(path) = &request.start {
            let config = scenario.takes_start().map_err(|it| InputError::at("--start", it))?;
            let source = TableSource::open(path, MAX_BYTES)?;
            let start = start::read_start(source, &request.tracks, config)?;
            (scenario.set_start(start))
                .map_err(|problem| InputError::at(path.display(), problem))?;
        }
        for (index, change) in changes.iter().enumerate() {
            if !changes[index + 1..].iter().any(|later| later.has_same_key(change)) {
                scenario.check_effect(change).map_err(|it| InputError::at("--set", it))?;
            }
        }
        let Request { preset, seed, start, map, .. } = request;
        scenario.is_from_format_1 &= changes.is_empty()
            && preset.is_none()
            && start.is_none()
            && map.is_none()
            && seed.is_none_or(|it| scenario.seed == Some(it));
        scenario.seed = seed.or(scenario.seed);
        Ok(scenario)
    }

    /// `changes` are those of the command line, which may add to the map.
    fn take_map(&mut self, path: &Path, changes: &[Change]) -> Result<(), InputError> {
        let is_set = |key: &str| changes.iter().any(|it| it.key() == key);
        if let Some(key) = FROM_MAP.into_iter().find(|it| is_set(it)) {
            return Err(InputError::at("--set", format!("`{key}` comes from the map")));
        }
        let is_sized = is_set(WORLD_SIZE)
            || self.params.quantity(WORLD_SIZE) != self.preset_params.quantity(WORLD_SIZE);
        self.set_map(&Map::read(path)?, is_sized)
            .map_err(|problem| InputError::at(path.display(), problem))?;
        changes
            .iter()
            .filter(|it| LEVEL.contains(&it.declaration().key))
            .for_each(|it| self.tune(it));
        Ok(())
    }

    /// Refuses a change from the command line that something else has overridden, or will at once.
    pub(super) fn check_effect(&self, change: &Change) -> Result<(), String> {
        let key = change.key();
        self.params.check_used(&key)?;
        let count = self.params.setting(&key).filter(|_| change.declaration().key == COUNT);
        if let Some(count) = count.filter(|it| it.value() != change.value()) {
            return Err(format!(
                "`{key}` must be {}, as in --start, or be left out",
                count.as_typed()
            ));
        }
        let mut first_events = self.events.iter().take_while(|it| it.tick == 0);
        if first_events.any(|it| it.event.overrides(&Event::Set(change.clone()))) {
            return Err(format!("`{key}` would have no effect, since an event at tick 0 sets it"));
        }
        Ok(())
    }

    /// As if `text` were a file.
    pub fn parse(text: &str) -> Result<Self, InputError> {
        let scenario = Self::from_text(text, &Request::default())?;
        scenario.check().map(|()| scenario)
    }

    fn from_text(text: &str, request: &Request) -> Result<Self, InputError> {
        let file = ScenarioFile::parse(request.what.display(), text).map_err(|error| {
            let is_table =
                request.what.extension().is_some_and(|it| it.eq_ignore_ascii_case("csv"));
            let hint = if is_table { ". A trace goes after --start, or --against" } else { "" };
            InputError::new(format!("{error}{hint}"))
        })?;
        let scene = file.scene()?;
        let in_file = file.preset(scene)?;
        let preset = request.preset_of(scene)?.or(in_file).unwrap_or(&scene.presets[0]);
        let mut scenario = Self::from_preset(scene, preset);
        file.add_to(&mut scenario)?;
        Ok(scenario)
    }
}

impl Request {
    /// A scene of the same name comes first.
    pub fn names_a_file(&self) -> bool {
        scenes::find(&self.what.to_string_lossy()).is_err() && is_file(&self.what)
    }

    /// If it asks for no more than a built-in lesson or answer, the short file of that.
    pub fn short_file(&self) -> Option<&'static str> {
        let is_plain = self.preset.is_none()
            && self.sets.is_empty()
            && self.seed.is_none()
            && self.map.is_none()
            && self.start.is_none();
        lessons::short_file(self.what.to_str()?).filter(|_| is_plain && !self.names_a_file())
    }

    fn preset_of(&self, scene: &'static SceneInfo) -> Result<Option<&'static Preset>, InputError> {
        let found = self.preset.as_ref().map(|name| scene.preset(name)).transpose();
        found.map_err(|problem| InputError::at("--preset", problem))
    }
}

/// Decides whether a mistyped WHAT is reported as a missing file or as an unknown scene.
fn looks_like_file(what: &Path) -> bool {
    what.exists() || what.extension().is_some() || what.components().count() > 1
}

/// The command to suggest when a preset's or a behaviour's name was typed in place of a scene's.
fn where_it_belongs(word: &str) -> Option<String> {
    let in_scene = scenes::SCENES.iter().find_map(|scene| {
        let preset = scene.preset(word).map(|preset| format!("--preset {}", preset.name));
        let behaviour = || (scene.defaults)().change("behaviour", &word.into());
        let option = preset.or_else(|_| behaviour().map(|change| format!("--set {change}")));
        Some(format!(". Try: {} {}", scene.name, option.ok()?))
    });
    let is_about_lessons = ["lesson", "answer"].iter().any(|it| names::fold(word).contains(it));
    let all = || {
        format!(". The lessons and their answers: {}", Vec::from_iter(lessons::names()).join(", "))
    };
    in_scene.or_else(|| is_about_lessons.then(all))
}
