//! Agents in bulk: two buffers, and the parallel pass from one to the other.

use std::ops::Deref;

use glam::Vec2;
use rayon::prelude::*;

use super::grid::Grid;
use super::kernel::{Outlook, Survey};
use super::keys::Keys;
use super::layout::Layout;
use super::{Flock, JOB};
use crate::ai::Agent;
use crate::ai::random::hash;

/// Agents to a job that does next to nothing with each.
const LONG_JOB: usize = 16 * JOB;

/// Reads as a slice of agents. Their order changes as they move, so a slot is never an identity.
#[derive(Default)]
pub struct Population {
    agents: Vec<Agent>,
    /// Scratch: the state that the last update read.
    previous: Vec<Agent>,
    keys: Keys,
    grid: Grid,
}

impl Population {
    /// `agents` must have the ids from 0 up, in any order.
    pub fn new(agents: Vec<Agent>) -> Self {
        // Now, or the first tick would be the slowest.
        Self { previous: copy(&agents), agents, ..Self::default() }
    }

    /// Replaces every agent. `job(old, steers, new)` is given a run of old agents and the flock's
    /// steer for each (zero without a flock), and writes the new ones. Jobs run in parallel and
    /// none sees another's output, so the order of update shows nowhere.
    ///
    /// In a space that wraps, the agents must be inside it. Returns how many of them saw only a
    /// sample of their neighbours; `tick` picks that sample.
    pub fn update(
        &mut self,
        flock: Option<Flock>,
        tick: u64,
        job: impl Fn(&[Agent], &mut [Vec2], &mut [Agent]) + Sync,
    ) -> usize {
        let Some(flock) = flock else {
            let Self { agents, previous, keys, .. } = self;
            make_room(previous, agents);
            keys.forget();
            std::mem::swap(agents, previous);
            (agents.par_chunks_mut(JOB).zip(previous.par_chunks(JOB)))
                .for_each(|(new, old)| job(old, &mut [Vec2::ZERO; JOB][..old.len()], new));
            return 0;
        };
        let layout = self.sort(&flock);
        let Self { agents, previous, keys, grid } = self;
        let survey = Survey::new(flock, previous, grid, tick);
        let jobs = (agents.par_chunks_mut(JOB), previous.par_chunks(JOB), keys.blocks_mut());
        (jobs.into_par_iter().enumerate())
            .map(|(index, (new, old, keys))| {
                let steers = &mut [Vec2::ZERO; JOB][..old.len()];
                let sampled = survey.steer(index * JOB, steers);
                job(old, steers, new);
                keys.assign(new, &layout, flock.simd);
                sampled
            })
            .sum()
    }

    /// What the agent `id` will see of the others in the update of `tick`. Nobody moves.
    pub fn outlook(&mut self, id: u32, flock: Flock, tick: u64) -> Option<Outlook> {
        self.sort(&flock);
        let slot = self.previous.par_iter().with_min_len(LONG_JOB).position_any(|a| a.id == id)?;
        Some(Survey::new(flock, &self.previous, &self.grid, tick).outlook(slot))
    }

    /// Copies the agents into `previous`, in cell order.
    fn sort(&mut self, flock: &Flock) -> Layout {
        let Self { agents, previous, keys, grid } = self;
        let layout = Layout::new(&flock.space, flock.reach(), agents.len());
        make_room(previous, agents);
        keys.assign(agents, &layout, flock.simd);
        grid.sort(agents, keys, &layout, previous);
        layout
    }

    /// Each keeps its slot, so that sums keep their order. `new` must keep its id.
    pub fn replace_each(&mut self, new: impl Fn(&Agent) -> Agent) {
        self.keys.forget();
        self.agents.iter_mut().for_each(|agent| *agent = new(agent));
    }

    /// A fingerprint of every position and velocity. It is a sum of one hash for each agent, so
    /// the order that they are stored in does not matter.
    pub fn checksum(&self) -> u64 {
        let one = |&Agent { id, position, velocity, .. }: &Agent| {
            let [x, y, vx, vy] = [position.x, position.y, velocity.x, velocity.y].map(f32::to_bits);
            hash([id, x, y, vx, vy].map(u64::from))
        };
        self.agents.par_iter().map(one).reduce(|| 0, u64::wrapping_add)
    }

    pub fn find(&self, id: u32) -> Option<&Agent> {
        self.agents.par_iter().with_min_len(LONG_JOB).find_any(|agent| agent.id == id)
    }

    /// The agents in the order of their ids, through a table of slots built on the spot.
    pub fn by_id(&self) -> impl Iterator<Item = &Agent> {
        let mut slots = vec![0; self.agents.len()];
        for (slot, agent) in (0u32..).zip(&self.agents) {
            slots[agent.id as usize] = slot;
        }
        slots.into_iter().map(|slot| &self.agents[slot as usize])
    }
}

/// A copy has no scratch until it is first updated, which makes it less than half the size.
impl Clone for Population {
    fn clone(&self) -> Self {
        Self { agents: copy(&self.agents), ..Self::default() }
    }
}

/// In parallel, or one thread would wait for every new page.
fn copy(agents: &[Agent]) -> Vec<Agent> {
    agents.par_iter().with_min_len(LONG_JOB).copied().collect()
}

fn make_room(scratch: &mut Vec<Agent>, agents: &[Agent]) {
    if scratch.len() != agents.len() {
        *scratch = copy(agents);
    }
}

impl Deref for Population {
    type Target = [Agent];

    fn deref(&self) -> &[Agent] {
        &self.agents
    }
}
