//! One agent in one frame.

use glam::{DVec2, Vec2};

use super::rows::StatedMotion;
use crate::scenes::Placement;

/// Rows that are not in frame order have to be held in memory.
pub(super) const MAX_UNORDERED_ROWS: usize = 50_000_000;

#[derive(Clone)]
pub struct Sighting<Extra> {
    /// From 0, in the order of the file's ids.
    pub agent: u32,
    pub position: DVec2,
    pub(super) motion: StatedMotion,
    /// Where it is in the file, for an error.
    pub line: usize,
    /// What the caller has read from other columns.
    pub extra: Extra,
}

impl<Extra> Sighting<Extra> {
    /// Per second. `None` for an agent that is seen only once, and not said to move.
    pub fn velocity(&self) -> Option<Vec2> {
        match self.motion {
            StatedMotion::Velocity(velocity) => Some(velocity),
            _ => None,
        }
    }

    /// At rest, if its velocity is not known.
    pub fn placement(&self) -> Placement {
        Placement {
            position: self.position.as_vec2(),
            velocity: self.velocity().unwrap_or_default(),
        }
    }
}
