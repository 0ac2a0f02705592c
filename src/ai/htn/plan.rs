//! A plan, with the tree of choices that led to it.

use std::fmt::{self, Display};
use std::iter::successors;

use super::domain::{Domain, Method, Task, TaskOf};

/// The leaves of the tree, from first to last, are the simple tasks to do.
#[derive(Clone)]
pub struct Plan<D: Domain> {
    /// Each comes straight before its descendants, so the goal is the first. A flat list can be
    /// walked and dropped without recursion, however deep the tree.
    pub nodes: Vec<Node<D>>,
}

#[derive(Clone)]
pub struct Node<D: Domain> {
    pub task: TaskOf<D>,
    /// Only the goal has none.
    pub origin: Option<Origin>,
    /// The one that was chosen. A simple task has none.
    pub method: Option<Method<D>>,
    /// Those that were tried before it, in order.
    pub rejected: Vec<Rejection<D>>,
}

/// Where a task comes from: it is this subtask of the method of that node.
#[derive(Clone, Copy)]
pub struct Origin {
    pub parent: usize,
    pub subtask: usize,
}

#[derive(Clone)]
pub struct Rejection<D: Domain> {
    pub method: Method<D>,
    pub cause: Cause<D>,
}

#[derive(Clone)]
pub enum Cause<D: Domain> {
    /// One of the method's own conditions did not hold.
    Unmet(D::Condition),
    /// The method applied, but every way on from it failed, and this was the last of them.
    LedTo(DeadEnd<D>),
}

/// A task that could not be done.
pub struct DeadEnd<D: Domain> {
    pub task: TaskOf<D>,
    /// `None` for a compound task that has no methods.
    pub unmet: Option<D::Condition>,
}

impl<D: Domain> Plan<D> {
    /// The simple tasks from this node on, each with the index of its own.
    pub fn steps_from(&self, first: usize) -> impl Iterator<Item = (usize, D::Simple)> {
        (first..self.nodes.len()).filter_map(|index| match self.nodes[index].task {
            Task::Simple(task) => Some((index, task)),
            Task::Compound(_) => None,
        })
    }

    pub fn parent(&self, node: usize) -> Option<usize> {
        self.nodes[node].origin.map(|origin| origin.parent)
    }

    /// `node`, its parent, and so on up to the goal.
    pub fn lineage(&self, node: usize) -> impl Iterator<Item = usize> + use<'_, D> {
        successors(Some(node), |&node| self.parent(node))
    }

    /// The method that has this node's task among its subtasks.
    pub fn chosen_by(&self, node: usize) -> Option<&Method<D>> {
        self.nodes[self.parent(node)?].method.as_ref()
    }
}

impl<D: Domain> Cause<D> {
    /// The condition at the bottom of it.
    pub fn condition(&self) -> Option<D::Condition> {
        match self {
            Self::Unmet(condition) => Some(*condition),
            Self::LedTo(dead_end) => dead_end.unmet,
        }
    }
}

// Deriving these would ask the same of `D`.
impl<D: Domain> Copy for DeadEnd<D> {}
impl<D: Domain> Clone for DeadEnd<D> {
    fn clone(&self) -> Self {
        *self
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
