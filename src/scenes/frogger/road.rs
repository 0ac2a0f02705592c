//! The highway's measures, and the cells that the frog can stand on.

use glam::Vec2;

/// Cars wrap round after this.
pub const LENGTH: f64 = 166.0;
pub const ROW_HEIGHT: f32 = 9.5;
/// Four lanes, and the sidewalk after them.
pub const SECTION_ROWS: u8 = 5;
pub const GOAL_ROW: u8 = 2 * SECTION_ROWS;
pub const SIDE_HOP: f32 = 4.75;
/// The furthest that the frog can go to either side of the middle, and still be on the road.
const LAST_COLUMN: i8 = 17;

pub const CAR_LENGTH: f32 = 8.0;
pub const FROG_WIDTH: f32 = 4.0;

pub fn y_of(row: u8) -> f32 {
    f32::from(row) * ROW_HEIGHT
}

pub fn is_sidewalk(row: u8) -> bool {
    row.is_multiple_of(SECTION_ROWS)
}

pub fn lane_rows() -> impl Iterator<Item = u8> {
    (0..GOAL_ROW).filter(|&row| !is_sidewalk(row))
}

pub fn next_sidewalk(row: u8) -> u8 {
    (row + 1).next_multiple_of(SECTION_ROWS)
}

/// The same place on the road, from 0 to [`LENGTH`].
pub fn wrapped(x: f64) -> f64 {
    x - (x / LENGTH).floor() * LENGTH
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    /// In side hops from the middle.
    pub column: i8,
    pub row: u8,
}

impl Cell {
    pub const START: Self = Self { column: 0, row: 0 };

    pub fn centre(self) -> Vec2 {
        let x = LENGTH as f32 * 0.5 + f32::from(self.column) * SIDE_HOP;
        Vec2::new(x, y_of(self.row))
    }

    /// `None` off the edge, since the frog does not wrap.
    pub fn after(self, hop: Hop) -> Option<Self> {
        let Self { column, row } = self;
        let next = match hop {
            Hop::Forward => Self { column, row: row + 1 },
            Hop::Back => Self { column, row: row.checked_sub(1)? },
            Hop::Left => Self { column: column - 1, row },
            Hop::Right => Self { column: column + 1, row },
        };
        (next.column.abs() <= LAST_COLUMN && next.row <= GOAL_ROW).then_some(next)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hop {
    Forward,
    Left,
    Right,
    Back,
}

impl Hop {
    /// From the one that gains the most to the one that loses the most.
    pub const ALL: [Self; 4] = [Self::Forward, Self::Left, Self::Right, Self::Back];
}
