//! What the next run of each scene starts from.

use crate::params::Parameters;
use crate::scenario::Scenario;
use crate::scenes::SceneInfo;

pub struct Setups {
    pub present: Scenario,
    /// The parameters that have been set by hand during this run.
    tuned: Vec<&'static str>,
    /// For each scene that was left, so that it comes back as it was set up.
    shelved: Vec<Scenario>,
}

impl Setups {
    pub fn new(present: Scenario) -> Self {
        Self { present, tuned: Vec::new(), shelved: Vec::new() }
    }

    pub fn note_tuned(&mut self, key: &'static str) {
        if !self.tuned.contains(&key) {
            self.tuned.push(key);
        }
    }

    /// Call it as a run ends, with its parameters. What was set by hand outlives it, so that R
    /// shows that from the beginning, unless a script's events could not follow from it.
    pub fn keep_tuning(&mut self, params: &dyn Parameters) {
        if self.tuned.is_empty() {
            return;
        }
        let mut next = self.present.clone();
        next.forget_saved_run();
        self.tuned.drain(..).filter_map(|key| params.setting(key)).for_each(|it| next.tune(&it));
        if next.check().is_ok() {
            self.present = next;
        }
    }

    /// The events of a saved run would make no sense with another seed.
    pub fn reseed(&mut self, seed: u64) {
        self.present.forget_saved_run();
        self.present.seed = Some(seed);
    }

    pub fn choose_preset(&mut self, index: usize) {
        let Scenario { scene, seed, .. } = self.present;
        if let Some(preset) = scene.presets.get(index) {
            self.present = Scenario { seed, ..Scenario::from_preset(scene, preset) };
        }
    }

    pub fn switch_to(&mut self, scene: &'static SceneInfo) {
        let left = self.shelved.iter().find(|left| left.scene.name == scene.name).cloned();
        let seed = self.present.seed;
        self.open(left.unwrap_or_else(|| Scenario {
            seed,
            ..Scenario::from_preset(scene, &scene.presets[0])
        }));
    }

    pub fn open(&mut self, scenario: Scenario) {
        self.shelved.push(std::mem::replace(&mut self.present, scenario));
        self.shelved.retain(|left| left.scene.name != self.present.scene.name);
    }
}
