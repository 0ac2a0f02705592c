use glam::Vec2;

use crate::ai::error::{check_non_negative, check_vector};
use crate::ai::vector::{SAME_POINT, limit, unit};
use crate::{Agent, Space};

/// Personal space: how far to shift an agent after a step of `dt`, so that it is `distance` from
/// the others. Add it to the agent's *position*: no steer is strong enough for agents that meet at
/// speed. Each of a pair shifts by half of their overlap, and velocities are left alone.
///
/// Pass all the agents as they were before the step.
///
/// ```
/// use steerlab::behaviours::personal_space;
/// use steerlab::{Agent, Edges, Space, Vec2};
///
/// let space = Space::centred(Vec2::splat(1000.0), Edges::Bounce)?;
/// let agents = [Agent::new(0, Vec2::ZERO, Vec2::ZERO), Agent::new(1, Vec2::X * 4.0, Vec2::ZERO)];
/// assert_eq!(personal_space(&agents[0], &agents, 10.0, &space, 0.1), Vec2::new(-3.0, 0.0));
/// # Ok::<(), steerlab::Error>(())
/// ```
#[inline]
pub fn personal_space<'a>(
    agent: &Agent,
    others: impl IntoIterator<Item = &'a Agent>,
    distance: f32,
    space: &Space,
    dt: f32,
) -> Vec2 {
    let mut shift = Vec2::ZERO;
    for other in others.into_iter().filter(|other| other.id != agent.id) {
        let away =
            space.offset(other.position, agent.position) + (agent.velocity - other.velocity) * dt;
        let gap = away.length();
        if gap < SAME_POINT.min(distance) {
            shift += unit(agent.fallback_direction() - other.fallback_direction()) * distance * 0.5;
        } else if gap < distance {
            shift += away * ((distance - gap) * 0.5 / gap);
        }
    }
    let checked = check_non_negative("distance", distance).and(check_non_negative("dt", dt));
    // In a heap the shifts add up to far more than is needed.
    match checked.and(check_vector("shift", shift)) {
        Ok(()) => limit(shift, distance * 0.5),
        Err(_) => Vec2::ZERO,
    }
}
