//! Where in a world a body fits, cell by cell.

use glam::{IVec2, Vec2};
use rayon::prelude::*;

use crate::Edges;
use crate::ai::error::{Error, check_non_negative};
use crate::world::World;

/// Cells are made larger if a side of a [`FlowGrid`] would have more than this many.
pub const MAX_CELLS_ACROSS: u16 = 2048;
/// An open cell's centre is this many cells from any solid, or more. So no wall, however thin, lies
/// between open cells that meet, even at a corner.
const MIN_CLEARANCE: f32 = 0.75;
/// Right beside a solid, a step counts as this many more.
const WALL_COST: f32 = 1.5;

/// The cost of crossing each cell of a world, for a body of one size. It serves any target.
#[derive(Clone, Debug)]
pub struct FlowGrid {
    /// The centre of the first cell.
    origin: Vec2,
    /// Cells are nearly square, and fill the space exactly.
    pub(super) cell: Vec2,
    size: IVec2,
    wraps: bool,
    pub(super) radius: f32,
    pub(super) margin: f32,
    /// Infinite where the body does not fit.
    pub(super) costs: Vec<f32>,
}

impl FlowGrid {
    /// Builds it in parallel, for a body of `radius`. Routes keep a further `margin` from solids
    /// where they can. A gap is sure to be found if it is wider than the body by 1.5 times `cell`,
    /// and wider than 3 cells.
    ///
    /// # Errors
    /// If a number is bad.
    pub fn new(world: &World, radius: f32, margin: f32, cell: f32) -> Result<Self, Error> {
        check_non_negative("radius", radius).and(check_non_negative("margin", margin))?;
        check_non_negative("cell", cell)?;
        let space = world.space();
        // There is a way round the end of a wall that meets an open edge.
        let is_open = space.edges() == Edges::Open;
        let border =
            if is_open { radius + margin + space.size().max_element() * 0.05 } else { 0.0 };
        let extent = space.size() + 2.0 * border;
        let cell = cell.max(extent.max_element() / f32::from(MAX_CELLS_ACROSS));
        let size = (extent / cell).ceil().as_ivec2().max(IVec2::ONE);
        let cell = extent / size.as_vec2();
        let origin = space.area().min - border + cell * 0.5;
        let mut grid =
            Self { origin, cell, size, wraps: space.wraps(), radius, margin, costs: vec![] };

        let clearance = radius.max(cell.max_element() * MIN_CLEARANCE);
        let cost = |index: usize| {
            let centre = grid.centre(grid.cell_at(index));
            let gaps = world.within(centre, clearance + margin).map(|solid| solid.gap(centre));
            match gaps.reduce(f32::min) {
                None => 1.0,
                Some(gap) if gap < clearance => f32::INFINITY,
                Some(gap) => {
                    let depth = (1.0 - (gap - clearance) / margin).max(0.0);
                    1.0 + WALL_COST * depth * depth
                }
            }
        };
        let cells = (0..size.element_product() as usize).into_par_iter().with_min_len(1024);
        grid.costs = cells.map(cost).collect();
        Ok(grid)
    }

    /// The longer side of a cell.
    #[inline]
    pub fn cell_size(&self) -> f32 {
        self.cell.max_element()
    }

    /// How many cells it has.
    pub fn cell_count(&self) -> usize {
        self.costs.len()
    }

    /// `point` in cells from the centre of the first. Beyond an edge, it is at that edge.
    #[inline]
    pub(super) fn coordinates(&self, point: Vec2) -> Vec2 {
        let (at, last) = ((point - self.origin) / self.cell, (self.size - 1).as_vec2());
        let lap = if self.wraps { last + 1.0 } else { Vec2::ZERO };
        at.max(-lap).min(last + lap)
    }

    #[inline]
    pub(super) fn centre(&self, cell: IVec2) -> Vec2 {
        self.origin + cell.as_vec2() * self.cell
    }

    #[inline]
    pub(super) fn cell_at(&self, index: usize) -> IVec2 {
        IVec2::new(index as i32 % self.size.x, index as i32 / self.size.x)
    }

    /// `None` beyond an edge that does not wrap.
    #[inline]
    pub(super) fn index(&self, cell: IVec2) -> Option<usize> {
        let is_inside = cell.as_uvec2().cmplt(self.size.as_uvec2()).all();
        let cell = if is_inside { cell } else { self.wraps.then(|| cell.rem_euclid(self.size))? };
        Some((cell.y * self.size.x + cell.x) as usize)
    }

    /// A cell's entry in `values`, or infinity if there is no such cell.
    #[inline]
    pub(super) fn get(&self, values: &[f32], cell: IVec2) -> f32 {
        self.index(cell).map_or(f32::INFINITY, |index| values[index])
    }

    /// The open cells within `cells` of `point` on each axis that the body can go straight to.
    pub(super) fn open_cells_near(
        &self,
        point: Vec2,
        cells: i32,
        world: &World,
    ) -> impl Iterator<Item = IVec2> {
        let middle = self.coordinates(point).round().as_ivec2();
        let row = move |y| (-cells..=cells).map(move |x| middle + IVec2::new(x, y));
        (-cells..=cells).flat_map(row).filter(move |&cell| {
            self.get(&self.costs, cell).is_finite()
                && self.is_clear(point, self.centre(cell) - point, world)
        })
    }

    /// It allows for brushing past a corner, which a solid world turns into a slide.
    #[inline]
    pub(super) fn is_clear(&self, from: Vec2, motion: Vec2, world: &World) -> bool {
        let (radius, length) = (self.radius * 0.8, motion.length());
        world.first_in_way(from, motion.normalize_or_zero(), length, radius.max(1e-3)).is_none()
    }
}

/// A grid as it is saved. Most cells cost the same as the one before, so they are kept as runs.
#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
struct Saved {
    origin: Vec2,
    cell: Vec2,
    size: IVec2,
    wraps: bool,
    radius: f32,
    margin: f32,
    #[serde(with = "crate::ai::serialize::unbounded")]
    costs: Vec<f32>,
    run_lengths: Vec<u32>,
}

#[cfg(feature = "serde")]
impl Saved {
    fn new(&FlowGrid { origin, cell, size, wraps, radius, margin, ref costs }: &FlowGrid) -> Self {
        let (costs, run_lengths) =
            costs.chunk_by(f32::eq).map(|it| (it[0], it.len() as u32)).unzip();
        Self { origin, cell, size, wraps, radius, margin, costs, run_lengths }
    }

    fn load(self) -> Result<FlowGrid, Error> {
        let Self { origin, cell, size, wraps, radius, margin, costs, run_lengths } = self;
        let runs = || costs.iter().zip(&run_lengths).map(|(&cost, &len)| (cost, len as usize));
        let sides = 1..=i32::from(MAX_CELLS_ACROSS) + 1;
        let is_whole = sides.contains(&size.x)
            && sides.contains(&size.y)
            && runs().map(|(_, len)| len).sum::<usize>() == size.element_product() as usize;
        if !is_whole {
            return Err(Error::Inconsistent);
        }
        check_non_negative("radius", radius).and(check_non_negative("margin", margin))?;
        let mut costs = Vec::with_capacity(size.element_product() as usize);
        runs().for_each(|(cost, len)| costs.resize(costs.len() + len, cost));
        Ok(FlowGrid { origin, cell, size, wraps, radius, margin, costs })
    }
}

#[cfg(feature = "serde")]
saved_as!(FlowGrid, Saved, |it| Saved::new(it), |saved| saved.load());
