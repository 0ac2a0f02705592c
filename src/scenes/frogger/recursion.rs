//! Finds tasks that the planner would break down for ever, or search for too long.

use std::sync::Arc;

use steerlab::htn::{MAX_TRIES, PlanError, SearchEvent, Task, plan_with_log};
use steerlab::rules::Mistake;

use super::methods::{Methods, Step};
use super::network::{FrogState, Network};
use super::road::GOAL_ROW;
use crate::text::numbers::grouped;

const BELLY: u32 = 2;

pub fn check(rules: &Arc<Methods>) -> Result<(), Mistake> {
    let fault = |rule: usize, how: &str| {
        let (rule, task) = (&rules.rules[rule], &rules.tasks[rules.rules[rule].task].name);
        rule.place.mistake(format!("endless recursion: by `{}`, `{task}` {how}", rule.name))
    };
    if let Some(rule) = comes_back_at_once(rules) {
        return Err(fault(
            rule,
            "comes back to itself before anything is done; put a simple task first",
        ));
    }
    match unfinished_search(rules) {
        Some((rule, PlanError::TooLarge(_))) => {
            let task = &rules.tasks[rules.rules[rule].task].name;
            let problem = format!(
                "too large a search: `{task}` has no plan after {} tasks, since each method is tried with every method of the tasks after it; give them conditions that rule more of them out",
                grouped(MAX_TRIES)
            );
            Err(rules.rules[rule].place.mistake(problem))
        }
        Some((rule, _)) => Err(fault(
            rule,
            "keeps coming back to itself; give that method a condition that the plan makes false, such as `lane_left`, and the task another method that ends it",
        )),
        None => Ok(()),
    }
}

/// A method that leads to its own task with no simple task before it. The planner would then be
/// where it was, in the same state.
fn comes_back_at_once(rules: &Methods) -> Option<usize> {
    (0..rules.rules.len()).filter(|&index| rules.rules[index].is_on).find(|&index| {
        let (mut reached, mut waiting) = (Vec::new(), vec![&rules.rules[index]]);
        while let Some(rule) = waiting.pop() {
            if let Some(&Step::Compound(task)) = rule.steps.first()
                && !reached.contains(&task)
            {
                reached.push(task);
                waiting.extend(rules.of_task(task).filter(|rule| rule.is_on));
            }
        }
        reached.contains(&rules.rules[index].task)
    })
}

/// The method that is chosen most in a search that gives up, and why it does. After its first simple task a plan
/// expects a clear road, so it is enough to plan each task on one, from every row.
fn unfinished_search(rules: &Arc<Methods>) -> Option<(usize, PlanError<Network>)> {
    let network = Network { rules: rules.clone(), belly: BELLY, leaps: true };
    let states = (0..GOAL_ROW).flat_map(|row| {
        let frogs = (0..=BELLY).flat_map(|flies| [(flies, false), (flies, true)]);
        frogs.map(move |(flies_in_belly, cooling_down)| FrogState {
            row,
            flies_in_belly,
            cooling_down,
            ..FrogState::default()
        })
    });
    // Inner tasks tend to come last, and an outer one may loop only because they do.
    let tasks = (0..rules.tasks.len()).rev();
    tasks.flat_map(|task| states.clone().map(move |state| (task, state))).find_map(
        |(task, state)| {
            let mut chosen = Vec::new();
            let log = |_, event| {
                if let SearchEvent::Chose { method, .. } = event {
                    chosen.push(method);
                }
            };
            let planned = plan_with_log(&network, network.goal(task, state.row), &state, log);
            let error = planned.err()?;
            let (PlanError::Endless(Task::Compound(goal))
            | PlanError::TooLarge(Task::Compound(goal))) = error
            else {
                return None;
            };
            let uses = |name: &str| chosen.iter().filter(|&method| method == name).count();
            let own = (0..rules.rules.len()).filter(|&index| rules.rules[index].task == goal.task);
            Some((own.max_by_key(|&index| uses(&rules.rules[index].name))?, error))
        },
    )
}
