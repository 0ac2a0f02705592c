//! The size and speed of a vehicle, which every automatic parameter follows.

use steerlab::Motor;

/// A vehicle of no size counts as having the radius that it goes in this time.
const POINT_SECONDS: f32 = 1.0 / 30.0;
const MIN_RADIUS: f32 = 1e-4;

#[derive(Clone, Copy)]
pub struct Scale {
    /// Above 0.
    pub radius: f32,
    pub motor: Motor,
}

impl Scale {
    pub fn new(radius: f32, motor: Motor) -> Self {
        let radius = if radius > 0.0 { radius } else { motor.max_speed * POINT_SECONDS };
        Self { radius: radius.max(MIN_RADIUS), motor }
    }

    /// The length that a vehicle is drawn at, and the gap in a line of them.
    pub fn vehicle_length(&self) -> f32 {
        self.radius * 3.2
    }

    pub fn panic_radius(&self) -> f32 {
        self.radius * 30.0
    }
}
