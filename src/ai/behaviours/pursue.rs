use glam::Vec2;

use super::mover::Mover;
use super::seek::seek;
use crate::ai::error::check_non_negative;
use crate::ai::vector::direction;
use crate::{Agent, Motor};

/// The quarry's predicted course is this many straight legs.
pub(crate) const LEGS: u8 = 12;
/// A course is foreseen only until the quarry's heading is this uncertain, in radians.
const MAX_UNCERTAINTY: f32 = 0.25;
/// Even an erratic quarry is led by this many seconds. With less, a faster one is only trailed.
const MIN_PREDICTION: f32 = 2.0;

/// Pursuit: seek the first point of the quarry's course that the agent can reach in time.
///
/// The usual rule guesses that time from the distance. This one solves for it, along the curve that
/// the quarry is on, so it cuts across a circle and can catch a quarry that is faster. If no point
/// can be reached, it takes the one that it would miss by the least. There is no range, and so no
/// edge at which a chaser gives up and starts again. It looks less far ahead for a quarry whose
/// turn [keeps changing](Mover::unsteadiness).
///
/// ```
/// use steerlab::behaviours::{Mover, Pursue};
/// use steerlab::{Agent, Motor, Vec2};
///
/// let (hawk, motor) = (Agent::new(0, Vec2::ZERO, Vec2::ZERO), Motor::new(50.0, 100.0));
/// let dove = Mover::new(Vec2::new(40.0, 0.0), Vec2::new(0.0, 30.0));
/// let pursue = Pursue { max_prediction: 4.0 };
/// let meeting = pursue.meeting_point(&hawk, &dove, &motor).expect("the numbers are good");
/// assert!(meeting.abs_diff_eq(Vec2::new(40.0, 30.0), 1e-3));
/// assert!(pursue.steer(&hawk, &dove, &motor, 0.1).abs_diff_eq(Vec2::new(8.0, 6.0), 1e-3));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pursue {
    /// The most seconds that it looks ahead. At 0 it is seek.
    pub max_prediction: f32,
}

impl Pursue {
    /// The steer toward the meeting point.
    #[inline]
    pub fn steer(&self, agent: &Agent, quarry: &Mover, motor: &Motor, dt: f32) -> Vec2 {
        self.meeting_point(agent, quarry, motor).map_or(Vec2::ZERO, |it| seek(agent, it, motor, dt))
    }

    /// Where it means to meet the quarry. `None` if a number is bad.
    #[inline]
    pub fn meeting_point(&self, agent: &Agent, quarry: &Mover, motor: &Motor) -> Option<Vec2> {
        check_non_negative("max_prediction", self.max_prediction).ok()?;
        agent.check().and(quarry.check()).and(motor.check(0.0)).ok()?;
        if quarry.velocity == Vec2::ZERO {
            return Some(quarry.position);
        }
        let (speed, (leg_seconds, half_turn)) = (motor.max_speed, self.legs(quarry));
        let (mut offset, mut velocity) = (quarry.position - agent.position, quarry.velocity);
        let mut nearest_miss = (offset.length(), offset);
        for leg in 0..LEGS {
            velocity = half_turn.rotate(velocity);
            // Solves |offset + velocity × t| = reached + speed × t for the least t.
            let reached = speed * leg_seconds * f32::from(leg);
            let a = velocity.length_squared() - speed * speed;
            let b = offset.dot(velocity) - speed * reached;
            let c = offset.length_squared() - reached * reached;
            let seconds = c.max(0.0) / ((b * b - a * c).sqrt() - b);
            if (0.0..=leg_seconds).contains(&seconds) {
                return Some(agent.position + offset + velocity * seconds);
            }
            (offset, velocity) = (offset + velocity * leg_seconds, half_turn.rotate(velocity));
            let miss = offset.length() - reached - speed * leg_seconds;
            if miss < nearest_miss.0 {
                nearest_miss = (miss, offset);
            }
        }
        Some(agent.position + nearest_miss.1)
    }

    /// How long each leg of the quarry's course lasts, and half of the turn between two.
    #[inline]
    pub(crate) fn legs(&self, quarry: &Mover) -> (f32, Vec2) {
        let trusted = (MAX_UNCERTAINTY / quarry.unsteadiness).max(MIN_PREDICTION);
        let seconds = self.max_prediction.min(trusted) / f32::from(LEGS);
        (seconds, direction((quarry.turn_rate * seconds).clamp(-1.0, 1.0) * 0.5))
    }
}
