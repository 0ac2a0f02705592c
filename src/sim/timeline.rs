//! A run that can be gone back through, and that takes a new course when it is changed there.
//!
//! Nothing is ever undone. An earlier tick is reached by running a snapshot forward through the
//! recorded events, on the side, while the run that is shown stands still.

use steerlab::SimdLevel;

use super::run::Run;
use super::snapshots::{BUDGET, Snapshots};
use crate::event::{Event, Keys, Timed};
use crate::input::InputError;
use crate::params::Change;
use crate::scenario::{self, Scenario};

pub struct Timeline {
    /// What it began with. A saved run stays one until it has been played through, or changed.
    origin: Scenario,
    /// All of its tick's events have been taken on.
    run: Run,
    end: u64,
    snapshots: Snapshots,
    journey: Option<Journey>,
    verdict: Option<Verdict>,
}

struct Journey {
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
    pub fn new(origin: Scenario, simd: SimdLevel) -> Self {
        let mut run = Run::new(&origin, simd);
        run.settle();
        let end = origin.saved_at().map_or(0, |(tick, _)| tick);
        let snapshots = Snapshots::within(BUDGET);
        let mut timeline = Self { origin, run, end, snapshots, journey: None, verdict: None };
        timeline.note_tick();
        timeline
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    /// The last tick that there has been.
    pub fn end(&self) -> u64 {
        self.end
    }

    /// Whether it is going over ticks that have been before.
    pub fn is_replaying(&self) -> bool {
        self.bound_for() < self.end
    }

    /// The present tick, or the one that it is on its way to.
    pub fn bound_for(&self) -> u64 {
        self.journey.as_ref().map_or(self.run.tick(), |journey| journey.goal)
    }

    /// The share of the way there that is done, if it is on its way.
    pub fn progress(&self) -> Option<f32> {
        let Journey { run, from, goal } = self.journey.as_ref()?;
        Some((run.tick() - from) as f32 / (goal - from).max(1) as f32)
    }

    pub fn take_verdict(&mut self) -> Option<Verdict> {
        self.verdict.take()
    }

    /// It must not be on its way anywhere, here or in the methods that change it.
    pub fn step(&mut self) {
        self.snapshots.step(&mut self.run);
        self.note_tick();
    }

    /// [`Self::travel`] then takes it there.
    pub fn set_out(&mut self, goal: u64) {
        let goal = goal.min(self.end);
        let latest = self.snapshots.latest(goal).map_or(0, |snapshot| snapshot.tick());
        let is_on_the_way = |run: &Run| (latest..=goal).contains(&run.tick());
        let run = match self.journey.take() {
            _ if goal == self.run.tick() => return,
            Some(Journey { run, .. }) if is_on_the_way(&run) => run,
            _ if is_on_the_way(&self.run) => self.run.copy(),
            _ => self.copy_before(goal),
        };
        self.journey = Some(Journey { from: run.tick(), run, goal });
    }

    /// Goes one tick further, or arrives. Says whether it was on its way.
    pub fn travel(&mut self) -> bool {
        let Some(mut journey) = self.journey.take() else { return false };
        if journey.run.tick() < journey.goal {
            self.snapshots.step(&mut journey.run);
            self.journey = Some(journey);
        } else {
            self.run = journey.run;
            self.note_tick();
        }
        true
    }

    /// A copy of the run on `tick`, or as shortly before it as can be had at once.
    pub fn copy_before(&self, tick: u64) -> Run {
        let mut copy = match self.snapshots.latest(tick) {
            Some(snapshot) => self.run.copy_at(snapshot),
            None => self.run.copy_at_start(&*self.origin.params),
        };
        copy.settle();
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

    /// What had been recorded after this tick is forgotten. A script goes on.
    pub fn inject(&mut self, event: Event) {
        let tick = self.run.tick();
        self.origin.forget_saved_run();
        let future = self.script().1.to_vec();
        self.run.replace_future(&future);
        self.end = tick;
        self.snapshots.forget_from(tick);
        self.run.inject(event);
    }

    /// The keys that a script is holding on this tick.
    pub fn scripted_keys(&self) -> Keys {
        let held = |timed: &Timed| match timed.event {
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
            ..self.origin.clone()
        }
    }

    /// Its events up to this tick, and those after. A saved run's are not a script.
    fn script(&self) -> (&[Timed], &[Timed]) {
        let events = if self.origin.saved_at().is_some() { &[] } else { &self.origin.events[..] };
        events.split_at(events.partition_point(|timed| timed.tick <= self.run.tick()))
    }

    fn note_tick(&mut self) {
        let (tick, scene) = (self.run.tick(), self.run.scene());
        self.end = self.end.max(tick);
        // A game that has come to a stop early will never reach the tick.
        let is_due = |&(saved_on, _): &(u64, u64)| tick == saved_on || scene.is_finished();
        if let Some((_, saved)) = self.origin.saved_at().filter(is_due) {
            let matches = saved == scene.checksum();
            self.verdict = Some(if matches { Verdict::Matches } else { Verdict::Differs });
            self.origin.forget_saved_run();
        }
    }
}
