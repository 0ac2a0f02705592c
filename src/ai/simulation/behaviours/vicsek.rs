use rand::RngExt;

use super::prelude::*;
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
        let others = context.neighbours?.within(agent.position, self.radius_for(&context.scale));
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

impl BuiltIn for Vicsek {}

impl Vicsek {
    /// Given, or else that of a flock.
    #[inline(always)]
    pub fn radius_for(&self, scale: &Scale) -> f32 {
        self.radius.unwrap_or(FlockRules::new(scale.radius).radius)
    }
}
