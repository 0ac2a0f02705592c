use super::prelude::*;
use crate::ai::simulation::context::rank;
use crate::ai::simulation::lanes::*;

settings! {
    /// Full speed, straight at the target. Nothing slows it, so it passes through and comes back.
    pub struct Seek {
        /// The kind whose nearest agent takes the target's place.
        other(KindId): Option<KindId> = None;
        /// To turn back, an agent slows only to this share of its top speed, and swings round. At 0
        /// it stops and flips.
        turning_speed(f32): f32 = 0.0, SHARE;
        /// Each agent aims at a point of its own, up to this far from the target.
        spread(f32): f32 = 0.0, AMOUNT;
        /// The share of its force that an agent has at its top speed. Less makes wider swings.
        force(f32): f32 = 1.0, SHARE;
    }
}

impl Behaviour for Seek {
    #[inline(always)]
    fn desire(&self, agent: &Agent, context: &Context) -> Option<Desire> {
        let speed = context.top_speed(agent);
        let mut desire =
            Desire::new(unit(context.offset(agent, self.point(agent, context))) * speed);
        if self.force < 1.0 {
            let pace = (agent.velocity.length() / speed).min(1.0);
            desire = desire.force_share(1.0 - (1.0 - self.force) * pace * pace);
        }
        Some(if self.turning_speed > 0.0 {
            desire.turning_speed(speed * self.turning_speed)
        } else {
            desire
        })
    }

    fn name(&self) -> &'static str {
        "seek"
    }

    fn traits(&self, _: &Scale) -> Traits {
        Traits::targeting(self.other)
    }

    fn destination(&self, agent: &Agent, context: &Context) -> Option<Vec2> {
        Some(self.point(agent, context))
    }
}

impl BuiltIn for Seek {
    fn steer_all(&self, agents: &[Agent], steers: Steers, context: &Context) {
        self.steer_in_lanes(agents, steers, context);
    }
}

impl InLanes for Seek {
    #[inline(always)]
    fn desire_lanes<S: Simd>(
        &self,
        agents: &Agents<S>,
        _: Vec2x8<S>,
        context: &Context,
    ) -> Desires<S> {
        let speeds = context.top_speeds(agents);
        let points = if self.spread == 0.0 {
            context.targets(agents)
        } else {
            agents.map(|it| self.point(it, context))
        };
        let mut desires =
            Desires::new(agents.offset(points, &context.space).unit() * speeds, context);
        if self.force < 1.0 {
            let pace = (agents.velocity.length() / speeds).min_precise(1.0);
            desires.force *= agents.splat(1.0) - pace * (1.0 - self.force) * pace;
        }
        if self.turning_speed > 0.0 {
            desires.turning_speed = Some(speeds * self.turning_speed);
        }
        desires
    }
}

impl Seek {
    #[inline(always)]
    fn point(&self, agent: &Agent, context: &Context) -> Vec2 {
        let target = context.target(agent).position;
        if self.spread == 0.0 {
            return target;
        }
        // The slow ones turn tightest, so they aim furthest out.
        target + agent.fallback_direction() * self.spread * rank(agent).sqrt()
    }
}
