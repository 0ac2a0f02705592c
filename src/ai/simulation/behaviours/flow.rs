use super::own_routes::OwnRoutes;
use super::prelude::*;
use super::team_field::TeamField;
use crate::ai::simulation::context::LEAST_BODY;
use crate::behaviours::{Settle, arriving_velocity};
use crate::flow::{FlowField, FollowFlow, Follower};
use crate::route::{Query, shared_radius};

settings! {
    /// Take the shortest way to the target that the body fits through, and stop there. With no way,
    /// go as near as can be. All who have one target and one size share one field, and an agent with
    /// a target or a size of its own has a route.
    pub struct Flow {
        /// The kind whose nearest agent takes the target's place.
        other(KindId): Option<KindId> = None;
        /// An agent keeps this much room between its body and a solid, where there is room.
        margin(f32): Option<f32> = None, AMOUNT;
        /// An agent stops this far from the target.
        stop_radius(f32): f32 = 0.0, AMOUNT;
        /// Under [`Orca`](super::Orca), a crowd rests about this far apart.
        spacing(f32): Option<f32> = None, AMOUNT;
    }
    state: State
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(in crate::ai::simulation) struct State {
    field: TeamField,
    routes: OwnRoutes,
    /// The revision of a level that could not be meshed.
    failed: Option<u64>,
}

impl Behaviour for Flow {
    #[inline(always)]
    fn desire(&self, agent: &Agent, context: &Context) -> Option<Desire> {
        let (follower, target) = (self.follower(agent, context), context.target(agent).position);
        Some(Desire::new(if let Some(route) = self.state.routes.of(agent) {
            route.velocity(agent, &follower)
        } else if let Some(field) = self.field() {
            follower.by_field(agent, target, field)
        } else {
            let offset = context.offset_to_target(agent);
            let left = offset - offset.clamp_length_max(self.stop_radius);
            arriving_velocity(left, context.motor.deceleration(), follower.max_speed, context.dt)
        }))
    }

    fn name(&self) -> &'static str {
        "flow"
    }

    fn traits(&self, scale: &Scale) -> Traits {
        let spacing = self.spacing.unwrap_or(Settle::new(scale.radius, 0.0, 0).spacing);
        Traits { rest_spacing: Some(spacing), ..Traits::targeting(self.other) }
    }

    fn prepare(&mut self, members: &[Agent], context: &Context) -> Result<(), Error> {
        let failed = self.state.failed.filter(|&it| it == context.level.revision());
        self.state.failed = failed;
        if context.world.is_empty() || failed.is_some() {
            self.state = State { failed, ..State::default() };
            return Ok(());
        }
        match self.state.update(members, context) {
            Err(Error::TooManyCrossings) => {
                self.state = State { failed: Some(context.level.revision()), ..State::default() };
                Ok(())
            }
            other => other,
        }
    }

    fn destination(&self, agent: &Agent, context: &Context) -> Option<Vec2> {
        Some(self.stand_in(agent).unwrap_or(context.target(agent).position))
    }

    fn reason(&self, agent: &Agent, _: &Context) -> Option<&'static str> {
        if self.state.failed.is_some() {
            return Some(
                "It goes straight: the shapes cross each other too often to find a route.",
            );
        }
        self.stand_in(agent)
            .map(|_| "It goes as near as it can: no way to the target is wide enough for its body.")
    }
}

impl State {
    fn update(&mut self, members: &[Agent], context: &Context) -> Result<(), Error> {
        let radius = context.body();
        let query_of = |agent: &Agent| {
            let own = context.own_radius(agent).filter(|&it| it != context.radius);
            let own = own.map(|it| shared_radius(it.max(radius * LEAST_BODY)));
            let has_goal = context.other(agent).is_none() && !context.has_shared_target(agent);
            let (from, to) = (agent.position, context.target(agent).position);
            (has_goal || own.is_some()).then_some(Query { from, to, radius: own.unwrap_or(radius) })
        };
        if context.own_targets.is_empty() && context.own_limits.is_empty() {
            self.routes = OwnRoutes::default();
        } else {
            self.routes.update(members, query_of, context)?;
        }
        if members.iter().any(|it| self.routes.of(it).is_none()) {
            self.field.update(radius, context)
        } else {
            self.field = TeamField::default();
            Ok(())
        }
    }
}

impl BuiltIn for Flow {
    fn inherit(&mut self, old: Self) {
        self.state = old.state;
    }

    fn heap_bytes(&self) -> usize {
        self.state.routes.heap_bytes() + self.field().map_or(0, FlowField::heap_bytes)
    }
}

impl Flow {
    /// Given, or else 1.6 radii.
    pub fn margin_for(&self, scale: &Scale) -> f32 {
        self.margin.unwrap_or(scale.radius * 1.6)
    }

    /// The field to the kind's target, or to the other kind. There is none in an empty world, before
    /// the first step, or if every agent has a route of its own.
    #[inline]
    pub fn field(&self) -> Option<&FlowField> {
        self.state.field.get()
    }

    /// The bends that an agent has still to go round, and then where it will end.
    pub fn route_of(&self, agent: &Agent) -> Vec<Vec2> {
        let by_field =
            || Some(self.field()?.bends_of(&self.field()?.way(agent.position)?).collect());
        self.state
            .routes
            .of(agent)
            .map(|it| it.bends().to_vec())
            .or_else(by_field)
            .unwrap_or_default()
    }

    /// Where an agent goes instead, if it cannot reach its target.
    #[inline]
    pub fn stand_in(&self, agent: &Agent) -> Option<Vec2> {
        match self.state.routes.of(agent) {
            Some(route) => route.bends().last().copied().filter(|_| !route.is_reached),
            None => {
                let way = self.field().filter(|it| it.has_stand_ins())?.way(agent.position)?;
                (!way.is_reached).then_some(way.end)
            }
        }
    }

    #[inline]
    fn follower<'a>(&self, agent: &Agent, context: &Context<'a>) -> Follower<'a> {
        Follower {
            rule: FollowFlow { force: context.motor.max_force, stop_radius: self.stop_radius },
            world: context.world,
            radius: context.body(),
            margin: self.margin_for(&context.scale),
            max_speed: context.top_speed(agent),
            dt: context.dt,
        }
    }
}
