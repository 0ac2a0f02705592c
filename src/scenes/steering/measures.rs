//! Numbers that sum up the vehicles, of all groups together.

use glam::DVec2;
use rayon::prelude::*;
use steerlab::Agent;
use steerlab::neighbours::KdTree;

use super::Steering;
use super::population::Population;
use super::ranges::IN_RANGE;
use crate::scenes::Measure;

pub const NAMES: &[&str] =
    &["mean_speed", "polarisation", "nearest_neighbour", "sampled", "contacts"];

/// With no vehicles, every measure is 0.
pub fn measures(scene: &Steering) -> Vec<Measure> {
    let (world, count) = (&scene.world, scene.count().max(1) as f64);
    let vehicles = || scene.populations.iter().flat_map(|it| it.vehicles.agents());
    let velocities = || vehicles().map(|vehicle| vehicle.velocity.as_dvec2());
    let speeds = velocities().fold(0.0, |sum, velocity| sum + velocity.length());
    let directions: DVec2 = velocities().map(DVec2::normalize_or_zero).sum();
    let tree = KdTree::new(vehicles().map(|vehicle| vehicle.position), world.space());
    let contacts = |Population { vehicles, state }: &Population| {
        let touches = |it: &&Agent| world.touches(it.position, state.params.vehicle_radius);
        if world.is_empty() {
            0
        } else {
            vehicles.agents().par_iter().filter(touches).count() as u64
        }
    };
    vec![
        Measure::Real(speeds / count),
        Measure::Real(directions.length() / count),
        Measure::Real(tree.expect(IN_RANGE).mean_spacing()),
        Measure::Real(scene.sampled() as f64 / count),
        Measure::Count(scene.populations.iter().map(contacts).sum()),
    ]
}
