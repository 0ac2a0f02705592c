//! What takes an agent to its goal: a route, the choice of a quicker one, and a place to rest.
//!
//! ```text
//! follow the course ─▶ arrive, or return ─▶ survey the queues ─▶ search for those who need it
//! ```
//!
//! All the work is spread over steps by counts, so a run does not depend on the machine. The agents
//! keep out of each other's way by [`right_of_way`](super::right_of_way).

mod berth;
mod congestion;
mod course;
mod eviction;
mod following;
mod journey;
mod passages;
mod planner;
mod posts;
mod resting;
mod spots;
mod squads;

use std::sync::Arc;

use glam::Vec2;
use rayon::prelude::*;

use congestion::Congestion;
pub use course::{Course, is_clear};
pub use eviction::places_outside;
pub use journey::{Journey, State, Traveller};
use journey::{Phase, Place};
use planner::Planner;
use posts::Posts;
use resting::Situation;
use squads::Squads;

use super::right_of_way::Stance;
use super::world::difference::Difference;
use crate::Error;
use crate::route::Level;
use crate::world::World;

/// How often the queues are surveyed, and those who will not move are listed.
const SURVEY_SECONDS: f32 = 0.5;
/// Journeys to a job.
const JOB: usize = 256;

/// The journeys of all agents, by their numbers.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Navigation {
    /// `None` for an agent that does not navigate.
    journeys: Vec<Option<Journey>>,
    congestion: Arc<Congestion>,
    posts: Posts,
    /// Of the level, since the last step.
    changes: Difference,
    /// The steps since there were any.
    level_age: u8,
}

/// When a step is, and how long.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    pub step: u64,
    pub dt: f32,
}

impl Clock {
    /// At least one.
    fn steps_in(&self, seconds: f32) -> u64 {
        ((seconds / self.dt) as u32).max(1).into()
    }

    /// It holds once in about `seconds`. Each `phase` has its turn in another step.
    #[inline]
    pub fn is_due(&self, seconds: f32, phase: u32) -> bool {
        // In 32 bits, since the division is then quicker.
        (self.step as u32).wrapping_add(phase).is_multiple_of(self.steps_in(seconds) as u32)
    }
}

impl Navigation {
    /// Whether any agent navigates.
    pub fn is_on(&self) -> bool {
        !self.journeys.is_empty()
    }

    #[inline]
    pub fn journey(&self, number: u32) -> Option<&Journey> {
        self.journeys.get(number as usize)?.as_ref()
    }

    /// That of `level`, with the agents that will not move as obstacles.
    #[inline]
    pub fn world<'a>(&'a self, level: &'a Level) -> &'a Arc<World> {
        self.posts.level().unwrap_or(level).world()
    }

    pub fn forget(&mut self, number: u32) {
        self.journeys.get_mut(number as usize).map(Option::take);
    }

    /// For an agent that has been put somewhere else. If it rests, that is now its place.
    pub fn displace(&mut self, number: u32, position: Vec2, clock: Clock) {
        if let Some(Some(journey)) = self.journeys.get_mut(number as usize) {
            (journey.home, journey.course, journey.left) = (position, None, 0.0);
            journey.ask_again(clock);
        }
    }

    pub fn changes(&self) -> &Difference {
        &self.changes
    }

    pub fn note_change(&mut self, change: impl FnOnce() -> Difference) {
        if self.is_on() {
            self.changes.join(change());
        }
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.journeys)
    }

    /// Brings every journey up to date. `travellers` and `stances` are by number. `changed` is told of
    /// each agent whose state has changed.
    pub fn update(
        &mut self,
        travellers: &[Option<Traveller>],
        stances: &[Stance],
        level: &Level,
        clock: Clock,
        mut changed: impl FnMut(u32, State),
    ) -> Result<(), Error> {
        let is_first = !self.is_on();
        self.journeys.resize(travellers.len(), None);
        self.posts.prepare(level)?;
        let (world, among_posts) = (&**level.world(), self.world(level).clone());
        let squads = Squads::new(travellers, &self.journeys);
        let absent = Stance::default();
        let changes = std::mem::take(&mut self.changes);
        // Few have anything more to do in a step, so the later parts look only at these.
        let mut busy = self.select(travellers, |number, slot, traveller| {
            let Some(traveller) = traveller.filter(|it| it.navigates) else {
                *slot = None;
                return false;
            };
            let journey = slot.get_or_insert_with(|| Journey::new(&traveller));
            journey.heed_goal(&traveller, squads.of(number).radius(), world, clock);
            journey.heed(&changes, &traveller, clock);
            let (traveller, stance) = (&traveller, stances.get(number as usize).unwrap_or(&absent));
            journey.follow(number, stances, traveller, &among_posts, clock);
            let (among_posts, squads) = (&*among_posts, &squads);
            journey.rest_or_go(&Situation {
                number,
                traveller,
                stance,
                world,
                among_posts,
                stances,
                squads,
                clock,
            });
            journey.need.is_some()
                || journey.place == Place::Wanted
                || journey.is_due_for_review(number, clock)
                || journey.new_state(stance).is_some()
        });
        squads.share_out_spots(&busy, &mut self.journeys, world);

        let is_survey = is_first || clock.is_due(SURVEY_SECONDS, 0);
        if is_survey || self.posts.has_any_under_way(&self.journeys) {
            let moved = self.posts.update(travellers, &self.journeys);
            if !moved.is_empty() {
                busy.extend(self.select(travellers, |_, journey, traveller| {
                    journey.as_mut().zip(*traveller).is_some_and(|(it, traveller)| {
                        it.heed(&moved, &traveller, clock);
                        it.need.is_some()
                    })
                }));
                busy.sort_unstable();
                busy.dedup();
            }
        }
        if is_survey {
            let pairs = self.journeys.iter().zip(travellers).zip(stances);
            let under_way = pairs.filter_map(|((journey, traveller), stance)| {
                Some((
                    journey.as_ref().filter(|it| it.phase == Phase::Travelling)?,
                    traveller.as_ref()?,
                    stance,
                ))
            });
            self.congestion = Congestion::survey(under_way).into();
        }
        self.posts.prepare(level)?;
        let (congestion, posts) = (&*self.congestion, &self.posts);
        let is_level_new = is_first || !changes.is_empty();
        let level_age = if is_level_new { 0 } else { self.level_age.saturating_add(1) };
        self.level_age = level_age;
        Planner { level, posts, congestion, squads: &squads, travellers, clock, level_age }
            .run(&busy, &mut self.journeys)?;

        for number in busy {
            let stance = stances.get(number as usize).unwrap_or(&absent);
            if let Some(journey) = &mut self.journeys[number as usize]
                && let Some(state) = journey.new_state(stance)
            {
                journey.state = Some(state);
                changed(number, state);
            }
        }
        Ok(())
    }

    /// Visits every journey, and returns the numbers of those for which `visit` is true.
    fn select(
        &mut self,
        travellers: &[Option<Traveller>],
        visit: impl Fn(u32, &mut Option<Journey>, &Option<Traveller>) -> bool + Sync,
    ) -> Vec<u32> {
        let pairs = self.journeys.par_iter_mut().zip(travellers).enumerate().with_min_len(JOB);
        let selected = pairs.filter_map(|(number, (journey, traveller))| {
            visit(number as u32, journey, traveller).then_some(number as u32)
        });
        selected.collect()
    }
}
