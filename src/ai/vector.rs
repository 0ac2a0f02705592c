//! The few vector operations that steering is made of.
//!
//! They use only IEEE arithmetic and `libm`, so they give the same bits on every machine.

use std::sync::LazyLock;

use glam::Vec2;

/// Shortens `v` to length `max` if it is longer.
#[inline]
pub fn limit(v: Vec2, max: f32) -> Vec2 {
    let length = v.length();
    if length > max { v * (max / length) } else { v }
}

/// The direction of `v`. The zero vector has none, and stays zero.
#[inline]
pub fn unit(v: Vec2) -> Vec2 {
    let length = v.length();
    if length > 0.0 { v / length } else { Vec2::ZERO }
}

/// The unit vector `radians` anticlockwise from the x axis.
#[inline]
pub fn direction(radians: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(radians);
    Vec2::new(cos, sin)
}

/// An angle in 65,536ths of a turn, so that it wraps round by itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Angle(pub u16);

impl Angle {
    const STEPS: f32 = 65_536.0;

    #[inline]
    pub fn turned(self, degrees: f32) -> Self {
        // Truncation is toward zero, so left and right turns lose the same and nothing drifts.
        let steps = (degrees * (Self::STEPS / 360.0)) as i32;
        Self(self.0.wrapping_add(steps as u16))
    }

    /// From a table, since a sine and a cosine would be half the cost of wandering.
    #[inline]
    pub fn direction(self) -> Vec2 {
        static DIRECTIONS: LazyLock<Vec<Vec2>> = LazyLock::new(|| {
            let radians = |step| f32::from(step) * (std::f32::consts::TAU / Angle::STEPS);
            (0..=u16::MAX).map(radians).map(direction).collect()
        });
        DIRECTIONS[usize::from(self.0)]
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
