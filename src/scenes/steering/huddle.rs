//! Parts vehicles that are on one point.
//!
//! Containment and flee never look at neighbours, so vehicles that have arrived together would do
//! the same thing for ever. Looking once, as such a behaviour begins, is enough to part them.

use std::sync::Arc;

use glam::Vec2;
use steerlab::behaviours::FlockRules;
use steerlab::{Agent, Motor};

use super::DT;
use super::store::VehicleStore;
use crate::params::{Allowed, parameters};

parameters! {
    pub struct Params {
        /// When containment or flee begins, vehicles this near another first fly apart, since
        /// they would otherwise move as one for ever. 0 turns that off.
        "huddle.radius" => radius: f32 = 1.0, Allowed::real(0.0, 100.0), "units", Live;
        /// For how long they fly apart.
        "huddle.seconds" => seconds: f32 = 0.75, Allowed::real(0.0, 60.0), "s", Live;
    }
}

#[derive(Clone, Default)]
pub struct Huddles {
    /// By id, up to what `age` each vehicle flies apart. It is empty while none does. It stays as it
    /// is from tick to tick, so snapshots share it, and the GPU is sent it once.
    ends: Arc<[u16]>,
    last_end: u16,
    age: u16,
}

impl Huddles {
    /// Starts the timer of each vehicle that has another within the radius. It sorts `vehicles`,
    /// and saved runs depend on that order.
    pub fn find(&mut self, vehicles: &mut VehicleStore, params: &Params, tick: u64) {
        // With no radii, separation steers exactly those that share a point.
        let rules = FlockRules {
            radius: 0.0,
            separation_radius: 0.0,
            same_point: params.radius,
            view_angle: 360.0,
            separation: 1.0,
            alignment: 0.0,
            cohesion: 0.0,
        };
        let huddled = vehicles.sort_and_list_steered(rules, tick);
        if huddled.is_empty() {
            return;
        }
        let mut ends = Vec::from_iter(self.ends.iter().map(|end| end.saturating_sub(self.age)));
        ends.resize(vehicles.len(), 0);
        huddled.into_iter().for_each(|id| ends[id as usize] = (params.seconds / DT).round() as u16);
        *self =
            Self { last_end: ends.iter().copied().max().unwrap_or(0), ends: ends.into(), age: 0 };
    }

    /// Its `ends`, and its `age`.
    pub fn table(&self) -> (Arc<[u16]>, u16) {
        (self.ends.clone(), self.age)
    }

    /// Replaces the steer of each vehicle that is flying apart.
    pub fn override_steers(&self, vehicles: &[Agent], steers: &mut [Vec2], motor: &Motor) {
        if self.ends.is_empty() {
            return;
        }
        for (steer, vehicle) in steers.iter_mut().zip(vehicles) {
            if self.ends[vehicle.id as usize] > self.age {
                *steer = motor.steer_along(vehicle.velocity, vehicle.fallback_direction(), DT);
            }
        }
    }

    pub fn count_down(&mut self) {
        self.age += 1;
        if self.age >= self.last_end {
            *self = Self::default();
        }
    }
}
