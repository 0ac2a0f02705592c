//! The steering scene's parameters, and what they come to in the library's terms. Each behaviour
//! declares its own. The defaults are the `default` preset.

use std::collections::BTreeSet;
use std::f32::consts::PI;
use std::sync::Arc;

use glam::Vec2;
use steerlab::simulation::{self, KindId, Scatter};
use steerlab::world::Solid;
use steerlab::{Blend, Edges, Kind, Space};

use super::behaviour::{BehaviourInfo, Siblings, SteeringBehaviour, TargetUse};
use super::behaviours::{Behaviour, Behaviours};
use super::mix::{Mix, Mixing};
use super::outline::Outline;
use super::ranges::{
    AMOUNT, DOOR_NUMBERS, DT, IN_RANGE, MAX_ORDERS, MAX_POLYGONS, MAX_SOLIDS, MAX_VALUE,
    MAX_VEHICLES, MIN_WORLD_SIZE, POSITIVE, SHARE, list, pair, square,
};
use crate::model::params::{
    AUTO, Allowed, Auto, Field, ListOf, PairOf, Value, choices, parameters,
};

choices! {
    pub enum Edge {
        Bounce = "bounce",
        Wrap = "wrap",
        Open = "open",
    }
}

choices! {
    pub enum Search {
        Off = "off",
        Dijkstra = "dijkstra",
        AStar = "a_star",
        Mesh = "mesh",
        All = "all",
    }
}

/// In a world of automatic size, a vehicle starts with this many others within its radius.
const NEIGHBOURS: f32 = 20.0;

/// A goal for the vehicles whose ids are from `first` to `last`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Order {
    pub first: u32,
    pub last: u32,
    pub to: Vec2,
}

impl Field for Order {
    fn read(value: &Value) -> Option<Self> {
        let to = Vec2::new(f32::read(value.get(2)?)?, f32::read(value.get(3)?)?);
        Some(Self { first: u32::read(value.get(0)?)?, last: u32::read(value.get(1)?)?, to })
    }

    fn write(&self, allowed: &Allowed) -> Value {
        vec![
            self.first.into(),
            self.last.into(),
            self.to.x.write(allowed),
            self.to.y.write(allowed),
        ]
        .into()
    }
}

parameters! {
    pub struct SteeringParams {
        /// How many vehicles there are.
        "count" => count: u32 = 240, Allowed::Whole { min: 0, max: MAX_VEHICLES }, "", Restart;
        /// What the vehicles do.
        "behaviour" => behaviour: Mix = Mix::only(Behaviour::Flock), Mix::ALLOWED, "", Live;
        /// How several behaviours are combined: their weighted sum, the first that has a steer, or
        /// each in turn until max_force is spent. The last two go in the order that `behaviour` lists.
        "mixing" => mixing: Mixing = Mixing::Sum, Allowed::OneOf(Mixing::WORDS), "", Live;
        /// Where the target stands. On tour it roams until it is moved or set: by routes if there are
        /// polygons, and otherwise round obstacles and over walls.
        "target" => target: Option<Vec2> = None, pair(PairOf::Coordinates, Some("tour")), "units", Live;
        /// Goals in place of the target. Each is for the vehicles whose ids are from its first to its
        /// last, and overrides any before it, or in the start.
        "orders" => orders: Arc<[Order]> = Arc::default(), list(ListOf::Orders, MAX_ORDERS), "units", Live;
        /// How fast the keys move the target. The automatic speed is two thirds of max_speed.
        "target_speed" => target_speed: Auto = Auto::UNSET, Allowed::OrAuto(&AMOUNT), "units/s", Live;
        /// About how fast the target tours. The automatic speed is a fifth of max_speed.
        "tour_speed" => tour_speed: Auto = Auto::UNSET, Allowed::OrAuto(&AMOUNT), "units/s", Live;
        /// How far it tours from the centre, as a share of the world's width and height.
        "tour_reach" => tour_reach: f32 = 0.33, Allowed::real(0.01, 0.5), "", Live;
        /// Whether a touring target goes to the centre and waits, while vehicles arrive at it or
        /// ignore it.
        "tour_rests" => tour_rests: bool = true, Allowed::TrueOrFalse, "", Live;
        /// No vehicle goes faster.
        "max_speed" => max_speed: f32 = 300.0, POSITIVE, "units/s", Live;
        /// No vehicle goes slower, up to max_speed, unless ORCA must slow it. Steered backward, it
        /// turns round.
        "min_speed" => min_speed: f32 = 0.0, AMOUNT, "units/s", Live;
        /// With one, a vehicle goes only where it faces, and turns on the spot if need be, as a tank does.
        "turn_rate" => turn_rate: f32 = 0.0,
            Allowed::Real { min: 1.0, max: 36_000.0, also: Some((0.0, "turns freely")) }, "°/s", Live;
        /// Under navigate or ORCA, a lower one makes way for a higher.
        "priority" => priority: i32 = 0, Allowed::Whole { min: -100, max: 100 }, "", Live;
        /// Whether a vehicle never makes way, and is never moved by others. They go round it.
        "holds" => holds: bool = false, Allowed::TrueOrFalse, "", Live;
        /// Under seek, containment, wander, flow and navigate, each vehicle has its own top speed, up to this
        /// share below max_speed.
        "speed_spread" => speed_spread: f32 = 0.0, SHARE, "", Live;
        /// The share of its top speed that a vehicle wants under containment and wander.
        "cruise_speed" => cruise_speed: f32 = 1.0, SHARE, "", Live;
        /// The strongest that one steer can be. The automatic force reaches max_speed in a second.
        "max_force" => max_force: Auto = Auto::UNSET, Allowed::OrAuto(&AMOUNT), "units/s²", Live;
        /// How long a vehicle is drawn. The automatic length is 3.2 radii, or under navigate 2.2.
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
        /// Solid areas, convex or not, with their corners in either order. They may overlap or touch.
        "polygons" => polygons: Arc<[Outline]> = Arc::default(), list(ListOf::Polygons, MAX_POLYGONS), "units", Live;
        /// Walls that a click opens and shuts.
        "doors" => doors: Arc<[Solid]> = Arc::default(), list(ListOf::Segments, MAX_SOLIDS), "units", Live;
        /// The doors that are open, by their places in `doors`, from 1.
        "open_doors" => open_doors: Arc<[u32]> = Arc::default(), DOOR_NUMBERS, "", Live;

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
        /// Whether obstacles, walls, polygons and doors stop a vehicle that steering failed to keep out.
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
        ..blending: Blending;
        ..senses: Senses;
        ..routes: Routes;

        // As in the C++ program, two keys then move the target 1.4 times as fast as one, and no
        // obstacle turns it aside.
        let pub has_original_target: bool;
    }
}

parameters! {
    pub struct Blending {
        /// In a flock or a mix, a vehicle takes about this long to reach the weighted mean of the
        /// desired velocities. At 0 each steer aims to get there in one tick, and strong weights
        /// make headings shake. The automatic time is 0.2 with a flock, 0.05 if that arrives, and
        /// otherwise one tick.
        "blend.response" => response: Auto = Auto::UNSET, Allowed::OrAuto(&Allowed::real(0.0, 5.0)), "s", Live;
        /// In a flock or a mix, a moving vehicle takes about this long to roll into a turn. The
        /// automatic time is 0.8 with a flock, and otherwise 0.
        "blend.smoothing" => smoothing: Auto = Auto::UNSET, Allowed::OrAuto(&Allowed::real(0.0, 5.0)), "s", Live;
    }
}

parameters! {
    pub struct Senses {
        /// How far a vehicle that has rules sees. The automatic range is 35 radii.
        "sight.range" => sight_range: Auto = Auto::UNSET, Allowed::OrAuto(&AMOUNT), "units", Live;
        /// The whole cone that it sees, round the way that it faces.
        "sight.angle" => sight_angle: f32 = 360.0, Allowed::real(0.0, 360.0), "°", Live;
        /// How far off it hears another at top speed. A slower one is quieter, and each solid between
        /// them halves the range. The automatic range is 15 radii.
        "hearing.range" => hearing_range: Auto = Auto::UNSET, Allowed::OrAuto(&AMOUNT), "units", Live;
    }
}

parameters! {
    pub struct Routes {
        /// Whether the navigation mesh is drawn. It covers every place where the centre of a body can be.
        "routes.mesh" => shows_mesh: bool = false, Allowed::TrueOrFalse, "", Live;
        /// A search to draw, from the first vehicle to its target, as it spreads: Dijkstra's or A* on a
        /// grid of flow.cell, A* on the mesh, or all three. It changes no motion.
        "routes.search" => search: Search = Search::Off, Allowed::OneOf(Search::WORDS), "", Live;
    }
}

impl SteeringParams {
    /// Brings every automatic value up to date. Call it after any change.
    pub fn follow_scale(&mut self) {
        let automatic = Kind::new(self.vehicle_radius, self.max_speed);
        self.max_force.follow(automatic.motor().max_force);
        let automatic = automatic.max_force(self.max_force.get());
        let (scale, edges) = (automatic.scale(), automatic.edge_avoidance());
        self.target_speed.follow(self.max_speed / 1.5);
        self.tour_speed.follow(self.max_speed / 5.0);
        // Those that navigate pack closely, and longer darts would look as if they overlapped.
        let radii = if self.behaviour.has(Behaviour::Navigate) { 2.2 } else { 3.2 };
        self.vehicle_length.follow(scale.radius * radii);
        self.senses.sight_range.follow(automatic.sight().range);
        self.senses.hearing_range.follow(automatic.hearing().range);
        self.wall_margin.follow(edges.margin);
        self.wall_force.follow(edges.force);
        self.behaviours.follow_scale(&scale);
        let [response, smoothing] = self.parts(None).response_and_smoothing(DT);
        self.blending.response.follow(response);
        self.blending.smoothing.follow(smoothing);
    }

    /// Takes the scene's level, and drops any copy of its path that an edit has made.
    pub fn share_lists(&mut self, scene: &Self) {
        (self.obstacles, self.walls) = (scene.obstacles.clone(), scene.walls.clone());
        (self.polygons, self.doors) = (scene.polygons.clone(), scene.doors.clone());
        (self.open_doors, self.orders) = (scene.open_doors.clone(), scene.orders.clone());
        let (own, theirs) = (&mut self.behaviours.path.points, &scene.behaviours.path.points);
        if own == theirs {
            own.clone_from(theirs);
        }
    }

    /// Each door, and whether it is open.
    pub fn door_states(&self) -> impl Iterator<Item = (Solid, bool)> {
        let open = BTreeSet::from_iter(self.open_doors.iter().copied());
        (1..).zip(&*self.doors).map(move |(number, &door)| (door, open.contains(&number)))
    }

    /// Whether it has any obstacle, wall, polygon or door.
    pub fn has_solids(&self) -> bool {
        self.obstacles.len() + self.walls.len() + self.polygons.len() + self.doors.len() > 0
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

    pub fn kind(&self) -> Kind {
        let mut kind =
            Kind::new(self.vehicle_radius, self.max_speed).max_force(self.max_force.get());
        kind.fence = self.fence.map(square);
        kind.turn_rate = Some(self.turn_rate).filter(|&it| it > 0.0);
        (kind.priority, kind.holds) = (self.priority, self.holds);
        let kind = kind
            .min_speed(self.min_speed)
            .speed_spread(self.speed_spread)
            .cruise_speed(self.cruise_speed);
        let Senses { sight_range, sight_angle, hearing_range } = self.senses;
        let kind = kind
            .sight_range(sight_range.get())
            .sight_angle(sight_angle)
            .hearing_range(hearing_range.get());
        let kind = kind.personal_space(self.personal_space).collides(self.is_solid);
        kind.edge_margin(self.wall_margin.get()).edge_force(self.wall_force.get())
    }

    pub fn scatter(&self) -> Scatter {
        let mut scatter = Scatter::default().centre(self.start_centre);
        [scatter.spread, scatter.circle] =
            [self.start_spread, self.start_circle].map(|it| (it > 0.0).then_some(it));
        scatter.velocity = self.start_velocity;
        scatter
    }

    /// `other` is the group that this one steers by, if there is one.
    pub fn blend(&self, other: Option<KindId>) -> Blend {
        let Blending { response, smoothing } = &self.blending;
        self.parts(other).mixing(self.mixing()).response(response.get()).smoothing(smoothing.get())
    }

    /// The same, for rules to pick behaviours from. What is automatic follows each pick.
    pub fn settings_for_rules(&self) -> Blend {
        let (Blending { response, smoothing }, mut blend) =
            (&self.blending, self.parts(None).mixing(self.mixing()));
        if response.is_given() {
            blend = blend.response(response.get());
        }
        if smoothing.is_given() { blend.smoothing(smoothing.get()) } else { blend }
    }

    fn mixing(&self) -> simulation::Mixing {
        match self.mixing {
            Mixing::Sum => simulation::Mixing::Sum,
            Mixing::Priority => simulation::Mixing::Priority,
            Mixing::Budget => simulation::Mixing::Budget,
        }
    }

    /// The behaviours that are on, in the order of the table.
    pub fn behaviours(&self) -> impl Iterator<Item = (Behaviour, &dyn SteeringBehaviour)> {
        self.behaviour.iter().map(|it| (it, self.behaviours.all()[it as usize]))
    }

    /// Whether this behaviour steers by the group's `other`, if there is one.
    pub fn uses_other(&self, info: &BehaviourInfo) -> bool {
        info.needs_other
            || (info.target != TargetUse::Ignored && !self.behaviour.any(|it| it.needs_other))
    }

    fn parts(&self, other: Option<KindId>) -> Blend {
        // A sum goes in the order of the table, so that the order of listing changes no bit.
        let order = match self.mixing {
            Mixing::Sum => Vec::from_iter(self.behaviour.iter()),
            _ => Vec::from_iter(self.behaviour.ranked()),
        };
        let all = &self.behaviours.all();
        order.into_iter().fold(Blend::new(), |blend, it| {
            let siblings = Siblings { all, other: other.filter(|_| self.uses_other(it.info())) };
            blend.with(all[it as usize].part(&siblings), self.behaviours.weight(it))
        })
    }
}
