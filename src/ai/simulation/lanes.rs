//! Works out the desires of eight agents at a time, for the behaviours that are worth it.
//!
//! With good numbers, each lane has the bits of the scalar code.

pub use fearless_simd::dispatch;
pub use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, mask32x8, u32x8, u64x8};
use glam::Vec2;

use super::behaviour::{Behaviour, Steers};
use super::context::{Context, RANK_STEP};
pub use crate::ai::lanes::{LANES, Vec2x8, eight, for_each_lane};
use crate::ai::lanes::{Marks, for_each_marked};
use crate::behaviours::{Mover, SETTLING_SECONDS};
use crate::{Agent, Angle, Space};

pub(super) trait InLanes: Behaviour + Sized {
    /// Whether it implements [`Self::look_up`].
    const LOOKS_UP: bool = false;

    /// [`Behaviour::desire`] in each lane. It must be `#[inline(always)]`, to be compiled for each
    /// instruction set.
    fn desire_lanes<S: Simd>(
        &self,
        agents: &Agents<S>,
        looked_up: Vec2x8<S>,
        context: &Context,
    ) -> Desires<S>;

    /// A vector that `desire_lanes` needs from a table. They are all read first, as then the waits
    /// for memory overlap.
    #[inline(always)]
    fn look_up(&self, _: &Agent, _: &Context) -> Vec2 {
        Vec2::ZERO
    }

    fn steer_in_lanes(&self, agents: &[Agent], mut steers: Steers, context: &Context) {
        #[inline(never)]
        fn scalar(
            it: &impl Behaviour,
            index: usize,
            agent: &Agent,
            steers: &mut Steers,
            context: &Context,
        ) {
            steers.set(index, it.desire(agent, context), agent, context);
        }
        if Self::LOOKS_UP {
            steers
                .limited
                .iter_mut()
                .zip(agents)
                .for_each(|(it, agent)| *it = self.look_up(agent, context));
        }
        let (eights, rest) = agents.as_chunks::<LANES>();
        let mut left_to_scalar = Marks::default();
        let Steers { limited, unlimited } = &mut steers;
        dispatch!(context.simd.level(), simd => {
            // Copies, which the compiler knows that no store changes.
            let context = &{ *context };
            let outputs = limited.as_chunks_mut::<LANES>().0.iter_mut().zip(&mut left_to_scalar);
            for (index, (eight, (limited, left))) in eights.iter().zip(outputs).enumerate() {
                let agents = &Agents::new(simd, eight);
                let desires = self.desire_lanes(agents, Vec2x8::load(simd, limited), context);
                let (change, most) = (desires.velocity - agents.velocity, desires.force * context.dt);
                let length = change.length();
                *left = desires.store(change.if_else(length.simd_le(most), change * (most / length)), agents, limited);
                if let Some(unlimited) = unlimited {
                    *left |= desires.store(change, agents, &mut unlimited[index * LANES..]);
                }
            }
        });
        for_each_marked(&left_to_scalar, |index| {
            scalar(self, index, &agents[index], &mut steers, context)
        });
        (eights.len() * LANES..)
            .zip(rest)
            .for_each(|(index, it)| scalar(self, index, it, &mut steers, context));
    }
}

/// A [`Desire`](super::Desire) in each lane.
pub(super) struct Desires<S: Simd> {
    pub velocity: Vec2x8<S>,
    /// Over the gain.
    pub force: f32x8<S>,
    pub turning_speed: Option<f32x8<S>>,
    /// The lanes that have a desire, if not all do.
    pub only: Option<mask32x8<S>>,
}

impl<S: Simd> Desires<S> {
    #[inline(always)]
    pub fn new(velocity: Vec2x8<S>, context: &Context) -> Self {
        let force = f32x8::splat(velocity.x.simd, context.motor.max_force / context.gain);
        Self { velocity, force, turning_speed: None, only: None }
    }

    /// Marks some lanes, whose case is rare, to be worked out one by one. The mark is NaN.
    #[inline(always)]
    pub fn left_to_scalar(mut self, lanes: mask32x8<S>) -> Self {
        self.velocity.x = lanes.select(f32x8::splat(self.force.simd, f32::NAN), self.velocity.x);
        self
    }

    /// Returns a bit for each lane that is left to the scalar code.
    #[inline(always)]
    fn store(&self, mut steers: Vec2x8<S>, agents: &Agents<S>, out: &mut [Vec2]) -> u8 {
        if let Some(lanes) = self.only {
            steers = steers.only(lanes);
        }
        steers.store(out);
        let mut is_left = steers.x.simd_ne(steers.x);
        if let Some(speed) = self.turning_speed {
            is_left |=
                steers.dot(agents.heading).simd_lt((speed - agents.velocity.length()).min(0.0));
        }
        is_left.to_bitmask() as u8
    }
}

/// Those for lanes are each the method of the same name in the singular.
impl Context<'_> {
    #[inline(always)]
    pub(super) fn shares_target(&self) -> bool {
        self.own_targets.is_empty() && self.others.is_empty()
    }

    #[inline(always)]
    pub(super) fn targets<S: Simd>(&self, agents: &Agents<S>) -> Vec2x8<S> {
        if self.shares_target() {
            Vec2x8::splat(agents.simd, self.shared_target.position)
        } else {
            agents.map(|it| self.target(it).position)
        }
    }

    #[inline(always)]
    pub(super) fn top_speeds<S: Simd>(&self, agents: &Agents<S>) -> f32x8<S> {
        let speed = agents.splat(self.motor.max_speed);
        if self.speed_spread == 0.0 {
            return speed;
        }
        let rank = (agents.id * RANK_STEP).to_float::<f32x8<S>>() * (1.0 / 4_294_967_296.0);
        speed * (agents.splat(1.0) - rank * self.speed_spread)
    }

    #[inline(always)]
    pub(super) fn cruising_speeds<S: Simd>(&self, agents: &Agents<S>) -> f32x8<S> {
        self.top_speeds(agents) * self.cruise_speed
    }
}

/// Eight agents. A field that is not used costs nothing.
#[derive(Clone, Copy)]
pub struct Agents<'a, S: Simd> {
    pub simd: S,
    pub each: &'a [Agent; LANES],
    pub position: Vec2x8<S>,
    pub velocity: Vec2x8<S>,
    pub heading: Vec2x8<S>,
    pub id: u32x8<S>,
}

impl<'a, S: Simd> Agents<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, each: &'a [Agent; LANES]) -> Self {
        let [position, velocity] = Vec2x8::motion_of(simd, each);
        let (heading, id) = Vec2x8::headings_and_ids(simd, each);
        Self { simd, each, position, velocity, heading, id }
    }

    #[inline(always)]
    pub fn splat(&self, value: f32) -> f32x8<S> {
        f32x8::splat(self.simd, value)
    }

    /// A vector for each, from scalar code.
    #[inline(always)]
    pub fn map(&self, vector: impl Fn(&Agent) -> Vec2) -> Vec2x8<S> {
        Vec2x8::from_fn(
            self.simd,
            #[inline(always)]
            |lane| vector(&self.each[lane]),
        )
    }

    /// The position and the velocity of something for each, from scalar code.
    #[inline(always)]
    pub fn movers(&self, mover: impl Fn(&Agent) -> Mover) -> [Vec2x8<S>; 2] {
        let movers = self.each.each_ref().map(mover);
        Vec2x8::from_rows(self.simd, |lane| [movers[lane].position, movers[lane].velocity])
    }

    #[inline(always)]
    pub fn offset(&self, to: Vec2x8<S>, space: &Space) -> Vec2x8<S> {
        let direct = to - self.position;
        if space.wraps() { direct.wrapped(space.size()) } else { direct }
    }

    /// The first `f32` of each one's [stream](crate::random::stream).
    #[inline(always)]
    pub fn random(&self, seed: u64, purpose: u64, step: u64) -> f32x8<S> {
        const GAMMA: u64 = 0x9E37_79B9_7F4A_7C15;
        let (low, high) = self.id.widen();
        let key = crate::random::hash([seed, purpose, step]);
        let seed = split_mix((low.combine(high) ^ key) + GAMMA);
        // Xoshiro's first number needs only the first and the last word of its state.
        let first = split_mix(seed + GAMMA);
        let sum = first + split_mix(seed + GAMMA.wrapping_mul(4));
        let (low, high) = ((((sum << 23) | (sum >> 41)) + first) >> 40).split();
        let top_bits: i32x8<S> = low.narrow(high).bitcast();
        top_bits.to_float::<f32x8<S>>() * (1.0 / 16_777_216.0)
    }
}

#[inline(always)]
fn split_mix<S: Simd>(z: u64x8<S>) -> u64x8<S> {
    let z = (z ^ (z >> 30)) * 0xBF58_476D_1CE4_E5B9;
    let z = (z ^ (z >> 27)) * 0x94D0_49BB_1331_11EB;
    z ^ (z >> 31)
}

#[inline(always)]
pub fn stopping_speed<S: Simd>(distance: f32x8<S>, deceleration: f32, dt: f32) -> f32x8<S> {
    let (lag, twice) = (SETTLING_SECONDS.max(dt), distance * 2.0);
    twice / ((twice / deceleration + lag * lag).sqrt() + lag)
}

/// What [`Angle::turned`] adds to an angle, for up to a whole turn.
#[inline(always)]
pub fn turn_steps<S: Simd>(degrees: f32x8<S>) -> [i32; LANES] {
    (degrees * (Angle::STEPS / 360.0)).to_int::<i32x8<S>>().into()
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;
    use rand::RngExt;

    use super::*;
    use crate::{SimdLevel, random};

    #[test]
    fn each_lane_draws_what_its_stream_does() {
        for (level, step) in
            SimdLevel::available().into_iter().flat_map(|it| (0..50).map(move |step| (it, step)))
        {
            let ids = [0, 1, 2, 255, 65_536, 9_999_999, 1 << 31, u32::MAX];
            let eight = ids.map(|id| Agent { id, ..Agent::default() });
            let drawn: [f32; LANES] = dispatch!(level.level(), simd => Agents::new(simd, &eight).random(7, 2, step).into());
            assert_eq!(drawn, ids.map(|id| random::stream(7, 2, id, step).random::<f32>()));
        }
    }
}
