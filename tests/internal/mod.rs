//! Tests that cut across the modules, and what the property tests share.

pub mod extremes;
mod imports;
mod mangled;
mod manual;
mod rules;
pub mod scenarios;
mod seeded;

pub use seeded::seeded;

/// For counting allocations, since the counter sees only its own thread, and for many tiny ticks,
/// which would spend their time waking others.
pub fn on_one_thread<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(work)
}
