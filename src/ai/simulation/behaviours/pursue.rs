use super::prelude::*;
use crate::behaviours;

settings! {
    /// Head for where the quarry can be met, and not for where it is.
    pub struct Pursue {
        /// The kind whose nearest agent takes the target's place.
        other(KindId): Option<KindId> = None;
        /// The most seconds that it foresees the quarry's course. At 0 it only seeks.
        max_prediction(f32): f32 = 4.0, AMOUNT;
    }
}

impl Behaviour for Pursue {
    #[inline(always)]
    fn desire(&self, agent: &Agent, context: &Context) -> Option<Desire> {
        Some(Desire::new(
            unit(self.destination(agent, context)? - agent.position) * context.top_speed(agent),
        ))
    }

    fn name(&self) -> &'static str {
        "pursue"
    }

    fn traits(&self, _: &Scale) -> Traits {
        Traits::targeting(self.other)
    }

    #[inline(always)]
    fn destination(&self, agent: &Agent, context: &Context) -> Option<Vec2> {
        let motor = crate::Motor { max_speed: context.top_speed(agent), ..context.motor };
        behaviours::Pursue { max_prediction: self.max_prediction }.meeting_point(
            agent,
            &context.seen_target(agent),
            &motor,
        )
    }
}

impl BuiltIn for Pursue {}
