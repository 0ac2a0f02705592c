//! One tick of the whole scene. Every vehicle reads the old state and writes the new.

use steerlab::{Flock, FlockConfig, SimdLevel, Space};

use super::behaviour::TickContext;
use super::behaviours::{Behaviour, flock};
use super::mixer::BehaviourMixer;
use super::params::{IN_RANGE, SteeringParams};
use super::{DT, Steering};
use crate::event::Keys;

impl Steering {
    pub(super) fn advance(&mut self, tick: u64, keys: Keys) {
        let (vehicles, mixer) = self.begin_tick(tick);
        vehicles.step_batches(DT, tick, |batch| mixer.step(batch, &mut ())).expect(IN_RANGE);

        self.huddles.count_down();
        self.target.step(keys, &mut self.params, &self.vehicles.config().space);
        self.trails.record(self.vehicles.agents());
    }

    /// Does all that comes before the vehicles are steered, and returns them with their mixer.
    pub(super) fn begin_tick(&mut self, tick: u64) -> (&mut Flock, BehaviourMixer<'_>) {
        let Self { params, vehicles, behaviours, huddles, .. } = self;
        behaviours.retain(|&(kind, _)| params.behaviour.has(kind));
        let mut may_huddle = false;
        for (index, kind) in params.behaviour.iter().enumerate() {
            if behaviours.get(index).is_none_or(|&(running, _)| running != kind) {
                behaviours.insert(index, (kind, kind.create()));
                may_huddle |= kind.info().parts_huddles;
            }
        }
        let FlockConfig { space, rules, .. } = *vehicles.config();
        // Separation parts them anyway.
        if may_huddle && params.huddle.radius > 0.0 && rules.is_none() {
            huddles.find(vehicles, &params.huddle, tick);
        }
        for (_, behaviour) in behaviours.iter_mut() {
            behaviour.before_tick(vehicles.agents(), params, &space);
        }
        let tick = TickContext::new(params, space, self.target.position, self.seed, tick);
        (vehicles, BehaviourMixer { tick, behaviours, huddles })
    }
}

pub fn flock_config(params: &SteeringParams, space: Space, simd: SimdLevel) -> FlockConfig {
    let separation = |kind: Behaviour| params.weight(kind) * kind.create().separation(params);
    let other_separation = params.behaviour.iter().map(separation).sum();
    let flock = &params.behaviours.flock;
    let rules = flock::rules(flock, params.weight(Behaviour::Flock), other_separation);
    FlockConfig { space, motor: params.motor(), rules, max_candidates: flock.max_candidates, simd }
}
