//! Vehicles that are on the GPU: putting them there, stepping them, and reading some back.

use std::sync::Arc;

use glam::Vec2;
use rayon::prelude::*;
use steerlab::{Agent, FlockConfig};

use super::flocking::Search;
use super::kernels::{Kernels, Progress};
use super::records::{AgentRecord, Found, NO_GOAL, Summary};
use super::uniforms::Uniforms;
use super::{Gpu, GpuError, Unfinished};
use crate::gl::render::Buffer;
use crate::model::frame::GpuBoids;

/// Personal space looks at no more agents than this for one vehicle.
const MAX_SEARCHED: u32 = 16_384;
/// Nor at more cells: under 20 in each of three rows.
const MAX_SEARCHED_CELLS: u32 = 64;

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
}

/// All that the scene tells step.comp about one tick.
#[derive(Default)]
pub struct StepInputs {
    pub uniforms: Uniforms,
    pub smooths_turns: bool,
    pub keeps_apart: bool,
    pub places: Places,
}

/// What followers steer by.
#[derive(Default)]
pub enum Places {
    #[default]
    None,
    /// The vehicles' own positions, by id.
    Positions,
    Table(Vec<Vec2>),
    /// The last tick's table, with these in place of its first points.
    Changed(Vec<Vec2>),
}

/// One agent, and what it will look at in the coming tick.
pub struct Seen {
    pub agent: Agent,
    pub turn: Option<f32>,
    pub candidates: Vec<Agent>,
    pub is_sample: bool,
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
        let records: Vec<AgentRecord> = agents.par_iter().map(AgentRecord::from).collect();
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
            };
            kernels.finish().map(|()| flock)
        })
    }

    /// Every agent, and the turns if there are any.
    pub fn download(&self) -> (Vec<Agent>, Vec<f32>) {
        let Self { agents, turns, count, .. } = self.clone();
        let all = 0..count as usize;
        self.gpu.call(move |kernels| {
            let turns = turns.map(|turns| kernels.storage().read(&turns, all.clone()));
            (read_agents(kernels, &agents, all), turns.unwrap_or_default())
        })
    }

    /// In the order of their ids if that is asked for and there is room, or else of their slots.
    pub fn boids(&self, by_id: bool) -> GpuBoids {
        let Self { agents, count, .. } = self.clone();
        let copy = move |kernels: &Kernels| {
            let copy = kernels.storage().buffer(agents.bytes())?;
            let buffers = [("Agents", Some(&agents)), ("ById", Some(&copy))];
            kernels.run(&kernels.by_id, count, &buffers, &Uniforms::default());
            kernels.finish().map(|()| copy)
        };
        let agents = by_id
            .then(|| self.gpu.call(copy).ok())
            .flatten()
            .unwrap_or_else(|| self.agents.clone());
        GpuBoids { buffer: agents.name(), count: count as usize, _owner: Arc::new(agents) }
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

    /// Returns vehicle 0 after the move, and how many vehicles saw only a sample.
    pub fn step(
        &mut self,
        config: &FlockConfig,
        (dt, tick): (f32, u64),
        inputs: StepInputs,
        progress: Progress,
    ) -> Result<(Agent, usize), Unfinished> {
        let (search, mut next) = (Search::new(config, self.count, dt, tick), self.clone());
        let uniforms = search
            .as_ref()
            .map_or_else(|| Uniforms::of_flock(config, dt), |it| it.uniforms.clone());
        let summary;
        (*self, summary) = self.gpu.call(move |kernels| {
            next.advance(kernels, search, uniforms, inputs, &progress)
                .map(|summary| (next, summary))
        })?;
        Ok((summary.leader.into(), summary.sampled as usize))
    }

    fn advance(
        &mut self,
        kernels: &Kernels,
        search: Option<Search>,
        mut uniforms: Uniforms,
        inputs: StepInputs,
        progress: &Progress,
    ) -> Result<Summary, Unfinished> {
        let StepInputs { smooths_turns, keeps_apart, places, .. } = inputs;
        uniforms.extend(inputs.uniforms);
        if !uniforms.are_usable() {
            return Err(Unfinished::NeedsCpu);
        }
        let (storage, summary) = (kernels.storage(), kernels.zeros(size_of::<Summary>())?);
        let sorted =
            search.as_ref().map(|it| it.sort(kernels, &self.agents, &summary)).transpose()?;
        let steers = search.zip(sorted.as_ref()).map(|(search, sorted)| {
            search.steers(kernels, sorted, [&self.fallback_directions, &summary], progress)
        });
        let steers = steers.transpose()?.flatten();

        self.update_places(kernels, places)?;
        let turn_bytes = smooths_turns.then_some(self.count as usize * 4);
        let last_turns =
            turn_bytes.map(|bytes| self.turns.take().map_or_else(|| kernels.zeros(bytes), Ok));
        let last_turns = last_turns.transpose()?;
        self.turns = turn_bytes.map(|bytes| storage.buffer(bytes)).transpose()?;
        let fullest_cell = sorted.as_ref().filter(|_| keeps_apart).map_or(0, |it| it.fullest_cell);
        let searched = (fullest_cell * MAX_SEARCHED_CELLS).min(MAX_SEARCHED);
        uniforms
            .set("has_flock_steers", steers.is_some())
            .set("has_goals", self.goals.is_some())
            .set("smooths", smooths_turns)
            .set("max_searched", searched);

        let moved = storage.buffer(self.agents.bytes())?;
        let buffers = [
            ("Agents", Some(sorted.as_ref().map_or(&self.agents, |it| &it.agents))),
            ("Starts", sorted.as_ref().map(|it| &it.starts)),
            ("Steers", steers.as_ref()),
            ("FallbackDirections", Some(&self.fallback_directions)),
            ("AngleDirections", Some(&kernels.angle_directions)),
            ("Goals", self.goals.as_ref()),
            ("Places", self.places.as_ref()),
            ("LastTurns", last_turns.as_ref()),
            ("Turns", self.turns.as_ref()),
            ("Moved", Some(&moved)),
            ("Summary", Some(&summary)),
        ];
        // Where there is flocking, that is the slow part, and has been counted.
        let progress = |agents| progress(if steers.is_some() { 0 } else { agents });
        kernels.run_pairs(&kernels.step, (self.count, searched), &buffers, &uniforms, &progress)?;
        self.agents = moved;
        exact_summary(kernels, &summary)
    }

    fn update_places(&mut self, kernels: &Kernels, places: Places) -> Result<(), GpuError> {
        let storage = kernels.storage();
        self.places = match places {
            Places::None => None,
            Places::Table(points) => Some(storage.buffer_of(&points)?),
            Places::Changed(points) => self.places.take().inspect(|it| storage.write(it, &points)),
            Places::Positions => {
                let positions = storage.buffer(self.count as usize * size_of::<Vec2>())?;
                let buffers = [("Agents", Some(&self.agents)), ("Positions", Some(&positions))];
                kernels.run(&kernels.positions, self.count, &buffers, &Uniforms::default());
                Some(positions)
            }
        };
        Ok(())
    }

    /// Reads back the agent with this id, which must exist. With a `config` that has rules, its
    /// candidates come too. `None` if they are everybody, or if the GPU has no room to look.
    pub fn look_up(&self, id: u32, coming: Option<(&FlockConfig, u64)>) -> Option<Seen> {
        let search = coming.and_then(|(config, tick)| Search::new(config, self.count, 0.0, tick));
        if search.as_ref().is_some_and(Search::uses_totals) {
            return None;
        }
        let flock = self.clone();
        self.gpu.call(move |kernels| flock.find(kernels, id, search).ok())
    }

    fn find(&self, kernels: &Kernels, id: u32, search: Option<Search>) -> Result<Seen, Unfinished> {
        let (summary, found) =
            (kernels.zeros(size_of::<Summary>())?, kernels.zeros(size_of::<Found>())?);
        let sorted =
            search.as_ref().map(|it| it.sort(kernels, &self.agents, &summary)).transpose()?;
        let agents = sorted.as_ref().map_or(&self.agents, |it| &it.agents);
        let mut uniforms = search.map(|it| it.uniforms).unwrap_or_default();
        uniforms.set("wanted_id", id).set("is_sorted", sorted.is_some());
        let buffers = [
            ("Agents", Some(agents)),
            ("Starts", sorted.as_ref().map(|it| &it.starts)),
            ("Found", Some(&found)),
            ("Summary", Some(&summary)),
        ];
        kernels.run(&kernels.find, self.count, &buffers, &uniforms);

        let Found { agent, runs, first, stride } = kernels.read_one(&found)?;
        let runs =
            runs.map(|[start, end]| read_agents(kernels, agents, start as usize..end as usize));
        let candidates =
            runs.into_iter().flatten().skip(first as usize).step_by(stride.max(1) as usize);
        let turn = |turns| kernels.storage().read(turns, id as usize..id as usize + 1)[0];
        Ok(Seen {
            agent: agent.into(),
            turn: self.turns.as_ref().map(turn),
            candidates: candidates.collect(),
            is_sample: stride > 1,
        })
    }
}

fn read_agents(kernels: &Kernels, agents: &Buffer, slots: std::ops::Range<usize>) -> Vec<Agent> {
    kernels.storage().read::<AgentRecord>(agents, slots).into_iter().map(Agent::from).collect()
}

/// Waits for the kernels, and refuses their work if any of it may not be exact.
fn exact_summary(kernels: &Kernels, summary: &Buffer) -> Result<Summary, Unfinished> {
    let summary: Summary = kernels.read_one(summary)?;
    if summary.needs_cpu == 0 { Ok(summary) } else { Err(Unfinished::NeedsCpu) }
}
