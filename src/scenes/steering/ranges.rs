//! The length of a tick, and the ranges that the scene and its behaviours declare their parameters with.

use glam::Vec2;
use steerlab::Area;

use crate::model::params::{Allowed, ListOf, PairOf};

/// The seconds in a tick.
pub const DT: f32 = 1.0 / 60.0;
/// No length, speed or force is larger, which keeps every square and sum far from overflow.
pub const MAX_VALUE: f64 = 1e6;
pub const MIN_WORLD_SIZE: f64 = 10.0;
pub const MAX_VEHICLES: u32 = 10_000_000;
/// Of obstacles, of walls, and of doors.
pub const MAX_SOLIDS: usize = 100_000;
pub const MAX_POLYGONS: usize = 1_000_000;
/// In all polygons.
pub const MAX_CORNERS: usize = 5_000_000;
pub const MAX_ORDERS: usize = 100_000;
pub const MAX_PATH_POINTS: usize = 10_000;
/// Why a call to the library cannot fail.
pub const IN_RANGE: &str = "the parameters' ranges are within the library's";

pub const AMOUNT: Allowed = Allowed::real(0.0, MAX_VALUE);
pub const POSITIVE: Allowed = Allowed::real(0.01, MAX_VALUE);
pub const SHARE: Allowed = Allowed::real(0.0, 1.0);
pub const WEIGHT: Allowed = Allowed::real(0.0, 100.0);

pub const DOOR_NUMBERS: Allowed =
    Allowed::List { of: ListOf::Places, limit: MAX_SOLIDS as f64, max_len: MAX_SOLIDS };

pub const fn pair(of: PairOf, or: Option<&'static str>) -> Allowed {
    Allowed::Pair { of, limit: MAX_VALUE, or }
}

pub const fn list(of: ListOf, max_len: usize) -> Allowed {
    Allowed::List { of, limit: MAX_VALUE, max_len }
}

/// The box with these `[low, high]` bounds on both axes.
pub fn square(bounds: Vec2) -> Area {
    Area { min: Vec2::splat(bounds.x), max: Vec2::splat(bounds.y) }
}

/// A target that is only too near a wall for the body counts as reached from this many radii.
pub const NEAR_RADII: f32 = 1.5;
