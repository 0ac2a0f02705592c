//! Steps a run without a window to its end.

use std::io;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use super::progress;
use crate::scenario::Scenario;
use crate::sim::Run;

/// How far a run goes, and what it has taken so far.
pub struct Course {
    last: u64,
    /// If the file is a saved run, its tick. Nothing stops it short of that: in a window, a game
    /// goes on after its outcome.
    saved_on: Option<u64>,
    pub progress: ProgressBar,
    /// The time that went into the ticks alone.
    pub stepping: Duration,
}

impl Course {
    pub fn new(scenario: &Scenario, asked: Option<u64>) -> Self {
        let (last, saved_on) =
            (scenario.last_tick(asked), scenario.saved_at().map(|(tick, _)| tick));
        Self { last, saved_on, progress: progress::bar("tick", last), stepping: Duration::ZERO }
    }

    pub fn is_over(&self, run: &Run) -> bool {
        let is_short = self.saved_on.is_some_and(|saved_on| run.tick() < saved_on.min(self.last));
        run.is_over(self.last) && !is_short
    }

    /// Shows `record` the tick that `run` has come to.
    pub fn note(
        &self,
        run: &mut Run,
        mut record: impl FnMut(&Run) -> io::Result<()>,
    ) -> io::Result<()> {
        // A window shows a restart at once, so that is how it was saved.
        if self.saved_on == Some(run.tick()) {
            run.settle();
        }
        record(run)
    }

    pub fn step_until(
        &mut self,
        run: &mut Run,
        until: u64,
        mut record: impl FnMut(&Run) -> io::Result<()>,
    ) -> io::Result<()> {
        while run.tick() < until && !self.is_over(run) {
            let began = Instant::now();
            run.step();
            self.stepping += began.elapsed();
            self.note(run, &mut record)?;
            self.progress.inc(1);
        }
        Ok(())
    }
}
