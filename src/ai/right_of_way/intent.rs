//! The velocity that a body would take, if those that it goes before were out of its way.

use glam::Vec2;

use super::claim::{Reason, Stance, Standing};
use super::cone::Cone;
use super::encounter::{Encounter, Relation};
use super::making_way::{Yielder, roomiest};
use super::negotiator::{APART, NO_SPEED, NUDGING, Negotiator};
use super::planes::Planes;
use super::solids::NearSolids;
use crate::ai::vector::{direction, limit, unit};
use crate::neighbours::Body;
use crate::orca::HalfPlane;

/// With the right of way, a body still swerves by up to this share of its speed to spare one that
/// moves, and by twice that for one that rests.
const COURTESY: f32 = 0.3;
/// Behind a slower body it leaves a gap of this time, but still aims for this share of its speed, so
/// that a queue fills its gaps. Without that, those in a queue would dart about to pass each other.
const HEADWAY_SECONDS: f32 = 0.15;
const CREEP: f32 = 0.6;
/// One that others slow by coming the other way, in the open, turns right by up to this many radians.
/// So a jam becomes a roundabout.
const KEEPING_RIGHT: f32 = 0.6;
/// It steps off, or backs out of a corner, at this share of its top speed.
const STEPPING_SPEED: f32 = 0.5;
/// A body with a turn rate slows in place of a dodge whose cosine is below this, and takes this long
/// to change its mind.
const SHARP_DODGE: f32 = 0.8;
const STEADYING_SECONDS: f32 = 0.3;

pub struct Intent {
    pub velocity: Vec2,
    /// What it aimed for, after any step aside.
    pub aim: Vec2,
    /// The body that it yields to most.
    pub yields_to: Option<(u32, Reason)>,
}

/// The body that has changed the velocity most.
struct Worst(f32, Option<(u32, Reason)>);

impl Worst {
    #[inline]
    fn note(&mut self, change: f32, id: u32, reason: Reason) {
        if change > self.0 {
            *self = Self(change, Some((id, reason)));
        }
    }
}

impl Negotiator<'_> {
    /// Leaves in `planes` those that shaped it: of solids, of the asker, of those that go first, and
    /// then of courtesy.
    pub(super) fn intend(
        &self,
        (body, own): (&Body, &Stance),
        solids: &NearSolids,
        encounters: &[Encounter],
        planes: &mut Planes,
    ) -> Intent {
        let mut worst = Worst(self.max_speed * NO_SPEED, None);
        let mut aim = self.aim((body, own), solids, encounters, &mut worst) + solids.escape;
        let has_place = own.claim.standing <= Standing::Returning;
        let asker = encounters.iter().find(|it| it.relation == Relation::Asker).zip(own.request);
        let asked = asker.map(|(it, request)| {
            let yielder =
                Yielder { body, preferred: aim, solids, max_speed: self.max_speed, has_place };
            let cone = Cone { velocity: self.stance(it.id).intent, ..it.cone };
            let (aside, plane) = match request.is_nudge {
                true => yielder.give(&Cone { horizon: cone.horizon * NUDGING, ..cone }),
                false => yielder.clear_lane(&cone),
            };
            let reason = if request.is_nudge && request.depth == 0 {
                Reason::Queues
            } else {
                self.reason_to_yield(&request.claim)
            };
            let change = aside.distance(std::mem::replace(&mut aim, aside));
            (plane, change, it.id, reason)
        });
        planes.reset(aim, self.max_speed);
        solids.planes.iter().for_each(|&it| planes.add_firm(it));
        if own.claim.standing != Standing::Holding {
            self.keep_off(encounters, planes, &mut worst);
            if let Some((plane, change, id, reason)) = asked {
                worst.note(planes.add(plane) + change, id, reason);
            }
            self.yield_to_all((body, own), aim, encounters, planes, &mut worst);
            self.spare(encounters, planes);
        }
        let velocity = match self.turn_rate {
            Some(_) => self.steadied((body, own), aim, solids, planes),
            None => planes.velocity(),
        };
        Intent { velocity, aim, yields_to: worst.1 }
    }

    fn aim(
        &self,
        (body, own): (&Body, &Stance),
        solids: &NearSolids,
        encounters: &[Encounter],
        worst: &mut Worst,
    ) -> Vec2 {
        if let Some(step) = own.patience.step() {
            let way = if own.patience.is_cornered() {
                roomiest(body, own.intent.normalize_or(step), solids)
            } else {
                step
            };
            return way * self.max_speed * STEPPING_SPEED;
        }
        let (way, full) = (unit(body.preferred), body.preferred.length());
        let mut speed = full;
        for it in encounters.iter().filter(|it| it.relation == Relation::Yields(Reason::Queues)) {
            let Cone { offset, distance, reach, velocity, .. } = it.cone;
            if offset.dot(way) > 0.0 && offset.perp_dot(way).abs() < reach {
                let behind =
                    velocity.dot(way).max(0.0) + (distance - reach).max(0.0) / HEADWAY_SECONDS;
                worst.note(full - behind, it.id, Reason::Queues);
                speed = speed.min(behind.max(full * CREEP));
            }
        }
        let is_opposed = |it: &Encounter| {
            let theirs = self.stance(it.id);
            it.cone.offset.dot(way) > 0.0
                && theirs.way.dot(way) < 0.0
                && theirs.claim.is_level_with(&own.claim)
        };
        let turn = KEEPING_RIGHT * own.patience.slowing();
        let is_in_open = own.claim.standing == Standing::Travelling && solids.is_empty();
        if turn > 0.0 && is_in_open && encounters.iter().any(is_opposed) {
            return direction(-turn).rotate(way) * speed;
        }
        if speed < full { way * speed } else { body.preferred }
    }

    /// Those that will not move are as solids. It parts from any that it overlaps.
    fn keep_off(&self, encounters: &[Encounter], planes: &mut Planes, worst: &mut Worst) {
        for it in encounters {
            let Cone { offset, distance, .. } = it.cone;
            if it.relation == Relation::GoesRound(Reason::WillNotMove) {
                let offset_speed = (it.radii * APART - distance) / self.wall_horizon;
                let change =
                    planes.add(HalfPlane { normal: -offset / distance, offset: offset_speed });
                worst.note(change, it.id, Reason::WillNotMove);
            } else if distance < it.radii {
                planes.add(Cone { velocity: Vec2::ZERO, ..it.cone }.side_plane(1.0));
            }
        }
    }

    fn yield_to_all(
        &self,
        (body, own): (&Body, &Stance),
        aim: Vec2,
        encounters: &[Encounter],
        planes: &mut Planes,
        worst: &mut Worst,
    ) {
        let usual = (aim + body.velocity) * 0.5;
        for &Encounter { id, ref cone, relation, .. } in encounters {
            match (relation, own.claim.standing) {
                // One that has a place moves for a request alone, or it would be swept along.
                (Relation::Yields(_) | Relation::Shares, Standing::Resting) => {}
                (Relation::Yields(reason), Standing::Returning) => {
                    let plane = cone.pushing_plane();
                    worst.note(
                        planes.add(HalfPlane { offset: plane.offset.min(0.0), ..plane }),
                        id,
                        reason,
                    );
                }
                (Relation::Yields(reason), _) => {
                    worst.note(planes.add(cone.nearest_plane(usual)), id, reason)
                }
                (Relation::Shares, _) => {
                    let plane = shared(cone.nearest_plane(usual), body.velocity, 0.5);
                    worst.note(planes.add(plane), id, Reason::TakesTurns);
                }
                (Relation::GoesRound(reason), _) if cone.contains(aim) => {
                    let (plane, onward) =
                        (cone.side_plane(cone.side_of(usual)), aim.length_squared() * 0.5);
                    match reason {
                        Reason::WillNotMove => planes.add_if(plane, |it| it.dot(aim) > onward),
                        _ => worst.note(planes.add(plane), id, reason),
                    }
                }
                _ => {}
            }
        }
    }

    /// It does a part of the avoiding for those of its own priority that it goes before, if that is cheap.
    fn spare(&self, encounters: &[Encounter], planes: &mut Planes) {
        let (own_way, most) = (planes.velocity(), planes.velocity().length() * COURTESY);
        for Encounter { id, cone, .. } in
            encounters.iter().filter(|it| it.relation == Relation::GoesFirst)
        {
            let theirs = &self.stance(*id).claim;
            if theirs.priority >= self.priority && cone.contains(planes.velocity()) {
                let share = if theirs.standing <= Standing::Returning { 1.0 } else { 0.5 };
                let plane = shared(cone.side_plane(cone.side_of(own_way)), own_way, share);
                planes.add_if(plane, |it| it.distance(own_way) < most * share * 2.0);
            }
        }
    }

    /// A body with a turn rate would spend all its time in turning, if it followed each dodge.
    fn steadied(
        &self,
        (body, own): (&Body, &Stance),
        aim: Vec2,
        solids: &NearSolids,
        planes: &Planes,
    ) -> Vec2 {
        let (mut best, is_asked) = (planes.velocity(), own.request.is_some());
        if !is_asked && best == limit(body.preferred, self.max_speed) {
            return best;
        }
        // Enough to say which way to face.
        let least = self.max_speed * NO_SPEED * 0.5;
        let along_walls = solids
            .planes
            .iter()
            .fold(aim, |it, plane| it + plane.normal * plane.violation(it).max(0.0));
        let way = unit(along_walls);
        if !is_asked
            && own.patience.step().is_none()
            && way != Vec2::ZERO
            && unit(best).dot(way) < SHARP_DODGE
        {
            best = way * planes.reach_along(way, along_walls.length()).max(least);
        }
        let steadied = own.intent.lerp(best, (self.dt / STEADYING_SECONDS).min(1.0));
        if best == Vec2::ZERO && !is_asked {
            best
        } else {
            limit(steadied, best.length().max(least))
        }
    }
}

/// `plane`, for a body that has `velocity` and does only a `share` of the avoiding.
#[inline]
fn shared(plane: HalfPlane, velocity: Vec2, share: f32) -> HalfPlane {
    HalfPlane { offset: plane.offset - plane.violation(velocity) * (1.0 - share), ..plane }
}
