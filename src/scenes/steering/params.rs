//! The steering scene's parameters, and what they come to in the library's terms. Each behaviour
//! declares its own. The defaults are the `default` preset.

use std::f32::consts::PI;
use std::sync::Arc;

use glam::Vec2;
use steerlab::behaviours::{AvoidEdges, FlockRules};
use steerlab::neighbours::Crowd;
use steerlab::world::Solid;
use steerlab::{Area, Edges, FlockConfig, Motor, SimdLevel, Space, blend_gain};

use super::behaviour::{EdgeAvoidance, Role};
use super::behaviours::{Behaviour, Behaviours};
use super::mix::{Mix, Mixing};
use super::ranges::{
    AMOUNT, IN_RANGE, MAX_SOLIDS, MAX_VALUE, MAX_VEHICLES, MIN_WORLD_SIZE, POSITIVE, SHARE, list,
    pair, square,
};
use super::scale::Scale;
use super::{DT, blend};
use crate::params::{AUTO, Allowed, Auto, ListOf, PairOf, choices, parameters};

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
        /// How several behaviours are combined: their weighted sum, the first that has a steer, or
        /// each in turn until max_force is spent. The last two go in the order that `behaviour` lists.
        "mixing" => mixing: Mixing = Mixing::Sum, Allowed::OneOf(Mixing::WORDS), "", Live;
        /// Where the target stands. On tour it roams until it is moved or set.
        "target" => target: Option<Vec2> = None, pair(PairOf::Coordinates, Some("tour")), "units", Live;
        /// How fast the keys move the target. The automatic speed is two thirds of max_speed.
        "target_speed" => target_speed: Auto = Auto::UNSET, Allowed::OrAuto(&AMOUNT), "units/s", Live;
        /// About how fast the target tours. The automatic speed is a fifth of max_speed.
        "tour_speed" => tour_speed: Auto = Auto::UNSET, Allowed::OrAuto(&AMOUNT), "units/s", Live;
        /// Whether a touring target goes to the centre and waits, while vehicles arrive at it or
        /// ignore it.
        "tour_rests" => tour_rests: bool = true, Allowed::TrueOrFalse, "", Live;
        /// No vehicle goes faster.
        "max_speed" => max_speed: f32 = 300.0, POSITIVE, "units/s", Live;
        /// No vehicle goes slower, up to max_speed, unless ORCA must slow it. Steered backward, it
        /// turns round.
        "min_speed" => min_speed: f32 = 0.0, AMOUNT, "units/s", Live;
        /// Under seek, containment and wander, each vehicle has its own top speed, up to this
        /// share below max_speed.
        "speed_spread" => speed_spread: f32 = 0.0, SHARE, "", Live;
        /// The share of its top speed that a vehicle wants under containment and wander.
        "cruise_speed" => cruise_speed: f32 = 1.0, SHARE, "", Live;
        /// The strongest that one steer can be. The automatic force reaches max_speed in a second.
        "max_force" => max_force: Auto = Auto::UNSET, Allowed::OrAuto(&AMOUNT), "units/s²", Live;
        /// How long a vehicle is drawn. The automatic length is 3.2 radii.
        "vehicle_length" => vehicle_length: Auto = Auto::UNSET, Allowed::OrAuto(&POSITIVE), "units", Live;
        /// The radius of the body that obstacles, walls and crowds reckon with. Automatic lengths
        /// follow it, or at 0 a thirtieth of max_speed.
        "vehicle_radius" => vehicle_radius: f32 = 10.0, AMOUNT, "units", Live;
        /// After each move, vehicles that are nearer than this are shifted apart. 0 turns that off.
        "personal_space" => personal_space: f32 = 0.0, AMOUNT, "units", Live;
        /// Each vehicle is drawn with a tail of where it has been for this long, up to 2,000 vehicles.
        "tail_seconds" => tail_seconds: f32 = 0.0, SHARE, "s", Live;
        /// Round obstacles. Vehicles steer round them under `avoid`.
        "obstacles" => obstacles: Arc<[Solid]> = Arc::default(), list(ListOf::Circles, MAX_SOLIDS), "units", Live;
        /// Straight walls, which are solid from both sides.
        "walls" => walls: Arc<[Solid]> = Arc::default(), list(ListOf::Segments, MAX_SOLIDS), "units", Live;

        /// The height of the world. The automatic size gives each vehicle 20 others within
        /// flock.radius.
        "world.size" => world_size: f32 = 1600.0,
            Allowed::Real { min: MIN_WORLD_SIZE, max: MAX_VALUE, also: Some((0.0, "automatic")) },
            "units", Restart;
        /// Its width over its height.
        "world.aspect" => aspect: f32 = 1.0, Allowed::real(0.25, 4.0), "", Restart;
        /// The world grows past world.size, if need be, to give each vehicle this much area.
        "world.room" => room: f32 = 0.0, Allowed::real(0.0, MAX_VALUE * MAX_VALUE), "units²", Restart;
        /// What the edge does to a vehicle: turn it back, bring it in at the other side, or let
        /// it through.
        "world.edge" => edge: Edge = Edge::Bounce, Allowed::OneOf(Edge::WORDS), "", Restart;
        /// Whether obstacles and walls stop a vehicle that steering failed to keep out.
        "world.solid" => is_solid: bool = true, Allowed::TrueOrFalse, "", Live;
        /// With bouncing edges, wanderers and flocks start to turn away this far from an edge.
        /// The automatic margin is 0.73 s at max_speed.
        "world.wall_margin" => wall_margin: Auto = Auto::UNSET, Allowed::OrAuto(&POSITIVE), "units", Live;
        /// How hard they turn away at the edge itself. The automatic force is 4.7 times max_speed.
        "world.wall_force" => wall_force: Auto = Auto::UNSET, Allowed::OrAuto(&AMOUNT), "units/s²", Live;
        /// With open edges, wander, flock and flee turn back outside this box, on both axes. The
        /// automatic one is the world.
        "world.fence" => fence: Option<Vec2> = None, pair(PairOf::Bounds, Some(AUTO)), "units", Live;

        /// The middle of where vehicles start.
        "start.centre" => start_centre: Vec2 = Vec2::ZERO, pair(PairOf::Coordinates, None), "units", Restart;
        /// They start within this of it, on each axis.
        "start.spread" => start_spread: f32 = 0.0,
            Allowed::Real { min: 0.01, max: MAX_VALUE, also: Some((0.0, "the whole world")) },
            "units", Restart;
        /// If it is not 0, they start evenly round a circle of this radius instead, and each has the
        /// point opposite as its goal.
        "start.circle" => start_circle: f32 = 0.0, AMOUNT, "units", Restart;
        /// Their velocity at the start. A random one is at full speed.
        "start.velocity" => start_velocity: Option<Vec2> = None,
            pair(PairOf::Coordinates, Some("random")), "units/s", Restart;

        ..behaviours: Behaviours;
        ..blend: blend::Params;

        // As in the C++ program, two keys then move the target 1.4 times as fast as one.
        let pub moves_target_per_axis: bool;
    }
}

impl SteeringParams {
    /// Brings every automatic value up to date. Call it after any change.
    pub fn follow_scale(&mut self) {
        self.max_force.follow(Motor::for_speed(self.max_speed).max_force);
        let (scale, edges) = (self.scale(), AvoidEdges::new(&self.motor()));
        self.target_speed.follow(self.max_speed / 1.5);
        self.tour_speed.follow(self.max_speed / 5.0);
        self.vehicle_length.follow(scale.vehicle_length());
        self.wall_margin.follow(edges.margin);
        self.wall_force.follow(edges.force);
        self.blend.follow(self.behaviour);
        self.behaviours.follow_scale(&scale);
    }

    pub fn scale(&self) -> Scale {
        Scale::new(self.vehicle_radius, self.motor())
    }

    /// Drops its own copies of the scene's long lists, which an edit has made.
    pub fn share_lists(&mut self, scene: &Self) {
        (self.obstacles, self.walls) = (scene.obstacles.clone(), scene.walls.clone());
        let (own, theirs) = (&mut self.behaviours.path.points, &scene.behaviours.path.points);
        if own == theirs {
            own.clone_from(theirs);
        }
    }

    /// The world for this many vehicles.
    pub fn space(&self, count: u64) -> Space {
        let count = count as f32 / self.aspect;
        let automatic = self.behaviours.flock.radius.get() * (count * PI / NEIGHBOURS).sqrt();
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
        Motor {
            min_speed: self.min_speed,
            max_speed: self.max_speed,
            max_force: self.max_force.get(),
        }
    }

    /// 0 for a behaviour that is off, and 1 for one that acts alone.
    pub fn weight(&self, behaviour: Behaviour) -> f32 {
        let weight = self.behaviours.weight(behaviour);
        match self.mixing {
            _ if !self.behaviour.has(behaviour) => 0.0,
            _ if self.behaviour.sole() == Some(behaviour) => 1.0,
            Mixing::Priority if weight > 0.0 => 1.0,
            _ => weight,
        }
    }

    /// Whether it looks at the nearest vehicles of every group.
    pub fn heeds_crowd(&self) -> bool {
        self.weight(Behaviour::Orca) + self.weight(Behaviour::Queue) > 0.0
    }

    /// Whether ORCA would keep a crowd of them stirring round a target, so that they have to settle.
    pub fn settles(&self) -> bool {
        self.weight(Behaviour::Orca) > 0.0
            && self.behaviours.arrive.spacing.get() > 0.0
            && self.behaviour.any(|info| info.settles)
    }

    /// The box that takes the place of walls in an open world, if a behaviour that uses it is on.
    pub fn active_fence(&self, space: &Space) -> Option<Area> {
        let is_used = || self.behaviour.any(|info| info.edges != EdgeAvoidance::None);
        (self.edge == Edge::Open && is_used()).then(|| self.fence.map_or(space.area(), square))
    }

    /// How vehicles turn away before the edges of `space`, if they do. Those that stop on a target
    /// do not, or they could never rest on one that is near an edge.
    pub fn edge_avoidance(&self, space: &Space) -> Option<AvoidEdges> {
        let all = self.behaviours.all();
        let avoids = |kind: Behaviour| {
            kind.info().edges == EdgeAvoidance::WallsAndFence || all[kind as usize].avoids_walls()
        };
        let margin = self.wall_margin.get().min(space.size().min_element() * 0.25);
        let stops = self.behaviour.iter().any(|it| it.info().settles && self.weight(it) > 0.0);
        (self.edge == Edge::Bounce && self.behaviour.iter().any(avoids) && !stops)
            .then_some(AvoidEdges { margin, force: self.wall_force.get() })
    }

    /// Whether several steers are added: those of a mix, or the flock's three.
    pub fn is_blend(&self) -> bool {
        self.behaviour.sole().is_none_or(|kind| kind == Behaviour::Flock)
    }

    pub fn smooths_turns(&self) -> bool {
        self.is_blend() && self.blend.smoothing.get() > 0.0
    }

    /// The share of its wanted change of velocity that a steer of weight 1 makes in a tick.
    pub fn gain(&self) -> f32 {
        let flock = &self.behaviours.flock;
        let weight = |kind: Behaviour| match kind {
            Behaviour::Flock => {
                self.weight(kind) * (flock.separation + flock.alignment + flock.cohesion)
            }
            _ if kind.info().role == Role::Corrects => 0.0,
            _ => self.weight(kind),
        };
        let total = self.behaviour.iter().map(weight).sum();
        if self.is_blend() { blend_gain(total, self.blend.response.get(), DT) } else { 1.0 }
    }

    /// The motor that behaviours steer with. Its force is raised as the gain is lowered, so the
    /// strongest steer stays the same.
    pub fn steering_motor(&self) -> Motor {
        Motor { max_force: self.max_force.get() / self.gain(), ..self.motor() }
    }

    pub fn flock_config(&self, space: Space, simd: SimdLevel) -> FlockConfig {
        let separation =
            |kind: Behaviour| self.weight(kind) * self.behaviours.all()[kind as usize].separation();
        let (other_separation, gain) =
            (self.behaviour.iter().map(separation).sum::<f32>(), self.gain());
        let flock = &self.behaviours.flock;
        // Searches are quick only for vehicles that are sorted into cells.
        let for_crowd = Crowd::search_radius(&space, self.count as usize);
        let search =
            (self.personal_space * 2.0).max(if self.heeds_crowd() { for_crowd } else { 0.0 });
        let search = search.max(if self.behaviour.has(Behaviour::Vicsek) {
            flock.radius.get().min(MAX_VALUE as f32)
        } else {
            0.0
        });
        let sorting_only = (search > 0.0).then_some(FlockRules::sorting_only(search));
        let rules = flock
            .rules(self.weight(Behaviour::Flock) * gain, other_separation * gain)
            .or(sorting_only);
        // ORCA is asked for the least speed, and has the last word.
        let min_speed = if self.weight(Behaviour::Orca) > 0.0 { 0.0 } else { self.min_speed };
        let motor = Motor { min_speed, ..self.steering_motor() };
        FlockConfig { space, motor, rules, max_candidates: flock.max_candidates, simd }
    }
}
