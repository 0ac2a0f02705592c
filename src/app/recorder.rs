//! `--record`, as far as the window goes.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use crate::scenario::Scenario;

/// How soon a window that is recording notices Ctrl-C.
pub const POLL: Duration = Duration::from_millis(200);

/// Asks a window for the run that it closes on.
pub struct Recorder {
    /// Closes the window.
    pub interrupted: Arc<AtomicBool>,
    pub run: Option<Scenario>,
}

impl Recorder {
    /// A tick can take minutes, so a further Ctrl-C gives up.
    pub(super) fn wait_for(&mut self, run: &Receiver<Scenario>) -> Result<(), &'static str> {
        self.interrupted.store(false, Ordering::Relaxed);
        while !self.interrupted.load(Ordering::Relaxed) {
            match run.recv_timeout(POLL) {
                Err(RecvTimeoutError::Timeout) => {}
                answer => {
                    self.run = answer.ok();
                    return Ok(());
                }
            }
        }
        Err("interrupted before the last tick was done, so the run was not recorded")
    }
}
