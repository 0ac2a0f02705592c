//! A run that can be rewound, and that branches when it is changed in the past.
//!
//! No tick is ever run backward. An earlier tick is reached by running a snapshot forward through the
//! recorded events, in a copy, while the run that is shown waits.

use std::sync::Arc;

use steerlab::SimdLevel;
use web_time::{Duration, Instant};

use super::run::{Run, Snapshot};
use super::snapshots::{BUDGET, Snapshots};
use super::undo_points::{UndoPoints, UndoStep};
use crate::lab::scenario::{self, Scenario};
use crate::model::event::{Event, Keys, TimedEvent};
use crate::scenes::SceneConfig;
use crate::text::input::InputError;

/// A tick that may take this long is run with a copy to go back to, so that it can be given up.
pub const SLOW_TICK: Duration = Duration::from_millis(250);
/// A larger scene is not kept with a timeline that is put aside.
const MAX_STORED_BYTES: usize = 64 << 20;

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
    undoable: UndoPoints,
    /// Whether the last tick was slow, or a parameter has changed since.
    may_be_slow: bool,
}

/// A timeline that has been put aside, without its snapshots.
pub struct StoredTimeline {
    scenario: Scenario,
    events: Arc<Vec<TimedEvent>>,
    tick: u64,
    end: u64,
    undoable: UndoPoints,
    /// Without it, the run is played again up to its tick.
    run: Option<Run>,
}

impl StoredTimeline {
    pub fn has_changes(&self) -> bool {
        !self.undoable.is_empty()
    }

    /// Gives up its copy of the scene.
    pub fn shrink(&mut self) {
        self.run = None;
    }
}

/// The events of a run that is the same as a timeline's own before some tick.
#[derive(Clone)]
pub struct Future {
    pub parts_at: u64,
    events: Arc<Vec<TimedEvent>>,
    /// The highest tick that it was run to.
    pub end: u64,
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
    /// It differs, and an earlier release saved it.
    Corrected,
    Differs,
}

impl Timeline {
    pub fn new(scenario: Scenario, simd: SimdLevel) -> Self {
        let run = Run::new(&scenario, simd);
        Self::with_run(scenario, run)
    }

    fn with_run(scenario: Scenario, mut run: Run) -> Self {
        run.apply_due_events();
        let end = scenario.saved_at().map_or(0, |(tick, _)| tick);
        let snapshots = Snapshots::within(BUDGET);
        let mut timeline = Self {
            scenario,
            run,
            end,
            snapshots,
            pending_seek: None,
            verdict: None,
            undoable: UndoPoints::default(),
            may_be_slow: true,
        };
        timeline.note_tick();
        timeline
    }

    pub fn store(self) -> StoredTimeline {
        let (tick, events) = (self.target_tick(), self.run.events());
        let run =
            (Snapshot::bytes_for(self.run.scene()) <= MAX_STORED_BYTES).then(|| self.run.copy());
        let Self { scenario, end, undoable, .. } = self;
        StoredTimeline { scenario, events, tick, end, undoable, run }
    }

    /// It may have a seek pending.
    pub fn restored(stored: StoredTimeline, simd: SimdLevel) -> Self {
        let StoredTimeline { scenario, events, tick, end, undoable, run } = stored;
        let run = run.unwrap_or_else(|| {
            Run::new(&Scenario { events: events.to_vec(), ..scenario.clone() }, simd)
        });
        let mut timeline = Self { end, undoable, ..Self::with_run(scenario, run) };
        timeline.start_seek(tick);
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

    /// The parameters on that tick.
    pub fn params_at_target(&self) -> Box<dyn SceneConfig> {
        let run = self.pending_seek.as_ref().map_or(&self.run, |seek| &seek.run);
        let (mut params, events) = (dyn_clone::clone_box(run.scene().config()), run.events());
        let to_come = events[run.past_events().len()..].iter();
        to_come
            .take_while(|it| it.tick <= self.target_tick())
            .for_each(|it| params.apply_event(&it.event));
        params
    }

    /// The progress of a pending seek, from 0 to 1.
    pub fn progress(&self) -> Option<f32> {
        let PendingSeek { run, from, goal } = self.pending_seek.as_ref()?;
        Some((run.tick() - from) as f32 / (goal - from).max(1) as f32)
    }

    pub fn take_verdict(&mut self) -> Option<Verdict> {
        self.verdict.take()
    }

    /// The copy that a pending seek is stepping, and how many ticks that seek is.
    pub fn seeking_run(&self) -> Option<(&Run, u64)> {
        self.pending_seek.as_ref().map(|seek| (&seek.run, seek.goal - seek.from))
    }

    /// No seek may be pending, here or in `inject`. A slow tick that the run's monitor stops leaves
    /// the run as it was.
    pub fn step(&mut self) {
        let (began, monitor) = (Instant::now(), self.run.monitor().clone());
        let Self { run, snapshots, .. } = self;
        if !self.may_be_slow && !monitor.has_time_limit() {
            snapshots.step(run);
        } else {
            let before = run.snapshot(None);
            if monitor.run_stoppable(|| snapshots.step(run)).is_break() {
                snapshots.discard_from(before.tick() + 1);
                *run = run.copy_at(Some(&before));
                return;
            }
        }
        self.may_be_slow = began.elapsed() > SLOW_TICK;
        self.note_tick();
    }

    pub fn can_undo(&self) -> bool {
        !self.undoable.is_empty()
    }

    /// Drops the user's last change and all that came after it, and seeks to the tick that it was
    /// made on, which it returns.
    pub fn undo(&mut self) -> Option<u64> {
        let Future { parts_at: tick, events, .. } = self.future_before_last_change()?;
        self.undoable.discard_last();
        self.snapshots.discard_from(tick);
        self.run.restore_events(events);
        (self.run, self.end, self.pending_seek) = (self.copy_before(tick), tick, None);
        self.start_seek(tick);
        Some(tick)
    }

    pub fn set_undo_step(&mut self, step: UndoStep) {
        self.undoable.step = step;
    }

    fn note_change(&mut self, key: Option<String>) {
        self.may_be_slow = true;
        self.undoable.note_change(self.run.tick(), key, &self.run.events());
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
            let (monitor, tick) = (self.run.monitor(), pending_seek.run.tick());
            let mut step = || self.snapshots.step(&mut pending_seek.run);
            // A saved run may have a tick that has never been run here.
            if !monitor.has_time_limit() {
                step();
            } else if monitor.run_stoppable(step).is_break() {
                self.snapshots.discard_from(tick + 1);
                return true;
            }
            self.pending_seek = Some(pending_seek);
        } else {
            self.run = pending_seek.run;
            self.note_tick();
        }
        true
    }

    /// A copy of the run on `tick`, or on the latest tick before it that has a snapshot.
    pub fn copy_before(&self, tick: u64) -> Run {
        self.snapshots.copy_before(&self.run, tick)
    }

    /// What was to come before the last change that can be undone.
    pub fn future_before_last_change(&self) -> Option<Future> {
        let (tick, events) = self.undoable.before_last(&self.run.events())?;
        Some(Future { parts_at: tick, events: events.into(), end: tick })
    }

    /// What is to come from this tick, as things stand.
    pub fn future(&self) -> Future {
        Future { parts_at: self.run.tick(), events: self.run.events(), end: self.end }
    }

    /// A run that has that future, on some tick before it parts from this one.
    pub fn copy_with(&self, future: &Future) -> Run {
        let mut template = self.run.copy();
        template.restore_events(future.events.clone());
        let mut copy = template
            .copy_at(future.parts_at.checked_sub(1).and_then(|it| self.snapshots.latest(it)));
        copy.apply_due_events();
        copy
    }

    pub fn step_copy(&mut self, copy: &mut Run) {
        self.snapshots.step(copy);
    }

    /// Refuses a change that makes no sense with the other parameters, or with what a script will do.
    pub fn allows(&self, event: &Event) -> Result<(), InputError> {
        let mut params = dyn_clone::clone_box(self.run.scene().config());
        params.check_event(event).map_err(InputError::new)?;
        if let (Event::Rules(change), Some(rules)) = (event, params.rules()) {
            params.check_own_rules(&rules.changed(change)).map_err(InputError::new)?;
        }
        params.apply_event(event);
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
        self.undoable.discard_after(tick);
        match &event {
            Event::Set(change) => self.note_change(Some(change.key())),
            Event::Rules(_) => self.note_change(None),
            Event::Hold(_) => {}
        }
        self.run.inject(event);
    }

    /// The keys that a script is holding on this tick.
    pub fn scripted_keys(&self) -> Keys {
        let held = |timed: &TimedEvent| match timed.event {
            Event::Hold(keys) => Some(keys),
            _ => None,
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
            self.verdict = Some(match saved == scene.checksum() {
                true => Verdict::Matches,
                false if self.scenario.may_have_been_corrected() => Verdict::Corrected,
                false => Verdict::Differs,
            });
            self.scenario.discard_saved_run();
        }
    }
}
