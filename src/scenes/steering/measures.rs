//! Numbers that sum up the vehicles.

use glam::DVec2;
use rayon::prelude::*;

use crate::ai::random::hash;
use crate::ai::{Agent, Space, nearest};
use crate::scenes::Measure;

/// With no vehicles, every measure is 0.
pub fn measures(vehicles: &[Agent], space: &Space, sampled: usize) -> Vec<Measure> {
    let count = vehicles.len().max(1) as f64;
    let velocities = || vehicles.iter().map(|vehicle| vehicle.velocity.as_dvec2());
    let speeds = velocities().fold(0.0, |sum, velocity| sum + velocity.length());
    let directions: DVec2 = velocities().map(DVec2::normalize_or_zero).sum();
    let positions = vehicles.iter().map(|vehicle| vehicle.position).collect();
    vec![
        Measure { name: "mean_speed", value: speeds / count },
        Measure { name: "polarisation", value: directions.length() / count },
        Measure { name: "nearest_neighbour", value: nearest::mean_distance(positions, space) },
        Measure { name: "sampled", value: sampled as f64 / count },
    ]
}

/// A sum of one hash for each vehicle, so the order that they are stored in does not matter.
pub fn checksum(vehicles: &[Agent]) -> u64 {
    let one = |&Agent { id, position, velocity, .. }: &Agent| {
        let [x, y, vx, vy] = [position.x, position.y, velocity.x, velocity.y].map(f32::to_bits);
        hash([id, x, y, vx, vy].map(u64::from))
    };
    vehicles.par_iter().map(one).reduce(|| 0, u64::wrapping_add)
}
