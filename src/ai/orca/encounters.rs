//! One body against eight of its neighbours at once: their half-planes, and who is in its way.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, mask32x8};
use glam::Vec2;

use super::half_plane::HalfPlane;
use crate::ai::lanes::{LANES, Vec2x8};
use crate::neighbours::Body;
use crate::{Agent, Space};

type Lanes = [f32; LANES];

/// If there are fewer than eight, the last is repeated, which changes no answer.
#[derive(Clone, Copy, Default)]
pub(super) struct Encounters {
    /// From the body to each, as x and then y.
    pub offset: [Lanes; 2],
    pub preferred: [Lanes; 2],
    /// The sum of the two radii.
    pub reach: Lanes,
    /// The body's share of avoiding each.
    pub share: Lanes,
    /// Of each one's half-plane.
    normal: [Lanes; 2],
    bound: Lanes,
}

impl Encounters {
    /// The relative velocities that collide within the horizon are a cone toward the other body, with a
    /// round tip. A half-plane's boundary is parallel to the part of that cone which is nearest to the
    /// present relative velocity. Bodies plan as if they were `padding` times their size.
    #[inline(always)]
    pub fn fill<S: Simd>(
        &mut self,
        simd: S,
        body: &Body,
        others: &[&Body],
        space: &Space,
        padding: f32,
        [horizon, dt]: [f32; 2],
    ) {
        let other = |lane: usize| others[lane.min(others.len() - 1)];
        let [position, velocity] = Vec2x8::from_rows(
            simd,
            #[inline(always)]
            |lane| [other(lane).position, other(lane).velocity],
        );
        let [preferred, size] = Vec2x8::from_rows(
            simd,
            #[inline(always)]
            |lane| {
                let Body { preferred, radius, gives_way, .. } = *other(lane);
                [preferred, Vec2::new(radius, [1.0, 0.5][usize::from(gives_way)])]
            },
        );
        let offset = position - Vec2x8::splat(simd, body.position);
        let offset = if space.wraps() { offset.wrapped(space.size()) } else { offset };
        let (own, bodies, share) =
            (Vec2x8::splat(simd, body.velocity), size.x + body.radius, size.y);
        let (closing, reach) = (own - velocity, bodies * padding);

        // Bodies that overlap have no cone, and must part within one step.
        let squared = offset.length_squared();
        let overlaps = squared.simd_le(reach * reach);
        let rate = overlaps.select(f32x8::splat(simd, 1.0 / dt), f32x8::splat(simd, 1.0 / horizon));
        let from_tip = closing - offset * rate;
        let (ahead, tip_squared) = (from_tip.dot(offset), from_tip.length_squared());
        let is_at_tip =
            overlaps | (ahead.simd_lt(0.0) & (ahead * ahead).simd_gt(reach * reach * tip_squared));

        // The tip and the two sides share one root and one division.
        let root = is_at_tip.select(tip_squared, squared - reach * reach).sqrt();
        let side = offset.perp().dot(from_tip).simd_gt(0.0).select(root, -root);
        let outward = from_tip.if_else(is_at_tip, offset.perp() * side - offset * reach);
        let normal = outward * (f32x8::splat(simd, 1.0) / is_at_tip.select(root, squared));
        let depth = is_at_tip.select(reach * rate - root, -closing.dot(normal));
        let bound = own.dot(normal) + depth * share;

        *self = Self {
            offset: offset.to_arrays(),
            preferred: preferred.to_arrays(),
            reach: bodies.into(),
            share: share.into(),
            normal: normal.to_arrays(),
            bound: bound.into(),
        };
        if !bound.abs().simd_lt(f32::INFINITY).all_true() {
            self.part_by_ids(body, std::array::from_fn(other), dt);
        }
    }

    /// Where geometry gives two bodies no way to part, as on one point.
    #[cold]
    fn part_by_ids(&mut self, body: &Body, others: [&Body; LANES], dt: f32) {
        let way = |it: &Body| Agent { id: it.id, ..Agent::default() }.fallback_direction();
        for (lane, other) in others.into_iter().enumerate() {
            if !self.bound[lane].is_finite() {
                let normal = (way(body) - way(other)).normalize_or(Vec2::X);
                (self.normal[0][lane], self.normal[1][lane]) = normal.into();
                self.bound[lane] =
                    body.velocity.dot(normal) + self.reach[lane] * self.share[lane] / dt;
            }
        }
    }

    #[inline(always)]
    pub fn half_plane(&self, lane: usize) -> HalfPlane {
        HalfPlane {
            normal: Vec2::new(self.normal[0][lane], self.normal[1][lane]),
            offset: self.bound[lane],
        }
    }

    #[inline(always)]
    pub fn violations<S: Simd>(&self, simd: S, velocity: Vec2) -> f32x8<S> {
        f32x8::load_array_ref(simd, &self.bound)
            - Vec2x8::splat(simd, velocity).dot(Vec2x8::from_arrays(simd, &self.normal))
    }

    /// Which of them would step aside if they were nudged: those that give way, and want less speed
    /// than `speed`.
    #[inline(always)]
    pub fn are_idle<S: Simd>(&self, simd: S, speed: f32) -> mask32x8<S> {
        Vec2x8::from_arrays(simd, &self.preferred).length_squared().simd_le(speed * speed)
            & f32x8::load_array_ref(simd, &self.share).simd_lt(1.0)
    }
}
