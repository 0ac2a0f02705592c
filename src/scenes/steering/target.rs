//! The character that the vehicles seek, follow or flee.

use std::f64::consts::TAU;

use glam::Vec2;
use steerlab::Space;
use steerlab::behaviours::Mover;

use super::params::SteeringParams;
use super::ranges::DT;
use crate::model::event::Keys;
use crate::model::frame::Anchor;

/// How far the tour goes from the centre, as a share of the world's side.
const TOUR_REACH: f32 = 0.33;
/// The tour swings along y this much slower than along x. At the golden ratio it never repeats,
/// and in time it visits everywhere.
const TOUR_RATIO: f64 = 0.618_034;

/// How long it takes from its tour to the centre, or back.
const REST_SECONDS: f32 = 1.5;

/// A move of more than this share of the world in a tick is a jump, and no velocity.
const MAX_STEP: f32 = 0.1;

/// `SteeringParams::target` says whether it is on tour. Moving it by hand writes its place there.
#[derive(Clone, Default)]
pub struct Target {
    pub position: Vec2,
    pub velocity: Vec2,
    /// In radians of the swing along x.
    tour: f64,
    /// How far it has gone from its tour to the centre, from 0 to 1.
    rest: f32,
    /// As the vehicles saw it in the last tick.
    seen: Option<Mover>,
}

impl Target {
    pub fn new(params: &SteeringParams, rests: bool, space: &Space) -> Self {
        let mut target = Self { rest: if rests { 1.0 } else { 0.0 }, ..Self::default() };
        target.place(params, space);
        target
    }

    pub fn anchor(&self) -> Anchor {
        Anchor::moving(self.position, self.velocity)
    }

    /// Call it as a tick begins. Its velocity is taken from where it was a tick ago, so that it is
    /// right whether the tour, the keys or events have moved it.
    pub fn observe(&mut self, space: &Space) {
        self.seen = Some(self.next_seen(space));
    }

    /// As the coming tick will see it.
    pub fn next_seen(&self, space: &Space) -> Mover {
        let last = self.seen.unwrap_or(Mover::new(self.position, Vec2::ZERO));
        let travel = space.offset(last.position, self.position);
        let is_jump = travel.length() > space.size().min_element() * MAX_STEP;
        last.observed(self.position, if is_jump { Vec2::ZERO } else { travel / DT }, DT)
    }

    /// Jumps to where the parameters put it.
    pub fn place(&mut self, params: &SteeringParams, space: &Space) {
        self.position = space.wrap_or_clamp(params.target.unwrap_or_else(|| self.on_tour(space)));
        self.velocity = Vec2::ZERO;
    }

    /// `vehicles` are the parameters of the first group, whose speed the automatic ones follow.
    pub fn step(
        &mut self,
        keys: Keys,
        rests: bool,
        params: &mut SteeringParams,
        vehicles: &SteeringParams,
        space: &Space,
    ) {
        let (before, axes) = (self.position, keys.axes());
        let push = if params.moves_target_per_axis { axes } else { axes.normalize_or_zero() };
        if push != Vec2::ZERO {
            params.target =
                Some(space.wrap_or_clamp(before + push * (vehicles.target_speed.get() * DT)));
        } else if params.target.is_none() {
            let way = if rests { 1.0 } else { -1.0 };
            self.rest = (self.rest + way * DT / REST_SECONDS).clamp(0.0, 1.0);
            let speed = vehicles.tour_speed.get() * (1.0 - self.rest);
            self.tour += f64::from(speed * DT / (space.size().x * TOUR_REACH));
        }
        self.place(params, space);
        self.velocity = space.offset(before, self.position) / DT;
    }

    fn on_tour(&self, space: &Space) -> Vec2 {
        let swing = |radians: f64| libm::sinf((radians % TAU) as f32);
        let reach = TOUR_REACH * (1.0 - self.rest * self.rest * (3.0 - 2.0 * self.rest));
        Vec2::new(swing(self.tour), swing(self.tour * TOUR_RATIO)) * space.size() * reach
    }
}
