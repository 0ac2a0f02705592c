//! The frog's mind: each tick it senses, lets the planner pick a task, and turns that into a move.

use steerlab::htn::{Executor, Plan, Progress};

use super::chase;
use super::foresight::Foresight;
use super::level::{Level, Move};
use super::network::{Action, Danger, FrogState, Goal, Network};
use super::params::Params;
use super::road::{Cell, Hop};

const FORWARD: Move = Move::Hop(Hop::Forward);
const ALWAYS_A_PLAN: &str = "m6 or m7 applies in every state";
const ALWAYS_A_TASK: &str = "a level ends with its last task";

#[derive(Clone)]
pub struct Mind {
    executor: Executor<Network>,
    /// What the present task was chosen on.
    pub sensed: FrogState,
    pub foresight: Foresight,
    /// The way on that made the last move safe.
    pub way: Vec<Cell>,
}

impl Mind {
    /// With a first plan, so that there is one to show.
    pub fn new(level: &Level, params: &Params) -> Self {
        let foresight = Foresight::of(level, params);
        let sensed = sense(level, &foresight, params);
        let mut executor = Executor::new(Goal::CrossHighway);
        executor.next_task(&Network::new(params), &sensed).expect(ALWAYS_A_PLAN);
        Self { executor, sensed, foresight, way: Vec::new() }
    }

    pub fn decide(&mut self, level: &Level, params: &Params) -> Move {
        let foresight = Foresight::of(level, params);
        self.sensed = sense(level, &foresight, params);
        let task = self.executor.next_task(&Network::new(params), &self.sensed);
        let task = task.expect(ALWAYS_A_PLAN).expect(ALWAYS_A_TASK);
        let (choice, progress) = perform(task, &self.sensed, level, &foresight, params);
        self.executor.report(progress);
        let footwork = if choice == Move::Eat { Move::Wait } else { choice };
        self.way = foresight.way_after(footwork).unwrap_or_default().to_vec();
        self.foresight = foresight;
        choice
    }

    /// The plan, and the node and the task that ran last. At the start, those that are about to.
    pub fn running(&self) -> (&Plan<Network>, usize, Action) {
        let (node, task) = self.executor.current().expect(ALWAYS_A_TASK);
        (self.executor.plan(), node, task)
    }
}

fn sense(level: &Level, foresight: &Foresight, params: &Params) -> FrogState {
    let in_danger = !foresight.is_safe(FORWARD) && !foresight.is_safe(Move::Wait);
    FrogState {
        flies_in_belly: level.frog.flies,
        fly_within_reach: level.fly_within_reach(params),
        row: level.frog.cell.row,
        cooling_down: level.frog.cooling > 0,
        danger: in_danger.then(|| Danger {
            can_land: foresight.is_safe(Move::Leap),
            refuge: Hop::ALL.into_iter().find(|&hop| foresight.is_safe(Move::Hop(hop))),
        }),
    }
}

/// One tick of a simple task.
fn perform(
    task: Action,
    sensed: &FrogState,
    level: &Level,
    foresight: &Foresight,
    params: &Params,
) -> (Move, Progress) {
    let done_if = |done| if done { Progress::Done } else { Progress::Running };
    match task {
        Action::HandleFly => (Move::Eat, Progress::Done),
        Action::DigestFly => (Move::Leap, Progress::Done),
        Action::Retreat => (sensed.refuge().map_or(Move::Wait, Move::Hop), Progress::Done),
        Action::MoveForward => {
            // A fly that is on its way is worth a wait. A side-step only fills a wait.
            let chase = chase::wish(level, params);
            let wishes = [chase.filter(|&wish| wish == Move::Wait), Some(FORWARD), chase];
            let choice = wishes.into_iter().flatten().find(|&wish| foresight.is_safe(wish));
            (choice.unwrap_or(Move::Wait), done_if(choice == Some(FORWARD)))
        }
        Action::CoolDown => (Move::Wait, done_if(level.frog.cooling == 1)),
    }
}
