//! One agent's place in its rules, and the changes of that.

use super::planning::Planning;
use super::whole::{Form, Rules};
use crate::{bt, fsm};

/// One agent's place in its rules.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Runner {
    pub(super) place: Running,
    pub(super) activity: Option<usize>,
    /// Of a state, or of a task.
    pub(super) seconds: f64,
    pub(super) has_begun: bool,
    /// Whether a branch of its tree ended in the last step, and no other began.
    pub(super) is_between: bool,
    pub(super) last_change: Option<Change>,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Running {
    Machine(fsm::Runner),
    Tree(bt::Runner),
    Network(Box<Planning>),
}

/// A change of [activity](Rules).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Change {
    /// `None` if it was doing nothing.
    pub from: Option<usize>,
    /// Likewise.
    pub to: Option<usize>,
    /// The index of the transition that was taken, of the leaf that runs, or of the method that was chosen.
    pub by: Option<usize>,
}

impl Change {
    /// For a game that runs a state machine itself.
    pub fn new(from: Option<usize>, to: Option<usize>, by: Option<usize>) -> Self {
        Self { from, to, by }
    }

    /// Such as "Patrol to Chase".
    pub fn text(&self, rules: &Rules) -> String {
        format!("{} to {}", rules.name(self.from), rules.name(self.to))
    }

    /// The conditions that led to it, after the name of their rule if that says more.
    pub fn reason(&self, rules: &Rules) -> String {
        let all = rules.rules();
        match (rules.form(), self.by.and_then(|it| all.get(it))) {
            (Form::Tree(tree), _) if let Some(leaf) = self.by => tree.reason(leaf),
            (_, None) => "nothing applies".into(),
            (Form::Machine(_), Some(rule))
                if rule.name.contains(&format!(" to {}", rule.to[0])) =>
            {
                rules.text_of(&rule.when)
            }
            (_, Some(rule)) => format!("{}: {}", rule.name, rules.text_of(&rule.when)),
        }
    }
}

impl Runner {
    /// What it is doing. [`Rules::name`] puts that into words.
    pub fn activity(&self) -> Option<usize> {
        self.activity
    }

    /// What brought it to that, if it did not begin so.
    pub fn last_change(&self) -> Option<Change> {
        self.last_change
    }

    /// How long its state or its task has lasted.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// `Some` if its rules are a tree.
    pub fn in_tree(&self) -> Option<&bt::Runner> {
        if let Running::Tree(runner) = &self.place { Some(runner) } else { None }
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        match &self.place {
            Running::Machine(_) => 0,
            Running::Tree(it) => it.heap_bytes(),
            Running::Network(it) => {
                size_of_val(&**it) + size_of_val(it.executor.plan().nodes()) * 2
            }
        }
    }
}
