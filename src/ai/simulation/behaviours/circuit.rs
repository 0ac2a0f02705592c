//! Where a leader goes first, if it starts with no room for its column.

use glam::Vec2;

use crate::ai::behaviours::trail::RING;
use crate::ai::vector::{direction, unit};
use crate::{Agent, Space};

/// The ellipse round the middle of the space on which a new trail is laid, and which way round.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Circuit {
    is_clockwise: bool,
}

impl Circuit {
    /// A leader that joins it aims this far round it, in radians.
    const LEAD: f32 = 0.5;
    /// It has joined once the cosine between its heading and the circuit's is over this.
    const ALIGNED: f32 = 0.7;

    pub(super) fn ahead_of(leader: &Agent, space: &Space) -> Self {
        Self {
            is_clockwise: Self::offset(leader, space).perp_dot(leader.heading / space.size()) < 0.0,
        }
    }

    /// From the middle, in radii of the circuit.
    fn offset(leader: &Agent, space: &Space) -> Vec2 {
        (leader.position - space.area().centre()) / (space.size() * RING)
    }

    fn point(offset: Vec2, space: &Space) -> Vec2 {
        space.area().centre() + offset * space.size() * RING
    }

    fn sense(self) -> f32 {
        if self.is_clockwise { -1.0 } else { 1.0 }
    }

    /// The leader, as if it were on the circuit or inside it, and going round.
    pub(super) fn nearest(self, leader: &Agent, space: &Space) -> Agent {
        let offset = Self::offset(leader, space);
        let heading = unit(offset.normalize_or(Vec2::X).perp() * self.sense() * space.size());
        Agent { position: Self::point(offset.clamp_length_max(1.0), space), heading, ..*leader }
    }

    pub(super) fn aim(self, leader: &Agent, space: &Space) -> Vec2 {
        let outward = Self::offset(leader, space).normalize_or(Vec2::X);
        Self::point(direction(Self::LEAD * self.sense()).rotate(outward), space)
    }

    pub(super) fn is_joined_by(self, leader: &Agent, space: &Space) -> bool {
        Self::offset(leader, space).length() <= 1.0
            && leader.heading.dot(self.nearest(leader, space).heading) > Self::ALIGNED
    }
}
