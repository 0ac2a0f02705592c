//! What each query comes to for one agent, and where each aim is.

use glam::Vec2;

use super::meanings::{Aim, Memories, Query};
use super::mind::Knowledge;
use super::sensing::Scene;
use crate::Agent;
use crate::behaviours::Mover;
use crate::random::{RULES, hash};
use crate::senses::Memory;

/// An agent, and all that it knows.
#[derive(Clone, Copy)]
pub struct Viewpoint<'a> {
    pub scene: &'a Scene<'a>,
    pub agent: &'a Agent,
    pub knowledge: &'a Knowledge,
}

impl Viewpoint<'_> {
    #[inline]
    pub fn value(&self, query: &Query, seconds: f64) -> f64 {
        let Self { scene, agent, knowledge: Knowledge { outcome, counters, .. } } = *self;
        // What came of the last step says nothing of a node or a task that has only now begun.
        let has_run = seconds > 0.0;
        match *query {
            Query::Senses(cue) => self.present(cue).is_some().into(),
            Query::Remembers(memories) => self.latest(memories).is_some().into(),
            Query::Touches(kind) => scene.touched(agent, kind, |_| true).is_some().into(),
            Query::Arrived => (outcome.has_arrived && has_run).into(),
            Query::Blocked => (outcome.is_blocked && has_run).into(),
            Query::Done => (outcome.is_done && has_run).into(),
            Query::Caught => outcome.has_caught.into(),
            Query::WasCaught => outcome.was_caught.into(),
            Query::HasInput => (self.input() != Vec2::ZERO).into(),
            Query::Chance { share, is_per_second, key } => {
                let share = if is_per_second {
                    1.0 - libm::pow(1.0 - share, scene.dt.into())
                } else {
                    share
                };
                (self.draw(key) < share).into()
            }
            Query::Distance(aim) => self
                .locate(aim)
                .map_or(f64::INFINITY, |it| self.offset(it.position).length().into()),
            Query::Count(kind) => {
                let mut count = 0_u32;
                scene.look(agent, kind, || {
                    count += 1;
                    false
                });
                count.into()
            }
            Query::SecondsInState => seconds,
            Query::SecondsSince(memories) => {
                self.latest(memories).map_or(f64::INFINITY, |it| scene.time - it.time)
            }
            Query::Seconds => scene.time,
            Query::Speed => agent.velocity.length().into(),
            Query::Counter(counter) => counters[counter],
        }
    }

    /// Only an agent moves. `None` if there is no such thing.
    pub fn locate(&self, aim: Aim) -> Option<Mover> {
        let Self { scene, agent, knowledge } = *self;
        let point = match aim {
            Aim::Kind(kind, cue) => {
                let nearest = || {
                    Some(scene.mover(kind, scene.nearest(agent, kind, f32::INFINITY, |_| true)?))
                };
                return self.present(cue).map(|it| it.mover).or_else(nearest);
            }
            Aim::Memory(memories) => self.latest(memories)?.mover.position,
            Aim::Point(point) => scene.world.space().place(point),
            Aim::Home => {
                scene.facts[scene.kind.index()].origins.get(agent.id as usize).copied()??.home
            }
            Aim::Target => {
                let roster = scene.roster(scene.kind);
                roster.targets.get(agent.id).or(roster.target.map(|it| it.position))?
            }
            Aim::Random => knowledge.random_point?,
        };
        Some(Mover::new(point, Vec2::ZERO))
    }

    pub fn offset(&self, point: Vec2) -> Vec2 {
        self.scene.world.space().offset(self.agent.position, point)
    }

    pub fn input(&self) -> Vec2 {
        self.scene.facts[self.scene.kind.index()].input
    }

    /// From 0 to 1. It is the same all through a step.
    pub fn draw(&self, key: u64) -> f64 {
        let Scene { seed, step, .. } = *self.scene;
        (hash([seed, RULES, step, self.agent.id.into(), key]) >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// What it senses in this step.
    fn present(&self, cue: usize) -> Option<&Memory> {
        self.knowledge.memories[cue].as_ref().filter(|it| it.time == self.scene.time)
    }

    /// Of two that are as late, the first, since sight is the surer.
    fn latest(&self, [first, second]: Memories) -> Option<&Memory> {
        let both =
            [second, first].into_iter().filter_map(|it| self.knowledge.memories[it].as_ref());
        both.max_by(|a, b| a.time.total_cmp(&b.time))
    }
}
