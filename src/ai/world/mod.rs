//! What stands still in the world: obstacles, walls and paths.

mod collision;
mod index;
mod path;
mod solid;
mod vicinity;

use glam::Vec2;

use index::Index;
pub use path::{Path, PathProgress};
pub use solid::Solid;
pub(crate) use vicinity::Vicinity;

use super::error::{Error, check_non_negative, check_vector};
use super::vector::unit;
use crate::{Area, Space};

/// The most solids in a [`World`], and the most points in a [`Path`].
pub const MAX_ITEMS: usize = 1_000_000;
/// Of one cast.
const MAX_PIECES: f32 = 64.0;

/// Obstacles and walls in a [`Space`], indexed so that a query costs about the same however many
/// there are elsewhere. To change them, make another.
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
    /// In a space that wraps, with copies as they are seen across each seam.
    solids: Vec<Solid>,
    /// Without those copies, if it has them.
    originals: Option<Vec<Solid>>,
    index: Index,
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
        let mut solids = Vec::from_iter(solids.into_iter().take(MAX_ITEMS + 1));
        check_len(solids.len())?;
        solids.iter().try_for_each(Solid::check)?;
        let (Area { min, max }, size) = (space.area(), space.size());
        let seen = Area { min: min - size * 0.5, max: max + size * 0.5 };
        let originals = space.wraps().then(|| solids.clone());
        if space.wraps() {
            let is_seen = |it: &Solid| {
                (it.from.min(it.to) - it.radius).cmple(seen.max).all()
                    && (it.from.max(it.to) + it.radius).cmpge(seen.min).all()
            };
            let laps = [0.0, -1.0, 1.0].map(|y| [0.0, -1.0, 1.0].map(|x| Vec2::new(x, y) * size));
            let copies = |&lap: &Vec2| solids.iter().map(move |solid| solid.shifted(lap));
            solids = laps.as_flattened().iter().flat_map(copies).filter(is_seen).collect();
        }
        let has_walls = solids.iter().any(Solid::is_wall);
        Ok(Self { space, index: Index::new(&solids, seen), solids, originals, has_walls })
    }

    /// The space that it is in.
    #[inline]
    pub fn space(&self) -> &Space {
        &self.space
    }

    /// The solids that it was made from.
    pub fn solids(&self) -> &[Solid] {
        self.originals.as_ref().unwrap_or(&self.solids)
    }

    /// Whether it has no obstacle or wall.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.solids.is_empty()
    }

    #[inline]
    pub(crate) fn has_walls(&self) -> bool {
        self.has_walls
    }

    /// About how much memory it takes. That grows with the first search of each size.
    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.solids)
            + self.originals.as_deref().map_or(0, size_of_val)
            + self.index.heap_bytes()
    }

    /// The solids whose surface is nearer than `reach` to `point`, or that it is inside. A bad
    /// number finds none.
    #[inline]
    pub fn within(&self, point: Vec2, reach: f32) -> impl Iterator<Item = &Solid> {
        self.candidates(point, reach).filter(move |it| reach >= 0.0 && it.gap(point) < reach)
    }

    /// Whether a disc touches a solid. One that [`Self::stop`] holds against a solid does.
    #[inline]
    pub fn touches(&self, centre: Vec2, radius: f32) -> bool {
        self.within(centre, radius + 2.0 * self.skin(centre, radius)).next().is_some()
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

#[cfg(feature = "serde")]
saved_as!(World, (Space, Vec<Solid>), |it| (it.space, it.solids()), |(space, solids)| World::new(
    space, solids
));

pub(crate) fn check_len(len: usize) -> Result<(), Error> {
    if len <= MAX_ITEMS { Ok(()) } else { Err(Error::TooManyItems) }
}
