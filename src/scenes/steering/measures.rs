//! Numbers that sum up the vehicles.

use glam::DVec2;

use crate::ai::{Agent, Space, nearest};
use crate::scenes::Measure;

pub const NAMES: &[&str] = &["mean_speed", "polarisation", "nearest_neighbour", "sampled"];

/// With no vehicles, every measure is 0.
pub fn measures(vehicles: &[Agent], space: &Space, sampled: usize) -> Vec<Measure> {
    let count = vehicles.len().max(1) as f64;
    let velocities = || vehicles.iter().map(|vehicle| vehicle.velocity.as_dvec2());
    let speeds = velocities().fold(0.0, |sum, velocity| sum + velocity.length());
    let directions: DVec2 = velocities().map(DVec2::normalize_or_zero).sum();
    let positions = vehicles.iter().map(|vehicle| vehicle.position).collect();
    vec![
        Measure::Real(speeds / count),
        Measure::Real(directions.length() / count),
        Measure::Real(nearest::mean_distance(positions, space)),
        Measure::Real(sampled as f64 / count),
    ]
}
