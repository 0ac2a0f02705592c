//! The parts of the simple behaviours, for eight agents at a time. The program's scene is built on
//! these, and they are no part of the library's interface.
//!
//! They check no numbers. With good ones, each lane has the bits of the scalar function of the
//! same name.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, mask32x8, u32x8, u64x8};

use super::arrive::SETTLING_SECONDS;
pub use crate::ai::lanes::{LANES, Vec2x8, eight};
use crate::ai::vector::SAME_POINT;
use crate::{Agent, Angle, Space};

/// Eight agents. A field that is not used costs nothing.
#[derive(Clone, Copy)]
pub struct Agents<'a, S: Simd> {
    pub simd: S,
    pub each: &'a [Agent; LANES],
    pub position: Vec2x8<S>,
    pub velocity: Vec2x8<S>,
    pub heading: Vec2x8<S>,
    pub id: u32x8<S>,
}

impl<'a, S: Simd> Agents<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, each: &'a [Agent; LANES]) -> Self {
        let [position, velocity] = Vec2x8::motion_of(simd, each);
        let (heading, id) = Vec2x8::headings_and_ids(simd, each);
        Self { simd, each, position, velocity, heading, id }
    }

    #[inline(always)]
    pub fn splat(&self, value: f32) -> f32x8<S> {
        f32x8::splat(self.simd, value)
    }

    /// A vector for each, from scalar code.
    #[inline(always)]
    pub fn map(&self, vector: impl Fn(&Agent) -> glam::Vec2) -> Vec2x8<S> {
        Vec2x8::from_fn(
            self.simd,
            #[inline(always)]
            |lane| vector(&self.each[lane]),
        )
    }

    #[inline(always)]
    pub fn offset(&self, to: Vec2x8<S>, space: &Space) -> Vec2x8<S> {
        let direct = to - self.position;
        if space.wraps() { direct.wrapped(space.size()) } else { direct }
    }

    /// The first `f32` of each one's [stream](crate::random::stream).
    #[inline(always)]
    pub fn random(&self, seed: u64, purpose: u64, step: u64) -> f32x8<S> {
        const GAMMA: u64 = 0x9E37_79B9_7F4A_7C15;
        let (low, high) = self.id.widen();
        let key = crate::random::hash([seed, purpose, step]);
        let seed = split_mix((low.combine(high) ^ key) + GAMMA);
        // Xoshiro's first number needs only the first and the last word of its state.
        let first = split_mix(seed + GAMMA);
        let sum = first + split_mix(seed + GAMMA.wrapping_mul(4));
        let (low, high) = ((((sum << 23) | (sum >> 41)) + first) >> 40).split();
        let top_bits: i32x8<S> = low.narrow(high).bitcast();
        top_bits.to_float::<f32x8<S>>() * (1.0 / 16_777_216.0)
    }
}

#[inline(always)]
fn split_mix<S: Simd>(z: u64x8<S>) -> u64x8<S> {
    let z = (z ^ (z >> 30)) * 0xBF58_476D_1CE4_E5B9;
    let z = (z ^ (z >> 27)) * 0x94D0_49BB_1331_11EB;
    z ^ (z >> 31)
}

/// A [`Motor`](crate::Motor) for each agent.
#[derive(Clone, Copy)]
pub struct Motors<S: Simd> {
    pub max_speed: f32x8<S>,
    pub max_force: f32x8<S>,
}

impl<S: Simd> Motors<S> {
    /// `dt` must be above 0. A lane whose force is NaN gets NaN.
    #[inline(always)]
    pub fn steer(&self, velocity: Vec2x8<S>, desired: Vec2x8<S>, dt: f32) -> Vec2x8<S> {
        let (change, max) = (desired - velocity, self.max_force * dt);
        let length = change.length();
        change.if_else(length.simd_le(max), change * (max / length))
    }

    #[inline(always)]
    pub fn steer_along(&self, velocity: Vec2x8<S>, direction: Vec2x8<S>, dt: f32) -> Vec2x8<S> {
        self.steer(velocity, direction * self.max_speed, dt)
    }
}

#[inline(always)]
pub fn stopping_speed<S: Simd>(distance: f32x8<S>, deceleration: f32, dt: f32) -> f32x8<S> {
    let (lag, twice) = (SETTLING_SECONDS.max(dt), distance * 2.0);
    twice / ((twice / deceleration + lag * lag).sqrt() + lag)
}

/// Which agents are so near a threat that they flee in their own direction.
#[inline(always)]
pub fn are_on_threat<S: Simd>(distance: f32x8<S>) -> mask32x8<S> {
    distance.simd_lt(SAME_POINT)
}

/// What [`Angle::turned`] adds to an angle, for up to a whole turn.
#[inline(always)]
pub fn turn_steps<S: Simd>(degrees: f32x8<S>) -> [i32; LANES] {
    (degrees * (Angle::STEPS / 360.0)).to_int::<i32x8<S>>().into()
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;
    use rand::RngExt;

    use super::*;
    use crate::{SimdLevel, random};

    #[test]
    fn each_lane_draws_what_its_stream_does() {
        for (level, step) in
            SimdLevel::available().into_iter().flat_map(|it| (0..50).map(move |step| (it, step)))
        {
            let ids = [0, 1, 2, 255, 65_536, 9_999_999, 1 << 31, u32::MAX];
            let eight = ids.map(|id| Agent { id, ..Agent::default() });
            let drawn: [f32; LANES] = dispatch!(level.level(), simd => Agents::new(simd, &eight).random(7, 2, step).into());
            assert_eq!(drawn, ids.map(|id| random::stream(7, 2, id, step).random::<f32>()));
        }
    }
}
