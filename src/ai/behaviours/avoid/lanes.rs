//! Avoiding for many agents. Lanes find the few that have a solid in the way, and only those are
//! worked out one by one.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x8};
use glam::Vec2;

use super::{
    Avoid, DETOUR_LOOK, Intent, LOOK_STOPS, MAX_STOPPING_SECONDS, POCKET_DEPTH, stopping_distance,
};
use crate::ai::lanes::{LANES, Vec2x8, eight, for_each_bit, for_each_lane};
use crate::world::{Vicinity, World};
use crate::{Agent, Motor, SimdLevel};

/// The [`Intent`] of each of some agents.
#[derive(Clone, Copy)]
pub(crate) struct Intents<'a> {
    pub steers: &'a [Vec2],
    pub velocities: &'a [Vec2],
    pub distances: &'a [f32],
}

impl Avoid {
    /// Gives `found` the index and the [correction](Self::correction) of each agent that has one.
    pub(crate) fn for_each_correction(
        &self,
        agents: &[Agent],
        intents: Intents,
        world: &World,
        limits: (&Motor, f32),
        level: SimdLevel,
        found: impl FnMut(usize, Vec2),
    ) {
        dispatch!(level.level(), simd => self.correct_in(simd, agents, intents, world, limits, found));
    }

    #[inline(always)]
    fn correct_in<S: Simd>(
        &self,
        simd: S,
        agents: &[Agent],
        Intents { steers, velocities, distances }: Intents,
        world: &World,
        (motor, dt): (&Motor, f32),
        mut found: impl FnMut(usize, Vec2),
    ) {
        let intent =
            |it| Intent { steer: steers[it], velocity: velocities[it], distance: distances[it] };
        // No steer takes an agent past its top speed, so this covers every emergency stop.
        let furthest_stop = motor.max_speed * dt + stopping_distance(motor.max_speed, motor);
        let clearance = self.radius + self.margin;
        let mut vicinity = Vicinity::new(simd, world);
        let (mut spare, mut spare_vectors, mut spare_numbers) = Default::default();
        for first in (0..agents.len()).step_by(LANES) {
            let indexes = first..agents.len().min(first + LANES);
            let members = eight(&agents[indexes.clone()], &mut spare);
            let [position, velocity] = Vec2x8::motion_of(simd, members);
            let (heading, _) = Vec2x8::headings_and_ids(simd, members);
            let desired = eight(&velocities[indexes.clone()], &mut spare_vectors);
            let (way, look) = self.looks(Vec2x8::load(simd, desired), heading, world, motor);
            let distance = eight(&distances[indexes.clone()], &mut spare_numbers);
            let look = look.min_precise(f32x8::load_array_ref(simd, distance));

            if !vicinity.move_to(position, look.reduce_max().max(furthest_stop) + clearance) {
                // They are far apart, so each has a vicinity of its own.
                for (lane, index) in
                    indexes.enumerate().filter(|(_, it)| intent(*it).check().is_ok())
                {
                    let (agent, intent) = (&agents[index], &intent(index));
                    let reach = look[lane].max(furthest_stop) + clearance;
                    let steer = if vicinity.move_to(Vec2x8::splat(simd, agent.position), reach) {
                        self.correct(agent, intent, &vicinity, motor, dt)
                    } else {
                        self.correct(agent, intent, world, motor, dt)
                    };
                    steer.into_iter().for_each(|it| found(index, it));
                }
                continue;
            }
            if vicinity.is_empty() {
                continue;
            }
            let is_valid = |lane| lane < indexes.len() && intent(first + lane).check().is_ok();
            let mut own = *eight(&steers[indexes.clone()], &mut spare_vectors);
            let mut corrected = 0;
            for_each_lane(vicinity.may_touch(position, way, look, clearance), |lane| {
                let detour = || {
                    self.detour_steer(&members[lane], &intent(first + lane), &vicinity, motor, dt)
                };
                if let Some(steer) = is_valid(lane).then(detour).flatten() {
                    (own[lane], corrected) = (steer, corrected | 1 << lane);
                }
            });
            let wanted = velocity + Vec2x8::load(simd, &own);
            let stop = f32x8::splat(simd, furthest_stop);
            let may_crash =
                vicinity.may_touch(position, wanted.unit(), stop, self.last_clearance());
            // One that is too slow to turn goes along its heading.
            for_each_lane(may_crash | wanted.length().simd_le(motor.min_turning_speed()), |lane| {
                let safe = || self.make_safe(&members[lane], own[lane], &vicinity, motor, dt);
                if let Some(steer) = is_valid(lane).then(safe).flatten() {
                    (own[lane], corrected) = (steer, corrected | 1 << lane);
                }
            });
            for_each_bit(corrected, |lane| found(first + lane, own[lane]));
        }
    }

    /// Which way each lane looks in [`Self::way_round`], and how far if its goal is not nearer.
    #[inline(always)]
    fn looks<S: Simd>(
        &self,
        desired: Vec2x8<S>,
        heading: Vec2x8<S>,
        world: &World,
        motor: &Motor,
    ) -> (Vec2x8<S>, f32x8<S>) {
        let (way, speed) = (desired.unit(), desired.length().min_precise(motor.max_speed));
        let clearance = self.radius + self.margin;
        let turned_away = (-way.dot(heading) + 1.0) * 0.5;
        let stopping = speed * (speed / (2.0 * motor.max_force)).min_precise(MAX_STOPPING_SECONDS);
        let usual = stopping * LOOK_STOPS + speed * self.seconds + clearance;
        let for_walls = usual * (turned_away * DETOUR_LOOK + 1.0);
        let for_obstacles = usual.max(turned_away * (POCKET_DEPTH * clearance)).min(for_walls);
        (way, if world.has_walls() { for_walls } else { for_obstacles })
    }
}
