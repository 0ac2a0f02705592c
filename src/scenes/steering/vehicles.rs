//! The scene's vehicles: how they start, and how a trace is put on them.

use glam::Vec2;
use rand::RngExt;
use steerlab::{Agent, Angle, Flock, FlockConfig};

use super::Steering;
use super::behaviour::TargetUse;
use super::params::SteeringParams;
use super::ranges::IN_RANGE;
use crate::random::{Purpose, direction, stream};
use crate::scenes::{Placement, Setup, by_id};

/// The vehicles at tick 0. Their ids count up from 0, and none is ever added or removed.
pub fn start(params: &SteeringParams, config: FlockConfig, setup: &Setup) -> Flock {
    // An event that changes the count discards the given vehicles.
    let given = setup.start.as_deref().filter(|given| given.len() == params.count as usize);
    let whole_world = config.space.size() * 0.5;
    let spread =
        if params.start_spread > 0.0 { Vec2::splat(params.start_spread) } else { whole_world };
    let one = |id: u32| {
        let mut random = stream(setup.seed, Purpose::Placement, id, 0);
        let wander_angle = Angle(random.random());
        let Placement { position, velocity } = match given {
            Some(given) => given[id as usize],
            None => Placement {
                position: (Vec2::from(random.random::<[f32; 2]>()) * 2.0 - 1.0) * spread,
                velocity: (params.start_velocity)
                    .unwrap_or_else(|| direction(&mut random) * params.max_speed),
            },
        };
        Agent { wander_angle, ..Agent::new(id, position, velocity) }
    };
    Flock::from_fn(config, params.count, one).expect(IN_RANGE)
}

/// For comparing the scene with a trace.
impl Steering {
    /// By id.
    pub fn placements(&self) -> Vec<Placement> {
        by_id(self.vehicles.agents()).map(placement).collect()
    }

    /// Moves every vehicle. All that a trace does not hold stays as it is.
    pub fn place(&mut self, placements: &[Placement]) {
        let placed = self.vehicles.update_all(|vehicle| {
            let new = placements[vehicle.id as usize];
            // A vehicle that is already there keeps its heading, which a trace loses when it stops.
            if new != placement(vehicle) {
                let wander_angle = vehicle.wander_angle;
                *vehicle =
                    Agent { wander_angle, ..Agent::new(vehicle.id, new.position, new.velocity) };
            }
        });
        placed.expect("a trace's range is within the library's");
    }

    /// From one of its own positions to any other, across the seam if there is one.
    pub fn distance(&self, ours: Vec2, other: Vec2) -> f32 {
        let space = self.space();
        space.offset(ours, if space.wraps() { space.wrap_or_clamp(other) } else { other }).length()
    }

    /// A sentence on each thing that the present rules depend on, but that a trace does not hold.
    pub fn untraced(&self) -> Vec<String> {
        let (params, mix) = (&self.params, self.params.behaviour);
        let random = mix.iter().map(|it| it.info()).filter(|info| info.is_random).map(|info| {
            format!(
                "{} is random. Only steerlab's own run, with its --seed, can match.",
                info.title
            )
        });
        let tour = (params.target.is_none() && mix.any(|info| info.target != TargetUse::Ignored))
            .then_some(
                "Our target is on tour. If the trace's stood still, give --set target=[X,Y].",
            );
        let own = self.behaviours().filter_map(|behaviour| behaviour.untraced());
        random.chain(tour.into_iter().chain(own).map(String::from)).collect()
    }
}

fn placement(vehicle: &Agent) -> Placement {
    Placement { position: vehicle.position, velocity: vehicle.velocity }
}
