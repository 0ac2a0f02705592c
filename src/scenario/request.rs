//! Puts a scenario together from what the command line asks for.

use std::path::{Path, PathBuf};

use super::file::{self, ScenarioFile};
use super::{InputError, Scenario, start, text};
use crate::scenes::{self, Preset, SceneInfo};

#[derive(Default)]
pub struct Request {
    /// A scene's name, or a scenario file.
    pub what: PathBuf,
    pub preset: Option<String>,
    /// Each is `KEY=VALUE`.
    pub sets: Vec<String>,
    pub seed: Option<u64>,
    pub start: Option<PathBuf>,
}

impl Scenario {
    pub fn load(request: &Request) -> Result<Self, InputError> {
        let scenario = Self::assemble(request)?;
        scenario.check()?;
        Ok(scenario)
    }

    /// Later sources win: defaults, preset, file, command line.
    pub(super) fn assemble(request: &Request) -> Result<Self, InputError> {
        let mut scenario = match scenes::find(&request.what.to_string_lossy()) {
            Ok(scene) => {
                Self::from_preset(scene, request.preset_of(scene)?.unwrap_or(&scene.presets[0]))
            }
            Err(no_scene) if !looks_like_file(&request.what) => {
                return Err(InputError::new(format!("{no_scene}, or a scenario file")));
            }
            Err(_) => Self::from_file(request)?,
        };
        for assignment in &request.sets {
            scenario.tune(&scenario.change(assignment)?);
        }
        if let Some(path) = &request.start {
            scenario.takes_start().map_err(|problem| InputError::at("--start", problem))?;
            (scenario.set_start(start::read(path)?))
                .map_err(|problem| InputError::at(path.display(), problem))?;
        }
        scenario.seed = request.seed.or(scenario.seed);
        Ok(scenario)
    }

    fn from_file(request: &Request) -> Result<Self, InputError> {
        let source = text::read(&request.what, file::MOST_BYTES)?;
        let file = ScenarioFile::parse(request.what.display(), &source)?;
        let scene = file.scene()?;
        let in_file = file.preset(scene)?;
        let preset = request.preset_of(scene)?.or(in_file).unwrap_or(&scene.presets[0]);
        let mut scenario = Self::from_preset(scene, preset);
        file.add_to(&mut scenario)?;
        Ok(scenario)
    }
}

impl Request {
    fn preset_of(&self, scene: &'static SceneInfo) -> Result<Option<&'static Preset>, InputError> {
        let found = self.preset.as_ref().map(|name| scene.preset(name)).transpose();
        found.map_err(|problem| InputError::at("--preset", problem))
    }
}

/// Decides whether a mistyped WHAT is reported as a missing file or as an unknown scene.
fn looks_like_file(what: &Path) -> bool {
    what.exists() || what.extension().is_some() || what.components().count() > 1
}
