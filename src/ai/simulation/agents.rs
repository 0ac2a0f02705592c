//! Adding, finding, changing and removing a simulation's agents.

use std::collections::BTreeSet;

use glam::Vec2;

use super::Simulation;
use super::blend::Blend;
use super::context::OwnLimits;
use super::ids::{AgentId, KindId, Who};
use super::population::{CrowdMemory, Population, Roster};
use super::scatter::{Scatter, first_agent};
use super::settings::{AMOUNT, COORDINATE, InRange, POSITIVE};
use crate::ai::error::check_count;
use crate::behaviours::Mover;
use crate::{Agent, Error, Flock};

impl Simulation {
    /// Adds an agent at rest. A position outside a space that is not open is moved in.
    ///
    /// # Errors
    /// If there is no such kind, a number is bad, or the simulation is full.
    pub fn spawn(&mut self, kind: KindId, position: impl Into<Vec2>) -> Result<AgentId, Error> {
        self.spawn_moving(kind, position, Vec2::ZERO)
    }

    /// The same, with a velocity.
    ///
    /// # Errors
    /// As for [`Self::spawn`].
    pub fn spawn_moving(
        &mut self,
        kind: KindId,
        position: impl Into<Vec2>,
        velocity: impl Into<Vec2>,
    ) -> Result<AgentId, Error> {
        let (seed, index) = (Self::seed_of(self.seed, kind.index()), self.next_index(kind)?);
        self.add(
            kind,
            first_agent([seed, self.step_count], index, |_| (position.into(), velocity.into())),
        )
    }

    /// Adds `count` agents at random. [`Self::agents_of`] has their ids.
    ///
    /// # Errors
    /// As for [`Self::spawn`]. None are then added.
    pub fn scatter(&mut self, kind: KindId, count: u32, scatter: Scatter) -> Result<(), Error> {
        scatter.check()?;
        check_count(self.number_count() as usize + count as usize)?;
        let (seed, world) = (Self::seed_of(self.seed, kind.index()), self.world().clone());
        let Population { flock, roster, .. } = self.population(kind)?;
        let (settings, step) = (roster.kind.clone(), self.step_count);
        let agent =
            |index, nth| scatter.agent(&settings, &world, [seed, step], index, (nth, count));
        let opposite = |nth| scatter.opposite(world.space(), (nth, count));
        if roster.numbers.len() > 0 {
            return (0..count).try_for_each(|nth| {
                let id = self.add(kind, agent(self.next_index(kind)?, nth))?;
                opposite(nth).map_or(Ok(()), |target| self.set_target(id, target))
            });
        }
        let (flock, first) =
            (Flock::from_fn(*flock.config(), count, |it| agent(it, it))?, self.number_count());
        self.has_sensed = false;
        let population = self.population_mut(kind)?;
        population.flock = flock;
        population.roster.numbers.extend(first, count);
        population.roster.join(0, 0, count);
        population.roster.targets.0.extend((0..count).map_while(opposite).map(Some));
        Ok(())
    }

    /// Takes an agent out, and returns it.
    ///
    /// # Errors
    /// If there is no such agent.
    pub fn remove(&mut self, id: AgentId) -> Result<Agent, Error> {
        let (Population { flock, roster, .. }, index) = (self.owner_mut(id)?, id.index);
        let agent = flock.remove(index).ok_or(Error::NoSuchAgent(index))?;
        roster.leave_team(index);
        roster.set_target(index, None);
        roster.limits.set(index, OwnLimits::default());
        roster.motions.set(index, Mover::default());
        roster.generations.set(index, id.generation.wrapping_add(1));
        roster.free.push(index);
        let number = roster.numbers.get(index);
        self.memories.set(number, CrowdMemory::default());
        self.stances.set(number, Default::default());
        self.navigation.forget(number);
        self.deciding.forget(id);
        Ok(agent)
    }

    /// How many agents it has, of all kinds.
    pub fn len(&self) -> usize {
        self.populations.iter().map(|it| it.roster.len() as usize).sum()
    }

    /// Whether it has no agents.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// An agent's position, velocity and heading, if there is such an agent.
    pub fn agent(&self, id: AgentId) -> Option<&Agent> {
        self.owner(id).ok()?.flock.get(id.index)
    }

    /// The agent that now has this [index](AgentId::index), if one has.
    pub fn id(&self, kind: KindId, index: u32) -> Option<AgentId> {
        self.population(kind).ok()?.roster.id(kind, index)
    }

    /// Every agent, in an order that any step may change.
    pub fn agents(&self) -> impl Iterator<Item = (AgentId, &Agent)> {
        self.kind_ids().flat_map(|kind| self.agents_of(kind))
    }

    /// The same, of one kind.
    pub fn agents_of(&self, kind: KindId) -> impl Iterator<Item = (AgentId, &Agent)> {
        self.with_ids(kind, self.flock(kind).into_iter().flat_map(Flock::agents))
    }

    /// The agents nearer than `radius` to `centre`. A bad number finds none.
    pub fn within(
        &self,
        centre: impl Into<Vec2>,
        radius: f32,
    ) -> impl Iterator<Item = (AgentId, &Agent)> {
        let (centre, flocks) = (centre.into(), self.populations.iter().map(|it| &it.flock));
        let near = move |(kind, flock)| self.with_ids(kind, Flock::within(flock, centre, radius));
        self.kind_ids().zip(flocks).flat_map(near)
    }

    /// A kind's agents as one slice, and more ways to search them.
    pub fn flock(&self, kind: KindId) -> Option<&Flock> {
        Some(&self.population(kind).ok()?.flock)
    }

    /// Changes an agent between steps, as to teleport it or knock it back.
    ///
    /// # Errors
    /// If there is no such agent, or `change` gives it a bad number. It is then left as it was.
    pub fn update(&mut self, id: AgentId, change: impl FnOnce(&mut Agent)) -> Result<(), Error> {
        self.owner_mut(id)?.flock.update(id.index, change)
    }

    /// Gives a kind, an agent or a list of agents a blend. A behaviour that they already had keeps
    /// its state, so it is cheap to give the same order again.
    ///
    /// A list that is given [`Leader`](super::Leader) or [`Formation`](super::Formation) makes a
    /// line or a formation of its own within each kind, led by its first agent. An agent that has
    /// [rules](Self::set_rules) heeds only those.
    ///
    /// # Errors
    /// If the blend has a bad number, or there is no such agent or kind. Nothing then changes.
    pub fn steer(&mut self, who: impl Into<Who>, blend: impl Into<Blend>) -> Result<(), Error> {
        let blend = blend.into();
        let mut agents = match who.into() {
            Who::Agents(agents) => agents,
            Who::Kind(kind) => {
                self.check_blend(&blend, kind)?;
                self.has_sensed = false;
                self.populations[kind.index()].roster.teams[0].blend.replace(blend);
                self.deciding.of_mut(kind).into_iter().for_each(|it| it.is_stale = true);
                return Ok(());
            }
        };
        let mut seen = BTreeSet::new();
        agents.retain(|&id| seen.insert(id));
        agents.sort_by_key(|id| id.kind);
        let by_kind = || agents.chunk_by(|a, b| a.kind == b.kind);
        agents.iter().try_for_each(|&id| self.owner(id).map(drop))?;
        by_kind().try_for_each(|agents| self.check_blend(&blend, agents[0].kind))?;
        for agents in by_kind() {
            let indexes = Vec::from_iter(agents.iter().map(|id| id.index));
            let team = self.owner_mut(agents[0])?.roster.team_for(&blend, &indexes);
            agents.iter().try_for_each(|&id| self.move_to_team(id, team))?;
        }
        Ok(())
    }

    /// Gives an agent its kind's blend again.
    ///
    /// # Errors
    /// If there is no such agent.
    pub fn clear_blend(&mut self, id: AgentId) -> Result<(), Error> {
        self.move_to_team(id, 0)
    }

    /// The blend that an agent has, with the state of its behaviours.
    pub fn blend(&self, id: AgentId) -> Option<&Blend> {
        let Roster { teams, team_of, .. } = &self.owner(id).ok()?.roster;
        Some(&teams[team_of.get(id.index) as usize].blend)
    }

    /// Sets the point that a kind, an agent or a list of agents steers by.
    ///
    /// # Errors
    /// If a number is bad, or there is no such agent or kind. Nothing then changes.
    pub fn set_target(&mut self, who: impl Into<Who>, point: impl Into<Vec2>) -> Result<(), Error> {
        let point = point.into();
        point.check_in("a target", &COORDINATE)?;
        let point = self.level.space().place(point);
        match who.into() {
            Who::Kind(kind) => self.set_moving_target(kind, Mover::new(point, Vec2::ZERO)),
            Who::Agents(agents) => {
                agents.iter().try_for_each(|&id| self.owner(id).map(drop))?;
                for id in agents {
                    self.populations[id.kind.index()].roster.set_target(id.index, Some(point));
                }
                Ok(())
            }
        }
    }

    /// Gives a kind a target whose course can be foreseen, such as the player. Set it in each step.
    ///
    /// # Errors
    /// If a number is bad, or there is no such kind.
    pub fn set_moving_target(
        &mut self,
        kind: KindId,
        target: impl Into<Mover>,
    ) -> Result<(), Error> {
        let target = target.into();
        target.check()?;
        let position = self.level.space().place(target.position);
        self.population_mut(kind)?.roster.target = Some(Mover { position, ..target });
        Ok(())
    }

    /// Gives an agent its kind's target again.
    ///
    /// # Errors
    /// If there is no such agent.
    pub fn clear_target(&mut self, id: AgentId) -> Result<(), Error> {
        self.owner_mut(id).map(|it| it.roster.set_target(id.index, None))
    }

    /// Gives an agent a top speed of its own. Its automatic settings follow.
    ///
    /// # Errors
    /// If there is no such agent, or the number is bad.
    pub fn set_max_speed(&mut self, id: AgentId, max_speed: f32) -> Result<(), Error> {
        max_speed.check_in("max_speed", &POSITIVE)?;
        let Roster { limits, kind, .. } = &mut self.owner_mut(id)?.roster;
        let max_speed = Some(max_speed).filter(|&it| it != kind.max_speed);
        limits.set(id.index, OwnLimits { max_speed, ..limits.get(id.index) });
        Ok(())
    }

    /// Gives an agent a radius of its own. Its automatic settings follow.
    ///
    /// # Errors
    /// If there is no such agent, or the number is bad.
    pub fn set_radius(&mut self, id: AgentId, radius: f32) -> Result<(), Error> {
        radius.check_in("radius", &AMOUNT)?;
        let Roster { limits, kind, .. } = &mut self.owner_mut(id)?.roster;
        let radius = Some(radius).filter(|&it| it != kind.radius);
        limits.set(id.index, OwnLimits { radius, ..limits.get(id.index) });
        Ok(())
    }

    pub(super) fn kind_ids(&self) -> impl Iterator<Item = KindId> + use<> {
        (0..self.populations.len() as u32).map(KindId)
    }

    pub(super) fn number_count(&self) -> u32 {
        self.populations.iter().map(|it| it.roster.numbers.len()).sum()
    }

    pub(super) fn owner(&self, id: AgentId) -> Result<&Population, Error> {
        let population = self.population(id.kind).ok();
        population
            .filter(|it| it.roster.id(id.kind, id.index) == Some(id))
            .ok_or(Error::NoSuchAgent(id.index))
    }

    pub(super) fn check_blend(&self, blend: &Blend, kind: KindId) -> Result<(), Error> {
        let scale = self.population(kind)?.roster.kind.scale();
        blend.check()?;
        let mut others = blend
            .parts
            .iter()
            .filter_map(|(it, _)| it.behaviour()?.traits(&scale).other)
            .filter(|it| it.aim_slot().is_none());
        others.try_for_each(|it| {
            if it == kind { Err(Error::OwnKind) } else { self.population(it).map(drop) }
        })
    }

    fn owner_mut(&mut self, id: AgentId) -> Result<&mut Population, Error> {
        self.owner(id)?;
        self.has_sensed = false;
        self.population_mut(id.kind)
    }

    fn with_ids<'a>(
        &self,
        kind: KindId,
        agents: impl Iterator<Item = &'a Agent>,
    ) -> impl Iterator<Item = (AgentId, &'a Agent)> {
        agents.filter_map(move |agent| Some((self.id(kind, agent.id)?, agent)))
    }

    fn next_index(&self, kind: KindId) -> Result<u32, Error> {
        let Roster { free, numbers, .. } = &self.population(kind)?.roster;
        Ok(free.last().copied().unwrap_or(numbers.len()))
    }

    /// `agent` must have the [next index](Self::next_index).
    fn add(&mut self, kind: KindId, agent: Agent) -> Result<AgentId, Error> {
        let (number, index) = (self.number_count(), agent.id);
        check_count(number as usize + 1)?;
        self.has_sensed = false;
        let Population { flock, roster, .. } = self.population_mut(kind)?;
        flock.put(agent)?;
        match roster.free.pop() {
            Some(_) => roster.generations.set(index, roster.generations.get(index).wrapping_add(1)),
            None => roster.numbers.extend(number, 1),
        }
        roster.join(0, index, 1);
        Ok(AgentId { kind, index, generation: roster.generations.get(index) })
    }

    fn move_to_team(&mut self, id: AgentId, team: u32) -> Result<(), Error> {
        let roster = &mut self.owner_mut(id)?.roster;
        if roster.team_of.get(id.index) != team {
            roster.leave_team(id.index);
            roster.join(team, id.index, 1);
            let number = roster.numbers.get(id.index);
            self.memories.set(number, CrowdMemory::default());
        }
        Ok(())
    }
}
