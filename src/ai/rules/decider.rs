//! Gives rules their meanings, and runs them.

use std::sync::Arc;

use super::condition::{Condition, Product, needs_number};
use super::machine::StateMachine;
use super::mistake::Mistake;
use super::names;
use super::network::TaskNetwork;
use super::phrases::{MAX_LIST, QueryKind};
use super::planning::{Expected, PlanStep, Tasks};
use super::whole::{Form, Rules};
use crate::htn::{self, Executor, Progress};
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

/// What rules control. `seconds` is how long the state, the node or the task has lasted.
pub trait Actor<Query, Action> {
    /// True is 1, and false 0.
    fn value(&self, query: &Query, seconds: f64) -> f64;

    /// Works on an action for one step. A state machine goes on with it, whatever it returns.
    fn act(&mut self, action: &Action, seconds: f64) -> Progress;

    /// Called once an action of a tree or of a task has ended or been interrupted, and straight after
    /// one for entering or leaving a state. By default it does nothing.
    fn stop(&mut self, _action: &Action) {}

    /// Called with each effect of a task that is done. By default it does nothing.
    fn assign(&mut self, _query: &Query, _value: f64) {}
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

/// One agent's place in its rules.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Runner {
    place: Running,
    activity: Option<usize>,
    /// Of a state, or of a task.
    seconds: f64,
    has_begun: bool,
    /// Whether a branch of its tree ended in the last step, and no other began.
    is_between: bool,
    last_change: Option<Change>,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Running {
    Machine(fsm::Runner),
    Tree(bt::Runner),
    Network(Box<Executor<Tasks>>),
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
            Running::Network(it) => size_of_val(&**it) + size_of_val(it.plan().nodes()) * 2,
        }
    }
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
            (_, Engine::Network(tasks)) => (Running::Network(tasks.executor().into()), None),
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
            (Engine::Network(tasks), Running::Network(executor)) => tasks.steps(executor),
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
        let mut turn = Turn { decider: self, actor, seconds: runner.seconds, by: None };
        let mut is_anew = false;
        let to = match (self.rules.form(), &self.engine, &mut runner.place) {
            (_, Engine::Machine(machine), Running::Machine(place)) => {
                place.decide(machine, &mut turn);
                place.act(machine, &mut turn);
                is_anew = turn.by.is_some();
                Some(place.state().0)
            }
            (Form::Tree(tree), _, Running::Tree(place)) => {
                // A tree that ends before it has acted starts again, or the agent would lose a step.
                if place.tick(&tree.tree, &mut turn, 0.0) != Progress::Running
                    && place.action(&tree.tree).is_none()
                {
                    place.tick(&tree.tree, &mut turn, 0.0);
                }
                place.pass_time(dt);
                turn.by = tree.leaf(place);
                // A branch may also end so. That is no choice of nothing, or of what runs beside it.
                let is_beside =
                    |it: usize| !tree.has_name(it) && place.seconds(it) > Some(dt * 1.5);
                let to = turn.by.map(|it| tree.activities[it]);
                runner.is_between =
                    !runner.is_between && to != runner.activity && turn.by.is_none_or(is_beside);
                if runner.is_between { runner.activity } else { to }
            }
            (Form::Network(network), Engine::Network(tasks), Running::Network(executor)) => {
                turn.follow_plan(network, tasks, executor)
            }
            _ => {
                *runner = self.start();
                return self.step(runner, actor, dt);
            }
        };
        let (from, by) = (std::mem::replace(&mut runner.activity, to), turn.by);
        runner.seconds = turn.seconds + dt;
        let has_changed = is_anew || (from != to && self.rules.name(from) != self.rules.name(to));
        let change = (std::mem::replace(&mut runner.has_begun, true) && has_changed)
            .then_some(Change { from, to, by });
        runner.last_change = change.or(runner.last_change);
        change
    }
}

/// An actor in the middle of a step, as the three engines see it.
struct Turn<'a, Query, Action, A> {
    decider: &'a Decider<Query, Action>,
    actor: &'a mut A,
    /// Of its state or task.
    seconds: f64,
    by: Option<usize>,
}

impl<Query, Action, A: Actor<Query, Action>> Turn<'_, Query, Action, A> {
    #[inline]
    fn value(&self, query: usize, seconds: f64) -> f64 {
        self.actor.value(&self.decider.queries[query], seconds)
    }

    fn all_hold(&self, conditions: &[Condition]) -> bool {
        conditions.iter().all(|it| it.holds(self.value(it.query, self.seconds)))
    }

    #[inline]
    fn act_together(&mut self, actions: &[usize], seconds: f64) -> Progress {
        actions
            .iter()
            .fold(Progress::Done, |_, &it| self.actor.act(&self.decider.actions[it], seconds))
    }

    fn stop_all(&mut self, actions: &[usize]) {
        actions.iter().for_each(|&it| self.actor.stop(&self.decider.actions[it]));
    }

    /// Works through tasks until one needs more time, or the plan ends. Returns the last.
    fn follow_plan(
        &mut self,
        network: &TaskNetwork,
        tasks: &Tasks,
        executor: &mut Executor<Tasks>,
    ) -> Option<usize> {
        let simple = |task: usize| {
            network.tasks.get(task).and_then(|it| Some((it.simple.as_ref()?, &it.until)))
        };
        let mut last = None;
        for _ in 0..MAX_LIST {
            let values = (0..self.decider.queries.len()).map(|it| self.value(it, self.seconds));
            let (state, before) = (Expected::new(values.collect()), executor.current());
            // Its end comes before its preconditions, since its effects may break those.
            let is_over = |task| {
                simple(task).is_some_and(|(_, until)| !until.is_empty() && self.all_hold(until))
            };
            let next = match before.filter(|&(_, task)| executor.is_running() && is_over(task)) {
                Some((_, task)) => Some(task),
                None => executor.next_task(tasks, &state).ok().flatten(),
            };
            for event in executor.drain_log() {
                match event {
                    htn::Event::Started(_) => self.seconds = 0.0,
                    htn::Event::Invalidated { task, .. } | htn::Event::Preempted { task, .. } => {
                        simple(task).into_iter().for_each(|(it, _)| self.stop_all(&it.actions));
                    }
                    _ => {}
                }
            }
            let Some(((task, until), (node, index))) =
                next.and_then(simple).zip(executor.current())
            else {
                break;
            };
            let method = executor.plan().chosen_by(node);
            (last, self.by) = (
                Some(index),
                method.and_then(|it| network.methods.iter().position(|own| own.name == it.name)),
            );
            let progress = match self.all_hold(until) && !until.is_empty() {
                true => Progress::Done,
                false => self.act_together(&task.actions, self.seconds),
            };
            executor.report(progress);
            if progress != Progress::Running {
                self.stop_all(&task.actions);
            }
            if progress != Progress::Done {
                break;
            }
            for effect in &task.effects {
                let value = effect.applied_to(self.value(effect.query(), self.seconds));
                self.actor.assign(&self.decider.queries[effect.query()], value);
            }
            // A plan is made only once in a step, or one of instant tasks would be done many times.
            if executor.plan().steps_from(node + 1).next().is_none() && self.seconds == 0.0 {
                break;
            }
        }
        last
    }
}

impl<Query, Action, A: Actor<Query, Action>> fsm::Actor for Turn<'_, Query, Action, A> {
    type Condition = Condition;
    type Action = usize;

    fn holds(&self, condition: &Condition, _: u64) -> bool {
        condition.holds(self.value(condition.query, self.seconds))
    }

    fn act(&mut self, &action: &usize) {
        self.act_together(&[action], self.seconds);
        if self.decider.rules.phrases.actions[action].is_momentary {
            self.stop_all(&[action]);
        }
    }

    fn on_transition(&mut self, transition: fsm::TransitionId) {
        if let Form::Machine(machine) = self.decider.rules.form() {
            (self.by, self.seconds) = (machine.nth_on(transition.0), 0.0);
        }
    }
}

impl<Query, Action, A: Actor<Query, Action>> bt::Actor for Turn<'_, Query, Action, A> {
    type Condition = Product;
    type Action = Vec<usize>;

    fn holds(&self, product: &Product, seconds: f64) -> bool {
        self.score(product, seconds) > 0.0
    }

    fn score(&self, product: &Product, seconds: f64) -> f64 {
        product.value(|query| self.value(query, seconds))
    }

    fn act(&mut self, actions: &Vec<usize>, seconds: f64) -> Progress {
        self.act_together(actions, seconds)
    }

    fn stop(&mut self, actions: &Vec<usize>) {
        self.stop_all(actions);
    }
}
