//! The solids round a few agents that are close together. It is looked up once for them all, and
//! a test of bounding discs in lanes then spares nearly all of the exact casts.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, mask32x8};
use glam::Vec2;

use super::{Casts, Solid, World};
use crate::ai::lanes::{LANES, Vec2x8, for_each_bit};

/// Among more solids than this, each cast does better to use the index.
const MAX_SOLIDS: usize = 64;
/// A disc is larger than its solid by this share of the lengths at hand, which covers `f32`'s rounding.
const SLACK: f32 = 1e-4;

pub struct Vicinity<'a, S: Simd> {
    simd: S,
    world: &'a World,
    len: usize,
    /// Indexes of the world's solids, in rising order.
    places: [u32; MAX_SOLIDS],
    /// The bounding discs: their x, their y, and their radii.
    discs: [[f32; MAX_SOLIDS]; 3],
}

impl<'a, S: Simd> Vicinity<'a, S> {
    /// It holds nothing until it is moved somewhere.
    #[inline(always)]
    pub fn new(simd: S, world: &'a World) -> Self {
        Self { simd, world, len: 0, places: [0; _], discs: [[0.0; _]; _] }
    }

    /// Takes the solids that are within `reach` of any of `points`, and says whether it had room. A
    /// cast must then stay that near to one of them, with its radius.
    #[inline(always)]
    pub fn move_to(&mut self, points: Vec2x8<S>, reach: f32) -> bool {
        let (world, bounds) = (self.world, points.bounds(mask32x8::splat(self.simd, true)));
        let (centre, spread) = (bounds.centre(), bounds.min.distance(bounds.max) * 0.5);
        // Each size of search costs the index a grid, so none is made for agents that are scattered.
        let is_scattered = spread > reach.max(world.index.spacing());
        let slack = (spread + reach) * SLACK + 2.0 * world.skin(centre.abs() + spread, reach);
        if (is_scattered && world.solids.len() > MAX_SOLIDS) || !slack.is_finite() {
            return false;
        }
        let (reach, [xs, ys, radii], mut len) = (spread + reach + slack, &mut self.discs, 0);
        let candidates = world.index.candidates(&world.solids, centre, reach);
        if candidates.len() > MAX_SOLIDS {
            return false;
        }
        for &place in candidates {
            let solid @ Solid { from, to, .. } = world.solids[place as usize];
            let length = if solid.is_wall() { from.distance(to) } else { 0.0 };
            let (middle, radius) =
                (from.midpoint(to), (solid.radius + length * 0.5) * (1.0 + SLACK) + slack);
            (self.places[len], xs[len], ys[len], radii[len]) = (place, middle.x, middle.y, radius);
            // The index lists about three times too many. A branch here would be guessed wrong.
            len +=
                usize::from(middle.distance_squared(centre) <= (reach + radius) * (reach + radius));
        }
        self.len = len;
        true
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The lanes in which a disc may touch a solid, anywhere along `length` of the unit vector `way`.
    #[inline(always)]
    pub fn may_touch(
        &self,
        start: Vec2x8<S>,
        way: Vec2x8<S>,
        length: f32x8<S>,
        radius: f32,
    ) -> mask32x8<S> {
        let (simd, [xs, ys, radii]) = (self.simd, &self.discs);
        let mut any = mask32x8::splat(simd, false);
        for ((&x, &y), &own) in xs.iter().zip(ys).zip(radii).take(self.len) {
            let centre = Vec2x8::splat(simd, Vec2::new(x, y));
            any |= passes_within(centre - start, way, length, f32x8::splat(simd, own + radius));
        }
        any
    }

    /// A bit for each solid that one such disc may touch.
    #[inline(always)]
    fn near_line(&self, start: Vec2, way: Vec2, length: f32, radius: f32) -> u64 {
        let (simd, [xs, ys, radii]) = (self.simd, &self.discs);
        let (start, way) = (Vec2x8::splat(simd, start), Vec2x8::splat(simd, way));
        let (length, mut bits) = (f32x8::splat(simd, length), 0);
        let eights = xs.as_chunks().0.iter().zip(ys.as_chunks().0).zip(radii.as_chunks().0);
        for (first, ((x, y), radii)) in (0..self.len).step_by(LANES).zip(eights) {
            let centres = Vec2x8::from_arrays(simd, &[*x, *y]);
            let reach = f32x8::load_array_ref(simd, radii) + radius;
            bits |= passes_within(centres - start, way, length, reach).to_bitmask() << first;
        }
        bits & u64::MAX.unbounded_shr((MAX_SOLIDS - self.len) as u32)
    }
}

/// Each gives just what the world's does.
impl<S: Simd> Casts for Vicinity<'_, S> {
    #[inline(always)]
    fn world(&self) -> &World {
        self.world
    }

    #[inline]
    fn first_within(&self, point: Vec2, reach: f32) -> Option<&Solid> {
        let near = self.simd.vectorize(
            #[inline(always)]
            || self.near_line(point, Vec2::ZERO, 0.0, reach),
        );
        if near == 0 { None } else { self.world.first_within(point, reach) }
    }

    #[inline]
    fn first_in_way(
        &self,
        start: Vec2,
        way: Vec2,
        length: f32,
        radius: f32,
    ) -> Option<(f32, &Solid)> {
        let near = self.simd.vectorize(
            #[inline(always)]
            || self.near_line(start, way, length, radius),
        );
        let (mut first, mut is_tied) = ((length, None), false);
        for_each_bit(near, |bit| {
            let solid = &self.world.solids[self.places[bit] as usize];
            if let Some(distance) = solid.cast(start, way, radius) {
                is_tied |= distance == first.0;
                first = if distance < first.0 { (distance, Some(solid)) } else { first };
            }
        });
        if is_tied {
            self.world.first_in_way(start, way, length, radius)
        } else {
            Some((first.0, first.1?))
        }
    }
}

/// Whether a line from the origin passes within `reach` of `point`.
#[inline(always)]
fn passes_within<S: Simd>(
    point: Vec2x8<S>,
    way: Vec2x8<S>,
    length: f32x8<S>,
    reach: f32x8<S>,
) -> mask32x8<S> {
    let along = point.dot(way).max(0.0).min(length);
    (point - way * along).length_squared().simd_le(reach * reach)
}
