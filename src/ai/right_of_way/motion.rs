//! How a body really moves: as near to its intent as it can, and never into anything.

use glam::Vec2;

use super::encounter::Encounter;
use super::negotiator::{APART, Negotiator};
use super::planes::Planes;
use super::solids::NearSolids;
use crate::ai::vector::{direction, limit, unit};
use crate::neighbours::Body;
use crate::orca::HalfPlane;

/// To dodge or to brake, a body can change its velocity by its top speed in this time, whatever its force.
const DODGING_SECONDS: f32 = 0.15;
/// It eases into a dodge over this time, or those in a crush would shake from step to step.
const EASING_SECONDS: f32 = 0.04;
/// The cosine of the angle from its way at which a body with a turn rate stops, and turns on the spot.
const PIVOT: f32 = 0.75;
/// Below this share of its top speed it stands, since such a velocity's direction is mostly rounding.
const STANDING: f32 = 1e-3;

impl Negotiator<'_> {
    /// Its velocity and heading. It leaves in `planes` those that it never breaks.
    pub(super) fn drive(
        &self,
        (body, heading): (&Body, Vec2),
        intent: Vec2,
        (solids, encounters): (&NearSolids, &[Encounter]),
        planes: &mut Planes,
    ) -> (Vec2, Vec2) {
        let dodging = self.max_force.max(self.max_speed / DODGING_SECONDS);
        let is_free = intent == limit(body.preferred, self.max_speed) && intent != Vec2::ZERO;
        let force = if is_free { self.max_force } else { dodging };
        let is_eased = !is_free && intent != Vec2::ZERO;
        let share = if is_eased { (self.dt / EASING_SECONDS).min(1.0) } else { 1.0 };
        let wanted = body.velocity + limit((intent - body.velocity) * share, force * self.dt);
        // Only turning and slowing may take more than its force.
        let fastest = (body.velocity.length() + self.max_force * self.dt).min(self.max_speed);
        planes.reset(limit(wanted, fastest), self.max_speed);
        solids.planes.iter().for_each(|&it| planes.add_firm(it));
        let braking = (dodging * 0.5).min(self.max_speed / self.dt);
        let far =
            (self.max_speed * self.max_speed / (2.0 * braking)).max(2.0 * self.max_speed * self.dt);
        for Encounter { cone, radii, .. } in encounters {
            let (gap, toward) =
                ((cone.distance - radii * APART).max(0.0), cone.offset / cone.distance);
            if gap > far {
                continue;
            }
            let in_time = (2.0 * braking * gap).sqrt() + cone.velocity.dot(toward).max(0.0);
            let speed = in_time.min(gap * 0.5 / self.dt);
            if speed < self.max_speed {
                planes.add_firm(HalfPlane { normal: -toward, offset: -speed });
            }
        }
        let Some(rate) = self.turn_rate else { return (planes.velocity(), heading) };
        let least = self.max_speed * STANDING;
        let intent = if intent.length() > least { intent } else { Vec2::ZERO };
        let (heading, speed) = turn_toward(heading, intent, rate * self.dt);
        let speed = speed.max(body.velocity.dot(heading) - braking * self.dt).min(fastest);
        let speed = planes.reach_along(heading, speed);
        (if speed > least { heading * speed } else { Vec2::ZERO }, heading)
    }
}

/// For a vehicle that goes only where it faces: its heading after turning by up to `radians` toward
/// `velocity`, and the speed to go at along that.
#[inline]
pub fn turn_toward(heading: Vec2, velocity: Vec2, radians: f32) -> (Vec2, f32) {
    let (heading, way) = (heading.normalize_or(Vec2::X), unit(velocity));
    if way == Vec2::ZERO {
        return (heading, 0.0);
    }
    let angle = libm::atan2f(heading.perp_dot(way), heading.dot(way));
    let turned = if angle.abs() <= radians {
        way
    } else {
        direction(radians.copysign(angle)).rotate(heading)
    };
    (turned, velocity.length() * ((turned.dot(way) - PIVOT) / (1.0 - PIVOT)).clamp(0.0, 1.0))
}
