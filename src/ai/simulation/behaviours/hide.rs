use super::evade::Evade;
use super::prelude::*;
use crate::ai::simulation::context::rank;
use crate::behaviours::{self, Cover, arriving_velocity};

settings! {
    /// Go to the nearest spot that has an obstacle or a wall between it and the threat.
    pub struct Hide {
        /// The kind whose nearest agent takes the target's place.
        other(KindId): Option<KindId> = None;
        /// The gap that an agent leaves between its body and its cover.
        distance(f32): Option<f32> = None, AMOUNT;
        /// Each agent has a spot of its own in the shadow, up to this much further back.
        spread(f32): f32 = 0.0, AMOUNT;
        /// It goes no further than this to hide.
        range(f32): Option<f32> = None, AMOUNT;
        /// How it evades when no cover is so near.
        evade(Evade): Evade = Evade::default(), NESTED;
    }
}

impl Behaviour for Hide {
    #[inline(always)]
    fn desire(&self, agent: &Agent, context: &Context) -> Option<Desire> {
        let Some(cover) = self.cover(agent, context) else {
            return self.evade.desire(agent, context);
        };
        let rule = self.rule_of(agent, context);
        Some(Desire::new(arriving_velocity(
            rule.way_to(agent, &cover),
            rule.deceleration,
            context.motor.max_speed,
            context.dt,
        )))
    }

    fn name(&self) -> &'static str {
        "hide"
    }

    fn traits(&self, _: &Scale) -> Traits {
        Traits { edges: EdgeAvoidance::Fence, ..Traits::targeting(self.other) }
    }

    fn destination(&self, agent: &Agent, context: &Context) -> Option<Vec2> {
        self.cover(agent, context).map(|cover| cover.spot)
    }
}

impl BuiltIn for Hide {}

impl Hide {
    /// Its rule, before any spread. The automatic distance is 2 radii, and the range 200.
    #[inline(always)]
    pub fn rule_for(&self, scale: &Scale) -> behaviours::Hide {
        let rule = behaviours::Hide::new(scale.radius, &scale.motor);
        let (distance, range) =
            (self.distance.unwrap_or(rule.distance), self.range.unwrap_or(rule.range));
        behaviours::Hide { distance, range, ..rule }
    }

    #[inline(always)]
    fn rule_of(&self, agent: &Agent, context: &Context) -> behaviours::Hide {
        let rule = self.rule_for(&context.scale);
        behaviours::Hide {
            radius: context.radius,
            distance: rule.distance + self.spread * rank(agent),
            side: if self.spread > 0.0 { agent.fallback_direction().y } else { 0.0 },
            ..rule
        }
    }

    #[inline(always)]
    fn cover(&self, agent: &Agent, context: &Context) -> Option<Cover> {
        self.rule_of(agent, context).cover(
            agent,
            context.seen_target(agent).position,
            context.world,
        )
    }
}
