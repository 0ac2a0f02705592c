//! Gives rules their meanings, and runs them.

use std::sync::Arc;

use super::condition::{Condition, needs_number};
use super::machine::StateMachine;
use super::mistake::Mistake;
use super::names;
use super::phrases::QueryKind;
use super::planning::{PlanStep, Tasks};
use super::runner::{Change, Runner, Running};
use super::turn::{Actor, Turn};
use super::whole::{Form, Rules};
use crate::{bt, fsm};

/// The words that rules may use. [`names`] helps to match them, and to say what is wrong.
pub trait Vocabulary {
    /// Something that a condition asks about.
    type Query;
    /// Something that an agent does.
    type Action;

    /// `text` has no `not`, and no comparison.
    ///
    /// # Errors
    /// What is wrong with it.
    fn query(&mut self, text: &str) -> Result<(Self::Query, QueryKind), String>;

    /// # Errors
    /// What is wrong with `text`.
    fn action(&mut self, text: &str) -> Result<Self::Action, String>;
}

/// [`Rules`] with the meaning of each word. Any number of agents can share it.
#[derive(Clone, Debug)]
pub struct Decider<Query, Action> {
    rules: Arc<Rules>,
    queries: Vec<Query>,
    actions: Vec<Action>,
    engine: Engine,
}

#[derive(Clone, Debug)]
enum Engine {
    Machine(fsm::Machine<Condition, usize>),
    Tree,
    Network(Tasks),
}

impl<Query, Action> Decider<Query, Action> {
    /// # Errors
    /// If the vocabulary refuses a word, or a query is used as the wrong kind.
    pub fn new(
        rules: impl Into<Arc<Rules>>,
        words: &mut impl Vocabulary<Query = Query, Action = Action>,
    ) -> Result<Self, Mistake> {
        let rules: Arc<Rules> = rules.into();
        let mut queries = Vec::new();
        for mention in &rules.phrases.mentions {
            let text = &rules.queries()[mention.query];
            if mention.query == queries.len() {
                queries.push(words.query(text).map_err(|it| mention.place.mistake(it))?);
            }
            let problem = match (mention.kind, queries[mention.query].1) {
                (Some(QueryKind::Flag), QueryKind::Number) => needs_number(text),
                (Some(QueryKind::Number), QueryKind::Flag) => {
                    format!("`{text}` is true or false; write `{text}`, or `not {text}`")
                }
                _ => continue,
            };
            return Err(mention.place.mistake(problem));
        }
        let tasks =
            if let Form::Network(it) = rules.form() { it.declared_names() } else { Vec::new() };
        let actions = rules.phrases.actions.iter().map(|action| {
            words.action(&action.text).map_err(|problem| {
                let is_subtask = action.place.path.first().is_some_and(|it| it.0 == "methods");
                let is_near_task = is_subtask
                    && !names::suggestion(&action.text, tasks.iter().copied()).is_empty();
                action.place.mistake(if is_near_task {
                    names::unknown("task", &action.text, &tasks)
                } else {
                    problem
                })
            })
        });
        let actions = actions.collect::<Result<_, _>>()?;
        let engine = match rules.form() {
            Form::Machine(it) => Engine::Machine(it.to_fsm()),
            Form::Tree(_) => Engine::Tree,
            Form::Network(it) => Engine::Network(Tasks::new(it)),
        };
        Ok(Self { queries: queries.into_iter().map(|it| it.0).collect(), actions, engine, rules })
    }

    /// What it was made from.
    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    /// The meaning of each query, by its index.
    pub fn queries(&self) -> &[Query] {
        &self.queries
    }

    /// The same of each action.
    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    /// For an agent that has not yet had a step.
    pub fn start(&self) -> Runner {
        let (place, activity) = match (self.rules.form(), &self.engine) {
            (&Form::Machine(StateMachine { start, .. }), _) => {
                (Running::Machine(fsm::Runner::new(fsm::StateId(start))), Some(start))
            }
            (_, Engine::Network(tasks)) => (Running::Network(tasks.start().into()), None),
            _ => (Running::Tree(bt::Runner::default()), None),
        };
        Runner {
            place,
            activity,
            seconds: 0.0,
            has_begun: false,
            is_between: false,
            last_change: None,
        }
    }

    /// For an agent that has had other rules. It stays in a state of the same name, and otherwise
    /// starts afresh.
    pub fn resume(&self, runner: &Runner, old: &Rules) -> Runner {
        if let (Form::Machine(new), Running::Machine(place)) = (self.rules.form(), &runner.place)
            && let Some(state) =
                names::position(old.name(runner.activity), new.states.iter().map(|it| &it.name[..]))
        {
            let place =
                Running::Machine(fsm::Runner::resumed(fsm::StateId(state), place.ticks_in_state()));
            return Runner { place, activity: Some(state), last_change: None, ..*runner };
        }
        self.start()
    }

    /// An agent's plan, if its rules are a task network.
    pub fn plan(&self, runner: &Runner) -> Vec<PlanStep> {
        match (&self.engine, &runner.place) {
            (Engine::Network(tasks), Running::Network(it)) => tasks.steps(&it.executor),
            _ => Vec::new(),
        }
    }

    /// Decides, and then acts, for one step of `dt` seconds. Returns any change after the first step's.
    pub fn step(
        &self,
        runner: &mut Runner,
        actor: &mut impl Actor<Query, Action>,
        dt: f64,
    ) -> Option<Change> {
        let (rules, from, seconds) = (&*self.rules, runner.activity, runner.seconds);
        let mut turn = Turn {
            rules,
            queries: &self.queries,
            actions: &self.actions,
            actor,
            seconds,
            taken: None,
        };
        let (to, by) = match (rules.form(), &self.engine, &mut runner.place) {
            (_, Engine::Machine(machine), Running::Machine(place)) => {
                place.decide(machine, &mut turn);
                place.act(machine, &mut turn);
                (Some(place.state().0), turn.taken)
            }
            (Form::Tree(tree), _, Running::Tree(place)) => {
                let leaf = turn.tick_tree(tree, place, dt);
                // A branch may end before the next begins. That is no choice of nothing, or of what
                // has been running beside it.
                let is_beside =
                    |it: usize| !tree.has_name(it) && place.seconds(it) > Some(dt * 1.5);
                let to = leaf.map(|it| tree.activities[it]);
                runner.is_between = !runner.is_between && to != from && leaf.is_none_or(is_beside);
                (if runner.is_between { from } else { to }, leaf)
            }
            (Form::Network(network), Engine::Network(tasks), Running::Network(planning)) => {
                let task = turn.follow_plan(network, tasks, planning);
                (task, (task != from).then(|| planning.method(network)).flatten())
            }
            _ => {
                *runner = self.start();
                return self.step(runner, actor, dt);
            }
        };
        (runner.activity, runner.seconds) = (to, turn.seconds + dt);
        let has_changed =
            turn.taken.is_some() || (from != to && rules.name(from) != rules.name(to));
        let change = (std::mem::replace(&mut runner.has_begun, true) && has_changed)
            .then_some(Change { from, to, by });
        runner.last_change = change.or(runner.last_change);
        change
    }
}
