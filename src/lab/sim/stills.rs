//! Pictures of a run that has no window, with what its scenario says to show.

use std::borrow::Cow;

use super::report::{self, Report, Status};
use super::run::Run;
use super::selection::Selection;
use super::tally::Tally;
use crate::lab::scenario::Scenario;
use crate::model::frame::{Frame, Overlays};

pub struct Stills<'a> {
    scenario: Cow<'a, Scenario>,
    selection: Option<Selection>,
}

impl<'a> Stills<'a> {
    pub fn new(scenario: &'a Scenario) -> Self {
        Self::of(Cow::Borrowed(scenario))
    }

    pub fn of(scenario: Cow<'a, Scenario>) -> Self {
        Self { scenario, selection: None }
    }

    /// Call it on every tick, so that the selected agent has its trail.
    pub fn observe(&mut self, run: &Run) {
        let shown = &self.scenario.presentation;
        let wanted = shown.selected.or_else(|| shown.selection_at(run.tick())?.1);
        match &mut self.selection {
            Some(selection) if Some(selection.id()) == wanted => selection.follow(run),
            _ => self.selection = wanted.map(|id| Selection::new(id, run)),
        }
    }

    pub fn report(&self, run: &Run) -> Report {
        let (mut frame, tally) = (Frame::default(), Tally::new(self.scenario.scene));
        report::draw(
            run,
            &self.scenario,
            tally,
            self.selection.as_ref(),
            Overlays::Shown,
            &mut frame,
        );
        Report { frame, status: Status::of(&self.scenario, run.tick()), lab: None }
    }
}

impl Report {
    /// A still picture of `run`.
    pub fn of(scenario: &Scenario, run: &Run) -> Self {
        Stills::new(scenario).report(run)
    }
}
