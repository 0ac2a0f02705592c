//! What the next run of each scene starts from.

use crate::params::Parameters;
use crate::scenario::Scenario;
use crate::scenes::SceneInfo;

pub struct Scenarios {
    pub current: Scenario,
    /// The parameters that the user has set during this run.
    tuned: Vec<&'static str>,
    /// The scenario of each scene that was left, so that it comes back as it was set up.
    other_scenes: Vec<Scenario>,
}

impl Scenarios {
    pub fn new(current: Scenario) -> Self {
        Self { current, tuned: Vec::new(), other_scenes: Vec::new() }
    }

    pub fn note_tuned(&mut self, key: &'static str) {
        if !self.tuned.contains(&key) {
            self.tuned.push(key);
        }
    }

    /// Call it as a run ends, with its parameters. The next run keeps what the user has set, unless
    /// that conflicts with a script's events.
    pub fn keep_tuning(&mut self, params: &dyn Parameters) {
        if self.tuned.is_empty() {
            return;
        }
        let mut next = self.current.clone();
        next.discard_saved_run();
        self.tuned.drain(..).filter_map(|key| params.setting(key)).for_each(|it| next.tune(&it));
        if next.check().is_ok() {
            self.current = next;
        }
    }

    /// The events of a saved run would make no sense with another seed.
    pub fn reseed(&mut self, seed: u64) {
        self.current.discard_saved_run();
        self.current.seed = Some(seed);
    }

    pub fn choose_preset(&mut self, index: usize) {
        let Scenario { scene, seed, .. } = self.current;
        if let Some(preset) = scene.presets.get(index) {
            self.current = Scenario { seed, ..Scenario::from_preset(scene, preset) };
        }
    }

    pub fn switch_to(&mut self, scene: &'static SceneInfo) {
        let left = self.other_scenes.iter().find(|left| left.scene.name == scene.name).cloned();
        let seed = self.current.seed;
        self.open(left.unwrap_or_else(|| Scenario {
            seed,
            ..Scenario::from_preset(scene, &scene.presets[0])
        }));
    }

    pub fn open(&mut self, scenario: Scenario) {
        self.other_scenes.push(std::mem::replace(&mut self.current, scenario));
        self.other_scenes.retain(|left| left.scene.name != self.current.scene.name);
    }
}
