//! Sending agents, and asking how they are getting on.

use glam::Vec2;

use super::Simulation;
use super::behaviours::Navigate;
use super::events::Event;
use super::ids::{AgentId, KindId, Who};
use super::population::{Population, Roster};
use crate::ai::navigation::{Clock, Navigation, State, Traveller, places_outside};
use crate::ai::right_of_way::Reason;
use crate::neighbours::Body;
use crate::{Agent, Error};

/// How one agent is getting on. [`Simulation::progress`] gives it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// As [`Simulation::state`] gives it.
    pub state: State,
    /// The bends that it has still to go round, and then where it will end. It is empty at rest.
    pub route: Vec<Vec2>,
    /// The agent that now holds it up, and why.
    pub waits_for: Option<(AgentId, Reason)>,
    /// The agent for whose sake it is making way. That may be further off than the one beside it.
    pub makes_way_for: Option<AgentId>,
}

impl Simulation {
    /// Sends a kind, an agent or a list of agents to a point. Each finds a route for its own size,
    /// keeps out of the others' way, and comes to rest. It is [`Self::set_target`], with [`Navigate`]
    /// as the blend of any that lacks it.
    ///
    /// ```
    /// use steerlab::simulation::{Event, Shape, State};
    /// use steerlab::{Edges, Kind, Simulation, Space};
    ///
    /// let mut sim = Simulation::new(Space::centred([40.0, 40.0], Edges::Bounce)?);
    /// sim.add_shape(Shape::wall([0.0, -20.0], [0.0, 10.0]))?;
    /// let soldiers = sim.add_kind(Kind::new(0.4, 5.0))?;
    /// let scout = sim.spawn(soldiers, [-10.0, 0.0])?;
    /// sim.send(scout, [10.0, 0.0])?;
    /// while !sim.step(1.0 / 60.0)?.contains(&Event::Arrived(scout)) {}
    /// assert_eq!(sim.state(scout), Some(State::Arrived));
    /// assert_eq!(sim.within([10.0, 0.0], 0.1).count(), 1);
    /// # Ok::<(), steerlab::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a number is bad, or there is no such agent or kind. Nothing then changes.
    pub fn send(&mut self, who: impl Into<Who>, point: impl Into<Vec2>) -> Result<(), Error> {
        let who = who.into();
        self.set_target(who.clone(), point)?;
        let lacks =
            |blend: &super::Blend| blend.get::<Navigate>().is_none_or(|it| it.other.is_some());
        match who {
            Who::Kind(kind) if !lacks(&self.population(kind)?.roster.teams[0].blend) => Ok(()),
            Who::Kind(kind) => self.steer(kind, Navigate::default()),
            Who::Agents(mut agents) => {
                agents.retain(|&id| self.blend(id).is_some_and(lacks));
                self.steer(&agents, Navigate::default())
            }
        }
    }

    /// `None` for an agent that does not navigate. One with a new order is moving, until a step
    /// finds otherwise.
    pub fn state(&self, id: AgentId) -> Option<State> {
        let roster = &self.owner(id).ok()?.roster;
        let blend = &roster.teams[roster.team_of.get(id.index) as usize].blend;
        let journey = self.navigation.journey(roster.numbers.get(id.index));
        let Some(navigate) = blend.navigates() else {
            return journey.filter(|_| blend.parts.is_empty()).map(|_| State::Arrived);
        };
        // Only an order of its own is new. Any other target may move in every step.
        let (own, goal) = (roster.targets.get(id.index), roster.goal(id.index, navigate));
        let is_near = |old: Option<Vec2>| {
            old.zip(goal)
                .is_some_and(|(old, new)| own.is_none() && old.distance(new) < roster.kind.radius)
        };
        Some(match journey {
            _ if goal.is_none() => State::Arrived,
            Some(it) if it.goal == goal || is_near(it.goal) => it.state(),
            _ => State::Moving,
        })
    }

    /// The same, with its route and with whom it waits for.
    pub fn progress(&self, id: AgentId) -> Option<Progress> {
        let (state, position) = (self.state(id)?, self.agent(id)?.position);
        let number = self.owner(id).ok()?.roster.numbers.get(id.index);
        let (journey, stance) = (self.navigation.journey(number), self.stances.get(number));
        let barred = journey.and_then(|it| Some((it.barred_by()?, Reason::WillNotMove)));
        let waits_for = barred
            .or(stance.waits_for.filter(|_| matches!(state, State::Waiting | State::Blocked)));
        Some(Progress {
            state,
            route: journey.iter().flat_map(|it| it.bends_now(position, self.world())).collect(),
            waits_for: waits_for
                .and_then(|(number, reason)| Some((self.id_of_number(number)?, reason))),
            makes_way_for: stance.request.and_then(|it| self.id_of_number(it.origin)),
        })
    }

    pub(super) fn id_of_number(&self, number: u32) -> Option<AgentId> {
        let mut kinds = self.kind_ids().zip(self.populations.iter().map(|it| &it.roster));
        kinds.find_map(|(kind, it): (KindId, &Roster)| it.id(kind, it.numbers.position(number)?))
    }

    pub(super) fn has_navigators(&self) -> bool {
        let mut teams = self.populations.iter().flat_map(|it| it.roster.teams_in_use());
        teams.any(|(_, it)| it.blend.navigates().is_some())
    }

    /// Puts each agent of the crowd that a new solid has landed on outside it. Returns whether any was.
    pub(super) fn evict(&mut self) -> Result<bool, Error> {
        let (changes, world) = (self.navigation.changes(), self.level.world());
        let Some(crowd) = &self.crowd.0 else {
            return Ok(false);
        };
        let is_buried = |it: &&Body| {
            changes.any(|solid| solid.gap(it.position) < it.radius, |_| false)
                && self.navigation.journey(it.id).is_some()
                && world.touches(it.position, it.radius)
        };
        let mut buried = Vec::from_iter(crowd.bodies().iter().filter(is_buried).copied());
        // The largest first, while there is room.
        buried.sort_by(|a, b| b.radius.total_cmp(&a.radius).then(a.id.cmp(&b.id)));
        for (body, position) in buried.iter().zip(places_outside(&buried, crowd, world)) {
            let Some(id) = self
                .id_of_number(body.id)
                .filter(|it| self.populations[it.kind.index()].roster.kind.collides)
            else {
                continue;
            };
            let moved = |it: &mut Agent| (it.position, it.velocity) = (position, Vec2::ZERO);
            self.populations[id.kind.index()].flock.update(id.index, moved)?;
            self.navigation.displace(
                body.id,
                position,
                Clock { step: self.step_count, dt: self.dt },
            );
        }
        Ok(!buried.is_empty())
    }

    /// Brings every journey up to date, and notes the events.
    pub(super) fn navigate(&mut self, has_navigators: bool) -> Result<(), Error> {
        if !has_navigators {
            self.navigation = Navigation::default();
            return Ok(());
        }
        let (count, travellers) = (self.number_count() as usize, &mut self.travellers.0);
        travellers.clear();
        travellers.resize(count, None);
        for Population { flock, roster, .. } in &self.populations {
            let roles = roster.teams.iter().map(|it| {
                (it.blend.navigates(), it.blend.crowd_role(true), it.blend.parts.is_empty())
            });
            let roles = Vec::from_iter(roles);
            for agent in flock.agents() {
                let (navigate, role, is_idle) = roles[roster.team_of.get(agent.id) as usize];
                let limits = roster.limits.get(agent.id);
                let max_speed = limits.max_speed.unwrap_or(roster.kind.max_speed);
                travellers[roster.numbers.get(agent.id) as usize] = Some(Traveller {
                    position: agent.position,
                    is_still: agent.velocity == Vec2::ZERO,
                    radius: super::context::body(
                        limits.radius.unwrap_or(roster.kind.radius),
                        max_speed,
                    ),
                    max_speed,
                    goal: navigate.and_then(|it| roster.goal(agent.id, it)),
                    navigates: navigate.is_some() || is_idle,
                    holds: roster.kind.holds || !role.gives_way,
                });
            }
        }
        let (clock, mut changed) = (Clock { step: self.step_count, dt: self.dt }, Vec::new());
        self.stances.resize(count);
        self.navigation.update(
            travellers,
            &self.stances.0,
            &self.level,
            clock,
            |number, state| changed.push((number, state)),
        )?;
        let events = changed
            .into_iter()
            .filter_map(|(number, state)| Some(Event::of_state(self.id_of_number(number)?, state)));
        let events = Vec::from_iter(events);
        self.events.0.extend(events);
        Ok(())
    }
}

impl Roster {
    fn goal(&self, index: u32, navigate: &Navigate) -> Option<Vec2> {
        match navigate.other {
            Some(_) => Some(self.nearest_of(navigate.other).get(index as usize)?.position),
            None => self.targets.get(index).or(self.target.map(|it| it.position)),
        }
    }
}
