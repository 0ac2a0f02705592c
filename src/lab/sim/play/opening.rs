//! What a scenario's file asks of the run that plays it: its cues, its saved moment and checksum,
//! and its new contents when it changes.

use super::Play;
use super::navigation::RunAhead;
use crate::lab::scenario::Scenario;
use crate::lab::sim::playable::{InputEffect, Reloaded};
use crate::lab::sim::report::Message;
use crate::lab::sim::scenarios::Scenarios;
use crate::lab::sim::timeline::Verdict;
use crate::text::input::Remark;
use crate::text::numbers::grouped;

impl Play {
    pub(super) fn open(&mut self, change: impl FnOnce(&mut Scenarios)) -> InputEffect {
        self.leave_setup(change);
        if self.selection_cue.is_none() {
            self.inspected.select(None);
        }
        self.resume();
        InputEffect::ChangedScene
    }

    pub(super) fn reload(
        &mut self,
        Reloaded { scenario, old_presentation, has_new_rules }: Reloaded,
    ) -> InputEffect {
        let current = &mut self.scenarios.current;
        if current.scene.name != scenario.scene.name || current.presentation != old_presentation {
            return self.open(|scenarios| scenarios.open(scenario));
        }
        current.presentation = scenario.presentation;
        if let Some(rules) = scenario.params.rules().filter(|_| has_new_rules) {
            current.params.set_rules(rules.clone());
            self.change_rules(
                rules.replacing(self.run().scene().config().rules().unwrap_or(rules)),
            );
            // The next run takes the file's, whatever tick this one is then on.
            self.scenarios.has_tuned_rules = false;
        }
        let tick = grouped(self.run().tick());
        self.post(match scenario.warnings.into_iter().next() {
            Some(Remark::Warning(text)) => Message::warning(text),
            _ if has_new_rules => {
                Message::note(format!("The new rules apply from tick {tick}. B shows both futures"))
            }
            _ => Message::note("The scenario is read again".into()),
        });
        InputEffect::None
    }

    /// Call it as a scenario is opened. A saved run goes to where it was saved.
    pub(super) fn resume(&mut self) {
        let Scenario { presentation, warnings, .. } = &self.scenarios.current;
        let (selected, warning) = (presentation.selected, warnings.first().cloned());
        if selected.is_some() {
            self.inspected.select(selected);
        }
        if let Some((tick, _)) = self.scenarios.current.saved_at() {
            self.run_ahead = RunAhead::to_saved(tick, selected);
            self.wants_pause = true;
        }
        if let Some(Remark::Warning(text)) = warning {
            self.post(Message::warning(text));
        }
    }

    /// Call it as a run begins.
    pub(super) fn greet_run(&mut self) {
        (self.selection_cue, self.run_ahead) = (None, None);
        self.wants_pause = self.scenarios.current.presentation.pauses_at(0);
        self.note_tick();
    }

    /// Call it whenever the run may have come to another tick.
    pub(super) fn note_tick(&mut self) {
        self.announce_verdict();
        if self.inspected.timeline.progress().is_some() {
            return;
        }
        let cue = self.scenarios.current.presentation.selection_at(self.run().tick());
        if std::mem::replace(&mut self.selection_cue, cue.map(|(at, _)| at)) != self.selection_cue {
            self.inspected.select(cue.and_then(|(_, id)| id));
        }
    }

    fn announce_verdict(&mut self) {
        let Some(verdict) = self.inspected.timeline.take_verdict() else { return };
        let tick = grouped(self.run().tick());
        self.post(match verdict {
            Verdict::Matches => Message::note(format!(
                "The saved run ends at tick {tick}, on its checksum. R plays it from the start"
            )),
            Verdict::Corrected => Message::note(format!(
                "An earlier steerlab saved this run, and motion has been corrected since, so tick {tick} is not quite as it was"
            )),
            Verdict::Differs => Message::warning(format!(
                "The checksum at tick {tick} differs from the one that was saved"
            )),
        });
    }
}
