//! How a behaviour is told of something that moves.

use glam::Vec2;

use crate::Agent;
use crate::ai::error::{Error, check_non_negative, check_signed, check_vector};

/// The estimate of a turn follows the real one over about this long.
const TURN_SECONDS: f32 = 0.15;
/// That of its unsteadiness takes this long.
const UNSTEADINESS_SECONDS: f32 = 1.5;
/// A sharper turn in one step, in radians, is a bounce or a jump, and foretells nothing.
const MAX_TURN: f32 = 0.5;

/// A quarry or a threat. In a space that wraps, give the position that is nearest to the agent.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Mover {
    /// Where it is now.
    pub position: Vec2,
    /// In units a second.
    pub velocity: Vec2,
    /// In radians a second, anticlockwise. Only [`Pursue`](super::Pursue) uses it.
    pub turn_rate: f32,
    /// How far its real turn has lately been from `turn_rate`, in radians a second. The more that
    /// is, the less far ahead a pursuer trusts its course.
    pub unsteadiness: f32,
}

impl Mover {
    /// One that goes straight on.
    pub const fn new(position: Vec2, velocity: Vec2) -> Self {
        Self { position, velocity, turn_rate: 0.0, unsteadiness: 0.0 }
    }

    /// The same one, `dt` seconds later. Calling this in every step estimates its turn.
    ///
    /// ```
    /// use steerlab::Vec2;
    /// use steerlab::behaviours::Mover;
    ///
    /// let mut car = Mover::default();
    /// for step in 0..100 {
    ///     let way = Vec2::from_angle(step as f32 * 0.02);
    ///     car = car.observed(car.position + way, way * 100.0, 0.01);
    /// }
    /// assert!((car.turn_rate - 2.0).abs() < 0.01);
    /// ```
    #[inline]
    #[must_use]
    pub fn observed(self, position: Vec2, velocity: Vec2, dt: f32) -> Self {
        let (ahead, aside) = (self.velocity.dot(velocity), self.velocity.perp_dot(velocity));
        let (error, share) =
            (aside / ahead / dt - self.turn_rate, |seconds: f32| (dt / seconds).min(1.0));
        let turn_rate = self.turn_rate + error * share(TURN_SECONDS);
        let unsteadiness =
            self.unsteadiness + (error.abs() - self.unsteadiness) * share(UNSTEADINESS_SECONDS);
        let checked = check_non_negative("dt", dt)
            .and(check_signed("turn_rate", turn_rate))
            .and(check_non_negative("unsteadiness", unsteadiness));
        if aside.abs() < ahead * MAX_TURN && checked.is_ok() {
            Self { position, velocity, turn_rate, unsteadiness }
        } else {
            Self::new(position, velocity)
        }
    }

    #[inline]
    pub(crate) fn check(&self) -> Result<(), Error> {
        check_vector("position", self.position)?;
        check_vector("velocity", self.velocity)?;
        check_signed("turn_rate", self.turn_rate)?;
        check_non_negative("unsteadiness", self.unsteadiness)
    }
}

impl From<&Agent> for Mover {
    fn from(agent: &Agent) -> Self {
        Self::new(agent.position, agent.velocity)
    }
}

/// A position and a velocity.
impl<P: Into<Vec2>, V: Into<Vec2>> From<(P, V)> for Mover {
    fn from((position, velocity): (P, V)) -> Self {
        Self::new(position.into(), velocity.into())
    }
}
