//! Undo: of a change in this run, or else of whatever replaced the run before it.

use super::Play;
use super::futures::Pairing;
use crate::lab::scenario::Scenario;
use crate::lab::sim::inspected_run::InspectedRun;
use crate::lab::sim::playable::InputEffect;
use crate::lab::sim::report::Message;
use crate::lab::sim::scenarios::Scenarios;
use crate::lab::sim::timeline::{StoredTimeline, Timeline};

const MAX_REPLACED: usize = 50;
/// Only this many of the latest keep a copy of their scene.
const MAX_WITH_SCENE: usize = 2;

/// A run that a restart, a preset, a scene or a file has taken the place of.
pub struct Replaced {
    scenarios: Scenarios,
    pairing: Option<Pairing>,
    timeline: StoredTimeline,
    selected: Option<u32>,
}

impl Play {
    /// Starts a run of what `change` makes of the scenario, with `pairing`. Undo brings this one back.
    pub(super) fn replace_run(
        &mut self,
        pairing: Option<Pairing>,
        change: impl FnOnce(&mut Scenarios),
    ) {
        let (scenarios, selected) = (self.scenarios.clone(), self.selected());
        let pairing = std::mem::replace(&mut self.pairing, pairing);
        let timeline = self.begin_run(change).timeline.store();
        let all = &mut self.replaced;
        if all.len() == MAX_REPLACED {
            all.remove(all.iter().position(|it| !it.timeline.has_changes()).unwrap_or(0));
        }
        all.push(Replaced { scenarios, pairing, timeline, selected });
        all.iter_mut().rev().skip(MAX_WITH_SCENE).for_each(|it| it.timeline.shrink());
    }

    pub(super) fn can_undo(&self) -> bool {
        self.inspected.timeline.can_undo() || !self.replaced.is_empty()
    }

    pub(super) fn undo(&mut self) -> InputEffect {
        self.run().monitor().stop_after(None);
        let (text, effect) = if self.inspected.undo() {
            self.note_drawing();
            ("The last change is undone", InputEffect::None)
        } else if let Some(replaced) = self.replaced.pop() {
            ("The run before this one is back", self.bring_back(replaced))
        } else {
            ("There is no change to undo", InputEffect::None)
        };
        self.post(Message::note(text.into()));
        effect
    }

    fn bring_back(
        &mut self,
        Replaced { scenarios, pairing, timeline, selected }: Replaced,
    ) -> InputEffect {
        let is_same_scene = scenarios.current.scene.name == self.scene().name;
        (self.scenarios, self.pairing) = (scenarios, pairing);
        self.inspected = InspectedRun::of(self.scene(), Timeline::restored(timeline, self.simd));
        self.inspected.other = self.paired_run(&self.inspected.timeline);
        self.inspected.select(selected);
        self.reset_tally();
        (self.selection_cue, self.run_ahead) = (None, None);
        if is_same_scene { InputEffect::Restarted } else { InputEffect::ChangedScene }
    }

    /// Call it after an edit, or the undoing of one.
    pub(super) fn note_drawing(&self) {
        if let Some(id) =
            self.scenarios.drawing.filter(|_| self.run().scene().config().editable().is_some())
        {
            self.drawings.update(id, self.edited_scene());
        }
    }

    /// The scene on the tick that is showing, or that an undo is going to.
    pub(super) fn edited_scene(&self) -> Scenario {
        let params = self.inspected.timeline.params_at_target();
        let mut scene = Scenario { params, events: Vec::new(), ..self.scenarios.current.clone() };
        scene.start.take_if(|start| !scene.params.fits(start));
        scene.with_events_applied()
    }
}
