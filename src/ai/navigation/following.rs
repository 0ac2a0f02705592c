//! Which bend of its course an agent makes for.

use std::sync::Arc;

use glam::Vec2;

use super::Clock;
use super::course::{Course, is_clear};
use super::journey::{Journey, Task, Traveller};
use crate::ai::right_of_way::{Reason, Stance};
use crate::world::World;

/// It looks this often for whether it can go straight to a later bend, and for whether it has been
/// pushed behind something.
const SHORT_CUT_SECONDS: f32 = 0.15;
const SIGHT_SECONDS: f32 = 0.3;
/// For that, it counts as this much of its size, since it may be sliding round the bend itself. And
/// it looks as far as it goes in this time.
const SIGHT_SHARE: f32 = 0.85;
const SIGHT_REACH_SECONDS: f32 = 1.5;
/// It then tries this many points before and after the one that it made for.
const REJOINING: usize = 4;
/// Past this much slowing, it goes wide round a bend.
const SLOWED: f32 = 0.75;
/// A passage is narrow below this many radii. An agent is leaving one for this many past it.
const NARROW_RADII: f32 = 8.0;
const LEAVING_RADII: f32 = 25.0;

impl Journey {
    /// Sets off from `position` for the point of `course` with index `next`.
    pub(super) fn take(&mut self, course: Arc<Course>, next: usize, position: Vec2) {
        (self.ahead, self.at) = (course.ahead(next), position);
        (self.left, self.course) = (self.ahead.left(position), Some(course));
    }

    /// Moves on to the bend that it should now make for.
    pub(super) fn follow(
        &mut self,
        number: u32,
        stances: &[Stance],
        traveller: &Traveller,
        world: &World,
        clock: Clock,
    ) {
        let (&Traveller { position, radius, max_speed, .. }, space) = (traveller, world.space());
        self.at = match space.wraps() && self.course.is_some() {
            true => self.at + space.offset(space.place(self.at), position),
            false => position,
        };
        let Some(course) = &self.course else { return };
        let (at, stride, stance) = (self.at, max_speed * clock.dt, stances.get(number as usize));
        self.berth.pass_time(stance.is_some_and(|it| it.patience.slowing() > SLOWED), clock.dt);
        let [is_due, looks] = [SHORT_CUT_SECONDS, SIGHT_SECONDS].map(|it| clock.is_due(it, number));
        let is_near = |bend: &Vec2| bend.distance(at) < radius + stride * 4.0;
        if !is_due && !looks && !self.ahead.bends().first().is_some_and(is_near) {
            self.left = self.ahead.left(at);
            return;
        }

        let is_passed = |&&[bend, after]: &&[Vec2; 2]| {
            // The next leg may be clear only from the very bend, which a step would pass over.
            let is_at = bend.distance(at) < (radius * 0.25).max(stride);
            is_at || ((is_due || is_near(&bend)) && can_go(world, [at, after], radius))
        };
        let later =
            || course.bends(self.ahead.next + 1).array_windows().take_while(is_passed).count();
        let passed = self.ahead.bends().first_chunk().filter(is_passed).map_or(0, |_| 1 + later());
        let next = match passed {
            0 if looks => self.point_in_sight(course, traveller, world),
            _ => Some(self.ahead.next + passed),
        };
        if let Some(next) = next.filter(|&it| it != self.ahead.next) {
            self.ahead = course.ahead(next);
        }
        self.left = self.ahead.left(at);
        if is_due || passed > 0 {
            let queues = stance.and_then(|it| it.waits_for).filter(|it| it.1 == Reason::Queues);
            let lead = queues.and_then(|it| stances.get(it.0 as usize)).map(|it| it.way);
            self.berth.choose((at, radius), lead.unwrap_or_default(), self.ahead.bends(), world);
        }
        if looks || passed > 0 {
            self.is_leaving = course.crossings_behind(self.left).any(|(it, distance)| {
                distance < radius * LEAVING_RADII && it.passage.width() < radius * NARROW_RADII
            });
        }
        if next.is_none() {
            self.ask_for(if self.is_returning() { Task::ToHome } else { Task::Rejoin }, clock);
        }
    }

    /// The index of the point that it makes for, or of another if it has been pushed behind something.
    fn point_in_sight(
        &self,
        course: &Course,
        traveller: &Traveller,
        world: &World,
    ) -> Option<usize> {
        let (&Traveller { radius, max_speed, .. }, at, next) =
            (traveller, self.at, self.ahead.next);
        let reach = radius + max_speed * SIGHT_REACH_SECONDS;
        let sees = |&it: &Vec2| is_clear(world, [at, it], radius * SIGHT_SHARE, reach);
        if self.ahead.bends().first().is_some_and(sees) {
            return Some(next);
        }
        let near = next.saturating_sub(REJOINING).max(1)..next.saturating_add(REJOINING);
        let is_on_way =
            |&it: &usize| course.ahead(it).left(at) < self.left + radius * REJOINING as f32;
        let is_open =
            |&it: &usize| course.points.get(it).is_some_and(|&it| can_go(world, [at, it], radius));
        near.rev().filter(is_on_way).find(is_open)
    }
}

/// It takes no short cut through a gap that steering would not let it into.
#[inline]
pub fn can_go(world: &World, ends: [Vec2; 2], radius: f32) -> bool {
    is_clear(world, ends, radius + world.clearance(radius) * 0.9, f32::MAX)
}
