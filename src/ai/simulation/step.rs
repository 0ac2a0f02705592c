//! One step of a whole simulation. Every kind reads the old state before any writes the new.

use std::collections::HashMap;
use std::ops::ControlFlow;

use glam::Vec2;

use super::Simulation;
use super::behaviours::{Arrive, Spots};
use super::columns::Column;
use super::context::{Context, Ring};
use super::events::Event;
use super::ids::KindId;
use super::plan::{Plan, Plans, Surroundings};
use super::population::{CrowdMemory, Output, Population, Roster, Team};
use super::settings::InRange;
use crate::ai::lanes::JOB_SIZE;
use crate::ai::right_of_way::{Stance, Standing};
use crate::behaviours::Mover;
use crate::neighbours::{Body, Crowd, KdTree};
use crate::{Agent, Error};

/// A shorter step moves nothing, since a speed could not be measured over it.
const MIN_SECONDS: f32 = 1e-6;
const MAX_SECONDS: f32 = 1000.0;

impl Simulation {
    /// Moves every agent on by `dt` seconds, and returns what has happened. A step of 0 does nothing.
    ///
    /// # Errors
    /// If `dt` is a bad number, and nothing then moves. Or if a game's behaviour desires a bad
    /// velocity: the step is then done without that desire.
    pub fn step(&mut self, dt: f32) -> Result<Vec<Event>, Error> {
        if (0.0..MIN_SECONDS).contains(&dt) {
            return Ok(Vec::new());
        }
        let is_parallel = self.len() > JOB_SIZE;
        let mut step = || {
            self.begin_step(dt)?;
            self.finish_step(&|_| ControlFlow::Continue(()))
        };
        // From outside the pool, each of its many parallel parts would have to wake a thread.
        if is_parallel { rayon::scope(|_| step()) } else { step() }
    }

    /// The first half of [`Self::step`], for a port of the second: the agents sense and decide,
    /// and the behaviours [prepare](super::Behaviour::prepare).
    ///
    /// # Errors
    /// If `dt` is a bad number.
    pub fn begin_step(&mut self, dt: f32) -> Result<(), Error> {
        dt.check_in("dt", &(MIN_SECONDS..=MAX_SECONDS))?;
        self.dt = dt;
        self.refresh()?;
        self.events.0.clear();
        if self.deciding.is_on() {
            self.decide()?;
            self.share_out_spots();
        }
        let navigates = self.has_navigators();
        self.has_ranks = self.populations.iter().any(|it| it.roster.kind.is_ranked());
        self.gather_crowd(navigates)?;
        self.navigate(navigates)?;
        self.for_each_population(Population::prepare)
    }

    /// The second half, in which they are steered and move. `progress` is told of each batch of
    /// agents that is done. If it breaks, those that are left stay where they are.
    ///
    /// # Errors
    /// If a game's behaviour desires a bad velocity.
    pub fn finish_step(
        &mut self,
        progress: &(dyn Fn(usize) -> ControlFlow<()> + Sync),
    ) -> Result<Vec<Event>, Error> {
        self.for_each_population(|it, kind, around| it.advance(kind, around, false, progress))?;
        let outputs = self.populations.iter().flat_map(|it| &it.outputs);
        self.memories.write(outputs.clone().map(|it| &it.memories[..]));
        let count = self.memories.0.len();
        publish(&mut self.stances, count, outputs.clone());
        self.step_count = self.step_count.wrapping_add(1);
        (self.unobserved_seconds, self.has_sensed) = (Some(self.dt), false);
        outputs.filter_map(|it| it.error).next().map_or(Ok(std::mem::take(&mut self.events.0)), Err)
    }

    /// Brings up to date all that follows from the agents and their orders, such as the nearest of
    /// another kind, and puts any that navigates outside a solid that has landed on it. A step does this itself. Call it before asking for a [plan](Self::plan).
    ///
    /// # Errors
    /// If another kind has too many agents to search.
    pub fn refresh(&mut self) -> Result<(), Error> {
        if self.navigation.changes().has_added() && self.has_navigators() {
            self.gather_crowd(true)?;
            self.has_sensed &= !self.evict()?;
        }
        if !self.has_sensed {
            self.observe();
            self.find_nearest()?;
            self.has_sensed = true;
        }
        self.share_out_spots();
        Ok(())
    }

    pub(super) fn for_each_population(
        &mut self,
        mut visit: impl FnMut(&mut Population, KindId, Surroundings) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut populations = std::mem::take(&mut self.populations);
        let mut kinds = populations.iter_mut().zip((0..).map(KindId));
        let result =
            kinds.try_for_each(|(it, kind)| visit(it, kind, self.surroundings(kind.index())));
        self.populations = populations;
        result
    }

    /// Notes how each agent moves, for any kind that steers by it.
    fn observe(&mut self) {
        let seconds = self.unobserved_seconds.take();
        if self.populations.len() < 2 {
            return;
        }
        if !self.deciding.is_on() && self.populations.iter().all(|it| it.roster.others().is_empty())
        {
            return self.populations.iter_mut().for_each(|it| it.roster.motions.resize(0));
        }
        let next = |&Agent { position, velocity, .. }: &Agent, last: Mover| {
            seconds.map_or(Mover { position, velocity, ..last }, |dt| {
                last.observed(position, velocity, dt)
            })
        };
        for Population { flock, roster, .. } in &mut self.populations {
            roster.motions.resize(roster.numbers.len() as usize);
            roster.motions.update(flock.agents(), |it| it.id, next, &mut roster.movers);
        }
    }

    /// Tells each agent the nearest of each kind that its behaviours name. Beside the crowd, that is
    /// all that a step reads of other kinds.
    fn find_nearest(&mut self) -> Result<(), Error> {
        let mut trees = vec![None; self.populations.len()];
        for kind in 0..self.populations.len() {
            let mut old = std::mem::take(&mut self.populations[kind].roster.nearest);
            for other in self.populations[kind].roster.others() {
                let pair = self.populations.get_disjoint_mut([kind, other.index()]);
                let [Population { flock, roster, .. }, theirs] =
                    pair.map_err(|_| Error::NoSuchKind)?;
                let (tree, motions) = match &mut trees[other.index()] {
                    Some(found) => found,
                    none => {
                        let theirs = &theirs.roster;
                        let taken =
                            (0..theirs.numbers.len()).filter(|&it| theirs.id(other, it).is_some());
                        let motions = Vec::from_iter(taken.map(|it| theirs.motions.get(it)));
                        let positions = motions.iter().map(|it| it.position);
                        none.insert((KdTree::new(positions, self.level.space())?, motions))
                    }
                };
                let mut nearest = old.pop().map_or_else(Column::default, |(_, it)| it);
                nearest.resize(if motions.is_empty() { 0 } else { roster.numbers.len() as usize });
                if !motions.is_empty() {
                    let find =
                        |agent: &Agent, _| motions[tree.nearest(agent.position).unwrap_or(0)];
                    nearest.update(flock.agents(), |it| it.id, find, &mut roster.movers);
                }
                roster.nearest.push((other, nearest));
            }
        }
        Ok(())
    }

    /// Teams that arrive at one target take a ring of spots each.
    fn share_out_spots(&mut self) {
        let (mut last_rings, mut teams) = (HashMap::new(), Vec::new());
        for Population { roster, .. } in &mut self.populations {
            let Roster { kind, target, targets, .. } = roster;
            for team in &mut roster.teams {
                team.ring = Ring::default();
                let arrive = team.blend.get::<Arrive>().filter(|it| it.other.is_none());
                let spacing = arrive.map_or(0.0, |it| it.spacing_for(&kind.scale()));
                let is_shared = |_: &Mover| {
                    spacing > 0.0 && team.members.iter().any(|it| targets.get(it).is_none())
                };
                let Some(target) = target.filter(is_shared) else { continue };
                let key = target.position.to_array().map(f32::to_bits);
                let inner = last_rings
                    .get(&key)
                    .map_or(0.0, |&(end, last): &(f32, f32)| end + last.max(spacing));
                last_rings.insert(
                    key,
                    (Spots::beyond(inner, spacing, team.members.len()).radius, spacing),
                );
                teams.push((&mut team.ring, key, inner));
            }
        }
        teams
            .into_iter()
            .for_each(|(ring, key, inner)| *ring = Ring { inner, outermost: last_rings[&key].0 });
    }

    /// Copies every agent into one crowd, if any of them queues or uses ORCA.
    fn gather_crowd(&mut self, navigates: bool) -> Result<(), Error> {
        let rosters = || self.populations.iter().map(|it| &it.roster);
        let is_used =
            |team: &Team| team.was_in_crowd || team.blend.crowd_role(navigates).is_in_crowd;
        if !rosters().flat_map(|it| &it.teams).any(is_used) {
            return Ok(());
        }
        let roles = |roster: &Roster| {
            Vec::from_iter(roster.teams.iter().map(|it| it.blend.crowd_role(navigates)))
        };
        let roles = Vec::from_iter(rosters().map(roles));
        if roles.iter().flatten().all(|it| !it.is_in_crowd) {
            (self.crowd.0, self.memories) = (None, Column::default());
        } else {
            let (mut starts, mut count) = (Vec::new(), 0);
            for population in &self.populations {
                starts.push(count);
                count += population.flock.len();
            }
            let body = |at: usize| {
                let kind = starts.partition_point(|&start| start <= at) - 1;
                let Population { flock, roster, .. } = &self.populations[kind];
                let agent = &flock.agents()[at - starts[kind]];
                let (id, team) =
                    (roster.numbers.get(agent.id), roster.team_of.get(agent.id) as usize);
                let has_memory = roster.teams[team].was_in_crowd;
                Body {
                    id,
                    preferred: if has_memory {
                        self.memories.get(id).preferred
                    } else {
                        agent.velocity
                    },
                    gives_way: roles[kind][team].gives_way
                        && !(roster.kind.holds
                            && agent.velocity == Vec2::ZERO
                            && self.stances.get(id).claim.standing == Standing::Holding),
                    ..Body::new(
                        agent,
                        roster.limits.get(agent.id).radius.unwrap_or(roster.kind.radius),
                    )
                }
            };
            let crowd = self.crowd.0.get_or_insert_with(|| Crowd::new(self.simd));
            crowd.is_packed = navigates;
            crowd.update(self.level.space(), count, body)?;
            self.memories.resize(self.number_count() as usize);
        }
        for (Population { roster, .. }, roles) in self.populations.iter_mut().zip(roles) {
            for (team, role) in roster.teams.iter_mut().zip(roles) {
                if std::mem::replace(&mut team.was_in_crowd, role.is_in_crowd) && !role.is_in_crowd
                {
                    let numbers = team.members.iter().map(|it| roster.numbers.get(it));
                    numbers.for_each(|it| self.memories.set(it, CrowdMemory::default()));
                }
            }
        }
        Ok(())
    }
}

/// Writes the stances of a step, for `count` agents in the crowd, and gives each its strongest request.
fn publish<'a>(
    stances: &mut Column<Stance>,
    count: usize,
    outputs: impl Iterator<Item = &'a Output> + Clone + Sync,
) {
    if count == 0 || outputs.clone().any(|it| !it.stances.is_empty()) {
        stances.resize(count);
        stances.write(outputs.clone().map(|it| &it.stances[..]));
    }
    for (number, request) in outputs.flat_map(|it| &it.requests) {
        if let Some(stance) = stances.0.get_mut(*number as usize)
            && stance.claim.standing < Standing::Holding
            && stance.request.is_none_or(|old| request.replaces(&old))
        {
            stance.request = Some(*request);
        }
    }
}

impl Population {
    fn prepare(&mut self, _: KindId, around: Surroundings) -> Result<(), Error> {
        let Self { flock, roster, .. } = self;
        flock.set_config(Plans::new(roster, around).flock_config())?;
        let mut by_team = Vec::new();
        let agents = if roster.team_of.is_empty() {
            flock.agents()
        } else {
            by_team.extend(flock.agents());
            by_team.sort_by_key(|it: &Agent| roster.team_of.get(it.id));
            &by_team
        };
        let mut rest = agents;
        while let Some(first) = rest.first() {
            let team = roster.team_of.get(first.id);
            let members;
            (members, rest) =
                rest.split_at(rest.partition_point(|it| roster.team_of.get(it.id) == team));
            let (key, scale) = (roster.usual_key(team), roster.kind.scale());
            let tuning = roster.teams[team as usize].blend.tuning(around.dt);
            // The context borrows the rest of the roster.
            let mut parts = std::mem::take(&mut roster.teams[team as usize].blend.parts);
            let context = Plan::context_of(roster, key, tuning, around);
            let prepared =
                parts.iter_mut().filter_map(|(it, _)| it.behaviour_mut()).try_for_each(|it| {
                    let others = roster.nearest_of(it.traits(&scale).other);
                    it.prepare(members, &Context { others, ..context })
                });
            roster.teams[team as usize].blend.parts = parts;
            prepared?;
        }
        Ok(())
    }

    /// Every agent reads the old state and writes the new.
    pub(super) fn advance(
        &mut self,
        kind: KindId,
        around: Surroundings,
        explains: bool,
        progress: &(dyn Fn(usize) -> ControlFlow<()> + Sync),
    ) -> Result<(), Error> {
        let Self { flock, roster, outputs } = self;
        for output in outputs.iter_mut() {
            output.clear();
        }
        let plans = Plans::new(roster, around);
        flock.step_into(around.dt, around.step, outputs, |batch, output| {
            plans.step(batch, output, explains.then_some(kind));
            if progress(batch.agents().len()).is_break() {
                batch.cancel_step();
            }
        })?;
        let smooths = outputs.iter().any(|it| !it.turns.is_empty());
        roster.turns.resize(if smooths { roster.numbers.len() as usize } else { 0 });
        roster.turns.write(outputs.iter().map(|it| &it.turns[..]));
        Ok(())
    }
}
