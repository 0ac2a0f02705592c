use super::prelude::*;
use crate::behaviours::{self, Mover};

settings! {
    /// Keep between the target and a threat to it, as a bodyguard does.
    pub struct Interpose {
        /// The kind whose nearest agent is the threat.
        other(KindId): Option<KindId> = None;
        /// Where the threat is, if no kind is named.
        point(impl Into<Vec2>): Vec2 = Vec2::ZERO, COORDINATE;
        /// How far its place is along the way from the target to the threat.
        share(f32): f32 = 0.5, SHARE;
    }
}

impl Behaviour for Interpose {
    #[inline(always)]
    fn desire(&self, agent: &Agent, context: &Context) -> Option<Desire> {
        let (ends, Context { motor, dt, .. }) = (self.ends(agent, context), context);
        let rule = behaviours::Interpose { share: self.share, deceleration: motor.deceleration() };
        Some(Desire::new(rule.desired_velocity(agent, ends.each_ref(), motor.max_speed, *dt)))
    }

    fn name(&self) -> &'static str {
        "interpose"
    }

    fn traits(&self, _: &Scale) -> Traits {
        Traits::targeting(self.other)
    }

    fn destination(&self, agent: &Agent, context: &Context) -> Option<Vec2> {
        let [protected, threat] = self.ends(agent, context);
        Some(protected.position.lerp(threat.position, self.share))
    }
}

impl BuiltIn for Interpose {}

impl Interpose {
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
