//! One tick of the whole scene. Every vehicle reads the old state and writes the new.

use glam::Vec2;

use super::behaviour::Behaviour;
use super::pilot::Pilot;
use super::{Steering, TICK_SECONDS};
use crate::ai::Agent;
use crate::ai::flock::{self, Flock};
use crate::event::Keys;

impl Steering {
    pub(super) fn advance(&mut self, tick: u64, keys: Keys) {
        self.prepare(tick);
        let flock = self.params.flock_rules().map(|rules| self.flock(rules));
        // Taken out, so that the pilot can read the rest of the scene while they change.
        let mut vehicles = std::mem::take(&mut self.vehicles);
        let pilot = Pilot::new(self, &self.params, tick);
        self.sampled = vehicles.update(flock, tick, |old, steers, new| pilot.fly(old, steers, new));
        self.vehicles = vehicles;

        self.target.step(keys, &mut self.params, &self.space);
        self.trails.record(&self.vehicles);
    }

    /// What is settled before anybody steers.
    pub(super) fn prepare(&mut self, tick: u64) {
        if self.behaviour_begins(Behaviour::Containment) || self.behaviour_begins(Behaviour::Flee) {
            self.break_up_huddles(tick);
        }
        self.last_mix = Some(self.params.behaviour);
        self.line.update(&self.vehicles, &self.params, &self.space);
    }

    fn behaviour_begins(&self, behaviour: Behaviour) -> bool {
        self.params.behaviour.has(behaviour) && !self.last_mix.is_some_and(|mix| mix.has(behaviour))
    }

    /// Containment and flee never look at neighbours, so vehicles that have arrived together would
    /// do the same thing for ever. Looking once, as the behaviour begins, is enough to part them.
    fn break_up_huddles(&mut self, tick: u64) {
        let params = &self.params;
        if params.huddle_radius == 0.0 || params.flock_rules().is_some() {
            return;
        }
        // With no radii, separation steers exactly those who share a point.
        let flock = self.flock(flock::Rules {
            same_point: params.huddle_radius,
            separation: 1.0,
            max_candidates: params.max_candidates,
            ..flock::Rules::default()
        });
        let ticks = (params.huddle_seconds / TICK_SECONDS).round() as u16;
        self.vehicles.update(Some(flock), tick, |old, steers, new| {
            for ((new, old), steer) in new.iter_mut().zip(old).zip(steers) {
                let parting_ticks = if *steer == Vec2::ZERO { old.parting_ticks } else { ticks };
                *new = Agent { parting_ticks, ..*old };
            }
        });
    }

    pub(super) fn flock(&self, rules: flock::Rules) -> Flock {
        Flock { rules, motor: self.params.motor(), space: self.space, simd: self.simd }
    }
}
