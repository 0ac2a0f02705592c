//! Vehicles that are on the GPU: putting them there, and getting them to draw or to keep.

mod look_up;
mod step;

use std::sync::Arc;

use glam::Vec2;
use rayon::prelude::*;
use steerlab::Agent;

pub use look_up::Seen;
pub use step::{Places, StepInputs};

use super::crowding::Crowding;
use super::kernels::Kernels;
use super::records::{AgentRecord, Motion, NO_GOAL, Rest};
use super::sort::Sorted;
use super::uniforms::Uniforms;
use super::{Gpu, GpuError};
use crate::gl::render::Buffer;
use crate::model::frame::{BoidBounds, GpuBoids};

/// A tick writes new buffers and leaves the old, which a frame may still be showing.
#[derive(Clone)]
pub struct GpuFlock {
    gpu: Gpu,
    count: u32,
    /// In the CPU's order. The rest are by id.
    agents: Buffer,
    turns: Option<Buffer>,
    fallback_directions: Buffer,
    goals: Option<Buffer>,
    places: Option<Buffer>,
    /// Of the last tick.
    crowding: Crowding,
}

impl GpuFlock {
    /// The ids must count up from 0, and there must be some. `turns` and `goals` may be empty.
    pub fn upload(
        gpu: &Gpu,
        agents: &[Agent],
        turns: Vec<f32>,
        goals: &[Option<Vec2>],
    ) -> Result<Self, GpuError> {
        let count = agents.len() as u32;
        // First, so that a flock that is too large is refused at once.
        let buffer =
            gpu.call(move |it| it.storage().buffer(count as usize * size_of::<AgentRecord>()))?;
        let records = agents.par_iter().map(AgentRecord::from);
        let motions = records.clone().map(|AgentRecord(motion, _)| bytemuck::cast(motion));
        let rests = records.map(|AgentRecord(_, rest)| bytemuck::cast(rest));
        let records: Vec<[u32; 4]> = motions.chain(rests).collect();
        let direction = |id| Agent { id, ..Agent::default() }.fallback_direction();
        let directions: Vec<Vec2> = (0..count).into_par_iter().map(direction).collect();
        let goals = Vec::from_iter(goals.iter().map(|goal| goal.map_or(NO_GOAL, bytemuck::cast)));
        let gpu_of_flock = gpu.clone();
        gpu.call(move |kernels| {
            let storage = kernels.storage();
            storage.write(&buffer, &records);
            let flock = Self {
                gpu: gpu_of_flock,
                count,
                agents: buffer,
                turns: (!turns.is_empty()).then(|| storage.buffer_of(&turns)).transpose()?,
                fallback_directions: storage.buffer_of(&directions)?,
                goals: (!goals.is_empty()).then(|| storage.buffer_of(&goals)).transpose()?,
                places: None,
                crowding: Crowding::default(),
            };
            kernels.finish().map(|()| flock)
        })
    }

    /// Every agent, and the turns if there are any.
    pub fn download(&self) -> Result<(Vec<Agent>, Vec<f32>), GpuError> {
        let (Self { agents, turns, .. }, count) = (self.clone(), self.len());
        self.gpu.call(move |kernels| {
            let turns = turns.map(|turns| kernels.read(&turns, 0..count)).transpose()?;
            let halves = kernels.read::<[u32; 4]>(&agents, 0..2 * count)?;
            let (motions, rests) = halves.split_at(count);
            let motions = bytemuck::cast_slice::<_, Motion>(motions).iter();
            let records = motions.zip(bytemuck::cast_slice::<_, Rest>(rests));
            let agents = records.map(|(&motion, &rest)| AgentRecord(motion, rest).into());
            Ok((agents.collect(), turns.unwrap_or_default()))
        })
    }

    /// In the order of their ids if that is asked for, or else of their slots, with their bounds.
    pub fn boids(&self, by_id: bool) -> Result<GpuBoids, GpuError> {
        let flock = self.clone();
        let (agents, bounds) = self.gpu.call(move |kernels| {
            if by_id {
                let copy = flock.by_id(kernels)?;
                kernels.finish().map(|()| (copy, Vec::new()))
            } else {
                flock.bounds(kernels).map(|bounds| (flock.agents, bounds))
            }
        })?;
        let (buffer, count, is_lost) = (Arc::new(agents), self.len(), self.gpu.reset_flag());
        Ok(GpuBoids { buffer, count, bounds, is_lost })
    }

    fn by_id(&self, kernels: &Kernels) -> Result<Buffer, GpuError> {
        let copy = kernels.storage().buffer(self.agents.bytes())?;
        let buffers = [("Agents", Some(&self.agents)), ("ById", Some(&copy))];
        kernels.run(&kernels.by_id, self.count, &buffers, &Uniforms::of_count(self.count));
        Ok(copy)
    }

    fn bounds(&self, kernels: &Kernels) -> Result<Vec<BoidBounds>, GpuError> {
        let blocks = self.len().div_ceil(BoidBounds::BLOCK);
        let bounds = kernels.storage().buffer(blocks * size_of::<BoidBounds>())?;
        let mut uniforms = Uniforms::of_count(self.count);
        uniforms.set("block_size", BoidBounds::BLOCK as u32);
        let buffers = [("Agents", Some(&self.agents)), ("Bounds", Some(&bounds))];
        kernels.run(&kernels.bounds, blocks as u32, &buffers, &uniforms);
        kernels.read(&bounds, 0..blocks)
    }

    /// A copy to keep. It lacks the places, which are all that a tick may write over.
    pub fn snapshot(&self) -> Self {
        Self { places: None, ..self.clone() }
    }

    pub fn len(&self) -> usize {
        self.count as usize
    }

    pub fn turn_bytes(&self) -> usize {
        self.turns.as_ref().map_or(0, Buffer::bytes)
    }

    /// Whether it still has the last tick's table of places.
    pub fn has_places(&self) -> bool {
        self.places.is_some()
    }

    /// Those of slots.glsl and grid.glsl.
    fn slot_buffers<'a>(
        &'a self,
        sorted: Option<&'a Sorted>,
    ) -> [(&'a str, Option<&'a Buffer>); 4] {
        [
            ("Agents", Some(&self.agents)),
            ("Motions", Some(sorted.map_or(&self.agents, |it| &it.motions))),
            ("OldSlots", sorted.map(|it| &it.old_slots)),
            ("Starts", sorted.map(|it| &it.starts)),
        ]
    }
}
