use glam::Vec2;

use super::arrive::keep_up;
use super::mover::Mover;
use crate::ai::error::{check_non_negative, check_range};
use crate::{Agent, Motor};

/// Interpose: get between two others and stay there, as a bodyguard does.
///
/// It wants the velocity of its place between them, plus enough to close the gap. Arriving at that
/// place would lag behind it for as long as it moved.
///
/// ```
/// use steerlab::behaviours::{Interpose, Mover};
/// use steerlab::{Agent, Motor, Vec2};
///
/// let (motor, dt) = (Motor::new(200.0, 600.0), 1.0 / 60.0);
/// let interpose = Interpose { share: 0.5, deceleration: 500.0 };
/// let king = Mover::new(Vec2::ZERO, Vec2::ZERO);
/// let mut thief = Mover::new(Vec2::new(200.0, 0.0), Vec2::new(0.0, 100.0));
/// let mut guard = Agent::new(0, Vec2::new(-100.0, 0.0), Vec2::ZERO);
/// for _ in 0..300 {
///     guard.advance(interpose.steer(&guard, &king, &thief, &motor, dt), &motor, dt)?;
///     thief.position += thief.velocity * dt;
/// }
/// assert!(guard.position.distance(thief.position * 0.5) < 0.1);
/// # Ok::<(), steerlab::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Interpose {
    /// How far its place is along the way from the first to the second, from 0 to 1.
    pub share: f32,
    /// What it plans to brake with. Keep it a little under the motor's `max_force`.
    pub deceleration: f32,
}

impl Interpose {
    /// The steer that keeps `agent` between `first` and `second`.
    #[inline]
    pub fn steer(
        &self,
        agent: &Agent,
        first: &Mover,
        second: &Mover,
        motor: &Motor,
        dt: f32,
    ) -> Vec2 {
        let checked = check_range("share", self.share, 0.0, 1.0)
            .and(check_non_negative("deceleration", self.deceleration));
        if checked.and(agent.check()).and(first.check()).and(second.check()).is_err() {
            return Vec2::ZERO;
        }
        motor.steer(
            agent.velocity,
            self.desired_velocity(agent, [first, second], motor.max_speed, dt),
            dt,
        )
    }

    #[inline]
    pub(crate) fn desired_velocity(
        &self,
        agent: &Agent,
        [first, second]: [&Mover; 2],
        max_speed: f32,
        dt: f32,
    ) -> Vec2 {
        let gap = first.position.lerp(second.position, self.share) - agent.position;
        let velocity = first.velocity.lerp(second.velocity, self.share);
        keep_up(gap, velocity, self.deceleration, max_speed, dt)
    }
}
