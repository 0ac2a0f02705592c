use super::flee::{automatic_panic_radius, escape};
use super::prelude::*;
use crate::ai::simulation::lanes::*;
use crate::behaviours;

settings! {
    /// Flee from where the threat is about to be, while it is near. Alone, a safe agent slows to rest.
    pub struct Evade {
        /// The kind whose nearest agent takes the target's place.
        other(KindId): Option<KindId> = None;
        /// It evades a threat that is within this. It may be infinite.
        #[serde(with = "crate::ai::serialize::unbounded")]
        panic_radius(f32): Option<f32> = None, REACH;
        /// The most seconds that it foresees the threat's course. At 0 it only flees.
        max_prediction(f32): f32 = 1.0, AMOUNT;
    }
}

impl Behaviour for Evade {
    #[inline(always)]
    fn desire(&self, agent: &Agent, context: &Context) -> Option<Desire> {
        match self.foreseen_threat(agent, context) {
            Some(point) => Some(escape(
                agent,
                point - agent.position,
                self.panic_radius_for(&context.scale),
                context,
            )),
            None => context.is_alone.then_some(Desire::STOP),
        }
    }

    fn name(&self) -> &'static str {
        "evade"
    }

    fn traits(&self, _: &Scale) -> Traits {
        Traits { edges: EdgeAvoidance::Fence, ..Traits::targeting(self.other) }
    }
}

impl BuiltIn for Evade {
    fn steer_all(&self, agents: &[Agent], steers: Steers, context: &Context) {
        self.steer_in_lanes(agents, steers, context);
    }
}

/// Most agents are safe, and only those are done in lanes.
impl InLanes for Evade {
    #[inline(always)]
    fn desire_lanes<S: Simd>(
        &self,
        agents: &Agents<S>,
        _: Vec2x8<S>,
        context: &Context,
    ) -> Desires<S> {
        let threats = agents.position + agents.offset(context.targets(agents), &context.space);
        let is_near =
            (threats - agents.position).length().simd_lt(self.panic_radius_for(&context.scale));
        let stop = Desires::new(Vec2x8::splat(agents.simd, Vec2::ZERO), context);
        Desires { only: (!context.is_alone).then_some(is_near), ..stop }.left_to_scalar(is_near)
    }
}

impl Evade {
    /// Given, or else 30 radii.
    #[inline(always)]
    pub fn panic_radius_for(&self, scale: &Scale) -> f32 {
        self.panic_radius.unwrap_or(automatic_panic_radius(scale))
    }

    /// The point that it flees from, if the threat is near.
    #[inline(always)]
    pub fn foreseen_threat(&self, agent: &Agent, context: &Context) -> Option<Vec2> {
        let (threat, rule) =
            (context.seen_target(agent), behaviours::Evade { max_prediction: self.max_prediction });
        let is_near =
            threat.position.distance(agent.position) < self.panic_radius_for(&context.scale);
        is_near.then(|| rule.predicted_point(agent, &threat, &context.motor)).flatten()
    }
}
