//! Turns the behaviours that are on into each vehicle's move. The tick and the inspector both call
//! this, so the inspector's arrows are what really happens.

mod crowd;
mod gpu;
mod settle;
mod wanted;

use std::borrow::Cow;

use bytemuck::{cast_slice, cast_slice_mut};
use fearless_simd::dispatch;
use glam::Vec2;
use steerlab::behaviours::{AvoidEdges, personal_space, turn_back};
use steerlab::flock::Batch;
use steerlab::neighbours::{Body, Crowd, Neighbours};
use steerlab::orca::Constraints;
use steerlab::{Agent, Area, MAX_MAGNITUDE, Mixer, Motor, RankedMixer, SimdLevel};

use super::DT;
use super::behaviour::{SteeringBehaviour, fill};
use super::behaviours::{Avoid, Behaviour};
use super::blend::Turns;
use super::context::TickContext;
use super::crowd::SceneCrowd;
use super::ids::SceneIds;
use super::mix::Mixing;
use super::params::SteeringParams;
use super::wishes::Wishes;

/// Personal space looks at no more than this many others, which bounds the cost of a heap.
const MAX_CONTACTS: usize = 24;

/// Below this share of the top speed, turns are smoothed less.
const SMOOTHED_SPEED: f32 = 0.25;

/// Where a steer came from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Behaviour(Behaviour),
    /// The flock's rules, which the kernel has worked out.
    Kernel,
    /// Banking and smoothing.
    Turning,
    /// Under ORCA, personal space and the least speed.
    Limits,
    /// The world's edges, or the fence in their place.
    Edges,
}

/// Is told what the mixer does to each vehicle. The tick passes `()`, which costs nothing.
pub trait Recorder {
    /// Whether it is worth extra work to tell it more.
    const IS_LISTENING: bool = true;

    /// A source asked for a steer, which includes its weight, and got this much of it.
    fn added(&mut self, _: Source, _asked: Vec2, _got: Vec2) {}

    /// The kernel's steer was multiplied by this, before it was asked for.
    fn scaled_flock(&mut self, _share: f32) {}

    /// Avoid, which had been added with no steer, has asked for one for this vehicle. If it got any, all that was
    /// added after it is cut off.
    fn overruled(&mut self, _index: usize, _asked: Vec2, _got: Vec2) {}

    /// A vehicle in a queue is held back by this one.
    fn queued(&mut self, _behind: &Body) {}

    /// ORCA had these to choose among. `aim` is the preferred velocity after any sidestep.
    fn chose(&mut self, _: &Constraints, _preferred: Vec2, _aim: Vec2, _chosen: Vec2) {}

    /// The vehicles moved. Nothing has bounced them yet.
    fn moved(&mut self, _: &[Agent]) {}

    /// An obstacle or a wall changed a vehicle's velocity by this.
    fn stopped(&mut self, _change: Vec2) {}
}

impl Recorder for () {
    const IS_LISTENING: bool = false;
}

/// A behaviour that takes part in this tick.
#[derive(Clone, Copy)]
pub struct Active<'a> {
    pub kind: Behaviour,
    pub behaviour: &'a dyn SteeringBehaviour,
    /// With the blend's gain.
    pub weight: f32,
}

pub struct BehaviourMixer<'a> {
    pub tick: TickContext<'a>,
    pub params: &'a SteeringParams,
    /// For a sum, in the order of the table. Otherwise by rank. Queue and ORCA have no rank.
    pub active: Cow<'a, [Active<'a>]>,
    /// If it is on, and there is anything to avoid.
    pub avoid: Option<&'a Avoid>,
    /// The crowd, for each of these that is on.
    pub queue: Option<&'a Crowd>,
    pub orca: Option<&'a SceneCrowd>,
    pub ids: &'a SceneIds,
    pub wishes: &'a Wishes,
    pub edges: Option<AvoidEdges>,
    pub fence: Option<Area>,
    pub turns: &'a Turns,
}

impl BehaviourMixer<'_> {
    /// One tick of a batch, whose steers start as the flock's.
    pub fn step(&self, batch: &mut Batch, recorder: &mut impl Recorder) {
        let (vehicles, neighbours) = (batch.agents(), batch.neighbours());
        self.among(neighbours).add_steers(vehicles, batch.steers(), recorder);
        let moved = &mut batch.advance_tracked();
        recorder.moved(moved);
        let mut safe_positions = None;
        if self.orca.is_some() {
            self.ease_headings(vehicles, moved);
            safe_positions = Some(per_batch(moved.iter().map(|it| it.position)));
        } else if self.params.personal_space > 0.0 {
            // First, so that no vehicle is shifted through a border that has stopped it.
            for (vehicle, moved) in vehicles.iter().zip(moved.iter_mut()) {
                moved.position += self.personal_shift(vehicle, moved.position, neighbours);
            }
        }
        for Active { behaviour, .. } in &*self.active {
            behaviour.after_move(vehicles, moved, &self.tick);
        }
        // A bounce may turn a vehicle, but not move it from where ORCA has made room for it.
        if let Some(positions) = safe_positions {
            moved.iter_mut().zip(positions).for_each(|(it, position)| it.position = position);
        }
        if self.params.is_solid && !self.tick.world.is_empty() {
            self.collide(vehicles, moved, recorder);
        }
    }

    /// The same, for behaviours that search among the vehicles of a step that is running.
    pub fn among<'a>(&'a self, neighbours: &'a Neighbours) -> BehaviourMixer<'a> {
        let tick = TickContext { neighbours: Some(neighbours), ..self.tick };
        BehaviourMixer { tick, active: Cow::Borrowed(&self.active), ..*self }
    }

    /// What personal space adds to the move of a vehicle that ends at `end`.
    #[inline]
    fn personal_shift(&self, vehicle: &Agent, end: Vec2, neighbours: &Neighbours) -> Vec2 {
        let others = neighbours.within(end, self.contact_reach()).take(MAX_CONTACTS);
        personal_space(vehicle, others, self.params.personal_space, &self.tick.space, DT)
    }

    /// A vehicle that is nearer than this may come into another's personal space within the tick.
    fn contact_reach(&self) -> f32 {
        let SteeringParams { personal_space, max_speed, .. } = *self.params;
        personal_space + (max_speed * DT).min(personal_space)
    }

    fn collide(&self, before: &[Agent], moved: &mut [Agent], recorder: &mut impl Recorder) {
        for (vehicle, moved) in before.iter().zip(moved) {
            let velocity = moved.velocity;
            // The flock itself deals with a vehicle that has a bad number.
            let _ = self.tick.world.stop(vehicle.position, moved, self.tick.radius);
            recorder.stopped(moved.velocity - velocity);
        }
    }

    /// Turns the kernel's steers in `sums` into the vehicles' whole steers.
    pub fn add_steers(&self, vehicles: &[Agent], sums: &mut [Vec2], recorder: &mut impl Recorder) {
        if self.params.behaviour.has(Behaviour::Flock) {
            self.fade_flock(vehicles, sums, recorder);
        }
        if let Some(crowd) = self.orca {
            return self.choose_velocities(crowd, vehicles, sums, recorder);
        }
        let is_corrected = self.avoid.is_some() || self.queue.is_some();
        let mut wanted = is_corrected.then(|| self.wanted_velocities(vehicles, sums, &mut ()));
        let left_for_avoid = match self.params.mixing {
            Mixing::Sum => {
                self.sum(vehicles, sums, recorder);
                None
            }
            Mixing::Priority => Some(self.rank(RankedMixer::priority(), vehicles, sums, recorder)),
            Mixing::Budget => Some(self.rank(
                RankedMixer::budget(&self.params.motor(), DT),
                vehicles,
                sums,
                recorder,
            )),
        };
        self.shape_turns(vehicles, sums, recorder);
        self.add_edges(vehicles, sums, recorder);

        if let Some((crowd, wanted)) = self.queue.zip(wanted.as_mut()) {
            self.brake_in_queue(crowd, vehicles, wanted, sums, recorder);
        }

        let Some((avoid, wanted)) = self.avoid.zip(wanted) else { return };
        for (index, (sum, vehicle)) in sums.iter_mut().zip(vehicles).enumerate() {
            let intent = self.intent(vehicle, *sum, wanted[index]);
            let correction = avoid.correction(vehicle, &intent, &self.tick);
            match (&left_for_avoid, correction) {
                (None, _) => {
                    let weight = self.params.weight(Behaviour::Avoid).min(1.0);
                    let change = correction.map_or(Vec2::ZERO, |steer| (steer - *sum) * weight);
                    recorder.added(Source::Behaviour(Behaviour::Avoid), change, change);
                    *sum += change;
                }
                (Some(mixers), Some(asked)) => {
                    let mut mixer = mixers[index];
                    let got = mixer.offer(asked);
                    recorder.overruled(index, asked, got);
                    *sum = if got == Vec2::ZERO { *sum } else { mixer.steer() };
                }
                (Some(_), None) => {}
            }
        }
    }

    fn fade_flock(&self, vehicles: &[Agent], sums: &mut [Vec2], recorder: &mut impl Recorder) {
        for Active { behaviour, .. } in &*self.active {
            for (sum, vehicle) in sums.iter_mut().zip(vehicles) {
                let Some(share) = behaviour.flock_share(vehicle, &self.tick) else { break };
                let share = if self.has_settled(vehicle) { 0.0 } else { share };
                *sum *= share;
                recorder.scaled_flock(share);
            }
        }
    }

    fn sum(&self, vehicles: &[Agent], sums: &mut [Vec2], recorder: &mut impl Recorder) {
        sums.iter().for_each(|&steer| recorder.added(Source::Kernel, steer, steer));
        for active in self.active.iter().filter(|it| it.has_own_steer()) {
            add(
                sums,
                (Source::Behaviour(active.kind), active.weight),
                self.tick.simd,
                recorder,
                |steers| {
                    active.behaviour.steer_all(vehicles, steers, &self.tick);
                },
            );
        }
    }

    /// Offers each steer in turn. Returns each vehicle's mixer as it stood at avoid's rank.
    fn rank(
        &self,
        fresh: RankedMixer,
        vehicles: &[Agent],
        sums: &mut [Vec2],
        recorder: &mut impl Recorder,
    ) -> [RankedMixer; Batch::MAX_LEN] {
        let (mut mixers, mut at_avoid) = ([fresh; _], [fresh; _]);
        let steers = &mut [Vec2::ZERO; Batch::MAX_LEN][..sums.len()];
        let kernel_rank = self.kernel_rank();
        for (rank, active) in self.active.iter().enumerate() {
            if active.kind == Behaviour::Avoid {
                at_avoid = mixers;
            }
            active.behaviour.steer_all(vehicles, steers, &self.tick);
            let (has_kernel, mut shares) = (Some(rank) == kernel_rank, [0.0; Batch::MAX_LEN]);
            for (index, steer) in steers.iter_mut().enumerate() {
                *steer *= active.weight;
                // A leader's separation is part of its steer, so the two are offered as one.
                let asked = if has_kernel { *steer + sums[index] } else { *steer };
                shares[index] = (mixers[index].offer(asked).length() / asked.length()).min(1.0);
            }
            let mut record = |source, asked: &[Vec2]| {
                asked
                    .iter()
                    .zip(shares)
                    .for_each(|(&it, share)| recorder.added(source, it, it * share));
            };
            if has_kernel {
                record(Source::Kernel, sums);
            }
            if active.kind != Behaviour::Flock {
                record(Source::Behaviour(active.kind), steers);
            }
        }
        sums.iter_mut().zip(mixers).for_each(|(sum, mixer)| *sum = mixer.steer());
        at_avoid
    }

    /// The place in `active` of the behaviour that the kernel's steer counts for.
    fn kernel_rank(&self) -> Option<usize> {
        let place = |test: fn(&Active) -> bool| self.active.iter().position(test);
        place(|it| it.kind == Behaviour::Flock)
            .or_else(|| place(|it| it.behaviour.separation() > 0.0))
    }

    /// Banks a vehicle that has a least speed, and applies `blend.smoothing`.
    fn shape_turns(&self, vehicles: &[Agent], sums: &mut [Vec2], recorder: &mut impl Recorder) {
        let motor @ Motor { min_speed, max_speed, .. } = self.params.motor();
        if min_speed == 0.0 && self.turns.is_empty() {
            return;
        }
        for (sum, vehicle) in sums.iter_mut().zip(vehicles) {
            let mut steer = vehicle.banked(*sum, &motor);
            if !self.turns.is_empty() {
                // A slow vehicle turns more readily, or it could never settle on a point.
                let pace = (vehicle.velocity.length() / (max_speed * SMOOTHED_SPEED)).min(1.0);
                steer = self.turns.smooth(
                    vehicle,
                    steer,
                    self.params.blend.smoothing.get() * pace * pace,
                );
            }
            recorder.added(Source::Turning, steer - *sum, steer - *sum);
            *sum = steer;
        }
    }

    fn add_edges(&self, vehicles: &[Agent], sums: &mut [Vec2], recorder: &mut impl Recorder) {
        if let Some(edges) = self.edges {
            let area = self.tick.space.area();
            add(sums, (Source::Edges, 1.0), self.tick.simd, recorder, |steers| {
                fill(steers, vehicles, |it| edges.steer(it, &area, DT))
            });
        }
        if let Some(fence) = self.fence {
            let motor = self.params.motor();
            add(sums, (Source::Edges, 1.0), self.tick.simd, recorder, |steers| {
                fill(steers, vehicles, |it| turn_back(it, &fence, &motor, DT))
            });
        }
    }
}

impl Active<'_> {
    /// The kernel steers for the flock, and avoid corrects the sum.
    fn has_own_steer(&self) -> bool {
        !matches!(self.kind, Behaviour::Flock | Behaviour::Avoid)
    }
}

type PerBatch<T> = [T; Batch::MAX_LEN];

/// The rest of it is the default.
#[inline]
fn per_batch<T: Copy + Default>(values: impl Iterator<Item = T>) -> PerBatch<T> {
    let mut all = [T::default(); _];
    all.iter_mut().zip(values).for_each(|(slot, value)| *slot = value);
    all
}

/// Adds to `sums` the steers that `fill` gives, times `weight`.
#[inline]
fn add(
    sums: &mut [Vec2],
    (source, weight): (Source, f32),
    simd: SimdLevel,
    recorder: &mut impl Recorder,
    fill: impl FnOnce(&mut [Vec2]),
) {
    let steers = &mut [Vec2::ZERO; Batch::MAX_LEN][..sums.len()];
    fill(steers);
    steers.iter().for_each(|&steer| recorder.added(source, steer * weight, steer * weight));
    if !add_if_in_range(sums, steers, weight, simd) {
        for (sum, &mut steer) in sums.iter_mut().zip(steers) {
            *sum = Mixer::starting_from(*sum).with(steer, weight).steer();
        }
    }
}

/// Checks a whole batch at once, so that the compiler can vectorise both loops.
fn add_if_in_range(sums: &mut [Vec2], steers: &[Vec2], weight: f32, simd: SimdLevel) -> bool {
    let (sums, steers): (&mut [f32], &[f32]) = (cast_slice_mut(sums), cast_slice(steers));
    let is_in_range = |number: f32| number.abs() <= MAX_MAGNITUDE;
    dispatch!(simd.level(), _simd => {
        let totals = sums.iter().zip(steers).map(|(sum, steer)| sum + steer * weight);
        let are_in_range = totals.fold(is_in_range(weight), |all, total| all & is_in_range(total));
        if are_in_range {
            sums.iter_mut().zip(steers).for_each(|(sum, steer)| *sum += steer * weight);
        }
        are_in_range
    })
}
