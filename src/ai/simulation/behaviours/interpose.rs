use fearless_simd::{f32x8, u32x8};

use super::prelude::*;
use crate::ai::simulation::lanes::*;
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

impl BuiltIn for Interpose {
    fn steer_all(&self, agents: &[Agent], steers: Steers, context: &Context) {
        self.steer_in_lanes(agents, steers, context);
    }
}

impl InLanes for Interpose {
    #[inline(always)]
    fn desire_lanes<S: Simd>(
        &self,
        agents: &Agents<S>,
        _: Vec2x8<S>,
        context @ Context { space, motor, dt, .. }: &Context,
    ) -> Desires<S> {
        let simd = agents.simd;
        let ([protected, velocity], [threat, threat_velocity]) = if context.shares_target() {
            let Mover { position, velocity, .. } = context.shared_target;
            let [position, velocity] =
                [Vec2x8::splat(simd, position), Vec2x8::splat(simd, velocity)];
            (
                [position, velocity],
                [Vec2x8::splat(simd, self.point), Vec2x8::splat(simd, Vec2::ZERO)],
            )
        } else {
            (
                agents.movers(|it| context.given_target(it)),
                agents.movers(|it| self.threat(it, context)),
            )
        };
        let to_threat = threat - protected;
        let seen = agents.position + agents.offset(protected, space);
        let threat = seen + if space.wraps() { to_threat.wrapped(space.size()) } else { to_threat };

        let ordinal = u32x8::from_fn(simd, |lane| context.ordinal(&agents.each[lane]));
        let step = agents.splat(SPACING * context.scale.radius) / (seen - threat).length();
        let step = step.min_precise(self.room(context));
        let side = (ordinal & 1).simd_eq(0).select(step, -step);
        let share = side * ((ordinal >> 1) + (ordinal & 1)).to_float::<f32x8<S>>() + self.share;

        let gap = seen.lerp(threat, share) - agents.position;
        let speed = stopping_speed(gap.length(), motor.deceleration(), *dt);
        let closing = gap.unit() * speed.min_precise(2.0 * motor.max_speed);
        Desires::new(
            (velocity.lerp(threat_velocity, share) + closing).limit(motor.max_speed),
            context,
        )
    }
}

impl Interpose {
    /// The others stand before and behind the first in turn, and close up where the line is short.
    #[inline(always)]
    fn share_of(&self, agent: &Agent, [protected, threat]: &[Mover; 2], context: &Context) -> f32 {
        let ordinal = context.ordinal(agent);
        let step = (SPACING * context.scale.radius / protected.position.distance(threat.position))
            .min(self.room(context));
        let side = if ordinal.is_multiple_of(2) { 1.0 } else { -1.0 };
        self.share + side * step * ordinal.div_ceil(2) as f32
    }

    /// The most share of the line that there can be between two guards.
    #[inline(always)]
    fn room(&self, context: &Context) -> f32 {
        self.share.min(1.0 - self.share) / (context.team_len() / 2 + 1) as f32
    }

    #[inline(always)]
    fn threat(&self, agent: &Agent, context: &Context) -> Mover {
        context.other(agent).unwrap_or(Mover::new(self.point, Vec2::ZERO))
    }

    /// The one that it protects, and the threat, each on the nearer side of any seam.
    #[inline(always)]
    pub fn ends(&self, agent: &Agent, context: &Context) -> [Mover; 2] {
        let (protected, threat) = (context.given_target(agent), self.threat(agent, context));
        let (seen, to_threat) = (
            context.seen(agent, protected),
            context.space.offset(protected.position, threat.position),
        );
        [seen, Mover { position: seen.position + to_threat, ..threat }]
    }
}
