//! Many agents, stepped in parallel.
//!
//! A step sorts the agents by cell, so that neighbours are runs of memory. A SIMD kernel then sums
//! those runs for eight agents at a time, and gives the same bits as
//! [`FlockRules::sums`](crate::behaviours::FlockRules::sums). Every agent reads the old state and
//! writes the new, so the order of update does not matter.

mod batch;
mod config;
mod index;
mod kernel;
mod moved;
mod plan;
mod step;
mod sums;
#[cfg(test)]
mod tests;

use std::fmt;

use glam::Vec2;
use rayon::prelude::*;

pub use batch::Batch;
pub use config::FlockConfig;
use index::Index;
pub use kernel::Neighbourhood;
pub use moved::Moved;
pub use plan::{CellAxis, SearchPlan};
pub use step::Preview;
use step::{Scratch, parallel_copy};

use super::error::{Error, check_count};
use crate::{Agent, Space};

/// A set of agents that flock, and that can be steered further.
///
/// Steps run on the current [`rayon`] pool. The agents change order as they move, so keep an
/// agent's id and not its index. Ids count up from 0 and are never used twice.
///
/// ```
/// use steerlab::behaviours::seek;
/// use steerlab::{Edges, Flock, FlockConfig, Space, Vec2};
///
/// let config = FlockConfig::new(Space::centred(Vec2::splat(1000.0), Edges::Bounce)?);
/// let mut flock = Flock::new(config)?;
/// for column in 0..100 {
///     flock.insert(Vec2::new(column as f32 * 5.0 - 250.0, -400.0), Vec2::ZERO)?;
/// }
///
/// let (roost, dt) = (Vec2::new(0.0, 300.0), 1.0 / 60.0);
/// for _ in 0..180 {
///     flock.step_with(dt, |bird, _| seek(bird, roost, &config.motor, dt))?;
/// }
///
/// let home = Vec::from_iter(flock.within(roost, 300.0).map(|bird| bird.id));
/// assert!(home.len() > 50);
/// assert!(flock.remove(home[0]).is_some() && flock.get(home[0]).is_none());
/// # Ok::<(), steerlab::Error>(())
/// ```
pub struct Flock {
    config: FlockConfig,
    /// Every one is in range, and is inside the space unless that is open.
    agents: Vec<Agent>,
    next_id: u32,
    sampled: usize,
    index: Index,
    scratch: Scratch,
}

impl Flock {
    /// A flock with no agents.
    ///
    /// # Errors
    /// If `config` has a bad number.
    pub fn new(config: FlockConfig) -> Result<Self, Error> {
        Self::from_fn(config, 0, |_| Agent::default())
    }

    /// A flock of `count` agents, made in parallel. `agent(id)` gets that id, whichever it sets.
    ///
    /// # Errors
    /// If `config` or an agent has a bad number, or `count` is above
    /// [`MAX_AGENTS`](crate::MAX_AGENTS).
    pub fn from_fn(
        config: FlockConfig,
        count: u32,
        agent: impl Fn(u32) -> Agent + Sync,
    ) -> Result<Self, Error> {
        config.check()?;
        check_count(count as usize)?;
        let mut agents: Vec<Agent> = (0..count).into_par_iter().map(&agent).collect();
        (agents.par_iter_mut().zip(0..count)).try_for_each(|(agent, id)| {
            validated(id, *agent, &config.space).map(|valid| *agent = valid)
        })?;
        let (index, scratch) = (Index::default(), Scratch::with_room_for(&agents));
        Ok(Self { config, agents, next_id: count, sampled: 0, index, scratch })
    }

    /// A flock of these agents, with their own ids and in this order. Given the [agents](Self::agents)
    /// of another flock, it steps to the same bits as that does.
    ///
    /// # Errors
    /// As for [`Self::from_fn`], or if two agents have one id, or one has `u32::MAX`.
    pub fn from_agents(config: FlockConfig, mut agents: Vec<Agent>) -> Result<Self, Error> {
        config.check()?;
        check_count(agents.len())?;
        let last_id = agents.iter().map(|agent| agent.id).max();
        let next_id =
            last_id.map_or(Some(0), |id| id.checked_add(1)).ok_or(Error::TooManyAgents)?;
        let mut is_taken = vec![0_u64; next_id.div_ceil(64) as usize];
        for agent in &mut agents {
            let (word, bit) = (&mut is_taken[agent.id as usize / 64], 1 << (agent.id % 64));
            if std::mem::replace(word, *word | bit) & bit != 0 {
                return Err(Error::RepeatedId(agent.id));
            }
            *agent = validated(agent.id, *agent, &config.space)?;
        }
        let (index, scratch) = Default::default();
        Ok(Self { config, agents, next_id, sampled: 0, index, scratch })
    }

    /// How its agents move.
    #[inline]
    pub fn config(&self) -> &FlockConfig {
        &self.config
    }

    /// Changes how its agents move. Any that are outside a new space are moved in.
    ///
    /// # Errors
    /// If `config` has a bad number.
    pub fn set_config(&mut self, config: FlockConfig) -> Result<(), Error> {
        config.check()?;
        let before = std::mem::replace(&mut self.config, config);
        if before.space == config.space { Ok(()) } else { self.update_all(|_| {}) }
    }

    /// Every agent, in an order that any step may change.
    #[inline]
    pub fn agents(&self) -> &[Agent] {
        &self.agents
    }

    /// How many agents it has.
    #[inline]
    pub fn len(&self) -> usize {
        self.agents.len()
    }

    /// Whether it has no agents.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.agents.is_empty()
    }

    /// How many agents saw only a sample of their neighbours in the last step. See
    /// [`FlockConfig::max_candidates`].
    pub fn sampled(&self) -> usize {
        self.sampled
    }

    /// Adds an agent, and returns its id. A position outside a space that is not open is moved in.
    ///
    /// # Errors
    /// If a number is bad, or the flock is full.
    pub fn insert(&mut self, position: Vec2, velocity: Vec2) -> Result<u32, Error> {
        let id = self.next_id;
        self.put(Agent::new(id, position, velocity)).map(|()| id)
    }

    /// Adds an agent with its own id, which must be free.
    pub(crate) fn put(&mut self, agent: Agent) -> Result<(), Error> {
        let (id, agent) = (agent.id, validated(agent.id, agent, &self.config.space)?);
        check_count(self.agents.len() + 1)?;
        self.next_id = self.next_id.max(id.checked_add(1).ok_or(Error::TooManyAgents)?);
        self.index.set_slot(id, Some(self.agents.len()));
        self.agents.push(agent);
        self.note_change(id);
        Ok(())
    }

    /// Takes an agent out and returns it, if there is one with this id.
    pub fn remove(&mut self, id: u32) -> Option<Agent> {
        let slot = self.index.slot(id, &self.agents)?;
        let agent = self.agents.swap_remove(slot);
        self.index.set_slot(id, None);
        if let Some(swapped) = self.agents.get(slot) {
            self.index.set_slot(swapped.id, Some(slot));
        }
        self.note_change(id);
        Some(agent)
    }

    /// The agent with this id. The first look-up after a step builds a table of all ids, and the
    /// rest take constant time.
    pub fn get(&self, id: u32) -> Option<&Agent> {
        self.index.slot(id, &self.agents).map(|slot| &self.agents[slot])
    }

    /// The agents nearer than `radius` to `centre`, across the seam if the space wraps. A bad
    /// number finds none. The first search after a step sorts a copy of the agents into cells.
    pub fn within(&self, centre: Vec2, radius: f32) -> impl Iterator<Item = &Agent> + use<'_> {
        self.index.within(&self.agents, self.config.space, centre, radius)
    }

    /// Changes one agent between steps, as to teleport it. It keeps its id.
    ///
    /// # Errors
    /// If there is no such agent, or `change` gives it a bad number. It is then left as it was.
    pub fn update(&mut self, id: u32, change: impl FnOnce(&mut Agent)) -> Result<(), Error> {
        let slot = self.index.slot(id, &self.agents).ok_or(Error::NoSuchAgent(id))?;
        update_agent(&mut self.agents[slot], &self.config.space, change)?;
        self.note_change(id);
        Ok(())
    }

    /// [`Self::update`] for every agent, in the order of [`Self::agents`].
    ///
    /// # Errors
    /// The first, if `change` gives any agent a bad number. The other agents are still changed.
    pub fn update_all(&mut self, mut change: impl FnMut(&mut Agent)) -> Result<(), Error> {
        self.index.forget_positions();
        self.scratch.keys.invalidate();
        let mut result = Ok(());
        for agent in &mut self.agents {
            result = result.and(update_agent(agent, &self.config.space, &mut change));
        }
        result
    }

    fn note_change(&mut self, id: u32) {
        self.index.note_change(id);
        self.scratch.keys.invalidate();
    }
}

/// `agent` as a flock may hold it.
fn validated(id: u32, agent: Agent, space: &Space) -> Result<Agent, Error> {
    agent.check()?;
    Ok(Agent { id, position: space.place(agent.position), ..agent })
}

fn update_agent(
    agent: &mut Agent,
    space: &Space,
    change: impl FnOnce(&mut Agent),
) -> Result<(), Error> {
    let mut changed = *agent;
    change(&mut changed);
    *agent = validated(agent.id, changed, space)?;
    Ok(())
}

/// A copy has no scratch memory until it is first stepped, so it is less than half the size.
impl Clone for Flock {
    fn clone(&self) -> Self {
        let (index, scratch) = Default::default();
        Self { agents: parallel_copy(&self.agents), index, scratch, ..*self }
    }

    /// Reuses this flock's memory.
    fn clone_from(&mut self, source: &Self) {
        let mut agents = std::mem::take(&mut self.agents);
        agents.clone_from(&source.agents);
        let (index, scratch) = Default::default();
        *self = Self { agents, index, scratch, ..*source };
    }
}

impl fmt::Debug for Flock {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = f.debug_struct("Flock");
        fields.field("len", &self.len()).field("config", &self.config).finish_non_exhaustive()
    }
}

#[cfg(feature = "serde")]
saved_as!(Flock, (FlockConfig, Vec<Agent>, u32), |it| (&it.config, &it.agents, it.next_id), |(
    config,
    agents,
    next_id,
)| {
    Flock::from_agents(config, agents).map(|it| Flock { next_id: next_id.max(it.next_id), ..it })
});
