//! Puts longitudes and latitudes on a local plane.

use glam::{DVec2, DVec3};

/// Of WGS 84, in metres.
const EQUATOR_RADIUS: f64 = 6_378_137.0;
const ECCENTRICITY_SQUARED: f64 = 6.694_379_990_14e-3;
/// Lengths are 1% short this many metres from the middle of the plane.
pub const MAX_REACH: f64 = 900_000.0;

/// The plane that touches the earth at one place, with x east and y north, in metres.
#[derive(Clone, Copy)]
pub struct LocalPlane {
    origin: DVec3,
    east: DVec3,
    north: DVec3,
}

/// A longitude and a latitude as a point in space, from the middle of the earth.
pub fn on_earth(degrees: DVec2) -> DVec3 {
    let [(sin_lon, cos_lon), (sin_lat, cos_lat)] =
        degrees.to_array().map(|it| libm::sincos(it.to_radians()));
    let radius = EQUATOR_RADIUS / (1.0 - ECCENTRICITY_SQUARED * sin_lat * sin_lat).sqrt();
    DVec3::new(cos_lat * cos_lon, cos_lat * sin_lon, (1.0 - ECCENTRICITY_SQUARED) * sin_lat)
        * radius
}

impl LocalPlane {
    /// In the middle of the box that holds some points [`on_earth`]. `None` if that is too large.
    pub fn within([low, high]: [DVec3; 2]) -> Option<Self> {
        let origin = low.midpoint(high);
        let up = origin.with_z(origin.z / (1.0 - ECCENTRICITY_SQUARED)).normalize_or(DVec3::Z);
        let east = DVec3::Z.cross(up).normalize_or(DVec3::Y);
        (origin.distance(high) <= MAX_REACH).then(|| Self { origin, east, north: up.cross(east) })
    }

    pub fn project(&self, degrees: DVec2) -> DVec2 {
        let offset = on_earth(degrees) - self.origin;
        DVec2::new(offset.dot(self.east), offset.dot(self.north))
    }
}
