//! The whole-number coordinates of a mesh. With them, which side of a line a point is on is exact, so
//! no rounding can make a search loop or leak through a wall.

use glam::{DVec2, IVec2, Vec2};

use crate::ai::world::union::power_of_two_below;
pub use crate::ai::world::union::{cross, edges};
use crate::{Edges, Space};

/// No coordinate of a mesh is larger.
const LIMIT: f64 = (1 << 28) as f64;
/// With open edges, a mesh is this many times as wide as its space.
const OPEN_WIDTH: f32 = 8.0;

#[derive(Clone, Copy, Debug)]
pub struct Lattice {
    origin: DVec2,
    /// Steps to a unit of the world. It is a power of two.
    pub scale: f64,
    /// Half of the size of what is meshed, in steps.
    pub reach: DVec2,
}

impl Lattice {
    pub fn new(space: &Space) -> Self {
        let size = match space.edges() {
            Edges::Bounce => space.size(),
            Edges::Wrap => space.size() * 3.0,
            Edges::Open => Vec2::splat(space.size().max_element() * OPEN_WIDTH),
        };
        let half = size.as_dvec2() * 0.5;
        let scale = power_of_two_below(LIMIT / half.max_element());
        let origin = space.area().min.as_dvec2().midpoint(space.area().max.as_dvec2());
        Self { origin, scale, reach: half * scale }
    }

    #[inline]
    pub fn steps(&self, point: Vec2) -> DVec2 {
        (point.as_dvec2() - self.origin) * self.scale
    }

    /// A point that is far outside the mesh is brought nearer, so that products stay exact.
    #[inline]
    pub fn snap(&self, point: Vec2) -> IVec2 {
        // Adding this and taking it away rounds, without a call.
        const ROUNDER: f64 = 1.5 * (1_u64 << 52) as f64;
        let limit = DVec2::splat(2.0 * LIMIT);
        (self.steps(point).clamp(-limit, limit) + ROUNDER - ROUNDER).as_ivec2()
    }

    #[inline]
    pub fn world(&self, point: IVec2) -> Vec2 {
        (point.as_dvec2() / self.scale + self.origin).as_vec2()
    }

    /// In steps, a little more than the rounding of `f32` anywhere in the space, and of the mesh.
    pub fn rounding(&self, space: &Space) -> f64 {
        let largest = space.area().min.abs().max(space.area().max.abs()).max_element();
        f64::from(largest * f32::EPSILON) * self.scale + 4.0
    }
}

#[inline(always)]
pub fn distance(a: IVec2, b: IVec2) -> f64 {
    (b - a).as_dvec2().length()
}

/// A box, with its border.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub min: IVec2,
    pub max: IVec2,
}

impl Rect {
    /// It overlaps nothing, and grows to just what it is joined with.
    pub const EMPTY: Self = Self { min: IVec2::MAX, max: IVec2::MIN };
    pub const EVERYWHERE: Self = Self { min: IVec2::MIN, max: IVec2::MAX };

    pub fn around(points: impl IntoIterator<Item = IVec2>) -> Self {
        points.into_iter().fold(Self::EMPTY, Self::with)
    }

    #[inline(always)]
    pub fn with(self, point: IVec2) -> Self {
        Self { min: self.min.min(point), max: self.max.max(point) }
    }

    /// Whether the edge lies on the line of one of the four sides.
    #[inline(always)]
    pub fn is_along_side(&self, [a, b]: [IVec2; 2]) -> bool {
        (a.cmpeq(b) & (a.cmpeq(self.min) | a.cmpeq(self.max))).any()
    }

    pub fn joined(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    #[inline]
    pub fn contains(&self, point: IVec2) -> bool {
        self.overlaps(&Self { min: point, max: point })
    }

    pub fn surrounds(&self, point: DVec2) -> bool {
        (self.min.as_dvec2().cmplt(point) & point.cmplt(self.max.as_dvec2())).all()
    }

    pub fn has_on_border(&self, point: IVec2) -> bool {
        self.contains(point) && (point.cmpeq(self.min) | point.cmpeq(self.max)).any()
    }

    pub fn corners(&self) -> [IVec2; 4] {
        let Self { min, max } = *self;
        [min, IVec2::new(max.x, min.y), max, IVec2::new(min.x, max.y)]
    }

    pub fn distance_to(&self, point: IVec2) -> f64 {
        distance(point, point.max(self.min).min(self.max))
    }
}
