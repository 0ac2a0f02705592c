//! Keeps headings steady where several steers are added.
//!
//! The rules of a flock change from tick to tick, as neighbours come and go. So a vehicle's turn
//! eases toward the one that is asked for, as if it had to roll into it.

use std::sync::atomic::{AtomicU32, Ordering};

use glam::Vec2;
use steerlab::Agent;

use super::DT;
use super::behaviours::Behaviour;
use super::mix::Mix;
use crate::params::{Allowed, Auto, parameters};

parameters! {
    pub struct Params {
        /// In a flock or a mix, a vehicle takes about this long to reach the weighted mean of the
        /// wanted velocities. At 0 each steer aims to get there in one tick, and strong weights
        /// make headings shake. The automatic time is 0.2 with a flock, 0.05 if that arrives, and
        /// otherwise one tick.
        "blend.response" => response: Auto = Auto::UNSET, Allowed::OrAuto(&Allowed::real(0.0, 5.0)), "s", Live;
        /// In a flock or a mix, a moving vehicle takes about this long to roll into a turn. The
        /// automatic time is 0.8 with a flock, and otherwise 0.
        "blend.smoothing" => smoothing: Auto = Auto::UNSET, Allowed::OrAuto(&Allowed::real(0.0, 5.0)), "s", Live;
    }
}

impl Params {
    /// Only a flock's rules jump about, and a lag makes arriving overshoot.
    pub fn follow(&mut self, mix: Mix) {
        let (response, smoothing) =
            match [Behaviour::Flock, Behaviour::Arrive].map(|it| mix.has(it)) {
                [true, false] => (0.2, 0.8),
                [true, true] => (0.05, 0.8),
                [false, _] => (DT, 0.0),
            };
        self.response.follow(response);
        self.smoothing.follow(smoothing);
    }
}

/// By id, the sideways part of each vehicle's last steer, as the bits of an `f32`. They are atomic
/// because parallel jobs write them; no two jobs have the same vehicle.
#[derive(Default)]
pub struct Turns(Vec<AtomicU32>);

impl Turns {
    /// With 0, turns are not smoothed, and are forgotten.
    pub fn resize(&mut self, count: usize) {
        self.0.resize_with(count, AtomicU32::default);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// `steer`, with its sideways part eased from the last tick's over `seconds`.
    pub fn smooth(&self, vehicle: &Agent, steer: Vec2, seconds: f32) -> Vec2 {
        let (slot, left) = (&self.0[vehicle.id as usize], vehicle.heading.perp());
        let (last, asked) = (f32::from_bits(slot.load(Ordering::Relaxed)), steer.dot(left));
        let turn = last + (asked - last) * (DT / seconds.max(DT));
        slot.store(turn.to_bits(), Ordering::Relaxed);
        steer + left * (turn - asked)
    }

    pub fn values(&self) -> Vec<f32> {
        self.0.iter().map(|turn| f32::from_bits(turn.load(Ordering::Relaxed))).collect()
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.0)
    }
}

impl From<Vec<f32>> for Turns {
    fn from(values: Vec<f32>) -> Self {
        Self(values.into_iter().map(|turn| turn.to_bits().into()).collect())
    }
}

impl Clone for Turns {
    fn clone(&self) -> Self {
        self.values().into()
    }
}
