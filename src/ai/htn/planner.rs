//! Forward decomposition, depth first, with full backtracking.
//!
//! Tasks are planned in the order that they will be done, so each is checked against the state
//! that those before it leave. At a dead end, the latest compound task that has another method
//! tries it, even if that task is already planned to its end.

use std::fmt::{self, Debug, Display};
use std::vec;

use super::domain::{Domain, Method, Task, TaskOf};
use super::plan::{Cause, DeadEnd, Node, Origin, Plan, Rejection};

/// The most tasks that one search tries. Whether a recursion ends cannot be known in general.
pub const MOST_TRIES: u32 = 100_000;

pub enum PlanError<D: Domain> {
    /// Every way was tried, and this was the last.
    NoPlan(DeadEnd<D>),
    /// The search gave up inside this task.
    Endless(TaskOf<D>),
}

/// The plan for `goal` that prefers earlier methods, and earlier tasks' preferences over later.
pub fn plan<D: Domain>(
    domain: &D,
    goal: D::Compound,
    state: &D::State,
) -> Result<Plan<D>, PlanError<D>> {
    let plan = Plan { nodes: Vec::new() };
    let mut search = Search { domain, plan, state: state.clone(), choices: Vec::new() };
    let mut next = Some((Task::Compound(goal), None));
    for _ in 0..MOST_TRIES {
        let Some((task, origin)) = next else { return Ok(search.plan) };
        if let Err(dead_end) = search.add(task, origin) {
            search.backtrack(dead_end).map_err(PlanError::NoPlan)?;
        }
        next = search.next_task().map(|(task, origin)| (task, Some(origin)));
    }
    // The deepest task may be a harmless helper. The one halfway down is part of the recursion.
    let Plan { nodes } = &search.plan;
    let lineage = Vec::from_iter(search.plan.lineage(nodes.len() - 1));
    Err(PlanError::Endless(nodes[lineage[lineage.len() / 2]].task))
}

struct Search<'a, D: Domain> {
    domain: &'a D,
    plan: Plan<D>,
    /// A copy, with the effects of the plan so far.
    state: D::State,
    /// One for each compound task in the plan so far.
    choices: Vec<Choice<D>>,
}

/// A place to come back to.
struct Choice<D: Domain> {
    node: usize,
    state: D::State,
    untried: vec::IntoIter<Method<D>>,
}

impl<D: Domain> Search<'_, D> {
    fn add(&mut self, task: TaskOf<D>, origin: Option<Origin>) -> Result<(), DeadEnd<D>> {
        let node = self.plan.nodes.len();
        self.plan.nodes.push(Node { task, origin, method: None, rejected: Vec::new() });
        match task {
            Task::Simple(simple) => {
                let unmet = self.domain.first_unmet(&self.domain.precondition(simple), &self.state);
                if unmet.is_some() {
                    return Err(DeadEnd { task, unmet });
                }
                self.domain.effect(simple, &mut self.state);
                Ok(())
            }
            Task::Compound(compound) => {
                let untried = self.domain.methods(compound, &self.state).into_iter();
                if self.choose(Choice { node, state: self.state.clone(), untried }) {
                    return Ok(());
                }
                let last = self.plan.nodes[node].rejected.last();
                Err(DeadEnd { task, unmet: last.and_then(|last| last.cause.condition()) })
            }
        }
    }

    /// Takes the next method that applies, and says whether there was one.
    fn choose(&mut self, mut choice: Choice<D>) -> bool {
        let node = &mut self.plan.nodes[choice.node];
        while let Some(method) = choice.untried.next() {
            if let Some(condition) = self.domain.first_unmet(&method.conditions, &choice.state) {
                node.rejected.push(Rejection { method, cause: Cause::Unmet(condition) });
            } else {
                node.method = Some(method);
                self.state.clone_from(&choice.state);
                self.choices.push(choice);
                return true;
            }
        }
        false
    }

    /// Undoes the plan back to the latest choice that has another method to try.
    fn backtrack(&mut self, dead_end: DeadEnd<D>) -> Result<(), DeadEnd<D>> {
        while let Some(choice) = self.choices.pop() {
            self.plan.nodes.truncate(choice.node + 1);
            let Node { method, rejected, .. } = &mut self.plan.nodes[choice.node];
            let cause = Cause::LedTo(dead_end);
            rejected.extend(method.take().map(|method| Rejection { method, cause }));
            if self.choose(choice) {
                return Ok(());
            }
        }
        Err(dead_end)
    }

    /// The last node's first subtask, or else the first that an ancestor has still to do.
    fn next_task(&self) -> Option<(TaskOf<D>, Origin)> {
        let nodes = &self.plan.nodes;
        let mut next = Origin { parent: nodes.len() - 1, subtask: 0 };
        loop {
            let Node { method, origin, .. } = &nodes[next.parent];
            if let Some(&task) = method.as_ref().and_then(|m| m.subtasks.get(next.subtask)) {
                return Some((task, next));
            }
            next = (*origin)?;
            next.subtask += 1;
        }
    }
}

impl<D: Domain> Display for PlanError<D> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NoPlan(dead_end) => write!(f, "there is no plan: {dead_end}"),
            Self::Endless(task) => {
                write!(f, "{task} was still being broken down after {MOST_TRIES} tasks")
            }
        }
    }
}

impl<D: Domain> Debug for PlanError<D> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Display::fmt(self, f)
    }
}
