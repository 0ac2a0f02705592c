//! The frog's task network: all that the planner is told about crossing a highway.

use steerlab::htn::Task::{Compound, Simple};
use steerlab::htn::{Domain, Method};

use super::params::Params;
use super::road::{GOAL_ROW, Hop, next_sidewalk};
use Action::*;
use Condition::*;
use Goal::*;

#[derive(Clone, Copy, Debug)]
pub struct FrogState {
    pub flies_in_belly: u32,
    pub fly_within_reach: bool,
    pub row: u8,
    pub cooling_down: bool,
    pub danger: Option<Danger>,
}

/// The frog cannot go forward, and if it waits one tick more it will have no safe route.
#[derive(Clone, Copy, Debug)]
pub struct Danger {
    /// Whether there is a safe route after a leap.
    pub can_land: bool,
    /// A hop back or sideways after which there is a safe route.
    pub retreat_hop: Option<Hop>,
}

/// The compound tasks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(clippy::enum_variant_names, reason = "they are shown by these names")]
pub enum Goal {
    CrossHighway,
    CrossSection { to_row: u8 },
    CrossLane { to_row: u8 },
}

/// The simple tasks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    HandleFly,
    DigestFly,
    Retreat,
    MoveForward,
    CoolDown,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Condition {
    SectionLeft,
    LaneLeftBefore(u8),
    FlyInReach,
    RoomInBelly,
    InDanger,
    FlyInBelly,
    LeapsAllowed,
    PlaceToLand,
    NoLeapPossible,
    SaferHop,
    Rested,
    JustHopped,
}

#[derive(Clone)]
pub struct Network {
    belly: u32,
    leaps: bool,
}

impl Network {
    pub fn new(params: &Params) -> Self {
        Self { belly: params.belly, leaps: params.leaps }
    }
}

const CAN_LEAP: [Condition; 4] = [InDanger, FlyInBelly, LeapsAllowed, PlaceToLand];

impl Domain for Network {
    type State = FrogState;
    type Compound = Goal;
    type Simple = Action;
    type Condition = Condition;

    fn methods(&self, task: Goal, state: &FrogState) -> Vec<Method<Self>> {
        let section = Compound(CrossSection { to_row: next_sidewalk(state.row) });
        let lane = Compound(CrossLane { to_row: state.row + 1 });
        let lane_after_retreat = Compound(CrossLane { to_row: state.row_after_retreat() + 1 });
        let the_rest = Compound(task);
        match task {
            CrossHighway => vec![
                Method::new("m1", [SectionLeft], [section, the_rest]),
                Method::new("done", [], []),
            ],
            CrossSection { to_row } => vec![
                Method::new("m2", [LaneLeftBefore(to_row)], [lane, the_rest]),
                Method::new("done", [], []),
            ],
            CrossLane { .. } => vec![
                Method::new("m3", [FlyInReach, RoomInBelly], [Simple(HandleFly), the_rest]),
                Method::new("m4", CAN_LEAP, [Simple(DigestFly), the_rest]),
                Method::new(
                    "m5",
                    [InDanger, NoLeapPossible, SaferHop],
                    [Simple(Retreat), lane_after_retreat],
                ),
                Method::new("m6", [Rested], [Simple(MoveForward)]),
                Method::new("m7", [JustHopped], [Simple(CoolDown), the_rest]),
            ],
        }
    }

    fn precondition(&self, task: Action) -> Vec<Condition> {
        match task {
            HandleFly => vec![FlyInReach, RoomInBelly],
            DigestFly => CAN_LEAP.into(),
            Retreat => vec![Rested, SaferHop],
            MoveForward => vec![Rested],
            CoolDown => vec![JustHopped],
        }
    }

    fn effect(&self, task: Action, state: &mut FrogState) {
        match task {
            HandleFly => state.flies_in_belly += 1,
            DigestFly => {
                state.flies_in_belly -= 1;
                state.cooling_down = false;
            }
            Retreat => (state.row, state.cooling_down) = (state.row_after_retreat(), true),
            MoveForward => (state.row, state.cooling_down) = (state.row + 1, true),
            CoolDown => state.cooling_down = false,
        }
        // A plan expects no more flies and no more danger. If one comes, it is made anew.
        (state.fly_within_reach, state.danger) = (false, None);
    }

    fn holds(&self, condition: Condition, state: &FrogState) -> bool {
        match condition {
            SectionLeft => state.row < GOAL_ROW,
            LaneLeftBefore(sidewalk) => state.row < sidewalk,
            FlyInReach => state.fly_within_reach,
            RoomInBelly => state.flies_in_belly < self.belly,
            InDanger => state.danger.is_some(),
            FlyInBelly => state.flies_in_belly > 0,
            LeapsAllowed => self.leaps,
            PlaceToLand => state.danger.is_some_and(|danger| danger.can_land),
            NoLeapPossible => self.first_unmet(&CAN_LEAP, state).is_some(),
            SaferHop => state.retreat_hop().is_some(),
            Rested => !state.cooling_down,
            JustHopped => state.cooling_down,
        }
    }
}

impl FrogState {
    pub fn retreat_hop(&self) -> Option<Hop> {
        self.danger?.retreat_hop
    }

    fn row_after_retreat(&self) -> u8 {
        self.row - u8::from(self.retreat_hop() == Some(Hop::Back))
    }
}
