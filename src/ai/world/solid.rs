//! The geometry of one obstacle or wall.
//!
//! It is worked in `f64`: with a long wall, `f32` could put an agent on the wrong side of it.

use glam::{DVec2, Vec2};

use crate::ai::error::{Error, check_non_negative, check_vector};

/// A thousand times the relative error of a cast's arithmetic.
const ROUNDING: f64 = 1e-12;

/// An obstacle or a wall: all that is within `radius` of the line between two points.
///
/// One shape serves for both, so a wall of no length is simply a thin post.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Solid {
    /// One end.
    pub from: Vec2,
    /// The other end. An obstacle has both at its centre.
    pub to: Vec2,
    /// Half of its thickness.
    pub radius: f32,
}

impl Solid {
    /// A round obstacle.
    pub const fn obstacle(centre: Vec2, radius: f32) -> Self {
        Self { from: centre, to: centre, radius }
    }

    /// A wall of no thickness, which is solid from both sides.
    pub const fn wall(from: Vec2, to: Vec2) -> Self {
        Self { from, to, radius: 0.0 }
    }

    /// The distance from its surface to `point`, which is negative inside it.
    #[inline]
    pub fn gap(&self, point: Vec2) -> f32 {
        nearest_to_origin(self.ends_from(point)).length() as f32 - self.radius
    }

    /// The unit vector from it toward `point`. It is zero on the line between its ends.
    #[inline]
    pub fn outward(&self, point: Vec2) -> Vec2 {
        -nearest_to_origin(self.ends_from(point)).normalize_or_zero().as_vec2()
    }

    /// How far a disc of `radius` can go from `start`, along the unit vector `way`, before it
    /// touches. One that already touches may move away, but no further in.
    #[inline(always)]
    pub(crate) fn cast(&self, start: Vec2, way: Vec2, radius: f32) -> Option<f32> {
        // Turned so that the disc goes from the origin along x.
        let (way, reach) = (way.as_dvec2(), f64::from(self.radius) + f64::from(radius));
        let turned = |end: DVec2| DVec2::new(way.dot(end), way.perp_dot(end));
        let to_end = |end: DVec2| {
            ((end.y.abs() < reach) & (end.x > 0.0))
                .then(|| end.x - (reach * reach - end.y * end.y).sqrt())
        };
        if !self.is_wall() {
            return to_end(turned(self.ends_from(start)[0])).map(|it| it.max(0.0) as f32);
        }
        let [a, b] = self.ends_from(start).map(turned);
        let [low, high] = if a.y < b.y { [a.y, b.y] } else { [b.y, a.y] };
        // With no short cuts, since the processor could not guess these branches.
        if (low >= reach) | (high <= -reach) | ((a.x <= 0.0) & (b.x <= 0.0)) {
            return None;
        }
        let nearest = nearest_to_origin([a, b]);
        // One that rests on the wall may be outside it by this test, and by rounding just inside it
        // by the next. It would then be taken to have the wall behind it.
        let touching = reach + (a.abs() + b.abs() + reach).element_sum() * ROUNDING;
        if nearest.length_squared() <= touching * touching {
            return (nearest.x > 0.0).then_some(0.0);
        }
        let across = (b - a).perp().normalize_or_zero();
        let [c, d] = [a, b].map(|end| end - across * reach.copysign(across.dot(a)));
        let to_side = (c.y * d.y <= 0.0 && c.y != d.y)
            .then(|| c.x + (d.x - c.x) * (c.y / (c.y - d.y)))
            .filter(|&distance| distance >= 0.0);
        let distances = [to_end(a), to_end(b), to_side].into_iter().flatten();
        distances.reduce(f64::min).map(|distance| distance.max(0.0) as f32)
    }

    /// The unit vector along which a disc of `radius` just passes it. `side` is 1 to go round by
    /// the left, and −1 by the right. A disc that overlaps it is sent along it, and a little out.
    #[inline]
    pub(crate) fn tangent(&self, start: Vec2, radius: f32, side: f32) -> Vec2 {
        // A little wide, so that a cast along the tangent does not graze it.
        let reach = f64::from(self.radius) + f64::from(radius);
        let reach = reach * 1.002 + (reach * 1e-4).clamp(1e-6, 1e-3);
        let (ends, side) = (self.ends_from(start), f64::from(side));
        let nearest = nearest_to_origin(ends);
        if nearest.length_squared() <= reach * reach {
            let (inward, depth) = (nearest.normalize_or_zero(), 1.0 - nearest.length() / reach);
            return (inward.perp() * side - inward * (0.01 + depth)).normalize_or_zero().as_vec2();
        }
        let past = |end: DVec2| {
            let squared = end.length_squared();
            (end * (squared - reach * reach).max(0.0).sqrt() + end.perp() * reach * side) / squared
        };
        let a = past(ends[0]);
        let b = if ends[0] == ends[1] { a } else { past(ends[1]) };
        if a.perp_dot(b) * side > 0.0 { b.as_vec2() } else { a.as_vec2() }
    }

    /// The share of the way from one point to another at which that crosses the line between its ends.
    #[inline]
    pub(crate) fn crossing(&self, from: Vec2, to: Vec2) -> Option<f32> {
        let (along, way, start) = (self.to - self.from, to - from, self.from - from);
        let parts_ends = (way.perp_dot(start) > 0.0) != (way.perp_dot(start + along) > 0.0);
        let share = start.perp_dot(along) / way.perp_dot(along);
        (parts_ends && (0.0..=1.0).contains(&share)).then_some(share)
    }

    /// The points of its line and of another's that are nearest together, if those do not cross.
    pub(crate) fn nearest_points(&self, other: &Self) -> [Vec2; 2] {
        let on = |it: &Self, point: Vec2| {
            let nearest = nearest_to_origin(it.ends_from(point));
            let is_end = |&end: &Vec2| end.as_dvec2() - point.as_dvec2() == nearest;
            [it.from, it.to]
                .into_iter()
                .find(is_end)
                .unwrap_or((point.as_dvec2() + nearest).as_vec2())
        };
        let pairs = [self.from, self.to].map(|it| [it, on(other, it)]).into_iter();
        let pairs = pairs.chain([other.from, other.to].map(|it| [on(self, it), it]));
        let length = |[a, b]: &[Vec2; 2]| a.distance_squared(*b);
        pairs.min_by(|a, b| length(a).total_cmp(&length(b))).unwrap_or_default()
    }

    /// The distance between its surface and another's.
    pub(crate) fn gap_to(&self, other: &Self) -> f32 {
        let [own, theirs] = self.nearest_points(other);
        let crosses = self.crossing(other.from, other.to).is_some();
        (if crosses { 0.0 } else { own.distance(theirs) }) - self.radius - other.radius
    }

    #[inline]
    pub(crate) fn is_wall(&self) -> bool {
        self.from != self.to
    }

    pub(crate) fn shifted(&self, by: Vec2) -> Self {
        Self { from: self.from + by, to: self.to + by, ..*self }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        check_vector("an end of a solid", self.from)?;
        check_vector("an end of a solid", self.to)?;
        check_non_negative("the radius of a solid", self.radius)
    }

    #[inline]
    fn ends_from(&self, point: Vec2) -> [DVec2; 2] {
        [self.from, self.to].map(|end| end.as_dvec2() - point.as_dvec2())
    }
}

#[inline]
fn nearest_to_origin([a, b]: [DVec2; 2]) -> DVec2 {
    let along = b - a;
    let squared = along.length_squared();
    if squared > 0.0 { a + along * (-a.dot(along) / squared).clamp(0.0, 1.0) } else { a }
}
