//! Where a body goes to get out of another's way.

use glam::Vec2;

use super::cone::Cone;
use super::solids::NearSolids;
use crate::ai::vector::unit;
use crate::neighbours::Body;
use crate::orca::HalfPlane;

/// It is out of a lane at this share of the gap that it would like. One that swerves for it leaves
/// just the whole gap, and rounding must not decide that.
const CLEAR: f32 = 0.98;
/// It means to be out of the way within this share of the time that it has.
const HURRY: f32 = 0.6;
/// And it plans for no less time than this.
const LEAST_SECONDS: f32 = 0.1;
/// It steps aside at no less than this share of the other's speed, or the last of the step would crawl.
const LEAST_SPEED: f32 = 0.15;
/// It looks this many radii for a way back, and counts as this much of its size, so that it can slide
/// along a wall.
const RETREAT_RADII: f32 = 3.0;
const RETREAT_SIZE: f32 = 0.7;
/// A twelfth of a turn.
const TURN: Vec2 = Vec2::new(0.866_025_4, 0.5);

/// A body that has been asked to make way. Each answer is the velocity to aim for in place of the
/// preferred one, and a half-plane to keep in. Each cone has the velocity that the asker intends.
pub struct Yielder<'a> {
    pub body: &'a Body,
    pub preferred: Vec2,
    pub solids: &'a NearSolids,
    pub max_speed: f32,
    /// Whether it has a place that it should stay near, and so must not run ahead of the asker.
    pub has_place: bool,
}

impl Yielder<'_> {
    /// It moves no more than keeps the gap from closing.
    pub fn give(&self, cone: &Cone) -> (Vec2, HalfPlane) {
        let (plane, Body { position, radius, .. }) = (cone.pushing_plane(), *self.body);
        let is_pinned = || self.solids.room(position, plane.normal, radius, radius) < radius * 0.2;
        if plane.offset > 0.0 && is_pinned() {
            return (self.retreat(cone) * plane.offset, plane);
        }
        (self.preferred, plane)
    }

    /// It steps out of the lane that the asker is coming along, or if there is no room, goes back.
    pub fn clear_lane(&self, cone: &Cone) -> (Vec2, HalfPlane) {
        let (&Self { body, preferred, has_place, .. }, speed) = (self, cone.velocity.length());
        let (way, left) = (unit(cone.velocity), unit(cone.velocity).perp());
        let (ahead, across) = (-cone.offset.dot(way), -cone.offset.dot(left));
        if ahead <= 0.0 || across.abs() >= cone.reach * CLEAR {
            let outside = HalfPlane { normal: left * across.signum(), offset: 0.0 };
            return (preferred, if has_place { outside } else { cone.nearest_plane(preferred) });
        }
        let closing = (speed - body.velocity.dot(way)).max(speed * 0.25);
        let seconds = ((ahead - cone.reach) / closing).clamp(0.0, cone.horizon);
        let nearer = if across + body.velocity.dot(left) * seconds > 0.0 { 1.0 } else { -1.0 };
        let step = |side: f32| cone.reach - across * side;
        // It needs room only to clear the other's body, and not the gap that it would like as well.
        let has_room = |&side: &f32| {
            let needed = step(side) - cone.reach * 0.1;
            self.solids.room(body.position, left * side, body.radius, needed) >= needed
        };
        // It cannot cross in front of one that it touches.
        let sides = if ahead > cone.reach * 0.7 { &[nearer, -nearer][..] } else { &[nearer] };
        let Some(side) = sides.iter().copied().find(has_room) else {
            let plane = Cone { reach: cone.distance.max(cone.reach), ..*cone }.side_plane(1.0);
            return (self.retreat(cone) * speed.min(self.max_speed), plane);
        };
        let sideways = step(side) / (seconds * HURRY).max(LEAST_SECONDS);
        let sideways =
            sideways.max(speed * LEAST_SPEED).max(preferred.dot(left) * side).min(self.max_speed);
        if has_place {
            return (left * side * sideways, HalfPlane { normal: left * side, offset: sideways });
        }
        // Seen from this body, the other's left is on the right.
        (way * preferred.dot(way) + left * side * sideways, cone.side_plane(-side))
    }

    /// The direction with most room, of those that do not lead toward the asker.
    fn retreat(&self, cone: &Cone) -> Vec2 {
        let (away, way) = (-cone.offset / cone.distance, unit(cone.velocity));
        best_way(self.body, -away.perp(), 7, self.solids, |it| 3.0 + it.dot(way) + it.dot(away))
    }
}

/// The direction with most room. Of several with as much, the nearest to `way`.
pub fn roomiest(body: &Body, way: Vec2, solids: &NearSolids) -> Vec2 {
    best_way(body, way, 12, solids, |it| 3.0 + it.dot(way))
}

/// It tries `count` directions, anticlockwise from `first`.
fn best_way(
    body: &Body,
    first: Vec2,
    count: usize,
    solids: &NearSolids,
    worth: impl Fn(Vec2) -> f32,
) -> Vec2 {
    let ways = std::iter::successors(Some(first), |&it| Some(TURN.rotate(it))).take(count);
    let room = |it| {
        solids.room(body.position, it, body.radius * RETREAT_SIZE, body.radius * RETREAT_RADII)
    };
    let scored = ways.map(|it| (room(it) * worth(it), it));
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(first, |(_, it)| it)
}
