//! One batch of a step: steering it, moving it, and stopping it at solids.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use glam::Vec2;

use super::{Active, Plan, Role, Surroundings};
use crate::ai::lanes::{LANES, Marks, Vec2x8, eight, for_each_marked};
use crate::ai::simulation::context::Context;
use crate::ai::simulation::explanation::{Desired, Explanation, Source};
use crate::ai::simulation::ids::KindId;
use crate::ai::simulation::population::{Key, Output, Roster};
use crate::behaviours::{FlockRules, personal_space};
use crate::flock::{Batch, Moved, Neighbourhood};
use crate::world::Vicinity;
use crate::{Agent, FlockConfig, MAX_MAGNITUDE, Mixer, SimdLevel};

/// A batch of up to this many, such as a squad's share of one, gets arrays that are quick to clear.
const SMALL_BATCH: usize = 16;

/// The rest of it is the default.
#[inline]
pub fn per_batch<T: Copy + Default, const N: usize>(values: impl Iterator<Item = T>) -> [T; N] {
    let mut all = [T::default(); _];
    all.iter_mut().zip(values).for_each(|(slot, value)| *slot = value);
    all
}

/// The plans of one kind. That of its largest team is made once, and the flock's kernel applies its
/// rules. Any other is made when a batch has such an agent.
pub struct Plans<'a> {
    main: Plan<'a>,
    main_key: Key,
    /// Whether every agent has that key.
    is_uniform: bool,
    around: Surroundings<'a>,
}

impl<'a> Plans<'a> {
    pub fn new(roster: &'a Roster, around: Surroundings<'a>) -> Self {
        let main_key = roster.usual_key(roster.largest_team());
        Self {
            main: Plan::new(roster, main_key, around),
            main_key,
            is_uniform: roster.is_uniform(),
            around,
        }
    }

    pub fn flock_config(&self) -> FlockConfig {
        let Plan { roster, rules, motor, context, .. } = self.main;
        // Searches are quick only for agents that are sorted into cells.
        let reach = |(team, _)| {
            let plan = Plan::new(roster, roster.usual_key(team), self.around);
            let reach = plan.rules.map_or(0.0, |it| it.radius.max(it.separation_radius));
            plan.search_radius.max(reach).min(context.space.size().max_element())
        };
        let search = match roster.teams.len() {
            1 => self.main.search_radius,
            _ => roster.teams_in_use().map(reach).fold(0.0, f32::max),
        };
        let rules = rules.or((search > 0.0).then_some(FlockRules::sorting_only(search)));
        FlockConfig {
            space: context.space,
            motor,
            rules,
            max_candidates: self.main.max_candidates,
            simd: context.simd,
        }
    }

    /// Steps a batch whose steers start as the kernel's. If it is told the kind, it explains too.
    pub fn step(&self, batch: &mut Batch, output: &mut Output, explained: Option<KindId>) {
        let roster = self.main.roster;
        if self.is_uniform {
            return self.main.step(batch, output, explained, false);
        }
        batch.split_by(
            |agent| roster.key(agent.id),
            |key, batch| {
                if key == self.main_key {
                    return self.main.step(batch, output, explained, false);
                }
                let plan = Plan::new(roster, key, self.around);
                batch.set_motor(plan.motor);
                plan.step(batch, output, explained, true);
            },
        );
    }
}

/// A batch of up to `N` agents in the middle of a step.
pub struct Job<'a, const N: usize> {
    pub plan: &'a Plan<'a>,
    /// With the neighbours.
    pub context: Context<'a>,
    pub agents: &'a [Agent],
    pub output: &'a mut Output,
    /// One for each agent, or none if nothing is being explained.
    pub explanations: &'a mut [Explanation],
    /// Where each is to face, if they have a turn rate.
    pub headings: Vec<Vec2>,
}

impl Plan<'_> {
    fn step(
        &self,
        batch: &mut Batch,
        output: &mut Output,
        explained: Option<KindId>,
        has_own_rules: bool,
    ) {
        let (agents, neighbours) = (batch.agents(), batch.neighbours());
        let context = Context { neighbours: Some(neighbours), ..self.context };
        let explain =
            |kind| Vec::from_iter(agents.iter().filter_map(|it| self.desires(kind, it, &context)));
        let mut explanations = explained.map_or(Vec::new(), explain);
        if has_own_rules || context.has_solid_walls {
            self.flock_one_by_one(
                agents,
                &context,
                has_own_rules,
                batch.steers(),
                &mut explanations,
            );
        }
        let all = &mut explanations[..];
        let headings =
            Vec::from_iter(context.turn_rate.iter().flat_map(|_| agents).map(|it| it.heading));
        if agents.len() <= SMALL_BATCH {
            Job::<SMALL_BATCH> { plan: self, context, agents, output, explanations: all, headings }
                .run(batch);
        } else {
            Job::<{ Batch::MAX_LEN }> {
                plan: self,
                context,
                agents,
                output,
                explanations: all,
                headings,
            }
            .run(batch);
        }
        output.explanations.append(&mut explanations);
    }

    /// For all of a batch whose rules or limits are not those of the kernel, and otherwise for each
    /// agent from which a wall hides a neighbour.
    fn flock_one_by_one(
        &self,
        agents: &[Agent],
        context: &Context,
        has_own_rules: bool,
        steers: &mut [Vec2],
        explanations: &mut [Explanation],
    ) {
        let Some((rules, neighbours)) = self.rules.zip(context.neighbours) else {
            return steers.fill(Vec2::ZERO);
        };
        let reach = rules.radius.max(rules.separation_radius);
        let most = Some(self.max_candidates as usize).filter(|&it| it > 0).unwrap_or(usize::MAX);
        for (index, (agent, steer)) in agents.iter().zip(steers).enumerate() {
            let screen = context.screen(agent.position, reach);
            let near = || neighbours.within(agent.position, reach.min(MAX_MAGNITUDE)).take(most);
            let is_hidden = |it: &&Agent| screen.hides(context.offset(agent, it.position));
            if !has_own_rules && (screen.is_empty() || !near().any(|it| is_hidden(&it))) {
                continue;
            }
            let others = || near().filter(|it| !is_hidden(it));
            let sums = rules.sums(agent, others(), &self.context.space);
            *steer = rules.steers(agent, &sums, &self.motor, self.context.dt).total();
            if let Some(explanation) = explanations.get_mut(index) {
                let candidates = Vec::from_iter(others().copied());
                explanation.neighbourhood =
                    Some(Neighbourhood { is_sample: candidates.len() == most, candidates, sums });
            }
        }
    }

    fn desires(&self, kind: KindId, agent: &Agent, context: &Context) -> Option<Explanation> {
        let desired = |&Active { name, behaviour, traits, others, .. }: &Active| {
            let (behaviour, context) = (behaviour?, &Context { others, ..*context });
            Some(Desired {
                behaviour: name,
                velocity: behaviour.desire(agent, context).map(|it| it.velocity),
                target: traits.needs_target.then(|| context.target(agent).position),
                aim: behaviour.aim(agent, context),
                reason: behaviour.reason(agent, context),
            })
        };
        Some(Explanation {
            desires: self.active.iter().filter_map(desired).collect(),
            has_settled: self.has_settled(agent),
            ..Explanation::new(self.roster.id(kind, agent.id)?, *agent)
        })
    }
}

impl<'a, const N: usize> Job<'a, N> {
    #[inline]
    pub fn context_of(&self, active: &Active<'a>) -> Context<'a> {
        Context { others: active.others, ..self.context }
    }

    /// Notes a steer of one agent, if it is being explained.
    #[inline]
    pub fn note(&mut self, index: usize, source: Source, steer: Vec2) {
        if let Some(explanation) = self.explanations.get_mut(index) {
            explanation.add(source, steer);
        }
    }

    /// What personal space adds to the move of an agent that ends at `end`.
    #[inline]
    pub fn personal_shift(&self, agent: &Agent, end: Vec2) -> Vec2 {
        let others =
            self.context.neighbours(end, self.plan.contact_reach()).take(Plan::MAX_CONTACTS);
        personal_space(
            agent,
            others,
            self.plan.personal_space,
            &self.context.space,
            self.context.dt,
        )
    }

    fn run(&mut self, batch: &mut Batch) {
        self.steer(batch.steers());
        if !self.plan.negotiates {
            self.withdraw();
        }
        let (plan, agents) = (self.plan, self.agents);
        for (explanation, &steer) in self.explanations.iter_mut().zip(&*batch.steers()) {
            explanation.after.velocity += steer;
        }
        let moved = &mut batch.advance_tracked();
        for (explanation, moved) in self.explanations.iter_mut().zip(&**moved) {
            explanation.add(Source::SpeedLimit, moved.velocity - explanation.after.velocity);
            explanation.after = *moved;
        }

        let mut safe_positions = None;
        if plan.orca.is_some() {
            self.ease_headings(moved);
            safe_positions = Some(per_batch::<_, N>(moved.iter().map(|it| it.position)));
        } else if plan.personal_space > 0.0 {
            // First, so that no agent is shifted through a border that has stopped it.
            for (agent, moved) in agents.iter().zip(moved.iter_mut()) {
                moved.position += self.personal_shift(agent, moved.position);
            }
        }
        for active in &plan.active {
            if let Role::BuiltIn(behaviour) = active.role {
                behaviour.after_move(agents, moved, &self.context_of(active));
            }
        }
        // A bounce may turn an agent, but not move it from where ORCA has made room for it.
        if let Some(positions) = safe_positions {
            moved.iter_mut().zip(positions).for_each(|(it, position)| it.position = position);
        }
        if plan.collides {
            self.collide(moved);
        }
        if !self.headings.is_empty() {
            moved.iter_mut().zip(&self.headings).for_each(|(it, &heading)| it.heading = heading);
        }
    }

    fn collide(&mut self, moved: &mut Moved) {
        let (agents, Context { world, radius, .. }) = (self.agents, self.context);
        let mut marked = Marks::default();
        dispatch!(self.context.simd.level(), simd => {
            let (vicinity, spare) = (&mut Vicinity::new(simd, world), &mut Default::default());
            for ((before, after), bits) in agents.chunks(LANES).zip(moved.chunks(LANES)).zip(&mut marked) {
                let [start, _] = Vec2x8::motion_of(simd, eight(before, spare));
                let [end, _] = Vec2x8::motion_of(simd, eight(after, spare));
                if !self.plan.are_undisturbed(before, after) {
                    *bits = world.may_stop(vicinity, [start, end], radius).to_bitmask() as u8;
                }
            }
        });
        for_each_marked(&marked, |index| {
            let Some(moved) = moved.one_mut(index) else { return };
            let velocity = moved.velocity;
            // The flock itself deals with an agent that has a bad number.
            let _ = world.stop(agents[index].position, moved, radius);
            if let Some(explanation) = self.explanations.get_mut(index) {
                explanation.add(Source::Collision, moved.velocity - velocity);
                explanation.after.velocity += moved.velocity - velocity;
            }
        });
    }
}

/// Adds `steers`, times `weight`, to `sums`. One that would make a bad number is left out.
pub fn add(sums: &mut [Vec2], steers: &[Vec2], weight: f32, simd: SimdLevel) {
    // A whole batch is checked at once, so that the compiler can vectorise both loops.
    let is_in_range = |it: Vec2| (it.x.abs() <= MAX_MAGNITUDE) & (it.y.abs() <= MAX_MAGNITUDE);
    let are_in_range = dispatch!(simd.level(), _simd => {
        let totals = sums.iter().zip(steers).map(|(sum, steer)| sum + steer * weight);
        let are_in_range = totals.fold(true, |all, total| all & is_in_range(total));
        if are_in_range {
            sums.iter_mut().zip(steers).for_each(|(sum, steer)| *sum += steer * weight);
        }
        are_in_range
    });
    if !are_in_range {
        for (sum, &steer) in sums.iter_mut().zip(steers) {
            *sum = Mixer::starting_from(*sum).with(steer, weight).steer();
        }
    }
}
