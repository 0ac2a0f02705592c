//! The decisions of a run: those that its events stand for, and the log of all so far.

use std::collections::VecDeque;
use std::sync::Arc;

use super::run::Run;
use crate::event::{Event, TimedEvent};
use crate::rules::RuleChange;
use crate::scenes::{BEHAVIOUR, Decision, DecisionKind, SceneConfig};

/// Beyond this, the log drops its oldest.
const MAX_LOGGED: usize = 100_000;
/// The panel lists this many on each side of the present tick.
const LISTED: usize = 30;
/// A timeline has no room for more.
const MAX_MARKS: u64 = 200;

/// Whether it may count as a decision.
pub fn is_decision(event: &Event) -> bool {
    match event {
        Event::Hold(_) => false,
        Event::Set(change) => change.declaration().key == BEHAVIOUR,
        Event::Rules(_) => true,
    }
}

/// The changes of behaviour and of rules on `tick`. `past` has every event up to its last.
pub fn of_events(
    first_params: &(dyn SceneConfig + 'static),
    past: &[TimedEvent],
    tick: u64,
) -> Vec<Decision> {
    if !past.iter().rev().take_while(|it| it.tick == tick).any(|it| is_decision(&it.event)) {
        return Vec::new();
    }
    let mut params = dyn_clone::clone_box(first_params);
    let decisions = past.iter().filter(|it| is_decision(&it.event)).filter_map(|timed| {
        let decision = (timed.tick == tick).then(|| describe(&timed.event, &*params));
        params.apply_event(&timed.event);
        decision?
    });
    decisions.collect()
}

/// `None` if it changes nothing.
fn describe(event: &Event, before: &dyn SceneConfig) -> Option<Decision> {
    let (agent, what, reason) = match event {
        Event::Hold(_) => return None,
        Event::Set(change) => {
            let old = before.setting(&change.key()).or_else(|| before.setting(BEHAVIOUR))?;
            let [old, new] = [&old, change].map(|it| it.as_typed());
            let what = (old != new).then(|| format!("{old} to {new}"))?;
            (change.group().unwrap_or("all"), what, format!("an event sets {change}"))
        }
        Event::Rules(change) => {
            let old = before.rules().filter(|&old| old.changed(change) != *old)?;
            let what = match change {
                RuleChange::Edit(edit, name) => {
                    format!(
                        "{} '{name}' is {}",
                        old.vocabulary.form.terms().rule,
                        edit.past_tense()
                    )
                }
                RuleChange::Replace(_) => "new rules".into(),
            };
            (old.vocabulary.agent, what, "an event changes the rules".into())
        }
    };
    Some(Decision::new(agent, DecisionKind::Change, what, reason))
}

/// A decision, with the first tick on which its effect shows.
pub type Logged = (u64, Arc<Decision>);

#[derive(Default)]
pub struct DecisionLog {
    /// In the order of their ticks.
    logged: VecDeque<Logged>,
    /// The first tick that has not been looked at.
    next_tick: u64,
}

/// What the window is told of a log.
#[derive(Clone, Default)]
pub struct DecisionList {
    /// Those nearest to the present tick, in order.
    pub near: Vec<Logged>,
    pub count: usize,
    /// For the timeline. Of several that would fall in one place, only the first is here.
    pub marks: Vec<(u64, DecisionKind)>,
}

impl DecisionLog {
    /// Call it on every tick that a run or its copy comes to.
    pub fn observe(&mut self, run: &Run) {
        if run.tick() >= self.next_tick {
            self.next_tick = run.tick() + 1;
            self.logged.extend(run.decisions().into_iter().map(|it| (run.tick(), it.into())));
            self.logged.drain(..self.logged.len().saturating_sub(MAX_LOGGED));
        }
    }

    pub fn discard_from(&mut self, tick: u64) {
        self.logged.truncate(self.count_before(tick));
        self.next_tick = self.next_tick.min(tick);
    }

    /// The tick of the first that is not before `tick`.
    pub fn first_from(&self, tick: u64) -> Option<u64> {
        self.logged.get(self.count_before(tick)).map(|(at, _)| *at)
    }

    pub fn last_before(&self, tick: u64) -> Option<u64> {
        Some(self.logged[self.count_before(tick).checked_sub(1)?].0)
    }

    /// `end` is the last tick of the timeline.
    pub fn list(&self, tick: u64, end: u64) -> DecisionList {
        let (place, count) = (self.count_before(tick), self.logged.len());
        let mark =
            |from: u64| self.logged.get(self.count_before(from)).map(|(at, it)| (*at, it.kind));
        let marks = std::iter::successors(mark(0), |(at, _)| mark(at + 1 + end / MAX_MARKS));
        let near = self.logged.range(place.saturating_sub(LISTED)..count.min(place + LISTED));
        DecisionList { near: near.cloned().collect(), count, marks: marks.collect() }
    }

    fn count_before(&self, tick: u64) -> usize {
        self.logged.partition_point(|(at, _)| *at < tick)
    }
}
