//! The agents of one kind, and the columns of their state. A column is by the agents' indexes.

use glam::Vec2;

use super::behaviours::FollowPath;
use super::blend::{Blend, Rule};
use super::columns::{Column, IdList, Scratch};
use super::context::{OwnLimits, Ring};
use super::deciding::OrderPart;
use super::explanation::Explanation;
use super::ids::{AgentId, KindId};
use super::kind::Kind;
use crate::ai::right_of_way::{Outcome, Request, Stance};
use crate::behaviours::{Mover, Settling};
use crate::orca::Sidestep;
use crate::{Agent, Error, Flock, FlockConfig, Space};

#[derive(Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Population {
    pub flock: Flock,
    pub roster: Roster,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub outputs: Vec<Output>,
}

/// All of a population but its flock, which a step borrows apart from the rest.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Roster {
    pub kind: Kind,
    pub target: Option<Mover>,
    /// The first has the kind's own blend. Any other that is empty is free.
    pub teams: Vec<Team>,
    /// A number for each index that no other kind has, by which bodies tell each other apart.
    pub numbers: IdList,
    /// An odd one is of an index that is free.
    pub generations: Column<u32>,
    pub free: Vec<u32>,
    pub team_of: Column<u32>,
    /// Where it is not the index itself.
    pub ordinals: Column<Option<u32>>,
    pub limits: Column<OwnLimits>,
    pub targets: Column<Option<Vec2>>,
    pub targets_revision: u64,
    /// The sideways part of the last steer, while turns are smoothed.
    pub turns: Column<f32>,
    /// How its agents move, if there is any other kind.
    pub motions: Column<Mover>,
    /// The first place that each agent's rules have it steer by, the second, and so on.
    pub aims: Vec<Column<Mover>>,
    /// The nearest agent of each kind that a behaviour names. It is empty if that kind is.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub nearest: Vec<(KindId, Column<Mover>)>,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub movers: Scratch<Vec<Mover>>,
}

/// The agents of a kind that share a blend, and with it the state of its behaviours.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Team {
    pub blend: Blend,
    /// What rules have told them to do, if that is why they have this blend.
    pub order: Option<Vec<OrderPart>>,
    /// Their indexes, by ordinal.
    pub members: IdList,
    pub revision: u64,
    /// Whether it queued or used ORCA in the last step, so that its members have a [`CrowdMemory`].
    pub was_in_crowd: bool,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub ring: Ring,
}

/// Agents with equal keys are steered together.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    pub team: u32,
    /// The bits of its own radius and speed.
    pub limits: [Option<u32>; 2],
    pub lacks_target: bool,
}

/// What an agent in a crowd remembers from one step to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct CrowdMemory {
    pub preferred: Vec2,
    pub sidestep: Sidestep,
    pub settling: Settling,
}

/// What one parallel job writes, beside its agents. The columns take it once all jobs are done.
#[derive(Debug, Default)]
pub struct Output {
    /// By index.
    pub turns: Vec<(u32, f32)>,
    /// By number.
    pub memories: Vec<(u32, CrowdMemory)>,
    pub stances: Vec<(u32, Stance)>,
    pub requests: Vec<(u32, Request)>,
    pub outcome: Outcome,
    pub explanations: Vec<Explanation>,
    pub error: Option<Error>,
}

impl Population {
    pub fn new(kind: Kind, space: Space) -> Result<Self, Error> {
        let roster = Roster {
            kind,
            target: None,
            teams: vec![Team::new(Blend::new())],
            numbers: IdList::EMPTY,
            generations: Column::default(),
            free: Vec::new(),
            team_of: Column::default(),
            ordinals: Column::default(),
            limits: Column::default(),
            targets: Column::default(),
            targets_revision: 0,
            turns: Column::default(),
            motions: Column::default(),
            aims: Vec::new(),
            nearest: Vec::new(),
            movers: Scratch::default(),
        };
        Ok(Self { flock: Flock::new(FlockConfig::new(space))?, roster, outputs: Vec::new() })
    }

    pub fn heap_bytes(&self) -> usize {
        let it = &self.roster;
        let rules = it.teams.iter().flat_map(|team| &team.blend.parts);
        let states = rules.filter_map(|(rule, _)| Some(rule.built_in()?.heap_bytes()));
        let members = it.teams.iter().map(|team| team.members.heap_bytes());
        let nearest =
            it.nearest.iter().map(|(_, column)| column).chain(&it.aims).map(Column::heap_bytes);
        let columns = [
            it.len() as usize * size_of::<Agent>(),
            it.numbers.heap_bytes(),
            it.generations.heap_bytes(),
            it.team_of.heap_bytes(),
            it.ordinals.heap_bytes(),
            it.limits.heap_bytes(),
            it.targets.heap_bytes(),
            it.turns.heap_bytes(),
            it.motions.heap_bytes(),
        ];
        states.chain(members).chain(nearest).chain(columns).sum()
    }
}

impl Clone for Population {
    fn clone(&self) -> Self {
        Self { flock: self.flock.clone(), roster: self.roster.clone(), outputs: Vec::new() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.flock.clone_from(&source.flock);
        (self.roster, self.outputs) = (source.roster.clone(), Vec::new());
    }
}

impl Roster {
    pub fn len(&self) -> u32 {
        self.numbers.len() - self.free.len() as u32
    }

    /// The id of the agent that now has this index, if one has.
    pub fn id(&self, kind: KindId, index: u32) -> Option<AgentId> {
        let generation = self.generations.get(index);
        let is_taken = index < self.numbers.len() && generation.is_multiple_of(2);
        is_taken.then_some(AgentId { kind, index, generation })
    }

    #[inline]
    pub fn key(&self, index: u32) -> Key {
        let OwnLimits { radius, max_speed } = self.limits.get(index);
        Key {
            team: self.team_of.get(index),
            limits: [radius, max_speed].map(|it| it.map(f32::to_bits)),
            lacks_target: self.target.is_none() && self.targets.get(index).is_none(),
        }
    }

    /// The key of the agents in `team` that have nothing of their own.
    pub fn usual_key(&self, team: u32) -> Key {
        Key {
            team,
            limits: [None; 2],
            lacks_target: self.target.is_none() && self.targets.is_empty(),
        }
    }

    /// Whether all are of one team, and have its usual key.
    pub fn is_uniform(&self) -> bool {
        self.teams_in_use().nth(1).is_none()
            && self.limits.is_empty()
            && (self.target.is_some() || self.targets.is_empty() || self.all_have_targets())
    }

    fn all_have_targets(&self) -> bool {
        self.targets.0.len() == self.numbers.len() as usize
            && self.targets.0.iter().all(Option::is_some)
    }

    pub fn largest_team(&self) -> u32 {
        let sizes = (0..self.teams.len() as u32).zip(&self.teams).rev();
        sizes.max_by_key(|(_, team)| team.members.len()).map_or(0, |(index, _)| index)
    }

    /// Each team that has members, with its index.
    pub fn teams_in_use(&self) -> impl Iterator<Item = (u32, &Team)> {
        (0..).zip(&self.teams).filter(|(_, team)| team.members.len() > 0)
    }

    /// The kinds that its behaviours steer by.
    pub fn others(&self) -> Vec<KindId> {
        let (parts, scale) = (self.teams.iter().flat_map(|it| &it.blend.parts), self.kind.scale());
        let mut others =
            Vec::from_iter(parts.filter_map(|(it, _)| it.behaviour()?.traits(&scale).other));
        others.retain(|it| it.aim_slot().is_none());
        others.sort_unstable();
        others.dedup();
        others
    }

    pub fn nearest_of(&self, other: Option<KindId>) -> &[Mover] {
        let column = match other.and_then(KindId::aim_slot) {
            Some(slot) => self.aims.get(slot),
            None => self.nearest.iter().find(|(kind, _)| Some(*kind) == other).map(|it| &it.1),
        };
        column.map_or(&[], |it| &it.0)
    }

    /// The team for `members`, who are all different, to join to have this blend. Equal blends share one, and so share their
    /// fields and spots, except that each list that is given a leader is a team of its own.
    pub fn team_for(&mut self, blend: &Blend, members: &[u32]) -> u32 {
        let current = self.team_of.get(members[0]);
        let old = &self.teams[current as usize].members;
        let is_whole_team = current != 0
            && old.len() as usize == members.len()
            && if blend.has_leader() {
                old.iter().eq(members.iter().copied())
            } else {
                members.iter().all(|&index| self.team_of.get(index) == current)
            };
        let equal = (0..)
            .zip(&self.teams)
            .skip(1)
            .find(|(_, it)| it.blend == *blend && !blend.has_leader());
        if let Some((team, _)) = equal {
            return team;
        }
        if is_whole_team {
            self.teams[current as usize].blend.replace(blend.clone());
            self.teams[current as usize].order = None;
            return current;
        }
        self.free_team(blend.clone())
    }

    /// One with no members, which is given this blend.
    pub fn free_team(&mut self, blend: Blend) -> u32 {
        let free = (1..self.teams.len()).find(|&team| self.teams[team].members.len() == 0);
        let team = free.unwrap_or(self.teams.len());
        self.teams.splice(team..free.map_or(team, |it| it + 1), [Team::new(blend)]);
        team as u32
    }

    /// Adds `count` agents, whose indexes count up from `first`, to the end of a team.
    pub fn join(&mut self, team: u32, first: u32, count: u32) {
        let Team { members, revision, .. } = &mut self.teams[team as usize];
        // The rest already have these values.
        if team != 0 || members.len() != first {
            for (index, ordinal) in (first..first + count).zip(members.len()..) {
                self.team_of.set(index, team);
                self.ordinals.set(index, Some(ordinal).filter(|&it| it != index));
            }
        }
        members.extend(first, count);
        *revision = revision.wrapping_add(1);
    }

    /// Behind a leader the others close up. Otherwise only the last takes a new ordinal, so that a
    /// crowd keeps its spots.
    pub fn leave_team(&mut self, index: u32) {
        let team = self.team_of.get(index) as usize;
        let ordinal = self.ordinals.get(index).unwrap_or(index) as usize;
        let Team { blend, members, revision, .. } = &mut self.teams[team];
        let (closes_up, members) = (blend.has_leader(), members.listed());
        remove(members, ordinal, closes_up);
        for (rule, _) in &mut blend.parts {
            if let Rule::FollowPath(path) = rule {
                let progress = FollowPath::progress_mut(path, members.len() + 1);
                remove(progress, ordinal, closes_up);
            }
        }
        let changed =
            members.iter().zip(0..).skip(ordinal).take(if closes_up { usize::MAX } else { 1 });
        for (&member, ordinal) in changed {
            self.ordinals.set(member, Some(ordinal).filter(|&it| it != member));
        }
        *revision = revision.wrapping_add(1);
        if members.is_empty() && team != 0 {
            self.teams[team] = Team::new(Blend::new());
        }
        self.team_of.set(index, 0);
        self.ordinals.set(index, None);
        self.turns.set(index, 0.0);
    }

    pub fn set_target(&mut self, index: u32, target: Option<Vec2>) {
        if target != self.targets.get(index) {
            self.targets.resize(self.numbers.len() as usize);
            self.targets.set(index, target);
            self.targets_revision = self.targets_revision.wrapping_add(1);
        }
    }
}

impl Output {
    pub fn clear(&mut self) {
        self.turns.clear();
        self.memories.clear();
        self.stances.clear();
        self.requests.clear();
        self.error = None;
    }
}

impl Team {
    fn new(blend: Blend) -> Self {
        Self {
            blend,
            order: None,
            members: IdList::EMPTY,
            revision: 0,
            was_in_crowd: false,
            ring: Ring::default(),
        }
    }
}

impl Key {
    /// The kind, with these limits.
    pub fn applied_to(self, kind: &Kind) -> Kind {
        let [radius, max_speed] = self.limits.map(|it| it.map(f32::from_bits));
        Kind {
            radius: radius.unwrap_or(kind.radius),
            max_speed: max_speed.unwrap_or(kind.max_speed),
            speed_spread: if max_speed.is_some() { 0.0 } else { kind.speed_spread },
            ..*kind
        }
    }
}

fn remove<T>(list: &mut Vec<T>, at: usize, closes_up: bool) -> T {
    if closes_up { list.remove(at) } else { list.swap_remove(at) }
}
