//! The frog's controller: each tick it senses, lets the planner pick a task, and turns that into a move.

use glam::Vec2;
use steerlab::htn::{Executor, Plan, Progress};

use super::level::{Level, Move};
use super::network::{Action, Danger, FrogState, Goal, Network};
use super::params::{Params, TICKS_PER_SECOND};
use super::road::{Cell, GOAL_ROW, Hop};
use super::safety::SafeMoves;

const FORWARD: Move = Move::Hop(Hop::Forward);
const ALWAYS_A_PLAN: &str = "m6 or m7 applies in every state";
const ALWAYS_A_TASK: &str = "a level ends with its last task";

#[derive(Clone)]
pub struct Controller {
    executor: Executor<Network>,
    /// The state that the current task was chosen in.
    pub sensed: FrogState,
    pub safe_moves: SafeMoves,
    /// The route that made the last move safe.
    pub route: Vec<Cell>,
}

impl Controller {
    /// With a first plan, so that there is one to show.
    pub fn new(level: &Level, params: &Params) -> Self {
        let safe_moves = SafeMoves::of(level, params);
        let sensed = sense(level, &safe_moves, params);
        let mut executor = Executor::new(Goal::CrossHighway);
        executor.next_task(&Network::new(params), &sensed).expect(ALWAYS_A_PLAN);
        Self { executor, sensed, safe_moves, route: Vec::new() }
    }

    pub fn decide(&mut self, level: &Level, params: &Params) -> Move {
        let safe_moves = SafeMoves::of(level, params);
        self.sensed = sense(level, &safe_moves, params);
        let task = self.executor.next_task(&Network::new(params), &self.sensed);
        let task = task.expect(ALWAYS_A_PLAN).expect(ALWAYS_A_TASK);
        let (choice, progress) = perform(task, &self.sensed, level, &safe_moves, params);
        self.executor.report(progress);
        let judged_move = if choice == Move::Eat { Move::Wait } else { choice };
        self.route = safe_moves.route_after(judged_move).unwrap_or_default().to_vec();
        self.safe_moves = safe_moves;
        choice
    }

    /// The plan, and the node and the task that ran last. At the start, those that are about to.
    pub fn running(&self) -> (&Plan<Network>, usize, Action) {
        let (node, task) = self.executor.current().expect(ALWAYS_A_TASK);
        (self.executor.plan(), node, task)
    }
}

fn sense(level: &Level, safe_moves: &SafeMoves, params: &Params) -> FrogState {
    let in_danger = !safe_moves.is_safe(FORWARD) && !safe_moves.is_safe(Move::Wait);
    FrogState {
        flies_in_belly: level.frog.flies,
        fly_within_reach: level.fly_within_reach(params),
        row: level.frog.cell.row,
        cooling_down: level.frog.cool_down_ticks > 0,
        danger: in_danger.then(|| Danger {
            can_land: safe_moves.is_safe(Move::Leap),
            retreat_hop: Hop::ALL.into_iter().find(|&hop| safe_moves.is_safe(Move::Hop(hop))),
        }),
    }
}

/// One tick of a simple task.
fn perform(
    task: Action,
    sensed: &FrogState,
    level: &Level,
    safe_moves: &SafeMoves,
    params: &Params,
) -> (Move, Progress) {
    let done_if = |done| if done { Progress::Done } else { Progress::Running };
    match task {
        Action::HandleFly => (Move::Eat, Progress::Done),
        Action::DigestFly => (Move::Leap, Progress::Done),
        Action::Retreat => (sensed.retreat_hop().map_or(Move::Wait, Move::Hop), Progress::Done),
        Action::MoveForward => {
            // A fly that is on its way is worth a wait. A side-step only fills a wait.
            let chase = preferred_move(level, params);
            let preferences = [
                chase.filter(|&preferred_move| preferred_move == Move::Wait),
                Some(FORWARD),
                chase,
            ];
            let choice = preferences
                .into_iter()
                .flatten()
                .find(|&preferred_move| safe_moves.is_safe(preferred_move));
            (choice.unwrap_or(Move::Wait), done_if(choice == Some(FORWARD)))
        }
        Action::CoolDown => (Move::Wait, done_if(level.frog.cool_down_ticks == 1)),
    }
}

/// How long the frog assumes that the fly will keep its course.
const COURSE_TICKS: f32 = TICKS_PER_SECOND;

/// The move that brings the frog nearer the fly, safe or not: a wait if the fly is coming into
/// reach, or else a side-step toward where it will pass.
pub fn preferred_move(level: &Level, params: &Params) -> Option<Move> {
    let Level { frog, fly, .. } = level;
    let is_nearly_across = frog.cell.row + 1 == GOAL_ROW;
    if !params.chases_fly || frog.flies >= params.belly || is_nearly_across {
        return None;
    }
    let offset = fly.position - frog.cell.centre();
    let nearest_in = -offset.dot(fly.last_step) / fly.last_step.length_squared().max(f32::EPSILON);
    let nearest = offset + fly.last_step * nearest_in.clamp(0.0, COURSE_TICKS);
    if nearest.length() <= params.reach {
        return Some(Move::Wait);
    }
    let side = if nearest.x < 0.0 { Hop::Left } else { Hop::Right };
    (nearest.x.abs() > params.reach * 0.5).then_some(Move::Hop(side))
}

/// A move other than a wait. It takes one tick, and is kept so that it can be drawn for longer.
#[derive(Clone, Copy)]
pub struct MoveRecord {
    /// The tick that it began on.
    pub tick: i32,
    pub task: Action,
    pub choice: Move,
    /// Where the frog and the fly then were.
    pub from: Cell,
    pub fly: Vec2,
}

impl MoveRecord {
    /// Whether it interrupted the crossing.
    pub fn is_interruption(&self) -> bool {
        self.task != Action::MoveForward
    }
}
