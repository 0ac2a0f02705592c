//! Steering by a flow field.

use glam::Vec2;

use super::solver::SEED_CELLS;
use super::{FlowField, Way};
use crate::ai::behaviours::stopping_speed;
use crate::ai::error::{check_non_negative, check_vector};
use crate::ai::vector::unit;
use crate::world::World;
use crate::{Agent, Motor};

/// The shares of its force that an agent plans to stop with, and to turn with.
const STOPPING_SHARE: f32 = 0.85;
const TURNING_SHARE: f32 = 0.9;
/// It looks for bends at this many points of the route ahead.
const LOOKS: u8 = 6;

/// Flow field following: want the field's direction, at a speed that the coming bends allow, and stop
/// at the target. An agent that has no way through stops where it is.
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
        let desired = self.desired_velocity(agent, target, field, world, motor.max_speed, dt);
        motor.steer(agent.velocity, desired, dt)
    }

    #[inline]
    pub(crate) fn desired_velocity(
        &self,
        agent: &Agent,
        target: Vec2,
        field: &FlowField,
        world: &World,
        max_speed: f32,
        dt: f32,
    ) -> Vec2 {
        let Some((way, is_straight)) = Self::way(agent.position, target, field, world) else {
            return Vec2::ZERO;
        };
        let left = (way.distance - self.stop_radius).max(0.0);
        let speed = stopping_speed(left, self.force * STOPPING_SHARE, dt).min(max_speed);
        way.direction
            * if is_straight { speed } else { self.speed_for_bends(agent, way, speed, field) }
    }

    /// The way that an agent at `position` takes, if it has one, and whether that is a straight line.
    #[inline]
    pub fn way(
        position: Vec2,
        target: Vec2,
        field: &FlowField,
        world: &World,
    ) -> Option<(Way, bool)> {
        let (grid, offset) = (&*field.grid, world.space().offset(position, target));
        let straight = Way { direction: unit(offset), distance: offset.length() };
        let is_near = straight.distance < grid.margin + grid.cell_size() * SEED_CELLS as f32;
        let body = if is_near { grid.radius } else { grid.radius + grid.margin };
        if world
            .first_in_way(position, straight.direction, straight.distance, body.max(1e-3))
            .is_none()
        {
            return Some((straight, true));
        }
        // The field has no slope in its lowest cell, so that counts as the end.
        let way = field.way(position, world)?;
        Some((Way { distance: (way.distance - 1.5 * grid.cell_size()).max(0.0), ..way }, false))
    }

    /// At most `speed`. A turn of `t` within a distance `s` takes a force of `t × speed² / s`.
    #[inline]
    fn speed_for_bends(&self, agent: &Agent, way: Way, speed: f32, field: &FlowField) -> f32 {
        let (force, grid) = (self.force * TURNING_SHARE, &*field.grid);
        // It may swing this wide.
        let slack = grid.margin + 2.0 * grid.cell_size();
        let step =
            (speed * speed / force / f32::from(LOOKS)).min(way.distance / f32::from(LOOKS + 1));
        let (mut at, mut direction, mut squared) = (agent.position, way.direction, speed * speed);
        for look in 1..=LOOKS {
            at += direction * step;
            // Where the line runs into a solid, the route must have turned sharply.
            let ahead = field.rough_way(at).map(|it| it.direction);
            direction = ahead.unwrap_or(direction.perp());
            let room = slack + step * f32::from(look - 1);
            squared = squared.min(force * room / direction.distance(way.direction));
            if ahead.is_none() {
                break;
            }
        }
        squared.sqrt()
    }
}
