//! One agent's goal, its course, and how far it has got.

use std::sync::Arc;

use glam::Vec2;

use super::Clock;
use super::berth::Berth;
use super::course::{Access, Ahead, Course};
use crate::ai::right_of_way::{Errand, Stance, Standing};
use crate::ai::world::difference::Difference;
use crate::world::{Solid, World};

/// An agent that needs a route has one within this time.
pub const PLANNING_SECONDS: f32 = 0.45;
/// It heeds the smallest moves of its goal this often.
const DRIFT_SECONDS: f32 = 0.3;
/// It keeps to its course until it has another, if its goal has moved by less than this share of the way.
const MOVED_SHARE: f32 = 0.2;
/// Just past a narrow place, it counts as nearer to its goal by what it goes in this time.
const LEAVING_SECONDS: f32 = 8.0;
/// It counts as waiting once it has been held up for this long, and until it has not been for this long.
const WAITING_SECONDS: f32 = 0.5;
/// It counts as blocked once it has given up its right of way this often in one place.
const BLOCKED_FAILURES: u8 = 3;
/// Or once it has been shut out of its place more often than this.
pub const MAX_FAILED_RETURNS: u8 = 2;

/// How an agent that navigates is getting on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum State {
    /// It is on its way.
    Moving,
    /// Others hold it up, and it will go on when they have passed or made way.
    Waiting,
    /// It rests at its goal or with its squad round that, or it has no goal. It stays so while it
    /// makes way and returns.
    Arrived,
    /// No way to its goal is wide enough. It goes as near as it can, and sets off if a way opens.
    NoRoute,
    /// There is a way, but agents that will not or cannot move are in it. It goes on if they leave.
    Blocked,
}

/// An agent as a step begins.
#[derive(Clone, Copy, Debug)]
pub struct Traveller {
    pub position: Vec2,
    pub is_still: bool,
    /// It is above 0.
    pub radius: f32,
    pub max_speed: f32,
    pub goal: Option<Vec2>,
    pub navigates: bool,
    /// Whether it never makes way.
    pub holds: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Phase {
    Travelling,
    Resting,
    Returning,
}

/// Where an agent is to rest, among those that have the same goal.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Place {
    /// It is alone, or its squad is still far off.
    Goal,
    /// It has come near, so its squad needs spots.
    Wanted,
    /// This far from the goal.
    Spot(Vec2),
    /// There was no spot for it.
    Anywhere,
}

/// A search that an agent waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Need {
    /// The last step in which it may be made.
    pub due: u64,
    pub task: Task,
}

/// What a search is for. A later one takes the place of an earlier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Task {
    /// A way back to its course.
    Rejoin,
    ToHome,
    /// A quicker way than the one that it has.
    Review,
    ToGoal,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Journey {
    pub goal: Option<Vec2>,
    pub(super) phase: Phase,
    /// Where it rests.
    pub(super) home: Vec2,
    pub(super) course: Option<Arc<Course>>,
    pub(super) ahead: Ahead,
    pub(super) berth: Berth,
    /// Along the course.
    pub left: f32,
    /// Where it is on the course, which goes on past any seam.
    pub(super) at: Vec2,
    /// Of its body, when the course was found.
    pub(super) radius: f32,
    pub(super) need: Option<Need>,
    /// That of the last course to its goal, and where that ended.
    pub(super) access: Access,
    pub(super) end: Vec2,
    /// The step before which it does not look for a quicker way, and how often it has taken one.
    pub(super) keeps_until: u64,
    pub(super) changes_of_way: u8,
    pub(super) place: Place,
    pub(super) is_bound_for_spot: bool,
    /// How far its squad's spots reach from the goal. It is 0 until there are any.
    pub(super) room: f32,
    /// Seconds of pressing toward a place that may be taken.
    pub(super) pressing: f32,
    /// Seconds of being left in peace at rest. `None` until it has stopped.
    pub(super) calm: Option<f32>,
    /// Whether it rests out of sight of its goal, since there was no room.
    pub(super) has_spilled: bool,
    /// Whether it is about to push into those of its squad that rest.
    pub(super) is_joining: bool,
    /// Whether it is coming out of a narrow place, and so goes before those that want to go in.
    pub(super) is_leaving: bool,
    /// How often it has failed to get back to its place from far off.
    pub(super) failed_returns: u8,
    /// `None` from a new order until its state has been told.
    pub(super) state: Option<State>,
}

impl Journey {
    /// That of an agent that is idle.
    pub(super) fn new(&Traveller { position, radius, .. }: &Traveller) -> Self {
        Self {
            goal: None,
            phase: Phase::Resting,
            home: position,
            course: None,
            ahead: Ahead::default(),
            berth: Berth::default(),
            left: 0.0,
            at: position,
            radius,
            need: None,
            access: Access::Open,
            end: position,
            keeps_until: 0,
            changes_of_way: 0,
            pressing: 0.0,
            calm: None,
            place: Place::Goal,
            is_bound_for_spot: false,
            room: 0.0,
            has_spilled: false,
            is_joining: false,
            is_leaving: false,
            failed_returns: 0,
            state: Some(State::Arrived),
        }
    }

    /// Some of the fields that steering reads, from all over it.
    #[inline]
    pub fn sample(&self) -> impl Sized + use<> {
        (
            self.left,
            self.at.x,
            self.ahead.next,
            self.berth,
            self.access,
            self.phase,
            self.course.is_some(),
        )
    }

    pub fn state(&self) -> State {
        self.state.unwrap_or(State::Moving)
    }

    /// The number of the agent that bars its only way.
    pub fn barred_by(&self) -> Option<u32> {
        if let Access::Barred(number) = self.access { Some(number) } else { None }
    }

    pub fn is_returning(&self) -> bool {
        self.phase == Phase::Returning
    }

    /// Whether it has left its shortest way for a quicker one.
    pub fn is_on_detour(&self) -> bool {
        self.course.as_ref().is_some_and(|it| it.is_detour)
    }

    /// The bends that it has still to go round and then its end, as seen from `position`.
    #[inline]
    pub fn bends(&self, position: Vec2) -> impl Iterator<Item = Vec2> + Clone {
        let lap = if position == self.at { Vec2::ZERO } else { position - self.at };
        let near = if self.course.is_some() { self.ahead.bends() } else { &[] };
        let far = self.course.iter().flat_map(|it| it.bends(self.ahead.next.saturating_add(2)));
        near.iter().chain(far).map(move |&it| it + lap)
    }

    /// The same, as it steers by them: it may go wide round the first.
    #[inline]
    pub fn aims(&self, position: Vec2) -> impl Iterator<Item = Vec2> {
        let mut bends = self.bends(position);
        bends.next().map(|it| self.berth.aim(position, it)).into_iter().chain(bends)
    }

    /// The same between steps, when it has moved since it last followed its course.
    pub fn bends_now(&self, position: Vec2, world: &World) -> impl Iterator<Item = Vec2> + Clone {
        let space = world.space();
        let moved = if space.wraps() {
            space.offset(space.place(self.at), position)
        } else {
            position - self.at
        };
        self.bends(if space.wraps() { position - moved } else { self.at })
    }

    #[inline]
    pub fn errand(&self, holds: bool) -> Errand {
        let standing = match self.phase {
            Phase::Travelling if self.course.is_some() && self.access == Access::Open => {
                Standing::Travelling
            }
            // One that cannot get there must not keep out any that can.
            Phase::Travelling | Phase::Returning if self.course.is_some() => Standing::Returning,
            _ if holds => Standing::Holding,
            _ => Standing::Resting,
        };
        let lead = if self.is_leaving { LEAVING_SECONDS } else { 0.0 };
        Errand { standing, distance: self.left, lead, nudges: self.is_joining, rested_at: None }
    }

    /// `room` is the radius of the disc that its squad rests in.
    pub(super) fn heed_goal(
        &mut self,
        traveller: &Traveller,
        room: f32,
        world: &World,
        clock: Clock,
    ) {
        let &Traveller { goal, radius, position, .. } = traveller;
        if goal == self.goal && radius == self.radius {
            return;
        }
        let moved = goal.zip(self.goal).map(|(new, old)| world.space().offset(old, new).length());
        let is_small = |most: f32| radius == self.radius && moved.is_some_and(|it| it < most);
        if self.phase == Phase::Travelling && is_small(self.left * MOVED_SHARE + radius) {
            if !is_small(self.left * MOVED_SHARE * 0.25) || clock.is_due(DRIFT_SECONDS, 0) {
                self.goal = goal;
                self.ask_for(Task::ToGoal, clock);
            }
        } else if self.phase != Phase::Travelling
            && is_small(room * 0.5)
            && room > radius * 1.5
            && goal.is_some_and(|it| world.space().offset(self.end, it).length() < room * 0.5)
        {
            // A squad does not get up for every small move of its goal.
            self.goal = goal;
        } else {
            let state = self.state.filter(|_| {
                goal.is_none() || (is_small(radius) && self.state != Some(State::Arrived))
            });
            *self = Self { goal, state, home: position, ..Self::new(traveller) };
            if goal.is_some() {
                self.phase = Phase::Travelling;
                self.ask_for(Task::ToGoal, clock);
            }
        }
    }

    /// Asks for a new route if a solid has come in its way, or one has gone that may have been.
    pub(super) fn heed(&mut self, changes: &Difference, traveller: &Traveller, clock: Clock) {
        if changes.is_empty() {
            return;
        }
        let is_touched = match &self.course {
            _ if self.access != Access::Open && changes.has_removed() => true,
            Some(course) => {
                let bends = course.bends(self.ahead.next);
                let legs = || std::iter::once(&self.at).chain(bends).zip(bends);
                let cuts = |it: &Solid| {
                    let reach = it.radius + traveller.radius;
                    let (low, high) = (it.from.min(it.to) - reach, it.from.max(it.to) + reach);
                    let mut near = legs().filter(|(a, b)| {
                        a.min(**b).cmplt(high).all() && a.max(**b).cmpgt(low).all()
                    });
                    near.any(|(&a, &b)| it.gap_to(&Solid::wall(a, b)) < traveller.radius)
                };
                let shortens =
                    |it: &Solid| it.gap(self.at) + it.gap(self.end) < self.left + traveller.radius;
                changes.any(cuts, |it| bends.len() > 1 && shortens(it))
            }
            None => false,
        };
        if is_touched {
            self.ask_again(clock);
        }
    }

    pub(super) fn ask_for(&mut self, task: Task, clock: Clock) {
        let due = clock.step.wrapping_add(clock.steps_in(PLANNING_SECONDS) - 1);
        let old = self.need.unwrap_or(Need { due, task });
        self.need = Some(Need { task: task.max(old.task), ..old });
    }

    /// For one whose course may no longer do.
    pub(super) fn ask_again(&mut self, clock: Clock) {
        match self.phase {
            _ if self.access != Access::Open => self.ask_for(Task::ToGoal, clock),
            Phase::Travelling => self.ask_for(Task::ToGoal, clock),
            Phase::Returning => self.ask_for(Task::ToHome, clock),
            Phase::Resting => {}
        }
    }

    /// Its state, if that has changed.
    pub(super) fn new_state(&self, Stance { patience, .. }: &Stance) -> Option<State> {
        let state = match (self.access, self.phase) {
            _ if self.state.is_none() && self.need.is_some() => return None,
            (Access::NoRoute, _) => State::NoRoute,
            (Access::Barred(_), _) => State::Blocked,
            _ if self.failed_returns > MAX_FAILED_RETURNS => State::Blocked,
            (_, Phase::Resting | Phase::Returning) => State::Arrived,
            _ if patience.failures >= BLOCKED_FAILURES => State::Blocked,
            _ if patience.held > WAITING_SECONDS => State::Waiting,
            _ if self.state == Some(State::Waiting) && !patience.is_getting_on() => State::Waiting,
            _ => State::Moving,
        };
        (self.state != Some(state)).then_some(state)
    }
}
