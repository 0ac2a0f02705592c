//! The steering scene's parameters. The defaults here are the `default` preset.

use glam::Vec2;

use super::behaviour::{Behaviour, Mix};
use crate::params::{Allowed, PairOf, choices, parameters};

choices! {
    pub enum Edge {
        Bounce = "bounce",
        Wrap = "wrap",
        Open = "open",
    }
}

choices! {
    pub enum Containing {
        Cruise = "cruise",
        TurnBack = "turn_back",
    }
}

choices! {
    pub enum Following {
        Chain = "chain",
        Scaled = "scaled",
    }
}

/// No length, speed or force is larger, which keeps every square and sum far from overflow.
pub const LARGEST: f64 = 1e6;
pub const SMALLEST_WORLD: f64 = 10.0;
pub const MOST_VEHICLES: u32 = 10_000_000;

const AMOUNT: Allowed = Allowed::real(0.0, LARGEST);
const POSITIVE: Allowed = Allowed::real(0.01, LARGEST);
const WEIGHT: Allowed = Allowed::real(0.0, 100.0);

const fn pair(of: PairOf, or: Option<&'static str>) -> Allowed {
    Allowed::Pair { of, limit: LARGEST, or }
}

parameters! {
    pub struct Params {
        /// How many vehicles there are.
        "count" => count: u32 = 240, Allowed::Whole { min: 0, max: MOST_VEHICLES }, "", Restart;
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
            Allowed::Real { min: SMALLEST_WORLD, max: LARGEST, also: Some((0.0, "automatic")) },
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
            Allowed::Real { min: 0.01, max: LARGEST, also: Some((0.0, "the whole world")) },
            "units", Restart;
        /// Their velocity at the start. A random one is at full speed.
        "start.velocity" => start_velocity: Option<Vec2> = None,
            pair(PairOf::Coordinates, Some("random")), "units/s", Restart;

        /// How much seek counts in a mix.
        "seek.weight" => seek_weight: f32 = 1.0, WEIGHT, "", Live;

        /// Within this of its goal, a vehicle slows down. Leader following arrives too.
        "arrive.slowing_radius" => slowing_radius: f32 = 150.0, POSITIVE, "units", Live;
        /// Within this, it wants to stand still.
        "arrive.stop_radius" => stop_radius: f32 = 0.004, AMOUNT, "units", Live;
        /// The wanted speed is rounded up to a multiple of this.
        "arrive.speed_step" => speed_step: f32 = 0.0,
            Allowed::Real { min: 0.01, max: LARGEST, also: Some((0.0, "smooth")) }, "units/s", Live;
        /// Arriving uses this in place of max_force.
        "arrive.max_force" => arrive_force: f32 = 900.0, AMOUNT, "units/s²", Live;
        /// How much arrive counts in a mix.
        "arrive.weight" => arrive_weight: f32 = 1.0, WEIGHT, "", Live;

        /// The box, on both axes. The automatic one is the middle 60% of the world.
        "containment.box" => containment_box: Option<Vec2> = None,
            pair(PairOf::Bounds, Some("auto")), "units", Live;
        /// Cruise and bounce off the border, or coast and only turn back once outside.
        "containment.rule" => containing: Containing = Containing::Cruise,
            Allowed::OneOf(Containing::WORDS), "", Live;
        /// How much containment counts in a mix.
        "containment.weight" => containment_weight: f32 = 1.0, WEIGHT, "", Live;

        /// How far ahead the centre of the wander circle is.
        "wander.distance" => wander_distance: f32 = 120.0, AMOUNT, "units", Live;
        /// The radius of the wander circle.
        "wander.radius" => wander_radius: f32 = 45.0, AMOUNT, "units", Live;
        /// The most that the point slides round the circle in a tick. At 180 it is drawn anew.
        "wander.jitter" => wander_jitter: f32 = 20.0, Allowed::real(0.0, 180.0), "degrees", Live;
        /// How much wander counts in a mix.
        "wander.weight" => wander_weight: f32 = 1.0, WEIGHT, "", Live;

        /// A vehicle aligns with, and draws toward, those nearer than this.
        "flock.radius" => flock_radius: f32 = 115.0,
            Allowed::Real { min: 0.0, max: LARGEST, also: Some((f64::INFINITY, "everybody")) },
            "units", Live;
        /// A vehicle steers away from those nearer than this.
        "flock.separation_radius" => separation_radius: f32 = 80.0, AMOUNT, "units", Live;
        /// The weight of separation.
        "flock.separation" => separation: f32 = 1.5, WEIGHT, "", Live;
        /// The weight of alignment.
        "flock.alignment" => alignment: f32 = 1.0, WEIGHT, "", Live;
        /// The weight of cohesion.
        "flock.cohesion" => cohesion: f32 = 1.0, WEIGHT, "", Live;
        /// Vehicles nearer than this are on one point, and separate in directions of their own.
        /// At 0, vehicles on one point do not separate.
        "flock.same_point" => same_point: f32 = 0.01, Allowed::real(0.0, 100.0), "units", Live;
        /// A vehicle with more than this many others in the cells around it heeds an even sample
        /// of them, which bounds the cost of a crowd. 0 is no limit.
        "flock.max_candidates" => max_candidates: u32 = 2500,
            Allowed::Whole { min: 0, max: MOST_VEHICLES }, "", Live;
        /// How much the flock counts in a mix.
        "flock.weight" => flock_weight: f32 = 1.0, WEIGHT, "", Live;

        /// Where a follower heads: to its link of a chain that the leader drags, or to
        /// leader.scale times the position of the one before it.
        "leader.rule" => following: Following = Following::Chain,
            Allowed::OneOf(Following::WORDS), "", Live;
        /// The length of a link of the chain.
        "leader.gap" => leader_gap: f32 = 32.0, POSITIVE, "units", Live;
        /// The factor of the scaled rule. The leader itself heads for this times the target.
        "leader.scale" => leader_scale: f32 = 0.9, Allowed::real(0.0, 1.0), "", Live;
        /// The weight of separation among followers, within flock.separation_radius.
        "leader.separation" => leader_separation: f32 = 0.0, WEIGHT, "", Live;
        /// How much leader following counts in a mix.
        "leader.weight" => leader_weight: f32 = 1.0, WEIGHT, "", Live;

        /// Vehicles flee within this of the target. Outside it they slow to rest, unless another
        /// behaviour is on.
        "flee.panic_radius" => panic_radius: f32 = 300.0,
            Allowed::Real { min: 0.0, max: LARGEST, also: Some((f64::INFINITY, "everywhere")) },
            "units", Live;
        /// How much flee counts in a mix. It must outweigh the flock's three rules to be seen.
        "flee.weight" => flee_weight: f32 = 4.0, WEIGHT, "", Live;

        /// When containment or flee begins, vehicles this near another first fly apart, since
        /// they would otherwise move as one for ever. 0 turns that off.
        "huddle.radius" => huddle_radius: f32 = 1.0, Allowed::real(0.0, 100.0), "units", Live;
        /// For how long they fly apart.
        "huddle.seconds" => huddle_seconds: f32 = 0.75, Allowed::real(0.0, 60.0), "s", Live;
    }
}
