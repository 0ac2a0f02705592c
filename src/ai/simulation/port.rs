//! What a port of the step needs, such as the program's to the GPU. It calls
//! [`Simulation::begin_step`], reads the [`Plan`], and moves the agents itself.

use super::Simulation;
use super::ids::KindId;
use super::plan::{Plan, Plans};
use super::population::Population;
use crate::{Agent, Error, Flock, FlockConfig};

impl Simulation {
    /// What a step does to those agents of a kind that have no blend or limits of their own. Call
    /// [`Self::refresh`] or [`Self::begin_step`] first.
    pub fn plan(&self, kind: KindId) -> Option<Plan<'_>> {
        let roster = &self.population(kind).ok()?.roster;
        Some(Plan::new(roster, roster.usual_key(0), self.surroundings(kind.index())))
    }

    /// What the flock's kernel does to a kind in a step. The same holds as for [`Self::plan`].
    pub fn flock_config(&self, kind: KindId) -> Option<FlockConfig> {
        let roster = &self.population(kind).ok()?.roster;
        Some(Plans::new(roster, self.surroundings(kind.index())).flock_config())
    }

    /// By index, the sideways part of each agent's last steer. It is empty unless turns are smoothed.
    pub fn turns(&self, kind: KindId) -> &[f32] {
        self.population(kind).map_or(&[], |it| &it.roster.turns.0)
    }

    /// Replaces a kind's agents and their [turns](Self::turns) by those that a port has moved. While
    /// a port holds the agents, it need give only the first. It must give all before a step here.
    ///
    /// # Errors
    /// If there is no such kind or agent, one is repeated, or one has a bad number.
    pub fn replace_agents(
        &mut self,
        kind: KindId,
        agents: Vec<Agent>,
        turns: Vec<f32>,
    ) -> Result<(), Error> {
        let Population { flock, roster, .. } = self.population_mut(kind)?;
        if let Some(stranger) = agents.iter().find(|it| roster.id(kind, it.id).is_none()) {
            return Err(Error::NoSuchAgent(stranger.id));
        }
        (*flock, roster.turns.0) = (Flock::from_agents(*flock.config(), agents)?, turns);
        self.has_sensed = false;
        Ok(())
    }

    /// Sets the count of steps, which keys the random numbers.
    pub fn set_step_count(&mut self, count: u64) {
        self.step_count = count;
    }
}
