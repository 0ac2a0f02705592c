//! A run in the window: its timeline, with the plots, the selection, the decisions and any other
//! run kept in step with it.

use steerlab::SimdLevel;
use web_time::{Duration, Instant};

use super::decisions::DecisionLog;
use super::other_run::{OtherRun, Showing};
use super::plots::Plots;
use super::run::Run;
use super::selection::Selection;
use super::timeline::{Future, Timeline};
use crate::lab::scenario::Scenario;
use crate::model::event::Event;
use crate::scenes::SceneInfo;

/// How long a tick waits for the other run to catch up, before it lets input be handled.
const CATCH_UP_TIME: Duration = Duration::from_millis(30);

/// How many ticks beyond the timeline a difference is looked for.
const LOOK_AHEAD: u64 = 3000;

pub struct InspectedRun {
    scene: &'static SceneInfo,
    pub timeline: Timeline,
    pub plots: Plots,
    pub selection: Option<Selection>,
    /// The ids of the agents that the next click sends. They rise.
    pub chosen: Vec<u32>,
    pub decisions: DecisionLog,
    /// What the last change in the past did away with.
    pub old_future: Option<Future>,
    pub other: Option<OtherRun>,
}

impl InspectedRun {
    pub fn new(scenario: &Scenario, simd: SimdLevel) -> Self {
        Self::of(scenario.scene, Timeline::new(scenario.clone(), simd))
    }

    pub fn of(scene: &'static SceneInfo, timeline: Timeline) -> Self {
        let mut inspected = Self {
            scene,
            timeline,
            plots: Plots::default(),
            selection: None,
            chosen: Vec::new(),
            decisions: DecisionLog::default(),
            old_future: None,
            other: None,
        };
        inspected.follow();
        inspected
    }

    pub fn shown_other(&self) -> Option<&OtherRun> {
        self.other.as_ref().filter(|other| other.showing != Showing::Hidden)
    }

    /// The last tick of the timeline.
    pub fn end(&self) -> u64 {
        self.timeline.end().max(self.shown_other().map_or(0, |other| other.end))
    }

    pub fn run(&self) -> &Run {
        self.timeline.run()
    }

    pub fn select(&mut self, id: Option<u32>) {
        self.selection = id.map(|id| Selection::new(id, self.run()));
    }

    /// No seek may be pending.
    pub fn step(&mut self, plots_are_visible: bool) {
        if !self.catch_up() {
            return;
        }
        self.timeline.step();
        self.follow();
        self.catch_up();
        // Two ticks for each of the run's, so that the search gains on it.
        (0..2).for_each(|_| _ = self.search_difference());
        self.plots.sample_if_due(self.scene, self.timeline.run(), plots_are_visible);
    }

    pub fn inject(&mut self, event: Event) {
        self.finish_seek();
        // Only a restart changes what this tick measures.
        self.plots.discard_from(self.run().tick() + u64::from(!event.restarts()));
        if self.timeline.is_replaying() && self.shown_other().is_none() {
            self.old_future = Some(self.timeline.future());
        }
        self.timeline.inject(event);
        self.note_change(self.run().tick());
        self.follow();
    }

    fn note_change(&mut self, tick: u64) {
        self.decisions.discard_from(tick);
        // It is made from our snapshots, which are now of another past.
        self.old_future.take_if(|future| future.parts_at > tick);
        if let Some(other) = &mut self.other {
            other.note_change(tick, &self.timeline);
        }
    }

    /// Says whether there was a change to undo.
    pub fn undo(&mut self) -> bool {
        let Some(tick) = self.timeline.undo() else { return false };
        self.plots.discard_from(tick);
        self.old_future.take_if(|future| future.parts_at == tick);
        self.note_change(tick);
        self.decisions.observe(self.timeline.run());
        self.select(self.selection.as_ref().map(Selection::id));
        true
    }

    /// Goes on with any pending seek, for up to `time`.
    pub fn seek_for(&mut self, time: Duration) {
        let began = Instant::now();
        while began.elapsed() < time && self.advance_seek() {}
    }

    /// Completes any pending seek now.
    pub fn finish_seek(&mut self) {
        while self.advance_seek() {}
    }

    /// Does one tick of the most urgent work that is waiting, and says whether there was any.
    pub fn do_idle_work(&mut self, plots_are_visible: bool) -> bool {
        self.advance_seek()
            || self.follow_with_other()
            || self.selection.as_mut().is_some_and(|it| it.fill_trail(&mut self.timeline))
            || self.plots.sample(self.scene, self.timeline.run(), plots_are_visible)
            || self.search_difference()
    }

    fn follow_with_other(&mut self) -> bool {
        let tick = self.run().tick();
        self.other.as_mut().is_some_and(|it| it.showing != Showing::Hidden && it.follow(tick))
    }

    /// Says whether the other run, if any is shown, is now on our tick.
    fn catch_up(&mut self) -> bool {
        let mut began = None;
        while self.follow_with_other() {
            // The first step is the usual one, however long it takes.
            if began.get_or_insert_with(Instant::now).elapsed() > CATCH_UP_TIME {
                return false;
            }
        }
        true
    }

    fn search_difference(&mut self) -> bool {
        let end = self.end().saturating_add(LOOK_AHEAD);
        self.other
            .as_mut()
            .is_some_and(|it| it.showing != Showing::Hidden && it.difference.search(end))
    }

    pub fn advance_seek(&mut self) -> bool {
        let was_seeking = self.timeline.advance_seek();
        match self.timeline.seeking_run() {
            Some((run, length)) => {
                self.decisions.observe(run);
                self.plots.sample_in_seek(self.scene, run, length);
            }
            None if was_seeking => self.follow(),
            None => {}
        }
        was_seeking
    }

    fn follow(&mut self) {
        self.decisions.observe(self.timeline.run());
        if let Some(selection) = &mut self.selection {
            selection.follow(self.timeline.run());
        }
    }
}
