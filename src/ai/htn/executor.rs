//! Runs a plan a tick at a time, and plans again when it no longer fits the world.

use std::borrow::Cow;
use std::collections::VecDeque;

use super::domain::{Domain, TaskOf};
use super::log::{Event, MAX_EVENTS};
use super::plan::{Cause, Plan, PlanError};
use super::planner::{plan, search};

/// A task, and the name of one of its methods.
type MethodOf<D> = (TaskOf<D>, Cow<'static, str>);

/// What came of one tick of a task.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Progress {
    /// It needs more ticks.
    Running,
    /// The plan can go on to its next task.
    Done,
    /// The rest of the plan is dropped, and the next tick plans afresh. The same state gives the
    /// same plan, so to have another method chosen, note the failure in the state.
    Failed,
}

/// Pursues one goal for one agent.
///
/// In each tick, ask for the [next task](Self::next_task), work on it, and [report](Self::report)
/// how that went. The executor plans again, within the same tick, when:
///
/// - the plan is finished, or its last task failed;
/// - the precondition of the task to run does not hold;
/// - a task under way passed over a method that now leads to a plan. That plan takes over.
#[derive(Clone, Debug)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(bound = "D: super::domain::Saved")
)]
pub struct Executor<D: Domain> {
    goal: D::Compound,
    plan: Plan<D>,
    /// The node of the task that ran last, or that is about to.
    current: usize,
    /// `None` until that task has been handed out.
    progress: Option<Progress>,
    /// Whether the last attempt to plan failed.
    is_stuck: bool,
    log: VecDeque<Event<D>>,
}

impl<D: Domain> Executor<D> {
    /// An executor that makes its first plan in its first tick.
    pub fn new(goal: D::Compound) -> Self {
        let (plan, log) = (Plan::empty(), VecDeque::new());
        Self { goal, plan, current: 0, progress: None, is_stuck: false, log }
    }

    /// The plan that is being run. It has no nodes before the first tick, or after an error.
    pub fn plan(&self) -> &Plan<D> {
        &self.plan
    }

    /// The task that was handed out last, with the index of its node in the plan.
    pub fn current(&self) -> Option<(usize, D::Simple)> {
        self.plan.steps_from(self.current).next()
    }

    /// Whether that task has been handed out, and has not yet been reported as done or failed.
    pub fn is_running(&self) -> bool {
        self.progress == Some(Progress::Running)
    }

    /// The latest [`MAX_EVENTS`] events, the oldest first.
    pub fn log(&self) -> impl Iterator<Item = Event<D>> {
        self.log.iter().cloned()
    }

    /// The same, leaving the log empty.
    pub fn drain_log(&mut self) -> impl Iterator<Item = Event<D>> {
        self.log.drain(..)
    }

    /// The task to work on in `state`, or `None` if the goal needs nothing done.
    ///
    /// # Errors
    /// If a plan is needed and there is none. The next call tries again.
    pub fn next_task(
        &mut self,
        domain: &D,
        state: &D::State,
    ) -> Result<Option<D::Simple>, PlanError<D>> {
        match self.progress {
            Some(Progress::Done) => {
                (self.current, self.progress) = (self.current.saturating_add(1), None)
            }
            Some(Progress::Failed) => self.set_plan(Plan::empty()),
            Some(Progress::Running) | None => {}
        }
        let revised = self.revise_plan(domain, state);
        let was_stuck = std::mem::replace(&mut self.is_stuck, revised.is_err());
        if let Err(error) = revised {
            self.set_plan(Plan::empty());
            if !was_stuck {
                self.record(Event::NoPlan(error));
            }
            return Err(error);
        }
        let Some((node, task)) = self.current() else { return Ok(None) };
        self.current = node;
        if self.progress.replace(Progress::Running).is_none() {
            self.record(Event::Started(task));
        }
        Ok(Some(task))
    }

    /// Says how the task from [`Self::next_task`] went. It does nothing if no task is running.
    pub fn report(&mut self, progress: Progress) {
        let (Some(Progress::Running), Some((_, task))) = (self.progress, self.current()) else {
            return;
        };
        self.progress = Some(progress);
        match progress {
            Progress::Running => {}
            Progress::Done => self.record(Event::Done(task)),
            Progress::Failed => self.record(Event::Failed(task)),
        }
    }

    fn revise_plan(&mut self, domain: &D, state: &D::State) -> Result<(), PlanError<D>> {
        if let Some((node, task)) = self.current() {
            match domain.first_unmet(&domain.precondition(task), state) {
                Some(unmet) => self.record(Event::Invalidated { task, unmet }),
                None => return self.switch_to_better_plan(node, task, domain, state),
            }
        }
        self.set_plan(plan(domain, self.goal, state)?);
        Ok(())
    }

    fn switch_to_better_plan(
        &mut self,
        node: usize,
        task: D::Simple,
        domain: &D,
        state: &D::State,
    ) -> Result<(), PlanError<D>> {
        let better = self.better_methods(node, domain, state)?;
        if better.is_empty() {
            return Ok(());
        }
        let plan = match plan(domain, self.goal, state) {
            Err(PlanError::NoPlan(_)) => return Ok(()),
            planned => planned?,
        };
        // A plan from the goal may not come to that method. Switching would then only start the old
        // plan over, in every tick.
        let is_used = |(task, name): &MethodOf<D>| {
            let first = plan.nodes.iter().find(|node| node.task == *task);
            first.and_then(|node| node.method.as_ref()).is_some_and(|method| method.name == *name)
        };
        if let Some((_, by)) = better.into_iter().find(is_used) {
            self.record(Event::Preempted { task, by });
            self.set_plan(plan);
        }
        Ok(())
    }

    /// The methods that the tasks above `node` passed over, and that can now be planned, each with
    /// its task. For the others, it updates the cause of their rejection.
    fn better_methods(
        &mut self,
        node: usize,
        domain: &D,
        state: &D::State,
    ) -> Result<Vec<MethodOf<D>>, PlanError<D>> {
        let mut under_way = Vec::from_iter(self.plan.ancestry(node));
        // Where a task has recursed into itself, only the innermost choice is still open.
        under_way.dedup_by_key(|&mut node| self.plan.nodes[node].task);
        let mut better = Vec::new();
        for node in under_way {
            let task = self.plan.nodes[node].task;
            for index in 0..self.plan.nodes[node].rejected.len() {
                let method = &self.plan.nodes[node].rejected[index].method;
                let cause = match domain.first_unmet(&method.conditions, state) {
                    Some(unmet) => Cause::Unmet(unmet),
                    None => {
                        // It is better only if the rest of the plan can follow it.
                        let mut whole = method.clone();
                        whole.subtasks.extend(self.plan.tasks_after(node));
                        match search(domain, task, vec![whole], state, |_, _| {}) {
                            Err(PlanError::NoPlan(dead_end)) => Cause::LedTo(dead_end),
                            found => {
                                better.push(found.map(|_| (task, method.name.clone()))?);
                                continue;
                            }
                        }
                    }
                };
                self.plan.nodes[node].rejected[index].cause = cause;
            }
        }
        Ok(better)
    }

    fn set_plan(&mut self, plan: Plan<D>) {
        // A goal that is already met is planned again in every tick, which would flood the log.
        if let count @ 1.. = plan.steps().count() {
            self.record(Event::Planned(count));
        }
        (self.plan, self.current, self.progress) = (plan, 0, None);
    }

    fn record(&mut self, event: Event<D>) {
        if self.log.len() >= MAX_EVENTS {
            self.log.pop_front();
        }
        self.log.push_back(event);
    }
}
