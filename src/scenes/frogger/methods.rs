//! The frog's tasks and methods, in its own words.

use std::sync::Arc;

use steerlab::rules::{self, Form, Mistake, Place};

use super::rules::{Action, End, Percept};
use crate::model::rules::{Vocabulary, WordCondition};

pub static VOCABULARY: Vocabulary = Vocabulary {
    agent: "frog",
    conditions: Percept::WORDS,
    actions: Action::WORDS,
    ends: End::WORDS,
};

#[derive(Debug, PartialEq)]
pub struct Methods {
    /// The index of the goal.
    pub start: usize,
    /// The compound ones.
    pub tasks: Vec<Compound>,
    /// In order of priority.
    pub rules: Vec<Rule>,
}

#[derive(Debug, PartialEq)]
pub struct Compound {
    pub name: String,
    pub until: End,
}

/// A method.
#[derive(Debug, PartialEq)]
pub struct Rule {
    pub name: String,
    pub task: usize,
    pub conditions: Vec<WordCondition>,
    pub steps: Vec<Step>,
    pub is_on: bool,
    pub place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    Compound(usize),
    Simple(Action),
}

impl Methods {
    pub fn new(rules: &Arc<rules::Rules>) -> Result<Self, Mistake> {
        let Form::Network(network) = rules.form() else {
            return Err(Place::default().mistake("the frog follows a task network; `steerlab params frogger` prints one to start from"));
        };
        let decider = VOCABULARY.decider(rules.clone())?;
        let compound = |task: &rules::Task| {
            let end = |it: &rules::Condition| {
                End::ALL
                    .get(decider.queries()[it.query].checked_sub(Percept::ALL.len())?)
                    .filter(|_| !it.is_denial())
            };
            let until = match (&task.simple, &task.until[..]) {
                (Some(_), _) => {
                    Err("the frog's simple tasks are built in, so a task of its own has no `do`")
                }
                (_, []) => Ok(End::LastRow),
                (_, [only]) if let Some(&end) = end(only) => Ok(end),
                _ => Err("`until` must be one of last_row, next_sidewalk and next_row"),
            };
            Ok(Compound {
                name: task.name.clone(),
                until: until.map_err(|it| task.place.mistake(it))?,
            })
        };
        let steps = |&task: &usize| match &network.tasks[task].simple {
            Some(it) => Vec::from_iter(
                it.actions.iter().map(|&it| Step::Simple(Action::ALL[decider.actions()[it]])),
            ),
            None => vec![Step::Compound(task)],
        };
        let rule = |it: &rules::Method| {
            let conditions =
                it.when.iter().map(|&it| VOCABULARY.condition(&decider, it)).collect::<Option<_>>();
            Ok(Rule {
                name: it.name.clone(),
                task: it.from.unwrap_or_default(),
                conditions: conditions.ok_or_else(|| {
                    it.place.mistake("a row that a task ends on belongs in its `until`")
                })?,
                steps: it.to.iter().flat_map(steps).collect(),
                is_on: it.is_on,
                place: it.place.clone(),
            })
        };
        Ok(Self {
            start: network.goal,
            tasks: network.tasks[..network.declared]
                .iter()
                .map(compound)
                .collect::<Result<_, _>>()?,
            rules: network.methods.iter().map(rule).collect::<Result<_, _>>()?,
        })
    }

    pub fn of_task(&self, task: usize) -> impl Iterator<Item = &Rule> {
        self.rules.iter().filter(move |rule| rule.task == task)
    }

    pub fn step_name(&self, step: Step) -> &str {
        match step {
            Step::Compound(task) => &self.tasks[task].name,
            Step::Simple(action) => Action::WORDS[action as usize].name,
        }
    }
}
