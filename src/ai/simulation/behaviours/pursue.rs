use fearless_simd::{f32x8, mask32x8};

use super::prelude::*;
use crate::ai::behaviours::pursue::LEGS;
use crate::ai::simulation::lanes::*;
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

impl BuiltIn for Pursue {
    fn steer_all(&self, agents: &[Agent], steers: Steers, context: &Context) {
        self.steer_in_lanes(agents, steers, context);
    }
}

impl InLanes for Pursue {
    #[inline(always)]
    fn desire_lanes<S: Simd>(
        &self,
        agents: &Agents<S>,
        _: Vec2x8<S>,
        context: &Context,
    ) -> Desires<S> {
        let rule = behaviours::Pursue { max_prediction: self.max_prediction };
        let legs = if context.shares_target() {
            [rule.legs(&context.shared_target); LANES]
        } else {
            agents.each.each_ref().map(|it| rule.legs(&context.target(it)))
        };
        let course = Course {
            start: agents.position + agents.offset(context.targets(agents), &context.space),
            velocity: agents.map(|it| context.target(it).velocity),
            leg_seconds: f32x8::from_fn(agents.simd, |lane| legs[lane].0),
            half_turn: Vec2x8::from_fn(agents.simd, |lane| legs[lane].1),
        };
        let speeds = context.top_speeds(agents);
        let mut points = course.meeting_points(agents.position, speeds);
        if context.space.edges() == Edges::Bounce {
            points = points.clamped(&context.space.area());
        }
        Desires::new((points - agents.position).unit() * speeds, context)
    }
}

/// That of each lane's quarry.
struct Course<S: Simd> {
    start: Vec2x8<S>,
    velocity: Vec2x8<S>,
    leg_seconds: f32x8<S>,
    half_turn: Vec2x8<S>,
}

impl<S: Simd> Course<S> {
    /// [`behaviours::Pursue::meeting_point`] in each lane.
    #[inline(always)]
    fn meeting_points(self, from: Vec2x8<S>, speed: f32x8<S>) -> Vec2x8<S> {
        let Self { start, mut velocity, leg_seconds, half_turn } = self;
        let mut has_met: mask32x8<S> = velocity.x.simd_eq(0.0) & velocity.y.simd_eq(0.0);
        let (mut point, mut offset) = (start, start - from);
        let (mut least_miss, mut nearest) = (offset.length(), offset);
        for leg in 0..LEGS {
            // With `all_true` here, the compiler fails for WebAssembly.
            if has_met.to_bitmask() as u8 == u8::MAX {
                break;
            }
            velocity = half_turn.rotate(velocity);
            let reached = speed * leg_seconds * f32::from(leg);
            let a = velocity.length_squared() - speed * speed;
            let b = offset.dot(velocity) - speed * reached;
            let c = offset.length_squared() - reached * reached;
            let seconds = c.max(0.0) / ((b * b - a * c).sqrt() - b);
            let meets = seconds.simd_ge(0.0) & seconds.simd_le(leg_seconds);
            point = point.if_else(has_met, from + offset + velocity * seconds);
            has_met |= meets;
            (offset, velocity) = (offset + velocity * leg_seconds, half_turn.rotate(velocity));
            let miss = offset.length() - reached - speed * leg_seconds;
            let is_nearer = miss.simd_lt(least_miss);
            least_miss = is_nearer.select(miss, least_miss);
            nearest = offset.if_else(is_nearer, nearest);
        }
        point.if_else(has_met, from + nearest)
    }
}
