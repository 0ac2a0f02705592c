//! A task network of rules, as the planner sees it.

use std::cell::Cell;
use std::rc::Rc;

use super::condition::Condition;
use super::network::TaskNetwork;
use crate::htn::{Domain, Executor, Method, Task};

/// A search breaks down no more tasks than this, and goes no deeper than this. So one that recurs
/// without end finds that method a dead end, and is quick about it.
const MAX_BREAKDOWNS: u32 = 300;
const MAX_DEPTH: u8 = 16;

/// The network, and every condition that it has.
#[derive(Clone, Debug)]
pub struct Tasks {
    network: TaskNetwork,
    conditions: Vec<Condition>,
}

#[derive(Clone)]
pub struct Expected {
    /// By query.
    pub values: Vec<f64>,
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
        Self { conditions: conditions.copied().collect(), network: network.clone() }
    }

    pub fn executor(&self) -> Executor<Self> {
        Executor::new((self.network.goal, 0))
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
