use glam::Vec2;

use super::flee::flee;
use super::mover::Mover;
use crate::ai::error::check_non_negative;
use crate::{Agent, Motor};

/// Evasion: flee from where the threat is about to be, which steps out of its way.
///
/// It looks ahead by the time in which the two could meet head on. That is never far enough for the
/// predicted point to pass the agent, and send it toward the threat. The steer is as strong beside
/// the threat as far from it. To give it a range, call it only while the threat is near.
///
/// ```
/// use steerlab::behaviours::{Evade, Mover};
/// use steerlab::{Agent, Motor, Vec2};
///
/// let (dove, motor) = (Agent::new(0, Vec2::ZERO, Vec2::ZERO), Motor::new(100.0, 40.0));
/// let hawk = Mover::new(Vec2::new(-80.0, -10.0), Vec2::new(300.0, 0.0));
/// let steer = Evade { max_prediction: 1.0 }.steer(&dove, &hawk, &motor, 0.25);
/// // Flee would go about 8 times as far ahead as aside.
/// assert!(steer.y > steer.x * 0.5);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Evade {
    /// The most seconds that it looks ahead. At 0 it is flee.
    pub max_prediction: f32,
}

impl Evade {
    /// The steer away from the predicted point.
    #[inline]
    pub fn steer(&self, agent: &Agent, threat: &Mover, motor: &Motor, dt: f32) -> Vec2 {
        self.predicted_point(agent, threat, motor)
            .map_or(Vec2::ZERO, |it| flee(agent, it, motor, dt))
    }

    /// The point that it flees from. `None` if a number is bad.
    #[inline]
    pub fn predicted_point(&self, agent: &Agent, threat: &Mover, motor: &Motor) -> Option<Vec2> {
        check_non_negative("max_prediction", self.max_prediction).ok()?;
        agent.check().and(threat.check()).and(motor.check(0.0)).ok()?;
        let closing_speed = motor.max_speed + threat.velocity.length();
        let seconds = agent.position.distance(threat.position) / closing_speed;
        Some(threat.position + threat.velocity * seconds.min(self.max_prediction))
    }
}
