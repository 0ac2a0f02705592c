//! Keeps a route for each agent that needs one of its own, such as one that its team's field
//! does not serve.

use std::sync::Arc;

use rayon::prelude::*;

use super::prelude::*;
use crate::Space;
use crate::ai::navigation::is_clear;
use crate::flow::Follower;
use crate::route::{End, Query};

/// Each agent looks once in this many steps at whether its route is out of date.
const REVIEW_STEPS: u64 = 30;
/// And in this many, at whether it has been pushed behind something.
const SIGHT_STEPS: u64 = 4;
/// For that, it counts as this much of its size. It may be sliding round the bend itself.
const SIGHT_SHARE: f32 = 0.9;
/// It is at a bend within this many radii.
const AT_BEND_RADII: f32 = 0.25;
/// A goal that has moved by this share of its distance gets a new route at once.
const MOVED_SHARE: f32 = 0.1;

/// By the agents' indexes.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct OwnRoutes(Vec<Option<OwnRoute>>);

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct OwnRoute {
    query: Query,
    /// Of the level.
    revision: u64,
    points: Arc<[Vec2]>,
    pub is_reached: bool,
    /// The point that the agent is making for.
    next: usize,
    last_position: Vec2,
}

impl OwnRoute {
    /// Those that are still to come, and then the end.
    #[inline]
    pub fn bends(&self) -> &[Vec2] {
        self.points.get(self.next..).unwrap_or_default()
    }

    /// The velocity to desire.
    #[inline]
    pub fn velocity(&self, agent: &Agent, follower: &Follower) -> Vec2 {
        let from = std::iter::once(&agent.position).chain(self.bends());
        let length = from.zip(self.bends()).map(|(a, b)| a.distance(*b)).sum();
        follower.along(agent, self.bends().iter().copied(), length)
    }

    /// How far from its goal it ends.
    pub fn misses_by(&self, space: &Space) -> f32 {
        self.points
            .last()
            .map_or(0.0, |&end| space.offset(space.place(end), self.query.to).length())
    }

    /// The point to make for now, or `None` if the agent needs a new route.
    fn progress(&self, agent: &Agent, query: &Query, context: &Context) -> Option<usize> {
        let is_due = |steps: u64| context.step.wrapping_add(agent.id.into()) % steps == 0;
        let is_old = self.revision != context.level.revision() || self.query.to != query.to;
        let has_jumped =
            (agent.position - self.last_position).abs().cmpgt(context.space.size() * 0.5).any();
        if (is_old && is_due(REVIEW_STEPS))
            || has_jumped
            || self.query.radius != query.radius
            || self.query.to.distance(query.to) > query.from.distance(query.to) * MOVED_SHARE
        {
            return None;
        }
        let can_go = |to: Vec2, share: f32| {
            is_clear(context.world, [agent.position, to], query.radius * share, f32::MAX)
        };
        // The next leg may be clear only from the very bend, which a step would pass over.
        let near = (query.radius * AT_BEND_RADII).max(agent.position.distance(self.last_position));
        let is_passed = |&&[bend, next]: &&[Vec2; 2]| {
            can_go(next, if bend.distance(agent.position) < near { SIGHT_SHARE } else { 1.0 })
        };
        let passed = self.bends().array_windows().take_while(is_passed).count();
        let is_lost =
            passed == 0 && is_due(SIGHT_STEPS) && !can_go(*self.bends().first()?, SIGHT_SHARE);
        (!is_lost).then_some(self.next + passed)
    }
}

impl OwnRoutes {
    /// `query_of` gives `None` for an agent that needs no route.
    pub fn update(
        &mut self,
        members: &[Agent],
        query_of: impl Fn(&Agent) -> Option<Query> + Sync,
        context: &Context,
    ) -> Result<(), Error> {
        let review = |agent: &Agent| {
            let (query, route) = (query_of(agent), self.of(agent));
            let next = route.zip(query).and_then(|(it, query)| it.progress(agent, &query, context));
            (query.is_some() || route.is_some()).then_some((agent.id as usize, query, next))
        };
        let reviews: Vec<_> = members.par_iter().with_min_len(256).filter_map(review).collect();
        let (mut indexes, mut queries, mut routes) = (Vec::new(), Vec::new(), Vec::new());
        for (index, query, next) in reviews {
            self.0.resize(self.0.len().max(index + 1), None);
            match (query, next.zip(self.0[index].as_mut())) {
                (Some(query), Some((next, route))) => {
                    (route.next, route.last_position) = (next, query.from)
                }
                (Some(query), None) => {
                    indexes.push(index);
                    queries.push(query);
                }
                (None, _) => self.0[index] = None,
            }
        }
        context.level.routes(&queries, &mut routes)?;
        for ((index, query), route) in indexes.into_iter().zip(queries).zip(routes) {
            let (revision, is_reached) = (context.level.revision(), route.goal == End::Exact);
            let points = route.points.into();
            self.0[index] = Some(OwnRoute {
                query,
                revision,
                points,
                is_reached,
                next: 1,
                last_position: query.from,
            });
        }
        Ok(())
    }

    #[inline]
    pub fn of(&self, agent: &Agent) -> Option<&OwnRoute> {
        self.0.get(agent.id as usize)?.as_ref()
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.0)
    }
}
