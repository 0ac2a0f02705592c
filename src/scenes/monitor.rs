//! Lets the window see how far a slow tick has got, and stop it.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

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
        if self.0.may_stop.load(Relaxed) && self.0.is_stop_wanted.load(Relaxed) {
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

    /// Runs a tick that may be given up. On `Break` it was, and the scene is half stepped.
    pub fn run_stoppable(&self, tick: impl FnOnce()) -> ControlFlow<()> {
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
