//! The vehicles at tick 0.

use std::f32::consts::TAU;

use glam::Vec2;
use rand::RngExt;
use rayon::prelude::*;

use super::params::{Edge, Params};
use crate::ai::random::{Purpose, stream};
use crate::ai::vector::{Angle, direction};
use crate::ai::{Agent, Space};
use crate::scenes::{Placement, Setup};

pub fn vehicles(params: &Params, space: &Space, setup: &Setup) -> Vec<Agent> {
    // An event that changes the count leaves the given vehicles behind.
    let given = setup.start.as_deref().filter(|given| given.len() == params.count as usize);
    let spread = if params.start_spread > 0.0 { params.start_spread } else { space.size.x * 0.5 };
    let one = |id: u32| {
        let mut random = stream(setup.seed, Purpose::Placement, id, 0);
        let wander = Angle(random.random());
        let placement = match given {
            Some(given) => given[id as usize],
            None => Placement {
                position: (Vec2::from(random.random::<[f32; 2]>()) * 2.0 - 1.0) * spread,
                velocity: (params.start_velocity)
                    .unwrap_or_else(|| direction(random.random::<f32>() * TAU) * params.max_speed),
            },
        };
        Agent { wander, ..vehicle(id, placement, params, space) }
    };
    (0..params.count).into_par_iter().map(one).collect()
}

/// One that is outside a world with walls or a seam is brought in.
pub fn vehicle(id: u32, placement: Placement, params: &Params, space: &Space) -> Agent {
    let Placement { position, velocity } = placement;
    let position = if params.edge == Edge::Open { position } else { space.bring_in(position) };
    Agent::new(id, position, velocity)
}
