//! The limits that an agent moves under.

use glam::Vec2;

use super::error::{Error, check_non_negative, check_range};
use super::vector::{is_measurable, limit};

/// An agent's limits of speed and acceleration. Many agents can share one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Motor {
    /// In units a second. If it is above `max_speed`, `max_speed` wins.
    pub min_speed: f32,
    /// In units a second.
    pub max_speed: f32,
    /// The most acceleration that one behaviour may ask for, in units a second squared. It may be
    /// infinite.
    #[cfg_attr(feature = "serde", serde(with = "crate::ai::serialize::unbounded"))]
    pub max_force: f32,
}

impl Motor {
    /// A motor that can come to rest.
    pub const fn new(max_speed: f32, max_force: f32) -> Self {
        Self { min_speed: 0.0, max_speed, max_force }
    }

    /// One that goes from rest to `max_speed` in a second.
    pub const fn for_speed(max_speed: f32) -> Self {
        Self::new(max_speed, max_speed)
    }

    /// What to plan a stop with. The rest of the force corrects the course.
    #[inline]
    pub fn deceleration(&self) -> f32 {
        self.max_force * 0.85
    }

    /// Reynolds' rule, which most behaviours end in: the steer is the `desired` velocity less the
    /// present one, cut to what `max_force` can do in `dt` seconds.
    ///
    /// ```
    /// use steerlab::{Motor, Vec2};
    ///
    /// let steer = Motor::new(100.0, 40.0).steer(Vec2::ZERO, Vec2::new(100.0, 0.0), 0.5);
    /// assert_eq!(steer, Vec2::new(20.0, 0.0));
    /// ```
    #[inline]
    pub fn steer(&self, velocity: Vec2, desired: Vec2, dt: f32) -> Vec2 {
        let change = desired - velocity;
        if self.check(dt).is_ok() && is_measurable(change) {
            limit(change, self.max_change(dt))
        } else {
            Vec2::ZERO
        }
    }

    /// [`Self::steer`] for full speed along the unit vector `direction`.
    #[inline]
    pub fn steer_along(&self, velocity: Vec2, direction: Vec2, dt: f32) -> Vec2 {
        self.steer(velocity, direction * self.max_speed, dt)
    }

    /// Below this speed a velocity is mostly rounding error, so it does not change the heading.
    #[inline]
    pub(crate) fn min_turning_speed(&self) -> f32 {
        self.max_speed * 0.003
    }

    /// The longest steer of one behaviour.
    #[inline]
    pub(crate) fn max_change(&self, dt: f32) -> f32 {
        // An infinite force times 0 would be NaN.
        if dt > 0.0 { self.max_force * dt } else { 0.0 }
    }

    #[inline]
    pub(crate) fn check(&self, dt: f32) -> Result<(), Error> {
        check_non_negative("min_speed", self.min_speed)?;
        check_non_negative("max_speed", self.max_speed)?;
        check_range("max_force", self.max_force, 0.0, f32::INFINITY)?;
        check_non_negative("dt", dt)
    }
}

/// From rest to 300 units a second in one second.
impl Default for Motor {
    fn default() -> Self {
        Self::for_speed(300.0)
    }
}
