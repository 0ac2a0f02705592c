//! The log of a run's decisions so far.

use std::collections::VecDeque;
use std::sync::Arc;

use super::run::Run;
use crate::scenes::{Decision, DecisionKind};

/// Beyond this, the log drops its oldest.
const MAX_LOGGED: usize = 100_000;
/// The panel lists this many on each side of the present tick.
const LISTED: usize = 30;
/// A timeline has no room for more.
const MAX_MARKS: u64 = 200;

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
