//! A point that is steered.

use std::f32::consts::TAU;

use glam::Vec2;

use super::error::{Error, check_non_negative, check_vector};
use super::motor::Motor;
use super::vector::{Angle, SAME_POINT, direction, unit};

/// All that one agent carries from step to step. It is 32 bytes, half a cache line.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C, align(32))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Agent {
    /// In any unit of length.
    pub position: Vec2,
    /// In units a second.
    pub velocity: Vec2,
    /// A unit vector. It follows the velocity, and stays as it was when the agent stops.
    pub heading: Vec2,
    /// Agents that see each other need different ids. A [`Flock`](crate::Flock) assigns them.
    pub id: u32,
    /// Where its point is on the [`Wander`](crate::behaviours::Wander) circle, from straight ahead.
    pub wander_angle: Angle,
}

impl Agent {
    /// An agent that faces along `velocity`, or in its [fallback
    /// direction](Self::fallback_direction) if it is at rest.
    #[inline]
    pub fn new(id: u32, position: Vec2, velocity: Vec2) -> Self {
        let mut agent = Self { position, velocity, id, ..Self::default() };
        let is_moving = (SAME_POINT..f32::INFINITY).contains(&velocity.length());
        agent.heading = if is_moving { unit(velocity) } else { agent.fallback_direction() };
        agent
    }

    /// Adds `steer` to the velocity, keeps the speed within the motor's limits, and moves for `dt`
    /// seconds. At a `min_speed` above 0, a steer backward [turns it round](bank).
    ///
    /// # Errors
    /// If any number is bad, or the agent would move out of range. It is then left as it was.
    #[inline]
    pub fn advance(&mut self, steer: Vec2, motor: &Motor, dt: f32) -> Result<(), Error> {
        self.check()?;
        motor.check(dt)?;
        check_vector("steer", steer)?;
        let next = self.advanced(self.banked(steer, motor), motor, dt);
        next.check()?;
        *self = next;
        Ok(())
    }

    /// The unit vector that the agent takes when geometry gives it no direction, as when it shares
    /// a point with another. Consecutive ids are a golden angle apart, which spreads any number of
    /// agents evenly.
    pub fn fallback_direction(&self) -> Vec2 {
        let turns = self.id.wrapping_mul(0x9E37_79B9) as f32 / 4_294_967_296.0;
        direction(turns * TAU)
    }

    /// `steer`, with any braking that the motor's least speed forbids made into a turn.
    #[inline]
    pub fn banked(&self, steer: Vec2, motor: &Motor) -> Vec2 {
        let least_speed = motor.min_speed.min(motor.max_speed);
        if least_speed > 0.0 { bank(self, steer, least_speed) } else { steer }
    }

    /// [`Self::advance`] without the checks or the banking.
    #[inline]
    pub(crate) fn advanced(&self, steer: Vec2, motor: &Motor, dt: f32) -> Self {
        let wanted = self.velocity + steer;
        let speed = wanted.length();
        let heading = if speed > motor.min_turning_speed() { wanted / speed } else { self.heading };
        let allowed = speed.max(motor.min_speed).min(motor.max_speed);
        let velocity = if allowed == speed { wanted } else { heading * allowed };
        Self { position: self.position + velocity * dt, velocity, heading, ..*self }
    }

    #[inline]
    pub(crate) fn check(&self) -> Result<(), Error> {
        check_vector("position", self.position)?;
        check_vector("velocity", self.velocity)?;
        check_vector("heading", self.heading)
    }
}

/// At rest at the origin, facing along x.
impl Default for Agent {
    #[inline]
    fn default() -> Self {
        let (position, velocity) = (Vec2::ZERO, Vec2::ZERO);
        Self { position, velocity, heading: Vec2::X, id: 0, wander_angle: Angle(0) }
    }
}

/// Turns a steer that would slow an agent below `least_speed` into a turn of the same strength.
///
/// A steer straight backward only brakes, so a point stops and flips, and one with a least speed
/// flies on. A car or a bird turns round instead. It turns to the side that the steer leans to, or
/// if there is none, to a side that depends on its id.
///
/// ```
/// use steerlab::behaviours::{bank, seek};
/// use steerlab::{Agent, Motor, Vec2};
///
/// let agent = Agent::new(0, Vec2::ZERO, Vec2::new(100.0, 0.0));
/// let back = seek(&agent, Vec2::new(-500.0, 0.0), &Motor::new(100.0, 40.0), 0.25);
/// assert_eq!(bank(&agent, back, 50.0), Vec2::new(-10.0, 0.0));
/// assert_eq!(bank(&agent, back, 100.0), Vec2::new(0.0, 10.0));
/// ```
#[inline]
pub fn bank(agent: &Agent, steer: Vec2, least_speed: f32) -> Vec2 {
    let checked = check_non_negative("least_speed", least_speed).and(check_vector("steer", steer));
    if checked.and(agent.check()).is_err() {
        return Vec2::ZERO;
    }
    let (forward, left) = (agent.heading, agent.heading.perp());
    let hardest_braking = (least_speed - agent.velocity.length()).min(0.0);
    if steer.dot(forward) >= hardest_braking {
        return steer;
    }
    let side = match steer.dot(left) {
        0.0 if agent.id.is_multiple_of(2) => 1.0,
        0.0 => -1.0,
        lean => lean,
    };
    let turn = (steer.length_squared() - hardest_braking * hardest_braking).max(0.0).sqrt();
    forward * hardest_braking + left * turn.copysign(side)
}

#[cfg(test)]
mod tests {
    use super::*;

    const DT: f32 = 1.0 / 60.0;

    #[test]
    fn an_agent_keeps_its_heading_when_it_stops() {
        for overshoot in [0.0, 0.1] {
            let mut agent = Agent::new(0, Vec2::ZERO, Vec2::new(0.0, -4.0));
            agent.advance(Vec2::new(0.0, 4.0 + overshoot), &Motor::default(), DT).unwrap();
            assert_eq!(agent.heading, Vec2::NEG_Y);
        }
    }

    #[test]
    fn speed_stays_between_the_limits() {
        let motor = Motor { min_speed: 100.0, ..Motor::default() };
        let agent = Agent::new(0, Vec2::ZERO, Vec2::new(200.0, 0.0));
        let velocity = |push: f32| agent.advanced(Vec2::X * push, &motor, DT).velocity;
        assert_eq!(velocity(-200.0), Vec2::X * 100.0);
        assert_eq!(velocity(50.0), Vec2::X * 250.0);
        assert_eq!(velocity(500.0), Vec2::X * 300.0);
    }

    #[test]
    fn fallback_directions_favour_no_side() {
        let directions = (0..240).map(|id| Agent { id, ..Agent::default() }.fallback_direction());
        let mean = directions.sum::<Vec2>() / 240.0;
        assert!(mean.length() < 0.01, "{mean}");
    }
}
