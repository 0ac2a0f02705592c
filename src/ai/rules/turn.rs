//! One step of one agent, in which an engine asks its actor.

use super::condition::{Condition, Product};
use super::network::TaskNetwork;
use super::outline::BehaviourTree;
use super::phrases::MAX_LIST;
use super::planning::{Expected, Planning, Tasks};
use super::whole::{Form, Rules};
use crate::htn::{self, Progress};
use crate::{bt, fsm};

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

/// An actor in the middle of a step, as the three engines see it.
pub struct Turn<'a, Query, Action, A> {
    pub rules: &'a Rules,
    pub queries: &'a [Query],
    pub actions: &'a [Action],
    pub actor: &'a mut A,
    /// Of its state or task.
    pub seconds: f64,
    /// The index of any transition that it has taken.
    pub taken: Option<usize>,
}

impl<Query, Action, A: Actor<Query, Action>> Turn<'_, Query, Action, A> {
    #[inline]
    fn value(&self, query: usize, seconds: f64) -> f64 {
        self.actor.value(&self.queries[query], seconds)
    }

    fn all_hold(&self, conditions: &[Condition]) -> bool {
        conditions.iter().all(|it| it.holds(self.value(it.query, self.seconds)))
    }

    #[inline]
    fn act_together(&mut self, actions: &[usize], seconds: f64) -> Progress {
        actions.iter().fold(Progress::Done, |_, &it| self.actor.act(&self.actions[it], seconds))
    }

    fn stop_all(&mut self, actions: &[usize]) {
        actions.iter().for_each(|&it| self.actor.stop(&self.actions[it]));
    }

    /// Returns the leaf that says most of what it is doing.
    pub fn tick_tree(
        &mut self,
        tree: &BehaviourTree,
        place: &mut bt::Runner,
        dt: f64,
    ) -> Option<usize> {
        // A tree that ends before it has acted starts again, or the agent would lose a step.
        if place.tick(&tree.tree, self, 0.0) != Progress::Running
            && place.action(&tree.tree).is_none()
        {
            place.tick(&tree.tree, self, 0.0);
        }
        place.pass_time(dt);
        tree.leaf(place)
    }

    /// Has the executor look at its plan, unless nothing that it asks about has changed.
    fn revise_plan(&mut self, network: &TaskNetwork, tasks: &Tasks, planning: &mut Planning) {
        let values = Vec::from_iter((0..self.queries.len()).map(|it| self.value(it, self.seconds)));
        let signature = Some(tasks.signature(&values));
        if std::mem::replace(&mut planning.signature, signature) == signature {
            return;
        }
        // With no plan it has no task.
        let _ = planning.executor.next_task(tasks, &Expected::new(values));
        for event in planning.executor.drain_log() {
            match event {
                htn::Event::Started(_) => self.seconds = 0.0,
                htn::Event::Invalidated { task, .. } | htn::Event::Preempted { task, .. } => {
                    let dropped = network.tasks.get(task).into_iter().flat_map(|it| &it.simple);
                    dropped.for_each(|it| self.stop_all(&it.actions));
                }
                _ => {}
            }
        }
    }

    /// Works through tasks until one needs more time, or the plan ends. Returns the last.
    pub fn follow_plan(
        &mut self,
        network: &TaskNetwork,
        tasks: &Tasks,
        planning: &mut Planning,
    ) -> Option<usize> {
        let current = |planning: &Planning| {
            let (node, index) = planning.executor.current()?;
            let task = network.tasks.get(index)?;
            Some((node, index, task.simple.as_ref()?, &task.until))
        };
        let mut last = None;
        for _ in 0..MAX_LIST {
            // Its end comes before its preconditions, since its effects may break those.
            let running = current(planning).filter(|_| planning.executor.is_running());
            if !running.is_some_and(|(.., until)| !until.is_empty() && self.all_hold(until)) {
                self.revise_plan(network, tasks, planning);
            }
            let Some((node, index, task, until)) = current(planning) else { break };
            let Planning { executor, signature } = planning;
            last = Some(index);
            let progress = match self.all_hold(until) && !until.is_empty() {
                true => Progress::Done,
                false => self.act_together(&task.actions, self.seconds),
            };
            executor.report(progress);
            if progress != Progress::Running {
                *signature = None;
                self.stop_all(&task.actions);
            }
            if progress != Progress::Done {
                break;
            }
            for effect in &task.effects {
                let value = effect.applied_to(self.value(effect.query(), self.seconds));
                self.actor.assign(&self.queries[effect.query()], value);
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
        if self.rules.phrases.actions[action].is_momentary {
            self.stop_all(&[action]);
        }
    }

    fn on_transition(&mut self, transition: fsm::TransitionId) {
        if let Form::Machine(machine) = self.rules.form() {
            (self.taken, self.seconds) = (machine.nth_on(transition.0), 0.0);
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
