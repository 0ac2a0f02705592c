//! The originals that there are recordings of, and each of our scenes as the command line has set it up.

use steerlab::SimdLevel;

use crate::lab::scenario::Scenario;
use crate::model::params::{Change, Value};
use crate::scenes::{ORIGINAL, SceneInfo, hunt, pacman, steering};
use crate::text::input::InputError;
use crate::text::names;

pub const NO_FROGGER: &str = "the original needs Unity and was not run, so there is no recording";

pub struct Original {
    pub scene: &'static SceneInfo,
    pub name: &'static str,
    /// Our preset that reproduces it.
    pub preset: &'static str,
}

pub static ORIGINALS: [Original; 3] = [
    Original { scene: &steering::INFO, name: "Steering-Behaviours (C++)", preset: ORIGINAL },
    Original { scene: &hunt::INFO, name: "Caca-e-Cacador (C++)", preset: "default" },
    Original { scene: &pacman::INFO, name: "AI-Steering-Behaviours (Java)", preset: ORIGINAL },
];

pub struct CompareSetup {
    /// One for each original.
    sides: Vec<SceneSetup>,
    /// The first seed, where there are many runs.
    pub seed: u64,
    pub simd: SimdLevel,
}

struct SceneSetup {
    /// Whether the command line is about this scene.
    asked: bool,
    preset: Scenario,
    changes: Vec<Change>,
}

impl CompareSetup {
    /// Unless `only` names a scene, a preset or a setting goes to whichever scenes have it.
    pub fn new(
        only: Option<&SceneInfo>,
        preset: Option<&str>,
        sets: &[String],
        seed: u64,
        simd: SimdLevel,
    ) -> Result<Self, InputError> {
        let side = |Original { scene, preset, .. }: &Original| {
            let preset = scene.preset(preset).expect("the scene has its original's preset");
            SceneSetup {
                asked: only.is_none_or(|only| only.name == scene.name),
                preset: Scenario::from_preset(scene, preset),
                changes: Vec::new(),
            }
        };
        let mut sides = Vec::from_iter(ORIGINALS.iter().map(side));
        let mut asked = Vec::from_iter(sides.iter_mut().filter(|side| side.asked));
        if asked.is_empty() {
            return Err(InputError::new(format!("frogger cannot be compared: {NO_FROGGER}")));
        }
        if let Some(name) = preset {
            choose_preset(&mut asked, name)?;
        }
        for assignment in sets {
            let side = scene_with_parameter(&mut asked, assignment);
            side.changes.push(side.preset.change(assignment)?);
        }
        let ours = Self { sides, seed, simd };
        if ORIGINALS.iter().any(|it| !ours.scenario(it.scene, &[]).params.groups().is_empty()) {
            return Err(InputError::new("the recordings have no groups, so ours cannot have any"));
        }
        ORIGINALS.iter().try_for_each(|original| ours.scenario(original.scene, &[]).check())?;
        Ok(ours)
    }

    /// Adds a change, as `--set` would. `None` if the scene has no original, or refuses the value.
    pub(super) fn tune(&mut self, scene: &SceneInfo, key: &str, value: &Value) -> Option<()> {
        let side = self.sides.iter_mut().find(|side| side.preset.scene.name == scene.name)?;
        side.changes.push(side.preset.params.change(key, value).ok()?);
        Some(())
    }

    /// Whether the command line asks for this scene to be compared.
    pub(super) fn is_about(&self, scene: &SceneInfo) -> bool {
        self.sides.iter().any(|side| side.asked && side.preset.scene.name == scene.name)
    }

    /// `recorded` is how the original was set up. The command line wins over it.
    pub(super) fn scenario(&self, scene: &SceneInfo, recorded: &[(&str, Value)]) -> Scenario {
        let SceneSetup { preset, changes, .. } = self.side(scene);
        let mut scenario = Scenario { seed: Some(self.seed), ..preset.clone() };
        for (key, value) in recorded {
            scenario = with(scenario, key, value.clone());
        }
        changes.iter().for_each(|change| scenario.params.apply(change));
        scenario
    }

    /// What the command line has set `key` to, if anything.
    pub(super) fn given(&self, scene: &SceneInfo, key: &str) -> Option<&Change> {
        self.side(scene).changes.iter().rfind(|change| change.key() == key)
    }

    /// Such as `preset original, max_force=303`.
    pub(super) fn describe(&self, scene: &SceneInfo) -> String {
        let SceneSetup { preset, changes, .. } = self.side(scene);
        let preset = format!("preset {}", preset.preset.name);
        changes.iter().fold(preset, |text, change| format!("{text}, {change}"))
    }

    fn side(&self, scene: &SceneInfo) -> &SceneSetup {
        let side = self.sides.iter().find(|side| side.preset.scene.name == scene.name);
        side.expect("only a scene with an original is compared")
    }
}

/// Sets a value that comes from a recording, and so cannot be refused.
pub fn with(mut scenario: Scenario, key: &str, value: impl Into<Value>) -> Scenario {
    scenario.set(key, &value.into()).expect("a recording's setup is allowed");
    scenario
}

/// The run that comes `number` seeds after that of `scenario`.
pub fn reseeded(scenario: &Scenario, number: usize) -> Scenario {
    let seed = scenario.seed.map(|first| first.wrapping_add(number as u64));
    Scenario { seed, ..scenario.clone() }
}

fn choose_preset(sides: &mut [&mut SceneSetup], name: &str) -> Result<(), InputError> {
    let mut problems = Vec::new();
    for side in sides.iter_mut() {
        let scene = side.preset.scene;
        match scene.preset(name) {
            Ok(preset) => side.preset = Scenario::from_preset(scene, preset),
            Err(problem) => problems.push(problem),
        }
    }
    if problems.len() == sides.len() {
        Err(InputError::at("--preset", &problems[0]))
    } else {
        Ok(())
    }
}

/// The scene that has the parameter, or else the one with the closest name to suggest.
fn scene_with_parameter<'a>(
    sides: &'a mut [&mut SceneSetup],
    assignment: &str,
) -> &'a mut SceneSetup {
    let key = assignment.split('=').next().unwrap_or_default();
    let keys =
        |side: &SceneSetup| side.preset.params.declarations().iter().map(|declared| declared.key);
    let has = sides.iter().position(|side| names::position(key, keys(side)).is_some());
    let near = || sides.iter().position(|side| !names::suggestion(key, keys(side)).is_empty());
    sides[has.or_else(near).unwrap_or(0)]
}
