//! Makes this step's share of the searches. Agents with one goal and one size share them.

use std::sync::Arc;

use glam::Vec2;
use rayon::prelude::*;

use super::Clock;
use super::congestion::Congestion;
use super::course::{Access, Course, is_clear};
use super::following::can_go;
use super::journey::{Journey, PLANNING_SECONDS, Phase, Task, Traveller};
use super::posts::Posts;
use super::squads::Squads;
use crate::Error;
use crate::route::{End, Level, NavMesh, Route, shared_radius};

/// So many agents are always served at once. More are spread over the steps that they can wait.
const AT_ONCE: usize = 16;
/// A change of level leaves much to do: the index of solids, and a mesh for each size. So for this many
/// steps a crowd's searches wait, and one mesh is repaired in each.
const REPAIRING_STEPS: u8 = 3;
/// An agent takes another's course if it is within this many radii of where that began, and can go
/// straight to one of its first few points.
const SHARING_RADII: f32 = 30.0;
const JOINED_POINTS: usize = 5;
/// It tries the latest few that its squad has found.
const MAX_SHARED: usize = 6;
/// A goal where the body has no room counts as reached from within this many radii.
const NEAR_RADII: f32 = 2.0;
/// An agent asks this often whether there is a quicker way. So many with following numbers do so together.
const REVIEW_SECONDS: f32 = 2.0;
const REVIEWED_TOGETHER: u32 = 8;
/// The next so many do so this many steps later. It is a prime, so that each step has an even share.
const REVIEW_STRIDE: u32 = 47;
/// It changes its way only to save this long, and this share of the time to go besides. It then keeps
/// to that for this long. With each change that time doubles, and the saving must be four times as much.
const WORTH_SECONDS: f32 = 1.5;
const WORTH_SHARE: f32 = 0.05;
const KEEPING_SECONDS: f32 = 8.0;
const MAX_DOUBLINGS: u8 = 4;
/// A second change counts twice, unless the new way is shorter than this share of the old. The agent is
/// by then in a stream, which would carry it back.
const MUCH_SHORTER: f32 = 0.8;

pub struct Planner<'a> {
    pub level: &'a Level,
    pub posts: &'a Posts,
    pub congestion: &'a Congestion,
    pub squads: &'a Squads,
    pub travellers: &'a [Option<Traveller>],
    pub clock: Clock,
    /// The steps since the level changed.
    pub level_age: u8,
}

#[derive(Clone, Copy)]
struct Search {
    number: u32,
    task: Task,
    traveller: Traveller,
    /// For the mesh.
    radius: f32,
    to: Vec2,
}

/// A course, and the index of the point to make for.
type Found = (Arc<Course>, usize);

impl Search {
    /// Searches with the same key can share.
    fn key(&self) -> (u32, [u32; 2], Task) {
        (self.radius.to_bits(), self.to.to_array().map(f32::to_bits), self.task)
    }
}

impl Journey {
    #[inline]
    pub(super) fn is_due_for_review(&self, number: u32, clock: Clock) -> bool {
        let phase = (number / REVIEWED_TOGETHER).wrapping_mul(REVIEW_STRIDE);
        self.phase == Phase::Travelling
            && !self.is_bound_for_spot
            && clock.is_due(REVIEW_SECONDS, phase)
            && clock.step >= self.keeps_until
    }
}

impl Planner<'_> {
    /// `busy` has the numbers of all that need a search, or are due for a review.
    pub fn run(&self, busy: &[u32], journeys: &mut [Option<Journey>]) -> Result<(), Error> {
        let searches = self.searches(busy, journeys);
        let mut found = Vec::new();
        for searches in searches.chunk_by(|a, b| a.radius == b.radius) {
            // With no mesh, as where shapes cross millions of times, they go straight.
            let mesh = match self.posts.level().unwrap_or(self.level).mesh(searches[0].radius) {
                Err(Error::TooManyCrossings) => None,
                mesh => Some(mesh?),
            };
            let groups = searches.par_chunk_by(|a, b| a.key() == b.key());
            let groups = groups.map(|it| self.serve(it, mesh.as_deref(), journeys));
            found.extend(groups.collect::<Result<Vec<_>, _>>()?.into_iter().flatten());
        }
        for (search, found) in searches.iter().zip(found) {
            journeys[search.number as usize]
                .iter_mut()
                .for_each(|it| self.give(it, search, found.clone()));
        }
        Ok(())
    }

    /// Those of this step, in the order of their keys.
    fn searches(&self, busy: &[u32], journeys: &[Option<Journey>]) -> Vec<Search> {
        let (mut needed, mut reviews, mut quota) = (Vec::new(), Vec::new(), 0.0);
        for &number in busy {
            let pair = journeys[number as usize].as_ref().zip(self.travellers[number as usize]);
            let Some((journey, traveller)) = pair else { continue };
            let search = |task, to| {
                let radius =
                    traveller.radius + self.level.world().clearance(traveller.radius) * 1.5;
                let radius = shared_radius(radius);
                Search { number, task, traveller, radius, to }
            };
            let goal = journey.goal.unwrap_or(journey.home);
            if let Some(need) = journey.need {
                let bend = journey.bends(traveller.position).next();
                let search = match (need.task, bend) {
                    (Task::ToHome, _) => search(Task::ToHome, journey.home),
                    (Task::Rejoin, Some(bend)) => search(Task::Rejoin, bend),
                    _ => search(Task::ToGoal, goal),
                };
                let steps_left = (need.due.wrapping_sub(self.clock.step) as i64).max(0);
                quota += 1.0 / (steps_left as f64 + 1.0);
                needed.push((steps_left, search));
            } else if journey.is_due_for_review(number, self.clock)
                && self.is_worth_review(journey, &traveller)
            {
                reviews.push(search(Task::Review, goal));
            }
        }
        needed.sort_by_key(|(steps_left, search)| (*steps_left, search.key()));
        if self.level_age <= REPAIRING_STEPS && needed.len() > AT_ONCE {
            let mut radii = Vec::from_iter(needed.iter().map(|it| it.1.radius));
            radii.dedup();
            if let Some(&radius) =
                self.level_age.checked_sub(1).and_then(|it| radii.get(usize::from(it)))
            {
                // The search that needs it will meet any error.
                let _ = self.posts.level().unwrap_or(self.level).mesh(radius);
            }
            let fresh =
                self.clock.steps_in(PLANNING_SECONDS) as i64 - 1 - i64::from(self.level_age);
            needed.retain(|&(steps_left, _)| steps_left < fresh.max(1));
            reviews.clear();
        }
        let needed = needed.into_iter().take(AT_ONCE.max(quota.ceil() as usize));
        reviews.extend(needed.map(|(_, search)| search));
        reviews.sort_by_key(Search::key);
        reviews
    }

    fn is_worth_review(&self, journey: &Journey, traveller: &Traveller) -> bool {
        journey.course.as_ref().is_some_and(|it| {
            it.is_detour
                || self.congestion.wait_on(it, journey.left, traveller.max_speed) > WORTH_SECONDS
        })
    }

    fn serve(
        &self,
        group: &[Search],
        mesh: Option<&NavMesh>,
        journeys: &[Option<Journey>],
    ) -> Result<Vec<Found>, Error> {
        let mut shared = Vec::<Arc<Course>>::new();
        let serve = |search: &Search| {
            let joined = shared
                .iter()
                .rev()
                .take(MAX_SHARED)
                .find_map(|it| Some((it.clone(), self.join(it, search, mesh?)?)));
            if let Some(joined) = joined.filter(|_| search.task >= Task::Review) {
                return Ok(joined);
            }
            let old = journeys[search.number as usize].as_ref();
            let course = Arc::new(self.search(search, mesh, old)?);
            shared.push(course.clone());
            Ok((course, 1))
        };
        group.iter().map(serve).collect()
    }

    /// The index of the point at which the agent can join `course`.
    fn join(&self, course: &Course, search: &Search, mesh: &NavMesh) -> Option<usize> {
        let Traveller { position, radius, .. } = search.traveller;
        let is_near = course.points.first()?.distance(position) < radius * SHARING_RADII;
        let can_go = |&it: &usize| can_go(mesh.world(), [position, course.points[it]], radius);
        let first =
            (1..course.points.len().min(JOINED_POINTS)).take_while(|_| is_near).find(can_go)?;
        // It may already be past that bend.
        Some((first + 1..course.points.len()).take_while(can_go).last().unwrap_or(first))
    }

    fn search(
        &self,
        search: &Search,
        mesh: Option<&NavMesh>,
        old: Option<&Journey>,
    ) -> Result<Course, Error> {
        let (&Search { task, to, radius, .. }, world) = (search, self.level.world());
        let from = search.traveller.position;
        let Some(mesh) = mesh else {
            return Ok(Course::new(
                vec![from, from + world.space().offset(from, to)],
                Access::Open,
                false,
            ));
        };
        let mut route = Route::default();
        mesh.route_into(from, to, &mut route)?;
        if task == Task::ToHome {
            return Ok(Course::new(route.points, Access::Open, false));
        }
        if let Some(old) = old.filter(|_| task == Task::Rejoin) {
            let end = route.points.last().copied().unwrap_or(from);
            if world.space().offset(world.space().place(end), world.space().place(to)).length()
                > radius
            {
                let to = old.goal.unwrap_or(old.home);
                return self.search(
                    &Search { task: Task::ToGoal, to, ..*search },
                    Some(mesh),
                    None,
                );
            }
            route.points.extend(old.bends(from).skip(1).map(|it| it + (end - to)));
            return Ok(Course::new(route.points, old.access, true).with_crossings(radius, world));
        }
        let access = self.access(&route, search)?;
        let shortest = Course::new(route.points, access, false).with_crossings(radius, world);
        let speed = search.traveller.max_speed;
        let wait = self.congestion.wait_on(&shortest, shortest.length(), speed);
        if wait < WORTH_SECONDS {
            return Ok(shortest);
        }
        // No way that is longer than this can be quicker.
        let (longest, end) =
            (shortest.length() + wait * speed, shortest.points[shortest.points.len() - 1]);
        let queues = self.congestion.queues().iter();
        let queues = Vec::from_iter(
            queues.filter(|it| it.passage.0.gap(from) + it.passage.0.gap(end) < longest),
        );
        let toll = |leg: [Vec2; 2], gone: f32| {
            queues.iter().map(|it| it.wait_on_leg(leg, gone / speed, speed)).fold(0.0, f32::max)
                * speed
        };
        let quicker =
            mesh.route_with_tolls([from, end], longest - WORTH_SECONDS * speed * 0.5, toll);
        Ok(quicker
            .map_or(shortest, |it| Course::new(it, access, true).with_crossings(radius, world)))
    }

    fn access(&self, route: &Route, search: &Search) -> Result<Access, Error> {
        let (&Search { number, to, radius, .. }, world) = (search, self.level.world());
        let ends_within = |route: &Route, most: f32| {
            let end = world.space().place(route.points.last().copied().unwrap_or(to));
            let offset = world.space().offset(end, to);
            let is_in_sight =
                || is_clear(world, [end, end + offset * 0.99], world.tolerance(0.0), f32::MAX);
            route.goal == End::Exact || (offset.length() < most && is_in_sight())
        };
        if ends_within(route, radius * NEAR_RADII) {
            return Ok(Access::Open);
        }
        if self.posts.level().is_none() {
            return Ok(Access::NoRoute);
        }
        let bare = self.level.route(search.traveller.position, to, radius)?;
        // Those of its own squad that hold their ground may cover the goal.
        let covered = radius * NEAR_RADII + self.squads.of(number).radius() * 2.0;
        Ok(match self.posts.first_on(&bare.points, radius) {
            _ if !ends_within(&bare, radius * NEAR_RADII) => Access::NoRoute,
            Some(post) if !ends_within(route, covered) => Access::Barred(post),
            _ => Access::Open,
        })
    }

    fn give(&self, journey: &mut Journey, search: &Search, (course, next): Found) {
        let (Traveller { position, radius, max_speed, .. }, space) =
            (search.traveller, self.level.space());
        let left = course.ahead(next).left(position);
        let seconds = |course: &Course, left| {
            left / max_speed + self.congestion.wait_on(course, left, max_speed)
        };
        if let Some(old) = journey.course.as_ref().filter(|_| search.task == Task::Review) {
            let (now, then) = (seconds(old, journey.left), seconds(&course, left));
            let is_doubtful = journey.changes_of_way > 0 && left > journey.left * MUCH_SHORTER;
            let changes = journey.changes_of_way.saturating_add(is_doubtful.into());
            let doubled = f32::from(1_u8 << changes.min(MAX_DOUBLINGS));
            if now - then < (now * WORTH_SHARE + WORTH_SECONDS) * doubled * doubled {
                return;
            }
            let keeping = KEEPING_SECONDS * doubled;
            journey.keeps_until = self.clock.step.saturating_add(self.clock.steps_in(keeping));
            journey.changes_of_way = journey.changes_of_way.saturating_add(1);
        }
        journey.need = None;
        journey.is_bound_for_spot &= search.task == Task::Rejoin;
        if search.task != Task::ToHome && !journey.is_bound_for_spot {
            let end = space.place(course.points.last().copied().unwrap_or(position));
            let is_no_nearer =
                course.access != Access::Open && space.offset(end, journey.end).length() < radius;
            (journey.access, journey.end) = (course.access, end);
            if journey.phase != Phase::Travelling && is_no_nearer {
                (journey.phase, journey.course, journey.left) = (Phase::Resting, None, 0.0);
                return;
            }
            journey.phase = Phase::Travelling;
        }
        journey.take(course, next, position);
    }
}
