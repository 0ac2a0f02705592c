//! The frog's controller: each tick it senses, lets the planner pick a task, and turns that into a move.

use glam::Vec2;
use steerlab::htn::{Domain, Event, Executor, Plan, PlanError, Progress};

use super::level::{Level, Move};
use super::network::{Danger, FrogState, Need, Network, Surroundings};
use super::params::{Params, TICKS_PER_SECOND, seconds};
use super::road::{Cell, GOAL_ROW, Hop};
use super::rules::Action;
use super::safety::SafeMoves;

const FORWARD: Move = Move::Hop(Hop::Forward);
/// A search that does not end is slow, so it is not made in every tick.
const TICKS_AFTER_ENDLESS: i32 = 120;

#[derive(Clone)]
pub struct Controller {
    executor: Executor<Network>,
    /// The state that the current task was chosen in.
    pub sensed: FrogState,
    pub safe_moves: SafeMoves,
    /// The route that made the last move safe.
    pub route: Vec<Cell>,
    /// Why it last had no plan, and the tick on which it tries again.
    pub stuck: Option<(PlanError<Network>, i32)>,
    /// What became of the plan in the last tick, if it did not just go on.
    pub revision: Option<Revision>,
}

#[derive(Clone, Copy)]
pub enum Revision {
    /// There was no plan to drop.
    Planned,
    /// An earlier method took over from this task.
    Preempted(Action),
    /// This task lacked something.
    Invalidated(Action, Need),
    Stuck(PlanError<Network>),
}

impl Controller {
    /// With a first plan, so that there is one to show.
    pub fn new(level: &Level, params: &Params) -> Self {
        let (safe_moves, network) = (SafeMoves::of(level, params), params.network());
        let mut controller = Self {
            executor: Executor::new(network.goal(network.rules.start, level.frog.cell.row)),
            sensed: sense(level, &safe_moves, params),
            safe_moves,
            route: Vec::new(),
            stuck: None,
            revision: None,
        };
        controller.next_task(&network, level.ticks);
        controller
    }

    pub fn decide(&mut self, level: &Level, params: &Params) -> Move {
        let safe_moves = SafeMoves::of(level, params);
        self.sensed = sense(level, &safe_moves, params);
        let task = self.next_task(&params.network(), level.ticks).unwrap_or(Action::Wait);
        let (choice, progress) = match perform(task, &self.sensed, level, &safe_moves, params) {
            (choice, progress) if level.allows(choice, params) => (choice, progress),
            _ if level.frog.air_ticks > 0 => (Move::Wait, Progress::Running),
            _ => (Move::Wait, Progress::Failed),
        };
        self.executor.report(progress);
        let judged_move = if choice == Move::Eat { Move::Wait } else { choice };
        self.route = safe_moves.route_after(judged_move).unwrap_or_default().to_vec();
        self.safe_moves = safe_moves;
        choice
    }

    /// The plan, and the node and the task that ran last. At the start, those that are about to.
    /// `None` if the rules give it nothing to do.
    pub fn running(&self) -> Option<(&Plan<Network>, usize, Action)> {
        self.executor.current().map(|(node, task)| (self.executor.plan(), node, task))
    }

    pub fn task(&self) -> Option<Action> {
        self.executor.current().map(|(_, task)| task)
    }

    fn next_task(&mut self, network: &Network, tick: i32) -> Option<Action> {
        self.revision = None;
        if self.stuck.is_some_and(|(_, retry_at)| tick < retry_at) {
            return None;
        }
        let (before, mut next) = (self.task(), self.executor.next_task(network, &self.sensed));
        if let Some((task, unmet)) = self.task().zip(self.lapsed_condition(network)) {
            self.revision = Some(Revision::Invalidated(task, unmet));
            self.executor.report(Progress::Failed);
            next = self.executor.next_task(network, &self.sensed);
        }
        for event in self.executor.drain_log() {
            self.revision = match event {
                Event::Planned(_) => self.revision.or(Some(Revision::Planned)),
                Event::Preempted { task, .. } => Some(Revision::Preempted(task)),
                Event::Invalidated { task, unmet } => Some(Revision::Invalidated(task, unmet)),
                _ => self.revision,
            };
        }
        // A task that is chosen again in every tick, as a wait may be, is one decision.
        self.revision
            .take_if(|_| before == Some(Action::Wait) && next.is_ok_and(|it| it == before));
        if let (Err(error), None) = (next, self.stuck) {
            self.revision = Some(Revision::Stuck(error));
        } else if next.is_err() {
            self.revision = None;
        }
        self.stuck = next.err().map(|error| match error {
            PlanError::Endless(_) | PlanError::TooLarge(_) => (error, tick + TICKS_AFTER_ENDLESS),
            _ => (error, tick),
        });
        next.ok().flatten()
    }

    /// A method was chosen for the road that the plan expected. Its conditions must also hold on
    /// the real one, for as long as its first task runs.
    fn lapsed_condition(&self, network: &Network) -> Option<Need> {
        let (plan, running, _) = self.running()?;
        let is_first = |&node: &usize| plan.nodes()[node].origin.is_some_and(|it| it.subtask == 0);
        let mut methods =
            plan.ancestry(running).take_while(is_first).filter_map(|it| plan.chosen_by(it));
        methods.find_map(|method| network.first_unmet(&method.conditions, &self.sensed))
    }
}

fn sense(level: &Level, safe_moves: &SafeMoves, params: &Params) -> FrogState {
    let (frog, at) = (level.frog, level.frog.cell.centre());
    let [is_safe_ahead, is_safe_here] = [FORWARD, Move::Wait].map(|it| safe_moves.is_safe(it));
    let gap =
        |row: u8| level.traffic.lane(row).map_or(u32::MAX, |lane| lane.clear_ticks(at.x.into()));
    FrogState {
        flies_in_belly: frog.flies,
        row: frog.cell.row,
        cooling_down: frog.cool_down_ticks > 0,
        seconds: seconds(level.ticks) as u32,
        surroundings: Surroundings {
            fly_within_reach: level.fly_within_reach(params),
            fly_distance: level.fly.position.distance(at) as u32,
            danger: (!is_safe_ahead && !is_safe_here).then(|| Danger {
                can_land: safe_moves.is_safe(Move::Leap),
                retreat_hop: Hop::ALL.into_iter().find(|&hop| safe_moves.is_safe(Move::Hop(hop))),
            }),
            is_safe_ahead,
            is_safe_here,
            gaps: [frog.cell.row.saturating_sub(1), frog.cell.row, frog.cell.row + 1].map(gap),
        },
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
        Action::DigestFly | Action::Leap => (Move::Leap, Progress::Done),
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
        Action::ChaseFly if sensed.surroundings.fly_within_reach => (Move::Wait, Progress::Done),
        Action::ChaseFly => {
            let mut preferences =
                [move_toward_fly(level, params), Some(Move::Wait), Some(FORWARD)].into_iter();
            match preferences.find_map(|it| it.filter(|&it| safe_moves.is_safe(it))) {
                // The plan did not expect it to leave this row.
                Some(FORWARD) => (FORWARD, Progress::Failed),
                choice => (choice.unwrap_or(Move::Wait), Progress::Running),
            }
        }
        Action::HopForward => (FORWARD, Progress::Done),
        Action::HopBack => (Move::Hop(Hop::Back), Progress::Done),
        Action::HopLeft => (Move::Hop(Hop::Left), Progress::Done),
        Action::HopRight => (Move::Hop(Hop::Right), Progress::Done),
        Action::Wait => (Move::Wait, Progress::Done),
    }
}

/// How long the frog assumes that the fly will keep its course.
const COURSE_TICKS: f32 = TICKS_PER_SECOND;

/// What a frog that is on its way does about the fly, if anything.
fn preferred_move(level: &Level, params: &Params) -> Option<Move> {
    let is_nearly_across = level.frog.cell.row + 1 == GOAL_ROW;
    let wants_fly = params.chases_fly && level.frog.flies < params.belly && !is_nearly_across;
    if wants_fly { move_toward_fly(level, params) } else { None }
}

/// The move that brings the frog nearer the fly, safe or not: a wait if the fly is coming into
/// reach, or else a side-step toward where it will pass.
fn move_toward_fly(Level { frog, fly, .. }: &Level, params: &Params) -> Option<Move> {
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
        !matches!(self.task, Action::MoveForward | Action::HopForward | Action::ChaseFly)
    }
}
