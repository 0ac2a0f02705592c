//! A hierarchical task network planner, for any [`Domain`].
//!
//! A *simple* task can be done as it stands: it has a precondition and an effect. A *compound*
//! task has methods, in order of preference, and each breaks it into smaller tasks. The planner
//! breaks a goal down until only simple tasks are left, and the [`Executor`] runs those in a world
//! that may not do as it was expected to.

mod domain;
mod executor;
mod plan;
mod planner;
#[cfg(test)]
mod tests;

pub use domain::{Domain, Method, Task};
pub use executor::{Executor, Progress};
pub use plan::Plan;
