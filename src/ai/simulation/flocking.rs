//! The settings of a flock, which a behaviour may also separate by.

use super::context::Scale;
use crate::behaviours::FlockRules;

settings! {
    /// Separation, alignment and cohesion among the agents of one kind. A SIMD kernel works these
    /// out before any behaviour runs.
    #[derive(Copy)]
    pub struct Flocking {
        /// An agent aligns with, and draws toward, those nearer than this. It may be infinite.
        #[serde(with = "crate::ai::serialize::unbounded")]
        radius(f32): Option<f32> = None, REACH;
        /// It steers away from those nearer than this.
        separation_radius(f32): Option<f32> = None, AMOUNT;
        /// The width of its field of view, in degrees.
        view_angle(f32): f32 = 360.0, 0.0..=360.0;
        /// The weight of separation.
        separation(f32): f32 = FlockRules::new(0.0).separation, 0.0..=1000.0;
        /// The weight of alignment.
        alignment(f32): f32 = FlockRules::new(0.0).alignment, 0.0..=1000.0;
        /// The weight of cohesion.
        cohesion(f32): f32 = FlockRules::new(0.0).cohesion, 0.0..=1000.0;
        /// Agents nearer than this are on one point, and separate in directions of their own.
        same_point(f32): Option<f32> = None, AMOUNT;
        /// An agent with more than this many others in the cells round it uses a sample of them. 0 is
        /// no limit.
        max_candidates(u32): u32 = 2500;
    }
}

impl Flocking {
    /// Its rules. The automatic radii are those of [`FlockRules::new`].
    pub fn rules(&self, scale: &Scale) -> FlockRules {
        let (automatic, &Self { view_angle, separation, alignment, cohesion, .. }) =
            (FlockRules::new(scale.radius), self);
        FlockRules {
            radius: self.radius.unwrap_or(automatic.radius),
            separation_radius: self.separation_radius.unwrap_or(automatic.separation_radius),
            same_point: self.same_point.unwrap_or(automatic.same_point),
            view_angle,
            separation,
            alignment,
            cohesion,
        }
    }
}
