use super::prelude::*;
use crate::ai::simulation::lanes::*;
use crate::flock::{Batch, Moved};
use crate::{behaviours, random};

settings! {
    /// Roam in long curves, by seeking a point that slides at random round a circle ahead.
    pub struct Wander {
        /// How far ahead the centre of the circle is.
        distance(f32): Option<f32> = None, AMOUNT;
        /// Of the circle. A larger one gives sharper turns.
        radius(f32): Option<f32> = None, AMOUNT;
        /// The most that the point slides in 1/60 s, in degrees. At 180 it is drawn anew.
        jitter(f32): f32 = 20.0, 0.0..=180.0;
    }
}

impl Behaviour for Wander {
    #[inline(always)]
    fn desire(&self, agent: &Agent, context: &Context) -> Option<Desire> {
        let (speed, top_speed) = (context.cruising_speed(agent), context.motor.max_speed);
        let desire =
            Desire::new(unit(self.circle_for(&context.scale).offset_to_point(agent)) * speed);
        // With the full force, a slow agent would spin on the spot.
        Some(if speed < top_speed { desire.force_share(speed / top_speed) } else { desire })
    }

    fn name(&self) -> &'static str {
        "wander"
    }

    fn traits(&self, _: &Scale) -> Traits {
        Traits { is_relative: true, edges: EdgeAvoidance::EdgesAndFence, ..Traits::default() }
    }
}

impl BuiltIn for Wander {
    fn steer_all(&self, agents: &[Agent], steers: Steers, context: &Context) {
        self.steer_in_lanes(agents, steers, context);
    }

    fn after_move(&self, before: &[Agent], moved: &mut Moved, context: &Context) {
        let max_slide = self.circle_for(&context.scale).max_slide(context.dt);
        let (mut steps, mut spare) = ([[0; LANES]; Batch::MAX_LEN / LANES], Default::default());
        dispatch!(context.simd.level(), simd => {
            for (steps, agents) in steps.iter_mut().zip(before.chunks(LANES)) {
                let agents = Agents::new(simd, eight(agents, &mut spare));
                let random = agents.random(context.seed, random::WANDER, context.step);
                *steps = turn_steps((random * 2.0 - 1.0) * max_slide);
            }
        });
        for (angle, &steps) in moved.wander_angles().zip(steps.as_flattened()) {
            angle.0 = angle.0.wrapping_add(steps as u16);
        }
    }
}

impl InLanes for Wander {
    const LOOKS_UP: bool = true;

    #[inline(always)]
    fn look_up(&self, agent: &Agent, _: &Context) -> Vec2 {
        agent.wander_angle.direction()
    }

    #[inline(always)]
    fn desire_lanes<S: Simd>(
        &self,
        agents: &Agents<S>,
        angles: Vec2x8<S>,
        context: &Context,
    ) -> Desires<S> {
        let (circle, speeds) = (self.circle_for(&context.scale), context.cruising_speeds(agents));
        let offset =
            agents.heading * circle.distance + agents.heading.rotate(angles) * circle.radius;
        let mut desires = Desires::new(offset.unit() * speeds, context);
        let is_slow = speeds.simd_lt(context.motor.max_speed);
        if is_slow.any_true() {
            desires.force =
                is_slow.select(desires.force * (speeds / context.motor.max_speed), desires.force);
        }
        desires
    }
}

impl Wander {
    /// Its circle. The automatic one is 12 radii ahead, and has 4.5 times the body's radius.
    #[inline(always)]
    pub fn circle_for(&self, scale: &Scale) -> behaviours::Wander {
        let behaviours::Wander { distance, radius, .. } = behaviours::Wander::new(scale.radius);
        let (distance, radius) = (self.distance.unwrap_or(distance), self.radius.unwrap_or(radius));
        behaviours::Wander { distance, radius, jitter: self.jitter }
    }
}
