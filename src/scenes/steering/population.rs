//! The vehicles of one group, or of the whole scene if it has no groups, and their tick.

use std::sync::Arc;

use glam::Vec2;
use steerlab::behaviours::Mover;
use steerlab::neighbours::KdTree;
use steerlab::world::World;
use steerlab::{Agent, Flock, FlockConfig, SimdLevel};

use super::DT;
use super::behaviour::{BehaviourInfo, SteeringBehaviour, TargetUse};
use super::behaviours::{Behaviour, Ring};
use super::blend::Turns;
use super::context::{MotorTuning, SceneView, Targets, TickContext};
use super::crowd::SceneCrowd;
use super::ids::SceneIds;
use super::marks::{MAX_MARKED_CROWD, Trails};
use super::mix::Mixing;
use super::mixer::{Active, BehaviourMixer};
use super::params::SteeringParams;
use super::per_vehicle::PerVehicle;
use super::ranges::IN_RANGE;
use super::store::{OnCpu, VehicleStore};
use super::tails::Tails;
use super::wishes::Wishes;
use crate::frame::Anchor;
use crate::params::{Change, Parameters};
use crate::scenes::{DeviceSwitch, TickMonitor};

/// What the whole scene gives a population.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub world: &'a Arc<World>,
    /// Without it, no vehicle queues or uses ORCA.
    pub crowd: Option<&'a SceneCrowd>,
    /// The scene's target, or the group's own.
    pub target: Mover,
    pub ring: Ring,
    pub tick: u64,
}

#[derive(Clone)]
pub struct Population {
    pub vehicles: VehicleStore,
    pub state: State,
}

/// All of a population but its flock, which a tick borrows apart from the rest.
#[derive(Clone)]
pub struct State {
    pub params: SteeringParams,
    pub trails: Trails,
    pub tails: Tails,
    pub wishes: Wishes,
    seed: u64,
    simd: SimdLevel,
    pub ids: SceneIds,
    /// By id, or empty.
    goals: Arc<[Option<Vec2>]>,
    /// The behaviours that were on in the last tick, as running copies, in the order of the table.
    running: Vec<(Behaviour, Box<dyn SteeringBehaviour>)>,
    /// How its vehicles move, if there is any other group.
    motions: PerVehicle<Mover>,
    /// The nearest vehicle of its other group, if it has such a group. It is empty if that is.
    others: Option<PerVehicle<Mover>>,
}

impl Population {
    pub fn new(
        params: SteeringParams,
        vehicles: Flock,
        seed: u64,
        ids: SceneIds,
        goals: Arc<[Option<Vec2>]>,
    ) -> Self {
        let (trails, tails, wishes, running, motions, others) = Default::default();
        let state = State {
            params,
            trails,
            tails,
            wishes,
            seed,
            simd: vehicles.config().simd,
            ids,
            goals,
            running,
            motions,
            others,
        };
        Self { vehicles: VehicleStore::new(vehicles), state }
    }

    /// `change` must be of one of [`SteeringParams`].
    pub fn apply(&mut self, change: &Change) {
        let State { params, running, .. } = &mut self.state;
        params.apply(change);
        params.follow_scale();
        for (_, behaviour) in running {
            if behaviour.declaration(change.declaration().key).is_some() {
                behaviour.apply(change);
            }
            behaviour.follow_scale(&params.scale());
        }
        let FlockConfig { space, simd, .. } = *self.vehicles.config();
        self.vehicles.set_config(params.flock_config(space, simd));
    }

    /// Every vehicle reads the old state and writes the new. With no `device`, the CPU does it.
    pub fn step(
        &mut self,
        around: Surroundings,
        monitor: &TickMonitor,
        device: Option<&DeviceSwitch>,
    ) {
        self.begin_tick(around);
        let Self { vehicles, state } = self;
        let inputs = |has_places| state.mixer(around, &Turns::default()).gpu_inputs(has_places);
        let on_gpu =
            |device| vehicles.step_on_gpu(around.tick, &state.goals, (device, monitor), inputs);
        if !device.is_some_and(on_gpu) {
            let (vehicles, mixer) = self.on_cpu(around);
            let stepped = vehicles.step_batches(DT, around.tick, |batch| {
                mixer.step(batch, &mut ());
                if monitor.advance(batch.agents().len()).is_break() {
                    batch.cancel_step();
                }
            });
            stepped.expect(IN_RANGE);
        }

        let Self { vehicles, state } = self;
        if vehicles.len() <= MAX_MARKED_CROWD {
            state.trails.record(vehicles.at_hand());
            state.tails.record(vehicles.at_hand(), state.params.tail_seconds);
        }
    }

    /// Does all that comes before the vehicles are steered, on either device.
    pub fn begin_tick(&mut self, around: Surroundings) {
        let Self { vehicles, state } = self;
        let State { params, wishes, .. } = state;
        let mut running = std::mem::take(&mut state.running);
        running.retain(|&(kind, _)| params.behaviour.has(kind));
        for (index, kind) in params.behaviour.iter().enumerate() {
            if running.get(index).is_none_or(|&(running, _)| running != kind) {
                let fresh = dyn_clone::clone_box(params.behaviours.all()[kind as usize]);
                running.insert(index, (kind, fresh));
            }
        }
        wishes.resize(if params.heeds_crowd() { vehicles.len() } else { 0 });

        let (scene, all) = (state.view(vehicles, around, None), state.params.behaviours.all());
        running.iter_mut().for_each(|(_, behaviour)| behaviour.before_tick(&scene, &all));
        state.running = running;
    }

    /// After [`Self::begin_tick`], the vehicles and their mixer, for the CPU to steer.
    pub fn on_cpu<'a>(
        &'a mut self,
        around: Surroundings<'a>,
    ) -> (&'a mut Flock, BehaviourMixer<'a>) {
        let (count, state) = (self.vehicles.len(), &mut self.state);
        let OnCpu { flock, turns } = self.vehicles.on_cpu();
        turns.resize(if state.params.smooths_turns() { count } else { 0 });
        state.running.iter_mut().for_each(|(_, it)| it.before_cpu_tick(flock.agents(), count));
        (flock, state.mixer(around, turns))
    }

    /// Notes how its vehicles move, for any group that heeds it.
    pub fn observe(&mut self) {
        let next = |it: &Agent, last: Mover| last.observed(it.position, it.velocity, DT);
        self.state.motions.update(self.vehicles.flock().agents(), next);
    }

    /// Finds each vehicle's nearest among the motions of its other group, which are in the tree.
    pub fn find_others(&mut self, other: Option<(&[Mover], &KdTree)>) {
        let Some((motions, tree)) = other.filter(|(motions, _)| !motions.is_empty()) else {
            return self.state.others = other.map(|_| PerVehicle::default());
        };
        self.state
            .others
            .get_or_insert_default()
            .update(self.vehicles.flock().agents(), |vehicle, _| {
                motions[tree.nearest(vehicle.position).unwrap_or(0)]
            });
    }

    /// Its own id for the vehicle with this id in the scene, if that is one of its own.
    pub fn own_id(&self, scene_id: u32) -> Option<u32> {
        self.state.ids.own(scene_id, self.vehicles.len() as u32)
    }

    pub fn heap_bytes(&self) -> usize {
        let State { running, tails, wishes, motions, others, .. } = &self.state;
        let states: usize = running.iter().map(|(_, it)| it.heap_bytes()).sum();
        self.vehicles.heap_bytes()
            + states
            + tails.heap_bytes()
            + wishes.heap_bytes()
            + motions.heap_bytes()
            + others.as_ref().map_or(0, PerVehicle::heap_bytes)
    }
}

impl State {
    /// The behaviours that are on now. One that has been switched on since the last tick is in its
    /// starting state.
    pub fn behaviours(&self) -> impl Iterator<Item = (Behaviour, &dyn SteeringBehaviour)> {
        self.params.behaviour.iter().map(|kind| (kind, self.behaviour(kind)))
    }

    fn behaviour(&self, kind: Behaviour) -> &dyn SteeringBehaviour {
        let running = self.running.iter().find(|(running, _)| *running == kind);
        running.map_or(self.params.behaviours.all()[kind as usize], |(_, running)| &**running)
    }

    pub fn goals(&self) -> &[Option<Vec2>] {
        &self.goals
    }

    pub fn motions(&self) -> &[Mover] {
        self.motions.values()
    }

    /// Whether this behaviour steers by the other group.
    pub fn heeds_other(&self, info: &BehaviourInfo) -> bool {
        let is_redirected = info.target != TargetUse::Ignored && self.others_are_targets();
        self.others.is_some() && (info.heeds_other || is_redirected)
    }

    /// Whether it steers any vehicle by the target that they share.
    pub fn heeds_target(&self, info: &BehaviourInfo) -> bool {
        let has_no_goal = self.goals.is_empty() || self.goals.contains(&None);
        let is_replaced = self.heeds_other(info) && info.target != TargetUse::Guarded;
        info.target != TargetUse::Ignored && !is_replaced && has_no_goal
    }

    fn others_are_targets(&self) -> bool {
        !self.params.behaviour.any(|info| info.heeds_other)
    }

    pub fn view<'a>(
        &'a self,
        vehicles: &'a VehicleStore,
        around: Surroundings<'a>,
        others: Option<&'a VehicleStore>,
    ) -> SceneView<'a> {
        let target = Anchor::moving(around.target.position, around.target.velocity);
        let (others, count) = (others.map(VehicleStore::at_hand), vehicles.len());
        SceneView {
            vehicles: vehicles.at_hand(),
            count,
            target,
            others,
            ring: around.ring,
            tick: self.context(around),
        }
    }

    fn context<'a>(
        &'a self,
        Surroundings { world, target, tick, .. }: Surroundings<'a>,
    ) -> TickContext<'a> {
        let params = &self.params;
        let SteeringParams { speed_spread, cruise_speed, .. } = *params;
        TickContext {
            space: *world.space(),
            world,
            motor: params.steering_motor(),
            radius: params.vehicle_radius,
            targets: Targets {
                shared: target,
                goals: &self.goals,
                others: self.others.as_ref().map_or(&[], PerVehicle::values),
                others_are_targets: self.others_are_targets(),
            },
            neighbours: None,
            is_alone: params.behaviour.sole().is_some(),
            heeds_solids: !world.is_empty()
                && (params.is_solid || params.behaviour.has(Behaviour::Avoid)),
            has_orca: params.weight(Behaviour::Orca) > 0.0,
            seed: self.seed,
            number: tick,
            simd: self.simd,
            tuning: MotorTuning {
                max_force: params.max_force.get(),
                speed_spread,
                cruise_speed,
                gain: params.gain(),
                is_capped: true,
            },
        }
    }

    fn mixer<'a>(&'a self, around: Surroundings<'a>, turns: &'a Turns) -> BehaviourMixer<'a> {
        let (params, tick) = (&self.params, self.context(around));
        let mut kinds = match params.mixing {
            Mixing::Sum => Vec::from_iter(params.behaviour.iter()),
            _ => Vec::from_iter(params.behaviour.ranked()),
        };
        // With nobody in the other group, there is nobody to steer by.
        kinds.retain(|kind| !(self.heeds_other(kind.info()) && tick.targets.others.is_empty()));
        kinds.retain(|kind| !matches!(kind, Behaviour::Queue | Behaviour::Orca));
        let crowd = |kind| around.crowd.filter(|_| params.weight(kind) > 0.0);
        let active = |kind: Behaviour| Active {
            kind,
            behaviour: self.behaviour(kind),
            weight: params.weight(kind) * tick.tuning.gain,
        };
        let avoids = params.weight(Behaviour::Avoid) > 0.0 && !around.world.is_empty();
        BehaviourMixer {
            tick,
            params,
            active: kinds.into_iter().map(active).collect(),
            avoid: avoids.then_some(&params.behaviours.avoid),
            queue: crowd(Behaviour::Queue).map(|it| &it.bodies),
            orca: crowd(Behaviour::Orca),
            ids: &self.ids,
            wishes: &self.wishes,
            edges: params.edge_avoidance(&tick.space),
            fence: params.active_fence(&tick.space),
            turns,
        }
    }
}
