//! The steering scene's parameters, and what they come to in the library's terms. Each behaviour
//! declares its own. The defaults are the `default` preset.

use std::f32::consts::PI;

use glam::Vec2;
use steerlab::{Area, Edges, Motor, Space};

use super::behaviour::EdgeAvoidance;
use super::behaviours::{Behaviour, Behaviours};
use super::mix::Mix;
use super::ranges::{
    AMOUNT, IN_RANGE, MAX_VALUE, MAX_VEHICLES, MIN_WORLD_SIZE, POSITIVE, SHARE, pair, square,
};
use super::{DT, blend, huddle};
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
        /// Whether two keys together move it at target_speed too, and not 1.4 times as fast.
        "target_even_speed" => target_even_speed: bool = false, Allowed::TrueOrFalse, "", Live;
        /// About how fast the target tours.
        "tour_speed" => tour_speed: f32 = 60.0, AMOUNT, "units/s", Live;
        /// Whether a touring target goes to the centre and waits, while vehicles arrive at it or
        /// ignore it.
        "tour_rests" => tour_rests: bool = false, Allowed::TrueOrFalse, "", Live;
        /// No vehicle goes faster.
        "max_speed" => max_speed: f32 = 300.0, POSITIVE, "units/s", Live;
        /// No vehicle goes slower, up to max_speed.
        "min_speed" => min_speed: f32 = 0.0, AMOUNT, "units/s", Live;
        /// Whether a vehicle at min_speed that is steered backward turns round. If not, it flies on.
        "banks" => banks: bool = false, Allowed::TrueOrFalse, "", Live;
        /// Under seek, containment and wander, each vehicle has its own top speed, up to this
        /// share below max_speed.
        "speed_spread" => speed_spread: f32 = 0.0, SHARE, "", Live;
        /// The share of its top speed that a vehicle wants under containment and wander.
        "cruise_speed" => cruise_speed: f32 = 1.0, SHARE, "", Live;
        /// The strongest that one steer can be.
        "max_force" => max_force: f32 = 300.0, AMOUNT, "units/s²", Live;
        /// How long a vehicle is drawn. To the simulation it is a point.
        "vehicle_length" => vehicle_length: f32 = 32.0, POSITIVE, "units", Live;
        /// After each move, vehicles that are nearer than this are shifted apart. 0 turns that off.
        "personal_space" => personal_space: f32 = 0.0, Allowed::real(0.0, 1000.0), "units", Live;
        /// Each vehicle is drawn with a tail of where it has been for this long, up to 2,000 vehicles.
        "tail_seconds" => tail_seconds: f32 = 0.0, SHARE, "s", Live;

        /// The height of the world. The automatic size gives each vehicle 20 others within
        /// flock.radius.
        "world.size" => world_size: f32 = 1600.0,
            Allowed::Real { min: MIN_WORLD_SIZE, max: MAX_VALUE, also: Some((0.0, "automatic")) },
            "units", Restart;
        /// Its width over its height.
        "world.aspect" => aspect: f32 = 1.0, Allowed::real(0.25, 4.0), "", Restart;
        /// The world grows past world.size, if need be, to give each vehicle this much area.
        "world.room" => room: f32 = 0.0, AMOUNT, "units²", Restart;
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
        ..blend: blend::Params;
        ..huddle: huddle::Params;
    }
}

impl SteeringParams {
    /// Worked out when a run starts, and fixed from then on.
    pub fn space(&self) -> Space {
        let count = self.count as f32 / self.aspect;
        let automatic = self.behaviours.flock.radius * (count * PI / NEIGHBOURS).sqrt();
        let height = if self.world_size > 0.0 { self.world_size } else { automatic };
        let height = height.clamp(MIN_WORLD_SIZE as f32, MAX_VALUE as f32);
        let height = height.max((count * self.room).sqrt()).min(MAX_VALUE as f32);
        let edges = match self.edge {
            Edge::Bounce => Edges::Bounce,
            Edge::Wrap => Edges::Wrap,
            Edge::Open => Edges::Open,
        };
        Space::centred(Vec2::new(height * self.aspect, height), edges).expect(IN_RANGE)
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
        let all = self.behaviours.all();
        let avoids = |kind: Behaviour| {
            kind.info().edges == EdgeAvoidance::WallsAndFence || all[kind as usize].avoids_walls()
        };
        self.edge == Edge::Bounce && self.behaviour.iter().any(avoids)
    }

    /// Whether several steers are added: those of a mix, or the flock's three.
    pub fn is_blend(&self) -> bool {
        self.behaviour.single().is_none_or(|kind| kind == Behaviour::Flock)
    }

    /// The share of its wanted change of velocity that a steer of weight 1 makes in a tick.
    ///
    /// At 1, a weight above 1 overshoots, and the next tick overshoots back. Dividing by the sum of
    /// the weights makes the blend steer for the weighted mean of the wanted velocities.
    pub fn gain(&self) -> f32 {
        let flock = &self.behaviours.flock;
        let weight = |kind| match kind {
            Behaviour::Flock => {
                self.weight(kind) * (flock.separation + flock.alignment + flock.cohesion)
            }
            _ => self.weight(kind),
        };
        let seconds = self.blend.response * self.behaviour.iter().map(weight).sum::<f32>();
        if self.is_blend() && seconds > DT { DT / seconds } else { 1.0 }
    }

    /// The motor that behaviours steer with. Its force is raised as the gain is lowered, so the
    /// strongest steer stays the same.
    pub fn steering_motor(&self) -> Motor {
        Motor { max_force: self.max_force / self.gain(), ..self.motor() }
    }
}
