//! One step of a flock: the parallel pass from the old agents to the new.

use std::sync::atomic::{AtomicBool, Ordering};

use glam::Vec2;
use rayon::prelude::*;

use super::Flock;
use super::batch::Batch;
use super::index::Index;
use super::kernel::{FlockKernel, KernelConfig, Neighbourhood};
use crate::ai::lanes::JOB_SIZE;
use crate::ai::neighbours::grid::Grid;
use crate::ai::neighbours::keys::Keys;
use crate::ai::neighbours::layout::Layout;
use crate::neighbours::Neighbours;
use crate::random::hash;
use crate::{Agent, Error, Mixer};

/// Agents to a job that does very little with each.
const LIGHT_JOB_SIZE: usize = 16 * JOB_SIZE;

/// What a step would do to one agent. [`Flock::preview`] gives it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Preview {
    /// The agent as it is.
    pub before: Agent,
    /// The agent after the step, and after the rule of the edges.
    pub after: Agent,
    /// What it sees of the others, if the flock has rules.
    pub neighbourhood: Option<Neighbourhood>,
}

impl Flock {
    /// Moves every agent on by `dt` seconds, under a steady blend of the flock's rules.
    ///
    /// # Errors
    /// If `dt` is a bad number. Nothing then moves.
    pub fn step(&mut self, dt: f32) -> Result<(), Error> {
        self.step_steadily(dt, |_| {})
    }

    /// The same, with `steer` added to each agent's flocking. It is called in parallel, and a bad
    /// number from it counts as no steer.
    ///
    /// # Errors
    /// If `dt` is a bad number. Nothing then moves.
    pub fn step_with(
        &mut self,
        dt: f32,
        steer: impl Fn(&Agent, &Neighbours) -> Vec2 + Sync,
    ) -> Result<(), Error> {
        self.step_steadily(dt, |batch| {
            let (agents, neighbours) = (batch.agents(), batch.neighbours());
            for (sum, agent) in batch.steers().iter_mut().zip(agents) {
                *sum = Mixer::starting_from(*sum).with(steer(agent, neighbours), 1.0).steer();
            }
        })
    }

    fn step_steadily(
        &mut self,
        dt: f32,
        add_steers: impl Fn(&mut Batch) + Sync,
    ) -> Result<(), Error> {
        let motor = self.config.motor;
        let kernel = KernelConfig::new(&self.config, dt).map(|kernel| {
            let (rules, motor) = kernel.rules.steadied(&motor, dt);
            KernelConfig { rules, motor, ..kernel }
        });
        self.step_under(kernel, dt, self.sample_seed(), &mut Vec::new(), |batch, (): &mut ()| {
            add_steers(batch);
            if motor.min_speed > 0.0 {
                let agents = batch.agents();
                for (steer, agent) in batch.steers().iter_mut().zip(agents) {
                    *steer = agent.banked(*steer, &motor);
                }
            }
            batch.advance_tracked();
        })
    }

    /// It changes as the agents move. A count of steps would be lost by a flock that is saved as its
    /// agents.
    fn sample_seed(&self) -> u64 {
        let some = self.agents.iter().step_by(self.agents.len() / 8 + 1);
        let bits = |it: &Agent| it.position.to_array().map(|axis| u64::from(axis.to_bits()));
        some.map(bits).fold(0, |seed, [x, y]| hash([seed, x, y]))
    }

    /// The most general step: `job` is called in parallel, once for each [`Batch`] of agents. No
    /// job sees what another writes. `sample_seed` picks the sample that a crowded agent sees, and
    /// should change from step to step. The rules' weights are used as they are.
    ///
    /// # Errors
    /// If `dt` is a bad number. Nothing then moves.
    pub fn step_batches(
        &mut self,
        dt: f32,
        sample_seed: u64,
        job: impl Fn(&mut Batch) + Sync,
    ) -> Result<(), Error> {
        self.step_into(dt, sample_seed, &mut Vec::new(), |batch, (): &mut ()| job(batch))
    }

    /// The same, with an output for each job to write to.
    pub(crate) fn step_into<T: Default + Send>(
        &mut self,
        dt: f32,
        sample_seed: u64,
        outputs: &mut Vec<T>,
        job: impl Fn(&mut Batch, &mut T) + Sync,
    ) -> Result<(), Error> {
        self.step_under(KernelConfig::new(&self.config, dt), dt, sample_seed, outputs, job)
    }

    fn step_under<T: Default + Send>(
        &mut self,
        kernel: Option<KernelConfig>,
        dt: f32,
        sample_seed: u64,
        outputs: &mut Vec<T>,
        job: impl Fn(&mut Batch, &mut T) + Sync,
    ) -> Result<(), Error> {
        self.config.motor.check(dt)?;
        outputs.resize_with(self.agents.len().div_ceil(JOB_SIZE), T::default);
        self.index = Index::default();
        self.sampled = match kernel {
            Some(kernel) => self.step_sorted(kernel, sample_seed, outputs, job),
            None => self.step_unsorted(dt, outputs, job),
        };
        Ok(())
    }

    /// Shows what [`Self::step_batches`] would do to one agent, by calling `job` on a batch of that
    /// agent alone. Nothing moves. It is for debug views, and takes about a sixth of a step.
    ///
    /// # Errors
    /// If there is no such agent, or `dt` is a bad number.
    pub fn preview(
        &mut self,
        id: u32,
        dt: f32,
        sample_seed: u64,
        job: impl FnOnce(&mut Batch),
    ) -> Result<Preview, Error> {
        let Self { config, agents, scratch, .. } = self;
        config.motor.check(dt)?;
        let kernel = KernelConfig::new(config, dt);
        let (agents, grid) = match &kernel {
            Some(kernel) => {
                scratch.sort(agents, kernel);
                (&scratch.previous, Some(&scratch.grid))
            }
            None => (&*agents, None),
        };
        let slot = agents.par_iter().with_min_len(LIGHT_JOB_SIZE).position_any(|a| a.id == id);
        let slot = slot.ok_or(Error::NoSuchAgent(id))?;

        let neighbourhood = (kernel.zip(grid)).map(|(kernel, grid)| {
            FlockKernel::new(kernel, agents, grid, sample_seed).neighbourhood(slot)
        });
        let before = agents[slot];
        let steer = config.rules.zip(neighbourhood.as_ref()).map_or(Vec2::ZERO, |(rules, seen)| {
            rules.steers(&before, &seen.sums, &config.motor, dt).total()
        });
        let (neighbours, mut after) = (Neighbours::new(config.space, agents, grid), [before]);
        Batch::new(config, dt, &neighbours, &[before], &mut [steer], &mut after)
            .run(job, &AtomicBool::default());
        Ok(Preview { before, after: after[0], neighbourhood })
    }

    /// Returns how many agents saw only a sample.
    fn step_sorted<T: Send>(
        &mut self,
        kernel: KernelConfig,
        sample_seed: u64,
        outputs: &mut [T],
        job: impl Fn(&mut Batch, &mut T) + Sync,
    ) -> usize {
        let layout = self.scratch.sort(&self.agents, &kernel);
        let Self { config, agents, scratch: Scratch { previous, keys, grid }, .. } = self;
        let (config, dt, only_sorts) = (&*config, kernel.dt, kernel.only_sorts());
        let kernel = FlockKernel::new(kernel, previous, grid, sample_seed);
        let neighbours = Neighbours::new(config.space, previous, Some(grid));
        let is_cancelled = AtomicBool::default();
        let jobs = (
            agents.par_chunks_mut(JOB_SIZE),
            previous.par_chunks(JOB_SIZE),
            keys.blocks_mut(),
            outputs,
        );
        (jobs.into_par_iter().enumerate())
            .map(|(index, (new, old, keys, output))| {
                let (steers, mut sampled) = (&mut [Vec2::ZERO; JOB_SIZE][..old.len()], 0);
                if is_cancelled.load(Ordering::Relaxed) {
                    new.copy_from_slice(old);
                } else {
                    if !only_sorts {
                        sampled = kernel.steer(index * JOB_SIZE, steers);
                    }
                    Batch::new(config, dt, &neighbours, old, steers, new)
                        .run(|batch| job(batch, output), &is_cancelled);
                }
                keys.assign(new, &layout, config.simd);
                sampled
            })
            .sum()
    }

    fn step_unsorted<T: Send>(
        &mut self,
        dt: f32,
        outputs: &mut [T],
        job: impl Fn(&mut Batch, &mut T) + Sync,
    ) -> usize {
        let Self { config, agents, scratch, .. } = self;
        scratch.make_room(agents);
        scratch.keys.invalidate();
        std::mem::swap(agents, &mut scratch.previous);
        let neighbours = Neighbours::new(config.space, &scratch.previous, None);
        let jobs = agents.par_chunks_mut(JOB_SIZE).zip(scratch.previous.par_chunks(JOB_SIZE));
        let is_cancelled = AtomicBool::default();
        jobs.zip(outputs).for_each(|((new, old), output)| {
            if is_cancelled.load(Ordering::Relaxed) {
                return new.copy_from_slice(old);
            }
            let steers = &mut [Vec2::ZERO; JOB_SIZE][..old.len()];
            Batch::new(config, dt, &neighbours, old, steers, new)
                .run(|batch| job(batch, output), &is_cancelled);
        });
        0
    }
}

/// Memory that is kept from step to step, so that a step allocates nothing per agent.
#[derive(Default)]
pub(super) struct Scratch {
    /// The agents that the last step read.
    previous: Vec<Agent>,
    pub keys: Keys,
    grid: Grid,
}

impl Scratch {
    /// Allocates now, or the first step would be the slowest.
    pub fn with_room_for(agents: &[Agent]) -> Self {
        Self { previous: parallel_copy(agents), ..Self::default() }
    }

    fn make_room(&mut self, agents: &[Agent]) {
        if self.previous.is_empty() {
            self.previous = parallel_copy(agents);
        }
        self.previous.resize(agents.len(), Agent::default());
    }

    /// Copies `agents` into `previous`, in cell order.
    fn sort(&mut self, agents: &[Agent], kernel: &KernelConfig) -> Layout {
        let layout = Layout::new(&kernel.space, kernel.reach(), agents.len());
        self.make_room(agents);
        self.keys.assign(agents, &layout, kernel.simd);
        self.grid.sort(|it| agents[it], &self.keys, &layout, &mut self.previous);
        layout
    }
}

/// In parallel, because most of the time goes to faulting in new pages.
pub(super) fn parallel_copy(agents: &[Agent]) -> Vec<Agent> {
    agents.par_iter().with_min_len(LIGHT_JOB_SIZE).copied().collect()
}
