use super::prelude::*;
use super::wander::Wander;
use crate::Edges;
use crate::ai::simulation::lanes::*;
use crate::ai::vector::SAME_POINT;
use crate::behaviours::{escape_direction, escape_within};
use crate::flock::Moved;

settings! {
    /// Full speed away from the target while it is near, and along any edge that is in the way.
    /// Alone, a safe agent slows to rest.
    pub struct Flee {
        /// The kind whose nearest agent takes the target's place.
        other(KindId): Option<KindId> = None;
        /// It flees within this of the target. It may be infinite.
        #[serde(with = "crate::ai::serialize::unbounded")]
        panic_radius(f32): Option<f32> = None, REACH;
        /// How a safe agent wanders, in place of slowing to rest.
        wander(Wander): Option<Wander> = None, NESTED;
    }
}

impl Behaviour for Flee {
    #[inline(always)]
    fn desire(&self, agent: &Agent, context: &Context) -> Option<Desire> {
        let (to_threat, radius) =
            (context.offset_to_target(agent), self.panic_radius_for(&context.scale));
        match self.safe_wander(context) {
            _ if to_threat.length() < radius => Some(escape(agent, to_threat, radius, context)),
            Some(wander) => wander.desire(agent, context),
            // In a mix, braking would fight the other behaviours.
            None => context.is_alone.then_some(Desire::STOP),
        }
    }

    fn name(&self) -> &'static str {
        "flee"
    }

    fn traits(&self, _: &Scale) -> Traits {
        let edges =
            if self.wander.is_some() { EdgeAvoidance::EdgesAndFence } else { EdgeAvoidance::Fence };
        Traits { edges, ..Traits::targeting(self.other) }
    }
}

impl BuiltIn for Flee {
    fn steer_all(&self, agents: &[Agent], steers: Steers, context: &Context) {
        self.steer_in_lanes(agents, steers, context);
    }

    fn after_move(&self, before: &[Agent], moved: &mut Moved, context: &Context) {
        self.safe_wander(context).into_iter().for_each(|it| it.after_move(before, moved, context));
    }
}

impl InLanes for Flee {
    const LOOKS_UP: bool = true;

    #[inline(always)]
    fn look_up(&self, agent: &Agent, context: &Context) -> Vec2 {
        self.wander.as_ref().map_or(Vec2::ZERO, |it| it.look_up(agent, context))
    }

    #[inline(always)]
    fn desire_lanes<S: Simd>(
        &self,
        agents: &Agents<S>,
        angles: Vec2x8<S>,
        context: &Context,
    ) -> Desires<S> {
        let to_threat = agents.offset(context.targets(agents), &context.space);
        let distance = to_threat.length();
        let panics = distance.simd_lt(self.panic_radius_for(&context.scale));
        let away = (to_threat.over(distance) * -context.motor.max_speed).only(panics);
        let mut desires = Desires::new(away, context);
        if let Some(wander) = self.safe_wander(context) {
            let safe = wander.desire_lanes(agents, angles, context);
            desires.velocity = away.if_else(panics, safe.velocity);
            desires.force = panics.select(desires.force, safe.force);
        } else if !context.is_alone {
            desires.only = Some(panics);
        }
        let may_turn_aside = context.space.edges() == Edges::Bounce;
        desires.left_to_scalar(if may_turn_aside { panics } else { distance.simd_lt(SAME_POINT) })
    }
}

impl Flee {
    /// Given, or else 30 radii.
    #[inline(always)]
    pub fn panic_radius_for(&self, scale: &Scale) -> f32 {
        self.panic_radius.unwrap_or(automatic_panic_radius(scale))
    }

    #[inline(always)]
    fn safe_wander(&self, context: &Context) -> Option<&Wander> {
        self.wander.as_ref().filter(|_| context.is_alone)
    }
}

#[inline(always)]
pub(super) fn automatic_panic_radius(scale: &Scale) -> f32 {
    scale.radius * 30.0
}

/// Flees far enough to get well clear of `radius`, and along any edge that is in the way.
#[inline(always)]
pub(super) fn escape(
    agent: &Agent,
    to_threat: Vec2,
    radius: f32,
    Context { space, motor, .. }: &Context,
) -> Desire {
    let way = if space.edges() == Edges::Bounce {
        let look_ahead = (radius * 1.5 - to_threat.length()).min(space.size().min_element());
        escape_within(agent, to_threat, &space.area(), look_ahead.max(0.0))
    } else {
        escape_direction(agent, to_threat)
    };
    Desire::new(way * motor.max_speed)
}
