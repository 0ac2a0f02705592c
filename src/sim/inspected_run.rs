//! A run in the window: its timeline, with the plots and the selection kept in step with it.

use std::time::{Duration, Instant};

use steerlab::SimdLevel;

use super::plots::Plots;
use super::run::Run;
use super::selection::Selection;
use super::timeline::Timeline;
use crate::event::Event;
use crate::scenario::Scenario;
use crate::scenes::SceneInfo;

pub struct InspectedRun {
    scene: &'static SceneInfo,
    pub timeline: Timeline,
    pub plots: Plots,
    pub selection: Option<Selection>,
}

impl InspectedRun {
    pub fn new(scenario: &Scenario, simd: SimdLevel) -> Self {
        Self {
            scene: scenario.scene,
            timeline: Timeline::new(scenario.clone(), simd),
            plots: Plots::default(),
            selection: None,
        }
    }

    pub fn run(&self) -> &Run {
        self.timeline.run()
    }

    pub fn select(&mut self, id: Option<u32>) {
        self.selection = id.map(|id| Selection::new(id, self.run()));
    }

    /// No seek may be pending.
    pub fn step(&mut self, plots_are_visible: bool) {
        self.timeline.step();
        self.follow();
        self.plots.sample_if_due(self.scene, self.timeline.run(), plots_are_visible);
    }

    pub fn inject(&mut self, event: Event) {
        self.finish_seek();
        // Only a restart changes what this tick measures.
        self.plots.discard_from(self.run().tick() + u64::from(!event.restarts()));
        self.timeline.inject(event);
        self.follow();
    }

    /// Says whether there was a change to undo.
    pub fn undo(&mut self) -> bool {
        let Some(tick) = self.timeline.undo() else { return false };
        self.plots.discard_from(tick);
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
            || self.selection.as_mut().is_some_and(|it| it.fill_trail(&mut self.timeline))
            || self.plots.sample(self.scene, self.timeline.run(), plots_are_visible)
    }

    fn advance_seek(&mut self) -> bool {
        let was_seeking = self.timeline.advance_seek();
        match self.timeline.seeking_run() {
            Some((run, length)) => self.plots.sample_in_seek(self.scene, run, length),
            None if was_seeking => self.follow(),
            None => {}
        }
        was_seeking
    }

    fn follow(&mut self) {
        if let Some(selection) = &mut self.selection {
            selection.follow(self.timeline.run());
        }
    }
}
