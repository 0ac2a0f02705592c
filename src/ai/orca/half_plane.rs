//! The velocities that one neighbour, obstacle or wall leaves to a body.

use glam::Vec2;

/// The velocities whose part along `normal` is at least `offset`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct HalfPlane {
    /// A unit vector, which points into the allowed side.
    pub normal: Vec2,
    /// How far its boundary is from zero velocity, along `normal`.
    pub offset: f32,
}

impl HalfPlane {
    /// How far `velocity` is outside it. That is negative for one inside.
    #[inline]
    pub fn violation(&self, velocity: Vec2) -> f32 {
        self.offset - velocity.dot(self.normal)
    }
}
