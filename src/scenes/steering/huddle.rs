//! Parts vehicles that are on one point.
//!
//! Containment and flee never look at neighbours, so vehicles that have arrived together would do
//! the same thing for ever. Looking once, as such a behaviour begins, is enough to part them.

use std::sync::Mutex;

use glam::Vec2;
use steerlab::behaviours::FlockRules;
use steerlab::{Agent, Flock, FlockConfig, Motor};

use super::DT;
use super::ranges::IN_RANGE;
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
    /// By id, for how many more ticks each vehicle flies apart. It is empty while none does.
    ticks_left: Vec<u16>,
}

impl Huddles {
    /// Starts the timer of each vehicle that has another within the radius. It sorts `vehicles`,
    /// and saved runs depend on that order.
    pub fn find(&mut self, vehicles: &mut Flock, params: &Params, tick: u64) {
        let config = *vehicles.config();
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
        let huddled = Mutex::new(Vec::new());
        vehicles.set_config(FlockConfig { rules: Some(rules), ..config }).expect(IN_RANGE);
        let searched = vehicles.step_batches(DT, tick, |batch| {
            let steered = batch.agents().iter().zip(batch.steers());
            let ids = steered.filter(|(_, steer)| **steer != Vec2::ZERO).map(|(it, _)| it.id);
            huddled.lock().expect("no job panics").extend(ids);
        });
        searched.and_then(|()| vehicles.set_config(config)).expect(IN_RANGE);

        for id in huddled.into_inner().expect("no job panics") {
            self.ticks_left.resize(vehicles.len(), 0);
            self.ticks_left[id as usize] = (params.seconds / DT).round() as u16;
        }
    }

    /// Replaces the steer of each vehicle that is flying apart.
    pub fn override_steers(&self, vehicles: &[Agent], steers: &mut [Vec2], motor: &Motor) {
        if self.ticks_left.is_empty() {
            return;
        }
        for (steer, vehicle) in steers.iter_mut().zip(vehicles) {
            if self.ticks_left[vehicle.id as usize] > 0 {
                *steer = motor.steer_along(vehicle.velocity, vehicle.fallback_direction(), DT);
            }
        }
    }

    pub fn count_down(&mut self) {
        self.ticks_left.iter_mut().for_each(|ticks| *ticks = ticks.saturating_sub(1));
        if self.ticks_left.iter().all(|&ticks| ticks == 0) {
            self.ticks_left = Vec::new();
        }
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.ticks_left)
    }
}
