//! The simulation, and which device holds its vehicles. The GPU does the second half of a step, and
//! its vehicles are read back when they are asked for.

use std::sync::{Arc, LazyLock, OnceLock};

use steerlab::simulation::{Arrive, Event, Explanation, KindId, Plan};
use steerlab::{Agent, Flock, Simulation};

use super::behaviours::Behaviour;
use super::gpu_inputs::step_inputs;
use super::marks::MAX_MARKED_CROWD;
use super::population::Population;
use super::ranges::{DT, IN_RANGE};
use super::scaled_line::ScaledLine;
use crate::gl::compute::{GpuFlock, Seen, Unfinished};
use crate::model::frame::GpuBoids;
use crate::scenes::{DeviceSwitch, TickMonitor, find_agent};

/// A case that only the CPU is exact for tends to last, so the GPU is then left for this many ticks.
const TICKS_AFTER_NEEDING_CPU: u32 = 60;
const HAS_KIND: &str = "each population has a kind";

pub struct Vehicles {
    /// Of a large flock on the GPU, it has only vehicle 0.
    pub simulation: Simulation,
    on_gpu: Option<OnGpu>,
    cpu_ticks_left: u32,
}

/// The GPU takes only a scene that has one population.
struct OnGpu {
    kind: KindId,
    flock: GpuFlock,
    sampled: usize,
    read_back: OnceLock<(Flock, Vec<f32>)>,
    replayed: Option<Arc<Replayed>>,
}

/// The same vehicles as the CPU makes them from the start of the run, if the GPU's are ever lost.
type Replayed = LazyLock<Vehicles, Box<dyn FnOnce() -> Vehicles + Send>>;

impl Vehicles {
    pub fn new(simulation: Simulation) -> Self {
        Self { simulation, on_gpu: None, cpu_ticks_left: 0 }
    }

    /// All of a kind. That is slow for a large flock on the GPU.
    pub fn flock(&self, kind: KindId) -> &Flock {
        let Some(on_gpu) = self.large_on_gpu() else {
            return self.at_hand(kind);
        };
        let read = || {
            let (agents, turns) = on_gpu.download();
            (Flock::from_agents(*self.at_hand(kind).config(), agents).expect(IN_RANGE), turns)
        };
        &on_gpu.read_back.get_or_init(read).0
    }

    /// Those that are quick to get.
    pub fn at_hand(&self, kind: KindId) -> &Flock {
        self.simulation.flock(kind).expect(HAS_KIND)
    }

    pub fn plan(&self, kind: KindId) -> Plan<'_> {
        self.simulation.plan(kind).expect(HAS_KIND)
    }

    pub fn get(&self, kind: KindId, id: u32) -> Option<Agent> {
        let seen = self.large_on_gpu().and_then(|it| it.flock.look_up(id, None));
        seen.map(|it| it.agent).or_else(|| find_agent(self.flock(kind).agents(), id).copied())
    }

    /// How many saw only a sample of their neighbours in the last tick.
    pub fn sampled(&self, kind: KindId) -> usize {
        self.on_gpu.as_ref().map_or_else(|| self.at_hand(kind).sampled(), |it| it.sampled)
    }

    pub fn gpu_boids(&self, by_id: bool) -> Option<GpuBoids> {
        self.on_gpu.as_ref().and_then(|it| it.flock.boids(by_id).ok())
    }

    /// On whichever device.
    pub fn heap_bytes(&self) -> usize {
        self.simulation.heap_bytes() + self.large_on_gpu().map_or(0, |it| it.flock.turn_bytes())
    }

    pub fn move_to_cpu(&mut self) {
        if let Some(mut on_gpu) = self.on_gpu.take().filter(OnGpu::is_large) {
            let kept = on_gpu.read_back.take().map(|(it, turns)| (it.agents().to_vec(), turns));
            let (agents, turns) = kept.unwrap_or_else(|| on_gpu.download());
            self.simulation.replace_agents(on_gpu.kind, agents, turns).expect(IN_RANGE);
        }
    }

    /// See [`Scene::set_replay`](crate::scenes::Scene::set_replay).
    pub fn set_replay(&mut self, replay: impl FnOnce() -> Self + Send + 'static) {
        if let Some(on_gpu) = &mut self.on_gpu {
            on_gpu.replayed = Some(Arc::new(LazyLock::new(Box::new(replay))));
        }
    }

    /// `for_gpu` is the one kind, if the GPU lacks nothing that is on.
    pub fn step(
        &mut self,
        tick: u64,
        for_gpu: Option<KindId>,
        device: &DeviceSwitch,
        monitor: &TickMonitor,
    ) -> Vec<Event> {
        self.simulation.set_step_count(tick);
        self.cpu_ticks_left = self.cpu_ticks_left.saturating_sub(1);
        let gpu = for_gpu.zip(device.gpu()).filter(|_| self.cpu_ticks_left == 0);
        if gpu.is_none() {
            self.move_to_cpu();
        }
        monitor.begin(self.simulation.len());
        self.simulation.begin_step(DT).expect(IN_RANGE);
        if let Some((kind, gpu)) = gpu {
            match self.finish_on_gpu(kind, &gpu, monitor) {
                Ok(()) => {
                    device.count_gpu_tick();
                    return Vec::new();
                }
                Err(Unfinished::Stopped) => return Vec::new(),
                Err(Unfinished::NeedsCpu) => self.cpu_ticks_left = TICKS_AFTER_NEEDING_CPU,
                Err(Unfinished::Failed(error)) => device.fail(error),
            }
            self.move_to_cpu();
            monitor.begin(self.simulation.len());
            // No other behaviour that the GPU has prepares from more than vehicle 0.
            if self.plan(kind).blend.get::<ScaledLine>().is_some() {
                self.simulation.begin_step(DT).expect(IN_RANGE);
            }
        }
        self.simulation.finish_step(&|agents| monitor.advance(agents)).expect(IN_RANGE)
    }

    /// On an error the vehicles are as they were.
    fn finish_on_gpu(
        &mut self,
        kind: KindId,
        gpu: &crate::gl::compute::Gpu,
        monitor: &TickMonitor,
    ) -> Result<(), Unfinished> {
        let (plan, at_hand, monitor) = (self.plan(kind), self.at_hand(kind), monitor.clone());
        if plan.blend.get().is_some_and(Arrive::has_other_spots) {
            return Err(Unfinished::NeedsCpu);
        }
        let Some(leader) = plan.context.leader(at_hand.agents()) else { return Ok(()) };
        let mut flock = match &self.on_gpu {
            Some(it) => it.flock.clone(),
            None => GpuFlock::upload(
                gpu,
                at_hand.agents(),
                self.simulation.turns(kind).to_vec(),
                plan.context.own_targets,
            )?,
        };
        let (inputs, progress) =
            (step_inputs(&plan, leader, flock.has_places()), move |agents| monitor.advance(agents));
        let (leader, sampled) =
            flock.step(at_hand.config(), (DT, plan.context.step), inputs, Box::new(progress))?;

        let on_gpu = OnGpu { kind, flock, sampled, read_back: OnceLock::new(), replayed: None };
        let (agents, turns) =
            if on_gpu.is_large() { (vec![leader], Vec::new()) } else { on_gpu.flock.download()? };
        self.on_gpu = Some(on_gpu);
        self.simulation.replace_agents(kind, agents, turns).expect(IN_RANGE);
        Ok(())
    }

    /// One vehicle's coming tick. Of a large flock on the GPU, only what that depends on is read back.
    pub fn explain(&self, population: &Population, id: u32, tick: u64) -> Option<Explanation> {
        let (kind, mut copy, mut is_sample) = (population.kind, self.clone(), false);
        let look_up =
            |it: &OnGpu| it.flock.look_up(id, Some((&self.simulation.flock_config(kind)?, tick)));
        match self.large_on_gpu().and_then(look_up) {
            Some(seen) => {
                is_sample = seen.is_sample;
                copy.keep_only(seen, population);
            }
            None => copy.move_to_cpu(),
        }
        copy.simulation.set_step_count(tick);
        let id = copy.simulation.id(kind, id)?;
        let mut explanation = copy.simulation.into_explanation(id, DT).ok()?;
        explanation.neighbourhood.iter_mut().for_each(|it| it.is_sample |= is_sample);
        Some(explanation)
    }

    fn keep_only(
        &mut self,
        Seen { agent, turn, mut candidates, .. }: Seen,
        population: &Population,
    ) {
        let (kind, mut params) = (population.kind, population.params.clone());
        if params.behaviour.has(Behaviour::Leader) {
            candidates.extend(
                [0, agent.id.saturating_sub(1)].into_iter().filter_map(|id| self.get(kind, id)),
            );
        }
        candidates.push(agent);
        candidates.sort_by_key(|it| it.id);
        candidates.dedup_by_key(|it| it.id);
        let turns = turn.map(|turn| vec![turn; agent.id as usize + 1]);
        // The GPU has already drawn the sample.
        params.behaviours.flock.max_candidates = 0;
        self.simulation.steer(kind, params.blend(None)).expect(IN_RANGE);
        self.simulation
            .replace_agents(kind, candidates, turns.unwrap_or_default())
            .expect(IN_RANGE);
    }

    fn large_on_gpu(&self) -> Option<&OnGpu> {
        self.on_gpu.as_ref().filter(|it| it.is_large())
    }
}

impl OnGpu {
    fn is_large(&self) -> bool {
        self.flock.len() > MAX_MARKED_CROWD
    }

    fn download(&self) -> (Vec<Agent>, Vec<f32>) {
        self.flock.download().unwrap_or_else(|_| {
            let replayed = self.replayed.as_ref().expect("a run gives it after each step");
            let agents = replayed.at_hand(self.kind).agents();
            (agents.to_vec(), replayed.simulation.turns(self.kind).to_vec())
        })
    }
}

/// A copy shares the buffers, since no tick writes to those.
impl Clone for OnGpu {
    fn clone(&self) -> Self {
        let (flock, replayed) = (self.flock.snapshot(), self.replayed.clone());
        Self { flock, read_back: OnceLock::new(), replayed, ..*self }
    }
}

impl Clone for Vehicles {
    fn clone(&self) -> Self {
        Self { simulation: self.simulation.clone(), on_gpu: self.on_gpu.clone(), ..*self }
    }

    /// Reuses the memory of its agents.
    fn clone_from(&mut self, source: &Self) {
        self.simulation.clone_from(&source.simulation);
        (self.on_gpu, self.cpu_ticks_left) = (source.on_gpu.clone(), source.cpu_ticks_left);
    }
}
