//! Which other run is shown with the user's: an old future, the original, or a second file.

use steerlab::SimdLevel;

use super::Play;
use crate::lab::scenario::Scenario;
use crate::lab::sim::difference::Difference;
use crate::lab::sim::inspected_run::InspectedRun;
use crate::lab::sim::original;
use crate::lab::sim::other_run::{OtherRun, Showing, Source};
use crate::lab::sim::playable::InputEffect;
use crate::lab::sim::report::{Futures, Message};
use crate::lab::sim::run::Run;
use crate::lab::sim::timeline::Timeline;
use crate::scenes::{BEHAVIOUR, SCENES, SceneInfo};

/// Unlike an old future, these outlast a restart.
#[derive(Clone)]
pub enum Pairing {
    Original,
    File {
        other: Box<Scenario>,
        names: [String; 2],
        /// The seed that ours had at first. With any other, the other run takes that too.
        our_seed: Option<u64>,
    },
}

impl Play {
    /// Two scenarios on one timeline, which goes at least to the tick at which they first differ.
    pub fn of_pair(
        both: [Scenario; 2],
        names: [String; 2],
        difference: Option<u64>,
        simd: SimdLevel,
    ) -> Self {
        let [ours, other] = both;
        let mut play = Self::new(ours, simd);
        let our_seed = play.scenarios.current.seed;
        play.pairing = Some(Pairing::File { other: other.into(), names, our_seed });
        play.begin_run(|_| {});
        if let Some((other, tick)) = play.inspected.other.as_mut().zip(difference) {
            (other.difference, other.end) = (Difference::At(tick), tick);
        }
        play
    }

    /// A run of the current scenario, with whatever it is paired with.
    pub(super) fn new_run(&self) -> InspectedRun {
        let current = &self.scenarios.current;
        let paired = matches!(self.pairing, Some(Pairing::Original))
            .then(|| original::pair(current, self.simd));
        let ours = paired.flatten().map(|[ours, _]| ours);
        let mut inspected = InspectedRun::new(ours.as_ref().unwrap_or(current), self.simd);
        inspected.other = self.paired_run(&inspected.timeline);
        inspected
    }

    /// The run that is shown with `ours`, a run of the current scenario.
    pub(super) fn paired_run(&self, ours: &Timeline) -> Option<OtherRun> {
        let current = &self.scenarios.current;
        let (source, theirs) = match self.pairing.as_ref()? {
            Pairing::Original => {
                let [_, theirs] = original::pair(current, self.simd)?;
                let original = current.scene.original.as_ref()?;
                let events = original::shared_events(original, &ours.run().events());
                (Source::Original(original), Scenario { events, ..theirs })
            }
            Pairing::File { other, names, our_seed } => {
                let seed = if current.seed == *our_seed { other.seed } else { current.seed };
                (Source::File(names.clone()), Scenario { seed, ..Scenario::clone(other) })
            }
        };
        Some(OtherRun::new(source, Run::new(&theirs, self.simd), ours))
    }

    /// The original stays beside ours, if the next scene has one.
    pub(super) fn switch_to(&mut self, scene: &'static SceneInfo) -> InputEffect {
        let pairing = self.pairing.clone().filter(|it| matches!(it, Pairing::Original));
        let effect = self.start_new_setup(pairing, |scenarios| scenarios.switch_to(scene));
        self.pairing.take_if(|_| self.inspected.other.is_none());
        effect
    }

    pub(super) fn toggle_original(&mut self) -> InputEffect {
        if matches!(self.pairing, Some(Pairing::Original)) {
            return self.leave_setup(|_| {});
        }
        let config = self.run().scene().config();
        let behaviour =
            config.setting(BEHAVIOUR).filter(|_| self.scenarios.current.preset.is_basic);
        self.start_new_setup(Some(Pairing::Original), |scenarios| {
            if scenarios.current.scene.original.is_none() {
                scenarios.switch_to(SCENES[0]);
            }
            if !original::can_pair(&scenarios.current) {
                scenarios.choose_preset(scenarios.current.scene.opening());
            }
            behaviour.iter().for_each(|change| scenarios.current.tune(change));
        })
    }

    pub(super) fn show_future(&mut self) {
        self.inspected.finish_seek();
        let inspected = &mut self.inspected;
        let showing = match inspected.shown_other().map(|other| other.showing) {
            None => Showing::Beside,
            Some(Showing::Beside) => Showing::Ghosts,
            Some(_) => Showing::Hidden,
        };
        if inspected.other.is_none() {
            let future = inspected
                .old_future
                .clone()
                .or_else(|| inspected.timeline.future_before_last_change());
            inspected.other =
                future.map(|future| OtherRun::of_future(&future, &inspected.timeline));
        }
        let Some(other) = &mut inspected.other else {
            let text =
                "There is only one future so far. Go back, change something, and press B again";
            return self.post(Message::note(text.into()));
        };
        other.showing = showing;
        // The next change in the past then has an old future of its own.
        inspected
            .other
            .take_if(|it| showing == Showing::Hidden && matches!(it.source, Source::OldFuture));
    }

    pub(super) fn futures(&self) -> Futures {
        let InspectedRun { other, old_future, timeline, .. } = &self.inspected;
        let kept = (old_future.is_some() || timeline.can_undo()).then_some(Showing::Hidden);
        Futures {
            showing: other.as_ref().map(|other| other.showing).or(kept),
            is_original: other
                .as_ref()
                .is_some_and(|other| matches!(other.source, Source::Original(_))),
            first_difference: self.inspected.shown_other().and_then(|it| it.difference.found()),
        }
    }
}
