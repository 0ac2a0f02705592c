//! What the next run of each scene starts from.

use super::drawings::DrawingId;
use crate::lab::scenario::Scenario;
use crate::model::event::Event;
use crate::scenes::{Preset, SCENES, SceneConfig, SceneInfo};

/// The keys that playing changes. They are no part of how a scene is set up.
const PLAYED: [&str; 2] = ["target", "autopilot"];

#[derive(Clone)]
pub struct Scenarios {
    pub current: Scenario,
    /// The parameters that the user has set during this run.
    tuned: Vec<String>,
    pub has_tuned_rules: bool,
    /// The scenario of each scene that was left, so that it comes back as it was set up.
    other_scenes: Vec<Scenario>,
    /// Of the edits that have been made since a preset or a file was last opened.
    pub drawing: Option<DrawingId>,
}

impl Scenarios {
    pub fn new(current: Scenario) -> Self {
        Self {
            current,
            tuned: Vec::new(),
            has_tuned_rules: false,
            other_scenes: Vec::new(),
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
        if self.tuned.is_empty() && !self.has_tuned_rules {
            return;
        }
        self.keep_saved_changes();
        let rules = params.rules().filter(|_| std::mem::take(&mut self.has_tuned_rules));
        let mut next = self.current.clone();
        next.discard_saved_run();
        self.tuned.drain(..).filter_map(|key| params.setting(&key)).for_each(|it| next.tune(&it));
        rules.into_iter().for_each(|rules| next.params.set_rules(rules.clone()));
        if next.check().is_ok() {
            self.current = next;
        }
    }

    /// What was set or drawn in a saved run is among its events. From now on it counts as set by the
    /// user, so that a new run starts from the scene as it was left.
    pub fn keep_saved_changes(&mut self) {
        let events = self.current.saved_at().map(|_| self.current.events.clone());
        for timed in events.into_iter().flatten() {
            match timed.event {
                Event::Set(change) if !PLAYED.contains(&&change.key()[..]) => {
                    self.note_tuned(change.key())
                }
                Event::Rules(_) => self.has_tuned_rules = true,
                _ => {}
            }
        }
    }

    /// The events of a saved run would make no sense with another seed.
    pub fn reseed(&mut self, seed: u64) {
        self.current.discard_saved_run();
        self.current.seed = Some(seed);
    }

    /// The preset that O goes to: back to the scene's opening one, or else the next basic one.
    pub fn next_preset(&self) -> Option<&'static Preset> {
        let Scenario { scene, preset, .. } = self.current;
        let is_due = |next: &Preset| {
            next.name == scene.opening().name
                || (preset.is_basic && next.is_basic && next.name != scene.presets[0].name)
        };
        self.preset_after(is_due)
    }

    /// The preset that G goes to.
    pub fn next_example(&self) -> Option<&'static Preset> {
        self.preset_after(|next| !next.is_basic)
    }

    fn preset_after(&self, test: impl Fn(&Preset) -> bool) -> Option<&'static Preset> {
        let Scenario { scene: SceneInfo { presets, .. }, preset, .. } = self.current;
        let index = presets.iter().position(|other| other.name == preset.name)?;
        presets[index + 1..].iter().chain(&presets[..index]).find(|next| test(next))
    }

    pub fn choose_preset(&mut self, preset: &'static Preset) {
        let Scenario { scene, seed, .. } = self.current;
        self.current = Scenario { seed, ..Scenario::for_window(scene, preset) };
        self.drawing.take_if(|_| self.current.params.editable().is_some());
    }

    pub fn switch_to(&mut self, scene: &'static SceneInfo) {
        let left = self.other_scenes.iter().find(|left| left.scene.name == scene.name).cloned();
        let seed = self.current.seed;
        self.visit(
            left.unwrap_or_else(|| Scenario {
                seed,
                ..Scenario::for_window(scene, scene.opening())
            }),
        );
    }

    pub fn open(&mut self, scenario: Scenario) {
        self.drawing.take_if(|_| scenario.params.editable().is_some());
        self.visit(scenario);
    }

    fn visit(&mut self, scenario: Scenario) {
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
