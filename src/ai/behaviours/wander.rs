use glam::Vec2;

use super::seek::seek;
use super::target::Offset;
use crate::ai::error::{Error, check_non_negative, check_range};
use crate::{Agent, Motor};

/// `jitter` is stated for steps of this rate.
const STEPS_PER_SECOND: f32 = 60.0;

/// Wander: seek a point that slides at random round a circle ahead of the agent.
///
/// A fresh random force in every step would average out to a shiver. Here the point moves only a
/// little at a time, so a turn tends to go on, and the path has long curves.
///
/// ```
/// use steerlab::behaviours::Wander;
/// use steerlab::rand::RngExt;
/// use steerlab::{Agent, Motor, Vec2, random};
///
/// let (motor, dt) = (Motor::default(), 1.0 / 60.0);
/// let wander = Wander::new(10.0);
/// let mut rng = random::stream(1, 0, 0, 0);
/// let mut agent = Agent::new(0, Vec2::ZERO, Vec2::X);
/// for _ in 0..600 {
///     agent.advance(wander.steer(&agent, &motor, dt), &motor, dt)?;
///     wander.slide(&mut agent, rng.random(), dt)?;
/// }
/// assert!(agent.velocity.length() > 200.0 && agent.position.y.abs() > 1.0);
/// # Ok::<(), steerlab::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Wander {
    /// From the agent to the circle's centre.
    pub distance: f32,
    /// Of the circle. A larger one gives sharper turns.
    pub radius: f32,
    /// The most that the point slides in 1/60 s, in degrees. At 180 it is drawn anew.
    pub jitter: f32,
}

impl Wander {
    /// Long curves, with the circle in proportion to a body of `radius`.
    pub const fn new(radius: f32) -> Self {
        Self { distance: radius * 12.0, radius: radius * 4.5, jitter: 20.0 }
    }

    /// The steer toward the agent's point on the circle.
    #[inline]
    pub fn steer(&self, agent: &Agent, motor: &Motor, dt: f32) -> Vec2 {
        let sizes = check_non_negative("distance", self.distance)
            .and(check_non_negative("radius", self.radius));
        if sizes.is_err() {
            return Vec2::ZERO;
        }
        seek(agent, Offset(self.offset_to_point(agent)), motor, dt)
    }

    /// Slides the agent's point round the circle. Call it once a step, with a fresh `random` number
    /// from 0 to 1.
    ///
    /// The slide grows with the square root of `dt`, as a random walk does, so paths curve alike at
    /// any frame rate.
    ///
    /// # Errors
    /// If `jitter`, `random` or `dt` is a bad number.
    #[inline]
    pub fn slide(&self, agent: &mut Agent, random: f32, dt: f32) -> Result<(), Error> {
        check_non_negative("jitter", self.jitter)?;
        check_range("random", random, 0.0, 1.0)?;
        check_non_negative("dt", dt)?;
        agent.wander_angle = agent.wander_angle.turned((random * 2.0 - 1.0) * self.max_slide(dt));
        Ok(())
    }

    /// The most that the point slides in a step of `dt` seconds, in degrees.
    #[inline]
    pub fn max_slide(&self, dt: f32) -> f32 {
        self.jitter * (STEPS_PER_SECOND * dt).sqrt()
    }

    /// From the agent to the circle's centre, for drawing it.
    #[inline]
    pub fn offset_to_centre(&self, agent: &Agent) -> Vec2 {
        agent.heading * self.distance
    }

    /// From the agent to the point that it seeks. The angle is measured from the heading, so no
    /// compass direction is favoured.
    #[inline]
    pub fn offset_to_point(&self, agent: &Agent) -> Vec2 {
        let on_circle = agent.heading.rotate(agent.wander_angle.direction());
        self.offset_to_centre(agent) + on_circle * self.radius
    }
}
