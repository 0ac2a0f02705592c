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
    &["mean_speed", "polarisation", "nearest_neighbour", "sampled", "contacts", "overlaps"];

/// Bodies overlap if they are nearer than this share of their summed radii.
const OVERLAP: f32 = 0.9;

/// With no vehicles, every measure is 0.
pub fn measures(scene: &Steering) -> Vec<Measure> {
    let (world, count) = (&scene.world, scene.count().max(1) as f64);
    let vehicles = || scene.populations.iter().flat_map(|it| it.vehicles.agents());
    let velocities = || vehicles().map(|vehicle| vehicle.velocity.as_dvec2());
    let speeds = velocities().fold(0.0, |sum, velocity| sum + velocity.length());
    let directions: DVec2 = velocities().map(DVec2::normalize_or_zero).sum();
    let tree =
        KdTree::new(vehicles().map(|vehicle| vehicle.position), world.space()).expect(IN_RANGE);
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
        Measure::Real(tree.mean_spacing()),
        Measure::Real(scene.sampled() as f64 / count),
        Measure::Count(scene.populations.iter().map(contacts).sum()),
        Measure::Count(overlaps(scene, &tree)),
    ]
}

/// `all` is the tree of every vehicle.
fn overlaps(scene: &Steering, all: &KdTree) -> u64 {
    let radius = |it: &Population| it.state.params.vehicle_radius;
    let mut radii = Vec::from_iter(scene.populations.iter().map(radius));
    radii.sort_by(f32::total_cmp);
    radii.dedup();
    let tree = |&wanted: &f32| {
        let alike = scene.populations.iter().filter(|it| radius(it) == wanted);
        let positions = alike.flat_map(|it| it.vehicles.agents()).map(|it| it.position);
        KdTree::new(positions, scene.world.space()).expect(IN_RANGE)
    };
    let trees = Vec::from_iter(radii.iter().filter(|_| radii.len() > 1).map(tree));
    let tree = |place: usize| trees.get(place).unwrap_or(all);
    let pairs = |(a, b): (usize, usize)| {
        let distance = (radii[a] + radii[b]) * OVERLAP;
        if a == b { tree(a).close_pairs(distance) } else { tree(a).pairs_with(tree(b), distance) }
    };
    (0..radii.len()).flat_map(|a| (0..=a).map(move |b| (a, b))).map(pairs).sum()
}
