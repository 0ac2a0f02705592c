//! Numbers that sum up the vehicles, of all groups together. docs/tracks.md has their formulas.

use std::f64::consts::TAU;
use std::sync::Arc;

use glam::{DVec2, Vec2};
use rayon::prelude::*;
use steerlab::neighbours::KdTree;
use steerlab::simulation::State;
use steerlab::world::World;
use steerlab::{Agent, Space};

use super::config::SteeringConfig;
use super::params::SteeringParams;
use super::ranges::IN_RANGE;
use super::{Steering, level};
use crate::scenes::Measure;

pub const NAMES: &[&str] = &[
    "mean_speed",
    "polarisation",
    "nearest_neighbour",
    "sampled",
    "contacts",
    "overlaps",
    "milling",
    "clusters",
    "arrived",
    "catches",
];
/// Those that need only where the agents are and how they move, and so can be taken of tracks.
pub const MOTION_MEASURES: &[&str] = NAMES.split_at(NAMES.len() - 2).0;

/// Bodies overlap if they are nearer than this share of their summed radii.
const OVERLAP: f32 = 0.9;
/// Agents to a job. It is fixed, so that the order of summation is too.
const JOB: usize = 4096;

/// The settings that the measures depend on. A run and a file of tracks are both measured by one.
pub struct Measurer {
    pub world: Arc<World>,
    /// Of the bodies of each group.
    pub radii: Vec<f32>,
    /// Agents that are nearer than this are in one cluster.
    pub link: f32,
}

/// The agents at one moment.
pub struct Moment<'a> {
    /// In the order of the radii.
    pub groups: &'a [&'a [Agent]],
    /// How many of them have no known velocity. Theirs is zero, and counts in no mean.
    pub unknown: usize,
    /// How many saw only a sample of their neighbours.
    pub sampled: usize,
}

pub fn of_scene(scene: &Steering) -> Vec<Measure> {
    let groups =
        Vec::from_iter(scene.populations.iter().map(|it| scene.vehicles.flock(it.kind).agents()));
    let moment = Moment { groups: &groups, unknown: 0, sampled: scene.sampled() };
    let params = scene.populations.iter().map(|it| &it.params);
    let mut all =
        Measurer::in_world(scene.vehicles.simulation.world().clone(), params).measures(&moment);
    all.extend([scene.count_in(State::Arrived) as u64, scene.deeds.catches].map(Measure::Count));
    all
}

impl Measurer {
    pub fn new(config: &SteeringConfig, space: Space) -> Self {
        Self::in_world(level::world(&config.params, space).into(), config.populations().iter())
    }

    fn in_world<'a>(world: Arc<World>, groups: impl Iterator<Item = &'a SteeringParams>) -> Self {
        let sizes = groups.map(|it| (it.vehicle_radius, it.behaviours.flock.radius.get()));
        let (radii, links): (_, Vec<f32>) = sizes.unzip();
        Self { world, radii, link: links[0] }
    }

    /// In the order of [`MOTION_MEASURES`]. With no agents, every measure is 0.
    pub fn measures(&self, &Moment { groups, unknown, sampled }: &Moment) -> Vec<Measure> {
        let (world, count) = (&self.world, groups.iter().map(|it| it.len()).sum::<usize>());
        let moving = (count - unknown).max(1) as f64;
        let agents = || groups.iter().copied().flatten();
        let velocities = || agents().map(|agent| agent.velocity.as_dvec2());
        let speeds = velocities().fold(0.0, |sum, velocity| sum + velocity.length());
        let directions: DVec2 = velocities().map(DVec2::normalize_or_zero).sum();
        let tree =
            KdTree::new(agents().map(|agent| agent.position), world.space()).expect(IN_RANGE);
        let contacts = |(agents, &radius): (&&[Agent], &f32)| {
            let touches = |it: &&Agent| world.touches(it.position, radius);
            if world.is_empty() { 0 } else { agents.par_iter().filter(touches).count() as u64 }
        };
        // The flood fill has only one thread, so the rest go beside it.
        let (clusters, (spacing, overlaps)) = rayon::join(
            || tree.clusters(self.link),
            || (tree.mean_spacing(), self.overlaps(groups, &tree)),
        );
        vec![
            Measure::Real(speeds / moving),
            Measure::Real(directions.length() / moving),
            Measure::Real(spacing),
            Measure::Real(sampled as f64 / count.max(1) as f64),
            Measure::Count(groups.iter().zip(&self.radii).map(contacts).sum()),
            Measure::Count(overlaps),
            Measure::Real(rotation(groups, count, world.space()).abs() / moving),
            Measure::Count(clusters as u64),
        ]
    }

    /// `all` is the tree of every agent.
    fn overlaps(&self, groups: &[&[Agent]], all: &KdTree) -> u64 {
        let mut radii = self.radii.clone();
        radii.sort_by(f32::total_cmp);
        radii.dedup();
        let tree = |wanted: &f32| {
            let alike = groups.iter().zip(&self.radii).filter(|(_, radius)| *radius == wanted);
            let positions = alike.flat_map(|(agents, _)| *agents).map(|it| it.position);
            KdTree::new(positions, self.world.space()).expect(IN_RANGE)
        };
        let trees = Vec::from_iter(radii.iter().filter(|_| radii.len() > 1).map(tree));
        let tree = |index: usize| trees.get(index).unwrap_or(all);
        let pairs = |(a, b): (usize, usize)| {
            let distance = (radii[a] + radii[b]) * OVERLAP;
            if a == b {
                tree(a).close_pairs(distance)
            } else {
                tree(a).pairs_with(tree(b), distance)
            }
        };
        (0..radii.len()).flat_map(|a| (0..=a).map(move |b| (a, b))).map(pairs).sum()
    }
}

/// The sum of the sines of the angles from the way out of the centre to the way of travel.
fn rotation(groups: &[&[Agent]], count: usize, space: &Space) -> f64 {
    let size = space.size().as_dvec2();
    let short = |it: DVec2| if space.wraps() { it - size * (it / size).round() } else { it };
    // In a world that wraps, the circular mean finds the crowd, wherever the seam is.
    let circular_mean = |axis: usize| {
        let on_circle = |it: &Agent| {
            let (sin, cos) = libm::sincosf(it.position[axis] * (TAU / size[axis]) as f32);
            Vec2::new(cos, sin).as_dvec2()
        };
        let DVec2 { x, y } = sum(groups, on_circle);
        libm::atan2(y, x) / TAU * size[axis]
    };
    let near = if space.wraps() { DVec2::from([0, 1].map(circular_mean)) } else { DVec2::ZERO };
    let offset = |it: &Agent| short(it.position.as_dvec2() - near);
    let centre = sum(groups, offset) / count.max(1) as f64;
    sum(groups, |it| {
        (offset(it) - centre)
            .normalize_or_zero()
            .perp_dot(it.velocity.as_dvec2().normalize_or_zero())
    })
}

fn sum<T: Send + std::iter::Sum>(groups: &[&[Agent]], term: impl Fn(&Agent) -> T + Sync) -> T {
    let jobs = Vec::from_iter(groups.iter().flat_map(|agents| agents.chunks(JOB)));
    let sums: Vec<T> = jobs.par_iter().map(|job| job.iter().map(&term).sum()).collect();
    sums.into_iter().sum()
}
