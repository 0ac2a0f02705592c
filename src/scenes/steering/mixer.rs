//! Turns the behaviours that are on into each vehicle's move. The tick and the inspector both call
//! this, so the inspector's arrows are what really happens.

use glam::Vec2;
use steerlab::behaviours::{AvoidEdges, turn_back};
use steerlab::flock::Batch;
use steerlab::{Agent, Mixer};

use super::DT;
use super::behaviour::{SteeringBehaviour, TickContext};
use super::behaviours::Behaviour;
use super::huddle::Huddles;
use super::params::SteeringParams;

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
}

impl BehaviourMixer<'_> {
    /// One tick of a batch, whose steers start as the flock's.
    pub fn step(&self, batch: &mut Batch, recorder: &mut impl Recorder) {
        let vehicles = batch.agents();
        self.add_steers(vehicles, batch.steers(), recorder);
        let moved = batch.advance();
        recorder.moved(moved);
        for (_, behaviour) in self.behaviours {
            behaviour.after_move(vehicles, moved, &self.tick);
        }
    }

    /// Adds to `sums` each behaviour's steer, and then that of the edges. Rounding depends on this
    /// order, and saved runs on the rounding.
    pub fn add_steers(&self, vehicles: &[Agent], sums: &mut [Vec2], recorder: &mut impl Recorder) {
        let Self { params, tick: TickContext { space, motor, .. }, .. } = self;
        let mut add = |source, weight: f32, fill: &dyn Fn(&mut [Vec2])| {
            let steers = &mut [Vec2::ZERO; Batch::MAX_LEN][..vehicles.len()];
            fill(steers);
            for (sum, &mut steer) in sums.iter_mut().zip(steers) {
                *sum = Mixer::starting_from(*sum).with(steer, weight).steer();
                recorder.added(source, steer * weight);
            }
        };

        for (kind, behaviour) in
            self.behaviours.iter().filter(|(kind, _)| *kind != Behaviour::Flock)
        {
            add(Source::Behaviour(*kind), params.weight(*kind), &|steers| {
                behaviour.steer_all(vehicles, steers, &self.tick);
                if kind.info().parts_huddles {
                    self.huddles.override_steers(vehicles, steers, motor);
                }
            });
        }
        if params.avoids_walls() {
            let margin = params.wall_margin.min(space.size().x * 0.25);
            let (avoid, walls) = (AvoidEdges { margin, force: params.wall_force }, space.area());
            add(Source::Edges, 1.0, &|steers| {
                fill(steers, vehicles, |it| avoid.steer(it, &walls, DT))
            });
        }
        if let Some(fence) = params.active_fence() {
            add(Source::Edges, 1.0, &|steers| {
                fill(steers, vehicles, |it| turn_back(it, &fence, motor, DT))
            });
        }
    }
}

#[inline]
fn fill(steers: &mut [Vec2], vehicles: &[Agent], steer: impl Fn(&Agent) -> Vec2) {
    steers.iter_mut().zip(vehicles).for_each(|(out, vehicle)| *out = steer(vehicle));
}
