//! When an agent has arrived, and how it gets back to its place after making way.
//!
//! One of a squad makes for its spot, but any place among the squad will do: it rests when it has
//! pushed for a while against those that came before it. So it works for any mix of sizes.

use std::sync::Arc;

use glam::Vec2;

use super::Clock;
use super::course::{Access, Course, is_clear};
use super::journey::{Journey, MAX_FAILED_RETURNS, Phase, Place, Task, Traveller};
use super::squads::{Mate, Squads};
use crate::ai::right_of_way::{Stance, Standing};
use crate::world::World;

/// It is at its place within this many radii, when alone and when in a squad.
const AT_RADII: [f32; 2] = [0.05, 0.5];
/// It returns if it is this many from it.
const AWAY_RADII: [f32; 2] = [0.2, 1.0];
/// It does so once it has been left in peace for this long.
const CALM_SECONDS: f32 = 0.3;
/// A squad fans out from this many of its own radii before its goal, and what it goes in this time.
const FANNING_RADII: f32 = 2.5;
const FANNING_SECONDS: f32 = 1.0;
/// An agent looks this often for whether it can go straight to its spot.
const SPOT_SECONDS: f32 = 0.2;
/// It pushes against its squad for this long if it is among it. From outside, it pushes for this many
/// times as long as crossing the squad takes, besides.
const PRESSING_SECONDS: f32 = 0.7;
const PRESSING_CROSSINGS: f32 = 3.0;
/// It is near a place within this many radii, and gives that up if it has not got there in this time.
const NEAR_RADII: f32 = 5.0;
const TRYING_SECONDS: f32 = 8.0;
/// It rests out of sight of its goal after this many failures to push its squad on.
const SPILLING_FAILURES: u8 = 2;
/// A squad that is pushed by its own may spread to this many times its radius.
const SPREAD: f32 = 1.1;

/// What one agent can know in a step.
pub struct Situation<'a> {
    pub number: u32,
    pub traveller: &'a Traveller,
    pub stance: &'a Stance,
    pub world: &'a World,
    /// With the agents that will not move.
    pub among_posts: &'a World,
    pub stances: &'a [Stance],
    pub squads: &'a Squads,
    pub clock: Clock,
}

impl Situation<'_> {
    fn is_in_squad(&self) -> bool {
        self.squads.of(self.number).count > 1
    }

    /// The one that it waits for, if that is of its squad.
    fn mate_in_way(&self) -> Option<Mate> {
        self.squads.mate(self.number, self.stance.waits_for?.0)
    }

    fn distance(&self, a: Vec2, b: Vec2) -> f32 {
        self.world.space().offset(a, b).length()
    }

    fn sees(&self, point: Vec2) -> bool {
        let (from, world) = (self.traveller.position, self.world);
        is_clear(
            world,
            [from, from + world.space().offset(from, point)],
            world.tolerance(0.0),
            f32::MAX,
        )
    }
}

impl Journey {
    pub(super) fn rest_or_go(&mut self, now: &Situation) {
        match self.phase {
            Phase::Travelling => {
                self.approach(now);
                self.arrive(now);
            }
            Phase::Resting => self.keep_place(now),
            Phase::Returning => self.go_back(now),
        }
    }

    /// One of a squad that has come near its goal asks for a spot, and then makes for that.
    fn approach(&mut self, now: &Situation) {
        let (&Traveller { position, radius, max_speed, .. }, squad) =
            (now.traveller, now.squads.of(now.number));
        let near = self.room.max(squad.radius()) * FANNING_RADII + max_speed * FANNING_SECONDS;
        let is_near = now.is_in_squad() && self.course.is_some() && self.left < near;
        self.is_joining = is_near && squad.has_rested && self.is_past_passages();
        if !is_near || !now.clock.is_due(SPOT_SECONDS, now.number) {
            return;
        }
        match self.place {
            Place::Goal if self.bends(position).nth(1).is_none() && self.is_past_passages() => {
                self.place = Place::Wanted
            }
            Place::Spot(offset)
                if !self.is_bound_for_spot && self.need.is_none() && self.is_past_passages() =>
            {
                let spot = position + now.world.space().offset(position, self.end) + offset;
                if is_clear(now.among_posts, [position, spot], radius, f32::MAX) {
                    let course = Course::new(vec![position, spot], self.access, false);
                    self.take(Arc::new(course), 1, position);
                    self.is_bound_for_spot = true;
                }
            }
            _ => {}
        }
    }

    fn arrive(&mut self, now: &Situation) {
        let (&Traveller { position, radius, .. }, patience) = (now.traveller, &now.stance.patience);
        if let Some(goal) =
            self.goal.filter(|&it| now.distance(position, it) < radius * AT_RADII[0])
        {
            self.end = goal;
            return self.rest(position);
        }
        if self.course.is_none() {
            return;
        }
        if let Some(mate) = now.mate_in_way().filter(|it| it.has_rested) {
            return self.press_in(mate, now);
        }
        // The very end may be taken, or in a corner too tight to get right into.
        let is_near = self.left < radius * NEAR_RADII;
        self.pressing += now.clock.dt * f32::from(is_near && now.stance.request.is_none());
        let is_wedged = self.access != Access::Open
            && ((self.left < radius && patience.held > 0.0) || patience.failures > 0);
        let is_taken =
            now.stance.waits_for.and_then(|it| now.stances.get(it.0 as usize)).is_some_and(|it| {
                !it.claim.standing.is_under_way() && self.left < it.radius.max(radius) * NEAR_RADII
            });
        let trying = TRYING_SECONDS * 2.0 + radius * NEAR_RADII * 4.0 / now.traveller.max_speed;
        if self.left < radius * AT_RADII[usize::from(self.is_bound_for_spot)]
            || is_wedged
            || (is_taken && patience.failures > 0)
            || (is_near && self.pressing > trying)
        {
            self.rest(position);
        }
    }

    fn press_in(&mut self, mate: Mate, now: &Situation) {
        let &Traveller { position, radius, max_speed, .. } = now.traveller;
        let room = self.room.max(now.squads.of(now.number).radius());
        let is_there = self.is_past_passages() && now.sees(self.end);
        self.pressing += now.clock.dt * f32::from(is_there || mate.has_spilled);
        let is_among = is_there && now.distance(position, self.end) < room;
        let patience =
            PRESSING_SECONDS + if is_among { 0.0 } else { PRESSING_CROSSINGS * room / max_speed };
        let has_failed =
            now.stance.patience.failures >= if is_there { 1 } else { SPILLING_FAILURES };
        if (is_among && self.left < radius * NEAR_RADII * 0.5)
            || self.pressing > patience
            || has_failed
        {
            self.rest(position);
            self.has_spilled = !is_there;
        }
    }

    fn keep_place(&mut self, now: &Situation) {
        let (&Traveller { position, radius, is_still, holds, .. }, request) =
            (now.traveller, now.stance.request);
        if is_still && request.is_none() && position == self.home && self.calm == Some(CALM_SECONDS)
        {
            return;
        }
        let is_stopping = self.calm.is_none() && request.is_none();
        let furthest = (self.room.max(now.squads.of(now.number).radius()) * SPREAD)
            .max(now.distance(self.home, self.end));
        let is_moved_up = request
            .is_some_and(|it| now.squads.mate(now.number, it.origin).is_some())
            && now.distance(position, self.end) < furthest
            && (self.has_spilled || now.sees(self.end));
        // One that could not get there stays wherever it is not in the way.
        if holds
            || self.access != Access::Open
            || is_moved_up
            || (is_stopping && (now.is_in_squad() || self.goal.is_none()))
        {
            self.home = position;
        }
        if let Some(request) = request {
            self.calm = Some(0.0);
            self.pressing *= f32::from(request.claim.standing <= Standing::Returning);
        } else if is_still || !is_stopping {
            self.calm = Some((self.calm.unwrap_or(0.0) + now.clock.dt).min(CALM_SECONDS));
        }
        let is_away =
            now.distance(position, self.home) > radius * AWAY_RADII[usize::from(now.is_in_squad())];
        if self.calm == Some(CALM_SECONDS) && is_away {
            self.phase = Phase::Returning;
            self.ask_for(Task::ToHome, now.clock);
        }
    }

    /// Its `pressing` adds up until one that travels has it make way again. So two that want one place
    /// do not push each other off it for ever.
    fn go_back(&mut self, now: &Situation) {
        let (&Traveller { position, radius, .. }, stance) = (now.traveller, now.stance);
        if self.course.is_none() {
            return;
        }
        let room = self.room.max(now.squads.of(now.number).radius());
        let is_near = self.left < radius * NEAR_RADII * 2.0 + room;
        if stance.request.is_some_and(|it| it.claim.standing > Standing::Returning) {
            self.pressing = 0.0;
        } else if is_near || stance.patience.failures > 0 {
            self.pressing += now.clock.dt;
        }
        let is_with_squad = now.mate_in_way().is_some()
            && now.distance(position, self.end)
                < room.max(now.distance(self.home, self.end) + radius * 0.5)
            && now.sees(self.end);
        let (gives_up, pressing) = (self.pressing > TRYING_SECONDS, self.pressing);
        let is_shut_out = gives_up && !is_near && self.goal.is_some();
        self.failed_returns = self.failed_returns.saturating_add(is_shut_out.into());
        if is_shut_out && self.failed_returns <= MAX_FAILED_RETURNS {
            (self.phase, self.course, self.left, self.pressing) =
                (Phase::Travelling, None, 0.0, 0.0);
            self.ask_for(Task::ToGoal, now.clock);
        } else if self.left < radius * AT_RADII[usize::from(now.is_in_squad())]
            || is_with_squad
            || gives_up
        {
            self.rest(position);
            self.pressing = pressing;
        }
    }

    /// One that is at the goal itself does not count.
    fn is_past_passages(&self) -> bool {
        let mut ahead = self.course.iter().flat_map(|it| it.crossings_ahead(self.left));
        ahead.all(|(crossing, distance)| {
            distance > self.left - self.radius * 2.0
                || crossing.passage.width() > self.room.max(self.radius * 8.0) * 2.0
        })
    }

    fn rest(&mut self, position: Vec2) {
        (self.phase, self.home, self.course, self.left) = (Phase::Resting, position, None, 0.0);
        (self.need, self.pressing, self.calm, self.is_joining) = (None, 0.0, None, false);
    }
}
