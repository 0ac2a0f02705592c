//! Turns the behaviours that are on into each vehicle's move. The tick and the inspector both call
//! this, so the inspector's arrows are what really happens.

use glam::Vec2;
use steerlab::behaviours::{AvoidEdges, bank, personal_space, turn_back};
use steerlab::flock::Batch;
use steerlab::neighbours::Neighbours;
use steerlab::{Agent, Mixer};

use super::DT;
use super::behaviour::{SteeringBehaviour, TickContext};
use super::behaviours::Behaviour;
use super::blend::Turns;
use super::huddle::Huddles;
use super::params::SteeringParams;

/// Personal space looks at no more than this many others, which bounds the cost of a heap.
const MAX_CONTACTS: usize = 24;

/// Below this share of the top speed, turns are smoothed less.
const SMOOTHED_SPEED: f32 = 0.25;

/// Where a steer came from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Behaviour(Behaviour),
    /// The walls, or the fence in their place.
    Edges,
}

/// Is told what the mixer does. The tick passes `()`, which costs nothing.
pub trait Recorder {
    /// A steer, times its weight, was added to a vehicle's sum.
    fn added(&mut self, _: Source, _steer: Vec2) {}

    /// The flock's steer was multiplied by this.
    fn scaled_flock(&mut self, _share: f32) {}

    /// Banking and smoothing changed a vehicle's sum by this.
    fn turned(&mut self, _change: Vec2) {}

    /// The vehicles moved. Nothing has bounced them yet.
    fn moved(&mut self, _: &[Agent]) {}
}

impl Recorder for () {}

pub struct BehaviourMixer<'a> {
    pub tick: TickContext,
    pub params: &'a SteeringParams,
    /// The behaviours that are on, in the order of the table.
    pub behaviours: &'a [(Behaviour, Box<dyn SteeringBehaviour>)],
    pub huddles: &'a Huddles,
    pub turns: &'a Turns,
}

impl BehaviourMixer<'_> {
    /// One tick of a batch, whose steers start as the flock's.
    pub fn step(&self, batch: &mut Batch, recorder: &mut impl Recorder) {
        let (vehicles, neighbours) = (batch.agents(), batch.neighbours());
        self.add_steers(vehicles, batch.steers(), recorder);
        let moved = batch.advance();
        recorder.moved(moved);
        // First, so that no vehicle is shifted through a border that has stopped it.
        if self.params.personal_space > 0.0 {
            self.keep_apart(vehicles, moved, neighbours);
        }
        for (_, behaviour) in self.behaviours {
            behaviour.after_move(vehicles, moved, &self.tick);
        }
    }

    fn keep_apart(&self, before: &[Agent], moved: &mut [Agent], neighbours: &Neighbours) {
        let (distance, TickContext { space, motor, .. }) = (self.params.personal_space, &self.tick);
        // Another vehicle may come this near within the tick.
        let reach = distance + (motor.max_speed * DT).min(distance);
        for (vehicle, moved) in before.iter().zip(moved) {
            let others = neighbours.within(moved.position, reach).take(MAX_CONTACTS);
            moved.position += personal_space(vehicle, others, distance, space, DT);
        }
    }

    /// Adds to `sums` each behaviour's steer, and then that of the edges. Rounding depends on this
    /// order, and saved runs on the rounding.
    pub fn add_steers(&self, vehicles: &[Agent], sums: &mut [Vec2], recorder: &mut impl Recorder) {
        let Self { params, tick, .. } = self;
        for (_, behaviour) in
            self.behaviours.iter().filter(|_| params.behaviour.has(Behaviour::Flock))
        {
            for (sum, vehicle) in sums.iter_mut().zip(vehicles) {
                let Some(share) = behaviour.flock_share(vehicle, tick) else { break };
                *sum *= share;
                recorder.scaled_flock(share);
            }
        }
        let gain = params.gain();
        for (kind, behaviour) in
            self.behaviours.iter().filter(|(kind, _)| *kind != Behaviour::Flock)
        {
            add(sums, Source::Behaviour(*kind), params.weight(*kind) * gain, recorder, |steers| {
                behaviour.steer_all(vehicles, steers, tick);
                if kind.info().parts_huddles {
                    self.huddles.override_steers(vehicles, steers, &tick.motor);
                }
            });
        }
        self.shape_turns(vehicles, sums, recorder);
        if params.avoids_walls() {
            let margin = params.wall_margin.min(tick.space.size().min_element() * 0.25);
            let (avoid, walls) =
                (AvoidEdges { margin, force: params.wall_force }, tick.space.area());
            add(sums, Source::Edges, 1.0, recorder, |steers| {
                fill(steers, vehicles, |it| avoid.steer(it, &walls, DT))
            });
        }
        if let Some(fence) = params.active_fence() {
            let motor = params.motor();
            add(sums, Source::Edges, 1.0, recorder, |steers| {
                fill(steers, vehicles, |it| turn_back(it, &fence, &motor, DT))
            });
        }
    }

    /// Applies `banks` and `blend.smoothing`.
    fn shape_turns(&self, vehicles: &[Agent], sums: &mut [Vec2], recorder: &mut impl Recorder) {
        let &SteeringParams { banks, min_speed, max_speed, .. } = self.params;
        let banks = banks && min_speed > 0.0;
        if !banks && self.turns.is_empty() {
            return;
        }
        for (sum, vehicle) in sums.iter_mut().zip(vehicles) {
            let mut steer =
                if banks { bank(vehicle, *sum, min_speed.min(max_speed)) } else { *sum };
            if !self.turns.is_empty() {
                // A slow vehicle turns more readily, or it could never settle on a point.
                let pace = (vehicle.velocity.length() / (max_speed * SMOOTHED_SPEED)).min(1.0);
                steer =
                    self.turns.smooth(vehicle, steer, self.params.blend.smoothing * pace * pace);
            }
            recorder.turned(steer - *sum);
            *sum = steer;
        }
    }
}

/// Adds to `sums` the steers that `fill` gives, times `weight`.
#[inline]
fn add(
    sums: &mut [Vec2],
    source: Source,
    weight: f32,
    recorder: &mut impl Recorder,
    fill: impl FnOnce(&mut [Vec2]),
) {
    let steers = &mut [Vec2::ZERO; Batch::MAX_LEN][..sums.len()];
    fill(steers);
    for (sum, &mut steer) in sums.iter_mut().zip(steers) {
        *sum = Mixer::starting_from(*sum).with(steer, weight).steer();
        recorder.added(source, steer * weight);
    }
}

#[inline]
fn fill(steers: &mut [Vec2], vehicles: &[Agent], steer: impl Fn(&Agent) -> Vec2) {
    steers.iter_mut().zip(vehicles).for_each(|(out, vehicle)| *out = steer(vehicle));
}
