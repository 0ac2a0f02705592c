//! A body and each of its neighbours: which of the two goes first.

use glam::Vec2;

use super::claim::{Claim, Reason, Stance, Standing};
use super::cone::Cone;
use super::negotiator::{Errand, Negotiator};
use super::solids::NearSolids;
use crate::Agent;
use crate::neighbours::Body;

/// Bodies plan as if they were this much larger. With no gap, none could follow another.
const PADDING: f32 = 1.15;
/// A body asks one of a higher priority that rests only after it has been held up for this long.
const ASKING_UP_SECONDS: f32 = 0.5;
/// Bodies are of one platoon within this many summed radii, if the cosine between their ways is this.
const PLATOON_REACH: f32 = 4.0;
const PLATOON_COSINE: f32 = 0.3;

#[derive(Clone, Copy, Debug)]
pub struct Encounter {
    pub id: u32,
    /// With the velocity that the other has.
    pub cone: Cone,
    /// The sum of the two.
    pub radii: f32,
    /// The other's.
    pub preferred: Vec2,
    pub relation: Relation,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relation {
    /// The other has made the request that this body heeds.
    Asker,
    /// The other goes first.
    Yields(Reason),
    /// The other does half of the avoiding, by plain ORCA.
    Shares,
    /// The other stands still, and is not to be asked.
    GoesRound(Reason),
    GoesFirst,
    /// The other follows this body.
    Leads,
}

impl Negotiator<'_> {
    /// Fills `encounters`, with none for a body that is behind a wall. Returns the least distance
    /// that its platoon lends to it.
    pub(super) fn meet(
        &self,
        (body, own): (&Body, &Stance),
        errand: Errand,
        others: &[&Body],
        solids: &NearSolids,
        encounters: &mut Vec<Encounter>,
    ) -> f32 {
        encounters.clear();
        // In a loop of its own, so that the cache's misses overlap.
        others.iter().for_each(|it| _ = std::hint::black_box(self.stance(it.id).claim.standing));
        let (asker, mut platoon) = (own.request.map(|it| it.from), f32::MAX);
        let unseen = asker.filter(|&id| others.iter().all(|it| it.id != id)).map(|id| {
            let Stance { position, radius, .. } = *self.stance(id);
            Body { position, radius, id, ..Body::default() }
        });
        // What is beyond the place where it will stop is not in its way.
        let to_stop = errand.distance / body.preferred.length().max(f32::MIN_POSITIVE);
        let is_undisturbed = own.request.is_none() && errand.standing.is_under_way();
        let longest = if is_undisturbed { to_stop.max(self.dt * 4.0) } else { f32::MAX };
        for other in others.iter().copied().chain(&unseen) {
            let (offset, radii) = (self.offset(body, other), body.radius + other.radius);
            // One that is behind will ask, if it has to get past.
            let near = radii * PADDING + 2.0 * self.max_speed * self.dt;
            let is_behind = (offset.dot(body.preferred) < 0.0) & (offset.dot(body.velocity) <= 0.0);
            if (is_undisturbed & is_behind & (offset.length_squared() > near * near))
                || solids.hide(body.position, offset)
            {
                continue;
            }
            let theirs = self.stance(other.id);
            let relation = if Some(other.id) == asker && theirs.claim.standing < Standing::Holding {
                Relation::Asker
            } else {
                self.relation((body, own), (other, theirs), offset)
            };
            let (distance, horizon) =
                (offset.length(), self.horizon.max(theirs.horizon).min(longest));
            let cone = Cone {
                offset,
                distance,
                reach: radii * PADDING,
                velocity: other.velocity,
                horizon,
            };
            if distance < radii * PLATOON_REACH
                && theirs.claim.is_level_with(&own.claim)
                && theirs.way.dot(own.way) > PLATOON_COSINE
            {
                // Each hop costs a little, so that a distance which nobody has any more dies out.
                platoon = platoon.min(theirs.claim.distance + self.max_speed * self.dt);
            }
            let preferred = other.preferred;
            encounters.push(Encounter { id: other.id, cone, radii, preferred, relation });
        }
        if own.claim.standing == Standing::Travelling { platoon } else { f32::MAX }
    }

    pub(super) fn reason_to_yield(&self, claim: &Claim) -> Reason {
        if claim.priority > self.priority { Reason::HasLowerPriority } else { Reason::TakesTurns }
    }

    /// Two bodies on one point part by their ids.
    #[inline]
    fn offset(&self, body: &Body, other: &Body) -> Vec2 {
        let offset = self.world.space().offset(body.position, other.position);
        let least = ((body.radius + other.radius) * 1e-3).max(1e-9);
        if offset.length_squared() > least * least {
            return offset;
        }
        let way = |it: &Body| Agent { id: it.id, ..Agent::default() }.fallback_direction();
        (way(other) - way(body)).normalize_or(Vec2::X) * least
    }

    #[inline]
    fn relation(
        &self,
        (body, own): (&Body, &Stance),
        (other, theirs): (&Body, &Stance),
        offset: Vec2,
    ) -> Relation {
        match theirs.claim.standing {
            Standing::Absent if other.gives_way => Relation::Shares,
            Standing::Absent if other.velocity != Vec2::ZERO => {
                Relation::Yields(Reason::WillNotMove)
            }
            Standing::Absent | Standing::Holding => Relation::GoesRound(Reason::WillNotMove),
            Standing::Resting => {
                let is_asked = theirs.request.is_some_and(|it| it.claim.priority <= self.priority);
                let may_ask = is_asked || own.patience.held > ASKING_UP_SECONDS;
                if theirs.claim.priority > self.priority && !may_ask {
                    Relation::GoesRound(Reason::HasLowerPriority)
                } else {
                    Relation::GoesFirst
                }
            }
            _ => {
                let goes_before = own.goes_before(theirs, offset, body.id < other.id);
                match (goes_before, own.is_in_stream_with(theirs)) {
                    (true, true) => Relation::Leads,
                    (true, false) => Relation::GoesFirst,
                    (false, true) => Relation::Yields(Reason::Queues),
                    (false, false) => Relation::Yields(self.reason_to_yield(&theirs.claim)),
                }
            }
        }
    }
}
