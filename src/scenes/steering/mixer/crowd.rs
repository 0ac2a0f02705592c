//! The two corrections that depend on the vehicles of every group: queueing, and then ORCA.

use glam::Vec2;
use steerlab::Agent;
use steerlab::flock::Batch;
use steerlab::neighbours::{Body, Crowd};
use steerlab::orca::Sidestep;

use super::{BehaviourMixer, Recorder, Source};
use crate::scenes::steering::DT;
use crate::scenes::steering::behaviours::Behaviour;
use crate::scenes::steering::crowd::SceneCrowd;

/// A vehicle looks for the one in front among this many of the nearest.
const QUEUE_NEIGHBOURS: usize = 16;
/// One that wants less than this share of the top speed has arrived.
const ARRIVED: f32 = 0.1;
/// Under ORCA, one that waits still wants this share of its speed, or it would never get out of a jam.
const CREEP: f32 = 0.2;
/// Under ORCA, the share of the way to its new direction that a vehicle turns in a tick.
const FACING_RATE: f32 = 0.2;
/// How much it then faces the way that it wants, beside the way that it goes.
const FACING_WISH: f32 = 0.25;

impl BehaviourMixer<'_> {
    /// Slows `wanted` to the queue's pace, and corrects the steers to match.
    pub(super) fn brake_in_queue(
        &self,
        crowd: &Crowd,
        vehicles: &[Agent],
        wanted: &mut [Vec2],
        sums: &mut [Vec2],
        recorder: &mut impl Recorder,
    ) {
        let bodies = &mut [Body::default(); Batch::MAX_LEN][..vehicles.len()];
        for ((body, vehicle), &wanted) in bodies.iter_mut().zip(vehicles).zip(&*wanted) {
            *body = self.body(vehicle, self.detour(vehicle, wanted));
            self.wishes.set(vehicle, body.preferred, Sidestep::default());
        }
        let (motor, weight) = (self.params.motor(), self.params.weight(Behaviour::Queue).min(1.0));
        self.queue_up(crowd, vehicles, bodies, recorder, |index, slowed| {
            let Some(slowed) = slowed else { return Vec2::ZERO };
            let change = (motor.steer(vehicles[index].velocity, slowed, DT) - sums[index]) * weight;
            (wanted[index], sums[index]) = (slowed, sums[index] + change);
            change
        });
    }

    /// Replaces the kernel's steers in `sums` by those that reach the velocities that ORCA chooses.
    pub(super) fn choose_velocities(
        &self,
        SceneCrowd { bodies: crowd, .. }: &SceneCrowd,
        vehicles: &[Agent],
        sums: &mut [Vec2],
        recorder: &mut impl Recorder,
    ) {
        let wanted = &mut self.wanted_velocities(vehicles, sums, recorder)[..vehicles.len()];
        self.add_edges(vehicles, wanted, recorder);
        if self.params.personal_space > 0.0 || self.params.min_speed > 0.0 {
            vehicles
                .iter()
                .zip(&mut *wanted)
                .for_each(|(it, wanted)| self.add_limits(it, wanted, recorder));
        }
        let bodies = &mut [Body::default(); Batch::MAX_LEN][..vehicles.len()];
        for ((body, vehicle), wanted) in bodies.iter_mut().zip(vehicles).zip(&mut *wanted) {
            *body = self.body(vehicle, self.detour(vehicle, *wanted));
            let change = body.preferred - std::mem::replace(wanted, body.preferred);
            if self.avoid.is_some() {
                recorder.added(Source::Behaviour(Behaviour::Avoid), change, change);
            }
        }
        if self.queue.is_some() {
            let weight = self.params.weight(Behaviour::Queue).min(1.0);
            self.queue_up(crowd, vehicles, bodies, recorder, |index, slowed| {
                let change =
                    slowed.map_or(Vec2::ZERO, |it| (it - wanted[index]) * weight * (1.0 - CREEP));
                wanted[index] += change;
                change
            });
        }

        // In a loop of its own, so that the cache's misses overlap.
        let mut sidesteps = [Sidestep::default(); Batch::MAX_LEN];
        sidesteps
            .iter_mut()
            .zip(vehicles)
            .for_each(|(it, vehicle)| *it = self.wishes.sidestep(vehicle));
        let rule = self.params.behaviours.orca.rule(crowd, &self.tick);
        rule.for_each(bodies, crowd, self.tick.world, DT, |index, constraints| {
            let (vehicle, preferred) = (&vehicles[index], wanted[index]);
            let sidestep = sidesteps[index];
            let choice = constraints.choose(preferred, sidestep);
            self.wishes.set(vehicle, bodies[index].preferred, choice.sidestep);
            sums[index] = choice.velocity - vehicle.velocity;
            let change = choice.velocity - preferred;
            recorder.added(Source::Behaviour(Behaviour::Orca), change, change);
            recorder.chose(constraints, preferred, sidestep.turn(preferred), choice.velocity);
        });
    }

    /// Personal space and the least speed would spoil ORCA's answer, so they go into what it is asked for.
    fn add_limits(&self, vehicle: &Agent, wanted: &mut Vec2, recorder: &mut impl Recorder) {
        let before = *wanted;
        if let Some(neighbours) = self.tick.neighbours.filter(|_| self.params.personal_space > 0.0)
        {
            let end = vehicle.position + vehicle.velocity * DT;
            *wanted += self.personal_shift(vehicle, end, neighbours) / DT;
        }
        let least = self.params.min_speed.min(self.params.max_speed);
        if wanted.length() < least {
            *wanted = wanted.normalize_or(vehicle.heading) * least;
        }
        recorder.added(Source::Limits, *wanted - before, *wanted - before);
    }

    /// ORCA's velocities jump about in a crush, and a vehicle that faced along them would spin.
    pub(super) fn ease_headings(&self, before: &[Agent], moved: &mut [Agent]) {
        for (vehicle, moved) in before.iter().zip(moved) {
            let preferred = self.wishes.preferred(vehicle);
            let is_free =
                preferred.distance_squared(moved.velocity) < preferred.length_squared() * 1e-4;
            let way = moved.velocity + preferred * FACING_WISH;
            // A vehicle that hardly moves hardly turns.
            let turned = vehicle.heading
                + way * (FACING_RATE / way.length().max(self.params.max_speed / 3.0));
            moved.heading =
                if is_free { moved.heading } else { turned.normalize_or(vehicle.heading) };
        }
    }

    /// `correct` is given each vehicle's place, and the velocity that is left to it if it must slow.
    /// It returns the change that it made.
    fn queue_up(
        &self,
        crowd: &Crowd,
        vehicles: &[Agent],
        bodies: &[Body],
        recorder: &mut impl Recorder,
        mut correct: impl FnMut(usize, Option<Vec2>) -> Vec2,
    ) {
        let (params, space) = (self.params, &self.tick.space);
        let (rule, radius) = (params.behaviours.queue.rule(&self.tick), params.vehicle_radius);
        let reach = rule.look_ahead(params.max_speed) + rule.gap + 4.0 * radius;
        // Behind those that have arrived, a queue would never move again.
        let gathering =
            radius * if self.orca.is_some() { 3.0 + (params.count as f32).sqrt() } else { 3.0 };
        crowd.nearest(bodies, QUEUE_NEIGHBOURS, reach, |index, others| {
            let (body, to_end) = (&bodies[index], self.to_destination(&vehicles[index]));
            let has_arrived = |other: &Body| {
                let offset = space.offset(body.position, other.position);
                let is_there = other.preferred.length() < params.max_speed * ARRIVED
                    || to_end.is_some_and(|it| it.distance(offset) < gathering);
                is_there && self.ids.own(other.id, params.count).is_some()
            };
            let others = others.iter().copied().filter(|it| !has_arrived(it));
            let slowed = rule.in_front(body, others, space).map(|(other, speed)| {
                recorder.queued(other);
                body.preferred.normalize_or_zero() * speed
            });
            let change = correct(index, slowed);
            recorder.added(Source::Behaviour(Behaviour::Queue), change, change);
        });
    }

    #[inline]
    fn detour(&self, vehicle: &Agent, wanted: Vec2) -> Vec2 {
        let detour = self.avoid.and_then(|avoid| {
            avoid.detour(vehicle, &self.intent(vehicle, Vec2::ZERO, wanted), &self.tick)
        });
        detour.map_or(wanted, |it| wanted.lerp(it, self.params.weight(Behaviour::Avoid).min(1.0)))
    }

    #[inline]
    pub(super) fn body(&self, vehicle: &Agent, preferred: Vec2) -> Body {
        Body { id: self.ids.get(vehicle.id), preferred, ..Body::new(vehicle, self.tick.radius) }
    }
}
