//! The character that the vehicles seek, follow or flee.

use std::f64::consts::TAU;

use glam::Vec2;
use steerlab::Space;

use super::DT;
use super::params::SteeringParams;
use crate::event::Keys;
use crate::frame::Anchor;

/// How far the tour goes from the centre, as a share of the world's side.
const TOUR_REACH: f32 = 0.33;
/// The tour swings along y this much slower than along x. At the golden ratio it never repeats,
/// and in time it visits everywhere.
const TOUR_RATIO: f64 = 0.618_034;

/// `SteeringParams::target` says whether it is on tour. Moving it by hand writes its place there.
#[derive(Clone, Default)]
pub struct Target {
    pub position: Vec2,
    pub velocity: Vec2,
    /// In radians of the swing along x.
    tour: f64,
}

impl Target {
    pub fn anchor(&self) -> Anchor {
        Anchor::moving(self.position, self.velocity)
    }

    /// Jumps to where the parameters put it.
    pub fn place(&mut self, params: &SteeringParams, space: &Space) {
        self.position = space.wrap_or_clamp(params.target.unwrap_or_else(|| self.on_tour(space)));
        self.velocity = Vec2::ZERO;
    }

    pub fn step(&mut self, keys: Keys, params: &mut SteeringParams, space: &Space) {
        let before = self.position;
        let push = keys.axes();
        if push != Vec2::ZERO {
            params.target = Some(space.wrap_or_clamp(before + push * (params.target_speed * DT)));
        } else if params.target.is_none() {
            self.tour += f64::from(params.tour_speed * DT / (space.size().x * TOUR_REACH));
        }
        self.place(params, space);
        self.velocity = space.offset(before, self.position) / DT;
    }

    fn on_tour(&self, space: &Space) -> Vec2 {
        let swing = |radians: f64| libm::sinf((radians % TAU) as f32);
        Vec2::new(swing(self.tour), swing(self.tour * TOUR_RATIO)) * space.size() * TOUR_REACH
    }
}
