//! A hierarchical task network (HTN) planner, for any [`Domain`].
//!
//! A *simple* task can be done as it stands: it has a precondition and an effect. A *compound*
//! task has methods, in order of preference, and each breaks it into smaller tasks. [`plan`] breaks
//! a goal down until only simple tasks are left. An [`Executor`] runs those, and plans again when a
//! task fails or the world changes.
//!
//! ```
//! use steerlab::htn::Task::Simple;
//! use steerlab::htn::{Domain, Executor, Method, Progress};
//!
//! #[derive(Clone, Copy, Debug, PartialEq)]
//! enum Action { Eat, Sleep }
//! #[derive(Clone, Copy, Debug, PartialEq)]
//! struct Live;
//! #[derive(Clone, Copy, Debug, PartialEq)]
//! struct Hungry;
//!
//! struct Cat;
//!
//! impl Domain for Cat {
//!     type State = bool; // Whether it is hungry.
//!     type Compound = Live;
//!     type Simple = Action;
//!     type Condition = Hungry;
//!
//!     fn methods(&self, _: Live, _: &bool) -> Vec<Method<Self>> {
//!         vec![
//!             Method::new("feed", [Hungry], [Simple(Action::Eat), Simple(Action::Sleep)]),
//!             Method::new("rest", [], [Simple(Action::Sleep)]),
//!         ]
//!     }
//!
//!     fn effect(&self, task: Action, is_hungry: &mut bool) {
//!         *is_hungry &= task != Action::Eat;
//!     }
//!
//!     fn holds(&self, _: Hungry, is_hungry: &bool) -> bool {
//!         *is_hungry
//!     }
//! }
//!
//! let mut executor = Executor::new(Live);
//! assert_eq!(executor.next_task(&Cat, &false)?, Some(Action::Sleep));
//! executor.report(Progress::Running);
//!
//! // A better method now applies, and takes over.
//! assert_eq!(executor.next_task(&Cat, &true)?, Some(Action::Eat));
//! assert_eq!(executor.plan().to_string(), "Live: feed\n  Eat\n  Sleep\n");
//! # Ok::<(), steerlab::htn::PlanError<Cat>>(())
//! ```

mod domain;
mod executor;
mod log;
mod plan;
mod planner;
#[cfg(test)]
mod tests;

#[cfg(feature = "serde")]
pub use domain::Saved;
pub use domain::{Domain, Method, Task, TaskOf};
pub use executor::{Executor, Progress};
pub use log::{Event, MAX_EVENTS, SearchEvent};
pub use plan::{Cause, DeadEnd, MAX_TRIES, Node, Origin, Plan, PlanError, Rejection};
pub use planner::{plan, plan_with_log};

/// Implements `Clone` for a type that is `Copy` whatever its domain is. Deriving it would ask the same
/// of the domain.
macro_rules! copy {
    ($($name:ident),+) => {$(
        impl<D: Domain> Copy for $name<D> {}

        impl<D: Domain> Clone for $name<D> {
            fn clone(&self) -> Self {
                *self
            }
        }
    )+};
}

macro_rules! debug_as_display {
    ($($name:ident),+) => {$(
        impl<D: Domain> std::fmt::Debug for $name<D> {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                std::fmt::Display::fmt(self, f)
            }
        }
    )+};
}

copy!(Cause, DeadEnd, PlanError);
debug_as_display!(Cause, DeadEnd, Event, PlanError, SearchEvent);
