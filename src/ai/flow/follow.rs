//! Steering along the bends of a route.

use glam::Vec2;

use super::FlowField;
use crate::ai::behaviours::stopping_speed;
use crate::ai::error::{check_non_negative, check_vector};
use crate::ai::vector::unit;
use crate::world::World;
use crate::{Agent, Motor};

/// The shares of its force that an agent plans to stop with, and to turn with.
const STOPPING_SHARE: f32 = 0.85;
const TURNING_SHARE: f32 = 0.7;
/// It looks for room this far ahead, beyond twice its radius and margin.
const LOOK_SECONDS: f32 = 0.5;
/// The sine of the furthest that it turns from the route for room. So it always gets nearer.
const MAX_SWERVE: f32 = 0.8;

/// Flow field following: want the field's direction, at a speed that the coming bends allow, and stop
/// at the target. An agent that has no way through goes as near as it can.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct FollowFlow {
    /// The force that the agent counts on for bends and for stopping. Usually it is the motor's.
    pub force: f32,
    /// It stops this far short of the target, along the route.
    pub stop_radius: f32,
}

impl FollowFlow {
    /// The steer that takes `agent` to `target`. It goes straight when nothing is between them, so
    /// the field may be one for where the target was a moment ago.
    #[inline]
    pub fn steer(
        &self,
        agent: &Agent,
        target: Vec2,
        field: &FlowField,
        world: &World,
        motor: &Motor,
        dt: f32,
    ) -> Vec2 {
        let checked = check_non_negative("force", self.force)
            .and(check_non_negative("stop_radius", self.stop_radius));
        if checked.and(agent.check()).and(check_vector("target", target)).is_err() {
            return Vec2::ZERO;
        }
        let (radius, margin) = (field.mesh.radius(), field.margin);
        let follower =
            Follower { rule: *self, world, radius, margin, max_speed: motor.max_speed, dt };
        motor.steer(agent.velocity, follower.by_field(agent, target, field), dt)
    }
}

/// All that following needs but the agent and its route.
pub struct Follower<'a> {
    pub rule: FollowFlow,
    pub world: &'a World,
    pub radius: f32,
    pub margin: f32,
    pub max_speed: f32,
    pub dt: f32,
}

impl Follower<'_> {
    /// The velocity to want.
    #[inline]
    pub fn by_field(&self, agent: &Agent, target: Vec2, field: &FlowField) -> Vec2 {
        let way = field.way(agent.position);
        // The field's own end may be where the target was, or just outside the mesh.
        let seen = agent.position + self.world.space().offset(agent.position, target);
        let is_last_leg = way.is_none_or(|it| field.bends_of(&it).nth(1).is_none());
        let has_moved = way.is_none_or(|it| it.end.distance(seen) > self.radius);
        if (is_last_leg || has_moved) && self.can_go(agent.position, seen) {
            return self.along(agent, std::iter::once(seen), seen.distance(agent.position));
        }
        way.map_or(Vec2::ZERO, |way| self.along(agent, field.bends_of(&way), way.distance))
    }

    #[inline]
    pub fn can_go(&self, from: Vec2, to: Vec2) -> bool {
        let is_kept_out =
            !self.world.space().reachable_area().contains(to) && !self.world.space().wraps();
        let radius = self.radius.max(self.world.tolerance(0.0));
        !is_kept_out
            && self.world.first_in_way(from, unit(to - from), from.distance(to), radius).is_none()
    }

    /// The velocity to want on a route of `length`, by `bends` and ending at the last of them.
    #[inline]
    pub fn along(&self, agent: &Agent, bends: impl Iterator<Item = Vec2>, length: f32) -> Vec2 {
        let mut last = agent.position;
        let mut legs = bends
            .map(|it| it - std::mem::replace(&mut last, it))
            .filter(|&it| unit(it) != Vec2::ZERO);
        let Some(first) = legs.next() else { return Vec2::ZERO };
        let (way, mut gone) = (unit(first), first.length());
        let left = (length - self.rule.stop_radius).max(0.0);
        let speed =
            stopping_speed(left, self.rule.force * STOPPING_SHARE, self.dt).min(self.max_speed);
        let (swerve, slack) = self.room(agent, way, gone, length);

        // A turn of `t` within a distance `s` takes a force of `t × speed² / s`.
        let (force, mut squared) = (self.rule.force * TURNING_SHARE, speed * speed);
        while force * (slack + gone) <= 2.0 * squared
            && let Some(leg) = legs.next()
        {
            squared = squared.min(force * (slack + gone) / unit(leg).distance(way));
            gone += leg.length();
        }
        (way * (1.0 - swerve * swerve).sqrt() + way.perp() * swerve) * squared.sqrt()
    }

    /// A shortest route grazes every corner. This gives the sine of the turn to the left that keeps
    /// the margin, or the middle of a gap too narrow for that, and how wide the agent may then swing.
    #[inline]
    fn room(&self, agent: &Agent, way: Vec2, to_bend: f32, to_end: f32) -> (f32, f32) {
        let look = 2.0 * (self.radius + self.margin) + agent.velocity.length() * LOOK_SECONDS;
        let ahead = look.min(to_bend);
        let (probe, widest) =
            (self.world.space().place(agent.position + way * ahead), 2.0 * self.margin);
        let (mut left, mut right) = (widest, widest);
        for solid in self.world.within(probe, self.radius + widest) {
            let (gap, side) =
                ((solid.gap(probe) - self.radius).max(0.0), way.perp_dot(solid.outward(probe)));
            // One that is ahead or behind counts for less than one that is beside.
            let gap = widest - (widest - gap) * side.abs();
            let nearest = if side > 0.0 { &mut right } else { &mut left };
            *nearest = nearest.min(gap);
        }
        let margin = self.margin.min((left + right) * 0.5).min((to_end - ahead).max(0.0));
        let shift = (margin - right).max(0.0) - (margin - left).max(0.0);
        let swerve = shift / ahead.max(self.radius).max(f32::MIN_POSITIVE);
        (swerve.clamp(-MAX_SWERVE, MAX_SWERVE), self.radius * 0.5 + (left + right) * 0.5)
    }
}
