//! Turns what the behaviours desire into each agent's steer.

use glam::Vec2;

use super::job::{Job, add, per_batch};
use super::{Active, Role};
use crate::ai::simulation::behaviour::Steers;
use crate::ai::simulation::blend::Mixing;
use crate::ai::simulation::explanation::{Source, Steer};
use crate::{Agent, Motor, RankedMixer};

/// The flock desires no one velocity. To avoid, a steer of `max_force` stands for a change of this
/// share of the top speed.
const FLOCK_INTENT: f32 = 0.15;

/// The velocity that the behaviours desire together, for those that correct them. In a sum it is the
/// weighted mean, and otherwise that of the first behaviour that has one.
pub struct Intents<const N: usize> {
    /// The kernel's.
    flock_steers: [Vec2; N],
    changes: [Vec2; N],
    weights: [f32; N],
}

impl<const N: usize> Intents<N> {
    pub fn new(flock_steers: &[Vec2]) -> Self {
        let flock_steers = per_batch::<_, N>(flock_steers.iter().copied());
        Self { flock_steers, changes: [Vec2::ZERO; _], weights: [0.0; _] }
    }

    pub fn velocities(&self, agents: &[Agent]) -> [Vec2; N] {
        per_batch::<_, N>(agents.iter().zip(self.changes).zip(self.weights).map(
            |((agent, change), weight)| {
                agent.velocity + if weight > 0.0 { change / weight } else { Vec2::ZERO }
            },
        ))
    }

    pub fn weight(&self, index: usize) -> f32 {
        self.weights[index]
    }
}

impl<'a, const N: usize> Job<'a, N> {
    /// Turns the kernel's steers in `sums` into the agents' whole steers.
    pub fn steer(&mut self, sums: &mut [Vec2]) {
        let plan = self.plan;
        if plan.rules.is_some() && plan.flocks() {
            self.fade_flock(sums);
        }
        if let Some((orca, crowd)) = plan.orca.as_ref().zip(plan.around.crowd) {
            return self.choose_velocities(orca, crowd, sums);
        }
        let mut intents = None;
        if plan.avoid.is_some() || plan.queue.is_some() {
            intents = Some(Intents::new(sums));
        }
        let mut left_for_avoid = None;
        match plan.mixing {
            Mixing::Sum => self.sum(sums, intents.as_mut()),
            Mixing::Priority => {
                left_for_avoid = Some(self.rank(RankedMixer::priority(), sums, intents.as_mut()))
            }
            Mixing::Budget => {
                let budget = RankedMixer::budget(&self.context.motor, self.context.dt);
                left_for_avoid = Some(self.rank(budget, sums, intents.as_mut()));
            }
        }
        self.shape_turns(sums);
        self.add_edges(sums);

        if let Some(intents) = &intents {
            let (desired, to_ends) =
                (&mut intents.velocities(self.agents), &self.to_destinations());
            self.brake_in_queue(desired, to_ends, sums);
            self.avoid(desired, to_ends, left_for_avoid.as_ref(), sums);
        }
        self.limit_turns(sums);
    }

    /// Asks one part for its steers, before its weight, and adds its desire to `intents`. The
    /// kernel steers for the flock, and avoid comes later, so they give none here. The same with no
    /// limit on the force goes into `unlimited`, if anything needs it.
    pub fn ask(
        &mut self,
        active: &Active<'a>,
        steers: &mut [Vec2],
        unlimited: &mut Option<[Vec2; N]>,
        intents: Option<&mut Intents<N>>,
    ) {
        let (agents, context) = (self.agents, self.context_of(active));
        if intents.is_some() || !self.explanations.is_empty() {
            *unlimited = Some([Vec2::ZERO; _]);
        }
        let both = Steers { limited: steers, unlimited: unlimited.as_mut().map(|it| &mut it[..]) };
        match active.role {
            Role::BuiltIn(behaviour) => behaviour.steer_all(agents, both, &context),
            Role::Own(behaviour) => {
                self.output.error =
                    behaviour.steer_all(agents, both, &context).err().or(self.output.error)
            }
            Role::Flocking | Role::Avoid => steers.fill(Vec2::ZERO),
        }
        if let Some((intents, unlimited)) = intents.zip(unlimited.as_ref()) {
            self.add_intent(active, steers, unlimited, intents);
        }
    }

    fn add_intent(
        &mut self,
        active: &Active<'a>,
        limited: &[Vec2],
        unlimited: &[Vec2],
        intents: &mut Intents<N>,
    ) {
        let Motor { max_speed, max_force, .. } = self.context.motor;
        // Under ORCA a desired velocity is taken at once, so a nudge must stay a nudge.
        let is_nudge = self.plan.orca.is_some() && active.traits.is_relative;
        let (source, steers, factor) = match active.role {
            Role::Avoid => return,
            Role::Flocking if is_nudge => (Source::Flocking, &intents.flock_steers[..], 1.0),
            Role::Flocking => {
                let most = (max_force * self.context.dt).max(f32::MIN_POSITIVE.sqrt());
                (Source::Flocking, &intents.flock_steers[..], FLOCK_INTENT * max_speed / most)
            }
            _ if is_nudge => (Source::Behaviour(active.name), limited, self.context.gain),
            _ => (Source::Behaviour(active.name), unlimited, 1.0),
        };
        let changes =
            &mut per_batch::<_, N>(steers.iter().map(|it| it * factor))[..self.agents.len()];
        if let Some(spacing) =
            active.traits.rest_spacing.filter(|&it| it > 0.0 && self.plan.settles)
        {
            self.settle(spacing, &self.context_of(active), changes);
        }
        for (index, &change) in changes.iter().enumerate() {
            let is_taken = self.plan.mixing != Mixing::Sum && intents.weights[index] > 0.0;
            let weight = if change != Vec2::ZERO && !is_taken { active.weight } else { 0.0 };
            intents.changes[index] += change * weight;
            intents.weights[index] += weight;
            if let Some(explanation) =
                self.explanations.get_mut(index).filter(|_| self.plan.orca.is_some())
            {
                explanation.steers.push(Steer {
                    source,
                    unlimited: change,
                    asked: change,
                    got: change * weight,
                });
            }
        }
    }

    fn fade_flock(&mut self, sums: &mut [Vec2]) {
        for active in &self.plan.active {
            let (Role::BuiltIn(behaviour), context) = (active.role, self.context_of(active)) else {
                continue;
            };
            for (index, (sum, agent)) in sums.iter_mut().zip(self.agents).enumerate() {
                let Some(share) = behaviour.flock_share(agent, &context) else { break };
                let share = if self.plan.has_settled(agent) { 0.0 } else { share };
                *sum *= share;
                self.explanations.get_mut(index).into_iter().for_each(|it| it.flock_share *= share);
            }
        }
    }

    fn sum(&mut self, sums: &mut [Vec2], mut intents: Option<&mut Intents<N>>) {
        if self.plan.rules.is_some() {
            self.explanations
                .iter_mut()
                .zip(&*sums)
                .for_each(|(it, &steer)| it.add(Source::Flocking, steer));
        }
        for active in &self.plan.active {
            if active.behaviour.is_none() && intents.is_none() {
                continue;
            }
            let steers = &mut [Vec2::ZERO; N][..sums.len()];
            let mut unlimited = None;
            self.ask(active, steers, &mut unlimited, intents.as_deref_mut());
            if active.behaviour.is_some() {
                self.note_all(active, steers, &unlimited, |_| 1.0);
                add(sums, steers, active.weight, self.context.simd);
            }
        }
    }

    /// Offers each steer in turn. Returns each agent's mixer as it stood at avoid's rank.
    fn rank(
        &mut self,
        fresh: RankedMixer,
        sums: &mut [Vec2],
        mut intents: Option<&mut Intents<N>>,
    ) -> [RankedMixer; N] {
        let (mut mixers, mut at_avoid) = ([fresh; _], [fresh; _]);
        let steers = &mut [Vec2::ZERO; N][..sums.len()];
        let rules_rank = self.plan.rules_rank();
        for (rank, active) in self.plan.active.iter().enumerate() {
            if matches!(active.role, Role::Avoid) {
                at_avoid = mixers;
            }
            let mut unlimited = None;
            self.ask(active, steers, &mut unlimited, intents.as_deref_mut());
            let (has_rules, mut shares) = (Some(rank) == rules_rank, [0.0; N]);
            for (index, steer) in steers.iter().enumerate() {
                // A leader's separation is part of its steer, so the two are offered as one.
                let own = steer * active.weight;
                let asked = if has_rules { own + sums[index] } else { own };
                shares[index] = (mixers[index].offer(asked).length() / asked.length()).min(1.0);
            }
            if has_rules && self.plan.rules.is_some() {
                for ((explanation, &asked), share) in
                    self.explanations.iter_mut().zip(&*sums).zip(shares)
                {
                    explanation.steers.push(Steer {
                        source: Source::Flocking,
                        unlimited: asked,
                        asked,
                        got: asked * share,
                    });
                }
            }
            if !matches!(active.role, Role::Flocking) {
                self.note_all(active, steers, &unlimited, |index| shares[index]);
            }
        }
        sums.iter_mut().zip(mixers).for_each(|(sum, mixer)| *sum = mixer.steer());
        at_avoid
    }

    /// Each agent got a `share` of what a part asked for.
    fn note_all(
        &mut self,
        active: &Active,
        steers: &[Vec2],
        unlimited: &Option<[Vec2; N]>,
        share: impl Fn(usize) -> f32,
    ) {
        let Some(unlimited) = unlimited else { return };
        for (index, explanation) in self.explanations.iter_mut().enumerate() {
            let (source, asked) = (Source::Behaviour(active.name), steers[index] * active.weight);
            explanation.steers.push(Steer {
                source,
                unlimited: unlimited[index] * active.weight,
                asked,
                got: asked * share(index),
            });
        }
    }
}
