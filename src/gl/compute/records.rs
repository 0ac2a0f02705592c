//! The shaders' structs, as they lie in a buffer.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use steerlab::{Agent, Angle};

use super::crowding::Crowding;

/// A flock's buffer has one of these for each agent, and then a [`Rest`] for each.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Motion {
    position: Vec2,
    velocity: Vec2,
}

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Rest {
    heading: Vec2,
    id: u32,
    wander_angle: u32,
}

/// `Agent` in kernel.glsl.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct AgentRecord(pub Motion, pub Rest);

impl From<&Agent> for AgentRecord {
    fn from(&Agent { position, velocity, heading, id, wander_angle }: &Agent) -> Self {
        Self(
            Motion { position, velocity },
            Rest { heading, id, wander_angle: wander_angle.0.into() },
        )
    }
}

impl From<AgentRecord> for Agent {
    fn from(AgentRecord(Motion { position, velocity }, rest): AgentRecord) -> Self {
        let Rest { heading, id, wander_angle } = rest;
        Self { position, velocity, heading, id, wander_angle: Angle(wander_angle as u16) }
    }
}

/// As in kernel.glsl.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Summary {
    pub needs_cpu: u32,
    pub sampled: u32,
    pub crowding: Crowding,
    pub leader: AgentRecord,
}

/// As in find.comp.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Found {
    pub agent: AgentRecord,
    pub runs: [[u32; 2]; 6],
    pub first: u32,
    pub stride: u32,
}

/// Of `Sums` in sums.glsl.
pub const SUMS_BYTES: usize = 32;
/// Of `dvec4`.
pub const TOTAL_BYTES: usize = 32;
/// As in context.glsl.
pub const NO_GOAL: [u32; 2] = [u32::MAX; 2];
