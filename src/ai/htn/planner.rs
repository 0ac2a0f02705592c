//! Forward decomposition, depth first, with full backtracking.
//!
//! Tasks are planned in the order that they will be done, so each is checked against the state
//! that those before it leave. At a dead end, the latest compound task that has another method
//! tries it, even if that task is already planned to its end.

use std::vec;

use super::domain::{Domain, Method, Task, TaskOf};
use super::log::SearchEvent;
use super::plan::{Cause, DeadEnd, MAX_TRIES, Node, Origin, Plan, PlanError, Rejection};

/// A search that gives up this deep is in a recursion. Tasks carry arguments, so one that recurs need
/// not be equal to any before it.
const RECURSIVE_DEPTH: usize = 200;

/// Plans `goal` from `state`. Earlier methods are preferred, and an earlier task's preference
/// outranks a later task's.
///
/// # Errors
/// If there is no plan, or the search has not ended after [`MAX_TRIES`] tasks.
pub fn plan<D: Domain>(
    domain: &D,
    goal: D::Compound,
    state: &D::State,
) -> Result<Plan<D>, PlanError<D>> {
    plan_with_log(domain, goal, state, |_, _| {})
}

/// [`plan`], telling `log` of each move of the search and its depth in the tree. Unlike a plan, the
/// log also shows the branches that were undone, and is there when planning fails.
///
/// # Errors
/// As for [`plan`].
pub fn plan_with_log<D: Domain>(
    domain: &D,
    goal: D::Compound,
    state: &D::State,
    log: impl FnMut(usize, SearchEvent<D>),
) -> Result<Plan<D>, PlanError<D>> {
    search(domain, Task::Compound(goal), domain.methods(goal, state), state, log)
}

/// Plans `goal` by one of `methods`, in place of its own.
pub(super) fn search<D: Domain>(
    domain: &D,
    goal: TaskOf<D>,
    methods: Vec<Method<D>>,
    state: &D::State,
    log: impl FnMut(usize, SearchEvent<D>),
) -> Result<Plan<D>, PlanError<D>> {
    let mut search =
        Search { domain, plan: Plan::empty(), state: state.clone(), choices: Vec::new(), log };
    search.push_node(goal, None);
    search.break_down(methods).map_err(PlanError::NoPlan)?;
    for _ in 0..MAX_TRIES {
        let Some((task, origin)) = search.next_task() else { return Ok(search.plan) };
        if let Err(dead_end) = search.add(task, origin) {
            search.backtrack(dead_end).map_err(PlanError::NoPlan)?;
        }
    }
    let Plan { nodes } = &search.plan;
    let ancestry = Vec::from_iter(search.plan.ancestry(nodes.len() - 1));
    if ancestry.len() < RECURSIVE_DEPTH {
        return Err(PlanError::TooLarge(goal));
    }
    // The deepest task may be a harmless helper. The one halfway down is part of the recursion.
    Err(PlanError::Endless(nodes[ancestry[ancestry.len() / 2]].task))
}

struct Search<'a, D: Domain, L> {
    domain: &'a D,
    plan: Plan<D>,
    /// A copy, with the effects of the plan so far.
    state: D::State,
    /// One for each compound task in the plan so far.
    choices: Vec<ChoicePoint<D>>,
    log: L,
}

/// A compound task that the search can go back to.
struct ChoicePoint<D: Domain> {
    node: usize,
    state: D::State,
    untried: vec::IntoIter<Method<D>>,
}

impl<D: Domain, L: FnMut(usize, SearchEvent<D>)> Search<'_, D, L> {
    /// Returns its depth.
    fn push_node(&mut self, task: TaskOf<D>, origin: Option<Origin>) -> usize {
        let depth = origin.map_or(0, |origin| self.plan.nodes[origin.parent].depth + 1);
        self.plan.nodes.push(Node { task, depth, origin, method: None, rejected: Vec::new() });
        depth
    }

    fn add(&mut self, task: TaskOf<D>, origin: Origin) -> Result<(), DeadEnd<D>> {
        let depth = self.push_node(task, Some(origin));
        match task {
            Task::Simple(simple) => {
                let unmet = self.domain.first_unmet(&self.domain.precondition(simple), &self.state);
                if unmet.is_some() {
                    return Err(DeadEnd { task, unmet });
                }
                self.domain.effect(simple, &mut self.state);
                (self.log)(depth, SearchEvent::Added(simple));
                Ok(())
            }
            Task::Compound(compound) => self.break_down(self.domain.methods(compound, &self.state)),
        }
    }

    /// Gives the last node the first of `methods` that applies.
    fn break_down(&mut self, methods: Vec<Method<D>>) -> Result<(), DeadEnd<D>> {
        let node = self.plan.nodes.len() - 1;
        if self.choose(ChoicePoint {
            node,
            state: self.state.clone(),
            untried: methods.into_iter(),
        }) {
            return Ok(());
        }
        let Node { task, rejected, .. } = &self.plan.nodes[node];
        Err(DeadEnd { task: *task, unmet: rejected.last().and_then(|last| last.cause.condition()) })
    }

    /// Takes the next method that applies, and says whether there was one.
    fn choose(&mut self, mut choice: ChoicePoint<D>) -> bool {
        while let Some(method) = choice.untried.next() {
            if let Some(condition) = self.domain.first_unmet(&method.conditions, &choice.state) {
                self.reject(choice.node, method, Cause::Unmet(condition));
            } else {
                let node = &mut self.plan.nodes[choice.node];
                (self.log)(
                    node.depth,
                    SearchEvent::Chose { task: node.task, method: method.name.clone() },
                );
                node.method = Some(method);
                self.state.clone_from(&choice.state);
                self.choices.push(choice);
                return true;
            }
        }
        false
    }

    fn reject(&mut self, node: usize, method: Method<D>, cause: Cause<D>) {
        let Node { task, depth, rejected, .. } = &mut self.plan.nodes[node];
        (self.log)(
            *depth,
            SearchEvent::Rejected { task: *task, method: method.name.clone(), cause },
        );
        rejected.push(Rejection { method, cause });
    }

    /// Undoes the plan back to the latest choice that has another method to try.
    fn backtrack(&mut self, dead_end: DeadEnd<D>) -> Result<(), DeadEnd<D>> {
        while let Some(choice) = self.choices.pop() {
            self.plan.nodes.truncate(choice.node + 1);
            if let Some(method) = self.plan.nodes[choice.node].method.take() {
                self.reject(choice.node, method, Cause::LedTo(dead_end));
            }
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
