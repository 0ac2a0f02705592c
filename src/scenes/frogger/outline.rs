//! The live plan, and the frog's decisions, put into words.

use std::mem::replace;

use steerlab::htn::{Cause, Plan, Task};

use super::Frogger;
use super::controller::Revision;
use super::level::{Move, Outcome};
use super::methods::{Compound, Rule};
use super::network::{Goal, Network};
use super::params::seconds;
use super::road::Hop;
use super::rules::{Action, End, Percept};
use crate::model::frame::{OutlineOf, PlanOutline, PlanRow, TaskStatus};
use crate::model::rules::WordCondition;
use crate::scenes::{Decision, DecisionKind};

pub fn outline(scene: &Frogger) -> PlanOutline {
    let Frogger { level, params, controller, .. } = scene;
    let interruptions = scene.moves.iter().rev().filter(|record| record.is_interruption());
    let rules = &params.rules.methods;
    let idle = || {
        let name = rules.tasks[rules.start].name.clone();
        vec![PlanRow {
            depth: 0,
            method: "".into(),
            name,
            note: "no plan".into(),
            status: TaskStatus::Rejected,
        }]
    };
    PlanOutline {
        of: OutlineOf::Plan,
        tree: controller
            .running()
            .map_or_else(idle, |(plan, running, _)| tree(scene, plan, running)),
        reason: reason(scene) + ".",
        state_name: "FrogState",
        state: vec![
            ("flies_in_belly", level.frog.flies.to_string()),
            ("fly_within_reach", level.fly_within_reach(params).to_string()),
            ("row", level.frog.cell.row.to_string()),
        ],
        interruptions: (interruptions.take(PlanOutline::MAX_INTERRUPTIONS))
            .map(|record| {
                (format!("{:?}", record.task), format!("at {:.1} s", seconds(record.tick)))
            })
            .collect(),
    }
}

/// Those of the last tick.
pub fn decisions(scene: &Frogger) -> Vec<Decision> {
    let Frogger { level, controller, .. } = scene;
    if scene.ticks > level.ticks {
        return Vec::new();
    }
    let task = controller.task().map_or("nothing to do".into(), |task| format!("{task:?}"));
    let choice = controller.revision.map(|revision| match revision {
        Revision::Planned => (format!("new plan: {task}"), reason(scene)),
        Revision::Preempted(old) => (format!("{task} interrupts {old:?}"), reason(scene)),
        Revision::Invalidated(old, unmet) => {
            let lack = unmet.condition.negated().phrase();
            (format!("new plan: {task}"), format!("{old:?} is dropped ({lack}); {}", reason(scene)))
        }
        Revision::Stuck(error) => ("no plan".into(), scene.params.network().explain(error)),
    });
    let choice = choice.map(|(what, why)| Decision::new("frog", DecisionKind::Choice, what, why));
    let meal = (last_move(scene) == Move::Eat).then(|| {
        let reason = format!("it is in reach, and the belly now holds {}", level.frog.flies);
        Decision::new("frog", DecisionKind::Catch, "catches the fly", reason)
    });
    let hit = (level.outcome == Some(Outcome::Hit)).then(|| {
        let reason =
            format!("the frog is on the ground in row {}, during {task}", level.frog.cell.row);
        Decision::new("car", DecisionKind::Catch, "hits the frog", reason)
    });
    [choice, meal, hit].into_iter().flatten().collect()
}

/// The method that chose the running task, and why.
fn reason(Frogger { controller, params, .. }: &Frogger) -> String {
    let method = controller.running().and_then(|(plan, running, _)| plan.chosen_by(running));
    let rule = params
        .rules
        .methods
        .rules
        .iter()
        .find(|it| method.is_some_and(|method| method.name == it.name));
    match (rule, controller.stuck) {
        (Some(rule), _) => {
            format!("{}: {}", rule.name, WordCondition::phrases(rule.conditions.clone()))
        }
        (_, Some((error, _))) => format!("It waits, as {}", params.network().explain(error)),
        _ => "It waits, as its goal needs nothing done".into(),
    }
}

/// The tasks under way, every method of the innermost, and then the tasks to come.
///
/// A method that ends in "the rest" of its own task nests that task in itself. It is shown once,
/// so the tree is as shallow as the network however long the plan.
fn tree(scene: &Frogger, plan: &Plan<Network>, running: usize) -> Vec<PlanRow> {
    let kind = |node: usize| goal_at(plan, node).map(|goal| goal.task);
    // From the innermost out, with each task only once.
    let path = |node: usize| {
        let mut path = Vec::new();
        for node in plan.ancestry(node).filter(|&node| kind(node).is_some()) {
            if !path.iter().any(|&inner| kind(inner) == kind(node)) {
                path.push(node);
            }
        }
        path
    };
    let branch = |node: usize, depth: usize, status| {
        let Goal { task, to_row } = goal_at(plan, node)?;
        let Compound { name, until } = &scene.params.rules.methods.tasks[task];
        let has_own_row = *until != End::LastRow;
        let note = if has_own_row { format!("to row {to_row}") } else { String::new() };
        Some(PlanRow { depth: depth as u8, method: "".into(), name: name.into(), note, status })
    };

    let under_way = path(running);
    let mut chosen_by = "".into();
    let above = under_way.iter().rev().enumerate().filter_map(|(depth, &node)| {
        let method = replace(&mut chosen_by, plan.nodes()[node].method.as_ref()?.name.clone());
        Some(PlanRow { method, ..branch(node, depth, TaskStatus::UnderWay)? })
    });
    let later = (running..plan.nodes().len().min(running + MAX_NODES_AHEAD))
        .filter(|&node| plan.parent(node).is_some_and(|parent| kind(parent) != kind(node)));
    let later = later.filter_map(|node| branch(node, path(node).len() - 1, TaskStatus::ToCome));
    let methods =
        inner_methods(scene).into_iter().map(|it| PlanRow { depth: under_way.len() as u8, ..it });
    above.chain(methods).chain(later).collect()
}

/// The usual frog's whole plan has fewer.
const MAX_NODES_AHEAD: usize = 200;

fn goal_at(plan: &Plan<Network>, node: usize) -> Option<Goal> {
    match plan.nodes()[node].task {
        Task::Compound(goal) => Some(goal),
        Task::Simple(_) => None,
    }
}

/// The methods of the innermost task: those that were rejected, the one that was chosen, and those
/// that were never tried.
pub fn inner_methods(scene: &Frogger) -> Vec<PlanRow> {
    let rules = &scene.params.rules.methods;
    let Some((plan, running, task)) = scene.controller.running() else { return Vec::new() };
    let parent = plan.parent(running).unwrap_or(running);
    let (node, Some(goal)) = (&plan.nodes()[parent], goal_at(plan, parent)) else {
        return Vec::new();
    };
    let row = |rule: &Rule| {
        let mut name = rule.steps.first().map_or("nothing", |&step| rules.step_name(step)).into();
        let (status, note) = match node.rejected.iter().find(|it| it.method.name == rule.name) {
            Some(rejection) => (TaskStatus::Rejected, why_not(scene, rejection.cause)),
            None if node.method.as_ref().is_some_and(|it| it.name == rule.name) => {
                name = format!("{task:?}");
                (TaskStatus::Running, activity(scene).into())
            }
            None => (TaskStatus::Untried, if rule.is_on { "" } else { "off" }.into()),
        };
        PlanRow { depth: 0, method: rule.name.clone().into(), name, note, status }
    };
    rules.of_task(goal.task).map(row).collect()
}

fn last_move(scene: &Frogger) -> Move {
    let record = scene.moves.last().filter(|record| record.tick + 1 == scene.level.ticks);
    record.map_or(Move::Wait, |record| record.choice)
}

/// What the running task made of its last tick.
pub fn activity(scene: &Frogger) -> &'static str {
    match last_move(scene) {
        Move::Eat => "eats",
        Move::Leap => "leaps",
        Move::Hop(Hop::Forward) => "hops",
        Move::Hop(Hop::Back) => "hops back",
        Move::Hop(Hop::Left | Hop::Right) => "side-steps",
        Move::Wait if scene.level.frog.was_airborne => "in the air",
        Move::Wait if scene.controller.task() == Some(Action::CoolDown) => "rests",
        Move::Wait => "waits",
    }
}

/// In short, why a method was rejected.
fn why_not(scene: &Frogger, cause: Cause<Network>) -> String {
    match cause.condition().map(|need| need.condition) {
        // The frog senses danger only when it has a way out of it.
        Some(unmet)
            if unmet == Percept::InDanger.is_true()
                && scene.controller.safe_moves.is_last_resort =>
        {
            "no way out".into()
        }
        Some(unmet) => unmet.negated().phrase(),
        None => "dead end".into(),
    }
}
