//! Gives a comparison a timeline. Comparisons are short, so going back plays one again from its
//! start.

use crate::lab::sim::{
    Command, Input, InputEffect, Message, PanelData, Playable, PostedMessage, SeekTarget, Status,
};
use crate::model::frame::{Frame, Overlays};
use crate::model::params::Value;

pub struct Rewindable<P> {
    inner: P,
    /// The highest tick that has been run.
    end: u64,
    /// The tick that a pending seek is going to.
    goal: Option<u64>,
    posted: Option<PostedMessage>,
}

impl<P: Playable> Rewindable<P> {
    pub fn new(inner: P) -> Self {
        Self { inner, end: 0, goal: None, posted: None }
    }

    fn tick(&self) -> u64 {
        self.inner.status().tick
    }

    fn seek(&mut self, seek: SeekTarget) {
        let Status { tick, tick_seconds, .. } = self.inner.status();
        let goal =
            seek.resolve(self.goal.unwrap_or(tick), tick_seconds).clamp(0, self.end.into()) as u64;
        if goal < tick {
            self.inner.handle(Input::Command(Command::Restart));
        }
        self.goal = Some(goal);
    }

    /// Plays up to the same tick again, with the new value.
    fn tune(&mut self, key: String, value: Value) {
        let Some(PanelData { mut params, .. }) = self.inner.lab() else { return };
        let checked = params.change(&key, &value).and_then(|change| {
            params.apply(&change);
            params.check()
        });
        match checked {
            Ok(()) => {
                self.end = self.goal.unwrap_or(self.tick());
                self.goal = Some(self.end);
                self.inner.handle(Input::Tune(key, value));
            }
            Err(problem) => {
                self.posted =
                    Some(PostedMessage::after(self.posted.as_ref(), Message::warning(problem)))
            }
        }
    }
}

impl<P: Playable> Playable for Rewindable<P> {
    fn step(&mut self) {
        while self.do_idle_work() {}
        if !self.inner.is_finished() {
            self.inner.step();
            self.end = self.end.max(self.tick());
        }
    }

    fn is_finished(&self) -> bool {
        self.goal.is_none() && self.inner.is_finished()
    }

    fn handle(&mut self, input: Input) -> InputEffect {
        match input {
            Input::Command(Command::Seek(seek)) => self.seek(seek),
            Input::Tune(key, value) => self.tune(key, value),
            input => {
                let effect = self.inner.handle(input);
                if effect != InputEffect::None {
                    (self.end, self.goal) = (0, None);
                }
                return effect;
            }
        }
        InputEffect::None
    }

    fn draw(&self, frame: &mut Frame, overlays: Overlays) {
        self.inner.draw(frame, overlays);
    }

    fn status(&self) -> Status {
        self.inner.status()
    }

    fn lab(&self) -> Option<PanelData> {
        let pending_seek = self.goal.map(|goal| (goal, self.tick() as f32 / goal.max(1) as f32));
        Some(PanelData {
            end: self.end,
            pending_seek,
            posted: self.posted.clone(),
            ..self.inner.lab()?
        })
    }

    fn do_idle_work(&mut self) -> bool {
        let Some(goal) = self.goal else { return false };
        if self.tick() < goal && !self.inner.is_finished() {
            self.inner.step();
        } else {
            self.goal = None;
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use steerlab::SimdLevel;

    use super::*;
    use crate::lab::compare::{CompareSetup, Comparison, ComparisonViewer, Tolerance};

    #[test]
    fn it_goes_back_to_before_any_verdict_and_a_changed_force_then_differs() {
        let ours = CompareSetup::new(None, None, &[], 0, SimdLevel::default()).unwrap();
        let first = Comparison::find(None, &ours).unwrap();
        let mut shown = Rewindable::new(ComparisonViewer::new(first, ours, Tolerance::default()));
        shown.run_to(100);
        let seek = |tick| Input::Command(Command::Seek(SeekTarget::To(tick)));
        for (input, tick, verdict) in [
            (seek(3), 3, "none yet"),
            (seek(500), 100, "matches"),
            (Input::Tune("max_force".into(), (-1).into()), 100, "matches"),
            (Input::Tune("max_force".into(), 330.into()), 100, "differs"),
        ] {
            shown.handle(input);
            while shown.do_idle_work() {}
            assert_eq!(
                (shown.tick(), &shown.still().frame.caption.scoreboard[2].value[..]),
                (tick, verdict)
            );
        }
        assert!(shown.lab().unwrap().posted.unwrap().message.text.contains("max_force"));
    }
}
