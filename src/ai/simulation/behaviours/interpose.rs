use super::prelude::*;
use crate::behaviours::{self, Mover};

/// Between two guards, in radii.
const SPACING: f32 = 3.0;

settings! {
    /// Keep between the target and a threat to it, as a bodyguard does. Each of a team has a place
    /// of its own on that line.
    pub struct Interpose {
        /// The kind whose nearest agent is the threat.
        other(KindId): Option<KindId> = None;
        /// Where the threat is, if no kind is named.
        point(impl Into<Vec2>): Vec2 = Vec2::ZERO, COORDINATE;
        /// How far the first one's place is along the way from the target to the threat.
        share(f32): f32 = 0.5, SHARE;
    }
}

impl Behaviour for Interpose {
    #[inline(always)]
    fn desire(&self, agent: &Agent, context: &Context) -> Option<Desire> {
        let (ends, Context { motor, dt, .. }) = (self.ends(agent, context), context);
        let rule = behaviours::Interpose {
            share: self.share_of(agent, &ends, context),
            deceleration: motor.deceleration(),
        };
        Some(Desire::new(rule.desired_velocity(agent, ends.each_ref(), motor.max_speed, *dt)))
    }

    fn name(&self) -> &'static str {
        "interpose"
    }

    fn traits(&self, _: &Scale) -> Traits {
        Traits::targeting(self.other)
    }

    fn destination(&self, agent: &Agent, context: &Context) -> Option<Vec2> {
        let ends @ [protected, threat] = self.ends(agent, context);
        Some(protected.position.lerp(threat.position, self.share_of(agent, &ends, context)))
    }
}

impl BuiltIn for Interpose {}

impl Interpose {
    /// The others stand before and behind the first in turn, and close up where the line is short.
    #[inline(always)]
    fn share_of(&self, agent: &Agent, [protected, threat]: &[Mover; 2], context: &Context) -> f32 {
        let ordinal = context.ordinal(agent);
        let room = self.share.min(1.0 - self.share) / (context.team_len() / 2 + 1) as f32;
        let step = (SPACING * context.scale.radius / protected.position.distance(threat.position))
            .min(room);
        let side = if ordinal.is_multiple_of(2) { 1.0 } else { -1.0 };
        self.share + side * step * ordinal.div_ceil(2) as f32
    }

    /// The one that it protects, and the threat, each on the nearer side of any seam.
    #[inline(always)]
    pub fn ends(&self, agent: &Agent, context: &Context) -> [Mover; 2] {
        let threat = context.other(agent).unwrap_or(Mover::new(self.point, Vec2::ZERO));
        let protected = context.given_target(agent);
        let (seen, to_threat) = (
            context.seen(agent, protected),
            context.space.offset(protected.position, threat.position),
        );
        [seen, Mover { position: seen.position + to_threat, ..threat }]
    }
}
