//! Runs each kind's [rules](crate::rules), as a step begins.
//!
//! ```text
//! sense ─▶ decide and act, each by itself ─▶ give out blends and aims ─▶ catch, call and signal
//! ```
//!
//! Every agent reads the state as the step began, so the order of work changes nothing.

mod acting;
mod answers;
mod giving;
mod manual;
mod meanings;
mod mind;
mod orders;
mod sensing;
mod state;
mod step;
mod thinking;
mod words;

pub use manual::{ACTIONS, AIMS, FLAGS, NUMBERS};
pub use meanings::{Cue, Uses};
pub use mind::OrderPart;
pub use state::Deciding;
pub use thinking::Thinking;
