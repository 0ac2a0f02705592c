use super::own_routes::OwnRoutes;
use super::prelude::*;
use crate::ai::navigation::{Course, is_clear};
use crate::behaviours::{Mover, arriving_velocity};
use crate::flow::{FollowFlow, Follower};
use crate::formation::{self, Shape};
use crate::route::Query;

/// Up to this many members look for better slots, about once in this time.
const MAX_REASSIGNED: usize = 300;
const REASSIGN_SECONDS: f32 = 0.5;
/// The share of the way to a new pace that the leader goes in 1/60 s.
const PACE_RATE: f32 = 0.1;
/// It narrows for a gap that is within its own width, and this many spacings besides.
const LOOK_SPACINGS: f32 = 2.0;
/// Those that go by routes keep this many radii from solids, where there is room.
const MARGIN_RADII: f32 = 1.6;

settings! {
    /// Keep a slot in a shape that turns with its leader, who waits for stragglers. They go by routes,
    /// and narrow into a column to pass a gap between walls.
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
    /// Of those that cannot go straight.
    routes: OwnRoutes,
    /// While it is narrowed: how many go abreast, and how far the leader must go until the last is through.
    narrowing: Option<(u32, f32)>,
    /// Of the shape itself, across its way.
    width: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Arrangement {
    shape: Shape,
    files: Option<u32>,
    spacing: f32,
    radius: f32,
    first_ordinal: u32,
    members_revision: u64,
}

impl Behaviour for Formation {
    #[inline(always)]
    fn desire(&self, agent: &Agent, context: &Context) -> Option<Desire> {
        let Context { world, motor, dt, .. } = *context;
        let leads = self.leads(agent, context);
        let max_speed = motor.max_speed * if leads { self.speed * self.state.pace } else { 1.0 };
        if let Some(route) = self.state.routes.of(agent) {
            let (rule, radius) =
                (FollowFlow { force: motor.max_force, stop_radius: 0.0 }, context.body());
            let follower =
                Follower { rule, world, radius, margin: radius * MARGIN_RADII, max_speed, dt };
            return Some(Desire::new(route.velocity(agent, &follower)));
        }
        if leads {
            let offset = context.offset_to_target(agent);
            return Some(Desire::new(arriving_velocity(
                offset,
                motor.deceleration(),
                max_speed,
                dt,
            )));
        }
        let (slots, _) = self.state.slots.as_ref()?;
        match slots.desired_velocity(agent, world, motor.deceleration(), max_speed, dt) {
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
        let Some(first) = context.leader(agents) else { return Ok(()) };
        let is_due =
            context.step.is_multiple_of((REASSIGN_SECONDS / context.dt).round().max(1.0) as u64);
        self.narrow(first, is_due, context);
        self.arrange(agents, first, is_due, context)?;
        self.find_routes(agents, context)?;
        let Some((slots, _)) = &self.state.slots else { return Ok(()) };
        let pace = if agents.iter().any(|it| self.is_cut_off(it, context)) {
            let others = agents.iter().copied().filter(|it| !self.is_cut_off(it, context));
            slots.pace(&Vec::from_iter(others), context.world)
        } else {
            slots.pace(agents, context.world)
        };
        self.state.pace += (pace - self.state.pace) * context.per_step(PACE_RATE);
        Ok(())
    }

    fn destination(&self, agent: &Agent, context: &Context) -> Option<Vec2> {
        let bend = self.state.routes.of(agent).and_then(|it| it.bends().first().copied());
        bend.or_else(|| self.place(agent, context))
    }

    fn reason(&self, agent: &Agent, context: &Context) -> Option<&'static str> {
        if self.is_cut_off(agent, context) {
            Some("It goes as near as it can: no way is wide enough for its body.")
        } else if self.leads(agent, context) {
            (self.state.pace < 0.9).then_some("It is waiting for a straggler.")
        } else if self.slot(agent, context).is_none() {
            Some("It has fallen out of the formation.")
        } else {
            self.state.narrowing.map(|_| "The formation has narrowed, to pass a gap.")
        }
    }
}

impl BuiltIn for Formation {
    fn inherit(&mut self, old: Self) {
        self.state = old.state;
    }

    fn heap_bytes(&self) -> usize {
        let slots = self.state.slots.as_ref().map_or(0, |(it, _)| it.member_count());
        slots * size_of::<(u32, Vec2, Vec2)>() + self.state.routes.heap_bytes()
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

    /// Its slot, or the leader's target.
    fn place(&self, agent: &Agent, context: &Context) -> Option<Vec2> {
        let place = if self.leads(agent, context) {
            context.target(agent)
        } else {
            self.slot(agent, context)?
        };
        Some(place.position)
    }

    fn is_cut_off(&self, agent: &Agent, context: &Context) -> bool {
        let spacing = self.spacing_for(&context.scale);
        self.state.routes.of(agent).is_some_and(|it| it.misses_by(&context.space) > spacing)
    }

    fn arrange(
        &mut self,
        agents: &[Agent],
        first: &Agent,
        is_due: bool,
        context: &Context,
    ) -> Result<(), Error> {
        let Context { world, radius, motor, dt, members_revision, .. } = *context;
        let (shape, spacing) = (self.shape, self.spacing_for(&context.scale));
        let (first_ordinal, files) =
            (u32::from(self.has_leader) + self.absent, self.state.narrowing.map(|it| it.0));
        let wanted = Arrangement { shape, files, spacing, radius, first_ordinal, members_revision };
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
        slots.follow_in(&leader, motor.max_speed, dt, &context.space)?;
        match files {
            _ if is_arranged && is_due && agents.len() <= MAX_REASSIGNED => {
                slots.reassign(&members(), world)
            }
            _ if is_arranged => {}
            Some(files) => slots.narrow(files, spacing, &members(), world)?,
            None => {
                slots.arrange(shape, spacing, &members(), world)?;
                self.state.width = slots.width();
            }
        }
        if is_due || !is_arranged {
            slots.make_room(world);
        }
        self.state.slots = Some((slots, wanted));
        Ok(())
    }

    /// Narrows it if the leader is coming to a gap, and widens it once the last is through.
    fn narrow(&mut self, leader: &Agent, is_due: bool, context: &Context) {
        let (Context { world, radius, dt, .. }, spacing) =
            (*context, self.spacing_for(&context.scale));
        let to_target = context.offset_to_target(leader);
        if !self.has_leader
            || !context.considers_solids
            || !world.has_walls()
            || to_target.length() < spacing
        {
            self.state.narrowing = None;
            return;
        }
        let gone = leader.velocity.length() * dt;
        let narrowing = self.state.narrowing.map(|(files, left)| (files, left - gone));
        self.state.narrowing = narrowing.filter(|it| it.1 > 0.0);
        if !is_due {
            return;
        }
        let straight = [leader.position + to_target];
        let bends = self.state.routes.of(leader).map_or(&straight[..], |it| it.bends());
        let course = Course::through([&[leader.position], bends].concat(), context.body(), world);
        let is_wall =
            |end: Vec2| world.within(context.space.place(end), radius * 0.1).all(|it| it.is_wall());
        let width = self.state.width;
        for (gap, distance) in
            course.passages().take_while(|it| it.1 < width + spacing * LOOK_SPACINGS)
        {
            let room = gap.from.distance(gap.to) - 2.0 * radius * 1.5;
            if room < width && spacing > 0.0 && width > 0.0 && is_wall(gap.from) && is_wall(gap.to)
            {
                let (old, left) = self.state.narrowing.unwrap_or((u32::MAX, 0.0));
                let files = ((room / spacing) as u32).saturating_add(1).min(old);
                let length = context.team_len().div_ceil(files) as f32 * spacing;
                self.state.narrowing = Some((files, left.max(distance + length + spacing)));
            }
        }
    }

    fn find_routes(&mut self, agents: &[Agent], context: &Context) -> Result<(), Error> {
        let mut routes = std::mem::take(&mut self.state.routes);
        if !context.considers_solids {
            return Ok(());
        }
        let query = |agent: &Agent| {
            let (from, to, radius) = (agent.position, self.place(agent, context)?, context.body());
            let ends = [from, from + context.offset(agent, to)];
            (!is_clear(context.world, ends, radius * 0.9, f32::MAX)).then_some(Query {
                from,
                to,
                radius,
            })
        };
        match routes.update(agents, query, context) {
            // With no mesh, they go straight.
            Err(Error::TooManyCrossings) => Ok(()),
            updated => updated.map(|()| self.state.routes = routes),
        }
    }
}
