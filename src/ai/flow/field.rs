//! Reading the way to go from a field of distances.

use std::sync::Arc;

use glam::{IVec2, Vec2};

use super::FlowGrid;
use crate::ai::error::check_vector;
use crate::ai::vector::unit;
use crate::world::World;

/// A body that is in no open cell looks for one this many cells away, in turn.
const SEARCHES: [i32; 3] = [1, 3, 9];
/// Ways that agree less than this are on two sides of a watershed, and are not blended.
const AGREEMENT: f32 = 0.3;

/// The distance to the nearest target from every cell of a [`FlowGrid`].
#[derive(Clone, Debug)]
pub struct FlowField {
    pub(super) grid: Arc<FlowGrid>,
    /// Infinite where there is no way.
    pub(super) distances: Vec<f32>,
}

/// The way to a target from one point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Way {
    /// A unit vector, or zero on the target.
    pub direction: Vec2,
    /// Along the route. A stretch inside the margin counts for more than its length.
    pub distance: f32,
}

impl FlowField {
    /// What it was solved on.
    pub fn grid(&self) -> &Arc<FlowGrid> {
        &self.grid
    }

    /// `None` if the body has no way from `point` to any target, or that is a bad number.
    #[inline]
    pub fn way(&self, point: Vec2, world: &World) -> Option<Way> {
        check_vector("point", point).ok()?;
        let (grid, at) = (&*self.grid, self.grid.coordinates(point));
        let (first, part) = (at.floor().as_ivec2(), at - at.floor());
        let cells = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|corner| first + corner);
        let is_inside = (grid.centre(first) + part * grid.cell).distance(point) < grid.cell_size();
        if !is_inside || cells.iter().any(|&cell| grid.get(&grid.costs, cell).is_infinite()) {
            return self.way_back(point, world);
        }
        let main = self.downhill(at.round().as_ivec2())?;
        let (mut direction, mut distance) = (Vec2::ZERO, 0.0);
        for cell in cells {
            let weight = (1.0 - (cell.as_vec2() - at).abs()).element_product();
            let way = self.downhill(cell)?;
            distance += way.distance * weight;
            if way.direction.dot(main.direction) > AGREEMENT {
                direction += way.direction * weight;
            }
        }
        Some(Way { direction: unit(direction), distance })
    }

    /// The way from the centre of the cell that `point` is in. It is cheap, and good enough to look
    /// ahead with or to draw. `None` if the body does not fit there, or has no way.
    #[inline]
    pub fn rough_way(&self, point: Vec2) -> Option<Way> {
        self.downhill(self.grid.coordinates(point).round().as_ivec2())
    }

    /// On a ridge, or beside a solid, it takes only the lower neighbour, so no ridge has a flat top.
    #[inline]
    fn downhill(&self, cell: IVec2) -> Option<Way> {
        let at = |cell| self.grid.get(&self.distances, cell);
        let distance = Some(at(cell)).filter(|it| it.is_finite())?;
        let fall = |step: IVec2| {
            let (ahead, behind) = (distance - at(cell + step), distance - at(cell - step));
            if ahead * behind < 0.0 && (ahead + behind).is_finite() {
                (ahead - behind) * 0.5
            } else if ahead >= behind {
                ahead.max(0.0)
            } else {
                -behind.max(0.0)
            }
        };
        Some(Way {
            direction: unit(Vec2::new(fall(IVec2::X), fall(IVec2::Y)) / self.grid.cell),
            distance,
        })
    }

    /// For a point beside a solid, or outside the grid: by the best open cell that is in reach.
    fn way_back(&self, point: Vec2, world: &World) -> Option<Way> {
        let grid = &*self.grid;
        let by = |cell: IVec2| {
            let (way, to_cell) = (self.downhill(cell)?, grid.centre(cell) - point);
            let onward = to_cell + way.direction * grid.cell_size();
            let distance = way.distance + to_cell.length();
            Some((distance + to_cell.length(), Way { direction: unit(onward), distance }))
        };
        for cells in SEARCHES {
            let mut open = grid.open_cells_near(point, cells, world).peekable();
            if open.peek().is_some() {
                return open.filter_map(by).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, way)| way);
            }
        }
        // Only in a world that is not solid can a body be deep in an obstacle.
        let solid = world.within(point, 0.0).next()?;
        let direction = solid.outward(point).normalize_or(Vec2::X);
        Some(Way { direction, distance: 2.0 * (solid.radius + grid.radius + grid.cell_size()) })
    }
}

#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
pub(super) struct Distances(#[serde(with = "crate::ai::serialize::unbounded")] pub Vec<f32>);

#[cfg(feature = "serde")]
impl Distances {
    pub(super) fn on(self, grid: &FlowGrid) -> Result<Vec<f32>, crate::Error> {
        (self.0.len() == grid.cell_count()).then_some(self.0).ok_or(crate::Error::Inconsistent)
    }
}

#[cfg(feature = "serde")]
saved_as!(
    FlowField,
    (Arc<FlowGrid>, Distances),
    |it| (&it.grid, Distances(it.distances.clone())),
    |(grid, distances)| distances.on(&grid).map(|distances| FlowField { grid, distances })
);
