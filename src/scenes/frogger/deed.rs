//! What the frog has done. A deed takes one tick, and is shown for much longer.

use glam::Vec2;

use super::level::Move;
use super::network::Action;
use super::road::Cell;

/// Any move but a wait.
#[derive(Clone, Copy)]
pub struct Deed {
    /// The tick that it began on.
    pub tick: i32,
    pub task: Action,
    pub choice: Move,
    /// Where the frog and the fly then were.
    pub from: Cell,
    pub fly: Vec2,
}

impl Deed {
    /// Whether it broke in on the crossing.
    pub fn is_interruption(&self) -> bool {
        self.task != Action::MoveForward
    }
}
