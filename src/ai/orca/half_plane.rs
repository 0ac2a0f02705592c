//! The velocities that one neighbour, obstacle or wall leaves to a body.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use glam::Vec2;

use crate::ai::lanes::{LANES, Vec2x8};

/// The velocities whose part along `normal` is at least `offset`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct HalfPlane {
    /// A unit vector, which points into the allowed side.
    pub normal: Vec2,
    /// How far its boundary is from zero velocity, along `normal`.
    pub offset: f32,
}

impl HalfPlane {
    /// How far `velocity` is outside it. That is negative for one inside.
    #[inline]
    pub fn violation(&self, velocity: Vec2) -> f32 {
        self.offset - velocity.dot(self.normal)
    }
}

/// A pair of bodies, as the first sees it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Encounter {
    /// From the first to the second.
    pub offset: Vec2,
    /// Of the second.
    pub velocity: Vec2,
    pub preferred: Vec2,
    /// The sum of their radii.
    pub reach: f32,
    /// The first one's share of avoiding the second.
    pub share: f32,
}

/// The half-planes of eight encounters of a body whose velocity is `own`.
///
/// The relative velocities that collide within the horizon are a cone toward the other body, with a
/// round tip. The boundary is parallel to the part of that cone which is nearest to the present
/// relative velocity. The result is NaN if every part is as near.
#[inline(always)]
pub(super) fn half_planes<S: Simd>(
    simd: S,
    own: Vec2,
    encounters: &[Encounter; LANES],
    padding: f32,
    [horizon, dt]: [f32; 2],
) -> [HalfPlane; LANES] {
    let offset = Vec2x8::from_fn(simd, |lane| encounters[lane].offset);
    let sizes =
        Vec2x8::from_fn(simd, |lane| Vec2::new(encounters[lane].reach, encounters[lane].share));
    let (own, reach, share) = (Vec2x8::splat(simd, own), sizes.x * padding, sizes.y);
    let closing = own - Vec2x8::from_fn(simd, |lane| encounters[lane].velocity);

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
    let normal = outward.over(is_at_tip.select(root, squared));
    let depth = is_at_tip.select(reach * rate - root, -closing.dot(normal));
    let offsets = own.dot(normal) + depth * share;
    std::array::from_fn(|lane| HalfPlane { normal: normal.lane(lane), offset: offsets[lane] })
}
