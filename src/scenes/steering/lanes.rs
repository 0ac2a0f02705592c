//! Steers eight vehicles at a time, for the behaviours that are worth it.

pub use fearless_simd::dispatch;
pub use fearless_simd::prelude::*;
use fearless_simd::{f32x8, mask32x8};
use glam::Vec2;
pub use steerlab::behaviours::lanes::{Agents, LANES, Motors, Vec2x8, eight};
use steerlab::{Agent, Motor};

use super::behaviour::{SteeringBehaviour, fill};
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
        fill(steers, vehicles, |it| self.look_up(it));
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
        fill(last, rest, |it| scalar(self, it, tick));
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

#[cfg(test)]
mod tests {
    use steerlab::SimdLevel;

    use super::*;
    use crate::event::Keys;
    use crate::scenario::Scenario;
    use crate::scenes::steering::{INFO, Steering};
    use crate::scenes::{Scene, Setup};

    const CHANGES: [&str; 5] = [
        "",
        "target=[0,0] start.spread=0.01 start.velocity=[0,0] arrive.stop_radius=0",
        "speed_spread=1 cruise_speed=0 seek.force=0 arrive.max_force=0 wander.distance=0 wander.radius=0",
        "max_speed=0.01 flee.panic_radius=inf leader.rule=chain",
        "world.edge=wrap world.size=300 arrive.speed_step=7 flee.wanders=true leader.rule=scaled",
    ];

    #[test]
    fn each_lane_has_the_bits_of_the_scalar_steer() {
        let presets = ["default", "original", "swarm", "showcase"];
        for (preset, changes) in
            presets.into_iter().flat_map(|it| CHANGES.map(|changes| (it, changes)))
        {
            for mix in ["seek", "arrive", "containment", "wander", "leader", "flee", "flee+seek"] {
                let mut scenario = Scenario::from_preset(&INFO, INFO.preset(preset).unwrap());
                for change in format!("count=67 behaviour={mix} {changes}").split_whitespace() {
                    scenario.tune(&scenario.change(change).unwrap());
                }
                let scene: Box<dyn std::any::Any> = scenario.params.build(&Setup::default());
                let mut scene: Box<Steering> = scene.downcast().unwrap();
                for tick in 0..8 {
                    assert_lanes_match(&scene, tick, &format!("{preset} {mix} {changes}"));
                    scene.step(tick, Keys::default());
                }
            }
        }
    }

    fn assert_lanes_match(scene: &Steering, tick: u64, name: &str) {
        let (mut population, around) = (scene.populations[0].clone(), scene.surroundings(0, tick));
        population.begin_tick(around);
        let (flock, mixer) = population.on_cpu(around);
        let bits = |steer: Vec2| steer.to_array().map(f32::to_bits);
        for (active, simd) in mixer
            .active
            .iter()
            .flat_map(|it| SimdLevel::available().into_iter().map(move |simd| (it, simd)))
        {
            for tick in [mixer.tick, mixer.tick.uncapped()].map(|it| TickContext { simd, ..it }) {
                let mut steers = vec![Vec2::NAN; flock.len()];
                active.behaviour.steer_all(flock.agents(), &mut steers, &tick);
                for (vehicle, steer) in flock.agents().iter().zip(steers) {
                    let scalar = active.behaviour.steer(vehicle, &tick);
                    assert_eq!(bits(steer), bits(scalar), "{name}, {}: {vehicle:?}", simd.name());
                }
            }
        }
    }
}
