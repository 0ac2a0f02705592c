//! The frog's task network as the planner sees it: what each task needs, and what it is expected
//! to do. The methods are data. The usual ones are in assets/rules/frog.toml.

use std::fmt;
use std::sync::Arc;

use steerlab::htn::Task::{Compound, Simple};
use steerlab::htn::{DeadEnd, Domain, Method, PlanError};

use super::methods::{Methods, Rule, Step};
use super::road::{GOAL_ROW, Hop, is_sidewalk, next_sidewalk};
use super::rules::{Action, End, Percept};
use crate::model::rules::WordCondition;

#[derive(Clone, Copy, Debug, Default)]
pub struct FrogState {
    pub flies_in_belly: u32,
    pub row: u8,
    pub cooling_down: bool,
    pub seconds: u32,
    pub surroundings: Surroundings,
}

/// What the frog senses of the fly and the cars. The default is what a plan expects of the future:
/// no fly, and a clear road. If it turns out otherwise, the plan is made anew.
#[derive(Clone, Copy, Debug)]
pub struct Surroundings {
    pub fly_within_reach: bool,
    pub fly_distance: u32,
    pub danger: Option<Danger>,
    pub is_safe_ahead: bool,
    pub is_safe_here: bool,
    /// In ticks: behind it, in its own cell, and ahead.
    pub gaps: [u32; 3],
}

impl Default for Surroundings {
    fn default() -> Self {
        Self {
            fly_within_reach: false,
            fly_distance: u32::MAX,
            danger: None,
            is_safe_ahead: true,
            is_safe_here: true,
            gaps: [u32::MAX; 3],
        }
    }
}

/// The frog cannot go forward, and if it waits one tick more it will have no safe route.
#[derive(Clone, Copy, Debug)]
pub struct Danger {
    /// Whether there is a safe route after a leap.
    pub can_land: bool,
    /// A hop back or sideways after which there is a safe route.
    pub retreat_hop: Option<Hop>,
}

/// A compound task.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Goal {
    /// Its index among the tasks of the rules.
    pub task: usize,
    pub to_row: u8,
}

/// A condition, with the row that its task ends on.
#[derive(Clone, Copy, PartialEq)]
pub struct Need {
    pub condition: WordCondition,
    to_row: u8,
}

// The planner puts this in its messages.
impl fmt::Debug for Need {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.condition.fmt(f)
    }
}

#[derive(Clone)]
pub struct Network {
    pub rules: Arc<Methods>,
    pub belly: u32,
    pub leaps: bool,
}

impl Network {
    /// The task at this index among the rules' tasks, begun on `row`.
    pub fn goal(&self, task: usize, row: u8) -> Goal {
        let to_row = match self.rules.tasks[task].until {
            End::LastRow => GOAL_ROW,
            End::NextSidewalkRow => next_sidewalk(row),
            End::NextRow => row + 1,
        };
        Goal { task, to_row: to_row.min(GOAL_ROW) }
    }

    /// The planner's own words, with the name of any compound task.
    pub fn explain(&self, error: PlanError<Self>) -> String {
        let (PlanError::NoPlan(DeadEnd { task, .. })
        | PlanError::Endless(task)
        | PlanError::TooLarge(task)) = error
        else {
            return error.to_string();
        };
        let name = if let Compound(goal) = task {
            self.rules.tasks[goal.task].name.clone()
        } else {
            task.to_string()
        };
        error.to_string().replacen(&task.to_string(), &name, 1)
    }

    fn method(&self, rule: &Rule, goal: Goal, state: &FrogState) -> Method<Self> {
        let mut then = *state;
        let subtasks = rule.steps.iter().map(|&step| match step {
            Step::Simple(action) => {
                self.effect(action, &mut then);
                Simple(action)
            }
            // Its own name is the rest of the same task, unless the frog has gone back.
            Step::Compound(task) if task == goal.task && then.row >= state.row => Compound(goal),
            Step::Compound(task) => Compound(self.goal(task, then.row)),
        });
        let needs =
            rule.conditions.iter().map(|&condition| Need { condition, to_row: goal.to_row });
        Method::new(rule.name.clone(), Vec::from_iter(needs), Vec::from_iter(subtasks))
    }
}

impl Domain for Network {
    type State = FrogState;
    type Compound = Goal;
    type Simple = Action;
    type Condition = Need;

    fn methods(&self, goal: Goal, state: &FrogState) -> Vec<Method<Self>> {
        let on = self.rules.of_task(goal.task).filter(|rule| rule.is_on);
        on.map(|rule| self.method(rule, goal, state)).collect()
    }

    fn precondition(&self, task: Action) -> Vec<Need> {
        use Percept::*;
        let percepts: &[Percept] = match task {
            Action::HandleFly => &[FlyInReach, RoomInBelly],
            Action::DigestFly => &[InDanger, FlyInBelly, LeapsAllowed, PlaceToLand],
            Action::Retreat => &[Rested, SaferHop],
            Action::ChaseFly => &[RoomInBelly],
            Action::Leap => &[FlyInBelly, LeapsAllowed],
            Action::Wait => &[],
            Action::CoolDown => {
                return vec![Need { condition: Rested.is_true().negated(), to_row: 0 }];
            }
            Action::MoveForward
            | Action::HopForward
            | Action::HopBack
            | Action::HopLeft
            | Action::HopRight => &[Rested],
        };
        percepts.iter().map(|percept| Need { condition: percept.is_true(), to_row: 0 }).collect()
    }

    fn effect(&self, task: Action, state: &mut FrogState) {
        match task {
            Action::HandleFly => state.flies_in_belly += 1,
            Action::DigestFly | Action::Leap => {
                state.flies_in_belly = state.flies_in_belly.saturating_sub(1);
                state.cooling_down = false;
            }
            Action::Retreat => state.hop(state.retreat_hop().unwrap_or(Hop::Left)),
            Action::MoveForward | Action::HopForward => state.hop(Hop::Forward),
            Action::HopBack => state.hop(Hop::Back),
            Action::HopLeft | Action::HopRight => state.hop(Hop::Left),
            Action::CoolDown => state.cooling_down = false,
            Action::ChaseFly => {}
            // Or a plan to wait for some time would never end.
            Action::Wait => (state.seconds, state.cooling_down) = (state.seconds + 1, false),
        }
        state.surroundings = Surroundings::default();
        if task == Action::ChaseFly {
            (state.surroundings.fly_within_reach, state.surroundings.fly_distance) = (true, 0);
        }
    }

    fn holds(&self, Need { condition, to_row }: Need, state: &FrogState) -> bool {
        let condition = condition.condition;
        let &FrogState { flies_in_belly: flies, row, surroundings: around, .. } = state;
        let can_land = around.danger.is_some_and(|danger| danger.can_land);
        let value: u32 = match Percept::ALL[condition.query] {
            Percept::LaneLeft => (row < to_row).into(),
            Percept::FlyInReach => around.fly_within_reach.into(),
            Percept::RoomInBelly => (flies < self.belly).into(),
            Percept::FlyInBelly | Percept::Flies => flies,
            Percept::InDanger => around.danger.is_some().into(),
            Percept::LeapsAllowed => self.leaps.into(),
            Percept::PlaceToLand => can_land.into(),
            Percept::CanLeap => (can_land && flies > 0 && self.leaps).into(),
            Percept::SaferHop => state.retreat_hop().is_some().into(),
            Percept::Rested => (!state.cooling_down).into(),
            Percept::OnSidewalk => is_sidewalk(row).into(),
            Percept::SafeAhead => around.is_safe_ahead.into(),
            Percept::SafeHere => around.is_safe_here.into(),
            Percept::Row => row.into(),
            Percept::Seconds => state.seconds,
            Percept::GapBehind => around.gaps[0],
            Percept::GapHere => around.gaps[1],
            Percept::GapAhead => around.gaps[2],
            Percept::FlyDistance => around.fly_distance,
        };
        condition.holds(value.into())
    }
}

impl FrogState {
    pub fn retreat_hop(&self) -> Option<Hop> {
        self.surroundings.danger?.retreat_hop
    }

    fn hop(&mut self, hop: Hop) {
        self.cooling_down = true;
        match hop {
            Hop::Forward => self.row = (self.row + 1).min(GOAL_ROW),
            Hop::Back => self.row = self.row.saturating_sub(1),
            Hop::Left | Hop::Right => {}
        }
    }
}
