//! The entries of the planner's log, and of the executor's. Each displays as one line.

use std::borrow::Cow;
use std::fmt::{self, Display};

use super::domain::{Domain, TaskOf};
use super::plan::{Cause, PlanError};

/// How many of its latest events an [`Executor`](super::Executor) keeps.
pub const MAX_EVENTS: usize = 64;

/// One move of the search in [`plan_with_log`](super::plan_with_log).
#[non_exhaustive]
pub enum SearchEvent<D: Domain> {
    /// A method was chosen, for now.
    Chose {
        /// The task that it breaks down.
        task: TaskOf<D>,
        /// Its name.
        method: Cow<'static, str>,
    },
    /// A method was ruled out, or was given up at a dead end.
    Rejected {
        /// The task that it would have broken down.
        task: TaskOf<D>,
        /// Its name.
        method: Cow<'static, str>,
        /// Why.
        cause: Cause<D>,
    },
    /// A simple task was added to the plan, for now.
    Added(D::Simple),
}

/// Something that happened in an [`Executor`](super::Executor).
#[non_exhaustive]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(bound = "D: super::domain::Saved")
)]
pub enum Event<D: Domain> {
    /// A new plan was taken up, with this many simple tasks.
    Planned(usize),
    /// Planning failed. This is logged once, however many ticks it lasts.
    NoPlan(PlanError<D>),
    /// A task was given its first tick.
    Started(D::Simple),
    /// A task was reported done.
    Done(D::Simple),
    /// A task was reported to have failed, and its plan was dropped.
    Failed(D::Simple),
    /// A task's precondition did not hold, and its plan was dropped.
    Invalidated {
        /// The task that was running, or next.
        task: D::Simple,
        /// The condition.
        unmet: D::Condition,
    },
    /// A better plan took over.
    Preempted {
        /// The task that was running, or next.
        task: D::Simple,
        /// The name of the method that had become possible.
        by: Cow<'static, str>,
    },
}

impl<D: Domain> Clone for SearchEvent<D> {
    fn clone(&self) -> Self {
        match *self {
            Self::Chose { task, ref method } => Self::Chose { task, method: method.clone() },
            Self::Rejected { task, ref method, cause } => {
                Self::Rejected { task, method: method.clone(), cause }
            }
            Self::Added(task) => Self::Added(task),
        }
    }
}

impl<D: Domain> Clone for Event<D> {
    fn clone(&self) -> Self {
        match *self {
            Self::Planned(count) => Self::Planned(count),
            Self::NoPlan(error) => Self::NoPlan(error),
            Self::Started(task) => Self::Started(task),
            Self::Done(task) => Self::Done(task),
            Self::Failed(task) => Self::Failed(task),
            Self::Invalidated { task, unmet } => Self::Invalidated { task, unmet },
            Self::Preempted { task, ref by } => Self::Preempted { task, by: by.clone() },
        }
    }
}

impl<D: Domain> Display for SearchEvent<D> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Chose { task, method } => write!(f, "{task}: trying {method}"),
            Self::Rejected { task, method, cause } => write!(f, "{task}: not {method}, as {cause}"),
            Self::Added(task) => write!(f, "{task:?}: added"),
        }
    }
}

impl<D: Domain> Display for Event<D> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Planned(1) => f.write_str("planned 1 task"),
            Self::Planned(count) => write!(f, "planned {count} tasks"),
            Self::NoPlan(error) => error.fmt(f),
            Self::Started(task) => write!(f, "started {task:?}"),
            Self::Done(task) => write!(f, "finished {task:?}"),
            Self::Failed(task) => write!(f, "failed {task:?}"),
            Self::Invalidated { task, unmet } => {
                write!(f, "dropped {task:?}, which needs {unmet:?}")
            }
            Self::Preempted { task, by } => write!(f, "dropped {task:?} for the method \"{by}\""),
        }
    }
}
