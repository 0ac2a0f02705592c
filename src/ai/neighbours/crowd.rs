//! Bodies sorted into cells, for finding the nearest few of each.

use std::fmt;

use fearless_simd::dispatch;
use glam::Vec2;
use rayon::prelude::*;

use super::body::Body;
use super::grid::Grid;
use super::keys::Keys;
use super::layout::Layout;
use super::nearest::{MAX_NEAREST, Search};
use crate::ai::error::{Error, check_count};
use crate::ai::lanes::{JOB_SIZE, LANES};
use crate::{SimdLevel, Space};

/// In a pack, the nearest few are within this many radii.
const PACK_RADII: f32 = 7.0;
/// Rows are at least this share of the usual height. There are two cells to a body, so with lower rows
/// the cells would be wider than high.
const LOWEST_ROW: f32 = 0.32;

/// A copy of some bodies, of any sizes, in which each can find its nearest neighbours. Keep it from
/// step to step, and it allocates nothing for each body.
///
/// ```
/// use steerlab::neighbours::{Body, Crowd};
/// use steerlab::{Agent, Edges, Space, Vec2};
///
/// let body = |id| Body::new(&Agent::new(id, Vec2::X * (id * id) as f32, Vec2::ZERO), 0.5);
/// let bodies = Vec::from_iter((0..10).map(body));
/// let mut crowd = Crowd::default();
/// crowd.update(&Space::centred(Vec2::splat(200.0), Edges::Open)?, bodies.len(), |it| bodies[it])?;
///
/// let mut found = Vec::new();
/// crowd.nearest(&bodies[3..4], 3, 50.0, |_, others| found.extend(others.iter().map(|it| it.id)));
/// assert_eq!(found, [2, 4, 1]);
/// # Ok::<(), steerlab::Error>(())
/// ```
#[derive(Clone)]
pub struct Crowd {
    space: Space,
    pub(crate) simd: SimdLevel,
    row_height: f32,
    /// Whether its bodies gather in packs, and so are much nearer together than their number suggests.
    pub(crate) is_packed: bool,
    /// The smallest, and the largest.
    radii: [f32; 2],
    sorted: Vec<Body>,
    /// In the order that they were given.
    positions: Vec<Vec2>,
    keys: Keys,
    grid: Grid,
}

impl Crowd {
    /// An empty crowd that searches with this instruction set.
    pub fn new(simd: SimdLevel) -> Self {
        let (sorted, positions, keys, grid) = Default::default();
        let (space, row_height, radii) = (Space::PLANE, 0.0, [0.0; 2]);
        Self { space, simd, is_packed: false, row_height, radii, sorted, positions, keys, grid }
    }

    /// Replaces its bodies with `body(0)` to `body(count - 1)`, in parallel. It asks for each twice,
    /// which saves keeping a second copy.
    ///
    /// # Errors
    /// If a body has a bad number, or there are too many. The crowd is then empty.
    pub fn update(
        &mut self,
        space: &Space,
        count: usize,
        body: impl Fn(usize) -> Body + Sync,
    ) -> Result<(), Error> {
        let Self { sorted, positions, keys, grid, .. } = self;
        let filled = check_count(count).and_then(|()| {
            positions.resize(count, Vec2::ZERO);
            let slots = positions.par_iter_mut().enumerate().with_min_len(JOB_SIZE);
            let radii = slots.map(|(index, slot)| {
                let body = body(index);
                *slot = wrapped(space, &body);
                body.check().map(|()| [body.radius; 2])
            });
            radii.try_reduce(|| [f32::MAX, 0.0], |a, b| Ok([a[0].min(b[0]), a[1].max(b[1])]))
        });
        sorted.resize(if filled.is_ok() { count } else { 0 }, Body::default());
        self.radii = filled?;
        let smallest = self.is_packed.then_some(self.radii[0]);
        (self.space, self.row_height) = (*space, Self::row_height(space, count, smallest));
        let layout = Layout::new(space, self.row_height, count);
        keys.invalidate();
        keys.assign(positions, &layout, self.simd);
        grid.sort(
            |index| Body { position: positions[index], ..body(index) },
            keys,
            &layout,
            sorted,
        );
        Ok(())
    }

    /// Its bodies, in an order in which neighbours are close together.
    pub fn bodies(&self) -> &[Body] {
        &self.sorted
    }

    /// Of any of its bodies.
    pub fn largest_radius(&self) -> f32 {
        self.radii[1]
    }

    pub(crate) fn smallest_radius(&self) -> f32 {
        self.radii[0]
    }

    /// Every body whose centre is within `reach` of that of `body`, and some that are further.
    pub(crate) fn around(&self, body: &Body, reach: f32) -> impl Iterator<Item = &Body> {
        let can_search = !self.sorted.is_empty() && body.check().is_ok();
        let cells = can_search
            .then(|| self.grid.cells_within(wrapped(&self.space, body), Vec2::splat(reach)));
        let [across, [rows, more_rows]] = cells.unwrap_or_default();
        rows.chain(more_rows).flat_map(move |row| {
            let runs = across.clone().into_iter().filter(|cells| !cells.is_empty());
            runs.flat_map(move |cells| &self.sorted[self.grid.run(row, &cells)])
        })
    }

    /// About how far it is to the tenth nearest of `count` bodies that are spread over `space`.
    pub fn search_radius(space: &Space, count: usize) -> f32 {
        2.2 * (space.size().element_product() / count.max(1) as f32).sqrt()
    }

    /// The same, or less for bodies of a radius that gather in `packs`.
    pub(crate) fn row_height(space: &Space, count: usize, packs: Option<f32>) -> f32 {
        let spread = Self::search_radius(space, count);
        packs.map_or(spread, |it| (it * PACK_RADII).clamp(spread * LOWEST_ROW, spread))
    }

    /// Calls `visit` with the index of each of `bodies`, and the `count` others that are nearest to
    /// it and nearer than `radius`, the nearest first. A bad number finds none. It is fastest if
    /// bodies that follow each other are close together.
    ///
    /// It is exact, except where thousands of bodies are heaped in one cell. Only some of those are
    /// looked at.
    pub fn nearest<'a>(
        &'a self,
        bodies: &[Body],
        count: usize,
        radius: f32,
        mut visit: impl FnMut(usize, &[&'a Body]),
    ) {
        let Some(any) = self.sorted.first().filter(|_| radius > 0.0 && count > 0) else {
            return (0..bodies.len()).for_each(|index| visit(index, &[]));
        };
        let (count, mut others) = (count.min(MAX_NEAREST), [any; MAX_NEAREST + 1]);
        // One more, since a body finds itself.
        let mut search =
            Search::new(&self.space, &self.grid, &self.sorted, count + 1, radius, self.row_height);
        let mut first = 0;
        while first < bodies.len() {
            let (points, len) = self.lane_batch(&bodies[first..]);
            if len > 0 {
                dispatch!(self.simd.level(), simd => search.run(simd, &points, bodies[first].id));
            }
            for (lane, body) in bodies[first..first + len.max(1)].iter().enumerate() {
                let mut found = 0;
                for slot in search.slots(lane).take_while(|_| len > 0) {
                    others[found] = &self.sorted[slot];
                    found += usize::from(others[found].id != body.id);
                }
                visit(first + lane, &others[..found.min(count)]);
            }
            first += len.max(1);
        }
    }

    /// The positions of as many of the first bodies as are valid and close together, and how many
    /// that is. The other lanes repeat the first.
    #[inline]
    fn lane_batch(&self, bodies: &[Body]) -> ([Vec2; LANES], usize) {
        let (first, mut len) = (wrapped(&self.space, &bodies[0]), 0);
        let (mut points, reach) = ([first; LANES], Vec2::new(6.0, 1.5) * self.row_height);
        for (point, body) in points.iter_mut().zip(bodies) {
            let position = wrapped(&self.space, body);
            if body.check().is_err() || (position - first).abs().cmpgt(reach).any() {
                break;
            }
            (*point, len) = (position, len + 1);
        }
        (points, len)
    }
}

#[inline]
fn wrapped(space: &Space, body: &Body) -> Vec2 {
    if space.wraps() { space.place(body.position) } else { body.position }
}

/// An empty one, with the widest instruction set.
impl Default for Crowd {
    fn default() -> Self {
        Self::new(SimdLevel::default())
    }
}

impl fmt::Debug for Crowd {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Crowd").field("len", &self.sorted.len()).finish_non_exhaustive()
    }
}
