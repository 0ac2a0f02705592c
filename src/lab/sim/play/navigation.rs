//! Going to a tick or a decision: by a seek if the run has been there, and else by running ahead.

use super::Play;
use crate::lab::sim::event_decisions::is_decision;
use crate::lab::sim::playable::{Direction, SeekTarget};
use crate::lab::sim::report::Message;
use crate::scenes::SceneInfo;
use crate::text::numbers::grouped;

/// It is done as idle work, so any further input stops it.
#[derive(Clone, Copy)]
pub struct RunAhead {
    from: u64,
    goal: u64,
    purpose: Purpose,
}

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Tick,
    /// It stops at the first, or else at its goal.
    Decision,
    /// With the agent that was selected when the run was saved.
    Reopening(Option<u32>),
}

impl RunAhead {
    pub fn to_saved(goal: u64, selected: Option<u32>) -> Option<Self> {
        (goal > 0).then_some(Self { from: 0, goal, purpose: Purpose::Reopening(selected) })
    }
}

impl Play {
    pub(super) fn seek(&mut self, seek: SeekTarget) {
        let mut goal =
            seek.resolve(self.inspected.timeline.target_tick(), self.scene().tick_seconds);
        if let Some((level, tally)) = self.last_level.take_if(|_| goal < 0) {
            goal += i128::from(level.timeline.end());
            self.scenarios.reseed(level.run().seed());
            let selected = self.selected();
            (self.inspected, self.tally) = (level, tally);
            self.inspected.select(selected);
        }
        self.seek_or_run_to(goal.clamp(0, self.inspected.end().into()) as u64);
    }

    pub(super) fn seek_or_run_to(&mut self, goal: u64) {
        let timeline = &mut self.inspected.timeline;
        timeline.start_seek(goal);
        let from = timeline.end();
        self.run_ahead = (goal > from).then_some(RunAhead { from, goal, purpose: Purpose::Tick });
    }

    /// The tick at which two runs first differ counts as one.
    pub(super) fn go_to_decision(&mut self, way: Direction) {
        let (tick, log) = (self.inspected.timeline.target_tick(), &self.inspected.decisions);
        let difference = self.inspected.shown_other().and_then(|other| other.difference.found());
        if way == Direction::Back {
            return match log.last_before(tick).max(difference.filter(|&it| it < tick)) {
                Some(goal) => self.seek_or_run_to(goal),
                None => self.post(Message::note("There is no earlier decision".into())),
            };
        }
        let (known, difference) = (log.first_from(tick + 1), difference.filter(|&it| it > tick));
        if let Some(known) = known {
            return self.seek_or_run_to(known.min(difference.unwrap_or(known)));
        }
        self.inspected.finish_seek();
        let is_on = self.scene().is_game() && self.run().scene().outcome().is_none();
        let events = self.run().events();
        let last_event = events.iter().rfind(|it| is_decision(&it.event)).map(|it| it.tick);
        let limit = if is_on { Some(tick + SceneInfo::GAME_TICKS) } else { last_event };
        match difference.or(limit).filter(|&goal| goal > tick) {
            Some(goal) => {
                self.run_ahead = Some(RunAhead { from: tick, goal, purpose: Purpose::Decision })
            }
            None if self.has_next_level() => self.next_level(),
            None => self.post(Message::note("There is no later decision".into())),
        }
    }

    /// Runs one tick ahead, and says whether that was wanted. No seek may be pending.
    pub(super) fn advance_run_ahead(&mut self) -> bool {
        let Some(RunAhead { goal, purpose, .. }) = self.run_ahead else { return false };
        if self.has_ended() {
            self.run_ahead = None;
            // A saved run has just had its verdict.
            if !matches!(purpose, Purpose::Reopening(_)) {
                let tick = grouped(self.run().tick());
                self.post(Message::note(format!("The game ends at tick {tick}")));
            }
            return true;
        }
        let before = self.run().tick();
        self.advance();
        let (tick, scene) = (self.run().tick(), self.scene());
        self.inspected.plots.sample_in_seek(scene, self.inspected.timeline.run(), tick);
        let is_decision = tick > before && self.inspected.decisions.first_from(tick) == Some(tick);
        self.run_ahead.take_if(|_| tick >= goal || (purpose == Purpose::Decision && is_decision));
        // A cue on the way may have selected another.
        if let Purpose::Reopening(selected) = purpose
            && selected != self.selected()
        {
            self.inspected.select(selected);
        }
        true
    }

    /// The tick that it is going to, and how far it has got, from 0 to 1. A decision's tick is not
    /// known until it is reached.
    pub(super) fn pending_seek(&self) -> Option<(u64, f32)> {
        let (timeline, tick) = (&self.inspected.timeline, self.run().tick());
        let ahead = self.run_ahead.filter(|it| it.purpose != Purpose::Decision);
        let ahead = ahead
            .map(|it| (it.goal, tick.saturating_sub(it.from) as f32 / (it.goal - it.from) as f32));
        timeline.progress().map(|done| (timeline.target_tick(), done)).or(ahead)
    }
}
