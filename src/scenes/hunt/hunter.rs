//! The hunter: a finite state machine.
//!
//! ```text
//!           sees a prey
//! Patrol ────────────────▶ Pursue
//!        ◀────────────────
//!         its target dies
//! ```
//!
//! [`State::after`] holds every transition, and [`Hunter::step`] what is done in each state.

use glam::IVec2;
use rand::{Rng, RngExt};

use super::board::{Board, PreyId};
use super::params::Params;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Patrol,
    Pursue { target: PreyId },
}

/// An input of the state machine.
#[derive(Clone, Copy, Debug)]
pub enum Percept {
    Saw(PreyId),
    Killed(PreyId),
}

/// A change of state, kept for the inspector.
#[derive(Clone, Copy, Debug)]
pub struct Transition {
    pub cause: Percept,
    /// 0 if it came in the last step.
    pub steps_ago: u64,
}

impl State {
    fn after(self, percept: Percept) -> Self {
        match (self, percept) {
            (Self::Patrol, Percept::Saw(prey)) => Self::Pursue { target: prey },
            (Self::Pursue { target }, Percept::Killed(prey)) if prey == target => Self::Patrol,
            (Self::Patrol, Percept::Killed(_)) | (Self::Pursue { .. }, _) => self,
        }
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Patrol => "patrol",
            Self::Pursue { .. } => "pursue",
        }
    }
}

#[derive(Clone)]
pub struct Hunter {
    pub cell: IVec2,
    /// One cell along an axis. Only patrolling changes it.
    pub facing: IVec2,
    pub state: State,
    pub last_transition: Option<Transition>,
}

impl Hunter {
    pub fn new(cell: IVec2) -> Self {
        Self { cell, facing: IVec2::Y, state: State::Patrol, last_transition: None }
    }

    pub fn step(&mut self, board: &mut Board, params: &Params, random: &mut impl Rng) {
        self.last_transition.iter_mut().for_each(|transition| transition.steps_ago += 1);
        match self.state {
            State::Patrol => {
                self.patrol(board, params, random);
                self.kill(board);
                self.look(board, params);
            }
            State::Pursue { .. } => {
                self.kill(board);
                self.look(board, params);
                self.approach(board);
            }
        }
    }

    /// The cells that it can see, the nearest first.
    pub fn line_of_sight(&self, board: &Board, sight: u32) -> impl Iterator<Item = IVec2> {
        let ahead = (1..=sight as i32).map(|distance| self.cell + self.facing * distance);
        ahead.take_while(|&cell| board.contains(cell))
    }

    pub fn target_cell(&self, board: &Board) -> Option<IVec2> {
        match self.state {
            State::Patrol => None,
            State::Pursue { target } => board.prey(target).map(|prey| prey.cell),
        }
    }

    fn perceive(&mut self, cause: Percept) {
        let next = self.state.after(cause);
        if std::mem::replace(&mut self.state, next) != next {
            self.last_transition = Some(Transition { cause, steps_ago: 0 });
        }
    }

    fn patrol(&mut self, board: &Board, params: &Params, random: &mut impl Rng) {
        if random.random::<f32>() < params.walk_chance {
            if !board.contains(self.cell + self.facing) {
                self.facing = -self.facing;
            }
            self.cell += self.facing;
        } else {
            self.facing = if random.random() { self.facing.perp() } else { -self.facing.perp() };
        }
    }

    /// Its own cell counts too, since it may have walked onto a prey.
    fn kill(&mut self, board: &mut Board) {
        for offset in (-1..=1).flat_map(|y| (-1..=1).map(move |x| IVec2::new(x, y))) {
            if let Some(prey) = board.kill(self.cell + offset) {
                self.perceive(Percept::Killed(prey));
            }
        }
    }

    fn look(&mut self, board: &Board, params: &Params) {
        let seen = self.line_of_sight(board, params.sight).find_map(|cell| board.prey_at(cell));
        if let Some(prey) = seen {
            self.perceive(Percept::Saw(prey));
        }
    }

    /// Along x, and then along y. The cell is free, since everything next to it has just died.
    fn approach(&mut self, board: &Board) {
        if let Some(target) = self.target_cell(board) {
            let toward = (target - self.cell).signum();
            self.cell += if toward.x != 0 { toward.with_y(0) } else { toward };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::{Purpose, stream};

    /// A hunter at (5, 5) on a grid of 12, that always walks when it patrols.
    struct Game(Hunter, Board);

    impl Game {
        fn with_prey(cells: &[[i32; 2]]) -> Self {
            let cells: Vec<IVec2> = cells.iter().copied().map(IVec2::from).collect();
            Self(Hunter::new(IVec2::splat(5)), Board::new(12, &cells))
        }

        /// Where the hunter is afterwards, whom it pursues, and how many prey are left.
        fn step(&mut self) -> ([i32; 2], Option<u32>, usize) {
            let Self(hunter, board) = self;
            let params = Params { walk_chance: 1.0, ..Params::default() };
            hunter.step(board, &params, &mut stream(0, Purpose::Move, 0, 0));
            let target = hunter.target_cell(board).and_then(|cell| board.prey_at(cell));
            assert_eq!(target.is_some(), hunter.state != State::Patrol);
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
        game.0.state = State::Pursue { target: PreyId::MIN };
        let path = [(); 5].map(|()| game.step());
        let pursuing = [[6, 5], [7, 5], [7, 4], [7, 3]].map(|cell| (cell, Some(1), 2));
        assert_eq!(path[..4], pursuing);
        assert_eq!((path[4], game.0.facing), (([7, 3], None, 1), IVec2::Y));
    }

    #[test]
    fn after_a_kill_it_may_see_another_and_go_on_in_the_same_step() {
        let mut game = Game::with_prey(&[[6, 5], [5, 9]]);
        game.0.state = State::Pursue { target: PreyId::MIN };
        assert_eq!(game.step(), ([5, 6], Some(2), 1));
    }
}
