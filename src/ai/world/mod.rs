//! What stands still in the world: obstacles, walls, polygons and paths.

mod collision;
pub(crate) mod difference;
mod index;
mod path;
mod polygon;
mod screen;
mod shape;
mod solid;
mod tiles;
pub(crate) mod triangulation;
pub(crate) mod union;
mod vicinity;

use glam::Vec2;

use index::Index;
pub use path::{Path, PathProgress};
pub use polygon::Polygon;
pub(crate) use screen::Screen;
pub(crate) use shape::Parts;
pub use shape::Shape;
pub use solid::Solid;
pub(crate) use vicinity::Vicinity;

pub use super::error::MAX_TILES_ACROSS;
use super::error::{Error, check_non_negative, check_vector};
use super::vector::unit;
use crate::{Area, Edges, Space};

/// The most solids in a [`World`], with each edge of a polygon as one, and the most points in a [`Path`].
pub const MAX_ITEMS: usize = 10_000_000;
/// Of one cast.
const MAX_PIECES: f32 = 64.0;

/// Obstacles, walls and polygons in a [`Space`], indexed so that a query costs about the same however
/// many there are elsewhere. A [`Level`](crate::route::Level) is one that can change.
///
/// ```
/// use steerlab::world::{Solid, World};
/// use steerlab::{Edges, Space, Vec2};
///
/// let space = Space::centred(Vec2::splat(1000.0), Edges::Bounce)?;
/// let world = World::new(space, [Solid::obstacle(Vec2::new(100.0, 0.0), 30.0)])?;
/// let hit = world.cast(Vec2::ZERO, Vec2::X * 200.0, 10.0).expect("the obstacle is in the way");
/// assert_eq!((hit.distance, hit.normal), (60.0, Vec2::NEG_X));
/// assert!(world.touches(Vec2::new(60.0, 0.0), 10.0) && !world.touches(Vec2::ZERO, 10.0));
/// # Ok::<(), steerlab::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct World {
    space: Space,
    /// What it was made from.
    parts: Parts,
    len: usize,
    /// Those, and the polygons' edges as walls. In a space that wraps, with copies as they are seen
    /// across each seam.
    solids: Vec<Solid>,
    index: Index,
    /// A disc round each polygon.
    discs: Vec<Solid>,
    disc_index: Index,
    /// Each polygon has its own too, but to reach that would miss the cache.
    bounds: Vec<Area>,
    has_walls: bool,
}

/// Where a moving disc first touches a solid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// How far it has gone by then.
    pub distance: f32,
    /// The unit vector from the solid toward the disc, as they touch.
    pub normal: Vec2,
    /// What it touches.
    pub solid: Solid,
}

impl World {
    /// If the space wraps, solids are seen across its seams, up to half of its size away.
    ///
    /// # Errors
    /// If a solid has a bad number, or there are more than [`MAX_ITEMS`].
    pub fn new(space: Space, solids: impl IntoIterator<Item = Solid>) -> Result<Self, Error> {
        Self::with_polygons(space, solids, [])
    }

    /// The same, with polygons too. They may overlap or touch.
    ///
    /// # Errors
    /// If a solid has a bad number, or there are more than [`MAX_ITEMS`].
    pub fn with_polygons(
        space: Space,
        solids: impl IntoIterator<Item = Solid>,
        polygons: impl IntoIterator<Item = Polygon>,
    ) -> Result<Self, Error> {
        let parts = Parts {
            solids: solids.into_iter().take(MAX_ITEMS + 1).collect(),
            polygons: polygons.into_iter().take(MAX_ITEMS + 1).collect(),
        };
        let len = parts.len();
        check_len(len.max(parts.polygons.len()))?;
        parts.solids.iter().try_for_each(Solid::check)?;
        let mut solids = Vec::with_capacity(len);
        solids.extend(&parts.solids);
        parts.polygons.iter().flat_map(Polygon::edges).for_each(|it| solids.push(it));

        let (Area { min, max }, size) = (space.area(), space.size());
        let seen = Area { min: min - size * 0.5, max: max + size * 0.5 };
        if space.wraps() {
            let is_seen = |it: &Solid| {
                (it.from.min(it.to) - it.radius).cmple(seen.max).all()
                    && (it.from.max(it.to) + it.radius).cmpge(seen.min).all()
            };
            let copies = |lap| solids.iter().map(move |solid| solid.shifted(lap));
            solids = laps(&space).flat_map(copies).filter(is_seen).collect();
        }
        let discs = Vec::from_iter(parts.polygons.iter().map(Polygon::disc));
        let (index, disc_index) = (Index::new(&solids, seen), Index::new(&discs, seen));
        let has_walls = solids.iter().any(Solid::is_wall);
        let bounds = parts.polygons.iter().map(Polygon::bounds).collect();
        Ok(Self { space, parts, len, solids, index, discs, disc_index, bounds, has_walls })
    }

    /// A world of `[columns, rows]` square tiles, from the origin, with edges that bounce.
    /// `is_solid` is given a column and a row. [`Polygon::from_tiles`] can place them anywhere.
    ///
    /// ```
    /// use steerlab::{Vec2, world::World};
    ///
    /// let rows = ["....", ".##.", "...."];
    /// let world = World::from_tiles([4, 3], 2.0, |x, y| rows[y as usize].as_bytes()[x as usize] == b'#')?;
    /// assert_eq!(world.polygons()[0].edge_count(), 4);
    /// assert!(world.contains(Vec2::new(4.0, 3.0)));
    /// # Ok::<(), steerlab::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `tile` is a bad number, or the map is too large.
    pub fn from_tiles(
        size: [u32; 2],
        tile: f32,
        is_solid: impl FnMut(u32, u32) -> bool,
    ) -> Result<Self, Error> {
        check_non_negative("tile", tile)?;
        let polygons = Polygon::from_tiles(size, Vec2::ZERO, [tile; 2], is_solid)?;
        let end = glam::UVec2::from(size).as_vec2() * tile;
        Self::with_polygons(Space::new(Vec2::ZERO, end, Edges::Bounce)?, [], polygons)
    }

    /// The space that it is in.
    #[inline]
    pub fn space(&self) -> &Space {
        &self.space
    }

    /// The obstacles and walls that it was made from.
    pub fn solids(&self) -> &[Solid] {
        &self.parts.solids
    }

    /// The polygons that it was made from.
    pub fn polygons(&self) -> &[Polygon] {
        &self.parts.polygons
    }

    /// Whether it has nothing solid.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.solids.is_empty()
    }

    /// How many solids it was made from, with its polygons' edges.
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(crate) fn has_walls(&self) -> bool {
        self.has_walls
    }

    /// About how much memory it takes. That grows with the first search of each size.
    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.solids)
            + size_of_val(self.solids())
            + self.polygons().iter().map(Polygon::heap_bytes).sum::<usize>()
            + size_of_val(&*self.discs)
            + size_of_val(&*self.bounds)
            + self.index.heap_bytes()
            + self.disc_index.heap_bytes()
    }

    /// Whether `point` is inside an obstacle or a polygon.
    #[inline]
    pub fn contains(&self, point: Vec2) -> bool {
        self.within(point, 0.0).next().is_some() || self.is_in_polygon(point)
    }

    #[inline]
    pub(crate) fn is_in_polygon(&self, point: Vec2) -> bool {
        let has = |point: Vec2| {
            let near = self.disc_index.candidates(&self.discs, point, 0.0);
            let mut near = near.iter().map(|&it| it as usize);
            near.any(|it| {
                self.bounds[it].contains(point) && self.parts.polygons[it].contains(point)
            })
        };
        !self.discs.is_empty() && laps(&self.space).any(|lap| has(point + lap))
    }

    /// The solids whose surface is nearer than `reach` to `point`, or that it is inside. A polygon
    /// is given as its edges. A bad number finds none.
    #[inline]
    pub fn within(&self, point: Vec2, reach: f32) -> impl Iterator<Item = &Solid> {
        self.candidates(point, reach).filter(move |it| reach >= 0.0 && it.gap(point) < reach)
    }

    /// Whether a disc touches a solid, or is inside one. One that [`Self::stop`] holds against a solid does.
    #[inline]
    pub fn touches(&self, centre: Vec2, radius: f32) -> bool {
        self.within(centre, radius + 2.0 * self.skin(centre, radius)).next().is_some()
            || (radius >= 0.0 && self.is_in_polygon(centre))
    }

    /// The first solid that a disc of `radius` would touch as it moved from `start` by `motion`. A
    /// radius of 0 tests a line of sight. A solid that the disc already touches stops it only from
    /// going further in. A bad number finds nothing.
    pub fn cast(&self, start: Vec2, motion: Vec2, radius: f32) -> Option<Hit> {
        check_vector("start", start).and(check_non_negative("radius", radius)).ok()?;
        let (distance, solid) = self.first_in_way(start, unit(motion), motion.length(), radius)?;
        let normal = solid.outward(start + unit(motion) * distance);
        Some(Hit { distance, normal: normal.normalize_or(-unit(motion)), solid: *solid })
    }

    /// [`Self::cast`] along the unit vector `way`, with no checks.
    #[inline]
    pub(crate) fn first_in_way(
        &self,
        start: Vec2,
        way: Vec2,
        length: f32,
        radius: f32,
    ) -> Option<(f32, &Solid)> {
        // A search is round, so a long line is taken in pieces, the nearest first.
        let piece = (self.index.spacing() * 2.0).max(radius).max(length / MAX_PIECES);
        let (mut first, mut from) = ((length, None), 0.0);
        while from < first.0 {
            let half = piece.min(length - from) * 0.5;
            let middle = start + way * (from + half);
            for solid in self.candidates(middle, half + radius + self.skin(middle, radius)) {
                if let Some(distance) = solid.cast(start, way, radius).filter(|&it| it < first.0) {
                    first = (distance, Some(solid));
                }
            }
            from += piece;
        }
        Some((first.0, first.1?))
    }

    #[inline]
    fn candidates(&self, point: Vec2, reach: f32) -> impl Iterator<Item = &Solid> {
        let places = self.index.candidates(&self.solids, point, reach);
        places.iter().map(|&place| &self.solids[place as usize])
    }
}

/// What avoiding asks of a world. A [`Vicinity`] answers faster.
pub(crate) trait Casts {
    fn world(&self) -> &World;

    /// The first of [`World::within`].
    fn first_within(&self, point: Vec2, reach: f32) -> Option<&Solid>;

    /// As [`World::first_in_way`].
    fn first_in_way(
        &self,
        start: Vec2,
        way: Vec2,
        length: f32,
        radius: f32,
    ) -> Option<(f32, &Solid)>;
}

impl Casts for World {
    #[inline]
    fn world(&self) -> &World {
        self
    }

    #[inline]
    fn first_within(&self, point: Vec2, reach: f32) -> Option<&Solid> {
        self.within(point, reach).next()
    }

    #[inline]
    fn first_in_way(
        &self,
        start: Vec2,
        way: Vec2,
        length: f32,
        radius: f32,
    ) -> Option<(f32, &Solid)> {
        World::first_in_way(self, start, way, length, radius)
    }
}

/// A world with nothing in it.
impl From<Space> for World {
    fn from(space: Space) -> Self {
        Self::new(space, []).expect("there is no solid to be bad")
    }
}

impl PartialEq for World {
    fn eq(&self, other: &Self) -> bool {
        self.space == other.space && self.parts == other.parts
    }
}

#[cfg(feature = "serde")]
saved_as!(World, (Space, Parts), |it| (it.space, &it.parts), |(space, parts)| {
    World::with_polygons(space, parts.solids, parts.polygons)
});

/// The shifts at which a world is seen: none, and if it wraps, to each of its eight neighbours.
#[inline]
pub(crate) fn laps(space: &Space) -> impl Iterator<Item = Vec2> + Clone + use<> {
    const STEPS: [f32; 3] = [0.0, -1.0, 1.0];
    let size = space.size();
    (0..if space.wraps() { 9 } else { 1 })
        .map(move |it| Vec2::new(STEPS[it % 3], STEPS[it / 3]) * size)
}

pub(crate) fn check_len(len: usize) -> Result<(), Error> {
    if len <= MAX_ITEMS { Ok(()) } else { Err(Error::TooManyItems) }
}
