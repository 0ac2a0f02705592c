//! What the parameters come to, in the terms of `ai/`.

use std::f32::consts::PI;

use glam::Vec2;

use super::TICK_SECONDS;
use super::behaviour::Behaviour;
use super::params::{Edge, LARGEST, Params, SMALLEST_WORLD};
use crate::ai::behaviours::{Arrive, Wander};
use crate::ai::{Area, Motor, Space, flock};

/// In a world of automatic size, a vehicle starts with this many others within its radius.
const NEIGHBOURS: f32 = 20.0;
/// The side of the automatic containment box, as a share of the world's.
const BOX_SHARE: f32 = 0.6;

impl Params {
    /// Worked out when a run starts, and fixed from then on.
    pub fn space(&self) -> Space {
        let automatic = self.flock_radius * (self.count as f32 * PI / NEIGHBOURS).sqrt();
        let side = if self.world_size > 0.0 { self.world_size } else { automatic };
        let side = side.clamp(SMALLEST_WORLD as f32, LARGEST as f32);
        Space { size: Vec2::splat(side), wraps: self.edge == Edge::Wrap }
    }

    pub fn motor(&self) -> Motor {
        Motor {
            min_speed: self.min_speed,
            max_speed: self.max_speed,
            max_force: self.max_force,
            tick_seconds: TICK_SECONDS,
        }
    }

    /// 0 for a behaviour that is off, and 1 for one that is alone.
    pub fn weight(&self, behaviour: Behaviour) -> f32 {
        match behaviour {
            _ if !self.behaviour.has(behaviour) => 0.0,
            _ if self.behaviour.single().is_some() => 1.0,
            Behaviour::Seek => self.seek_weight,
            Behaviour::Arrive => self.arrive_weight,
            Behaviour::Containment => self.containment_weight,
            Behaviour::Wander => self.wander_weight,
            Behaviour::Flock => self.flock_weight,
            Behaviour::Leader => self.leader_weight,
            Behaviour::Flee => self.flee_weight,
        }
    }

    pub fn arrive(&self) -> Arrive {
        Arrive {
            slowing_radius: self.slowing_radius,
            stop_radius: self.stop_radius,
            speed_step: self.speed_step,
            max_force: self.arrive_force,
        }
    }

    pub fn wander(&self) -> Wander {
        Wander {
            distance: self.wander_distance,
            radius: self.wander_radius,
            jitter: self.wander_jitter,
        }
    }

    /// The containment box. It never reaches where a vehicle cannot go.
    pub fn pen(&self, space: &Space) -> Area {
        let world = space.area();
        match self.containment_box.map(square) {
            None => Area { min: world.min * BOX_SHARE, max: world.max * BOX_SHARE },
            Some(pen) if self.edge == Edge::Open => pen,
            Some(pen) => Area { min: world.nearest(pen.min), max: world.nearest(pen.max) },
        }
    }

    /// The box that takes the place of walls in an open world, if a behaviour that heeds it is on.
    pub fn active_fence(&self) -> Option<Area> {
        let heeded =
            self.behaviour.has_any(&[Behaviour::Wander, Behaviour::Flock, Behaviour::Flee]);
        (self.edge == Edge::Open && heeded).then(|| square(self.fence))
    }

    /// Whether vehicles turn away before the walls.
    pub fn avoids_walls(&self) -> bool {
        self.edge == Edge::Bounce && self.behaviour.has_any(&[Behaviour::Wander, Behaviour::Flock])
    }

    /// The rules about neighbours, if any behaviour that is on has them.
    pub fn flock_rules(&self) -> Option<flock::Rules> {
        let flock = self.weight(Behaviour::Flock);
        let followers = self.weight(Behaviour::Leader) * self.leader_separation;
        (flock > 0.0 || followers > 0.0).then_some(flock::Rules {
            radius: if flock > 0.0 { self.flock_radius } else { 0.0 },
            separation_radius: self.separation_radius,
            same_point: self.same_point,
            separation: flock * self.separation + followers,
            alignment: flock * self.alignment,
            cohesion: flock * self.cohesion,
            max_candidates: self.max_candidates,
        })
    }
}

fn square(bounds: Vec2) -> Area {
    Area { min: Vec2::splat(bounds.x), max: Vec2::splat(bounds.y) }
}
