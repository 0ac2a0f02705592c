//! The live plan, put into words.

use std::mem::{discriminant, replace};

use steerlab::htn::{Domain, Method, Plan, Task};

use super::Frogger;
use super::level::Move;
use super::network::{Action, Condition, Goal, Network};
use super::params::seconds;
use super::road::Hop;
use crate::frame::{PlanOutline, PlanRow, TaskStatus};

pub fn outline(scene: &Frogger) -> PlanOutline {
    let Frogger { level, params, controller, .. } = scene;
    let (plan, running, _) = controller.running();
    let interruptions = scene.moves.iter().rev().filter(|record| record.is_interruption());
    PlanOutline {
        tree: tree(scene, plan, running),
        reason: plan.chosen_by(running).map(reason).unwrap_or_default(),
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

/// The tasks under way, every method of the innermost, and then the tasks to come.
///
/// A method that ends in "the rest" of its own task nests that task in itself. It is shown once,
/// so the tree is three tasks deep however long the plan.
fn tree(scene: &Frogger, plan: &Plan<Network>, running: usize) -> Vec<PlanRow> {
    let goal_at = |node: usize| match plan.nodes()[node].task {
        Task::Compound(goal) => Some(goal),
        Task::Simple(_) => None,
    };
    let kind = |node: usize| goal_at(node).map(|goal| discriminant(&goal));
    let branch = |node: usize, status| {
        let (depth, name, note) = describe(goal_at(node)?);
        Some(PlanRow { depth, method: "", name: name.into(), note, status })
    };

    let mut under_way = Vec::from_iter(plan.ancestry(running).skip(1));
    under_way.dedup_by_key(|&mut node| kind(node));
    let mut chosen_by = "";
    let above = under_way.iter().rev().filter_map(|&node| {
        let method = replace(&mut chosen_by, plan.nodes()[node].method.as_ref()?.name);
        Some(PlanRow { method, ..branch(node, TaskStatus::UnderWay)? })
    });
    let later = (running..plan.nodes().len())
        .filter(|&node| plan.parent(node).is_some_and(|parent| kind(parent) != kind(node)));
    let later = later.filter_map(|node| branch(node, TaskStatus::ToCome));
    let methods = lane_methods(scene).map(|MethodResult { method, status, unmet }| {
        let note = match status {
            TaskStatus::Running => activity(scene),
            _ => unmet.map_or("", |condition| why_not(scene, condition)),
        };
        let name = method.subtasks[0].to_string();
        PlanRow { depth: 3, method: method.name, name, note: note.into(), status }
    });
    above.chain(methods).chain(later).collect()
}

fn describe(goal: Goal) -> (u8, &'static str, String) {
    match goal {
        Goal::CrossHighway => (0, "CrossHighway", String::new()),
        Goal::CrossSection { to_row } => (1, "CrossSection", format!("to row {to_row}")),
        Goal::CrossLane { to_row } => (2, "CrossLane", format!("to row {to_row}")),
    }
}

/// What the planner did with one method.
pub struct MethodResult {
    pub method: Method<Network>,
    pub status: TaskStatus,
    /// The condition that a rejected method failed on.
    pub unmet: Option<Condition>,
}

/// The methods of the lane that is being crossed: those that were rejected, the one that was
/// chosen, and those that were never tried.
pub fn lane_methods(
    Frogger { controller, params, .. }: &Frogger,
) -> impl Iterator<Item = MethodResult> {
    let (plan, running, _) = controller.running();
    let lane = &plan.nodes()[plan.parent(running).unwrap_or(running)];
    let all = match lane.task {
        Task::Compound(goal) => Network::new(params).methods(goal, &controller.sensed),
        Task::Simple(_) => Vec::new(),
    };
    all.into_iter().enumerate().map(|(index, method)| {
        let (status, unmet) = match lane.rejected.get(index) {
            Some(rejection) => (TaskStatus::Rejected, rejection.cause.condition()),
            None if index == lane.rejected.len() => (TaskStatus::Running, None),
            None => (TaskStatus::Untried, None),
        };
        MethodResult { method, status, unmet }
    })
}

/// What the running task made of its last tick.
pub fn activity(scene: &Frogger) -> &'static str {
    let choice = scene.moves.last().filter(|record| record.tick + 1 == scene.level.ticks);
    match choice.map_or(Move::Wait, |record| record.choice) {
        Move::Eat => "eats",
        Move::Leap => "leaps",
        Move::Hop(Hop::Forward) => "hops",
        Move::Hop(Hop::Back) => "hops back",
        Move::Hop(Hop::Left | Hop::Right) => "side-steps",
        Move::Wait if scene.level.frog.was_airborne => "in the air",
        Move::Wait if scene.controller.running().2 == Action::CoolDown => "rests",
        Move::Wait => "waits",
    }
}

/// In short, why a condition does not hold.
pub fn why_not(scene: &Frogger, condition: Condition) -> &'static str {
    match condition {
        // The frog senses danger only when it has a way out of it.
        Condition::InDanger if scene.controller.safe_moves.is_last_resort => "no way out",
        _ => phrases(condition).1,
    }
}

fn reason(method: &Method<Network>) -> String {
    let conditions = Vec::from_iter(method.conditions.iter().map(|&met| phrases(met).0));
    format!("{}: {}.", method.name, conditions.join(", "))
}

/// What is said of a condition when it holds, and in short when it does not.
fn phrases(condition: Condition) -> (&'static str, &'static str) {
    match condition {
        Condition::SectionLeft => ("a section is left", "across"),
        Condition::LaneLeftBefore(_) => ("a lane is left", "across"),
        Condition::FlyInReach => ("the fly is in reach", "out of reach"),
        Condition::RoomInBelly => ("with room in the belly", "belly full"),
        Condition::InDanger => ("in danger", "no danger"),
        Condition::FlyInBelly => ("with a fly in the belly", "belly empty"),
        Condition::LeapsAllowed => ("leave to leap", "leaps off"),
        Condition::PlaceToLand => ("and a gap to land in", "no landing"),
        Condition::NoLeapPossible => ("no leap is possible", "can leap"),
        Condition::SaferHop => ("and a hop back or sideways is safer", "no safer hop"),
        Condition::Rested => ("the frog is rested, and nothing is more pressing", "cooling"),
        Condition::JustHopped => ("the frog has just hopped, and cannot hop again yet", "rested"),
    }
}
