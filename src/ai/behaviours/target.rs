//! How a behaviour is told where something is.

use glam::Vec2;

/// A place that a behaviour steers by: a point in the world, or an [`Offset`] from the agent.
pub trait Target: Copy {
    /// The vector to the target from an agent at `position`.
    fn offset_from(self, position: Vec2) -> Vec2;
}

/// A point in the world.
impl Target for Vec2 {
    #[inline]
    fn offset_from(self, position: Vec2) -> Vec2 {
        self - position
    }
}

/// A target given as the vector to it from the agent. Use it in a space that wraps, where the
/// shortest way may cross the seam.
///
/// ```
/// use steerlab::behaviours::{Offset, seek};
/// use steerlab::{Agent, Edges, Motor, Space, Vec2};
///
/// let space = Space::centred(Vec2::splat(1000.0), Edges::Wrap)?;
/// let agent = Agent::new(0, Vec2::new(490.0, 0.0), Vec2::ZERO);
/// let target = Offset(space.offset(agent.position, Vec2::new(-490.0, 0.0)));
/// assert!(seek(&agent, target, &Motor::default(), 0.1).x > 0.0);
/// # Ok::<(), steerlab::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Offset(pub Vec2);

impl Target for Offset {
    #[inline]
    fn offset_from(self, _: Vec2) -> Vec2 {
        self.0
    }
}
