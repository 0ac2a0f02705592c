//! A square board of cells, drawn by the grid-scaling shader.

use glam::Vec2;

use super::Colour;

/// It covers (0, 0) to (`size`, `size`), so a cell is one unit of the scene.
#[derive(Clone)]
pub struct Grid {
    pub size: u32,
    /// The cells' outlines alternate between these, like a chessboard.
    pub rulings: [Colour; 2],
    /// Drawn in this order.
    pub pieces: Vec<Pieces>,
}

/// Filled cells that look alike.
#[derive(Clone)]
pub struct Pieces {
    /// The bottom left corner of each. Uploaded as they are, one instance to a cell.
    pub cells: Vec<Vec2>,
    pub fill: Colour,
    pub outline: Colour,
}
