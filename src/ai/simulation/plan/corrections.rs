//! What changes the blended steer: banking and smoothing, the edges, and avoid.

use glam::Vec2;

use super::job::{Job, add, per_batch};
use crate::ai::behaviours::avoid::Intents;
use crate::ai::right_of_way::turn_toward;
use crate::ai::simulation::context::Context;
use crate::ai::simulation::explanation::{Source, Steer};
use crate::behaviours::{Intent, turn_back};
use crate::{Agent, RankedMixer};

pub const AVOID: Source = Source::Behaviour("avoid");
/// Below this share of the top speed, turns are smoothed less.
const SMOOTHED_SPEED: f32 = 0.25;

impl<const N: usize> Job<'_, N> {
    /// Banks an agent that has a least speed, and eases the sideways part of its steer from the last
    /// step's. The rules of a flock change as neighbours come and go, and would make headings shake.
    pub fn shape_turns(&mut self, sums: &mut [Vec2]) {
        let (motor, smoothing, dt) = (self.context.motor, self.plan.smoothing, self.context.dt);
        if motor.min_speed == 0.0 && smoothing == 0.0 {
            return;
        }
        // In a loop of its own, so that the cache's misses overlap.
        let first = self.output.turns.len();
        if smoothing > 0.0 {
            self.output
                .turns
                .extend(self.agents.iter().map(|it| (it.id, self.plan.roster.turns.get(it.id))));
        }
        for (index, (sum, agent)) in sums.iter_mut().zip(self.agents).enumerate() {
            let mut steer = agent.banked(*sum, &motor);
            if let Some((_, turn)) = self.output.turns.get_mut(first + index) {
                // A slow agent turns more readily, or it could never settle on a point.
                let pace = (agent.velocity.length() / (motor.max_speed * SMOOTHED_SPEED)).min(1.0);
                let (left, seconds) = (agent.heading.perp(), smoothing * pace * pace);
                let asked = steer.dot(left);
                *turn += (asked - *turn) * (dt / seconds.max(dt));
                steer += left * (*turn - asked);
            }
            self.note(index, Source::Turning, steer - *sum);
            *sum = steer;
        }
    }

    /// Holds an agent that has a turn rate to that.
    pub fn limit_turns(&mut self, sums: &mut [Vec2]) {
        let Context { turn_rate: Some(rate), motor, dt, .. } = self.context else { return };
        for (index, (sum, agent)) in sums.iter_mut().zip(self.agents).enumerate() {
            let (heading, speed) = turn_toward(agent.heading, agent.velocity + *sum, rate * dt);
            let steer = heading * speed.max(motor.min_speed) - agent.velocity;
            self.note(index, Source::Turning, steer - *sum);
            (*sum, self.headings[index]) = (steer, heading);
        }
    }

    pub fn add_edges(&mut self, sums: &mut [Vec2]) {
        let (motor, area, dt) = (self.context.motor, self.context.space.area(), self.context.dt);
        if let Some(edges) = self.plan.edges {
            self.add_edge_steers(sums, |agent| edges.steer(agent, &area, dt));
        }
        if let Some(fence) = self.plan.fence {
            self.add_edge_steers(sums, |agent| turn_back(agent, &fence, &motor, dt));
        }
    }

    #[inline]
    fn add_edge_steers(&mut self, sums: &mut [Vec2], steer: impl Fn(&Agent) -> Vec2) {
        let steers = &per_batch::<_, N>(self.agents.iter().map(steer))[..sums.len()];
        self.explanations
            .iter_mut()
            .zip(steers)
            .for_each(|(it, &steer)| it.add(Source::Edges, steer));
        add(sums, steers, 1.0, self.context.simd);
    }

    /// For each agent, the offset to the nearest place that a behaviour is taking it to.
    pub fn to_destinations(&self) -> [Option<Vec2>; N] {
        let mut nearest: [Option<Vec2>; N] = [None; _];
        for active in &self.plan.active {
            let (Some(behaviour), context) = (active.behaviour, self.context_of(active)) else {
                continue;
            };
            for (nearest, agent) in nearest.iter_mut().zip(self.agents) {
                let offset =
                    behaviour.destination(agent, &context).map(|it| context.offset(agent, it));
                let is_nearer = |it: &Vec2| {
                    nearest.is_none_or(|best| it.length_squared() < best.length_squared())
                };
                *nearest = offset.filter(is_nearer).or(*nearest);
            }
        }
        nearest
    }

    /// A force that only pushed away could not tell which side to pass on, so avoid corrects the sum.
    pub fn avoid(
        &mut self,
        desired: &[Vec2],
        to_ends: &[Option<Vec2>],
        left: Option<&[RankedMixer; N]>,
        sums: &mut [Vec2],
    ) {
        let Some((avoid, weight)) = self.plan.avoid else { return };
        let Context { world, motor, dt, simd, .. } = self.context;
        let steers = &per_batch::<_, N>(sums.iter().copied())[..sums.len()];
        let distances = &per_batch::<_, N>(to_ends.iter().map(|&it| distance_to(it)));
        let intents = Intents { steers, velocities: desired, distances };
        let mut changes = [Vec2::ZERO; N];
        avoid.for_each_correction(
            self.agents,
            intents,
            world,
            (&motor, dt),
            simd,
            |index, asked| {
                let Some(mixers) = left else {
                    changes[index] = (asked - sums[index]) * weight;
                    return;
                };
                let mut mixer = mixers[index];
                let got = mixer.offer(asked);
                if got != Vec2::ZERO {
                    sums[index] = mixer.steer();
                }
                if let Some(explanation) = self.explanations.get_mut(index) {
                    overrule(&mut explanation.steers, asked, got);
                }
            },
        );
        if left.is_none() {
            self.explanations
                .iter_mut()
                .zip(&changes)
                .for_each(|(it, &change)| it.add(AVOID, change));
            sums.iter_mut().zip(&changes).for_each(|(sum, change)| *sum += change);
        }
    }
}

#[inline]
fn distance_to(end: Option<Vec2>) -> f32 {
    end.map_or(f32::INFINITY, Vec2::length)
}

#[inline]
pub fn intent(steer: Vec2, velocity: Vec2, to_end: Option<Vec2>) -> Intent {
    Intent { steer, velocity, distance: distance_to(to_end) }
}

/// Avoid had its rank with no steer, and now has one. If it got any, all after it is cut off.
fn overrule(steers: &mut [Steer], asked: Vec2, got: Vec2) {
    for steer in steers.iter_mut().skip_while(|it| it.source != AVOID) {
        if steer.source == AVOID {
            *steer = Steer { source: AVOID, unlimited: asked, asked, got };
        } else if got != Vec2::ZERO {
            steer.got = Vec2::ZERO;
        }
    }
}
