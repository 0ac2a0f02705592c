//! Rules that are a state machine.

use super::condition::Condition;
use super::mistake::{Mistake, Place};
use super::phrases::Phrases;
use super::table::{MAX_NODE_NAME, MAX_NODES, MAX_RULES, Rule, Table};
use super::value::Value;
use crate::fsm::{Machine, StateId};

/// Stands for any state.
const ANY: &str = "*";

/// States and transitions. An *action* is an index among the rules' actions.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct StateMachine {
    /// The index of the first state.
    pub start: usize,
    /// There is at least one.
    pub states: Vec<State>,
    /// In order of priority.
    pub transitions: Vec<Transition>,
}

/// One state of a [`StateMachine`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct State {
    /// No other state has it.
    pub name: String,
    /// The actions for before its first step.
    pub enter: Vec<usize>,
    /// Those of each step.
    pub actions: Vec<usize>,
    /// Those for after its last.
    pub exit: Vec<usize>,
    place: Place,
}

/// It leads to the index of a state.
pub type Transition = Rule<usize>;

impl StateMachine {
    pub(super) const KEYS: [&str; 3] = ["states", "transitions", "start"];

    pub(super) fn read(whole: &Table, phrases: &mut Phrases) -> Result<Self, Mistake> {
        let mut states = Vec::<State>::new();
        for item in whole.list("states", MAX_NODES)? {
            let table = item.table("state", &["name", "enter", "do", "exit"])?;
            let name =
                table.name(MAX_NODE_NAME, &Vec::from_iter(states.iter().map(|it| &it.name[..])))?;
            let mut list = |key| table.phrases(key, |text, place| phrases.actions(text, place));
            let (enter, actions, exit) = (list("enter")?, list("do")?, list("exit")?);
            enter.iter().chain(&exit).for_each(|&it| phrases.actions[it].is_momentary = true);
            states.push(State { name, enter, actions, exit, place: item.place });
        }
        if states.is_empty() {
            return Err(whole.place.mistake("a state machine needs `states`"));
        }
        let known = Vec::from_iter(states.iter().map(|it| &it.name[..]));
        let start = whole.get("start").map_or(Ok(0), |it| it.index("state", &known))?;
        let mut transitions = Vec::new();
        for item in whole.list("transitions", MAX_RULES)? {
            let table = item.table("transition", &["name", "from", "when", "to", "on"])?;
            let from =
                Some(table.required("from")?).filter(|it| it.text().map(str::trim) != Ok(ANY));
            let from = from.map(|it| it.index("state", &known)).transpose()?;
            let to = table.required("to")?.index("state", &known)?;
            let name = format!("{} to {}", from.map_or("Any", |it| known[it]), known[to]);
            transitions.push(table.rule((from, to, name), &transitions, phrases)?);
        }
        Ok(Self { start, states, transitions })
    }

    pub(super) fn entries(&self, phrases: &Phrases) -> Vec<(&'static str, Option<Value>)> {
        let name = |state: usize| Value::text(&self.states[state].name);
        let list = |actions: &[usize]| Value::texts(phrases.action_texts(actions));
        let state = |it: &State| {
            let [enter, exit] =
                [&it.enter, &it.exit].map(|it| list(it).and_then(Value::unless_empty));
            Value::table([
                ("name", Value::text(&it.name)),
                ("enter", enter),
                ("do", list(&it.actions)),
                ("exit", exit),
            ])
        };
        let transition = |it: &Transition| {
            it.to_value(
                [("from", it.from.map_or(Value::text(ANY), name)), ("to", name(it.to))],
                phrases,
            )
        };
        vec![
            ("start", name(self.start)),
            ("states", Some(Value::List(self.states.iter().map(state).collect()))),
            (
                "transitions",
                Value::List(self.transitions.iter().map(transition).collect()).unless_empty(),
            ),
        ]
    }

    /// The machine that runs it. That has only the transitions that are [on](Self::nth_on).
    pub fn to_fsm(&self) -> Machine<Condition, usize> {
        let mut machine = Machine::new();
        for State { enter, actions, exit, .. } in &self.states {
            machine.add_state_with(&enter[..], &actions[..], &exit[..]);
        }
        for it in self.transitions.iter().filter(|it| it.is_on) {
            machine.add_transition(it.from.map(StateId), &it.when[..], StateId(it.to));
        }
        machine
    }

    /// The index among all transitions of the nth that is on.
    pub fn nth_on(&self, nth: usize) -> Option<usize> {
        (0..self.transitions.len()).filter(|&it| self.transitions[it].is_on).nth(nth)
    }

    /// The states that nothing reaches, and the transitions that an earlier one always takes the place of.
    pub(super) fn warnings(&self) -> Vec<Mistake> {
        let unreached = self.to_fsm().unreachable_from(StateId(self.start)).into_iter().map(|StateId(index)| {
            let (State { name, place, .. }, start) = (&self.states[index], &self.states[self.start].name);
            place.mistake(format!(
                "nothing reaches the state `{name}`: no transition that is on leads to it from `{start}`"
            ))
        });
        let shadowed = self.transitions.iter().enumerate().filter_map(|(index, later)| {
            let covers = |it: &Transition| match (it.from, later.from) {
                (None, None) => it.to == later.to,
                (None, Some(state)) => it.to != state,
                (from, _) => from == later.from,
            };
            let earlier = self.transitions[..index].iter().find(|it| {
                it.is_on && covers(it) && it.when.iter().all(|one| later.when.contains(one))
            })?;
            Some(later.place.mistake(format!(
                "`{}` is never taken, since `{}` comes first and holds whenever it does",
                later.name, earlier.name
            )))
        });
        unreached.chain(shadowed).collect()
    }
}
