//! The choices of a step that its bits depend on, for code that repeats the step elsewhere.

use super::config::FlockConfig;
use super::kernel::KernelConfig;
use crate::ai::neighbours::layout::{Axis, Layout};

/// How a step will look for neighbours. A port of the step, such as a compute shader, needs this to
/// give the same bits: sums run in slot order, and slots are a stable sort by cell.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SearchPlan {
    /// The cells along x. A cell's number is `row * columns.cells + column`.
    pub columns: CellAxis,
    /// The cells along y.
    pub rows: CellAxis,
    /// Whether alignment and cohesion take one total of all agents, in place of a search.
    pub uses_totals: bool,
    /// The cosine of half of the field of view, squared but with its sign. `None` for the full circle.
    pub view_cosine: Option<f32>,
}

/// How one axis of the space is cut into cells.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CellAxis {
    /// How many there are.
    pub cells: usize,
    /// A coordinate's cell is its distance above the space's least, times this, cut to the range.
    pub cells_per_unit: f32,
    /// How many cells away a neighbour can be.
    pub reach: usize,
}

impl FlockConfig {
    /// For a flock of `count` agents. `None` if it has no rules, and so is not sorted.
    ///
    /// ```
    /// use steerlab::{Edges, FlockConfig, Space, Vec2};
    ///
    /// let config = FlockConfig::new(Space::centred(Vec2::splat(1010.0), Edges::Wrap)?);
    /// assert_eq!(config.search_plan(5000).map(|plan| plan.rows.cells), Some(20));
    /// # Ok::<(), steerlab::Error>(())
    /// ```
    pub fn search_plan(&self, count: usize) -> Option<SearchPlan> {
        let kernel = KernelConfig::new(self, 0.0)?;
        let Layout { columns, rows } = Layout::new(&self.space, kernel.reach(), count);
        let [columns, rows] =
            [columns, rows].map(|Axis { cells, cells_per_unit, reach, .. }| CellAxis {
                cells,
                cells_per_unit,
                reach,
            });
        let (uses_totals, view_cosine) = (kernel.uses_totals(), kernel.rules.view_cosine());
        Some(SearchPlan { columns, rows, uses_totals, view_cosine })
    }
}
