//! One body's step: it meets its neighbours, forms an intent, asks for room, moves, and publishes.

use glam::Vec2;

use super::claim::{Claim, Reason, Request, Stance, Standing};
use super::encounter::Encounter;
use super::intent::Intent;
use super::negotiator::{Errand, Negotiator};
use super::patience::{Attempt, Patience};
use super::planes::Planes;
use super::solids::NearSolids;
use crate::ai::vector::unit;
use crate::neighbours::Body;

/// A body counts as moving above this share of its top speed.
const MOVING: f32 = 0.1;

/// What [`Negotiator::negotiate`] leaves. Keep it, and it allocates nothing.
#[derive(Debug, Default)]
pub struct Outcome {
    pub velocity: Vec2,
    /// Only for a body that has a turn rate.
    pub heading: Vec2,
    pub stance: Stance,
    /// Each with the id of the body that it is made of.
    pub requests: Vec<(u32, Request)>,
    /// What it aimed for, after any step aside.
    pub aim: Vec2,
    /// The half-planes that shaped its intent, and those that it never breaks.
    pub soft: Planes,
    pub firm: Planes,
    solids: NearSolids,
    encounters: Vec<Encounter>,
}

impl Negotiator<'_> {
    /// `others` must have every body that this one could touch within the step.
    pub fn negotiate(
        &self,
        (body, heading): (&Body, Vec2),
        errand: Errand,
        others: &[&Body],
        outcome: &mut Outcome,
    ) {
        let Outcome { requests, soft, firm, solids, encounters, .. } = outcome;
        let own = &self.own_stance(body, errand);
        let reach = body.radius * 2.0 + self.max_speed * self.horizon * 0.5;
        solids.find(body, self.world, reach, self.max_speed, self.wall_horizon.max(self.dt));
        let platoon = self.meet((body, own), errand, others, solids, encounters);
        let intent = self.intend((body, own), solids, encounters, soft);
        self.ask((body.id, own), (errand, intent.velocity), encounters, requests);
        (outcome.velocity, outcome.heading) =
            self.drive((body, heading), intent.velocity, (solids, encounters), firm);

        let (patience, waits_for) = self.review((body, own), (errand, heading), &intent, outcome);
        let claim = self.claim(errand, &patience, platoon);
        let request = own.request.map(|it| Request { seconds: it.seconds - self.dt, ..it });
        outcome.aim = intent.aim;
        outcome.stance = Stance {
            claim,
            distance: if claim.standing == errand.standing {
                errand.distance
            } else {
                claim.distance
            },
            way: if errand.standing.is_under_way() { unit(body.preferred) } else { Vec2::ZERO },
            intent: intent.velocity,
            position: body.position + outcome.velocity * self.dt,
            radius: body.radius,
            horizon: self.horizon,
            request: request.filter(|it| it.seconds > 0.0),
            waits_for,
            patience,
            rested_at: errand.rested_at,
        };
    }

    /// As the others see it, unless it is new or has just come to rest.
    fn own_stance(&self, body: &Body, errand: Errand) -> Stance {
        let mut own @ Stance { request, intent, patience, .. } = *self.stance(body.id);
        let rests = !errand.standing.is_under_way() && !patience.is_cornered();
        if rests || own.claim.standing == Standing::Absent {
            own = Stance { request, intent, patience, ..self.resting(body, errand.standing) };
        }
        own.request.take_if(|it| {
            errand.standing == Standing::Holding
                || (patience.is_cornered() && !it.claim.beats(&own.claim))
        });
        own
    }

    /// Its patience after this step, and whom it waits for.
    fn review(
        &self,
        (body, own): (&Body, &Stance),
        (errand, heading): (Errand, Vec2),
        intent: &Intent,
        outcome: &Outcome,
    ) -> (Patience, Option<(u32, Reason)>) {
        let (preferred, asked) = (body.preferred, outcome.requests.first().map(|it| it.0));
        // Once those that it yields to have left it something, only one that it has asked holds it up.
        let is_first = intent.yields_to.is_none_or(|(_, it)| it == Reason::WillNotMove)
            || intent.velocity.dot(preferred) > preferred.length_squared() * 0.5;
        let waits_for =
            asked.filter(|_| is_first).map(|id| (id, Reason::AsksForRoom)).or(intent.yields_to);
        let awaited = if own.request.is_some() { asked } else { waits_for.map(|it| it.0) };
        let stalled = |id: u32| {
            let Stance { claim, patience, request, .. } = self.stance(id);
            (claim.standing.is_under_way() || request.is_some()).then_some(patience.stalled)
        };
        let is_turning = |rate: f32| outcome.heading.distance(heading) > rate * self.dt * 0.9;
        let is_going = errand.standing.is_under_way() && preferred != Vec2::ZERO;
        let horizons = outcome.requests.iter().map(|it| self.stance(it.0).horizon);
        let asker = own
            .request
            .map(|it| self.world.space().offset(body.position, self.stance(it.from).position));
        let room = |side: f32| {
            outcome.solids.room(
                body.position,
                unit(intent.aim).perp() * side,
                body.radius,
                body.radius * 2.0,
            )
        };
        let attempt = Attempt {
            progress: is_going
                .then(|| outcome.velocity.dot(preferred) / preferred.length_squared()),
            distance: errand.distance / body.radius.max(f32::MIN_POSITIVE),
            is_busy: self.turn_rate.is_some_and(is_turning)
                || outcome.velocity.length() > self.max_speed * MOVING,
            stalled_ahead: awaited.and_then(stalled),
            is_first: is_first && own.request.is_none(),
            can_retry: waits_for.is_some() || outcome.solids.has_obstacle(),
            is_passed: waits_for.is_some_and(|(id, it)| {
                it == Reason::TakesTurns && self.stance(id).way.dot(own.way) < 0.0
            }),
            has_room: outcome.solids.planes.is_empty(),
            is_asked: own.request.is_some(),
            pinned_by: asker
                .filter(|_| asked.is_none() && !outcome.solids.planes.is_empty())
                .map(unit),
            is_hemmed_in: own.patience.is_cornered() && room(1.0) + room(-1.0) < body.radius * 2.0,
            horizon: horizons.fold(self.horizon, f32::max),
            way: unit(preferred),
        };
        let patience = own.patience.after(&attempt, [self.step, body.id.into()], self.dt);
        (patience, waits_for.or(own.waits_for.filter(|_| patience.held > 0.0)))
    }

    fn claim(
        &self,
        Errand { standing, distance, lead, .. }: Errand,
        patience: &Patience,
        platoon: f32,
    ) -> Claim {
        if patience.is_cornered() {
            // The one that began last goes first, since it is the further in.
            Claim {
                standing: Standing::Cornered,
                priority: 0,
                distance: patience.stepped() * self.max_speed,
            }
        } else if standing.is_under_way() && patience.deferring > 0.0 {
            let distance = patience.deferring * self.max_speed;
            Claim { standing: standing.min(Standing::Deferring), priority: i32::MIN, distance }
        } else {
            let distance = platoon.min(distance - (lead + patience.credit()) * self.max_speed);
            Claim { standing, priority: self.priority, distance }
        }
    }
}
