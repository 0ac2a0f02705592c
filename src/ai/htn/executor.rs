//! Runs a plan a tick at a time, and plans again when the world has left it behind.

use super::domain::Domain;
use super::plan::{Cause, Plan, Rejection};
use super::planner::{PlanError, plan};

/// What a task has come to after a tick of work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    Running,
    Done,
}

#[derive(Clone)]
pub struct Executor<D: Domain> {
    goal: D::Compound,
    plan: Plan<D>,
    /// The node of the task that ran last, or that is about to.
    current: usize,
    progress: Progress,
}

impl<D: Domain> Executor<D> {
    pub fn new(goal: D::Compound) -> Self {
        Self { goal, plan: Plan { nodes: Vec::new() }, current: 0, progress: Progress::Running }
    }

    /// The plan, and the node and the task that ran last or are about to.
    pub fn current(&self) -> Option<(&Plan<D>, usize, D::Simple)> {
        self.step().map(|(node, task)| (&self.plan, node, task))
    }

    /// Gives one task one tick of work, through `perform`. Any replanning comes first, so it costs
    /// no tick. Nothing is performed if the goal needs nothing done.
    pub fn tick(
        &mut self,
        domain: &D,
        state: &D::State,
        perform: impl FnOnce(D::Simple) -> Progress,
    ) -> Result<(), PlanError<D>> {
        if let Some(task) = self.prepare(domain, state)? {
            self.progress = perform(task);
        }
        Ok(())
    }

    /// Settles which task is to run in `state`.
    pub fn prepare(
        &mut self,
        domain: &D,
        state: &D::State,
    ) -> Result<Option<D::Simple>, PlanError<D>> {
        if self.progress == Progress::Done {
            self.current += 1;
            self.progress = Progress::Running;
        }
        let sound = self
            .step()
            .filter(|&(_, task)| domain.first_unmet(&domain.precondition(task), state).is_none());
        if sound.is_none_or(|(node, _)| self.has_better_method(node, domain, state)) {
            match plan(domain, self.goal, state) {
                Ok(plan) => (self.plan, self.current) = (plan, 0),
                // The better method led nowhere, and the old plan is still good.
                Err(PlanError::NoPlan(_)) if sound.is_some() => {}
                Err(error) => {
                    *self = Self::new(self.goal);
                    return Err(error);
                }
            }
        }
        let Some((node, task)) = self.step() else { return Ok(None) };
        self.current = node;
        Ok(Some(task))
    }

    fn step(&self) -> Option<(usize, D::Simple)> {
        self.plan.steps_from(self.current).next()
    }

    /// Whether a task that is under way passed over a method whose conditions all hold now. For
    /// the others, it notes the condition that stands in their way at present.
    fn has_better_method(&mut self, node: usize, domain: &D, state: &D::State) -> bool {
        let mut under_way = Vec::from_iter(self.plan.lineage(node));
        // A task that has gone on as itself has handed its choice to the inner one.
        under_way.dedup_by_key(|&mut node| self.plan.nodes[node].task);
        for node in under_way {
            for Rejection { method, cause } in &mut self.plan.nodes[node].rejected {
                let Cause::Unmet(condition) = cause else { continue };
                match domain.first_unmet(&method.conditions, state) {
                    Some(unmet) => *condition = unmet,
                    None => return true,
                }
            }
        }
        false
    }
}
