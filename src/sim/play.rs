//! A scene under the user's control. Input becomes events of the run, or starts another run.

mod futures;
mod navigation;
mod opening;

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use steerlab::SimdLevel;

use futures::Pairing;
use navigation::RunAhead;

use super::device::DeviceChoice;
use super::held_keys::HeldKeys;
use super::inspected_run::InspectedRun;
use super::playable::{Command, Input, InputEffect, Playable};
use super::report::{self, Message, PanelData, PanelKind, PostedMessage, Status};
use super::run::Run;
use super::scenarios::Scenarios;
use super::selection::Selection;
use super::tally::Tally;
use super::timeline::UndoStep;
use crate::event::{Event, Keys};
use crate::frame::{Frame, Overlays};
use crate::params::{Change, Value};
use crate::rules::RuleChange;
use crate::scenario::{Presentation, Scenario};
use crate::scenes::{self, Edit, Gesture, SceneInfo};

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

    pub(super) fn run(&self) -> &Run {
        self.inspected.run()
    }

    fn scene(&self) -> &'static SceneInfo {
        self.scenarios.current.scene
    }

    fn obey(&mut self, input: Input) -> InputEffect {
        match input {
            Input::Hold(keys) => self.hold(keys),
            Input::Gesture(gesture) => return self.apply_gesture(gesture),
            Input::Tune(key, value) => self.set_value(&key, &value),
            Input::Edit(edit) => self.edit(&edit),
            Input::ChangeRules(change) => self.change_rules(change),
            Input::Open(scenario) => return self.open(|scenarios| scenarios.open(*scenario)),
            Input::Reload(reloaded) => return self.reload(*reloaded),
            Input::ToggleDevice(offered) => {
                let message = self.device.toggle(offered);
                self.post(message);
            }
            Input::Command(command) => return self.run_command(command),
        }
        InputEffect::None
    }

    fn change_rules(&mut self, change: RuleChange) {
        self.inspected.finish_seek();
        self.scenarios.has_tuned_rules |= self.inject_if_allowed(Event::Rules(change));
    }

    fn apply_device(&mut self) {
        if let Some(message) = self.device.apply_to(self.inspected.run()) {
            self.post(message);
        }
    }

    fn hold(&mut self, down: Keys) {
        // A press takes over from a replay or a script. A release does not.
        if self.held.change_to(down) {
            self.inspected.inject(Event::Hold(self.held.for_next_tick()));
        }
    }

    /// Makes the run hold the keys that are really down, unless a replay or a script controls them.
    fn sync_keys(&mut self) {
        let (theirs, ours, timeline) =
            (self.run().keys(), self.held.for_next_tick(), &self.inspected.timeline);
        let is_scripted = || theirs != Keys::default() && theirs == timeline.scripted_keys();
        if theirs != ours && !timeline.is_replaying() && !is_scripted() {
            self.inspected.inject(Event::Hold(ours));
        }
    }

    fn apply_gesture(&mut self, gesture: Gesture) -> InputEffect {
        let mut effect = InputEffect::None;
        if let Gesture::Choose(digit) | Gesture::Toggle(digit) = gesture
            && let Some(scene) = scenes::on_key(digit)
        {
            effect = self.run_command(Command::Scene(scene));
        }
        self.inspected.finish_seek();
        if let Some(change) = self.run().interpret(gesture) {
            // A restart does not keep where the target was put.
            if !matches!(gesture, Gesture::Point(_)) {
                self.scenarios.note_tuned(change.key());
            }
            self.set(change);
        }
        effect
    }

    fn set_value(&mut self, key: &str, value: &Value) {
        self.inspected.finish_seek();
        match self.run().scene().config().change(key, value) {
            Ok(change) => {
                self.scenarios.note_tuned(change.key());
                self.set(change);
            }
            Err(problem) => self.post(Message::warning(problem)),
        }
    }

    fn edit(&mut self, edit: &Edit) {
        self.inspected.finish_seek();
        let values = self.run().scene().config().editable().map(|it| it.edited(edit));
        self.inspected.timeline.set_undo_step(UndoStep::OneEdit { has_begun: false });
        values.iter().flatten().for_each(|(key, value)| self.set_value(key, value));
        self.inspected.timeline.set_undo_step(UndoStep::EachDrag);
    }

    fn set(&mut self, change: Change) {
        self.inject_if_allowed(Event::Set(change));
    }

    /// Says whether it was.
    fn inject_if_allowed(&mut self, event: Event) -> bool {
        if let Err(problem) = self.inspected.timeline.allows(&event) {
            self.post(Message::warning(problem.to_string()));
            return false;
        }
        if self.inspected.timeline.is_replaying() && self.inspected.shown_other().is_none() {
            self.post(Message::note("The old future is kept. B shows both".into()));
        }
        self.inspected.inject(event);
        self.reset_tally();
        true
    }

    fn run_command(&mut self, command: Command) -> InputEffect {
        let scene = self.scene();
        match command {
            Command::Restart => {
                self.begin_run(|_| {});
                return InputEffect::Restarted;
            }
            Command::NewSeed => return self.run_command(Command::Seed(fresh_seed())),
            Command::Seed(seed) => return self.start_new_setup(|scenarios| scenarios.reseed(seed)),
            Command::NextPreset if let Some(index) = self.scenarios.next_preset() => {
                return self.run_command(Command::Preset(index));
            }
            Command::NextExample if let Some(index) = self.scenarios.next_example() => {
                return self.run_command(Command::Preset(index));
            }
            Command::Undo => {
                self.run().monitor().set_stop_wanted(false);
                let text = if self.inspected.undo() {
                    "The last change is undone"
                } else {
                    "There is no change to undo"
                };
                self.post(Message::note(text.into()));
            }
            Command::Preset(index) => return self.leave_setup(|it| it.choose_preset(index)),
            Command::Scene(next) if next.name != scene.name => {
                return self.leave_setup(|scenarios| scenarios.switch_to(next));
            }
            Command::NextLesson => return self.open(Scenarios::next_lesson),
            Command::Seek(seek) => self.seek(seek),
            Command::GoTo(tick) => self.seek_or_run_to(tick),
            Command::GoToDecision(way) => self.go_to_decision(way),
            Command::TogglePauseOnDecisions => {
                self.pauses_on_decisions ^= true;
                let does = if self.pauses_on_decisions { "pauses" } else { "no longer pauses" };
                self.post(Message::note(format!("The run {does} at each decision")));
            }
            Command::ShowFuture => self.show_future(),
            Command::ToggleOriginal => return self.toggle_original(),
            Command::Pick { at, reach } => {
                self.inspected
                    .select(self.run().scene().interactive().and_then(|it| it.pick(at, reach)));
            }
            Command::Select(id) => self.inspected.select(id),
            Command::Plot(are_visible) => self.plots_are_visible = are_visible,
            _ => {}
        }
        InputEffect::None
    }

    /// Starts a run of another preset, scene or file, which has no other run with it.
    fn leave_setup(&mut self, change: impl FnOnce(&mut Scenarios)) -> InputEffect {
        self.pairing = None;
        self.start_new_setup(change)
    }

    /// Starts a run with another setup, and resets the tally of levels.
    fn start_new_setup(&mut self, change: impl FnOnce(&mut Scenarios)) -> InputEffect {
        let scene = self.scene();
        self.begin_run(change);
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
        let is_active = self.has_next_level() || self.inspected.timeline.progress().is_some();
        !is_active && self.has_ended()
    }

    fn take_pause(&mut self) -> bool {
        std::mem::take(&mut self.wants_pause)
    }

    fn handle(&mut self, input: Input) -> InputEffect {
        use Command::{Pick, Plot, Select};
        let is_passive = matches!(
            input,
            Input::ToggleDevice(_) | Input::Command(Plot(_) | Select(_) | Pick { .. })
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
        if self.device.wants_gpu() {
            let device = if frame.gpu_boids.is_some() { "GPU" } else { "CPU" };
            frame.caption.figures.push(("Device", device.into()));
        }
        if let Some(other) = self.inspected.shown_other() {
            let overlays = if selection.is_some() { overlays.without_example() } else { overlays };
            other.draw(frame, overlays, self.selected());
        }
    }

    fn status(&self) -> Status {
        let mut status = Status::of(&self.scenarios.current, self.run().tick());
        status.choice.next =
            self.scenarios.next_preset().map(|index| self.scene().presets[index].hint);
        status
    }

    fn lab(&self) -> Option<PanelData> {
        let timeline = &self.inspected.timeline;
        Some(PanelData {
            kind: PanelKind::Run,
            scene: self.scene(),
            preset: self.scenarios.current.preset,
            monitor: self.run().monitor().clone(),
            wants_gpu: self.device.wants_gpu(),
            can_undo: timeline.can_undo(),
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
        self.run().monitor().set_stop_wanted(false);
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
    RandomState::new().hash_one(()) % 1_000_000
}

#[cfg(test)]
mod futures_tests;
#[cfg(test)]
mod inspector_tests;
#[cfg(test)]
mod navigation_tests;
#[cfg(test)]
mod tests;
