//! Merges overlapping outlines, in whole numbers so that every platform gets the same result.

use glam::IVec2;
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::{Overlay, ShapeType};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::point::IntPoint;

use crate::Error;

/// Of one union. This many take about a second.
const MAX_CROSSINGS: usize = 500_000;
/// Crossings are estimated from this many edges.
const SAMPLES: usize = 32;
/// Fewer edges than this are quick to merge, however they lie.
const FEW_EDGES: usize = 400;

/// Each corner of a ring with the next.
#[inline]
pub fn edges<T: Copy>(ring: &[T]) -> impl Iterator<Item = [T; 2]> + Clone {
    let closing = ring.last().zip(ring.first()).map(|(&last, &first)| [last, first]);
    ring.array_windows().copied().chain(closing)
}

/// Positive if `b` points to the left of `a`. It is exact.
#[inline(always)]
pub fn cross(a: IVec2, b: IVec2) -> i64 {
    i64::from(a.x) * i64::from(b.y) - i64::from(a.y) * i64::from(b.x)
}

/// The outlines of all that `rings` wind round. They do not cross, and have the solid on their left.
/// Coordinates must be within ±2²⁹.
pub fn union(rings: &[Vec<IVec2>]) -> Vec<Vec<IVec2>> {
    let mut overlay = Overlay::<i32>::new(rings.iter().map(Vec::len).sum());
    for ring in rings {
        overlay.add_path_iter(ring.iter().map(|it| IntPoint::new(it.x, it.y)), ShapeType::Subject);
    }
    let shapes = overlay.overlay(OverlayRule::Subject, FillRule::NonZero);
    let ring = |ring: Vec<IntPoint<i32>>| ring.iter().map(|it| IVec2::new(it.x, it.y)).collect();
    shapes.into_iter().flatten().map(ring).collect()
}

/// About how often the edges of `rings` cross, which is what their union costs.
pub fn estimate_crossings(rings: &[Vec<IVec2>]) -> Result<usize, Error> {
    let count: usize = rings.iter().map(Vec::len).sum();
    if count < FEW_EDGES {
        return Ok(0);
    }
    let all = Vec::from_iter(rings.iter().flat_map(|it| edges(it)));
    let parts = |[a, b]: [IVec2; 2], [c, d]: [IVec2; 2]| {
        cross(b - a, c - a).signum() * cross(b - a, d - a).signum() < 0
    };
    let crossings_of = |nth: usize| {
        // An irregular step, or it could pick the same side of every box.
        let edge = all[nth * (count / SAMPLES) + nth % 5];
        all.iter().filter(|&&other| parts(edge, other) && parts(other, edge)).count()
    };
    let crossings =
        ((0..SAMPLES).map(crossings_of).sum::<usize>()).saturating_mul(count / SAMPLES / 2);
    if crossings <= MAX_CROSSINGS { Ok(crossings) } else { Err(Error::TooManyCrossings) }
}

/// The largest power of two that is no more than `value`. Scaling by one rounds nothing.
pub fn power_of_two_below(value: f64) -> f64 {
    f64::from_bits(value.to_bits() & f64::INFINITY.to_bits())
}
