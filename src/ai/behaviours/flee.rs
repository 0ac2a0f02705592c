use glam::Vec2;

use super::target::Target;
use crate::ai::error::check_non_negative;
use crate::ai::vector::{SAME_POINT, is_measurable, unit};
use crate::{Agent, Area, Motor};

/// Flee: steer for full speed, straight away from the threat.
///
/// An agent that is on the threat takes its [fallback direction](Agent::fallback_direction). Flee
/// has no range: to give it one, call it only while the threat is near.
///
/// ```
/// use steerlab::behaviours::flee;
/// use steerlab::{Agent, Motor, Vec2};
///
/// let agent = Agent::new(0, Vec2::ZERO, Vec2::ZERO);
/// let steer = flee(&agent, Vec2::new(30.0, 0.0), &Motor::new(100.0, 40.0), 0.25);
/// assert_eq!(steer, Vec2::new(-10.0, 0.0));
/// ```
#[inline]
pub fn flee(agent: &Agent, threat: impl Target, motor: &Motor, dt: f32) -> Vec2 {
    let to_threat = threat.offset_from(agent.position);
    if !is_measurable(to_threat) {
        return Vec2::ZERO;
    }
    motor.steer_along(agent.velocity, escape_direction(agent, to_threat), dt)
}

/// How much an agent prefers the way that it is going, as a share of the look-ahead. Without it,
/// one between two equal ways out would dither.
const COMMITMENT: f32 = 0.1;

/// Flee among walls: where straight away leads into one, run along it instead.
///
/// It compares where it would be after `look_ahead` straight away from the threat, and along each
/// axis, and takes the place that is furthest from the threat.
///
/// ```
/// use steerlab::behaviours::flee_within;
/// use steerlab::{Agent, Area, Motor, Vec2};
///
/// let room = Area { min: Vec2::ZERO, max: Vec2::splat(800.0) };
/// let cornered = Agent::new(0, Vec2::ZERO, Vec2::ZERO);
/// let threat = Vec2::new(40.0, 60.0);
/// let steer = flee_within(&cornered, threat, &room, 300.0, &Motor::new(100.0, 40.0), 0.25);
/// assert_eq!(steer, Vec2::new(10.0, 0.0));
/// ```
#[inline]
pub fn flee_within(
    agent: &Agent,
    threat: impl Target,
    area: &Area,
    look_ahead: f32,
    motor: &Motor,
    dt: f32,
) -> Vec2 {
    let to_threat = threat.offset_from(agent.position);
    let is_valid = check_non_negative("look_ahead", look_ahead).is_ok() && area.is_valid();
    if !is_valid || !is_measurable(to_threat) {
        return Vec2::ZERO;
    }
    motor.steer_along(agent.velocity, escape_within(agent, to_threat, area, look_ahead), dt)
}

/// The unit vector that [`flee_within`] steers along.
#[inline]
pub(crate) fn escape_within(agent: &Agent, to_threat: Vec2, area: &Area, look_ahead: f32) -> Vec2 {
    let away = escape_direction(agent, to_threat);
    if area.contains(agent.position + away * look_ahead) {
        return away;
    }
    let worth = |run: &Vec2| run.distance(to_threat) + run.dot(agent.heading) * COMMITMENT;
    let runs = [away, Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
        .map(|way| area.clamp(agent.position + way * look_ahead) - agent.position);
    let best = runs.into_iter().max_by(|a, b| worth(a).total_cmp(&worth(b)));
    best.map_or(away, unit)
}

#[inline]
pub(crate) fn escape_direction(agent: &Agent, to_threat: Vec2) -> Vec2 {
    let is_on_threat = to_threat.length() < SAME_POINT;
    if is_on_threat { agent.fallback_direction() } else { flee_direction(to_threat) }
}

/// The unit vector away from a threat, or zero on the threat itself.
///
/// ```
/// use steerlab::Vec2;
/// use steerlab::behaviours::flee_direction;
///
/// assert_eq!(flee_direction(Vec2::new(3.0, 4.0)), Vec2::new(-0.6, -0.8));
/// ```
#[inline]
pub fn flee_direction(to_threat: Vec2) -> Vec2 {
    -unit(to_threat)
}
