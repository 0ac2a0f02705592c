//! One vehicle's tick: add up what its behaviours want, move, and keep to the borders.

use glam::Vec2;

use super::Steering;
use super::behaviour::Behaviour;
use super::line::Line;
use super::params::{Containing, Edge, Params};
use crate::ai::behaviours::{avoid_walls, brake, cruise_within, flee, seek, turn_back};
use crate::ai::flock::{SimdLevel, advance_all};
use crate::ai::random::{Purpose, own_direction, stream};
use crate::ai::{Agent, Area, Motor, Space};

/// All that a tick's vehicles have in common, worked out once.
pub struct Pilot<'a> {
    params: &'a Params,
    space: Space,
    line: &'a Line,
    target: Vec2,
    seed: u64,
    tick: u64,
    simd: SimdLevel,
    motor: Motor,
    pen: Area,
}

impl<'a> Pilot<'a> {
    /// `params` are the scene's own, unless the inspector is trying others.
    pub fn new(scene: &'a Steering, params: &'a Params, tick: u64) -> Self {
        let &Steering { space, ref line, seed, simd, .. } = scene;
        let (target, motor, pen) = (scene.target.position, params.motor(), params.pen(&space));
        Self { params, space, line, target, seed, tick, simd, motor, pen }
    }

    /// Writes the next state of `vehicles`. `steers` comes with the flock's part already in it.
    pub fn fly(&self, vehicles: &[Agent], steers: &mut [Vec2], next: &mut [Agent]) {
        let Self { params, motor, space, .. } = self;
        // A pass for each behaviour, so that no loop asks which ones are on.
        for behaviour in params.behaviour.iter().filter(|&b| b != Behaviour::Flock) {
            let weight = params.weight(behaviour);
            add(steers, vehicles, |vehicle| self.steer(behaviour, vehicle) * weight);
        }
        self.steer_from_walls(vehicles, steers);
        let all_inside = advance_all(motor, self.simd, vehicles, steers, next, &space.area());
        for vehicle in next.iter_mut().filter(|vehicle| vehicle.parting_ticks > 0) {
            vehicle.parting_ticks -= 1;
        }
        if params.behaviour.has(Behaviour::Wander) {
            for vehicle in next.iter_mut() {
                let mut random = stream(self.seed, Purpose::Wander, vehicle.id, self.tick);
                vehicle.wander = params.wander().slide(vehicle.wander, &mut random);
            }
        }
        self.keep_in_pen(vehicles, next);
        if !all_inside {
            self.keep_in_world(next);
        }
    }

    /// Adds to `steers` what the walls, or the fence in their place, want.
    pub fn steer_from_walls(&self, vehicles: &[Agent], steers: &mut [Vec2]) {
        let Self { params, motor, space, .. } = self;
        if params.avoids_walls() {
            let (walls, force) = (space.area(), params.wall_force);
            let margin = params.wall_margin.min(space.size.x * 0.25);
            add(steers, vehicles, |vehicle| avoid_walls(vehicle, &walls, margin, force, motor));
        }
        if let Some(fence) = params.active_fence() {
            add(steers, vehicles, |vehicle| turn_back(vehicle, &fence, motor));
        }
    }

    /// What one behaviour wants of one vehicle, leaving its neighbours aside.
    #[inline(always)]
    pub fn steer(&self, behaviour: Behaviour, vehicle: &Agent) -> Vec2 {
        let Self { params, motor, .. } = self;
        let to = |point| self.space.offset(vehicle.position, point);
        match behaviour {
            Behaviour::Seek => seek(vehicle, to(self.target), motor),
            Behaviour::Arrive => params.arrive().steer(vehicle, to(self.target), motor),
            Behaviour::Containment | Behaviour::Flee if vehicle.parting_ticks > 0 => {
                motor.steer_along(vehicle, own_direction(vehicle.id))
            }
            Behaviour::Containment => match params.containing {
                Containing::Cruise => cruise_within(vehicle, &self.pen, motor),
                Containing::TurnBack => turn_back(vehicle, &self.pen, motor),
            },
            Behaviour::Wander => params.wander().steer(vehicle, motor),
            Behaviour::Flock => Vec2::ZERO,
            Behaviour::Leader => {
                let goal = self.line.goal(vehicle.id, self.target, params.leader_scale);
                params.arrive().steer(vehicle, to(goal), motor)
            }
            Behaviour::Flee if to(self.target).length() < params.panic_radius => {
                flee(vehicle, to(self.target), motor)
            }
            // In a mix, braking would fight whatever else the vehicle is doing.
            Behaviour::Flee if params.behaviour.single().is_some() => brake(vehicle, motor),
            Behaviour::Flee => Vec2::ZERO,
        }
    }

    pub fn keep_in_pen(&self, before: &[Agent], vehicles: &mut [Agent]) {
        let Params { behaviour, containing, .. } = *self.params;
        if !behaviour.has(Behaviour::Containment) || containing != Containing::Cruise {
            return;
        }
        for (vehicle, before) in vehicles.iter_mut().zip(before) {
            if self.pen.contains(before.position) {
                self.pen.bounce(vehicle);
            }
        }
    }

    pub fn keep_in_world(&self, vehicles: &mut [Agent]) {
        let Self { params, space, .. } = *self;
        let walls = space.area();
        for vehicle in vehicles.iter_mut().filter(|vehicle| !walls.contains(vehicle.position)) {
            match params.edge {
                Edge::Bounce => walls.bounce(vehicle),
                Edge::Wrap => vehicle.position = space.bring_in(vehicle.position),
                Edge::Open => break,
            }
        }
    }
}

#[inline(always)]
fn add(steers: &mut [Vec2], vehicles: &[Agent], steer: impl Fn(&Agent) -> Vec2) {
    for (sum, vehicle) in steers.iter_mut().zip(vehicles) {
        *sum += steer(vehicle);
    }
}
