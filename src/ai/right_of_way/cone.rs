//! The velocities with which one body would run into another, and the half-planes that keep it out.

use glam::Vec2;

use crate::orca::HalfPlane;

/// Two bodies that are too near are parted within this time.
const PARTING_SECONDS: f32 = 0.15;

/// A velocity obstacle.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cone {
    /// From the body to the other.
    pub offset: Vec2,
    pub distance: f32,
    /// How far apart their centres should stay.
    pub reach: f32,
    /// The other's.
    pub velocity: Vec2,
    pub horizon: f32,
}

impl Cone {
    /// Whether a body with `velocity` comes within reach, and nearer than now, inside the horizon.
    #[inline]
    pub fn contains(&self, velocity: Vec2) -> bool {
        let closing = velocity - self.velocity;
        let ahead = closing.dot(self.offset);
        ahead > 0.0 && {
            let seconds = (ahead / closing.length_squared()).min(self.horizon);
            (self.offset - closing * seconds).length_squared() < self.reach * self.reach
        }
    }

    /// The half-plane that touches it nearest to `velocity`. The body may slow down or turn.
    #[inline]
    pub fn nearest_plane(&self, velocity: Vec2) -> HalfPlane {
        let from_tip = velocity - self.velocity - self.offset / self.horizon;
        let ahead = from_tip.dot(self.offset);
        let is_at_tip =
            ahead < 0.0 && ahead * ahead > self.reach * self.reach * from_tip.length_squared();
        if !is_at_tip || self.distance <= self.reach {
            return self.side_plane(self.offset.perp_dot(from_tip).signum());
        }
        let normal = from_tip.normalize_or(-self.offset / self.distance);
        let tip = self.velocity + (self.offset + normal * self.reach) / self.horizon;
        HalfPlane { normal, offset: tip.dot(normal) }
    }

    /// The one in which the gap closes no sooner than the horizon. It moves a body least.
    #[inline]
    pub fn pushing_plane(&self) -> HalfPlane {
        let (normal, gap) = (-self.offset / self.distance, (self.distance - self.reach).max(0.0));
        HalfPlane { normal, offset: self.velocity.dot(normal) - gap / self.horizon }
    }

    /// That of passing the other on the left, for a `side` of 1, or on the right, for −1.
    #[inline]
    pub fn side_plane(&self, side: f32) -> HalfPlane {
        let Self { offset, distance, reach, velocity, .. } = *self;
        if distance <= reach {
            let normal = -offset / distance;
            return HalfPlane {
                normal,
                offset: velocity.dot(normal) + (reach - distance) / PARTING_SECONDS,
            };
        }
        let tangent = (distance * distance - reach * reach).sqrt();
        let normal = (offset.perp() * tangent * side - offset * reach) / (distance * distance);
        HalfPlane { normal, offset: velocity.dot(normal) }
    }

    /// The side on which a body with `velocity` would pass. Head on, it keeps right.
    #[inline]
    pub fn side_of(&self, velocity: Vec2) -> f32 {
        if self.offset.perp_dot(velocity - self.velocity) > 0.0 { 1.0 } else { -1.0 }
    }
}
