//! Lets the window see how far a slow tick has got, and stop it.

use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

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
    has_stopped: AtomicBool,
    time_limit: OnceLock<Duration>,
    timing: Mutex<Timing>,
}

#[derive(Default)]
struct Timing {
    /// Of the tick that may be given up.
    began: Option<Instant>,
    stop_after: Option<Duration>,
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
        if self.0.may_stop.load(Relaxed) && self.is_late() {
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

    /// Asks that a tick be given up once it has taken this long, or withdraws that.
    pub fn stop_after(&self, time: Option<Duration>) {
        self.timing().stop_after = time;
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
        let Timing { began, stop_after } = *self.timing();
        let limit = stop_after.iter().chain(self.0.time_limit.get()).min();
        began.zip(limit).is_some_and(|(began, &limit)| began.elapsed() >= limit)
    }

    fn timing(&self) -> MutexGuard<'_, Timing> {
        self.0.timing.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs a tick that may be given up. On `Break` it was, and the scene is half stepped.
    pub fn run_stoppable(&self, tick: impl FnOnce()) -> ControlFlow<()> {
        self.timing().began = Some(Instant::now());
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
