//! The few vector operations that steering is made of.
//!
//! They use only IEEE arithmetic and `libm`, so they give the same bits on every machine.

use std::sync::atomic::{AtomicU64, Ordering};

use glam::Vec2;

/// Offsets shorter than this have no usable direction. In `f32`, agents that arrive at one point
/// stop up to about this far apart.
pub const SAME_POINT: f32 = 0.01;

/// Whether the length of `v` is a finite number.
#[inline]
pub fn is_measurable(v: Vec2) -> bool {
    v.length_squared() < f32::INFINITY
}

/// Shortens `v` to length `max` if it is longer.
#[inline]
pub fn limit(v: Vec2, max: f32) -> Vec2 {
    let length = v.length();
    if length > max { v * (max / length) } else { v }
}

/// The direction of `v`. It is zero if `v` is zero or has no finite length.
#[inline]
pub fn unit(v: Vec2) -> Vec2 {
    let length = v.length();
    if length > 0.0 && length < f32::INFINITY { v / length } else { Vec2::ZERO }
}

/// The unit vector `radians` anticlockwise from the x axis.
#[inline]
pub fn direction(radians: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(radians);
    Vec2::new(cos, sin)
}

/// An angle in 65,536ths of a turn, anticlockwise. Overflow wraps it round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Angle(pub u16);

impl Angle {
    pub(crate) const STEPS: f32 = 65_536.0;

    /// This angle plus `degrees`. NaN turns it by nothing.
    #[inline]
    #[must_use]
    pub fn turned(self, degrees: f32) -> Self {
        // Truncation is toward zero, so left and right turns lose the same and nothing drifts.
        let steps = (degrees * (Self::STEPS / 360.0)) as i32;
        Self(self.0.wrapping_add(steps as u16))
    }

    /// The unit vector at this angle from the x axis.
    #[inline]
    pub fn direction(self) -> Vec2 {
        // A sine and a cosine would be half the cost of wandering, so each is worked out once. No
        // direction has the bits 0, and threads that race store the same value.
        static CACHE: [AtomicU64; 1 << 16] = [const { AtomicU64::new(0) }; _];
        let cached = &CACHE[usize::from(self.0)];
        let mut bits = cached.load(Ordering::Relaxed);
        if bits == 0 {
            let Vec2 { x, y } =
                direction(f32::from(self.0) * (std::f32::consts::TAU / Self::STEPS));
            bits = u64::from(x.to_bits()) | u64::from(y.to_bits()) << 32;
            cached.store(bits, Ordering::Relaxed);
        }
        Vec2::new(f32::from_bits(bits as u32), f32::from_bits((bits >> 32) as u32))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn limit_only_shortens() {
        assert_eq!(limit(Vec2::new(3.0, 4.0), 10.0), Vec2::new(3.0, 4.0));
        assert_eq!(limit(Vec2::new(6.0, 8.0), 5.0), Vec2::new(3.0, 4.0));
        assert_eq!(limit(Vec2::ZERO, 0.0), Vec2::ZERO);
    }

    #[test]
    fn a_vector_too_short_to_measure_has_no_direction() {
        assert_eq!(unit(Vec2::ZERO), Vec2::ZERO);
        assert_eq!(unit(Vec2::splat(1e-30)), Vec2::ZERO);
    }

    #[test]
    fn opposite_turns_cancel() {
        assert_eq!(Angle(7).turned(-33.3).turned(33.3), Angle(7));
        assert!(Angle(0).turned(-90.0).direction().abs_diff_eq(Vec2::NEG_Y, 1e-6));
    }
}
