use super::prelude::*;
use crate::{Edges, behaviours};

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
        let rule = behaviours::Pursue { max_prediction: self.max_prediction };
        let point = rule.meeting_point(agent, &context.seen_target(agent), &motor)?;
        // No quarry gets past an edge that turns it back.
        let is_closed = context.space.edges() == Edges::Bounce;
        Some(if is_closed { context.space.area().clamp(point) } else { point })
    }
}

impl BuiltIn for Pursue {}
