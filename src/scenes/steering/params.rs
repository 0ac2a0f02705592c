//! The steering scene's parameters, and what they come to in the library's terms. Each behaviour
//! declares its own. The defaults are the `default` preset.

use std::f32::consts::PI;

use glam::Vec2;
use steerlab::{Area, Edges, Motor, Space};

use super::behaviour::EdgeAvoidance;
use super::behaviours::{Behaviour, Behaviours};
use super::huddle;
use super::mix::Mix;
use super::ranges::{
    AMOUNT, IN_RANGE, MAX_VALUE, MAX_VEHICLES, MIN_WORLD_SIZE, POSITIVE, pair, square,
};
use crate::params::{Allowed, PairOf, choices, parameters};

choices! {
    pub enum Edge {
        Bounce = "bounce",
        Wrap = "wrap",
        Open = "open",
    }
}

/// In a world of automatic size, a vehicle starts with this many others within its radius.
const NEIGHBOURS: f32 = 20.0;

parameters! {
    pub struct SteeringParams {
        /// How many vehicles there are.
        "count" => count: u32 = 240, Allowed::Whole { min: 0, max: MAX_VEHICLES }, "", Restart;
        /// What the vehicles do.
        "behaviour" => behaviour: Mix = Mix::only(Behaviour::Flock), Mix::ALLOWED, "", Live;
        /// Where the target stands. On tour it roams until it is moved or set.
        "target" => target: Option<Vec2> = None, pair(PairOf::Coordinates, Some("tour")), "units", Live;
        /// How fast the keys move the target, on each axis.
        "target_speed" => target_speed: f32 = 200.0, AMOUNT, "units/s", Live;
        /// About how fast the target tours.
        "tour_speed" => tour_speed: f32 = 60.0, AMOUNT, "units/s", Live;
        /// No vehicle goes faster.
        "max_speed" => max_speed: f32 = 300.0, POSITIVE, "units/s", Live;
        /// No vehicle goes slower, up to max_speed.
        "min_speed" => min_speed: f32 = 0.0, AMOUNT, "units/s", Live;
        /// The strongest that one steer can be.
        "max_force" => max_force: f32 = 300.0, AMOUNT, "units/s²", Live;
        /// How long a vehicle is drawn. To the simulation it is a point.
        "vehicle_length" => vehicle_length: f32 = 32.0, POSITIVE, "units", Live;

        /// The side of the square world. The automatic size gives each vehicle 20 others within
        /// flock.radius.
        "world.size" => world_size: f32 = 1600.0,
            Allowed::Real { min: MIN_WORLD_SIZE, max: MAX_VALUE, also: Some((0.0, "automatic")) },
            "units", Restart;
        /// What the edge does to a vehicle: turn it back, bring it in at the other side, or let
        /// it through.
        "world.edge" => edge: Edge = Edge::Bounce, Allowed::OneOf(Edge::WORDS), "", Restart;
        /// With bouncing edges, wanderers and flocks start to turn away this far from a wall.
        "world.wall_margin" => wall_margin: f32 = 220.0, POSITIVE, "units", Live;
        /// How hard they turn away at the wall itself.
        "world.wall_force" => wall_force: f32 = 1400.0, AMOUNT, "units/s²", Live;
        /// With open edges, wander, flock and flee turn back outside this box, on both axes.
        "world.fence" => fence: Vec2 = Vec2::new(-400.0, 320.0), pair(PairOf::Bounds, None), "units", Live;

        /// Vehicles start within this of the centre, on each axis.
        "start.spread" => start_spread: f32 = 0.0,
            Allowed::Real { min: 0.01, max: MAX_VALUE, also: Some((0.0, "the whole world")) },
            "units", Restart;
        /// Their velocity at the start. A random one is at full speed.
        "start.velocity" => start_velocity: Option<Vec2> = None,
            pair(PairOf::Coordinates, Some("random")), "units/s", Restart;

        ..behaviours: Behaviours;
        ..huddle: huddle::Params;
    }
}

impl SteeringParams {
    /// Worked out when a run starts, and fixed from then on.
    pub fn space(&self) -> Space {
        let automatic = self.behaviours.flock.radius * (self.count as f32 * PI / NEIGHBOURS).sqrt();
        let side = if self.world_size > 0.0 { self.world_size } else { automatic };
        let side = side.clamp(MIN_WORLD_SIZE as f32, MAX_VALUE as f32);
        let edges = match self.edge {
            Edge::Bounce => Edges::Bounce,
            Edge::Wrap => Edges::Wrap,
            Edge::Open => Edges::Open,
        };
        Space::centred(Vec2::splat(side), edges).expect(IN_RANGE)
    }

    pub fn motor(&self) -> Motor {
        Motor { min_speed: self.min_speed, max_speed: self.max_speed, max_force: self.max_force }
    }

    /// 0 for a behaviour that is off, and 1 for one that is alone.
    pub fn weight(&self, behaviour: Behaviour) -> f32 {
        match self.behaviour.single() {
            _ if !self.behaviour.has(behaviour) => 0.0,
            Some(_) => 1.0,
            None => self.behaviours.weight(behaviour),
        }
    }

    /// The box that takes the place of walls in an open world, if a behaviour that uses it is on.
    pub fn active_fence(&self) -> Option<Area> {
        let is_used = || self.behaviour.any(|info| info.edges != EdgeAvoidance::None);
        (self.edge == Edge::Open && is_used()).then(|| square(self.fence))
    }

    /// Whether vehicles turn away before the walls.
    pub fn avoids_walls(&self) -> bool {
        self.edge == Edge::Bounce
            && self.behaviour.any(|info| info.edges == EdgeAvoidance::WallsAndFence)
    }
}
