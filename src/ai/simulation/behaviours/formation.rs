use super::prelude::*;
use crate::behaviours::{Mover, arriving_velocity};
use crate::formation::{self, Shape};

/// Up to this many members look for better slots, about once in this time.
const MAX_REASSIGNED: usize = 300;
const REASSIGN_SECONDS: f32 = 0.5;
/// The share of the way to a new pace that the leader goes in 1/60 s.
const PACE_RATE: f32 = 0.1;

settings! {
    /// Keep a slot in a shape that turns with its leader, who waits for stragglers.
    pub struct Formation {
        /// The kind whose nearest agent takes the target's place.
        other(KindId): Option<KindId> = None;
        /// How the slots are laid out.
        shape(Shape): Shape = Shape::Wedge;
        /// The distance between slots.
        spacing(f32): Option<f32> = None, AMOUNT;
        /// Whether the first agent leads it to the target. If not, it forms on the target itself.
        has_leader(bool): bool = true;
        /// The leader's speed, as a share of the top speed. The others need the rest to catch up.
        speed(f32): f32 = 0.5, SHARE;
        /// This many members fall out, from the first on, and the rest close the gaps.
        absent(u32): u32 = 0, AMOUNT;
    }
    state: State
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(in crate::ai::simulation) struct State {
    /// With what it was arranged for.
    slots: Option<(formation::Formation, Arrangement)>,
    /// The share of its speed that the leader keeps.
    pace: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Arrangement {
    shape: Shape,
    spacing: f32,
    radius: f32,
    first_ordinal: u32,
    members_revision: u64,
}

impl Behaviour for Formation {
    #[inline(always)]
    fn desire(&self, agent: &Agent, context: &Context) -> Option<Desire> {
        let Context { world, motor, dt, .. } = *context;
        if self.leads(agent, context) {
            let speed = motor.max_speed * self.speed * self.state.pace;
            return Some(Desire::new(arriving_velocity(
                context.offset_to_target(agent),
                motor.deceleration(),
                speed,
                dt,
            )));
        }
        let (slots, _) = self.state.slots.as_ref()?;
        match slots.desired_velocity(agent, world, motor.deceleration(), motor.max_speed, dt) {
            Some(velocity) => Some(Desire::new(velocity)),
            // In a mix, one that has fallen out is left to the other behaviours.
            None => context.is_alone.then_some(Desire::STOP),
        }
    }

    fn name(&self) -> &'static str {
        "formation"
    }

    fn traits(&self, _: &Scale) -> Traits {
        Traits::targeting(self.other)
    }

    fn prepare(&mut self, agents: &[Agent], context: &Context) -> Result<(), Error> {
        let Context { world, radius, motor, dt, members_revision, .. } = *context;
        let Some(first) = context.leader(agents) else { return Ok(()) };
        let (shape, spacing) = (self.shape, self.spacing_for(&context.scale));
        let first_ordinal = u32::from(self.has_leader) + self.absent;
        let wanted = Arrangement { shape, spacing, radius, first_ordinal, members_revision };
        let members = || {
            Vec::from_iter(agents.iter().copied().filter(|it| context.ordinal(it) >= first_ordinal))
        };
        let leader = if self.has_leader { Mover::from(first) } else { context.target(first) };

        let old = self.state.slots.take().filter(|(_, old)| old.radius == radius);
        let is_arranged = old.as_ref().is_some_and(|(_, old)| *old == wanted);
        // It faces the way that it is about to go.
        let way = if self.has_leader { context.offset_to_target(first) } else { leader.velocity };
        let new = || {
            formation::Formation::new(
                &Agent::new(0, leader.position, way.normalize_or(Vec2::X)),
                radius,
            )
        };
        let mut slots = old.map_or_else(new, |(slots, _)| Ok(slots))?;
        slots.follow(&leader, motor.max_speed, dt)?;
        let is_due = context.step.is_multiple_of((REASSIGN_SECONDS / dt).round().max(1.0) as u64);
        if !is_arranged {
            slots.arrange(shape, spacing, &members(), world)?;
        } else if is_due && agents.len() <= MAX_REASSIGNED {
            slots.reassign(&members(), world);
        }
        self.state.pace +=
            (slots.pace(agents, world) - self.state.pace) * context.per_step(PACE_RATE);
        self.state.slots = Some((slots, wanted));
        Ok(())
    }

    fn destination(&self, agent: &Agent, context: &Context) -> Option<Vec2> {
        let place = if self.leads(agent, context) {
            context.target(agent)
        } else {
            self.slot(agent, context)?
        };
        Some(place.position)
    }

    fn reason(&self, agent: &Agent, context: &Context) -> Option<&'static str> {
        if self.leads(agent, context) {
            return (self.state.pace < 0.9).then_some("It is waiting for a straggler.");
        }
        self.slot(agent, context).is_none().then_some("It has fallen out of the formation.")
    }
}

impl BuiltIn for Formation {
    fn inherit(&mut self, old: Self) {
        self.state = old.state;
    }

    fn heap_bytes(&self) -> usize {
        self.state.slots.as_ref().map_or(0, |(it, _)| it.member_count() * size_of::<(u32, Vec2)>())
    }
}

impl Formation {
    /// Given, or else 3.6 radii.
    pub fn spacing_for(&self, scale: &Scale) -> f32 {
        self.spacing.unwrap_or(scale.radius * 3.6)
    }

    /// An agent's slot, if it has one.
    pub fn slot(&self, agent: &Agent, context: &Context) -> Option<Mover> {
        self.state.slots.as_ref()?.0.slot(agent.id, context.world)
    }

    #[inline(always)]
    fn leads(&self, agent: &Agent, context: &Context) -> bool {
        self.has_leader && context.ordinal(agent) == 0
    }
}
