//! Alignment and cohesion over all other agents, from sums taken once.

use glam::{DVec2, Vec2};

use super::JOB;
use crate::ai::Agent;

/// In `f64`, because taking one agent back out of a large `f32` sum would leave mostly rounding.
#[derive(Clone, Copy, Default)]
pub struct Totals {
    position: DVec2,
    velocity: DVec2,
    count: f64,
}

impl Totals {
    /// Halves the slice whatever the number of threads, so the order of summation is fixed.
    pub fn of(agents: &[Agent]) -> Self {
        if agents.len() > JOB {
            let (left, right) = agents.split_at(agents.len() / 2);
            let (left, right) = rayon::join(|| Self::of(left), || Self::of(right));
            return left.plus(right);
        }
        let one = |agent: &Agent| Self {
            position: agent.position.as_dvec2(),
            velocity: agent.velocity.as_dvec2(),
            count: 1.0,
        };
        agents.iter().map(one).fold(Self::default(), Self::plus)
    }

    fn plus(self, other: Self) -> Self {
        Self {
            position: self.position + other.position,
            velocity: self.velocity + other.velocity,
            count: self.count + other.count,
        }
    }

    /// The sum of the velocities of everybody else.
    pub fn velocities(&self, agent: &Agent) -> Vec2 {
        (self.velocity - agent.velocity.as_dvec2()).as_vec2()
    }

    /// The sum of the offsets to everybody else.
    pub fn offsets(&self, agent: &Agent) -> Vec2 {
        (self.position - agent.position.as_dvec2() * self.count).as_vec2()
    }
}
