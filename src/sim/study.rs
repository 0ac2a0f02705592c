//! One run under study: its timeline, with the plots and the selection kept in step with it.

use steerlab::SimdLevel;

use super::plots::Plots;
use super::run::Run;
use super::selection::Selection;
use super::timeline::Timeline;
use crate::event::Event;
use crate::scenario::Scenario;
use crate::scenes::SceneInfo;

pub struct Study {
    scene: &'static SceneInfo,
    pub timeline: Timeline,
    pub plots: Plots,
    pub selection: Option<Selection>,
}

impl Study {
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

    /// It must have [arrived](Self::arrive).
    pub fn step(&mut self, plots_are_watched: bool) {
        self.timeline.step();
        self.follow();
        self.plots.sample_if_due(self.scene, self.timeline.run(), plots_are_watched);
    }

    pub fn inject(&mut self, event: Event) {
        self.arrive();
        // Only a restart changes what this tick measures.
        self.plots.forget_from(self.run().tick() + u64::from(!event.restarts()));
        self.timeline.inject(event);
        self.follow();
    }

    /// If it is on its way to another tick, goes the rest of the way now.
    pub fn arrive(&mut self) {
        while self.travel() {}
    }

    /// The most pressing first.
    pub fn do_chore(&mut self, plots_are_watched: bool) -> bool {
        self.travel()
            || self.selection.as_mut().is_some_and(|it| it.trace_back(&mut self.timeline))
            || self.plots.sample(self.scene, self.timeline.run(), plots_are_watched)
    }

    fn travel(&mut self) -> bool {
        let was_on_its_way = self.timeline.travel();
        if was_on_its_way && self.timeline.progress().is_none() {
            self.follow();
        }
        was_on_its_way
    }

    fn follow(&mut self) {
        if let Some(selection) = &mut self.selection {
            selection.follow(self.timeline.run());
        }
    }
}
