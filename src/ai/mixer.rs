//! Combines the steers of several behaviours.

use glam::Vec2;

use super::error::{check_signed, check_vector};

/// A weighted sum of steers.
///
/// Each behaviour has limited its own steer, and the sum is not limited again. So a weight above 1
/// lets a behaviour exceed `max_force`, which is how flee can outweigh a flock.
///
/// ```
/// use steerlab::{Mixer, Vec2};
///
/// let mixer = Mixer::new().with(Vec2::X, 2.0).with(Vec2::Y, 0.5).with(Vec2::NAN, 1.0);
/// assert_eq!(mixer.steer(), Vec2::new(2.0, 0.5));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[must_use]
pub struct Mixer {
    sum: Vec2,
}

impl Mixer {
    /// A sum of nothing.
    #[inline]
    pub const fn new() -> Self {
        Self { sum: Vec2::ZERO }
    }

    /// Carries on from a sum that was made elsewhere, such as a [`Batch`](crate::flock::Batch)'s.
    #[inline]
    pub fn starting_from(sum: Vec2) -> Self {
        Self { sum }
    }

    /// Adds `steer` times `weight`. It is left out if it would make the sum a bad number.
    #[inline]
    pub fn with(self, steer: Vec2, weight: f32) -> Self {
        let sum = self.sum + steer * weight;
        let checked = check_signed("weight", weight).and(check_vector("steer", sum));
        if checked.is_ok() { Self { sum } } else { self }
    }

    /// The sum, for [`Agent::advance`](crate::Agent::advance).
    #[inline]
    pub fn steer(self) -> Vec2 {
        if check_vector("steer", self.sum).is_ok() { self.sum } else { Vec2::ZERO }
    }
}
