//! Whom a body asks to make way.

use glam::Vec2;

use super::claim::{Request, Stance, Standing};
use super::cone::Cone;
use super::encounter::{Encounter, Relation};
use super::negotiator::{Errand, NO_SPEED, NUDGING, Negotiator};

/// A body asks another only if they would come within this many summed radii. That is less than they
/// plan for, so one that has made way is not asked again.
const ASKING: f32 = 1.08;
/// How long a request lasts.
const REQUEST_SECONDS: f32 = 0.2;
/// It is passed on at most this often, so that none goes round for ever.
const MAX_DEPTH: u16 = 64;

impl Negotiator<'_> {
    /// Fills `requests`, the nearest first, each with the id of the body that it is made of.
    pub(super) fn ask(
        &self,
        (from, own): (u32, &Stance),
        (errand, intent): (Errand, Vec2),
        encounters: &[Encounter],
        requests: &mut Vec<(u32, Request)>,
    ) {
        requests.clear();
        if intent.length() < self.max_speed * NO_SPEED {
            return;
        }
        let seconds = REQUEST_SECONDS.max(self.dt * 1.5);
        let passed_on = own.request.filter(|it| it.depth < MAX_DEPTH);
        let passed_on = passed_on.map(|it| Request {
            from,
            depth: it.depth + 1,
            seconds,
            is_nudge: true,
            ..it
        });
        for it in encounters {
            let theirs = &self.stance(it.id).claim;
            let request = match it.relation {
                Relation::Asker => None,
                Relation::GoesFirst | Relation::Leads => {
                    let rests = theirs.standing == Standing::Resting;
                    let is_nudge = it.relation == Relation::Leads || (errand.nudges && rests);
                    let first = Request {
                        from,
                        origin: from,
                        claim: own.claim,
                        depth: 0,
                        seconds,
                        is_nudge,
                    };
                    let first = Some(first).filter(|_| own.claim.standing.is_under_way());
                    passed_on.filter(|it| it.claim.beats(&own.claim)).or(first)
                }
                _ => passed_on.filter(|it| it.claim.beats(theirs)),
            };
            let Some(request) = request.filter(|request| request.origin != it.id) else { continue };
            let is_gentle = request.is_nudge || own.claim.standing == Standing::Returning;
            let horizon = it.cone.horizon * if is_gentle { NUDGING } else { 1.0 };
            let cone = Cone { reach: it.radii * ASKING, horizon, ..it.cone };
            // One that has made way must go on being asked for as long as it would rather come back.
            let would_meet =
                || !request.is_nudge && Cone { velocity: it.preferred, ..cone }.contains(intent);
            let is_toward = !request.is_nudge || intent.dot(cone.offset) > 0.0;
            if is_toward && (cone.contains(intent) || would_meet()) {
                requests.push((it.id, request));
            }
        }
    }
}
