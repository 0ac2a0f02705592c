//! Lets the window see how far a slow tick has got, and stop it.

use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use web_time::{Duration, Instant};

/// Clones share their state.
#[derive(Clone, Default)]
pub struct TickMonitor(Arc<State>);

#[derive(Default)]
struct State {
    done: AtomicUsize,
    total: AtomicUsize,
    /// Set only while the caller holds a copy of the scene to go back to.
    may_stop: AtomicBool,
    is_stop_wanted: AtomicBool,
    has_stopped: AtomicBool,
    time_limit: OnceLock<Duration>,
    /// Of the tick that may be given up.
    began: Mutex<Option<Instant>>,
}

impl TickMonitor {
    /// A scene calls this as a tick begins, with its number of agents.
    pub fn begin(&self, total: usize) {
        self.0.done.store(0, Relaxed);
        self.0.total.store(total, Relaxed);
    }

    /// A scene calls this as it finishes some agents. On `Break` it may skip the rest.
    pub fn advance(&self, agents: usize) -> ControlFlow<()> {
        self.0.done.fetch_add(agents, Relaxed);
        if self.0.may_stop.load(Relaxed) && (self.0.is_stop_wanted.load(Relaxed) || self.is_late())
        {
            self.0.has_stopped.store(true, Relaxed);
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }

    /// Of the tick that is running, from 0 to 1. `None` between ticks.
    pub fn progress(&self) -> Option<f32> {
        let (done, total) = (self.0.done.load(Relaxed), self.0.total.load(Relaxed));
        (done < total).then(|| done as f32 / total as f32)
    }

    /// Asks that a slow tick be given up, or withdraws that.
    pub fn set_stop_wanted(&self, is_wanted: bool) {
        self.0.is_stop_wanted.store(is_wanted, Relaxed);
    }

    /// Has any tick given up that takes longer. It is for a page, where nothing else runs meanwhile
    /// that could ask for that.
    #[cfg(any(test, target_family = "wasm"))]
    pub fn limit_time(&self, limit: Duration) {
        self.0.time_limit.get_or_init(|| limit);
    }

    pub fn has_time_limit(&self) -> bool {
        self.0.time_limit.get().is_some()
    }

    fn is_late(&self) -> bool {
        self.0.time_limit.get().is_some_and(|&limit| {
            let began = self.0.began.lock().unwrap_or_else(PoisonError::into_inner);
            began.is_some_and(|it| it.elapsed() >= limit)
        })
    }

    /// Runs a tick that may be given up. On `Break` it was, and the scene is half stepped.
    pub fn run_stoppable(&self, tick: impl FnOnce()) -> ControlFlow<()> {
        *self.0.began.lock().unwrap_or_else(PoisonError::into_inner) = Some(Instant::now());
        self.0.may_stop.store(true, Relaxed);
        tick();
        self.0.may_stop.store(false, Relaxed);
        self.begin(0);
        if self.0.has_stopped.swap(false, Relaxed) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}
