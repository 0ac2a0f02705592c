//! The scene's vehicles: how they start, and how a trace is put on them.

use glam::Vec2;
use rand::RngExt;
use steerlab::random::hash;
use steerlab::world::World;
use steerlab::{Agent, Angle, Flock};

use super::Steering;
use super::config::SteeringConfig;
use super::ids::SceneIds;
use super::params::SteeringParams;
use super::population::Population;
use super::ranges::IN_RANGE;
use crate::random::{Purpose, direction, stream};
use crate::scenes::{Placement, SceneConfig, Setup};

/// A random start that is in an obstacle or a wall is drawn again, up to this many times.
const MAX_REDRAWS: usize = 30;

/// The vehicles at tick 0.
pub fn populations(config: &SteeringConfig, world: &World, setup: &Setup) -> Vec<Population> {
    // An event that changes a count discards the given vehicles.
    let start = setup.start.as_deref().filter(|start| config.fits(start));
    let mut first_id = 0;
    let populate = |(place, params): (u8, SteeringParams)| {
        let ids = match start.filter(|start| !start.groups.is_empty()) {
            Some(start) => {
                let members = (0..).zip(&start.groups).filter(|&(_, &group)| group == place);
                SceneIds::Listed(members.map(|(id, _)| id).collect())
            }
            None => SceneIds::From(first_id),
        };
        first_id += params.count;
        // The first has the scene's own seed, so one group moves as the same crowd with none does.
        let seed = if place == 0 { setup.seed } else { hash([setup.seed, place.into()]) };
        let given = |id| start.map(|start| start.vehicles[ids.get(id) as usize]);
        let one = |id| vehicle(id, given(id), &params, world, seed);
        let config = params.flock_config(*world.space(), setup.simd);
        let vehicles = Flock::from_fn(config, params.count, one).expect(IN_RANGE);

        let goals = start.map_or(&[][..], |start| &start.goals);
        let goal = |id| Some(goals.get(ids.get(id) as usize)?.map(|it| world.space().place(it)));
        let opposite = |id| Some(world.space().place(params.start_centre - on_circle(id, &params)));
        let goals = match start {
            None if params.start_circle > 0.0 => (0..params.count).map(opposite).collect(),
            _ => (0..params.count).map_while(goal).collect(),
        };
        Population::new(params, vehicles, seed, ids, goals)
    };
    (0..).zip(config.populations()).map(populate).collect()
}

fn vehicle(
    id: u32,
    given: Option<Placement>,
    params: &SteeringParams,
    world: &World,
    seed: u64,
) -> Agent {
    let mut random = stream(seed, Purpose::Placement, id, 0);
    let wander_angle = Angle(random.random());
    let Placement { position, velocity } = given.unwrap_or_else(|| {
        let (space, spread) = (world.space(), params.start_spread);
        let spread = if spread > 0.0 { Vec2::splat(spread) } else { space.size() * 0.5 };
        let mut draw =
            || params.start_centre + (Vec2::from(random.random::<[f32; 2]>()) * 2.0 - 1.0) * spread;
        let is_free =
            |it: &Vec2| world.is_empty() || !world.touches(space.place(*it), params.vehicle_radius);
        let position = if params.start_circle > 0.0 {
            params.start_centre + on_circle(id, params)
        } else {
            (0..MAX_REDRAWS).map(|_| draw()).find(is_free).unwrap_or_else(draw)
        };
        let velocity =
            params.start_velocity.unwrap_or_else(|| direction(&mut random) * params.max_speed);
        Placement { position, velocity }
    });
    Agent { wander_angle, ..Agent::new(id, position, velocity) }
}

fn on_circle(id: u32, params: &SteeringParams) -> Vec2 {
    let (sin, cos) = libm::sincosf(id as f32 / params.count as f32 * std::f32::consts::TAU);
    Vec2::new(cos, sin) * params.start_circle
}

/// For comparing the scene with a trace.
impl Steering {
    /// By id.
    pub fn placements(&self) -> Vec<Placement> {
        self.by_id().map(|(_, vehicle)| placement(vehicle)).collect()
    }

    /// Moves every vehicle. All that a trace does not hold stays as it is.
    pub fn place(&mut self, placements: &[Placement]) {
        for Population { vehicles, state } in &mut self.populations {
            let placed = vehicles.on_cpu().flock.update_all(|vehicle| {
                let new = placements[state.ids.get(vehicle.id) as usize];
                // A vehicle that is already there keeps its heading, which a trace loses when it stops.
                if new != placement(vehicle) {
                    let wander_angle = vehicle.wander_angle;
                    *vehicle = Agent {
                        wander_angle,
                        ..Agent::new(vehicle.id, new.position, new.velocity)
                    };
                }
            });
            placed.expect("a trace's range is within the library's");
        }
        self.observe_groups();
    }

    /// From one of its own positions to any other, across the seam if there is one.
    pub fn distance(&self, ours: Vec2, other: Vec2) -> f32 {
        let space = self.world.space();
        space.offset(ours, if space.wraps() { space.wrap_or_clamp(other) } else { other }).length()
    }

    /// A sentence on each thing that the present rules depend on, but that a trace does not hold.
    pub fn untraced(&self) -> Vec<String> {
        let behaviours = || self.populations.iter().flat_map(|it| it.state.behaviours());
        let random =
            behaviours().map(|(kind, _)| kind.info()).filter(|info| info.is_random).map(|info| {
                format!(
                    "{} is random. Only steerlab's own run, with its --seed, can match.",
                    info.title
                )
            });
        let tour = (self.config.params.target.is_none() && self.target_is(|_| true)).then_some(
            "Our target is on tour. If the trace's stood still, give --set target=[X,Y].",
        );
        let own = behaviours().filter_map(|(_, behaviour)| behaviour.untraced());
        random.chain(tour.into_iter().chain(own).map(String::from)).collect()
    }
}

fn placement(vehicle: &Agent) -> Placement {
    Placement { position: vehicle.position, velocity: vehicle.velocity }
}
