//! A task network of rules, as the planner sees it.

use std::cell::Cell;
use std::rc::Rc;

use super::condition::{Condition, Effect};
use super::network::TaskNetwork;
use crate::htn::{Domain, Executor, Method, Task};
use crate::random::hash;

/// A search breaks down no more tasks than this, and goes no deeper than this. So one that recurs
/// without end finds that method a dead end, and is quick about it.
const MAX_BREAKDOWNS: u32 = 300;
const MAX_DEPTH: u8 = 16;

/// The network, and every condition that it has.
#[derive(Clone, Debug)]
pub struct Tasks {
    network: TaskNetwork,
    conditions: Vec<Condition>,
    /// The queries that an effect adds to.
    added_to: Vec<usize>,
}

/// One agent's plan.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Planning {
    pub executor: Executor<Tasks>,
    /// Of what it knew when it last planned, unless a task has ended since.
    pub signature: Option<u64>,
}

#[derive(Clone)]
pub struct Expected {
    /// By query.
    values: Vec<f64>,
    breakdowns: Rc<Cell<u32>>,
}

/// One task of an agent's plan, or a method that was passed over.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlanStep {
    /// How many tasks are above it.
    pub depth: usize,
    /// The index of the task.
    pub task: usize,
    /// The name of the method that was chosen for a compound one.
    pub method: Option<String>,
    /// The names of those before that, each with any condition that ruled it out.
    pub rejected: Vec<(String, Option<Condition>)>,
    /// Whether it is the task that is running, or one above that.
    pub is_under_way: bool,
}

impl Planning {
    /// The index of the one that chose its task.
    pub fn method(&self, network: &TaskNetwork) -> Option<usize> {
        let method = self.executor.plan().chosen_by(self.executor.current()?.0)?;
        network.methods.iter().position(|it| it.name == method.name)
    }
}

impl Expected {
    pub fn new(values: Vec<f64>) -> Self {
        Self { values, breakdowns: Rc::default() }
    }
}

impl Tasks {
    pub fn new(network: &TaskNetwork) -> Self {
        let of_tasks = network
            .tasks
            .iter()
            .flat_map(|it| it.until.iter().chain(it.simple.iter().flat_map(|it| &it.needs)));
        let conditions = of_tasks.chain(network.methods.iter().flat_map(|it| &it.when));
        let effects = network.tasks.iter().flat_map(|it| &it.simple).flat_map(|it| &it.effects);
        let added_to =
            effects.filter(|it| matches!(it, Effect::Add(..))).map(Effect::query).collect();
        Self { added_to, conditions: conditions.copied().collect(), network: network.clone() }
    }

    pub fn start(&self) -> Planning {
        Planning { executor: Executor::new((self.network.goal, 0)), signature: None }
    }

    /// The planner can tell no difference between two lists of values that have the same one.
    pub fn signature(&self, values: &[f64]) -> u64 {
        let word = |some: &[Condition]| {
            some.iter().fold(0, |bits, it| bits << 1 | u64::from(it.holds(values[it.query])))
        };
        hash(
            self.conditions
                .chunks(64)
                .map(word)
                .chain(self.added_to.iter().map(|&it| values[it].to_bits())),
        )
    }

    pub fn steps(&self, executor: &Executor<Self>) -> Vec<PlanStep> {
        let plan = executor.plan();
        let under_way =
            Vec::from_iter(executor.current().iter().flat_map(|&(node, _)| plan.ancestry(node)));
        let steps = plan.nodes().iter().enumerate().map(|(index, node)| {
            let (Task::Compound((task, _)) | Task::Simple(task)) = node.task;
            let rejected = node.rejected.iter().filter(|it| !it.method.name.is_empty()).map(|it| {
                let unmet = it.cause.condition().and_then(|it| self.conditions.get(it));
                (it.method.name.to_string(), unmet.copied())
            });
            PlanStep {
                depth: node.depth,
                task,
                method: node.method.as_ref().map(|it| it.name.to_string()),
                rejected: rejected.collect(),
                is_under_way: under_way.contains(&index),
            }
        });
        steps.collect()
    }

    fn indexes(&self, conditions: &[Condition]) -> Vec<usize> {
        conditions
            .iter()
            .filter_map(|it| self.conditions.iter().position(|known| known == it))
            .collect()
    }
}

impl Domain for Tasks {
    type State = Expected;
    /// The index of a task, and its depth.
    type Compound = (usize, u8);
    type Simple = usize;
    type Condition = usize;

    fn methods(&self, (task, depth): (usize, u8), state: &Expected) -> Vec<Method<Self>> {
        let TaskNetwork { tasks, .. } = &self.network;
        state.breakdowns.update(|it| it + 1);
        let is_open = depth < MAX_DEPTH && state.breakdowns.get() <= MAX_BREAKDOWNS;
        let Some(whole) = tasks.get(task).filter(|_| is_open) else { return Vec::new() };
        let subtask = |&it: &usize| {
            tasks[it].simple.as_ref().map_or(Task::Compound((it, depth + 1)), |_| Task::Simple(it))
        };
        let is_done =
            (!whole.until.is_empty()).then(|| Method::new("", self.indexes(&whole.until), []));
        let own = self.network.methods_of(task).filter(|it| it.is_on).map(|it| {
            Method::new(
                it.name.clone(),
                self.indexes(&it.when),
                Vec::from_iter(it.to.iter().map(subtask)),
            )
        });
        is_done.into_iter().chain(own).collect()
    }

    fn precondition(&self, task: usize) -> Vec<usize> {
        let simple = self.network.tasks.get(task).and_then(|it| it.simple.as_ref());
        simple.map_or(Vec::new(), |it| self.indexes(&it.needs))
    }

    fn effect(&self, task: usize, state: &mut Expected) {
        let simple = self.network.tasks.get(task).and_then(|it| it.simple.as_ref());
        for effect in simple.iter().flat_map(|it| &it.effects) {
            state.values[effect.query()] = effect.applied_to(state.values[effect.query()]);
        }
    }

    fn holds(&self, condition: usize, state: &Expected) -> bool {
        self.conditions.get(condition).is_some_and(|it| it.holds(state.values[it.query]))
    }
}
