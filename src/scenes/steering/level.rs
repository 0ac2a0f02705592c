//! The solids: from their parameters to the library's world.

use std::collections::BTreeSet;

use glam::Vec2;
use steerlab::Space;
use steerlab::world::{Polygon, World};

use super::outline::Outline;
use super::params::SteeringParams;
use super::ranges::{IN_RANGE, MAX_CORNERS};
use crate::model::params::{Change, Parameters};
use crate::text::numbers::grouped;

/// The parameters that make the level.
pub const LEVEL: [&str; 5] = ["obstacles", "walls", "polygons", "doors", "open_doors"];

pub fn world(params: &SteeringParams, space: Space) -> World {
    let shut = params.door_states().filter(|&(_, is_open)| !is_open).map(|(door, _)| door);
    let solids = params.obstacles.iter().chain(&*params.walls).copied().chain(shut);
    World::with_polygons(space, solids, polygons(params).cloned()).expect(IN_RANGE)
}

fn polygons(params: &SteeringParams) -> impl Iterator<Item = &Polygon> {
    params.polygons.iter().filter_map(Outline::polygon)
}

pub fn check(params: &SteeringParams) -> Result<(), String> {
    let corners: usize = polygons(params).map(|it| it.edge_count()).sum();
    if let Some(index) = params.polygons.iter().position(|it| it.polygon().is_none()) {
        Err(format!("item {} of `polygons` crosses itself too many times", index + 1))
    } else if corners > MAX_CORNERS {
        let [corners, most] = [corners, MAX_CORNERS].map(|it| grouped(it as u64));
        Err(format!("the polygons have {corners} corners, and may have at most {most}"))
    } else if let Some(number) =
        params.open_doors.iter().find(|&&it| it as usize > params.doors.len())
    {
        Err(format!("`open_doors` names door {number}, but `doors` has {}", params.doors.len()))
    } else {
        Ok(())
    }
}

/// The change that opens or shuts the nearest door within `reach` of `at`, if there is one.
pub fn door_toggled(params: &SteeringParams, at: Vec2, reach: f32) -> Option<Change> {
    let gaps = (1..).zip(&*params.doors).map(|(number, door)| (number, door.gap(at)));
    let (number, _) = gaps.filter(|it| it.1 < reach).min_by(|a, b| a.1.total_cmp(&b.1))?;
    let mut open = BTreeSet::from_iter(params.open_doors.iter().copied());
    _ = open.remove(&number) || open.insert(number);
    params.change("open_doors", &Vec::from_iter(open).into()).ok()
}
