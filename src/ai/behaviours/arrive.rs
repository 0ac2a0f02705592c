use glam::Vec2;

use super::target::Target;
use crate::ai::error::check_non_negative;
use crate::ai::vector::{is_measurable, limit, unit};
use crate::{Agent, Motor};

/// Arrive: seek, but inside the slowing radius ask for a speed in proportion to the distance.
///
/// The gap then shrinks by the same share in every step, and the target is never passed. That
/// takes a `max_force` of `max_speed² / slowing_radius` at the rim. With under half of that, an
/// agent at full speed overshoots.
///
/// ```
/// use steerlab::behaviours::Arrive;
/// use steerlab::{Agent, Motor, Vec2};
///
/// let (motor, dt) = (Motor::new(100.0, 200.0), 1.0 / 60.0);
/// let arrive = Arrive::new(&motor);
/// let target = Vec2::new(200.0, 0.0);
/// let mut agent = Agent::new(0, Vec2::ZERO, Vec2::ZERO);
/// for _ in 0..600 {
///     agent.advance(arrive.steer(&agent, target, &motor, dt), &motor, dt)?;
/// }
/// assert!(agent.position.distance(target) < 0.01 && agent.velocity == Vec2::ZERO);
/// # Ok::<(), steerlab::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Arrive {
    /// Within this distance the agent slows down.
    pub slowing_radius: f32,
    /// Within this distance it brakes to rest.
    pub stop_radius: f32,
}

impl Arrive {
    /// With a slowing radius in which `motor` can stop from its top speed.
    pub fn new(motor: &Motor) -> Self {
        let seconds = (1.5 * motor.max_speed / motor.max_force).clamp(SETTLING_SECONDS, 3600.0);
        let slowing_radius = motor.max_speed * seconds;
        Self { slowing_radius, stop_radius: slowing_radius * 1e-4 }
    }

    /// The steer that brings `agent` to rest on `target`.
    #[inline]
    pub fn steer(&self, agent: &Agent, target: impl Target, motor: &Motor, dt: f32) -> Vec2 {
        let to_target = target.offset_from(agent.position);
        let radii = check_non_negative("slowing_radius", self.slowing_radius)
            .and(check_non_negative("stop_radius", self.stop_radius));
        if radii.is_err() || !is_measurable(to_target) {
            return Vec2::ZERO;
        }
        motor.steer(agent.velocity, self.desired_velocity(to_target, motor.max_speed), dt)
    }

    #[inline]
    pub(crate) fn desired_velocity(&self, to_target: Vec2, max_speed: f32) -> Vec2 {
        let distance = to_target.length();
        let speed = if distance <= self.stop_radius {
            0.0
        } else {
            (max_speed * distance / self.slowing_radius).min(max_speed)
        };
        unit(to_target) * speed
    }
}

/// The last of the distance closes at this rate, so that an agent does not step over its target.
pub(crate) const SETTLING_SECONDS: f32 = 0.08;

/// Arrive with no radius to tune: want the highest speed from which `deceleration` still stops the
/// agent on the target. Keep `deceleration` a little under the motor's `max_force`.
///
/// ```
/// use steerlab::behaviours::arrive_in_time;
/// use steerlab::{Agent, Motor, Vec2};
///
/// let (motor, dt, target) = (Motor::new(900.0, 900.0), 1.0 / 60.0, Vec2::new(1000.0, 0.0));
/// let mut agent = Agent::new(0, Vec2::ZERO, Vec2::new(900.0, 0.0));
/// for _ in 0..180 {
///     agent.advance(arrive_in_time(&agent, target, 800.0, &motor, dt), &motor, dt)?;
///     assert!(agent.position.x <= target.x);
/// }
/// assert!(agent.position.distance(target) < 0.01);
/// # Ok::<(), steerlab::Error>(())
/// ```
#[inline]
pub fn arrive_in_time(
    agent: &Agent,
    target: impl Target,
    deceleration: f32,
    motor: &Motor,
    dt: f32,
) -> Vec2 {
    let to_target = target.offset_from(agent.position);
    if check_non_negative("deceleration", deceleration).is_err() || !is_measurable(to_target) {
        return Vec2::ZERO;
    }
    let desired = arriving_velocity(to_target, deceleration, motor.max_speed, dt);
    motor.steer(agent.velocity, desired, dt)
}

/// The velocity that [`arrive_in_time`] desires.
#[inline]
pub(crate) fn arriving_velocity(
    to_target: Vec2,
    deceleration: f32,
    max_speed: f32,
    dt: f32,
) -> Vec2 {
    unit(to_target) * stopping_speed(to_target.length(), deceleration, dt).min(max_speed)
}

/// The velocity that brings an agent to a point that is `gap` away and moves at `velocity`, and
/// then keeps it there.
#[inline]
pub(crate) fn keep_up(
    gap: Vec2,
    velocity: Vec2,
    deceleration: f32,
    max_speed: f32,
    dt: f32,
) -> Vec2 {
    limit(velocity + arriving_velocity(gap, deceleration, 2.0 * max_speed, dt), max_speed)
}

/// The highest speed from which an agent comes gently to rest in `distance`.
#[inline]
pub(crate) fn stopping_speed(distance: f32, deceleration: f32, dt: f32) -> f32 {
    // Solves distance = speed × lag + speed² / (2 × deceleration), in a form that is exact near 0.
    let lag = SETTLING_SECONDS.max(dt);
    2.0 * distance / (lag + (lag * lag + 2.0 * distance / deceleration).sqrt())
}

/// Brake: steer for no speed at all.
///
/// ```
/// use steerlab::behaviours::brake;
/// use steerlab::{Agent, Motor, Vec2};
///
/// let agent = Agent::new(0, Vec2::ZERO, Vec2::new(80.0, 0.0));
/// assert_eq!(brake(&agent, &Motor::new(100.0, 40.0), 0.25), Vec2::new(-10.0, 0.0));
/// ```
#[inline]
pub fn brake(agent: &Agent, motor: &Motor, dt: f32) -> Vec2 {
    motor.steer(agent.velocity, Vec2::ZERO, dt)
}
