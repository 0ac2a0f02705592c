//! Steers eight vehicles at a time, for the behaviours that are worth it.

pub use fearless_simd::dispatch;
pub use fearless_simd::prelude::*;
use fearless_simd::{f32x8, mask32x8};
use glam::Vec2;
pub use steerlab::behaviours::lanes::{Agents, LANES, Motors, Vec2x8, eight};
use steerlab::{Agent, Motor};

use super::behaviour::SteeringBehaviour;
use super::context::{RANK_STEP, TickContext};

pub trait LaneSteering: SteeringBehaviour {
    /// [`SteeringBehaviour::steer`] in each lane, bit for bit. A rare case is [left](left_to_scalar)
    /// to that. It must be `#[inline(always)]`, to be compiled for each instruction set.
    fn steer_lanes<S: Simd>(
        &self,
        vehicles: &Agents<S>,
        looked_up: Vec2x8<S>,
        tick: &TickContext,
    ) -> Vec2x8<S>;

    /// A vector that `steer_lanes` needs from a table. They are all read first, as then the waits
    /// for memory overlap.
    #[inline(always)]
    fn look_up(&self, _vehicle: &Agent) -> Vec2 {
        Vec2::ZERO
    }

    /// For [`SteeringBehaviour::steer_all`].
    fn steer_in_lanes(&self, vehicles: &[Agent], steers: &mut [Vec2], tick: &TickContext) {
        #[inline(never)]
        fn scalar(it: &(impl LaneSteering + ?Sized), vehicle: &Agent, tick: &TickContext) -> Vec2 {
            it.steer(vehicle, tick)
        }
        steers.iter_mut().zip(vehicles).for_each(|(steer, vehicle)| *steer = self.look_up(vehicle));
        let ((eights, rest), (steers, last)) =
            (vehicles.as_chunks(), steers.as_chunks_mut::<LANES>());
        dispatch!(tick.simd.level(), simd => {
            for (eight, steers) in eights.iter().zip(steers) {
                let looked_up = Vec2x8::from_fn(simd, |lane| steers[lane]);
                let lanes = self.steer_lanes(&Agents::new(simd, eight), looked_up, tick);
                lanes.store(steers);
                for_each_lane(lanes.x.simd_ne(lanes.x), |lane| steers[lane] = scalar(self, &eight[lane], tick));
            }
        });
        last.iter_mut().zip(rest).for_each(|(steer, vehicle)| *steer = scalar(self, vehicle, tick));
    }
}

/// Marks some lanes of `steers` to be worked out one by one. The mark is NaN.
#[inline(always)]
pub fn left_to_scalar<S: Simd>(steers: Vec2x8<S>, lanes: mask32x8<S>) -> Vec2x8<S> {
    Vec2x8 { x: lanes.select(f32x8::splat(steers.x.simd, f32::NAN), steers.x), ..steers }
}

#[inline(always)]
pub fn for_each_lane<S: Simd>(lanes: mask32x8<S>, mut visit: impl FnMut(usize)) {
    let mut bits = lanes.to_bitmask();
    while bits != 0 {
        visit(bits.trailing_zeros() as usize % LANES);
        bits &= bits - 1;
    }
}

/// The same motor in every lane.
#[inline(always)]
pub fn motors<S: Simd>(vehicles: &Agents<S>, motor: &Motor) -> Motors<S> {
    Motors {
        max_speed: vehicles.splat(motor.max_speed),
        max_force: vehicles.splat(motor.max_force),
    }
}

/// Each is the method of the same name in the singular.
impl TickContext<'_> {
    #[inline(always)]
    pub fn targets_of<S: Simd>(&self, vehicles: &Agents<S>) -> Vec2x8<S> {
        if self.targets.goals.is_empty() && self.targets.others.is_empty() {
            Vec2x8::splat(vehicles.simd, self.targets.shared.position)
        } else {
            vehicles.map(|it| self.target(it))
        }
    }

    #[inline(always)]
    pub fn motors_of<S: Simd>(&self, vehicles: &Agents<S>) -> Motors<S> {
        let (shared, spread) = (motors(vehicles, &self.motor), self.tuning.speed_spread);
        if spread == 0.0 {
            return shared;
        }
        let rank = (vehicles.id * RANK_STEP).to_float::<f32x8<S>>() * (1.0 / 4_294_967_296.0);
        Motors { max_speed: shared.max_speed * (vehicles.splat(1.0) - rank * spread), ..shared }
    }

    #[inline(always)]
    pub fn cruising_motors_of<S: Simd>(&self, vehicles: &Agents<S>) -> Motors<S> {
        let motors = self.motors_of(vehicles);
        Motors { max_speed: motors.max_speed * self.tuning.cruise_speed, ..motors }
    }
}
