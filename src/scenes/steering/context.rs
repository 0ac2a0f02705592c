//! What a behaviour is given: in a tick, and between ticks.

use std::sync::Arc;

use glam::Vec2;
use steerlab::behaviours::{Mover, Offset};
use steerlab::neighbours::Neighbours;
use steerlab::world::World;
use steerlab::{Agent, Motor, SimdLevel, Space};

use super::behaviours::Ring;
use crate::frame::Anchor;

pub const BRAKING_SHARE: f32 = 0.85;
/// In 2³²nds. Multiples of an irrational number are spread evenly, for any count.
pub const RANK_STEP: u32 = 0xC13F_A9A9;

/// What a behaviour can see of the scene between ticks.
pub struct SceneView<'a> {
    /// All of them, unless they are a large flock on the GPU. Then it has only vehicle 0.
    pub vehicles: &'a [Agent],
    /// How many there are.
    pub count: usize,
    /// The target that the vehicles share.
    pub target: Anchor,
    /// The vehicles of the group that they heed, if they heed one.
    pub others: Option<&'a [Agent]>,
    /// Their part of the room round the target.
    pub ring: Ring,
    /// As in the coming tick.
    pub tick: TickContext<'a>,
}

/// All that a population's vehicles have in common in one tick.
#[derive(Clone, Copy)]
pub struct TickContext<'a> {
    pub space: Space,
    pub world: &'a Arc<World>,
    pub motor: Motor,
    /// Of a vehicle's body.
    pub radius: f32,
    pub targets: Targets<'a>,
    /// The vehicles of its own group, to search by radius. `None` between ticks.
    pub neighbours: Option<&'a Neighbours<'a>>,
    /// Whether only one behaviour is on.
    pub is_alone: bool,
    /// Whether there are obstacles or walls, and they stop vehicles or are avoided.
    pub heeds_solids: bool,
    /// Whether ORCA chooses the velocities.
    pub has_orca: bool,
    pub seed: u64,
    pub number: u64,
    pub tuning: MotorTuning,
    pub simd: SimdLevel,
}

/// What each vehicle steers by. A list is by id, or is empty.
#[derive(Clone, Copy)]
pub struct Targets<'a> {
    pub shared: Mover,
    /// From a start file. They replace the shared target.
    pub goals: &'a [Option<Vec2>],
    /// The nearest vehicle of the other group.
    pub others: &'a [Mover],
    /// Whether those are the target of every behaviour, since none that is on asks for them.
    pub others_are_targets: bool,
}

/// The scene's parameters that go into a behaviour's motor.
#[derive(Clone, Copy)]
pub struct MotorTuning {
    pub max_force: f32,
    pub speed_spread: f32,
    pub cruise_speed: f32,
    /// A behaviour's own force is divided by this, as the scene's is.
    pub gain: f32,
    pub is_capped: bool,
}

impl TickContext<'_> {
    /// Where a vehicle's target is.
    #[inline]
    pub fn target(&self, vehicle: &Agent) -> Vec2 {
        self.own_target(vehicle).unwrap_or(self.targets.shared.position)
    }

    /// The same, unless it is the shared one.
    #[inline]
    pub fn own_target(&self, vehicle: &Agent) -> Option<Vec2> {
        let other = self.targets.others.get(vehicle.id as usize);
        let other = other.filter(|_| self.targets.others_are_targets);
        other.map(|other| other.position).or_else(|| self.goal(vehicle))
    }

    /// A vehicle's goal or the shared target, whatever its other group.
    #[inline]
    pub fn ward(&self, vehicle: &Agent) -> Mover {
        self.goal(vehicle).map_or(self.targets.shared, |goal| Mover::new(goal, Vec2::ZERO))
    }

    /// What a vehicle pursues, evades, hides from or follows.
    #[inline]
    pub fn other(&self, vehicle: &Agent) -> Mover {
        self.targets.others.get(vehicle.id as usize).copied().unwrap_or_else(|| self.ward(vehicle))
    }

    /// `mover` as the vehicle sees it, which may be across the seam.
    #[inline]
    pub fn seen(&self, vehicle: &Agent, mover: Mover) -> Mover {
        Mover { position: vehicle.position + self.offset(vehicle, mover.position).0, ..mover }
    }

    #[inline]
    fn goal(&self, vehicle: &Agent) -> Option<Vec2> {
        *self.targets.goals.get(vehicle.id as usize)?
    }

    /// The motor of one vehicle, with its own top speed. Vehicle 0 has the highest.
    #[inline]
    pub fn motor_of(&self, vehicle: &Agent) -> Motor {
        let max_speed = self.motor.max_speed * (1.0 - self.tuning.speed_spread * rank(vehicle));
        Motor { max_speed, ..self.motor }
    }

    /// The same, for a vehicle that is in no hurry.
    #[inline]
    pub fn cruising_motor_of(&self, vehicle: &Agent) -> Motor {
        let motor = self.motor_of(vehicle);
        Motor { max_speed: motor.max_speed * self.tuning.cruise_speed, ..motor }
    }

    /// The same with no limit on any force, so that a steer is the whole of the wanted change.
    pub fn uncapped(self) -> Self {
        let motor = Motor { max_force: f32::INFINITY, ..self.motor };
        Self { motor, tuning: MotorTuning { is_capped: false, ..self.tuning }, ..self }
    }

    /// The scene's `max_force`, for planning. `motor` has it scaled, or lifted.
    #[inline]
    pub fn max_force(&self) -> f32 {
        self.tuning.max_force
    }

    /// What a vehicle plans to brake with. The rest of its force corrects its course.
    #[inline]
    pub fn deceleration(&self) -> f32 {
        self.max_force() * BRAKING_SHARE
    }

    /// The motor of a behaviour that has a force of its own.
    #[inline]
    pub fn motor_with(&self, max_force: f32) -> Motor {
        let max_force = max_force / self.tuning.gain;
        if self.tuning.is_capped { Motor { max_force, ..self.motor } } else { self.motor }
    }

    /// The shortest way from a vehicle to a point, which may cross the seam.
    #[inline]
    pub fn offset(&self, vehicle: &Agent, point: Vec2) -> Offset {
        Offset(self.space.offset(vehicle.position, point))
    }
}

/// A number from 0 to 1 that sets a vehicle apart from the others. It is 0 for vehicle 0.
#[inline]
pub fn rank(vehicle: &Agent) -> f32 {
    vehicle.id.wrapping_mul(RANK_STEP) as f32 / 4_294_967_296.0
}
