//! Where a run without a window ends.

use super::run::Run;
use crate::lab::scenario::Scenario;

pub struct Ending {
    pub last: u64,
    /// If the file is a saved run, its tick. Nothing stops it short of that: in a window, a game
    /// goes on after its outcome.
    saved_on: Option<u64>,
}

impl Ending {
    /// `asked` is the tick that the user said to stop at.
    pub fn of(scenario: &Scenario, asked: Option<u64>) -> Self {
        let saved_on = scenario.saved_at().map(|(tick, _)| tick);
        Self { last: scenario.last_tick(asked), saved_on }
    }

    /// For two runs that are stepped together.
    pub fn later(self, other: Self) -> Self {
        Self { last: self.last.max(other.last), saved_on: self.saved_on.max(other.saved_on) }
    }

    pub fn is_reached(&self, run: &Run) -> bool {
        let is_short = self.saved_on.is_some_and(|saved_on| run.tick() < saved_on.min(self.last));
        run.is_over(self.last) && !is_short
    }

    /// Call it on each tick, before the run is looked at. A window shows a restart at once, so that
    /// is how a run was saved.
    pub fn settle(&self, run: &mut Run) {
        if self.saved_on == Some(run.tick()) {
            run.apply_due_events();
        }
    }
}
