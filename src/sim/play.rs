//! A scene under the user's control. Input becomes events of the run, or starts another run.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use steerlab::SimdLevel;

use super::device::DeviceChoice;
use super::inspected_run::InspectedRun;
use super::playable::{Command, Input, InputEffect, Playable, SeekTarget};
use super::report::{self, Message, PanelData, PanelKind, PostedMessage, Status};
use super::run::Run;
use super::scenarios::Scenarios;
use super::selection::Selection;
use super::tally::Tally;
use super::timeline::{UndoStep, Verdict};
use crate::event::{Event, Keys};
use crate::frame::{Frame, Overlays};
use crate::numbers::grouped;
use crate::params::{Change, Value};
use crate::scenario::Scenario;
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
        };
        play.announce_verdict();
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
            Input::Open(scenario) => {
                self.start_new_setup(|scenarios| scenarios.open(*scenario));
                return InputEffect::ChangedScene;
            }
            Input::ToggleDevice(offered) => {
                let message = self.device.toggle(offered);
                self.post(message);
            }
            Input::Command(command) => return self.run_command(command),
        }
        InputEffect::None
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
        if let Err(problem) = self.inspected.timeline.allows(&change) {
            return self.post(Message::warning(problem.to_string()));
        }
        self.inspected.inject(Event::Set(change));
        self.reset_tally();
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
            Command::Preset(index) => return self.start_new_setup(|it| it.choose_preset(index)),
            Command::Scene(next) if next.name != scene.name => {
                return self.start_new_setup(|scenarios| scenarios.switch_to(next));
            }
            Command::Seek(seek) => self.seek(seek),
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

    fn seek(&mut self, seek: SeekTarget) {
        let mut goal =
            seek.resolve(self.inspected.timeline.target_tick(), self.scene().tick_seconds);
        if let Some((level, tally)) = self.last_level.take_if(|_| goal < 0) {
            goal += i128::from(level.timeline.end());
            self.scenarios.reseed(level.run().seed());
            let selected = self.selected();
            (self.inspected, self.tally) = (level, tally);
            self.inspected.select(selected);
        }
        self.inspected.timeline.start_seek(goal.clamp(0, u64::MAX.into()) as u64);
    }

    /// Starts a run with another setup, and resets the tally of levels.
    fn start_new_setup(&mut self, change: impl FnOnce(&mut Scenarios)) -> InputEffect {
        let scene = self.scene();
        self.begin_run(change);
        self.reset_tally();
        if self.scene().name == scene.name {
            return InputEffect::Restarted;
        }
        self.inspected.select(None);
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
        let mut inspected = InspectedRun::new(&self.scenarios.current, self.simd);
        inspected.select(self.selected());
        let ended = std::mem::replace(&mut self.inspected, inspected);
        self.held.clear_taps();
        self.announce_verdict();
        ended
    }

    fn selected(&self) -> Option<u32> {
        self.inspected.selection.as_ref().map(Selection::id)
    }

    fn announce_verdict(&mut self) {
        let Some(verdict) = self.inspected.timeline.take_verdict() else { return };
        let tick = grouped(self.run().tick());
        self.post(match verdict {
            Verdict::Matches => {
                Message::note(format!("The saved run ends at tick {tick}, on its checksum"))
            }
            Verdict::Differs => Message::warning(format!(
                "The checksum at tick {tick} differs from the one that was saved"
            )),
        });
    }

    fn post(&mut self, message: Message) {
        self.posted = Some(PostedMessage::after(self.posted.as_ref(), message));
    }
}

impl Playable for Play {
    fn step(&mut self) {
        self.inspected.finish_seek();
        if self.is_finished() {
            return;
        }
        self.sync_keys();
        self.inspected.step(self.plots_are_visible);
        self.held.clear_taps();
        self.announce_verdict();
        self.apply_device();
        if self.scene().tally.is_some() && self.run().scene().is_finished() {
            self.next_level();
        }
    }

    fn is_finished(&self) -> bool {
        // A finished level is followed by the next, and a seek may lead to an unfinished tick.
        let is_active =
            self.scene().tally.is_some() || self.inspected.timeline.progress().is_some();
        !is_active && self.run().scene().is_finished()
    }

    fn handle(&mut self, input: Input) -> InputEffect {
        let effect = self.obey(input);
        self.apply_device();
        effect
    }

    fn draw(&self, frame: &mut Frame, overlays: Overlays) {
        let selection = self.inspected.selection.as_ref();
        let overlays = match (overlays, selection) {
            (Overlays::Shown, Some(_)) => Overlays::NoExample,
            _ => overlays,
        };
        report::draw(self.run(), self.tally.clone(), overlays, frame);
        if self.device.wants_gpu() {
            let device = if frame.gpu_boids.is_some() { "GPU" } else { "CPU" };
            frame.caption.figures.push(("Device", device.into()));
        }
        if let Some(selection) = selection {
            selection.inspect(self.run(), frame);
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
            end: timeline.end(),
            pending_seek: timeline.progress().map(|done| (timeline.target_tick(), done)),
            plots: self.inspected.plots.around(self.run().tick()),
            posted: self.posted.clone(),
        })
    }

    fn recording(&mut self) -> Option<Scenario> {
        self.run().monitor().set_stop_wanted(false);
        self.inspected.seek_for(SEEK_BEFORE_SAVING);
        Some(self.inspected.timeline.recording())
    }

    fn do_idle_work(&mut self) -> bool {
        let did_any = self.inspected.do_idle_work(self.plots_are_visible);
        self.announce_verdict();
        did_any
    }
}

/// Short enough to read off the screen and type.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000
}

/// The keys that a run should see. A tap that falls between two ticks still counts for one.
#[derive(Default)]
pub struct HeldKeys {
    down: Keys,
    /// The keys that were pressed since the last tick, even if they have been released.
    pressed: Keys,
}

impl HeldKeys {
    /// Says whether a key went down.
    pub fn change_to(&mut self, down: Keys) -> bool {
        let new = down.without(self.down);
        (self.down, self.pressed) = (down, self.pressed.with(new));
        new != Keys::default()
    }

    pub fn for_next_tick(&self) -> Keys {
        self.down.with(self.pressed)
    }

    /// Call it after each tick.
    pub fn clear_taps(&mut self) {
        self.pressed = Keys::default();
    }
}

#[cfg(test)]
mod inspector_tests;
#[cfg(test)]
mod tests;
