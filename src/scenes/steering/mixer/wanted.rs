//! Where the behaviours want each vehicle to go. A capped steer would not tell, and those that correct
//! the others need to know.

use glam::Vec2;
use steerlab::behaviours::Intent;
use steerlab::flock::Batch;
use steerlab::{Agent, Motor};

use super::{Active, BehaviourMixer, PerBatch, Recorder, Source};
use crate::scenes::steering::DT;
use crate::scenes::steering::behaviour::Role;
use crate::scenes::steering::behaviours::Behaviour;
use crate::scenes::steering::mix::Mixing;

/// The flock wants no one velocity. To avoid, a steer of `max_force` stands for a change of this
/// share of the top speed.
const FLOCK_INTENT: f32 = 0.15;

impl BehaviourMixer<'_> {
    /// In a sum, the weighted mean of the wanted velocities, and otherwise that of the first behaviour
    /// that has one. The recorder is told each one's part of the change.
    pub(super) fn wanted_velocities<R: Recorder>(
        &self,
        vehicles: &[Agent],
        kernel: &[Vec2],
        recorder: &mut R,
    ) -> PerBatch<Vec2> {
        let (mut wanted, mut totals) = ([Vec2::ZERO; _], [0.0; Batch::MAX_LEN]);
        self.for_each_change(vehicles, kernel, |_, index, change, weight| {
            wanted[index] += change * weight;
            totals[index] += weight;
        });
        if R::IS_LISTENING {
            self.for_each_change(vehicles, kernel, |kind, index, change, weight| {
                let is_flock = kind == Behaviour::Flock;
                let source = if is_flock { Source::Kernel } else { Source::Behaviour(kind) };
                let share = if weight > 0.0 { weight / totals[index] } else { 0.0 };
                if is_flock && weight > 0.0 {
                    recorder.scaled_flock(share);
                }
                recorder.added(
                    source,
                    if weight > 0.0 { change * share } else { change },
                    change * share,
                );
            });
        }
        for ((wanted, total), vehicle) in wanted.iter_mut().zip(totals).zip(vehicles) {
            *wanted = vehicle.velocity + if total > 0.0 { *wanted / total } else { Vec2::ZERO };
        }
        wanted
    }

    /// Gives `visit` each behaviour's wanted change for each vehicle, with the weight that it has there.
    #[inline]
    fn for_each_change(
        &self,
        vehicles: &[Agent],
        kernel: &[Vec2],
        mut visit: impl FnMut(Behaviour, usize, Vec2, f32),
    ) {
        let changes = &mut [Vec2::ZERO; Batch::MAX_LEN][..vehicles.len()];
        let mut is_taken = [false; Batch::MAX_LEN];
        for active in self.active.iter().filter(|it| it.kind != Behaviour::Avoid) {
            self.wanted_changes(active, vehicles, kernel, changes);
            for (index, (&change, is_taken)) in changes.iter().zip(&mut is_taken).enumerate() {
                let counts = change != Vec2::ZERO && !*is_taken && active.weight > 0.0;
                *is_taken |= counts && self.params.mixing != Mixing::Sum;
                visit(active.kind, index, change, if counts { active.weight } else { 0.0 });
            }
        }
    }

    fn wanted_changes(
        &self,
        active: &Active,
        vehicles: &[Agent],
        kernel: &[Vec2],
        changes: &mut [Vec2],
    ) {
        let Motor { max_speed, max_force, .. } = self.params.motor();
        // Under ORCA a wanted velocity is taken at once, so a nudge must stay a nudge.
        let is_nudge = self.orca.is_some() && active.kind.info().role == Role::Nudges;
        if active.kind == Behaviour::Flock {
            let stretch = FLOCK_INTENT * max_speed / (max_force * DT).max(f32::MIN_POSITIVE.sqrt());
            let stretch = if is_nudge { 1.0 } else { stretch };
            changes.iter_mut().zip(kernel).for_each(|(it, steer)| *it = steer * stretch);
        } else if is_nudge {
            active.behaviour.steer_all(vehicles, changes, &self.tick);
            changes.iter_mut().for_each(|it| *it *= self.tick.tuning.gain);
        } else {
            active.behaviour.steer_all(vehicles, changes, &self.tick.uncapped());
            if active.kind.info().settles && self.params.settles() {
                self.settle(vehicles, changes);
            }
        }
    }

    #[inline]
    pub(super) fn intent(&self, vehicle: &Agent, steer: Vec2, velocity: Vec2) -> Intent {
        let distance = self.to_destination(vehicle).map_or(f32::INFINITY, Vec2::length);
        Intent { steer, velocity, distance }
    }

    /// The offset to the nearest place that a behaviour is taking the vehicle to.
    #[inline]
    pub(super) fn to_destination(&self, vehicle: &Agent) -> Option<Vec2> {
        let places =
            self.active.iter().filter_map(|it| it.behaviour.destination(vehicle, &self.tick));
        let offsets = places.map(|place| self.tick.offset(vehicle, place).0);
        offsets.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
    }
}
