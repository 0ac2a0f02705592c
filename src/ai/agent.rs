//! A steered point, and the limits that it moves under.

use glam::Vec2;

use super::random::own_direction;
use super::vector::{Angle, limit, unit};

/// Offsets shorter than this have no direction worth following: in `f32`, agents that arrive
/// at one point stall up to about this far apart.
pub const SAME_POINT: f32 = 0.01;

/// Everything that one agent carries from tick to tick: 32 bytes, half a cache line.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C, align(32))]
pub struct Agent {
    pub position: Vec2,
    pub velocity: Vec2,
    /// A unit vector. It follows the velocity, and stays as it was when the agent stops.
    pub heading: Vec2,
    /// Agents are stored in cell order, so only this says who one is.
    pub id: u32,
    /// Where its point stands on the wander circle, from straight ahead.
    pub wander: Angle,
    /// For how many more ticks it is leaving a huddle.
    pub parting_ticks: u16,
}

impl Agent {
    pub fn new(id: u32, position: Vec2, velocity: Vec2) -> Self {
        let at_rest = velocity.length() < SAME_POINT;
        Self {
            position,
            velocity,
            heading: if at_rest { own_direction(id) } else { unit(velocity) },
            id,
            ..Self::default()
        }
    }
}

/// What an agent's body can do, per second.
#[derive(Clone, Copy, Debug)]
pub struct Motor {
    pub min_speed: f32,
    pub max_speed: f32,
    pub max_force: f32,
    pub tick_seconds: f32,
}

impl Motor {
    /// Below this speed a velocity is mostly rounding, and turns nobody.
    #[inline]
    pub fn creep(&self) -> f32 {
        self.max_speed * 0.003
    }

    /// The most that one behaviour may change the velocity in a tick.
    #[inline]
    pub fn max_change(&self) -> f32 {
        self.max_force * self.tick_seconds
    }

    /// Reynolds' rule, which every behaviour ends in: steering is the velocity that the agent
    /// wants, less the one that it has, cut to what it can manage in a tick.
    #[inline]
    pub fn steer(&self, agent: &Agent, desired: Vec2) -> Vec2 {
        limit(desired - agent.velocity, self.max_change())
    }

    /// Steers for full speed along the unit vector `direction`.
    #[inline]
    pub fn steer_along(&self, agent: &Agent, direction: Vec2) -> Vec2 {
        self.steer(agent, direction * self.max_speed)
    }

    /// The agent one tick later, given the sum of its steers.
    #[inline]
    pub fn advance(&self, agent: &Agent, steer: Vec2) -> Agent {
        let wanted = agent.velocity + steer;
        let speed = wanted.length();
        let moving = speed > self.creep();
        let heading = if moving { wanted / speed } else { agent.heading };
        let allowed = speed.max(self.min_speed).min(self.max_speed);
        let velocity = if allowed == speed { wanted } else { heading * allowed };
        Agent {
            position: agent.position + velocity * self.tick_seconds,
            velocity,
            heading,
            ..*agent
        }
    }
}

#[cfg(test)]
impl Motor {
    pub const EXAMPLE: Self =
        Self { min_speed: 0.0, max_speed: 300.0, max_force: 300.0, tick_seconds: 1.0 / 60.0 };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_agent_keeps_its_heading_when_it_stops() {
        let agent = Agent::new(0, Vec2::ZERO, Vec2::new(0.0, -4.0));
        for overshoot in [0.0, 0.1] {
            let stopped = Motor::EXAMPLE.advance(&agent, Vec2::new(0.0, 4.0 + overshoot));
            assert_eq!(stopped.heading, Vec2::NEG_Y);
        }
    }

    #[test]
    fn speed_stays_between_the_limits() {
        let motor = Motor { min_speed: 100.0, ..Motor::EXAMPLE };
        let agent = Agent::new(0, Vec2::ZERO, Vec2::new(200.0, 0.0));
        let velocity = |push: f32| motor.advance(&agent, Vec2::X * push).velocity;
        assert_eq!(velocity(-200.0), Vec2::X * 100.0);
        assert_eq!(velocity(50.0), Vec2::X * 250.0);
        assert_eq!(velocity(500.0), Vec2::X * 300.0);
    }
}
