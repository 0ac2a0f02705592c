//! Keeping right, which is what breaks a symmetric deadlock.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use glam::Vec2;

use super::encounters::Encounters;
use crate::ai::lanes::Vec2x8;

/// A sidestep grows and fades by this much a second.
const RISE: f32 = 18.0;
const FADE: f32 = 3.5;
/// That of a body that is held up, which is a turn of 33°, and of one that is stuck, 107°.
pub(super) const ASIDE: f32 = 0.3;
const BACK: f32 = 1.35;
/// The shares of its aim below which a body is held up, and stuck.
pub(super) const HELD_UP: f32 = 0.99;
pub(super) const STUCK: f32 = 0.27;
/// Below this it stands still, as in an arch across a door, which only a sidestep breaks.
const AT_STANDSTILL: f32 = 0.01;
/// Another goes a body's way if it prefers this share of that body's preferred velocity.
const SAME_WAY: f32 = 0.3;
/// The squared cosine of the angle within which another is in front.
const IN_FRONT: f32 = 0.33;
/// The square of the multiple of their summed radii within which another is close.
const CLOSE: f32 = 1.8;

/// How far to the right a body aims: the tangent of half of the turn.
///
/// The paper's rule only ever slows bodies that meet in perfect symmetry, so they stop for good. Here
/// one that others hold up turns its preferred velocity to its right, unless it is only following.
/// All do the same, so a jam becomes a roundabout. That needs no noise, and safety is unchanged.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Sidestep(pub f32);

impl Sidestep {
    /// The velocity that a body aims for, in place of `preferred`.
    #[inline]
    pub fn turn(self, preferred: Vec2) -> Vec2 {
        let half = self.size();
        (Vec2::new(1.0 - half * half, -2.0 * half) / (1.0 + half * half)).rotate(preferred)
    }

    /// The size that a body needs when `others` have left it only `progress` of its aim.
    #[inline(always)]
    pub(super) fn needed<S: Simd>(
        simd: S,
        preferred: Vec2,
        progress: f32,
        others: &[Encounters],
        is_near_solid: bool,
    ) -> f32 {
        let (full, preferred) = (preferred.length_squared(), Vec2x8::splat(simd, preferred));
        let (mut is_opposed, mut is_following) = (false, false);
        for it in others {
            let (offset, reach) =
                (Vec2x8::from_arrays(simd, &it.offset), f32x8::load_array_ref(simd, &it.reach));
            let (ahead, squared) = (offset.dot(preferred), offset.length_squared());
            let in_front =
                ahead.simd_gt(0.0) & (ahead * ahead).simd_gt(squared * (IN_FRONT * full));
            let same_way =
                Vec2x8::from_arrays(simd, &it.preferred).dot(preferred).simd_gt(full * SAME_WAY);
            is_opposed |= (in_front & !same_way).any_true();
            is_following |=
                (in_front & same_way & squared.simd_lt(reach * reach * CLOSE)).any_true();
        }
        match (is_following, is_opposed) {
            // At a door that all want one way, it would only drift along the wall.
            (_, false) if is_near_solid && progress > AT_STANDSTILL => 0.0,
            (false, _) if progress < STUCK => BACK,
            (true, false) => 0.0,
            _ => ASIDE,
        }
    }

    #[inline]
    pub(super) fn toward(self, needed: f32, dt: f32) -> Self {
        Self(self.size() + (needed - self.size()).max(-FADE * dt).min(RISE * dt))
    }

    #[inline]
    fn size(self) -> f32 {
        if self.0 > 0.0 { self.0.min(BACK) } else { 0.0 }
    }
}
