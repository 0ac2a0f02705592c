//! A scene under the user's control. It has one run at a time, and starts the next.

mod futures;
mod input;
mod navigation;
mod opening;
mod undo;

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use steerlab::SimdLevel;
use web_time::SystemTime;

use futures::Pairing;
use navigation::RunAhead;
use undo::Replaced;

use super::device::DeviceChoice;
use super::drawings::Drawings;
use super::held_keys::HeldKeys;
use super::inspected_run::InspectedRun;
use super::playable::{Command, Input, InputEffect, Playable};
use super::report::{self, Message, PanelData, PanelKind, PostedMessage, Status};
use super::run::Run;
use super::scenarios::Scenarios;
use super::selection::Selection;
use super::tally::Tally;
use crate::lab::scenario::{Presentation, Scenario};
use crate::model::frame::{Frame, Overlays};
use crate::scenes::SceneInfo;
use crate::text::numbers::grouped;

/// A save waits this long for a pending seek, and then takes the tick that is showing.
const SEEK_BEFORE_SAVING: Duration = Duration::from_millis(200);

pub struct Play {
    scenarios: Scenarios,
    simd: SimdLevel,
    device: DeviceChoice,
    inspected: InspectedRun,
    /// The outcomes of the levels before this run, since the setup last changed.
    tally: Tally,
    /// The level that has just ended and the tally before it, kept so that a rewind can reach it.
    last_level: Option<(InspectedRun, Tally)>,
    /// The latest is last.
    replaced: Vec<Replaced>,
    drawings: Drawings,
    held: HeldKeys,
    plots_are_visible: bool,
    posted: Option<PostedMessage>,
    /// What each new run is shown with.
    pairing: Option<Pairing>,
    run_ahead: Option<RunAhead>,
    pauses_on_decisions: bool,
    wants_pause: bool,
    /// The tick of the cue that last selected an agent.
    selection_cue: Option<u64>,
}

impl Play {
    pub fn new(mut scenario: Scenario, simd: SimdLevel) -> Self {
        scenario.seed.get_or_insert_with(fresh_seed);
        let mut play = Self {
            inspected: InspectedRun::new(&scenario, simd),
            tally: Tally::new(scenario.scene),
            scenarios: Scenarios::new(scenario),
            simd,
            device: DeviceChoice::default(),
            last_level: None,
            replaced: Vec::new(),
            drawings: Drawings::default(),
            held: HeldKeys::default(),
            plots_are_visible: false,
            posted: None,
            pairing: None,
            run_ahead: None,
            pauses_on_decisions: false,
            wants_pause: false,
            selection_cue: None,
        };
        play.greet_run();
        play.resume();
        play
    }

    /// It notes the user's edits in `drawings`.
    pub fn noting_edits_in(self, drawings: Drawings) -> Self {
        Self { drawings, ..self }
    }

    pub(super) fn run(&self) -> &Run {
        self.inspected.run()
    }

    fn scene(&self) -> &'static SceneInfo {
        self.scenarios.current.scene
    }

    fn apply_device(&mut self) {
        if let Some(message) = self.device.apply_to(self.inspected.run()) {
            self.post(message);
        }
    }

    /// Starts a run of another preset, scene or file, which has no other run with it.
    fn leave_setup(&mut self, change: impl FnOnce(&mut Scenarios)) -> InputEffect {
        self.start_new_setup(None, change)
    }

    /// Starts a run with another setup, and resets the tally of levels.
    fn start_new_setup(
        &mut self,
        pairing: Option<Pairing>,
        change: impl FnOnce(&mut Scenarios),
    ) -> InputEffect {
        let scene = self.scene();
        self.replace_run(pairing, change);
        self.reset_tally();
        if self.scene().name == scene.name {
            return InputEffect::Restarted;
        }
        if self.selection_cue.is_none() {
            self.inspected.select(None);
        }
        InputEffect::ChangedScene
    }

    fn reset_tally(&mut self) {
        (self.tally, self.last_level) = (Tally::new(self.scene()), None);
    }

    fn next_level(&mut self) {
        let (tally, seed) = (self.tally.clone(), self.run().seed().wrapping_add(1));
        self.tally.add(self.run().scene().outcome());
        self.last_level = Some((self.begin_run(|scenarios| scenarios.reseed(seed)), tally));
    }

    /// Returns the run that it replaces.
    fn begin_run(&mut self, change: impl FnOnce(&mut Scenarios)) -> InspectedRun {
        self.scenarios.keep_tuning(self.inspected.run().scene().config());
        change(&mut self.scenarios);
        self.scenarios.current.seed.get_or_insert_with(fresh_seed);
        let mut inspected = self.new_run();
        inspected.select(self.selected());
        let ended = std::mem::replace(&mut self.inspected, inspected);
        self.held.clear_taps();
        self.greet_run();
        ended
    }

    fn selected(&self) -> Option<u32> {
        self.inspected.selection.as_ref().map(Selection::id)
    }

    fn post(&mut self, message: Message) {
        self.posted = Some(PostedMessage::after(self.posted.as_ref(), message));
    }

    /// Runs one tick of this run. No seek may be pending.
    fn advance(&mut self) {
        self.sync_keys();
        self.inspected.step(self.plots_are_visible);
        self.held.clear_taps();
        self.note_tick();
        self.apply_device();
    }

    /// Whether there is nothing more to watch in this run, or in one that is shown with it.
    fn has_ended(&self) -> bool {
        self.run().scene().is_finished()
            && self.inspected.shown_other().is_none_or(|it| it.is_finished())
    }

    /// Two runs stay on their level, and so does a lesson, whose words are about it.
    fn has_next_level(&self) -> bool {
        let is_alone = self.inspected.shown_other().is_none();
        self.scene().tally.is_some()
            && is_alone
            && self.scenarios.current.presentation.cues.is_empty()
    }
}

impl Playable for Play {
    fn step(&mut self) {
        self.run_ahead = None;
        self.inspected.finish_seek();
        if self.is_finished() {
            return;
        }
        let before = self.run().tick();
        self.advance();
        let tick = self.run().tick();
        let is_decision =
            self.pauses_on_decisions && self.inspected.decisions.first_from(tick) == Some(tick);
        self.wants_pause =
            tick > before && (is_decision || self.scenarios.current.presentation.pauses_at(tick));
        if self.has_next_level() && self.has_ended() {
            self.next_level();
        }
    }

    fn is_finished(&self) -> bool {
        // A finished level is followed by the next, and a seek may lead to an unfinished tick.
        let is_active = self.has_next_level() || self.is_seeking();
        !is_active && self.has_ended()
    }

    fn is_seeking(&self) -> bool {
        self.inspected.timeline.progress().is_some()
    }

    fn take_pause(&mut self) -> bool {
        std::mem::take(&mut self.wants_pause)
    }

    fn handle(&mut self, input: Input) -> InputEffect {
        use Command::{Pick, Plot, Select};
        let is_passive = matches!(
            input,
            Input::ToggleDevice(_)
                | Input::DriverReset
                | Input::Command(Plot(_) | Select(_) | Pick { .. })
        );
        self.run_ahead.take_if(|_| !is_passive);
        let effect = self.obey(input);
        self.apply_device();
        effect
    }

    fn draw(&self, frame: &mut Frame, overlays: Overlays) {
        let selection = self.inspected.selection.as_ref();
        report::draw(
            self.run(),
            &self.scenarios.current,
            self.tally.clone(),
            selection,
            overlays,
            frame,
        );
        let chosen = &self.inspected.chosen;
        if let Some(commander) = self.commander().filter(|_| !chosen.is_empty()) {
            commander.mark(chosen, frame);
            frame.caption.figures.push(("Chosen", grouped(chosen.len() as u64)));
        }
        if self.device.wants_gpu() {
            let device = if frame.gpu_boids.is_some() { "GPU" } else { "CPU" };
            frame.caption.figures.push(("Device", device.into()));
        }
        if let Some(other) = self.inspected.shown_other() {
            let overlays = if selection.is_some() { overlays.without_example() } else { overlays };
            other.draw(frame, self.run(), overlays, self.selected());
        }
    }

    fn status(&self) -> Status {
        Status::of(&self.scenarios.current, self.run().tick())
    }

    fn lab(&self) -> Option<PanelData> {
        Some(PanelData {
            kind: PanelKind::Run,
            scene: self.scene(),
            preset_params: self.scenarios.current.preset_params.clone(),
            monitor: self.run().monitor().clone(),
            wants_gpu: self.device.wants_gpu(),
            can_undo: self.can_undo(),
            params: dyn_clone::clone_box(self.run().scene().config()),
            end: self.inspected.end(),
            pending_seek: self.pending_seek(),
            decisions: self.inspected.decisions.list(self.run().tick(), self.inspected.end()),
            pauses_on_decisions: self.pauses_on_decisions,
            futures: self.futures(),
            plots: self.inspected.plots.around(self.run().tick()),
            posted: self.posted.clone(),
        })
    }

    fn recording(&mut self) -> Option<Scenario> {
        self.run().monitor().stop_after(None);
        self.inspected.seek_for(SEEK_BEFORE_SAVING);
        let presentation = Presentation {
            selected: self.selected(),
            ..self.scenarios.current.presentation.clone()
        };
        Some(Scenario { presentation, ..self.inspected.timeline.recording() })
    }

    fn do_idle_work(&mut self) -> bool {
        let did_any = self.inspected.advance_seek()
            || self.advance_run_ahead()
            || self.inspected.do_idle_work(self.plots_are_visible);
        self.note_tick();
        did_any
    }
}

/// Short enough to read off the screen and type.
pub fn fresh_seed() -> u64 {
    // In a page, a `RandomState` is the same on every visit.
    RandomState::new().hash_one(SystemTime::now()) % 1_000_000
}

#[cfg(test)]
mod futures_tests;
#[cfg(test)]
mod inspector_tests;
#[cfg(test)]
mod navigation_tests;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod undo_tests;
