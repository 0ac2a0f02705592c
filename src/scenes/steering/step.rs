//! One tick of the whole scene. Every vehicle reads the old state and writes the new.

use steerlab::behaviours::FlockRules;
use steerlab::{Flock, FlockConfig, SimdLevel, Space};

use super::behaviour::{MotorTuning, SceneView, TickContext};
use super::behaviours::Behaviour;
use super::mixer::BehaviourMixer;
use super::params::SteeringParams;
use super::ranges::IN_RANGE;
use super::target::Target;
use super::{DT, Steering};
use crate::event::Keys;

impl Steering {
    pub(super) fn advance(&mut self, tick: u64, keys: Keys) {
        let monitor = self.monitor.clone();
        let (vehicles, mixer) = self.begin_tick(tick);
        monitor.begin(vehicles.len());
        let stepped = vehicles.step_batches(DT, tick, |batch| {
            mixer.step(batch, &mut ());
            if monitor.advance(batch.agents().len()).is_break() {
                batch.cancel_step();
            }
        });
        stepped.expect(IN_RANGE);

        self.huddles.count_down();
        self.target.step(keys, &mut self.params, &self.vehicles.config().space);
        self.trails.record(self.vehicles.agents());
        self.tails.record(self.vehicles.agents(), self.params.tail_seconds);
    }

    /// Does all that comes before the vehicles are steered, and returns them with their mixer.
    pub(super) fn begin_tick(&mut self, tick: u64) -> (&mut Flock, BehaviourMixer<'_>) {
        let Self { params, vehicles, behaviours, huddles, turns, .. } = self;
        behaviours.retain(|&(kind, _)| params.behaviour.has(kind));
        let (all, mut may_huddle) = (params.behaviours.all(), false);
        for (index, kind) in params.behaviour.iter().enumerate() {
            if behaviours.get(index).is_none_or(|&(running, _)| running != kind) {
                behaviours.insert(index, (kind, dyn_clone::clone_box(all[kind as usize])));
                may_huddle |= kind.info().parts_huddles;
            }
        }
        // Separation parts them anyway.
        if may_huddle && params.huddle.radius > 0.0 && vehicles.config().rules.is_none() {
            huddles.find(vehicles, &params.huddle, tick);
        }
        let scene = scene_view(vehicles, params, &self.target);
        behaviours.iter_mut().for_each(|(_, behaviour)| behaviour.before_tick(&scene, &all));
        let is_smoothed = params.is_blend() && params.blend.smoothing > 0.0;
        turns.resize(if is_smoothed { vehicles.len() } else { 0 });
        let SteeringParams { max_force, speed_spread, cruise_speed, .. } = *params;
        let tuning = MotorTuning { max_force, speed_spread, cruise_speed, gain: params.gain() };
        let tick = TickContext::new(&scene, tuning, self.seed, tick);
        (vehicles, BehaviourMixer { tick, params, behaviours, huddles, turns })
    }

    pub(super) fn view(&self) -> SceneView<'_> {
        scene_view(&self.vehicles, &self.params, &self.target)
    }
}

fn scene_view<'a>(vehicles: &'a Flock, params: &SteeringParams, target: &Target) -> SceneView<'a> {
    let FlockConfig { space, motor, .. } = *vehicles.config();
    let is_alone = params.behaviour.single().is_some();
    SceneView { vehicles: vehicles.agents(), space, motor, target: target.anchor(), is_alone }
}

pub fn flock_config(params: &SteeringParams, space: Space, simd: SimdLevel) -> FlockConfig {
    let separation =
        |kind: Behaviour| params.weight(kind) * params.behaviours.all()[kind as usize].separation();
    let (other_separation, gain) =
        (params.behaviour.iter().map(separation).sum::<f32>(), params.gain());
    let flock = &params.behaviours.flock;
    // Any rules make a step sort the vehicles into cells, in parallel, which personal space needs.
    let sorting_only = (params.personal_space > 0.0).then_some(FlockRules {
        radius: 0.0,
        separation_radius: params.personal_space * 2.0,
        same_point: 0.0,
        separation: 0.0,
        alignment: 0.0,
        cohesion: 0.0,
    });
    let rules = flock
        .rules(params.weight(Behaviour::Flock) * gain, other_separation * gain)
        .or(sorting_only);
    FlockConfig {
        space,
        motor: params.steering_motor(),
        rules,
        max_candidates: flock.max_candidates,
        simd,
    }
}
