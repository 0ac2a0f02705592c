//! A scene that somebody is playing with: their input becomes its events, or starts another run.

use std::hash::{BuildHasher, RandomState};

use super::held_keys::HeldKeys;
use super::report::{self, Status};
use super::run::Run;
use super::subject::{Command, Input, Reaction, Subject};
use super::tally::Tally;
use crate::ai::flock::SimdLevel;
use crate::event::{Event, Keys};
use crate::frame::{Frame, Overlays};
use crate::scenario::Scenario;
use crate::scenes::{self, Gesture, SceneInfo};

pub struct Play {
    /// What a restart goes back to.
    scenario: Scenario,
    /// The same for each scene that was left, so that it comes back as it was set up.
    shelved: Vec<Scenario>,
    simd: SimdLevel,
    pub(super) run: Run,
    /// The levels before this run, since the setup last changed.
    tally: Tally,
    held: HeldKeys,
}

impl Play {
    pub fn new(mut scenario: Scenario, simd: SimdLevel) -> Self {
        scenario.seed.get_or_insert_with(fresh_seed);
        Self {
            run: Run::new(&scenario, simd),
            tally: Tally::new(scenario.scene),
            scenario,
            shelved: Vec::new(),
            simd,
            held: HeldKeys::default(),
        }
    }

    fn follow(&mut self, gesture: Gesture) -> Reaction {
        let mut reaction = Reaction::CarriedOn;
        if let Gesture::Choose(digit) | Gesture::Toggle(digit) = gesture
            && !self.scenario.scene.has_key(digit)
            && let Some(scene) = scenes::on_key(digit)
        {
            self.switch_to(scene);
            reaction = Reaction::ChangedScene;
        }
        if let Some(change) = self.run.scene().interpret(gesture) {
            // A number key's choice outlives a restart, so that R shows it again from the beginning.
            if !matches!(gesture, Gesture::Point(_)) {
                self.scenario.params.apply(&change);
            }
            self.run.inject(Event::Set(change));
            self.tally = Tally::new(self.scenario.scene);
        }
        reaction
    }

    fn switch_to(&mut self, scene: &'static SceneInfo) {
        let next = match self.shelved.iter().position(|left| left.scene.name == scene.name) {
            Some(index) => self.shelved.swap_remove(index),
            None => Scenario {
                seed: self.scenario.seed,
                ..Scenario::from_preset(scene, &scene.presets[0])
            },
        };
        self.shelved.push(std::mem::replace(&mut self.scenario, next));
        self.start_afresh();
    }

    fn obey(&mut self, command: Command) -> Reaction {
        let Scenario { scene, preset, seed, .. } = self.scenario;
        match command {
            Command::Restart => self.begin_run(),
            Command::NewSeed => {
                self.scenario.seed = Some(fresh_seed());
                self.start_afresh();
            }
            // With one preset, this would only throw away what the user has set.
            Command::NextPreset if scene.presets.len() > 1 => {
                self.scenario =
                    Scenario { seed, ..Scenario::from_preset(scene, scene.preset_after(preset)) };
                self.start_afresh();
            }
            _ => return Reaction::CarriedOn,
        }
        Reaction::Restarted
    }

    fn start_afresh(&mut self) {
        self.tally = Tally::new(self.scenario.scene);
        self.begin_run();
    }

    fn begin_run(&mut self) {
        self.run = Run::new(&self.scenario, self.simd);
        let down = self.held.forget_taps();
        if down != Keys::default() {
            self.run.inject(Event::Hold(down));
        }
    }
}

impl Subject for Play {
    fn step(&mut self) {
        self.run.step();
        if let Some(keys) = self.held.after_tick() {
            self.run.inject(Event::Hold(keys));
        }
        if self.scenario.scene.tally.is_some() && self.is_still() {
            self.tally.add(self.run.scene().outcome());
            self.scenario.seed = Some(self.run.seed().wrapping_add(1));
            self.begin_run();
        }
    }

    fn is_still(&self) -> bool {
        self.run.scene().is_still()
    }

    fn handle(&mut self, input: Input) -> Reaction {
        match input {
            Input::Hold(keys) => {
                self.run.inject(Event::Hold(self.held.change_to(keys)));
                Reaction::CarriedOn
            }
            Input::Gesture(gesture) => self.follow(gesture),
            Input::Command(command) => self.obey(command),
        }
    }

    fn draw(&self, frame: &mut Frame, overlays: Overlays) {
        report::draw(&self.run, self.tally.clone(), overlays, frame);
    }

    fn status(&self) -> Status {
        Status::of(&self.scenario, self.run.tick())
    }
}

/// Short enough to read off the screen and type.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000
}
