//! An agent's rules as data: a state machine or a task network, in the words of a [`Vocabulary`].
//!
//! The two have one shape. States and tasks are *nodes*. Transitions and methods are *rules*: each
//! belongs to a node, has conditions, and leads to something. A node's first rule that applies wins.

mod condition;
mod print;
mod read;
mod vocabulary;

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, PoisonError};

pub use condition::Condition;
pub(crate) use vocabulary::words;
pub use vocabulary::{Form, Vocabulary, Word};

use crate::text::names;

#[derive(Clone, Debug, PartialEq)]
pub struct Rules {
    pub vocabulary: &'static Vocabulary,
    /// The first state, or the goal.
    pub start: usize,
    pub nodes: Vec<Node>,
    /// In order of priority.
    pub rules: Vec<Rule>,
}

/// A state, or a compound task.
#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub name: &'static str,
    /// What a state does in each step, as indexes among the vocabulary's actions.
    pub actions: Vec<usize>,
    /// Where a task ends, as an index among the vocabulary's ends.
    pub until: usize,
}

/// A transition, or a method.
#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    /// No other rule has it.
    pub name: &'static str,
    pub node: usize,
    pub conditions: Vec<Condition>,
    /// A transition's one state, or a method's subtasks.
    pub steps: Vec<Step>,
    pub is_on: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    Node(usize),
    Action(usize),
}

/// Why some rules cannot be run.
pub struct Fault {
    /// The index of the rule that is to blame.
    pub rule: usize,
    pub problem: String,
}

/// A change of the rules during a run.
#[derive(Clone, Debug)]
pub enum RuleChange {
    Edit(RuleEdit, &'static str),
    Replace(Arc<Rules>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RuleEdit {
    SwitchOff,
    SwitchOn,
    /// Before the rule of the same node that came before it.
    MoveUp,
    MoveDown,
}

impl RuleEdit {
    pub const ALL: [Self; 4] = [Self::SwitchOff, Self::SwitchOn, Self::MoveUp, Self::MoveDown];

    /// In an event of a scenario file.
    pub fn key(self) -> &'static str {
        ["switch_off", "switch_on", "move_up", "move_down"][self as usize]
    }

    pub fn past_tense(self) -> &'static str {
        ["switched off", "switched on", "moved up", "moved down"][self as usize]
    }
}

impl Rules {
    /// An edit of a rule that is not there, or that cannot move that way, changes nothing.
    pub fn changed(&self, change: &RuleChange) -> Self {
        let (edit, name) = match change {
            RuleChange::Replace(rules) => return Self::clone(rules),
            &RuleChange::Edit(edit, name) => (edit, name),
        };
        let mut changed = self.clone();
        if let Some(index) = names::position(name, self.rules.iter().map(|rule| rule.name)) {
            match edit {
                RuleEdit::SwitchOff => changed.rules[index].is_on = false,
                RuleEdit::SwitchOn => changed.rules[index].is_on = true,
                _ => changed.rules.swap(index, self.neighbour(index, edit).unwrap_or(index)),
            }
        }
        changed
    }

    /// The index of the rule that this one would change places with.
    pub fn neighbour(&self, index: usize, way: RuleEdit) -> Option<usize> {
        let is_sibling = |other: &usize| self.rules[*other].node == self.rules[index].node;
        match way {
            RuleEdit::MoveUp => (0..index).rfind(is_sibling),
            _ => (index + 1..self.rules.len()).find(is_sibling),
        }
    }

    pub fn node_named(&self, name: &str) -> Option<usize> {
        names::position(name, self.nodes.iter().map(|node| node.name))
    }

    pub fn of_node(&self, node: usize) -> impl Iterator<Item = &Rule> {
        self.rules.iter().filter(move |rule| rule.node == node)
    }

    pub fn step_name(&self, step: Step) -> &'static str {
        match step {
            Step::Node(node) => self.nodes[node].name,
            Step::Action(action) => self.vocabulary.actions[action].name,
        }
    }

    pub fn check(&self) -> Result<(), Fault> {
        (self.vocabulary.check)(self)
    }
}

impl Rule {
    /// The states or the compound tasks that it leads to.
    pub fn next_nodes(&self) -> impl Iterator<Item = usize> {
        self.steps.iter().filter_map(|&step| match step {
            Step::Node(node) => Some(node),
            Step::Action(_) => None,
        })
    }

    /// Its conditions as they are typed.
    pub fn when(&self) -> String {
        joined(self.conditions.iter().map(Condition::to_string), " and ")
    }

    /// Its conditions in words, for when they hold.
    pub fn reason(&self) -> String {
        joined(self.conditions.iter().map(Condition::phrase), ", ")
    }
}

fn joined(conditions: impl Iterator<Item = String>, joint: &str) -> String {
    Some(Vec::from_iter(conditions).join(joint))
        .filter(|it| !it.is_empty())
        .unwrap_or("always".into())
}

/// The planner's methods have names that last for ever. Each distinct name is kept only once,
/// however often a file is read again.
fn intern(name: &str) -> &'static str {
    static NAMES: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
    names.get(name).copied().unwrap_or_else(|| {
        let kept = &*name.to_owned().leak();
        names.insert(kept);
        kept
    })
}
