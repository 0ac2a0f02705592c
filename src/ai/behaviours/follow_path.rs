use glam::Vec2;

use super::arrive::arriving_velocity;
use crate::ai::error::{check_non_negative, check_range};
use crate::ai::vector::unit;
use crate::world::{Path, PathProgress};
use crate::{Agent, Motor};

/// The share of its force that an agent plans to stop with, at the end of a path.
const STOPPING_SHARE: f32 = 0.85;

/// Path following: head for a point that is kept a little ahead on the path, and slow down in time
/// for bends. At the end of an open path the agent stops, and on an empty one it brakes.
///
/// The agent remembers its [`PathProgress`]. Looking for the nearest part of the path in every step
/// would jump to the wrong part wherever two parts are close.
///
/// ```
/// use steerlab::behaviours::FollowPath;
/// use steerlab::world::Path;
/// use steerlab::{Agent, Motor, Vec2};
///
/// let (motor, dt, end) = (Motor::new(200.0, 900.0), 1.0 / 60.0, Vec2::new(300.0, 200.0));
/// let path = Path::new(&[Vec2::ZERO, Vec2::new(300.0, 0.0), end], false, 20.0)?;
/// let follow = FollowPath { force: motor.max_force, lane: 0.0 };
///
/// let mut agent = Agent::new(0, Vec2::ZERO, Vec2::ZERO);
/// let mut progress = path.join(agent.position);
/// for _ in 0..300 {
///     progress = path.advance(progress, agent.position, agent.velocity.length() * dt);
///     agent.advance(follow.steer(&agent, &path, progress, &motor, dt), &motor, dt)?;
///     assert!(agent.position.x < 320.0);
/// }
/// assert!(agent.position.distance(end) < 0.1);
/// # Ok::<(), steerlab::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct FollowPath {
    /// The force that the agent counts on for bends. Usually it is the motor's `max_force`.
    pub force: f32,
    /// How far to the left of the line it keeps, as a share of the path's radius, from −1 to 1.
    pub lane: f32,
}

impl FollowPath {
    /// The steer that takes `agent` along `path`.
    #[inline]
    pub fn steer(
        &self,
        agent: &Agent,
        path: &Path,
        progress: PathProgress,
        motor: &Motor,
        dt: f32,
    ) -> Vec2 {
        let checked =
            check_non_negative("force", self.force).and(check_range("lane", self.lane, -1.0, 1.0));
        if checked.and(agent.check()).is_err() {
            return Vec2::ZERO;
        }
        let desired = self.desired_velocity(agent, path, progress, motor.max_speed, dt);
        motor.steer(agent.velocity, desired, dt)
    }

    #[inline]
    pub(crate) fn desired_velocity(
        &self,
        agent: &Agent,
        path: &Path,
        progress: PathProgress,
        max_speed: f32,
        dt: f32,
    ) -> Vec2 {
        let Some(place) = path.place(progress) else { return Vec2::ZERO };
        if place.way == Vec2::ZERO {
            let to_end = place.point - agent.position;
            return arriving_velocity(to_end, self.force * STOPPING_SHARE, max_speed, dt);
        }
        let left = place.way.perp();
        let to_aim = place.point + left * (self.lane * path.radius()) - agent.position;
        // An agent that is still far from the path need not creep toward a bend in it.
        let far = (to_aim.length() - 2.0 * path.radius()).max(0.0);
        let speed = (self.force * (place.limit + far)).sqrt().min(max_speed);
        let desired = unit(to_aim) * speed;
        // It nears the line no faster than half of its force can stop from, or it would weave.
        let (sideways, most) = (desired.dot(left), (self.force * to_aim.dot(left).abs()).sqrt());
        let excess = sideways - sideways.max(-most).min(most);
        desired - left * excess
    }
}
