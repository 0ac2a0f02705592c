//! The recent paths of a few vehicles, kept for drawing only.

use std::collections::VecDeque;

use glam::Vec2;

use crate::ai::Agent;

/// The vehicles with the lowest ids leave trails.
const VEHICLES: usize = 6;
const TICKS: usize = 150;
/// In a larger crowd a trail would be lost, and finding its vehicle would cost every tick.
pub const LARGEST_CROWD: usize = 5000;

#[derive(Clone, Default)]
pub struct Trails([VecDeque<Vec2>; VEHICLES]);

impl Trails {
    pub fn record(&mut self, vehicles: &[Agent]) {
        if vehicles.len() > LARGEST_CROWD {
            return;
        }
        for vehicle in vehicles {
            if let Some(trail) = self.0.get_mut(vehicle.id as usize) {
                trail.truncate(TICKS - 1);
                trail.push_front(vehicle.position);
            }
        }
    }

    /// By id, each with its newest point first.
    pub fn paths(&self) -> &[VecDeque<Vec2>] {
        &self.0
    }
}
