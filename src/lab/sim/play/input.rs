//! What each input does. It becomes an event of the run, or is a command.

use glam::Vec2;

use super::{Play, fresh_seed};
use crate::lab::sim::playable::{Command, Input, InputEffect};
use crate::lab::sim::report::Message;
use crate::lab::sim::scenarios::Scenarios;
use crate::lab::sim::selection::{SearchMove, Selection};
use crate::lab::sim::undo_points::UndoStep;
use crate::model::event::{Event, Keys};
use crate::model::params::{Change, Value};
use crate::model::rules::RuleChange;
use crate::scenes::{self, Commander, Edit, Gesture, Tool};

impl Play {
    pub(super) fn obey(&mut self, input: Input) -> InputEffect {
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
            Input::DriverReset => {}
            Input::Command(command) => return self.run_command(command),
        }
        InputEffect::None
    }

    pub(super) fn change_rules(&mut self, change: RuleChange) {
        self.inspected.finish_seek();
        self.scenarios.has_tuned_rules |= self.inject_if_allowed(Event::Rules(change));
    }

    fn hold(&mut self, down: Keys) {
        // A press takes over from a replay or a script. A release does not.
        if self.held.change_to(down) {
            self.inject_keys(self.held.for_next_tick());
        }
    }

    /// Any key also takes over a game that is playing itself, until it is restarted.
    fn inject_keys(&mut self, keys: Keys) {
        self.inspected.finish_seek();
        if let Some(change) =
            self.run().interpret(Gesture::Steer).filter(|_| keys != Keys::default())
        {
            self.inspected.inject(Event::Set(change));
        }
        self.inspected.inject(Event::Hold(keys));
    }

    /// Makes the run hold the keys that are really down, unless a replay or a script controls them.
    pub(super) fn sync_keys(&mut self) {
        let (theirs, ours, timeline) =
            (self.run().keys(), self.held.for_next_tick(), &self.inspected.timeline);
        let is_scripted = || theirs != Keys::default() && theirs == timeline.scripted_keys();
        if theirs != ours && !timeline.is_replaying() && !is_scripted() {
            self.inject_keys(ours);
        }
    }

    fn apply_gesture(&mut self, gesture: Gesture) -> InputEffect {
        let mut effect = InputEffect::None;
        if let Gesture::Choose(digit) | Gesture::Toggle(digit) = gesture
            && let Some(scene) = scenes::on_key(digit)
        {
            effect = self.run_command(Command::Scene(scene));
            if !self.run().scene().config().heeds_number_keys() {
                effect = self.open(|scenarios| scenarios.choose_preset(scene.opening()));
            }
        }
        self.inspected.finish_seek();
        let order = if let Gesture::Point(at) = gesture {
            self.order(&self.inspected.chosen, at)
        } else {
            None
        };
        if let Some(change) = order.or_else(|| self.run().interpret(gesture)) {
            match gesture {
                // A restart does not keep where anything was sent, or what was opened or dropped in play.
                Gesture::Point(_) | Gesture::Click { .. } | Gesture::Build(_) => {
                    _ = self.inject_if_allowed(Event::Set(change))
                }
                _ => self.set(change),
            }
        }
        effect
    }

    pub(super) fn commander(&self) -> Option<&dyn Commander> {
        self.run().scene().interactive()?.commander()
    }

    fn order(&self, ids: &[u32], to: Vec2) -> Option<Change> {
        self.commander()?.send(ids, to)
    }

    fn set_value(&mut self, key: &str, value: &Value) {
        self.inspected.finish_seek();
        match self.run().scene().config().change(key, value) {
            Ok(change) => self.set(change),
            Err(problem) => self.post(Message::warning(problem)),
        }
    }

    fn edit(&mut self, edit: &Edit) {
        self.inspected.finish_seek();
        if edit.settings.tool == Tool::Start && self.scenarios.current.start.is_some() {
            return self.post(Message::warning(
                "This run has a table of where each vehicle starts".into(),
            ));
        }
        let changes = match self.run().scene().config().editable().map(|it| it.edited(edit)) {
            Some(Ok(changes)) => changes,
            Some(Err(problem)) => return self.post(Message::warning(problem)),
            None => return,
        };
        if self.scenarios.drawing.is_none() {
            self.scenarios.drawing = Some(self.drawings.begin(self.edited_scene()));
        }
        self.inspected.timeline.set_undo_step(UndoStep::OneEdit { has_begun: false });
        changes.into_iter().for_each(|change| self.set(change));
        if let Some(&to) = edit.points.last().filter(|_| edit.settings.tool == Tool::Goal) {
            let ids = self.commander().map(|it| it.with_goals(edit.settings.group));
            self.order(&ids.unwrap_or_default(), to).into_iter().for_each(|it| self.set(it));
        }
        self.inspected.timeline.set_undo_step(UndoStep::EachDrag);
        self.note_drawing();
    }

    /// With no agent selected, it selects agent 0.
    fn step_search(&mut self, by: SearchMove) {
        self.inspected.finish_seek();
        let (was_selected, run) = (self.selected().is_some(), self.inspected.timeline.run());
        let selection = self.inspected.selection.get_or_insert_with(|| Selection::new(0, run));
        let has_search = selection.step_search(run, by);
        self.inspected.selection.take_if(|_| !has_search && !was_selected);
        self.wants_pause |= has_search;
        if !has_search {
            self.post(Message::note(
                "Only a vehicle under flow or navigate has a route to search for".into(),
            ));
        }
    }

    /// Makes a change that a restart keeps.
    fn set(&mut self, change: Change) {
        let key = change.key();
        if self.inject_if_allowed(Event::Set(change)) {
            self.scenarios.note_tuned(key);
        }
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
                self.replace_run(self.pairing.clone(), |_| {});
                return InputEffect::Restarted;
            }
            Command::NewSeed => return self.run_command(Command::Seed(fresh_seed())),
            Command::Seed(seed) => {
                self.scenarios.keep_saved_changes();
                return self
                    .start_new_setup(self.pairing.clone(), |scenarios| scenarios.reseed(seed));
            }
            Command::NextPreset if let Some(preset) = self.scenarios.next_preset() => {
                return self.leave_setup(|it| it.choose_preset(preset));
            }
            Command::NextExample if let Some(preset) = self.scenarios.next_example() => {
                return self.leave_setup(|it| it.choose_preset(preset));
            }
            Command::Undo => return self.undo(),
            Command::Open(example) => {
                return self
                    .open(|scenarios| scenarios.open(example.scenario(scenarios.current.seed)));
            }
            Command::Scene(next) if next.name != scene.name => return self.switch_to(next),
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
            Command::Pick { at, reach }
                if self.run().interpret(Gesture::Click { at, reach }).is_some() =>
            {
                return self.apply_gesture(Gesture::Click { at, reach });
            }
            Command::Pick { at, .. } if self.order(&self.inspected.chosen, at).is_some() => {
                self.apply_gesture(Gesture::Point(at));
                self.inspected.chosen.clear();
            }
            Command::Enclose(area) => {
                self.inspected.finish_seek();
                self.inspected.select(None);
                self.inspected.chosen =
                    self.commander().map(|it| it.within(area)).unwrap_or_default();
            }
            Command::StepSearch(by) => self.step_search(by),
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
}
