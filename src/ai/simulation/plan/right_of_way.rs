//! Gives a batch to the rule of the right of way, in place of plain ORCA.

use glam::Vec2;

use super::Plan;
use super::job::Job;
use crate::Agent;
use crate::ai::navigation::{Clock, Journey};
use crate::ai::right_of_way::{Errand, Negotiator, Stance, Standing};
use crate::ai::simulation::behaviours::Orca;
use crate::ai::simulation::context::Context;
use crate::ai::simulation::explanation::{OrcaChoice, Source};
use crate::neighbours::{Body, Crowd, MAX_NEAREST};

/// One that rests looks this often for whether another overlaps it.
const WAKING_SECONDS: f32 = 0.5;
/// A body looks at least as far ahead as it takes to go this many radii, and to turn by this angle.
const HORIZON_RADII: f32 = 5.0;
const HORIZON_RADIANS: f32 = 1.2;
const MAX_HORIZON: f32 = 3.0;
/// A body has up to this many times as many neighbours, if it is that much larger than the smallest.
const MAX_NEIGHBOUR_FACTOR: f32 = 4.0;
/// One that does not navigate rests if it desires less than this share of its top speed.
const AT_REST: f32 = 0.03;
/// It joins those that rest round its target within this many radii, times the root of their number.
const GATHERING_RADII: f32 = 4.0;
/// Its distance, if it has no destination.
const FAR_SECONDS: f32 = 1000.0;

impl Plan<'_> {
    /// Whether they navigate, and rest where they did. Any that a new solid lands on has been put
    /// outside it, so they need only be tested against solids now and then.
    #[inline]
    pub(super) fn are_undisturbed(&self, before: &[Agent], after: &[Agent]) -> bool {
        let Context { step, dt, .. } = self.context;
        let rests = |(old, new): (&Agent, &Agent)| {
            let stance = || self.around.stances.0.get(self.roster.numbers.get(old.id) as usize);
            old.position == new.position
                && stance().is_some_and(|it| it.claim.standing == Standing::Resting)
        };
        self.navigates
            && before.iter().zip(after).all(rests)
            && !Clock { step, dt }.is_due(WAKING_SECONDS, 0)
    }

    fn negotiator(&self, orca: &Orca) -> Negotiator<'_> {
        let Context { world, dt, step, motor, radius, turn_rate, .. } = self.context;
        let own = (radius * HORIZON_RADII / motor.max_speed)
            .max(turn_rate.map_or(0.0, |it| HORIZON_RADIANS / it));
        Negotiator {
            world,
            stances: &self.around.stances.0,
            dt,
            step,
            max_speed: motor.max_speed,
            // Under ORCA any other behaviour has its desired velocity at once.
            max_force: if self.navigates || turn_rate.is_some() {
                motor.max_force
            } else {
                f32::INFINITY
            },
            turn_rate,
            priority: if self.roster.kind.holds { i32::MAX } else { self.roster.kind.priority },
            horizon: orca.horizon.max(own.min(MAX_HORIZON)),
            wall_horizon: orca.wall_horizon,
        }
    }
}

impl<const N: usize> Job<'_, N> {
    /// Writes the steers that reach the chosen velocities. The bodies' memories are the last of the output.
    pub fn negotiate(
        &mut self,
        orca: &Orca,
        crowd: &Crowd,
        bodies: &[Body],
        to_ends: &[Option<Vec2>],
        sums: &mut [Vec2],
    ) {
        let (plan, Context { dt, step, space, motor, radius, .. }) = (self.plan, self.context);
        let (negotiator, first) =
            (plan.negotiator(orca), self.output.memories.len() - bodies.len());
        let (mut awake, mut errands, mut count) =
            ([Body::default(); N], [(0, Errand::default()); N], 0);
        for (index, body) in bodies.iter().enumerate() {
            let errand = self.errand(index, body, to_ends[index], first);
            let last = negotiator.stance(body.id);
            // Others have taken one that held its ground to stay, for this step too.
            let stays = last.claim.standing == Standing::Holding && body.velocity == Vec2::ZERO;
            let sleeps = !errand.standing.is_under_way()
                && (body.velocity, body.preferred, last.request) == (Vec2::ZERO, Vec2::ZERO, None)
                && last.claim.standing == errand.standing
                && !Clock { step, dt }.is_due(WAKING_SECONDS, body.id);
            self.output.memories[first + index].1.preferred = body.preferred;
            if stays || sleeps {
                sums[index] = Vec2::ZERO;
                let resting = negotiator.resting(body, errand.standing);
                if (last.claim, last.radius, last.intent, last.rested_at)
                    != (resting.claim, resting.radius, Vec2::ZERO, errand.rested_at)
                {
                    self.output
                        .stances
                        .push((body.id, Stance { rested_at: errand.rested_at, ..resting }));
                }
                self.note(index, Source::Behaviour("orca"), -body.preferred);
            } else {
                (awake[count], errands[count]) = (*body, (index, errand));
                count += 1;
            }
        }

        let rule = orca.rule(crowd, &self.context);
        let factor = (radius / crowd.smallest_radius()).clamp(1.0, MAX_NEIGHBOUR_FACTOR);
        let neighbours = ((rule.neighbours as f32 * factor) as usize).min(MAX_NEAREST);
        let further = if orca.radius.is_some() {
            0.0
        } else {
            motor.max_speed * (negotiator.horizon * 1.5 - orca.horizon)
        };
        let rule = crate::orca::Orca {
            neighbours,
            radius: rule.radius + further,
            keeps_apart: true,
            ..rule
        };
        let mut outcome = std::mem::take(&mut self.output.outcome);
        rule.for_each_neighbourhood(&awake[..count], crowd, &space, dt, |nth, others| {
            let (body, (index, errand)) = (&awake[nth], errands[nth]);
            negotiator.negotiate((body, self.agents[index].heading), errand, others, &mut outcome);
            sums[index] = outcome.velocity - body.velocity;
            self.headings.get_mut(index).into_iter().for_each(|it| *it = outcome.heading);
            self.output.stances.push((body.id, outcome.stance));
            self.output.requests.extend(&outcome.requests);
            if let Some(explanation) = self.explanations.get_mut(index) {
                explanation.add(Source::Behaviour("orca"), outcome.velocity - body.preferred);
                explanation.orca = Some(OrcaChoice {
                    firm: outcome.firm.list().to_vec(),
                    soft: outcome.soft.list().to_vec(),
                    preferred: body.preferred,
                    aim: outcome.aim,
                    chosen: outcome.velocity,
                    violation: 0.0,
                });
            }
        });
        self.output.outcome = outcome;
    }

    /// Journeys and stances are by number, and a batch is by place. Reading them first, in a loop that
    /// does nothing else, lets the cache's misses overlap.
    pub fn prefetch(&self) {
        for agent in self.agents {
            let stance =
                self.plan.around.stances.0.get(self.plan.roster.numbers.get(agent.id) as usize);
            std::hint::black_box((
                self.context.journey(agent).map(Journey::sample),
                stance.map(|it| {
                    (
                        it.claim.standing,
                        it.request.is_some(),
                        it.patience.held,
                        it.rested_at.is_some(),
                    )
                }),
            ));
        }
    }

    /// For a batch that does not negotiate, and may have done so in the last step.
    pub fn withdraw(&mut self) {
        let (stances, numbers) = (self.plan.around.stances, &self.plan.roster.numbers);
        let numbers =
            self.agents.iter().take_while(|_| !stances.is_empty()).map(|it| numbers.get(it.id));
        let is_present = |&it: &u32| {
            stances.0.get(it as usize).is_some_and(|it| it.claim.standing != Standing::Absent)
        };
        self.output.stances.extend(numbers.filter(is_present).map(|it| (it, Stance::default())));
    }

    fn errand(&self, index: usize, body: &Body, to_end: Option<Vec2>, first: usize) -> Errand {
        let (holds, Context { motor, radius, .. }) = (self.plan.roster.kind.holds, self.context);
        if let Some(journey) = self.context.journey(&self.agents[index]) {
            return journey.errand(holds);
        }
        let (memory, last) = (
            &self.output.memories[first + index].1,
            self.plan.around.stances.get(body.id).rested_at,
        );
        let end = to_end.map(|it| body.position + it);
        let is_slow = body.preferred.length() < motor.max_speed * AT_REST;
        let distance = to_end.map_or(motor.max_speed * FAR_SECONDS, Vec2::length);
        let is_there =
            is_slow && (memory.settling.is_settled() || distance < radius || end.is_none());
        let has_rested = last.zip(end).is_some_and(|(old, new)| old.distance(new) < radius);
        let rested_at = if is_there { end } else { last.filter(|_| has_rested) };
        let standing = match () {
            _ if is_there && holds => Standing::Holding,
            _ if is_there => Standing::Resting,
            _ if has_rested => Standing::Returning,
            _ => Standing::Travelling,
        };
        // A crowd that gathers round one target packs in, and does not part to let the last through.
        let gathering = radius * GATHERING_RADII * (self.context.team_len() as f32).sqrt();
        let is_shared = self.plan.settles && self.context.has_shared_target(&self.agents[index]);
        Errand {
            standing,
            distance,
            lead: 0.0,
            nudges: is_shared && distance < gathering,
            rested_at,
        }
    }
}
