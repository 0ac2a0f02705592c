//! Makes a map the level of a scenario.

use std::sync::Arc;

use glam::{DVec2, Vec2};
use rayon::prelude::*;
use steerlab::world::Solid;

use super::Scenario;
use crate::lab::maps::Map;
use crate::model::params::{Parameters, Value};
use crate::scenes::steering::{
    MAX_POLYGONS, MAX_SOLIDS, MAX_VALUE, MIN_WORLD_SIZE, Outline, SteeringConfig,
};
use crate::text::numbers::grouped;

/// Unless the world's size is given, a tile is at least this many of the largest radius wide.
const TILE_RADII: f64 = 3.0;
/// The world's width over its height, or the other way round, is at most this.
const MAX_ASPECT: f64 = 4.0;
/// What meets the map's edge goes past it by this share of a tile, so that rounding leaves no gap.
const OVERHANG: f64 = 0.25;

/// The parameters whose values come from the map.
pub const FROM_MAP: [&str; 3] = ["polygons", "world.aspect", "world.room"];

impl Scenario {
    /// The map fills the world, and takes the place of all that was solid.
    pub(super) fn set_map(&mut self, map: &Map, keeps_size: bool) -> Result<(), String> {
        let name = self.scene.name;
        let mut config = SteeringConfig::of(&*self.params)
            .ok_or_else(|| format!("{name} has no level; steering does"))?
            .clone();
        if map.polygons.len() > MAX_POLYGONS || map.solids.len().max(map.doors.len()) > MAX_SOLIDS {
            let [polygons, others] = [MAX_POLYGONS, MAX_SOLIDS].map(|it| grouped(it as u64));
            return Err(format!(
                "a scene may have {polygons} polygons and {others} other shapes, and this map has more"
            ));
        }
        let cells = map.size.as_dvec2();
        let padded = cells.max(DVec2::new(cells.y, cells.x) / MAX_ASPECT);
        let radius = config.populations().iter().map(|it| it.vehicle_radius).fold(0.0, f32::max);
        let given = f64::from(config.params.world_size);
        let tile = match given / padded.y {
            tile if keeps_size && tile > 0.0 => tile,
            tile => tile.max(f64::from(radius) * TILE_RADII).max(MIN_WORLD_SIZE / padded.y).ceil(),
        };
        let tile = tile.min(MAX_VALUE / padded.max_element());

        let place = |point: Vec2| {
            let point = point.as_dvec2() - cells * 0.5;
            let overhang = DVec2::select(
                point.abs().cmpeq(cells * 0.5),
                point.signum() * OVERHANG,
                DVec2::ZERO,
            );
            let limit = DVec2::splat(MAX_VALUE);
            ((point + overhang) * DVec2::new(tile, -tile)).clamp(-limit, limit).as_vec2() + 0.0
        };
        let placed = |it: &Solid| match it.from == it.to {
            true => {
                Solid::obstacle(place(it.from), (f64::from(it.radius) * tile).min(MAX_VALUE) as f32)
            }
            false => Solid::wall(place(it.from), place(it.to)),
        };
        let outline =
            |corners: &[Vec2]| Outline::new(Arc::from_iter(corners.iter().map(|&it| place(it))));
        let mut polygons: Vec<_> =
            map.polygons.par_iter().map(|it| outline(&it.corners())).collect();
        polygons.extend(
            padding(cells, padded).map(|it| Outline::new(it.map(|it| (it * tile).as_vec2()))),
        );

        let (walls, obstacles): (Vec<_>, Vec<_>) =
            map.solids.iter().map(placed).partition(|it| it.radius == 0.0);
        let params = &mut config.params;
        (params.polygons, params.walls, params.obstacles) =
            (polygons.into(), walls.into(), obstacles.into());
        (params.doors, params.open_doors) =
            (map.doors.iter().map(placed).collect(), Arc::default());
        let world = [
            ("world.size", padded.y * tile),
            ("world.aspect", padded.x / padded.y),
            ("world.room", 0.0),
        ];
        for (key, value) in world {
            config.apply(&config.change(key, &Value::Float(value))?);
        }
        self.params = Box::new(config);
        self.warnings.extend(map.remarks.iter().cloned());
        Ok(())
    }
}

/// Boxes that fill the world on each side of a map that is too long for it, in cells from the middle.
fn padding(cells: DVec2, padded: DVec2) -> impl Iterator<Item = [DVec2; 4]> {
    let far = padded * 0.5 + OVERHANG;
    let near = DVec2::select(padded.cmpgt(cells), cells * 0.5, -far);
    let corners = [near, DVec2::new(far.x, near.y), far, DVec2::new(near.x, far.y)];
    [corners, corners.map(|it| -it)].into_iter().filter(move |_| padded != cells)
}
