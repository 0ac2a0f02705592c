use super::prelude::*;
use crate::flow::{FollowFlow, Follower};

/// An agent keeps this far from solids, where there is room.
const MARGIN_RADII: f32 = 0.6;

settings! {
    /// Go to the target by a route that the body fits through, keep out of the others' way, and come
    /// to rest there or, with all who have the same target, round it. It needs no [`Orca`](super::Orca)
    /// or [`Avoid`](super::Avoid). With no target, the agent is idle: it makes way, and returns.
    /// [`Simulation::send`](crate::Simulation::send) gives it.
    pub struct Navigate {
        /// The kind whose nearest agent takes the target's place.
        other(KindId): Option<KindId> = None;
    }
}

impl Behaviour for Navigate {
    #[inline]
    fn desire(&self, agent: &Agent, context: &Context) -> Option<Desire> {
        let Some(journey) = context.journey(agent).filter(|it| it.left > 0.0) else {
            return Some(Desire::STOP);
        };
        let (radius, max_speed) = (context.body(), context.top_speed(agent));
        // A turn at a speed takes a force of their product.
        let turning = context.turn_rate.map_or(f32::MAX, |it| it * max_speed);
        let follower = Follower {
            rule: FollowFlow { force: context.motor.max_force.min(turning), stop_radius: 0.0 },
            world: context.navigation.world(context.level),
            radius,
            margin: radius * MARGIN_RADII,
            max_speed,
            dt: context.dt,
        };
        Some(Desire::new(follower.along(agent, journey.aims(agent.position), journey.left)))
    }

    fn name(&self) -> &'static str {
        "navigate"
    }

    fn traits(&self, _: &Scale) -> Traits {
        Traits { other: self.other, rest_spacing: Some(0.0), ..Traits::default() }
    }

    fn destination(&self, agent: &Agent, context: &Context) -> Option<Vec2> {
        context.journey(agent)?.bends(agent.position).last()
    }

    fn aim(&self, agent: &Agent, context: &Context) -> Option<Vec2> {
        context.journey(agent)?.bends(agent.position).next()
    }

    fn reason(&self, agent: &Agent, context: &Context) -> Option<&'static str> {
        let journey = context.journey(agent)?;
        let detour =
            journey.is_on_detour().then_some("It may have left its shortest way, to miss a queue.");
        journey.is_returning().then_some("It has made way, and goes back to its place.").or(detour)
    }
}

impl BuiltIn for Navigate {
    /// The flock's rules always desire full speed, so one that rests has none of them.
    fn flock_share(&self, agent: &Agent, context: &Context) -> Option<f32> {
        Some(f32::from(context.journey(agent).is_some_and(|it| it.left > 0.0)))
    }
}

impl Navigate {
    /// What an agent with no behaviour does, among agents that navigate.
    pub(in crate::ai::simulation) const IDLE: Self = Self { other: None };
}
