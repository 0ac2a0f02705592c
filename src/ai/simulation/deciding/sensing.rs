//! The agents as a step begins, and what one of them can sense of the others.

use glam::Vec2;

use super::meanings::Cue;
use super::mind::{Knowledge, Program};
use super::state::{Deciding, KindFacts};
use crate::ai::navigation::Navigation;
use crate::ai::senses::is_clear;
use crate::ai::simulation::population::{Population, Roster};
use crate::behaviours::Mover;
use crate::neighbours::KdTree;
use crate::senses::{Hearing, Memory, Sight};
use crate::simulation::KindId;
use crate::world::World;
use crate::{Agent, Error};

/// A call is this many times as loud as an agent at its top speed.
const CALL_LOUDNESS: f32 = 3.0;
/// One sense tries no more lines than this in a step, which bounds the cost of a crowd behind a wall.
const MAX_LINES: u32 = 256;
/// Two touch within this many of their summed radii, since those that navigate keep a little apart.
const TOUCHING: f32 = 1.25;

/// The agents of one kind, ready to be searched.
pub struct Census {
    /// By index. The `id` of an index that is free is not that index.
    pub agents: Vec<Agent>,
    /// With the index of each of its points. It is empty unless some rules name the kind.
    tree: (KdTree, Vec<u32>),
    calls: KdTree,
}

impl Census {
    /// Of every kind. One that no rules have to do with is empty.
    pub fn of_all(
        populations: &[Population],
        deciding: &Deciding,
        world: &World,
    ) -> Result<Vec<Self>, Error> {
        let census = |(kind, Population { flock, roster, .. }): (usize, &Population)| {
            let mut programs = deciding.rules.iter().flatten().map(|it| &it.program);
            let is_watched = programs.any(|it| it.uses.kinds.iter().any(|it| it.index() == kind));
            let mut agents = Vec::new();
            if is_watched || deciding.rules.get(kind).is_some_and(Option::is_some) {
                agents.resize(
                    roster.numbers.len() as usize,
                    Agent { id: u32::MAX, ..Agent::default() },
                );
                flock.agents().iter().for_each(|it| agents[it.id as usize] = *it);
            }
            let listed = || agents.iter().take_while(|_| is_watched).filter(|it| it.id != u32::MAX);
            let tree = (
                KdTree::new(listed().map(|it| it.position), world.space())?,
                listed().map(|it| it.id).collect(),
            );
            let calls = KdTree::new(
                deciding.facts.get(kind).into_iter().flat_map(|it| &it.calls).map(|it| it.from),
                world.space(),
            )?;
            Ok(Self { agents, tree, calls })
        };
        populations.iter().enumerate().map(census).collect()
    }
}

/// All that the agents of one kind decide by.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub kind: KindId,
    pub program: &'a Program,
    pub world: &'a World,
    pub populations: &'a [Population],
    pub censuses: &'a [Census],
    pub facts: &'a [KindFacts],
    pub navigation: &'a Navigation,
    pub sight: Sight,
    /// Of half of its angle.
    pub cosine: f32,
    pub hearing: Hearing,
    pub time: f64,
    pub dt: f32,
    pub seed: u64,
    pub step: u64,
}

impl Scene<'_> {
    pub fn roster(&self, kind: KindId) -> &Roster {
        &self.populations[kind.index()].roster
    }

    /// Brings an agent's memories up to date.
    pub fn sense(&self, agent: &Agent, knowledge: &mut Knowledge) {
        for (&cue, memory) in self.program.uses.cues.iter().zip(&mut knowledge.memories) {
            let sensed = match cue {
                Cue::Seen(kind) => self.look(agent, kind, || true).map(|it| self.mover(kind, it)),
                Cue::Heard(kind) => {
                    self.listen(agent, kind).map(|it| Mover::new(it.position, it.velocity))
                }
                Cue::Call => self.listen_for_calls(agent).map(|it| Mover::new(it, Vec2::ZERO)),
            };
            if let Some(mover) = sensed {
                *memory = Some(Memory { mover, time: self.time });
            }
        }
    }

    /// The nearest that it sees and that `takes` accepts.
    pub fn look(
        &self,
        agent: &Agent,
        kind: KindId,
        mut takes: impl FnMut() -> bool,
    ) -> Option<&Agent> {
        let mut lines = 0..MAX_LINES;
        self.nearest(agent, kind, self.sight.range, |other| {
            let offset = self.world.space().offset(agent.position, other.position);
            self.sight.covers(agent.heading, offset, self.cosine)
                && (self.world.is_empty() || lines.next().is_some())
                && is_clear(agent.position, offset, self.world)
                && takes()
        })
    }

    /// The nearest that it touches, with no solid between, and that `takes` accepts.
    pub fn touched(
        &self,
        agent: &Agent,
        kind: KindId,
        takes: impl Fn(&Agent) -> bool,
    ) -> Option<&Agent> {
        let reach = |other: &Agent| self.reach(agent, kind, other.id);
        let nearest = self.nearest(agent, kind, f32::INFINITY, takes)?;
        let offset = self.world.space().offset(agent.position, nearest.position);
        let passing = (agent.velocity - nearest.velocity).length() * self.dt * 0.5;
        (offset.length() < reach(nearest) + passing && is_clear(agent.position, offset, self.world))
            .then_some(nearest)
    }

    /// How near two are when they touch.
    pub fn reach(&self, agent: &Agent, kind: KindId, other: u32) -> f32 {
        (self.radius(self.kind, agent.id) + self.radius(kind, other)) * TOUCHING
    }

    /// It is above 0, even for a point.
    pub fn radius(&self, kind: KindId, index: u32) -> f32 {
        let Roster { limits, kind, .. } = self.roster(kind);
        limits.get(index).radius.filter(|&it| it > 0.0).unwrap_or_else(|| kind.scale().radius)
    }

    /// Other than `agent` itself.
    pub fn nearest(
        &self,
        agent: &Agent,
        kind: KindId,
        reach: f32,
        mut test: impl FnMut(&Agent) -> bool,
    ) -> Option<&Agent> {
        let Census { agents, tree: (tree, indexes), .. } = &self.censuses[kind.index()];
        let other = |point: usize| &agents[indexes[point] as usize];
        let passes = |point| (kind, other(point).id) != (self.kind, agent.id) && test(other(point));
        tree.nearest_where(agent.position, reach, passes).map(other)
    }

    /// With how it has been turning, if that is known.
    pub fn mover(&self, kind: KindId, agent: &Agent) -> Mover {
        Mover {
            position: agent.position,
            velocity: agent.velocity,
            ..self.roster(kind).motions.get(agent.id)
        }
    }

    fn listen(&self, agent: &Agent, kind: KindId) -> Option<&Agent> {
        let (top_speed, mut lines) = (self.roster(kind).kind.max_speed, 0..MAX_LINES);
        self.nearest(agent, kind, self.hearing.range, |other| {
            let loudness = (other.velocity.length() / top_speed).min(1.0);
            let distance = self.world.space().offset(agent.position, other.position).length();
            distance < self.hearing.range * loudness
                && lines.next().is_some()
                && self.hearing.hears(agent.position, other.position, loudness, self.world)
        })
    }

    fn listen_for_calls(&self, agent: &Agent) -> Option<Vec2> {
        let (calls, mut lines) = (&self.facts[self.kind.index()].calls, 0..MAX_LINES);
        let is_heard = |it: usize| {
            calls[it].caller != (self.kind, agent.id)
                && lines.next().is_some()
                && self.hearing.hears(agent.position, calls[it].from, CALL_LOUDNESS, self.world)
        };
        let tree = &self.censuses[self.kind.index()].calls;
        tree.nearest_where(agent.position, self.hearing.range * CALL_LOUDNESS, is_heard)
            .map(|it| calls[it].place)
    }
}
