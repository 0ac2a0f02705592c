//! A prey has no states. It walks at random, with a slight bias away from the hunter.
//!
//! That bias is what makes a hunt long: it keeps the prey on the far side of the grid.

use glam::{I8Vec2, IVec2};
use rand::{Rng, RngExt};

use super::board::{Attempt, Board, MoveReason};

/// A cornered prey that always flees would otherwise draw for ever.
const MAX_DRAWS: usize = 100;

/// The step that the prey at `cell` tries. It stays on the grid, and is zero if the prey gives up.
pub fn draw_step(
    cell: IVec2,
    hunter: IVec2,
    board: &Board,
    flee_chance: f32,
    random: &mut impl Rng,
) -> Attempt {
    let mut draw = || {
        let (step, reason) = if random.random::<f32>() < flee_chance {
            ((cell - hunter).signum(), MoveReason::Flight)
        } else {
            (
                IVec2::new(random.random_range(-1..=1), random.random_range(-1..=1)),
                MoveReason::Chance,
            )
        };
        Attempt { step: board.kept_inside(cell, step).as_i8vec2(), reason }
    };
    let found = (0..MAX_DRAWS).map(|_| draw()).find(|attempt| attempt.step != I8Vec2::ZERO);
    found.unwrap_or(Attempt { step: I8Vec2::ZERO, reason: MoveReason::Cornered })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::random::{Purpose, stream};

    #[test]
    fn a_fleeing_prey_slides_along_a_wall_and_stays_in_a_corner() {
        let flee = |cell: [i32; 2]| {
            let mut random = stream(0, Purpose::Move, 1, 0);
            draw_step(cell.into(), IVec2::splat(4), &Board::new(9, &[]), 1.0, &mut random)
                .step
                .to_array()
        };
        assert_eq!([[6, 1], [4, 6], [0, 6], [8, 8]].map(flee), [[1, -1], [0, 1], [0, 1], [0, 0]]);
    }

    #[test]
    fn a_prey_with_no_free_neighbour_stays() {
        let mut board = Board::new(2, &[IVec2::X, IVec2::Y, IVec2::ONE]);
        for step in 0..50 {
            board.move_prey(IVec2::ZERO, |prey, board| {
                let mut random = stream(0, Purpose::Move, prey.id.get(), step);
                draw_step(prey.cell, IVec2::ZERO, board, 0.1, &mut random)
            });
            let cells: Vec<IVec2> = board.living().iter().map(|prey| prey.cell).collect();
            assert_eq!(cells, [IVec2::X, IVec2::Y, IVec2::ONE]);
        }
    }
}
