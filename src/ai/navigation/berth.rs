//! How wide an agent goes round its next bend.
//!
//! Every shortest route grazes the same corner, so a crowd would file past that one by one, however
//! wide the gate. So one that queues goes parallel to the one in front, as far as there is room.

use glam::Vec2;

use super::course::is_clear;
use crate::ai::vector::unit;
use crate::world::World;

/// An agent keeps its berth for this long after it has been slowed.
const KEEPING_SECONDS: f32 = 6.0;
/// It does so within this many radii of the bend.
const REACH_RADII: f32 = 150.0;
/// It looks this many radii for room beside the bend, and uses half of what is more than a door has.
const LOOK_RADII: f32 = 80.0;
const DOOR_RADII: f32 = 5.0;
/// The sine of the most that it turns away from the bend.
const MAX_SWERVE: f32 = 0.9;

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Berth {
    /// To the left of the bend.
    width: f32,
    /// For which it still keeps that.
    seconds: f32,
}

impl Berth {
    pub fn pass_time(&mut self, is_slowed: bool, dt: f32) {
        self.seconds = if is_slowed { KEEPING_SECONDS } else { (self.seconds - dt).max(0.0) };
    }

    /// For a body that has `bends` still to come. `lead` is the way of the one that it queues behind, or zero.
    pub fn choose(&mut self, (at, radius): (Vec2, f32), lead: Vec2, bends: &[Vec2], world: &World) {
        let old = std::mem::take(&mut self.width);
        let (&[bend, after, ..], true) = (bends, self.seconds > 0.0) else { return };
        let (way, distance) = (unit(bend - at), bend.distance(at));
        let side = -way.perp_dot(after - bend).signum();
        let wanted = (old * side).max(way.perp_dot(lead) * side * distance);
        if wanted <= 0.0 || distance > radius * REACH_RADII {
            return;
        }
        let look = (wanted * 2.0 + radius * DOOR_RADII).min(radius * LOOK_RADII);
        let hit = world.first_in_way(world.space().place(bend), way.perp() * side, look, radius);
        self.width = (hit.map_or(look, |it| it.0) - radius * DOOR_RADII).max(0.0) * 0.5 * side;
        if self.width != 0.0 && !is_clear(world, [at, self.aim(at, bend)], radius, f32::MAX) {
            self.width = 0.0;
        }
    }

    /// What it makes for in place of `bend`. The line to that passes the bend at its width.
    #[inline]
    pub fn aim(&self, at: Vec2, bend: Vec2) -> Vec2 {
        if self.width == 0.0 {
            return bend;
        }
        let distance = at.distance(bend).max(f32::MIN_POSITIVE);
        let sine = (self.width / distance).clamp(-MAX_SWERVE, MAX_SWERVE);
        at + Vec2::new((1.0 - sine * sine).sqrt(), sine).rotate(bend - at)
    }
}
