//! What depends on the agents of every kind: queueing, ORCA, and settling round a target.

use glam::Vec2;

use super::Plan;
use super::corrections::{AVOID, intent};
use super::job::{Job, per_batch};
use super::mix::Intents;
use crate::Agent;
use crate::ai::simulation::behaviours::Orca;
use crate::ai::simulation::context::Context;
use crate::ai::simulation::explanation::{OrcaChoice, Source};
use crate::ai::simulation::population::CrowdMemory;
use crate::behaviours::Settle;
use crate::neighbours::{Body, Crowd};

/// An agent looks for the one in front among this many of the nearest.
const QUEUE_NEIGHBOURS: usize = 16;
/// As many as can touch a body of their own size, and two more.
const SETTLE_NEIGHBOURS: usize = 8;
/// One that desires less than this share of the top speed has arrived.
const ARRIVED: f32 = 0.1;
/// Under ORCA, one that waits still desires this share of its speed, or it would never get out of a jam.
const CREEP: f32 = 0.2;
/// Under ORCA, the share of the way to its new direction that an agent turns in 1/60 s.
const FACING_RATE: f32 = 0.2;
/// How much it then faces the way that it prefers, beside the way that it goes.
const FACING_PREFERRED: f32 = 0.25;

impl Plan<'_> {
    /// As the step begins.
    #[inline]
    pub(super) fn has_settled(&self, agent: &Agent) -> bool {
        self.settles
            && self.around.memories.get(self.roster.numbers.get(agent.id)).settling.is_settled()
    }
}

impl<const N: usize> Job<'_, N> {
    /// Slows `desired` to the queue's pace, and corrects the steers to match.
    pub fn brake_in_queue(
        &mut self,
        desired: &mut [Vec2],
        to_ends: &[Option<Vec2>],
        sums: &mut [Vec2],
    ) {
        let Some((_, weight)) = self.plan.queue else { return };
        let (agents, Context { motor, dt, .. }) = (self.agents, self.context);
        let bodies = &per_batch::<_, N>(
            (0..agents.len()).map(|it| self.detoured_body(it, desired[it], to_ends[it])),
        )[..agents.len()];
        let memory =
            |it: &Body| (it.id, CrowdMemory { preferred: it.preferred, ..CrowdMemory::default() });
        self.output.memories.extend(bodies.iter().map(memory));
        self.queue_up(bodies, to_ends, |index, slowed| {
            let change = (motor.steer(agents[index].velocity, slowed, dt) - sums[index]) * weight;
            (desired[index], sums[index]) = (slowed, sums[index] + change);
            change
        });
    }

    /// Replaces the kernel's steers in `sums` by those that reach the velocities that ORCA chooses.
    pub fn choose_velocities(&mut self, orca: &Orca, crowd: &Crowd, sums: &mut [Vec2]) {
        let (plan, agents, Context { world, dt, .. }) = (self.plan, self.agents, self.context);
        // In a loop of its own, so that the cache's misses overlap.
        let remembered = |number| {
            let memory = plan.around.memories.get(number);
            (number, CrowdMemory { settling: Default::default(), ..memory })
        };
        self.output
            .memories
            .extend(agents.iter().map(|it| plan.roster.numbers.get(it.id)).map(remembered));
        if plan.navigates {
            self.prefetch();
        }

        let desired = &mut self.desired_velocities(sums)[..agents.len()];
        self.add_edges(desired);
        if plan.personal_space > 0.0 || self.context.motor.min_speed > 0.0 {
            (0..agents.len()).for_each(|index| self.add_limits(index, &mut desired[index]));
        }
        let needs_ends = plan.avoid.is_some() || plan.queue.is_some();
        let to_ends = if needs_ends || (plan.negotiates && !plan.navigates) {
            self.to_destinations()
        } else {
            [None; _]
        };
        let bodies = &mut [Body::default(); N][..agents.len()];
        for (index, (body, desired)) in bodies.iter_mut().zip(&mut *desired).enumerate() {
            *body = self.detoured_body(index, *desired, to_ends[index]);
            let change = body.preferred - std::mem::replace(desired, body.preferred);
            if plan.avoid.is_some() {
                self.note(index, AVOID, change);
            }
        }
        if let Some((_, weight)) = plan.queue {
            self.queue_up(bodies, &to_ends, |index, slowed| {
                let change = (slowed - desired[index]) * weight * (1.0 - CREEP);
                desired[index] += change;
                change
            });
        }

        if plan.negotiates {
            bodies.iter_mut().zip(&*desired).for_each(|(body, &it)| body.preferred = it);
            return self.negotiate(orca, crowd, bodies, &to_ends, sums);
        }
        let first = self.output.memories.len() - agents.len();
        orca.rule(crowd, &self.context).for_each(bodies, crowd, world, dt, |index, constraints| {
            let (preferred, (_, memory)) =
                (desired[index], &mut self.output.memories[first + index]);
            let choice = constraints.choose(preferred, memory.sidestep);
            if let Some(explanation) = self.explanations.get_mut(index) {
                explanation.add(Source::Behaviour("orca"), choice.velocity - preferred);
                explanation.orca = Some(OrcaChoice {
                    firm: constraints.firm().to_vec(),
                    soft: constraints.soft().collect(),
                    preferred,
                    aim: memory.sidestep.turn(preferred),
                    chosen: choice.velocity,
                    violation: constraints.violation(choice.velocity),
                });
            }
            (memory.preferred, memory.sidestep) = (bodies[index].preferred, choice.sidestep);
            sums[index] = choice.velocity - agents[index].velocity;
        });
    }

    fn desired_velocities(&mut self, flock_steers: &[Vec2]) -> [Vec2; N] {
        let (mut intents, steers) = (Intents::new(flock_steers), &mut [Vec2::ZERO; N]);
        for active in &self.plan.active {
            self.ask(active, &mut steers[..flock_steers.len()], &mut None, Some(&mut intents));
        }
        // Each one's part of the mean is known only now.
        for (index, explanation) in self.explanations.iter_mut().enumerate() {
            for steer in explanation.steers.iter_mut().filter(|it| it.got != Vec2::ZERO) {
                let got = steer.got / intents.weight(index);
                if steer.source == Source::Flocking {
                    explanation.flock_share *= got.length() / steer.asked.length();
                }
                (steer.unlimited, steer.asked, steer.got) = (got, got, got);
            }
        }
        intents.velocities(self.agents)
    }

    /// Replaces the desired change of velocity of each agent that is to rest.
    pub fn settle(&mut self, spacing: f32, context: &Context, changes: &mut [Vec2]) {
        let (plan, agents, Some(crowd)) = (self.plan, self.agents, self.plan.around.crowd) else {
            return;
        };
        let shared = Settle {
            spacing,
            ..Settle::new(context.radius, context.motor.max_speed, context.team_len())
        };
        let bodies = per_batch::<_, N>(
            agents.iter().zip(&*changes).map(|(it, &change)| self.body(it, it.velocity + change)),
        );
        let state = |body: &Body| plan.around.memories.get(body.id).settling;
        let (reach, first) =
            (shared.reach(crowd.largest_radius()), self.output.memories.len() - agents.len());
        crowd.nearest(&bodies[..agents.len()], SETTLE_NEIGHBOURS, reach, |index, others| {
            let (agent, body) = (&agents[index], &bodies[index]);
            let rule = if context.has_shared_target(agent) {
                shared
            } else {
                Settle { count: 1, ..shared }
            };
            let (target, others) =
                (context.target(agent).position, others.iter().map(|&it| (it, state(it))));
            let (next, rests) =
                rule.step(body, target, state(body), others.clone(), context.world, context.dt);
            self.output.memories[first + index].1.settling = next;
            if rests {
                changes[index] =
                    rule.make_way(body, target, others, &context.space) - agent.velocity;
            }
        });
    }

    /// Personal space and the least speed would spoil ORCA's answer, so they go into what it is asked for.
    fn add_limits(&mut self, index: usize, desired: &mut Vec2) {
        let (agent, before, Context { motor, dt, .. }) =
            (&self.agents[index], *desired, self.context);
        if self.plan.personal_space > 0.0 {
            *desired += self.personal_shift(agent, agent.position + agent.velocity * dt) / dt;
        }
        let least = motor.min_speed.min(motor.max_speed);
        if desired.length() < least {
            *desired = desired.normalize_or(agent.heading) * least;
        }
        self.note(index, Source::Limits, *desired - before);
    }

    /// ORCA's velocities jump about in a crush, and an agent that faced along them would spin.
    pub fn ease_headings(&self, moved: &mut [Agent]) {
        let memories = &self.output.memories[self.output.memories.len() - self.agents.len()..];
        let (rate, slow) = (self.context.per_step(FACING_RATE), self.context.motor.max_speed / 3.0);
        for ((agent, moved), &(_, CrowdMemory { preferred, .. })) in
            self.agents.iter().zip(moved).zip(memories)
        {
            let is_free =
                preferred.distance_squared(moved.velocity) < preferred.length_squared() * 1e-4;
            let way = moved.velocity + preferred * FACING_PREFERRED;
            // An agent that hardly moves hardly turns.
            let turned = agent.heading + way * (rate / way.length().max(slow));
            moved.heading =
                if is_free { moved.heading } else { turned.normalize_or(agent.heading) };
        }
    }

    /// `slow` is given each agent that must slow, and the velocity that is left to it. It returns the
    /// change that it made.
    fn queue_up(
        &mut self,
        bodies: &[Body],
        to_ends: &[Option<Vec2>],
        mut slow: impl FnMut(usize, Vec2) -> Vec2,
    ) {
        let (plan, Context { space, radius, motor, .. }) = (self.plan, self.context);
        let Some(((rule, _), crowd)) = plan.queue.zip(plan.around.crowd) else { return };
        let reach = rule.look_ahead(motor.max_speed) + rule.gap + 4.0 * radius;
        // Behind those that have arrived, a queue would never move again.
        let crowd_radii =
            if plan.orca.is_some() { (self.context.team_len() as f32).sqrt() } else { 0.0 };
        let gathering = radius * (3.0 + crowd_radii);
        crowd.nearest(bodies, QUEUE_NEIGHBOURS, reach, |index, others| {
            let body = &bodies[index];
            let has_arrived = |other: &Body| {
                let offset = space.offset(body.position, other.position);
                let is_there = other.preferred.length() < motor.max_speed * ARRIVED
                    || to_ends[index].is_some_and(|it| it.distance(offset) < gathering);
                is_there && plan.roster.numbers.position(other.id).is_some()
            };
            let screen = self.context.screen(body.position, reach);
            let counts = |it: &&Body| {
                !has_arrived(it) && !screen.hides(space.offset(body.position, it.position))
            };
            let in_front = rule.in_front(body, others.iter().copied().filter(counts), &space);
            let change =
                in_front.map(|(_, speed)| slow(index, body.preferred.normalize_or_zero() * speed));
            if let Some(explanation) = self.explanations.get_mut(index) {
                explanation.queued_behind = in_front.map(|(other, _)| *other);
                explanation.add(Source::Behaviour("queue"), change.unwrap_or_default());
            }
        });
    }

    /// With the velocity that avoid makes of the desired one.
    #[inline]
    fn detoured_body(&self, index: usize, desired: Vec2, to_end: Option<Vec2>) -> Body {
        let (agent, Context { world, motor, dt, .. }) = (&self.agents[index], &self.context);
        let detour = self.plan.avoid.and_then(|(avoid, weight)| {
            let detour =
                avoid.detour(agent, &intent(Vec2::ZERO, desired, to_end), world, motor, *dt)?;
            Some(desired.lerp(detour, weight))
        });
        self.body(agent, detour.unwrap_or(desired))
    }

    #[inline]
    fn body(&self, agent: &Agent, preferred: Vec2) -> Body {
        Body {
            id: self.plan.roster.numbers.get(agent.id),
            preferred,
            ..Body::new(agent, self.context.radius)
        }
    }
}
