use rand::RngExt;

use super::prelude::*;
use crate::ai::simulation::lanes::*;
use crate::behaviours::{self, FlockRules};
use crate::random;

/// Cells need be no larger than this for a search to be quick.
const MAX_SEARCH: f32 = 1e6;

settings! {
    /// Go the way that those nearby go, with a random error. Alone, an agent turns at once.
    pub struct Vicsek {
        /// It takes the mean heading of those nearer than this. It may be infinite.
        #[serde(with = "crate::ai::serialize::unbounded")]
        radius(f32): Option<f32> = None, REACH;
        /// The width of the random turn in each step, in radians.
        noise(f32): f32 = 1.0, AMOUNT;
    }
}

impl Behaviour for Vicsek {
    #[inline(always)]
    fn desire(&self, agent: &Agent, context: &Context) -> Option<Desire> {
        context.neighbours?;
        let others = context.neighbours(agent.position, self.radius_for(&context.scale));
        let (mean, random) = (
            behaviours::Vicsek::mean_heading(agent, others),
            context.random(agent, random::NOISE).random(),
        );
        let desire = Desire::new(
            behaviours::Vicsek { noise: self.noise }.with_error(mean, random)
                * context.motor.max_speed,
        );
        Some(if context.is_alone { desire.max_force(f32::INFINITY) } else { desire })
    }

    fn name(&self) -> &'static str {
        "vicsek"
    }

    fn traits(&self, scale: &Scale) -> Traits {
        Traits { search_radius: self.radius_for(scale).min(MAX_SEARCH), ..Traits::default() }
    }
}

impl BuiltIn for Vicsek {
    fn steer_all(&self, agents: &[Agent], steers: Steers, context: &Context) {
        let sees_wall =
            |it: &Agent| !context.screen(it.position, self.radius_for(&context.scale)).is_empty();
        if context.has_solid_walls && agents.iter().any(sees_wall) {
            steers.fill(agents, context, |it| self.desire(it, context));
        } else {
            self.steer_in_lanes(agents, steers, context);
        }
    }
}

impl InLanes for Vicsek {
    #[inline(always)]
    fn desire_lanes<S: Simd>(
        &self,
        agents: &Agents<S>,
        _: Vec2x8<S>,
        context: &Context,
    ) -> Desires<S> {
        let mut sum = agents.heading;
        context.neighbours.expect("a step has them").for_each_near(
            agents.position,
            self.radius_for(&context.scale),
            #[inline(always)]
            |other, is_near| {
                let with_it = sum + Vec2x8::splat(agents.simd, other.heading);
                sum = with_it.if_else(is_near & !agents.id.simd_eq(other.id), sum);
            },
        );
        let inverse = agents.splat(1.0) / sum.length();
        let has_length = inverse.simd_gt(0.0) & inverse.simd_lt(f32::INFINITY);
        let mean = (sum * inverse).if_else(has_length, agents.heading);

        let rule = behaviours::Vicsek { noise: self.noise };
        let randoms: [f32; LANES] = agents.random(context.seed, random::NOISE, context.step).into();
        let errors = Vec2x8::from_fn(agents.simd, |lane| rule.error(randoms[lane]));
        let desires = Desires::new(mean.rotate(errors) * context.motor.max_speed, context);
        if context.is_alone {
            Desires { force: agents.splat(f32::INFINITY), ..desires }
        } else {
            desires
        }
    }
}

impl Vicsek {
    /// Given, or else that of a flock.
    #[inline(always)]
    pub fn radius_for(&self, scale: &Scale) -> f32 {
        self.radius.unwrap_or(FlockRules::new(scale.radius).radius)
    }
}
