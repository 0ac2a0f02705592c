//! Combines the steers of several behaviours.

use glam::Vec2;

use super::error::{check_signed, check_vector};
use super::motor::Motor;
use super::vector::limit;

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

/// The factor that makes a sum of steers steady.
///
/// Each steer aims to reach its velocity in one step, so weights that add up to over 1 overshoot, and
/// the next step overshoots back. Multiply each weight by this, and divide `max_force` by it. The sum is
/// then as strong as before, and reaches the weighted mean of the desired velocities in about `seconds`.
///
/// ```
/// assert_eq!(steerlab::blend_gain(4.0, 0.5, 0.25), 0.125);
/// ```
#[inline]
pub fn blend_gain(total_weight: f32, seconds: f32, dt: f32) -> f32 {
    let gain = dt / (seconds * total_weight);
    if gain > 0.0 && gain < 1.0 { gain } else { 1.0 }
}

/// Mixes steers by rank: offer the most important first. Unlike in a sum, a steer cannot be
/// cancelled by one that matters less.
///
/// ```
/// use steerlab::{Motor, RankedMixer, Vec2};
///
/// let (nothing, dodge, roam) = (Vec2::ZERO, Vec2::new(3.0, 0.0), Vec2::new(0.0, 9.0));
///
/// let mut mixer = RankedMixer::priority();
/// assert_eq!([nothing, dodge, roam].map(|it| mixer.offer(it)), [nothing, dodge, nothing]);
/// assert_eq!(mixer.steer(), dodge);
///
/// let mut mixer = RankedMixer::budget(&Motor::new(100.0, 20.0), 0.25);
/// assert_eq!([dodge, roam].map(|it| mixer.offer(it)), [dodge, Vec2::new(0.0, 2.0)]);
/// assert_eq!(mixer.steer(), Vec2::new(3.0, 2.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct RankedMixer {
    sum: Mixer,
    /// The length of steer that is left to give.
    left: f32,
    /// Whether the first steer that is not zero ends the mixing.
    takes_one: bool,
}

impl RankedMixer {
    /// The first steer that is not zero is used whole, and the rest are cut off.
    #[inline]
    pub const fn priority() -> Self {
        Self { sum: Mixer::new(), left: f32::INFINITY, takes_one: true }
    }

    /// Steers share what `max_force` can do in `dt` seconds. Each takes what it asks for, until
    /// that is spent. With a bad number, there is nothing to share.
    #[inline]
    pub fn budget(motor: &Motor, dt: f32) -> Self {
        let left = if motor.check(dt).is_ok() { motor.max_change(dt) } else { 0.0 };
        Self { sum: Mixer::new(), left, takes_one: false }
    }

    /// Adds as much of `steer` as there is room for, and returns that. A bad one gets nothing.
    #[inline]
    pub fn offer(&mut self, steer: Vec2) -> Vec2 {
        if steer == Vec2::ZERO || check_vector("steer", steer).is_err() {
            return Vec2::ZERO;
        }
        let granted = limit(steer, self.left);
        self.left = if self.takes_one { 0.0 } else { (self.left - steer.length()).max(0.0) };
        self.sum = self.sum.with(granted, 1.0);
        granted
    }

    /// All that was granted, for [`Agent::advance`](crate::Agent::advance).
    #[inline]
    pub fn steer(self) -> Vec2 {
        self.sum.steer()
    }
}
