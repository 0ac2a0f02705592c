//! Notices when the simulation is slow to answer, so that the window can say so.

use web_time::{Duration, Instant};

use crate::lab::sim::Report;
use crate::model::frame::FrameId;

/// A longer wait is shown.
const PATIENCE: Duration = Duration::from_millis(500);
/// How often its progress is drawn again.
pub const REFRESH: Duration = Duration::from_millis(200);

#[derive(Default)]
pub struct SlowWork {
    frame: Option<FrameId>,
    waiting_since: Option<Instant>,
    /// Whether the last wait was long too. The message then stays, and does not flicker.
    was_slow: bool,
}

impl SlowWork {
    /// What to say, if anything. `is_up_to_date` is whether the report reflects all the input.
    pub fn message(
        &mut self,
        report: &Report,
        is_up_to_date: bool,
        now: Instant,
    ) -> Option<String> {
        let has_waited = |since: Option<Instant>| since.is_some_and(|since| now - since > PATIENCE);
        if self.frame.replace(report.frame.id) != Some(report.frame.id) {
            self.was_slow = has_waited(self.waiting_since.take());
        }
        let lab = report.lab.as_ref();
        let progress = lab.and_then(|lab| lab.monitor.progress());
        if is_up_to_date && progress.is_none() {
            self.waiting_since = None;
            self.was_slow &= report.status.play_state.is_running();
            return None;
        }
        let since = *self.waiting_since.get_or_insert(now);
        (self.was_slow || has_waited(Some(since))).then(|| {
            let doing = match progress {
                Some(share) => format!("This tick is slow: {:.0}%.", share * 100.0),
                None => format!("Working, for {} s so far.", (now - since).as_secs()),
            };
            let can_undo = lab.is_some_and(|lab| lab.can_undo) || !is_up_to_date;
            if can_undo && report.status.has_lab {
                doing + " Backspace undoes the last change."
            } else {
                doing
            }
        })
    }

    pub fn is_waiting(&self) -> bool {
        self.waiting_since.is_some()
    }
}
