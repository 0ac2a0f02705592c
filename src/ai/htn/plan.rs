//! What planning comes to: a plan with the tree of choices that led to it, or an error.

use std::fmt::{self, Display};
use std::iter::successors;

use super::domain::{Domain, Method, Task, TaskOf};

/// The most tasks that one search tries. Whether a recursion ends cannot be known in general.
pub const MAX_TRIES: u32 = 100_000;

/// A tree of tasks. Its leaves, from first to last, are the simple tasks to do.
///
/// It displays as an outline, with the methods that were rejected and why.
#[derive(Clone, Debug)]
pub struct Plan<D: Domain> {
    /// A flat list can be walked and dropped without recursion, however deep the tree.
    pub(super) nodes: Vec<Node<D>>,
}

/// One task of a [`Plan`].
#[derive(Clone, Debug)]
#[non_exhaustive]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(bound = "D: super::domain::Saved")
)]
pub struct Node<D: Domain> {
    /// The task.
    pub task: TaskOf<D>,
    /// How many ancestors it has.
    pub depth: usize,
    /// Where it comes from. Only the goal has none.
    pub origin: Option<Origin>,
    /// The method that was chosen. A simple task has none.
    pub method: Option<Method<D>>,
    /// The methods that were tried before that one, in order.
    pub rejected: Vec<Rejection<D>>,
}

/// Where a [`Node`] comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Origin {
    /// The index of the node whose method has it as a subtask.
    pub parent: usize,
    /// Its index among that method's subtasks.
    pub subtask: usize,
}

/// A method that was tried and not chosen.
#[derive(Clone, Debug)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(bound = "D: super::domain::Saved")
)]
pub struct Rejection<D: Domain> {
    /// The method.
    pub method: Method<D>,
    /// Why it was not chosen.
    pub cause: Cause<D>,
}

/// Why a method was not chosen.
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(bound = "D: super::domain::Saved")
)]
pub enum Cause<D: Domain> {
    /// One of the method's own conditions did not hold.
    Unmet(D::Condition),
    /// The method applied, but every way on from it failed, and this was the last of them.
    LedTo(DeadEnd<D>),
}

/// A task that could not be planned.
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(bound = "D: super::domain::Saved")
)]
pub struct DeadEnd<D: Domain> {
    /// The task.
    pub task: TaskOf<D>,
    /// The condition that stopped it. `None` for a compound task that has no methods.
    pub unmet: Option<D::Condition>,
}

/// Why there is no plan.
#[non_exhaustive]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(bound = "D: super::domain::Saved")
)]
pub enum PlanError<D: Domain> {
    /// Every way was tried, and this was the last.
    NoPlan(DeadEnd<D>),
    /// The search gave up after [`MAX_TRIES`] tasks, deep in a recursion that this task is part of.
    Endless(TaskOf<D>),
    /// The search for this goal gave up after as many, in a shallow tree that has too many branches.
    TooLarge(TaskOf<D>),
}

impl<D: Domain> Plan<D> {
    pub(super) fn empty() -> Self {
        Self { nodes: Vec::new() }
    }

    /// Every task. Each comes straight before its descendants, so the goal is the first.
    pub fn nodes(&self) -> &[Node<D>] {
        &self.nodes
    }

    /// The simple tasks, in the order that they are to be done.
    pub fn steps(&self) -> impl Iterator<Item = D::Simple> {
        self.steps_from(0).map(|(_, task)| task)
    }

    /// The simple tasks from the node `first` on, each with the index of its own node.
    pub fn steps_from(&self, first: usize) -> impl Iterator<Item = (usize, D::Simple)> {
        (first..self.nodes.len()).filter_map(|index| match self.nodes[index].task {
            Task::Simple(task) => Some((index, task)),
            Task::Compound(_) => None,
        })
    }

    /// The index of a node's parent.
    pub fn parent(&self, node: usize) -> Option<usize> {
        Some(self.nodes.get(node)?.origin?.parent)
    }

    /// The indices of `node`, its parent, and so on up to the goal.
    pub fn ancestry(&self, node: usize) -> impl Iterator<Item = usize> + use<'_, D> {
        successors((node < self.nodes.len()).then_some(node), |&node| self.parent(node))
    }

    /// The method that has this node's task among its subtasks.
    pub fn chosen_by(&self, node: usize) -> Option<&Method<D>> {
        self.nodes[self.parent(node)?].method.as_ref()
    }

    /// The subtasks that this node's ancestors have left once it is done, in order.
    pub(super) fn tasks_after(&self, node: usize) -> impl Iterator<Item = TaskOf<D>> {
        let later_siblings = |node: usize| {
            Some(&self.chosen_by(node)?.subtasks[self.nodes[node].origin?.subtask + 1..])
        };
        self.ancestry(node).filter_map(later_siblings).flatten().copied()
    }
}

impl<D: Domain> Cause<D> {
    /// The condition that did not hold, in the method or below it.
    pub fn condition(&self) -> Option<D::Condition> {
        match self {
            Self::Unmet(condition) => Some(*condition),
            Self::LedTo(dead_end) => dead_end.unmet,
        }
    }
}

impl<D: Domain> Display for Plan<D> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for Node { task, depth, method, rejected, .. } in &self.nodes {
            let indent = "  ".repeat(*depth);
            match method {
                Some(method) => writeln!(f, "{indent}{task}: {}", method.name)?,
                None => writeln!(f, "{indent}{task}")?,
            }
            for Rejection { method, cause } in rejected {
                writeln!(f, "{indent}  (not {}: {cause})", method.name)?;
            }
        }
        Ok(())
    }
}

impl<D: Domain> Display for Cause<D> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Unmet(condition) => write!(f, "it needs {condition:?}"),
            Self::LedTo(dead_end) => dead_end.fmt(f),
        }
    }
}

impl<D: Domain> Display for DeadEnd<D> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.unmet {
            Some(condition) => write!(f, "{} needs {condition:?}", self.task),
            None => write!(f, "{} has no method", self.task),
        }
    }
}

impl<D: Domain> Display for PlanError<D> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NoPlan(dead_end) => write!(f, "there is no plan: {dead_end}"),
            Self::Endless(task) => {
                write!(f, "{task} was still being broken down after {MAX_TRIES} tasks")
            }
            Self::TooLarge(goal) => {
                write!(f, "the search for {goal} is too large: no plan after {MAX_TRIES} tasks")
            }
        }
    }
}

impl<D: Domain> std::error::Error for PlanError<D> {}

#[cfg(feature = "serde")]
impl<D: super::Saved> serde::Serialize for Plan<D> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.nodes.serialize(serializer)
    }
}

/// It refuses nodes that do not make a tree.
#[cfg(feature = "serde")]
impl<'de, D: super::Saved> serde::Deserialize<'de> for Plan<D> {
    fn deserialize<De: serde::Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
        let nodes = Vec::<Node<D>>::deserialize(deserializer)?;
        let fits = |(index, node): (usize, &Node<D>)| match node.origin {
            None => node.depth == 0,
            Some(Origin { parent, subtask }) => nodes[..index].get(parent).is_some_and(|it| {
                node.depth == it.depth + 1
                    && it.method.as_ref().is_some_and(|it| subtask < it.subtasks.len())
            }),
        };
        let is_tree = nodes.iter().enumerate().all(fits);
        is_tree
            .then_some(Self { nodes })
            .ok_or_else(|| serde::de::Error::custom(crate::Error::Inconsistent))
    }
}
