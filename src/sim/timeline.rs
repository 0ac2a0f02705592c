//! A run that can be rewound, and that branches when it is changed in the past.
//!
//! Nothing is ever undone. An earlier tick is reached by running a snapshot forward through the
//! recorded events, in a copy, while the run that is shown waits.

use steerlab::SimdLevel;

use super::run::Run;
use super::snapshots::{BUDGET, Snapshots};
use crate::event::{Event, Keys, TimedEvent};
use crate::input::InputError;
use crate::params::Change;
use crate::scenario::{self, Scenario};

pub struct Timeline {
    /// What the run began with. It stops being a saved run once it has been played through, or
    /// changed.
    scenario: Scenario,
    /// All of its tick's events have been applied.
    run: Run,
    end: u64,
    snapshots: Snapshots,
    pending_seek: Option<PendingSeek>,
    verdict: Option<Verdict>,
}

struct PendingSeek {
    run: Run,
    from: u64,
    goal: u64,
}

/// How a saved run turned out, at the tick that it was saved on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Matches,
    Differs,
}

impl Timeline {
    pub fn new(scenario: Scenario, simd: SimdLevel) -> Self {
        let mut run = Run::new(&scenario, simd);
        run.apply_due_events();
        let end = scenario.saved_at().map_or(0, |(tick, _)| tick);
        let snapshots = Snapshots::within(BUDGET);
        let mut timeline =
            Self { scenario, run, end, snapshots, pending_seek: None, verdict: None };
        timeline.note_tick();
        timeline
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    /// The highest tick that has been run.
    pub fn end(&self) -> u64 {
        self.end
    }

    /// Whether it is behind the highest tick that has been run.
    pub fn is_replaying(&self) -> bool {
        self.target_tick() < self.end
    }

    /// The current tick, or the target of a pending seek.
    pub fn target_tick(&self) -> u64 {
        self.pending_seek.as_ref().map_or(self.run.tick(), |pending_seek| pending_seek.goal)
    }

    /// The progress of a pending seek, from 0 to 1.
    pub fn progress(&self) -> Option<f32> {
        let PendingSeek { run, from, goal } = self.pending_seek.as_ref()?;
        Some((run.tick() - from) as f32 / (goal - from).max(1) as f32)
    }

    pub fn take_verdict(&mut self) -> Option<Verdict> {
        self.verdict.take()
    }

    /// No seek may be pending, here or in `inject`.
    pub fn step(&mut self) {
        self.snapshots.step(&mut self.run);
        self.note_tick();
    }

    /// Begins a seek to `goal`, which [`Self::advance_seek`] carries out.
    pub fn start_seek(&mut self, goal: u64) {
        let goal = goal.min(self.end);
        let latest = self.snapshots.latest(goal).map_or(0, |snapshot| snapshot.tick());
        let is_before_goal = |run: &Run| (latest..=goal).contains(&run.tick());
        let run = match self.pending_seek.take() {
            _ if goal == self.run.tick() => return,
            Some(PendingSeek { run, .. }) if is_before_goal(&run) => run,
            _ if is_before_goal(&self.run) => self.run.copy(),
            _ => self.copy_before(goal),
        };
        self.pending_seek = Some(PendingSeek { from: run.tick(), run, goal });
    }

    /// Takes a pending seek one tick further, or completes it. Says whether there was one.
    pub fn advance_seek(&mut self) -> bool {
        let Some(mut pending_seek) = self.pending_seek.take() else { return false };
        if pending_seek.run.tick() < pending_seek.goal {
            self.snapshots.step(&mut pending_seek.run);
            self.pending_seek = Some(pending_seek);
        } else {
            self.run = pending_seek.run;
            self.note_tick();
        }
        true
    }

    /// A copy of the run on `tick`, or on the latest tick before it that has a snapshot.
    pub fn copy_before(&self, tick: u64) -> Run {
        let mut copy = match self.snapshots.latest(tick) {
            Some(snapshot) => self.run.copy_at(snapshot),
            None => self.run.copy_at_start(&*self.scenario.params),
        };
        copy.apply_due_events();
        copy
    }

    pub fn step_copy(&mut self, copy: &mut Run) {
        self.snapshots.step(copy);
    }

    /// Refuses a change that makes no sense with the other parameters, or with what a script will do.
    pub fn allows(&self, change: &Change) -> Result<(), InputError> {
        let mut params = dyn_clone::clone_box(self.run.scene().config());
        params.apply(change);
        scenario::check(params, self.script().1)
    }

    /// Adds an event on this tick. Later recorded events are discarded, but a script's are kept.
    pub fn inject(&mut self, event: Event) {
        let tick = self.run.tick();
        self.scenario.discard_saved_run();
        let future = self.script().1.to_vec();
        self.run.replace_future(&future);
        self.end = tick;
        self.snapshots.discard_from(tick);
        self.run.inject(event);
    }

    /// The keys that a script is holding on this tick.
    pub fn scripted_keys(&self) -> Keys {
        let held = |timed: &TimedEvent| match timed.event {
            Event::Hold(keys) => Some(keys),
            Event::Set(_) => None,
        };
        self.script().0.iter().rev().find_map(held).unwrap_or_default()
    }

    /// The run up to this tick, as a scenario that comes to the same checksum.
    pub fn recording(&self) -> Scenario {
        Scenario {
            ticks: Some(self.run.tick()),
            checksum: Some(self.run.scene().checksum()),
            events: self.run.past_events().to_vec(),
            ..self.scenario.clone()
        }
    }

    /// The script's events up to this tick, and those after. A saved run has no script.
    fn script(&self) -> (&[TimedEvent], &[TimedEvent]) {
        let events =
            if self.scenario.saved_at().is_some() { &[] } else { &self.scenario.events[..] };
        events.split_at(events.partition_point(|timed| timed.tick <= self.run.tick()))
    }

    fn note_tick(&mut self) {
        let (tick, scene) = (self.run.tick(), self.run.scene());
        self.end = self.end.max(tick);
        // A game that has come to a stop early will never reach the tick.
        let is_due = |&(saved_on, _): &(u64, u64)| tick == saved_on || scene.is_finished();
        if let Some((_, saved)) = self.scenario.saved_at().filter(is_due) {
            let matches = saved == scene.checksum();
            self.verdict = Some(if matches { Verdict::Matches } else { Verdict::Differs });
            self.scenario.discard_saved_run();
        }
    }
}
