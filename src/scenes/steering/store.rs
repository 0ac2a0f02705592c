//! Where a population's vehicles are: on the CPU, or on the GPU and read back when asked for.

use std::sync::OnceLock;

use glam::Vec2;
use steerlab::{Agent, Flock, FlockConfig};

use super::DT;
use super::blend::Turns;
use super::marks::MAX_MARKED_CROWD;
use super::ranges::IN_RANGE;
use crate::frame::GpuBoids;
use crate::gpu::{GpuFlock, StepInputs, Unfinished};
use crate::scenes::{DeviceSwitch, TickMonitor, find_agent};

/// A case that only the CPU is exact for tends to last, so the GPU is then left for this many ticks.
const TICKS_AFTER_NEEDING_CPU: u32 = 60;

/// Its ids count up from 0, and no vehicle is ever added or removed.
pub struct VehicleStore {
    config: FlockConfig,
    count: usize,
    /// Always filled, unless they are on the GPU.
    on_cpu: OnceLock<OnCpu>,
    on_gpu: Option<OnGpu>,
    cpu_ticks_left: u32,
}

#[derive(Clone)]
pub struct OnCpu {
    pub flock: Flock,
    pub turns: Turns,
}

#[derive(Clone)]
struct OnGpu {
    flock: GpuFlock,
    /// Vehicle 0, which each tick reads back.
    leader: Agent,
    sampled: usize,
}

impl VehicleStore {
    pub fn new(flock: Flock) -> Self {
        let (config, count) = (*flock.config(), flock.len());
        let on_cpu = OnCpu { flock, turns: Turns::default() }.into();
        Self { config, count, on_cpu, on_gpu: None, cpu_ticks_left: 0 }
    }

    pub fn len(&self) -> usize {
        self.count
    }

    pub fn config(&self) -> &FlockConfig {
        &self.config
    }

    /// It must have the same space.
    pub fn set_config(&mut self, config: FlockConfig) {
        self.config = config;
        if let Some(OnCpu { flock, .. }) = self.on_cpu.get_mut() {
            flock.set_config(config).expect(IN_RANGE);
        }
    }

    /// How many saw only a sample of their neighbours in the last tick.
    pub fn sampled(&self) -> usize {
        self.on_gpu.as_ref().map_or_else(|| self.flock().sampled(), |it| it.sampled)
    }

    /// All of them. That is slow for a large flock on the GPU.
    pub fn flock(&self) -> &Flock {
        let read_back = || {
            let (agents, turns) =
                self.on_gpu.as_ref().expect("they are somewhere").flock.download();
            OnCpu {
                flock: Flock::from_agents(self.config, agents).expect(IN_RANGE),
                turns: turns.into(),
            }
        };
        &self.on_cpu.get_or_init(read_back).flock
    }

    /// Those that are quick to get: all of them, or only vehicle 0 of a large flock on the GPU.
    pub fn at_hand(&self) -> &[Agent] {
        self.large_on_gpu()
            .map_or_else(|| self.flock().agents(), |it| std::slice::from_ref(&it.leader))
    }

    fn large_on_gpu(&self) -> Option<&OnGpu> {
        self.on_gpu.as_ref().filter(|_| self.count > MAX_MARKED_CROWD)
    }

    pub fn get(&self, id: u32) -> Option<Agent> {
        let seen = self.large_on_gpu().and_then(|it| it.flock.look_up(id, None));
        seen.map(|it| it.agent).or_else(|| find_agent(self.flock().agents(), id).copied())
    }

    pub fn gpu_boids(&self, by_id: bool) -> Option<GpuBoids> {
        self.on_gpu.as_ref().map(|it| it.flock.boids(by_id))
    }

    /// Moves them to the CPU, if they are not there.
    pub fn on_cpu(&mut self) -> &mut OnCpu {
        self.flock();
        self.on_gpu = None;
        self.on_cpu.get_mut().expect("they have been read back")
    }

    /// For a copy that will preview one vehicle's tick: of a large flock on the GPU, keeps only what
    /// that depends on. Says whether those are a sample of its neighbours.
    pub fn keep_only_around(&mut self, id: u32, tick: u64) -> bool {
        let look_up = |it: &OnGpu| it.flock.look_up(id, Some((&self.config, tick)));
        let Some(seen) = self.large_on_gpu().and_then(look_up) else { return false };
        let mut agents = seen.candidates;
        agents.push(seen.agent);
        // A follower may steer by the one before it.
        agents.extend(id.checked_sub(1).and_then(|before| self.get(before)));
        agents.sort_by_key(|it| it.id);
        agents.dedup_by_key(|it| it.id);

        let mut turns = vec![0.0; if seen.turn.is_some() { self.count } else { 0 }];
        seen.turn.into_iter().for_each(|turn| turns[id as usize] = turn);
        let flock = Flock::from_agents(FlockConfig { max_candidates: 0, ..self.config }, agents);
        self.on_cpu = OnCpu { flock: flock.expect(IN_RANGE), turns: turns.into() }.into();
        self.on_gpu = None;
        seen.is_sample
    }

    /// Does the tick on the GPU, if the switch is set to it, and says whether it did. If not, the
    /// vehicles are as they were. `inputs` is told whether the GPU has the last tick's places.
    pub fn step_on_gpu(
        &mut self,
        tick: u64,
        goals: &[Option<Vec2>],
        (device, monitor): (&DeviceSwitch, &TickMonitor),
        inputs: impl FnOnce(bool) -> StepInputs,
    ) -> bool {
        self.cpu_ticks_left = self.cpu_ticks_left.saturating_sub(1);
        let Some(gpu) = device.gpu().filter(|_| self.cpu_ticks_left == 0) else { return false };
        let step = || {
            let mut flock = match (&self.on_gpu, self.on_cpu.get()) {
                (Some(OnGpu { flock, .. }), _) => flock.clone(),
                (_, Some(OnCpu { flock, turns })) if self.count > 0 => {
                    GpuFlock::upload(&gpu, flock.agents(), turns.values(), goals)?
                }
                _ => return Ok(None),
            };
            let (inputs, monitor) = (inputs(flock.has_places()), monitor.clone());
            let progress = Box::new(move |agents| monitor.advance(agents));
            let (leader, sampled) = flock.step(&self.config, (DT, tick), inputs, progress)?;
            Ok(Some(OnGpu { flock, leader, sampled }))
        };
        match step() {
            Ok(stepped) => {
                if stepped.is_some() {
                    (self.on_gpu, self.on_cpu) = (stepped, OnceLock::new());
                }
                device.count_gpu_tick();
                return true;
            }
            Err(Unfinished::Stopped) => return true,
            Err(Unfinished::NeedsCpu) => self.cpu_ticks_left = TICKS_AFTER_NEEDING_CPU,
            Err(Unfinished::Failed(error)) => device.fail(error),
        }
        monitor.begin(self.count);
        false
    }

    /// On whichever device.
    pub fn heap_bytes(&self) -> usize {
        let turns = match (&self.on_gpu, self.on_cpu.get()) {
            (Some(OnGpu { flock, .. }), _) => flock.turn_bytes(),
            (None, on_cpu) => on_cpu.map_or(0, |it| it.turns.heap_bytes()),
        };
        self.count * size_of::<Agent>() + turns
    }
}

/// A copy of vehicles on the GPU shares their buffers, since no tick writes to those.
impl Clone for VehicleStore {
    fn clone(&self) -> Self {
        let on_gpu = self.on_gpu.as_ref().map(|it| OnGpu { flock: it.flock.snapshot(), ..*it });
        let on_cpu = if on_gpu.is_some() { OnceLock::new() } else { self.on_cpu.clone() };
        Self { on_cpu, on_gpu, ..*self }
    }

    /// Reuses this store's memory.
    fn clone_from(&mut self, source: &Self) {
        *self = match (self.on_cpu.take(), source.on_cpu.get()) {
            (Some(OnCpu { mut flock, .. }), Some(theirs)) if source.on_gpu.is_none() => {
                flock.clone_from(&theirs.flock);
                Self {
                    on_cpu: OnCpu { flock, turns: theirs.turns.clone() }.into(),
                    on_gpu: None,
                    ..*source
                }
            }
            _ => source.clone(),
        };
    }
}
