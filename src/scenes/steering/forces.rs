//! One vehicle's next tick, as the forces that make it up. It runs the tick's own mixer with a
//! recorder, on a copy of the scene.
//!
//! It explains the next tick and not the last, so that the arrows belong to the picture that they
//! are drawn on, and follow a slider during a pause.

use glam::Vec2;
use steerlab::behaviours::FlockSteers;
use steerlab::flock::{Neighbourhood, Preview};
use steerlab::{Agent, Motor};

use super::behaviour::Goal;
use super::behaviours::Behaviour;
use super::mixer::{BehaviourMixer, Recorder, Source};
use super::{DT, Steering};
use crate::frame::palette::{CORAL, MINT, MUTED_TEXT, SKY};
use crate::frame::{Colour, Force};

const FLOCK_RULES: [(&str, Colour); 3] =
    [("separation", CORAL), ("alignment", SKY), ("cohesion", MINT)];
const TURNING: Colour = Colour::hex(0xe3e08a);
const WALLS: Colour = Colour::hex(0xd9a679);

pub struct Breakdown {
    pub vehicle: Agent,
    /// They add up to the change of its velocity.
    pub forces: Vec<Force>,
    /// If it looks at its neighbours.
    pub neighbourhood: Option<Neighbourhood>,
    /// The points that it steers by, beside the target.
    pub goals: Vec<Goal>,
}

/// What the mixer did to a batch of one vehicle.
#[derive(Default)]
struct Recording {
    steers: Vec<(Source, Vec2)>,
    flock_share: Option<f32>,
    /// What banking and smoothing added, if either is on.
    turning: Option<Vec2>,
    /// Its velocity after the speed limit, and before any bounce.
    limited_velocity: Vec2,
}

impl Recorder for Recording {
    fn added(&mut self, source: Source, steer: Vec2) {
        self.steers.push((source, steer));
    }

    fn scaled_flock(&mut self, share: f32) {
        *self.flock_share.get_or_insert(1.0) *= share;
    }

    fn turned(&mut self, change: Vec2) {
        self.turning = Some(change);
    }

    fn moved(&mut self, vehicles: &[Agent]) {
        self.limited_velocity = vehicles[0].velocity;
    }
}

pub fn breakdown(scene: &Steering, id: u32, tick: u64) -> Option<Breakdown> {
    let mut scene = scene.clone();
    let (vehicles, mixer) = scene.begin_tick(tick);
    let (mut recording, mut sum) = (Recording::default(), Vec2::ZERO);
    let preview = vehicles.preview(id, DT, tick, |batch| {
        mixer.step(batch, &mut recording);
        sum = batch.steers()[0];
    });
    let Preview { before: vehicle, after, neighbourhood, .. } = preview.ok()?;

    // Each steer is worked out again with no cap, to see whether the cap cut it.
    let uncapped_mixer = BehaviourMixer { tick: mixer.tick.uncapped(), ..mixer };
    let mut uncapped = Recording::default();
    uncapped_mixer.add_steers(&[vehicle], &mut [Vec2::ZERO], &mut uncapped);

    let mut forces = Vec::new();
    if let Some((rules, seen)) = vehicles.config().rules.zip(neighbourhood.as_ref()) {
        let steers = |motor: Motor| {
            let FlockSteers { separation, alignment, cohesion } =
                rules.steers(&vehicle, &seen.sums, &motor, DT);
            [separation, alignment, cohesion].map(|it| it * recording.flock_share.unwrap_or(1.0))
        };
        let [steers, uncapped] = [mixer.tick.motor, uncapped_mixer.tick.motor].map(steers);
        // Other behaviours use only separation.
        let flocks = mixer.params.behaviour.has(Behaviour::Flock);
        let shown = if flocks { 3 } else { usize::from(rules.separation > 0.0) };
        forces
            .extend((0..shown).map(|rule| force(FLOCK_RULES[rule], steers[rule], uncapped[rule])));
    }
    let mut walls = after.velocity - recording.limited_velocity;
    for (&(source, steer), &(_, uncapped)) in recording.steers.iter().zip(&uncapped.steers) {
        match source {
            Source::Behaviour(it) => {
                forces.push(force((it.word(), it.info().colour), steer, uncapped))
            }
            Source::Edges => walls += steer,
        }
    }
    forces.extend(recording.turning.map(|it| Force::new("turning", TURNING, it / DT)));
    let speed_limit = recording.limited_velocity - (vehicle.velocity + sum);
    forces.extend([
        Force::new("walls", WALLS, walls / DT),
        Force::new("speed limit", MUTED_TEXT, speed_limit / DT),
    ]);

    let goals = mixer.behaviours.iter().filter_map(|(_, it)| it.goal(&vehicle, &mixer.tick));
    Some(Breakdown { vehicle, forces, neighbourhood, goals: goals.collect() })
}

fn force((name, colour): (&'static str, Colour), steer: Vec2, uncapped: Vec2) -> Force {
    let uncapped = (uncapped != steer).then(|| uncapped.length() / DT);
    Force { uncapped, ..Force::new(name, colour, steer / DT) }
}

#[cfg(test)]
mod tests;
