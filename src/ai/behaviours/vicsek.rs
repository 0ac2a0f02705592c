use glam::Vec2;

use crate::ai::error::{check_non_negative, check_range};
use crate::ai::vector::direction;
use crate::{Agent, Motor};

/// The model of Vicsek, Czirók, Ben-Jacob, Cohen and Shochet (1995): go at one speed, the way that
/// the agents nearby go on average, with a random error.
///
/// It has no separation and no cohesion. Yet below a critical noise the whole crowd picks one
/// direction, as the spins of a magnet do. In the paper an agent turns at once, so give it a motor
/// whose force is infinite.
///
/// ```
/// use steerlab::behaviours::Vicsek;
/// use steerlab::{Agent, Motor, Vec2};
///
/// let (motor, dt) = (Motor::new(10.0, f32::INFINITY), 1.0 / 60.0);
/// let mut east = Agent::new(0, Vec2::ZERO, Vec2::X * 10.0);
/// let north = Agent::new(1, Vec2::ONE, Vec2::Y * 10.0);
///
/// let mean = Vicsek::mean_heading(&east, [&north]);
/// east.advance(Vicsek { noise: 0.0 }.steer(&east, mean, 0.5, &motor, dt), &motor, dt)?;
/// assert!(east.velocity.abs_diff_eq(Vec2::splat(7.071), 0.001));
/// # Ok::<(), steerlab::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Vicsek {
    /// The width of the range that the error is drawn from, in radians. At 2π it hides all else.
    pub noise: f32,
}

impl Vicsek {
    /// The mean heading of the agent and its neighbours, or its own if they cancel out. It counts
    /// once, whether or not it is among them.
    #[inline]
    pub fn mean_heading<'a>(
        agent: &Agent,
        neighbours: impl IntoIterator<Item = &'a Agent>,
    ) -> Vec2 {
        let others = neighbours.into_iter().filter(|other| other.id != agent.id);
        others.fold(agent.heading, |sum, other| sum + other.heading).normalize_or(agent.heading)
    }

    /// The steer toward full speed along `mean_heading`, turned by the error. Give each agent a
    /// fresh `random` number from 0 to 1 in each step.
    #[inline]
    pub fn steer(
        &self,
        agent: &Agent,
        mean_heading: Vec2,
        random: f32,
        motor: &Motor,
        dt: f32,
    ) -> Vec2 {
        if check_non_negative("noise", self.noise)
            .and(check_range("random", random, 0.0, 1.0))
            .is_err()
        {
            return Vec2::ZERO;
        }
        motor.steer_along(agent.velocity, self.with_error(mean_heading, random), dt)
    }

    #[inline]
    pub(crate) fn with_error(&self, heading: Vec2, random: f32) -> Vec2 {
        heading.rotate(self.error(random))
    }

    /// The unit vector at the angle to turn by.
    #[inline]
    pub(crate) fn error(&self, random: f32) -> Vec2 {
        direction((random - 0.5) * self.noise)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_agent_counts_once_and_speeds_do_not_count() {
        let agents = [Vec2::X, Vec2::Y * 50.0, Vec2::NEG_X];
        let [east, north, west] =
            [0, 1, 2].map(|id| Agent::new(id, Vec2::ZERO, agents[id as usize]));
        assert_eq!(Vicsek::mean_heading(&east, [&east, &north]), Vec2::ONE.normalize());
        assert_eq!(Vicsek::mean_heading(&east, [&west]), Vec2::X);
    }

    #[test]
    fn the_error_is_at_most_half_of_the_noise_each_way() {
        let (agent, motor) = (Agent::new(0, Vec2::ZERO, Vec2::X), Motor::new(3.0, f32::INFINITY));
        for (random, angle) in [(0.0, -1.0), (0.5, 0.0), (1.0, 1.0)] {
            let steer = Vicsek { noise: 2.0 }.steer(&agent, Vec2::X, random, &motor, 0.1);
            assert!((agent.velocity + steer).abs_diff_eq(Vec2::from_angle(angle) * 3.0, 1e-6));
        }
        assert_eq!(Vicsek { noise: f32::NAN }.steer(&agent, Vec2::X, 0.5, &motor, 0.1), Vec2::ZERO);
    }
}
