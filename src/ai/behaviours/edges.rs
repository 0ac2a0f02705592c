use glam::Vec2;

use crate::ai::error::{check_non_negative, check_vector};
use crate::ai::vector::{is_measurable, unit};
use crate::{Agent, Area, Motor};

/// The share of the opposing push that still brakes. An agent that flies straight at an edge has no
/// side to bank to, and only this turns it.
const BRAKING: f32 = 0.3;

/// Edge avoidance: a push inward that grows from nothing, `margin` from an edge, to `force` at it.
///
/// Pushing straight back would brake the front of a flock and pile the rest on top of it. So the
/// part of the push that opposes the heading also banks the agent, to the side that it already
/// leans to. It keeps its speed and swings past, and a flock that meets an edge head on splits.
///
/// ```
/// use steerlab::behaviours::AvoidEdges;
/// use steerlab::{Agent, Area, Vec2};
///
/// let area = Area { min: Vec2::splat(-100.0), max: Vec2::splat(100.0) };
/// let agent = Agent::new(0, Vec2::new(90.0, 0.0), Vec2::new(50.0, 10.0));
/// let steer = AvoidEdges { margin: 40.0, force: 600.0 }.steer(&agent, &area, 0.1);
/// assert!(steer.x < 0.0 && steer.y > 0.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct AvoidEdges {
    /// The push begins this far from an edge.
    pub margin: f32,
    /// The push at the edge itself, in units a second squared. No motor limits it.
    pub force: f32,
}

impl AvoidEdges {
    /// Wide and strong enough to turn an agent that comes at the motor's top speed.
    pub const fn new(motor: &Motor) -> Self {
        Self { margin: motor.max_speed * 11.0 / 15.0, force: motor.max_speed * 14.0 / 3.0 }
    }

    /// The steer that keeps `agent` away from the edges of `area`.
    #[inline]
    pub fn steer(&self, agent: &Agent, area: &Area, dt: f32) -> Vec2 {
        let depth = |clearance: Vec2| (1.0 - clearance / self.margin).max(Vec2::ZERO);
        let inward = depth(agent.position - area.min) - depth(area.max - agent.position);
        let against = agent.heading * inward.dot(agent.heading).min(0.0);
        let bank = unit(inward - against) * against.length();
        let steer = (inward - against * (1.0 - BRAKING) + bank) * (self.force * dt);

        let checked = check_non_negative("margin", self.margin)
            .and(check_non_negative("force", self.force))
            .and(check_non_negative("dt", dt))
            .and(check_vector("steer", steer));
        let is_valid = checked.is_ok() && area.is_valid() && is_measurable(agent.position);
        if is_valid { steer } else { Vec2::ZERO }
    }
}
