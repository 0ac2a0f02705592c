//! Vehicles that are on the GPU: putting them there, stepping them, and reading some back.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use glam::Vec2;
use rayon::prelude::*;
use steerlab::{Agent, FlockConfig};

use super::crowding::Crowding;
use super::flocking::{Passes, Search};
use super::kernels::{Kernels, Progress, Work};
use super::records::{AgentRecord, Found, Motion, NO_GOAL, Rest, Summary};
use super::sort::Sorted;
use super::uniforms::Uniforms;
use super::{Gpu, GpuError, Unfinished};
use crate::gl::render::Buffer;
use crate::model::frame::{BoidBounds, GpuBoids};

/// Personal space looks at no more agents than this for one vehicle.
const MAX_SEARCHED: u32 = 16_384;
/// All that the step does for a vehicle, beside its pairs, costs about this many pairs.
const STEP_PAIRS: u32 = 64;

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

/// All that the scene tells step.comp about one tick.
#[derive(Default)]
pub struct StepInputs {
    pub uniforms: Uniforms,
    pub smooths_turns: bool,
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
        let (buffer, count, is_lost) = (agents.name(), self.len(), self.gpu.reset_flag());
        Ok(GpuBoids { buffer, count, bounds, is_lost, owner: Arc::new(agents) })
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

    /// Returns vehicle 0 after the move, and how many vehicles saw only a sample.
    pub fn step(
        &mut self,
        config: &FlockConfig,
        (dt, tick): (f32, u64),
        inputs: StepInputs,
        progress: Progress,
    ) -> Result<(Agent, usize), Unfinished> {
        let (search, mut last) = (Search::new(config, self.count, dt, tick), self.clone());
        let StepInputs { uniforms: own, smooths_turns, places } = inputs;
        let mut uniforms = Uniforms::of_flock(config, self.count, dt);
        search.iter().for_each(|it| uniforms.extend(it.uniforms.clone()));
        uniforms.extend(own);
        uniforms.set("has_goals", self.goals.is_some()).set("smooths", smooths_turns);
        if !uniforms.are_usable() {
            return Err(Unfinished::NeedsCpu);
        }
        let summary;
        (*self, summary) = self.gpu.call(move |kernels| {
            if kernels.emulation.reset_on_tick == Some(tick) {
                kernels.compute.reset_flag().store(true, Ordering::Relaxed);
            }
            last.update_places(kernels, places)?;
            last.turns = match last.turns.take().filter(|_| smooths_turns) {
                None if smooths_turns => Some(kernels.zeros(last.len() * 4)?),
                turns => turns,
            };
            loop {
                match last.advanced(kernels, search.as_ref(), uniforms.clone(), &progress)? {
                    Ok(done) => return Ok::<_, Unfinished>(done),
                    Err(outgrown) => last.crowding = outgrown,
                }
            }
        })?;
        Ok((summary.leader.into(), summary.sampled as usize))
    }

    /// The flock a tick later, or else how crowded it proved to be, if that was past the limits.
    fn advanced(
        &self,
        kernels: &Kernels,
        search: Option<&Search>,
        mut uniforms: Uniforms,
        progress: &Progress,
    ) -> Result<Result<(Self, Summary), Crowding>, Unfinished> {
        let (storage, summary) = (kernels.storage(), kernels.zeros(size_of::<Summary>())?);
        let limits = self.crowding.with_room();
        let sorted = search.map(|it| it.sort(kernels, &self.agents, &summary, &limits));
        let sorted = sorted.transpose()?;
        let shared = [
            &self.slot_buffers(sorted.as_ref())[..],
            &[("FallbackDirections", Some(&self.fallback_directions)), ("Summary", Some(&summary))],
        ]
        .concat();
        let passes = search.map(|it| it.early_passes(kernels, &shared, &limits, progress));
        let passes = passes.transpose()?.flatten();
        let max_searched = limits.most_searched.min(MAX_SEARCHED);
        uniforms.set("flocks", passes.is_some()).set("max_searched", max_searched);
        let Passes { sums, uniforms: last_pass, count, candidates_each } =
            passes.unwrap_or_default();
        uniforms.extend(last_pass);

        let agents = storage.buffer(self.agents.bytes())?;
        let turns = self.turns.as_ref().map(|it| storage.buffer(it.bytes())).transpose()?;
        let own = [
            ("PartialSums", sums.as_ref()),
            ("AngleDirections", Some(&kernels.angle_directions)),
            ("Goals", self.goals.as_ref()),
            ("Places", self.places.as_ref()),
            ("LastTurns", self.turns.as_ref()),
            ("Turns", turns.as_ref()),
            ("Moved", Some(&agents)),
        ];
        let work = Work {
            items: self.count,
            expected_pairs: self.crowding.mean_pairs(self.count) + STEP_PAIRS,
            max_pairs: candidates_each + max_searched + STEP_PAIRS,
        };
        let progress = |agents| progress(agents / count.max(1) as usize);
        kernels.run_long(
            &kernels.step,
            work,
            &[&shared, &own[..]].concat(),
            &uniforms,
            &progress,
        )?;

        let summary @ Summary { crowding, .. } = kernels.read_one(&summary)?;
        let has_outgrown = sorted.is_some_and(|it| crowding.fullest_cell > it.max_cell)
            || crowding.most_candidates > count * candidates_each;
        let was_cut_short = crowding.most_searched > max_searched;
        if has_outgrown || (was_cut_short && max_searched < MAX_SEARCHED) {
            return Ok(Err(crowding.at_least(&self.crowding)));
        }
        if was_cut_short || summary.needs_cpu != 0 {
            return Err(Unfinished::NeedsCpu);
        }
        Ok(Ok((Self { agents, turns, crowding, ..self.clone() }, summary)))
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

    fn update_places(&mut self, kernels: &Kernels, places: Places) -> Result<(), GpuError> {
        let storage = kernels.storage();
        self.places = match places {
            Places::None => None,
            Places::Table(points) => Some(storage.buffer_of(&points)?),
            Places::Changed(points) => self.places.take().inspect(|it| storage.write(it, &points)),
            Places::Positions => Some(self.by_id(kernels)?),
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
        let limits = self.crowding.with_room();
        let sorted = search.as_ref().map(|it| it.sort(kernels, &self.agents, &summary, &limits));
        let sorted = sorted.transpose()?;
        let slots = self.slot_buffers(sorted.as_ref());
        let mut uniforms = search.map_or_else(|| Uniforms::of_count(self.count), |it| it.uniforms);
        uniforms.set("wanted_id", id);
        let buffers =
            [&slots[..], &[("Found", Some(&found)), ("Summary", Some(&summary))]].concat();
        kernels.run(&kernels.find, self.count, &buffers, &uniforms);

        let Found { agent, runs, first, stride } = kernels.read_one(&found)?;
        let all = runs.into_iter().flat_map(|[start, end]| start..end);
        let wanted = Vec::from_iter(all.skip(first as usize).step_by(stride.max(1) as usize));
        let (list, count) = (kernels.storage().buffer_of(&wanted)?, wanted.len());
        let picked = kernels.storage().buffer(count * size_of::<AgentRecord>())?;
        let own = [("Wanted", Some(&list)), ("Picked", Some(&picked)), ("Summary", Some(&summary))];
        kernels.run(&kernels.pick, count as u32, &[&slots, &own[..]].concat(), &uniforms);
        let candidates = kernels.read::<AgentRecord>(&picked, 0..count)?;
        let turn = self.turns.as_ref().map(|it| kernels.read(it, id as usize..id as usize + 1));
        Ok(Seen {
            agent: agent.into(),
            turn: turn.transpose()?.map(|it| it[0]),
            candidates: candidates.into_iter().map(Agent::from).collect(),
            is_sample: stride > 1,
        })
    }
}
