//! What the next run of each scene starts from.

use super::drawings::DrawingId;
use crate::lab::scenario::Scenario;
use crate::model::event::Event;
use crate::scenes::{DRAWN, ORIGINAL, Preset, SCENES, SHOWCASE, SceneConfig, SceneInfo};

#[derive(Clone)]
pub struct Scenarios {
    pub current: Scenario,
    /// The parameters that the user has set during this run.
    tuned: Vec<String>,
    pub has_tuned_rules: bool,
    /// The scenario of each scene that was left, so that it comes back as it was set up.
    other_scenes: Vec<Scenario>,
    has_showcased: bool,
    /// Of the edits that have been made since a preset or a file was last opened.
    pub drawing: Option<DrawingId>,
}

impl Scenarios {
    pub fn new(current: Scenario) -> Self {
        let has_showcased = current.preset.name == SHOWCASE;
        Self {
            current,
            tuned: Vec::new(),
            has_tuned_rules: false,
            other_scenes: Vec::new(),
            has_showcased,
            drawing: None,
        }
    }

    pub fn note_tuned(&mut self, key: String) {
        if !self.tuned.contains(&key) {
            self.tuned.push(key);
        }
    }

    /// Call it as a run ends, with its parameters. The next run keeps what the user has set, unless
    /// that conflicts with a script's events.
    pub fn keep_tuning(&mut self, params: &dyn SceneConfig) {
        let rules = params.rules().filter(|_| std::mem::take(&mut self.has_tuned_rules));
        if self.tuned.is_empty() && rules.is_none() {
            return;
        }
        let mut next = self.current.clone();
        self.keep_saved_edits();
        next.discard_saved_run();
        self.tuned.drain(..).filter_map(|key| params.setting(&key)).for_each(|it| next.tune(&it));
        rules.into_iter().for_each(|rules| next.params.set_rules(rules.clone()));
        if next.check().is_ok() {
            self.current = next;
        }
    }

    /// What was drawn in a saved run is among its events, and counts as set by the user.
    fn keep_saved_edits(&mut self) {
        let events = self.current.events.iter().filter(|_| self.current.saved_at().is_some());
        let edited = events.filter_map(|timed| match &timed.event {
            Event::Set(change) => Some(change.key()).filter(|key| DRAWN.contains(&&key[..])),
            _ => None,
        });
        Vec::from_iter(edited).into_iter().for_each(|key| self.note_tuned(key));
    }

    /// The events of a saved run would make no sense with another seed.
    pub fn reseed(&mut self, seed: u64) {
        self.current.discard_saved_run();
        self.current.seed = Some(seed);
    }

    /// Whether this scene, or one that was left, is on its showcase.
    fn is_showcasing(&self) -> bool {
        self.other_scenes.iter().chain([&self.current]).any(|it| it.preset.name == SHOWCASE)
    }

    /// The index of the preset that O goes to. The showcase takes the place of the default once it
    /// has been on, so that the original follows either.
    pub fn next_preset(&self) -> Option<usize> {
        let Scenario { scene, preset, .. } = self.current;
        if preset.is_example && self.has_showcased && scene.preset(SHOWCASE).is_ok() {
            return self.preset_after(|next| next.name == SHOWCASE);
        }
        let left_out = if self.has_showcased { scene.presets[0].name } else { SHOWCASE };
        let has_both = scene.presets.len() > 2 && scene.preset(SHOWCASE).is_ok();
        self.preset_after(|next| !next.is_example && (!has_both || next.name != left_out))
    }

    /// The index of the preset that G goes to.
    pub fn next_example(&self) -> Option<usize> {
        self.preset_after(|next| next.is_example)
    }

    fn preset_after(&self, test: impl Fn(&Preset) -> bool) -> Option<usize> {
        let Scenario { scene: SceneInfo { presets, .. }, preset, .. } = self.current;
        let index = presets.iter().position(|other| other.name == preset.name)?;
        let mut after = (1..presets.len()).map(|step| (index + step) % presets.len());
        after.find(|&next| test(&presets[next]))
    }

    pub fn choose_preset(&mut self, index: usize) {
        let Scenario { scene, seed, .. } = self.current;
        if let Some(preset) = scene.presets.get(index) {
            self.current = Scenario { seed, ..Scenario::from_preset(scene, preset) };
            self.has_showcased |= preset.name == SHOWCASE;
            self.drawing.take_if(|_| self.current.params.editable().is_some());
        }
    }

    pub fn switch_to(&mut self, scene: &'static SceneInfo) {
        let left = self.other_scenes.iter().find(|left| left.scene.name == scene.name).cloned();
        let seed = self.current.seed;
        let showcase = scene.preset(SHOWCASE).ok().filter(|_| self.is_showcasing());
        let original = scene.preset(ORIGINAL).ok().filter(|_| self.current.preset.name == ORIGINAL);
        let preset = showcase.or(original).unwrap_or(&scene.presets[0]);
        self.visit(
            left.unwrap_or_else(|| Scenario { seed, ..Scenario::from_preset(scene, preset) }),
        );
    }

    pub fn open(&mut self, scenario: Scenario) {
        self.drawing.take_if(|_| scenario.params.editable().is_some());
        self.visit(scenario);
    }

    fn visit(&mut self, scenario: Scenario) {
        self.has_showcased |= scenario.preset.name == SHOWCASE;
        let left = std::mem::replace(&mut self.current, scenario);
        // A lesson is a visit. It is not come back to, and what was on before it is.
        if left.lesson.is_none() {
            self.other_scenes.retain(|older| older.scene.name != left.scene.name);
            self.other_scenes.push(left);
        }
        if self.current.lesson.is_none() {
            self.other_scenes.retain(|left| left.scene.name != self.current.scene.name);
        }
    }

    /// After the last, it goes back to what was on before the first.
    pub fn next_lesson(&mut self) {
        match Scenario::lesson(self.current.lesson.map_or(0, |index| index + 1)) {
            Some(lesson) => self.open(lesson),
            None => self.switch_to(self.other_scenes.last().map_or(SCENES[0], |left| left.scene)),
        }
    }
}
