use glam::Vec2;

use crate::Agent;
use crate::ai::error::{check_non_negative, check_vector};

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
