//! The hunter: what each action of its rules does, and when each condition holds.
//!
//! The rules themselves are data. The usual ones are in assets/rules/hunter.toml.

use glam::IVec2;
use steerlab::fsm::{Actor, Runner, StateId, TransitionId};
use steerlab::rules::{self, Change, Condition, Progress};

use super::board::{Board, Prey, PreyId};
use super::params::Params;
use super::rules::{Action, HunterRules, Percept};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hunter {
    pub cell: IVec2,
    /// One cell along an axis.
    pub facing: IVec2,
    pub target: Option<PreyId>,
    /// Its place in a state machine. That in other rules is kept beside it, since a referee copies this.
    pub runner: Runner,
}

/// Something that the hunter did in a step.
#[derive(Clone, Copy, Debug)]
pub enum Deed {
    /// With the target that it then had.
    Changed(Change, Option<PreyId>),
    Caught {
        prey: Prey,
        was_target: bool,
    },
}

/// The hunter's chances. A game draws them, and the referee tries every way that they could fall.
pub trait Dice {
    fn chance(&mut self, probability: f32) -> bool;

    fn coin(&mut self) -> bool;

    /// The same all through a step.
    fn roll(&self) -> u32;
}

impl Hunter {
    pub fn new(cell: IVec2, params: &Params) -> Self {
        let runner = Runner::new(params.rules.start());
        Self { cell, facing: IVec2::Y, target: None, runner }
    }

    /// Returns what it did, in order.
    pub fn step(&mut self, board: &mut Board, params: &Params, dice: &mut impl Dice) -> Vec<Deed> {
        let mut runner = self.runner;
        let mut turn = Turn { hunter: self, board, params, dice, deeds: Vec::new() };
        runner.step_interleaved(params.rules.machine(), &mut turn);
        turn.hunter.runner = runner;
        turn.deeds
    }

    /// The same under a tree or a task network.
    pub fn step_with(
        &mut self,
        runner: &mut rules::Runner,
        board: &mut Board,
        params: &Params,
        dice: &mut impl Dice,
    ) -> Vec<Deed> {
        let mut turn = Turn { hunter: self, board, params, dice, deeds: Vec::new() };
        let change = params.rules.decider().step(runner, &mut turn, 1.0);
        turn.deeds.extend(change.map(|it| Deed::Changed(it, turn.hunter.target)));
        turn.deeds
    }

    /// It stays in the state of the same name, or else starts afresh. Says whether it stayed.
    pub fn change_rules(&mut self, old: &HunterRules, new: &HunterRules) -> bool {
        let kept = old.states().and_then(|_| new.state_named(old.name(self.state())));
        self.runner = match kept {
            Some(state) => Runner::resumed(state, self.runner.ticks_in_state()),
            None => Runner::new(new.start()),
        };
        kept.is_some()
    }

    /// True is 1, and false 0.
    pub fn perceive(&self, percept: Percept, board: &Board, params: &Params, now: Moment) -> f64 {
        let distance = |to: Option<IVec2>| {
            to.map_or(f64::INFINITY, |to| self.cell.chebyshev_distance(to).into())
        };
        match percept {
            Percept::HasTarget => self.target.is_some().into(),
            Percept::SeesPrey => self.prey_ahead(board, params).is_some().into(),
            Percept::WallAhead => (!board.contains(self.cell + self.facing)).into(),
            Percept::Caught => now.has_caught.into(),
            Percept::StepsInState => now.steps_in_state,
            Percept::PreyLeft => board.living().len() as f64,
            Percept::PreyDistance => distance(self.nearest_prey(board).map(|prey| prey.cell)),
            Percept::TargetDistance => distance(self.target_cell(board)),
            Percept::CentreDistance => distance(Some(centre(params))),
            Percept::Roll => (now.roll)().into(),
        }
    }

    pub fn state(&self) -> StateId {
        self.runner.state()
    }

    /// The cells that it can see, the nearest first.
    pub fn line_of_sight(&self, board: &Board, sight: u32) -> impl Iterator<Item = IVec2> {
        let ahead = (1..=sight as i32).map(|distance| self.cell + self.facing * distance);
        ahead.take_while(|&cell| board.contains(cell))
    }

    pub fn target_cell(&self, board: &Board) -> Option<IVec2> {
        board.prey(self.target?).map(|prey| prey.cell)
    }

    fn prey_ahead(&self, board: &Board, params: &Params) -> Option<PreyId> {
        self.line_of_sight(board, params.sight).find_map(|cell| board.prey_at(cell))
    }

    /// Of two that are as near, the one with the lower id.
    fn nearest_prey(&self, board: &Board) -> Option<Prey> {
        board.living().iter().copied().min_by_key(|prey| prey.cell.chebyshev_distance(self.cell))
    }
}

/// What a condition may ask about a step.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub steps_in_state: f64,
    pub has_caught: bool,
    pub roll: &'a dyn Fn() -> u32,
}

/// The hunter and its world, during one step.
struct Turn<'a, D> {
    hunter: &'a mut Hunter,
    board: &'a mut Board,
    params: &'a Params,
    dice: &'a mut D,
    deeds: Vec<Deed>,
}

impl<D: Dice> Actor for Turn<'_, D> {
    type Condition = Condition;
    type Action = usize;

    fn holds(&self, condition: &Condition, steps_in_state: u64) -> bool {
        let percept = self.params.rules.decider().queries()[condition.query];
        condition.holds(self.perceive(percept, steps_in_state as f64))
    }

    fn act(&mut self, &action: &usize) {
        self.perform(self.params.rules.action(action));
    }

    fn on_transition(&mut self, TransitionId(nth): TransitionId) {
        let Some((states, index)) =
            self.params.rules.states().and_then(|it| Some((it, it.nth_on(nth)?)))
        else {
            return;
        };
        let to = states.transitions[index].to;
        let from = std::mem::replace(&mut self.hunter.runner, Runner::new(StateId(to))).state().0;
        self.deeds.push(Deed::Changed(
            Change::new(Some(from), Some(to), Some(index)),
            self.hunter.target,
        ));
    }
}

impl<D: Dice> rules::Actor<usize, usize> for Turn<'_, D> {
    fn value(&self, &percept: &usize, steps: f64) -> f64 {
        self.perceive(percept, steps + 1.0)
    }

    fn act(&mut self, &action: &usize, _: f64) -> Progress {
        self.perform(Action::ALL[action]);
        Progress::Done
    }
}

impl<D: Dice> Turn<'_, D> {
    fn perceive(&self, percept: usize, steps_in_state: f64) -> f64 {
        let has_caught = self.deeds.iter().any(|it| matches!(it, Deed::Caught { .. }));
        let now = Moment { steps_in_state, has_caught, roll: &|| self.dice.roll() };
        self.hunter.perceive(Percept::ALL[percept], self.board, self.params, now)
    }

    fn perform(&mut self, action: Action) {
        let Hunter { cell, facing, target, .. } = *self.hunter;
        match action {
            Action::Roam if self.dice.chance(self.params.walk_chance) => self.walk(),
            Action::Walk => self.walk(),
            Action::Roam | Action::TurnAtRandom => {
                self.hunter.facing = if self.dice.coin() { facing.perp() } else { -facing.perp() };
            }
            Action::TurnLeft => self.hunter.facing = facing.perp(),
            Action::TurnRight => self.hunter.facing = -facing.perp(),
            Action::TurnRound => self.hunter.facing = -facing,
            Action::Kill => {
                for y in -1..=1 {
                    (-1..=1).for_each(|x| self.catch(cell + IVec2::new(x, y)));
                }
            }
            Action::Look => {
                self.hunter.target =
                    target.or_else(|| self.hunter.prey_ahead(self.board, self.params))
            }
            Action::LookAround => {
                let is_seen = |prey: &Prey| prey.cell.chebyshev_distance(cell) <= self.params.sight;
                self.hunter.target = target
                    .or_else(|| Some(self.hunter.nearest_prey(self.board).filter(is_seen)?.id));
            }
            Action::Forget => self.hunter.target = None,
            Action::Approach => self.go(x_first(self.to_target())),
            Action::Pounce => self.go(self.to_target().signum()),
            Action::BackOff => self.go(-x_first(self.to_target())),
            Action::FaceTarget if target.is_some() => {
                let way = self.to_target();
                self.hunter.facing =
                    x_first(if way.x.abs() < way.y.abs() { way.with_x(0) } else { way });
            }
            Action::GoToCentre => self.go(x_first(centre(self.params) - cell)),
            Action::FaceTarget | Action::Wait => {}
        }
    }

    fn walk(&mut self) {
        if !self.board.contains(self.hunter.cell + self.hunter.facing) {
            self.hunter.facing = -self.hunter.facing;
        }
        self.go(self.hunter.facing);
    }

    /// A prey that it steps on is caught, so that no rules can put two in one cell.
    fn go(&mut self, step: IVec2) {
        self.hunter.cell += self.board.kept_inside(self.hunter.cell, step);
        self.catch(self.hunter.cell);
    }

    fn catch(&mut self, cell: IVec2) {
        if let Some(prey) = self.board.kill(cell) {
            let was_target = self.hunter.target.take_if(|target| *target == prey.id).is_some();
            self.deeds.push(Deed::Caught { prey, was_target });
        }
    }

    /// Zero if it has none.
    fn to_target(&self) -> IVec2 {
        self.hunter.target_cell(self.board).map_or(IVec2::ZERO, |cell| cell - self.hunter.cell)
    }
}

fn centre(params: &Params) -> IVec2 {
    IVec2::splat(params.size as i32 / 2)
}

/// One cell of `way`, along x if that has any.
fn x_first(way: IVec2) -> IVec2 {
    if way.x != 0 { way.with_y(0) } else { way }.signum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenes::hunt::SeededDice;

    const PURSUE: StateId = StateId(1);

    /// A hunter at (5, 5) on a grid of 12, that always walks when it patrols.
    struct Game(Hunter, Board);

    impl Game {
        fn with_prey(cells: &[[i32; 2]]) -> Self {
            let cells: Vec<IVec2> = cells.iter().copied().map(IVec2::from).collect();
            Self(Hunter::new(IVec2::splat(5), &Params::default()), Board::new(12, &cells))
        }

        /// Where the hunter is afterwards, whom it pursues, and how many prey are left.
        fn step(&mut self) -> ([i32; 2], Option<u32>, usize) {
            let Self(hunter, board) = self;
            let params = Params { walk_chance: 1.0, ..Params::default() };
            hunter.step(board, &params, &mut SeededDice::new(0, 0));
            let target = hunter.target_cell(board).and_then(|cell| board.prey_at(cell));
            assert_eq!(target.is_some(), hunter.state() == PURSUE);
            (hunter.cell.into(), target.map(PreyId::get), board.living().len())
        }
    }

    #[test]
    fn it_takes_the_nearest_prey_within_five_cells_straight_ahead() {
        assert_eq!(Game::with_prey(&[[5, 11], [5, 9], [6, 8]]).step(), ([5, 6], Some(2), 3));
        assert_eq!(Game::with_prey(&[[5, 11]]).step(), ([5, 6], Some(1), 1));

        let mut game = Game::with_prey(&[[5, 11]]);
        game.0.cell.y = 4;
        assert_eq!(game.step(), ([5, 5], None, 1));
    }

    #[test]
    fn it_kills_what_it_walks_onto_and_all_round_it() {
        let mut game = Game::with_prey(&[[5, 6], [4, 5], [6, 7], [5, 4], [7, 6]]);
        assert_eq!(game.step(), ([5, 6], None, 2));
    }

    #[test]
    fn it_turns_round_at_a_wall() {
        let mut game = Game::with_prey(&[]);
        game.0.cell.y = 11;
        assert_eq!((game.step().0, game.0.facing), ([5, 10], IVec2::NEG_Y));
    }

    #[test]
    fn it_pursues_along_x_first_without_turning_and_is_not_distracted() {
        let mut game = Game::with_prey(&[[7, 2], [6, 9]]);
        (game.0.runner, game.0.target) = (Runner::new(PURSUE), Some(PreyId::MIN));
        let path = [(); 5].map(|()| game.step());
        let pursuing = [[6, 5], [7, 5], [7, 4], [7, 3]].map(|cell| (cell, Some(1), 2));
        assert_eq!(path[..4], pursuing);
        assert_eq!((path[4], game.0.facing), (([7, 3], None, 1), IVec2::Y));
    }

    #[test]
    fn after_a_kill_it_may_see_another_and_go_on_in_the_same_step() {
        let mut game = Game::with_prey(&[[6, 5], [5, 9]]);
        (game.0.runner, game.0.target) = (Runner::new(PURSUE), Some(PreyId::MIN));
        assert_eq!(game.step(), ([5, 6], Some(2), 1));
    }
}
