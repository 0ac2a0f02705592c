//! Formations: members that keep their slots in a shape, which moves and turns with a leader.

mod assignment;
mod room;
mod shape;
mod track;

use glam::Vec2;
use rayon::prelude::*;

use assignment::assign;
pub use shape::Shape;
use track::Track;

use super::behaviours::{Mover, keep_up};
use super::error::{Error, check_count, check_non_negative, check_vector};
use super::vector::{direction, unit};
use crate::world::{Screen, World};
use crate::{Agent, Edges, Motor, Space};

/// A turn moves the outermost slot at no more than this share of the members' top speed.
const WHEELING_SPEED: f32 = 0.35;
/// It takes about this long to face the way that its leader goes.
const TURN_SECONDS: f32 = 0.4;
/// The leader slows once a member is this many spacings from its slot, and is slowest at the second.
const LAG: [f32; 2] = [1.0, 4.0];
/// It still creeps on, or a member that is shut in would hold the rest for ever.
const MIN_PACE: f32 = 0.02;
/// Members change slots if that leaves no more than this share of the sum of their squared lags.
const WORTH_CHANGING: f32 = 0.6;
/// A slot is this many radii from any solid.
const ROOM_RADII: f32 = 1.5;

/// A shape that follows a leader, and who has which slot in it.
///
/// ```
/// use steerlab::behaviours::{Mover, seek};
/// use steerlab::formation::{Formation, Shape};
/// use steerlab::world::World;
/// use steerlab::{Agent, Edges, Motor, Space, Vec2};
///
/// let world = World::new(Space::centred(Vec2::splat(1000.0), Edges::Open)?, [])?;
/// let (motor, dt) = (Motor::new(200.0, 900.0), 1.0 / 60.0);
/// let mut leader = Agent::new(99, Vec2::ZERO, Vec2::X);
/// let mut members = Vec::from_iter((0..9).map(|id| Agent::new(id, Vec2::Y * 50.0 * id as f32, Vec2::ZERO)));
/// let mut formation = Formation::new(&leader, 6.0)?;
/// formation.arrange(Shape::Wedge, 30.0, &members, &world)?;
/// for step in 0..600 {
///     if step == 400 {
///         members.remove(0);
///         formation.arrange(Shape::Wedge, 30.0, &members, &world)?;
///     }
///     let easy = Motor::new(100.0 * formation.pace(&members, &world), 900.0);
///     leader.advance(seek(&leader, Vec2::X * 5000.0, &easy, dt), &motor, dt)?;
///     for member in &mut members {
///         member.advance(formation.steer(member, &world, 750.0, &motor, dt), &motor, dt)?;
///     }
///     formation.follow(&Mover::from(&leader), motor.max_speed, dt)?;
/// }
/// assert_eq!(formation.pace(&members, &world), 1.0);
/// assert_eq!(members.iter().filter(|it| it.position.x > leader.position.x - 61.0).count(), 5);
/// # Ok::<(), steerlab::Error>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Formation {
    /// Where the leader is, how it moves, and how fast the shape is turning.
    anchor: Mover,
    heading: Vec2,
    /// Of a member's body.
    radius: f32,
    spacing: f32,
    /// How far the outermost slot is from the leader.
    extent: f32,
    /// Each member's id and its slot as the leader sees it, in the order of the ids.
    slots: Vec<(u32, Vec2)>,
    /// In the same order, how far each has been moved to find room. It is empty if none has.
    shifts: Vec<Vec2>,
    /// While it is narrowed.
    track: Option<Track>,
}

impl Formation {
    /// One with no members yet, that faces as `leader` does. `radius` is that of a member's body.
    ///
    /// # Errors
    /// If a number is bad.
    pub fn new(leader: &Agent, radius: f32) -> Result<Self, Error> {
        leader.check().and(check_non_negative("radius", radius))?;
        let (anchor, heading) = (leader.into(), leader.heading.normalize_or(Vec2::X));
        let (slots, shifts, track) = Default::default();
        Ok(Self { anchor, heading, radius, spacing: 0.0, extent: 0.0, slots, shifts, track })
    }

    /// Gives each of `members` a slot, so that their paths seldom cross. Call it again when one comes
    /// or goes, which closes the gap. The leader is not a member.
    ///
    /// # Errors
    /// If a number is bad. Nothing then changes.
    pub fn arrange(
        &mut self,
        shape: Shape,
        spacing: f32,
        members: &[Agent],
        world: &World,
    ) -> Result<(), Error> {
        check_count(members.len()).and(check_non_negative("spacing", spacing))?;
        self.take_up(&shape.slots(members.len(), spacing), spacing, members, world)?;
        self.track = None;
        Ok(())
    }

    /// The same for a column of `files` abreast, which follows the way that its leader has come.
    pub(crate) fn narrow(
        &mut self,
        files: u32,
        spacing: f32,
        members: &[Agent],
        world: &World,
    ) -> Result<(), Error> {
        self.take_up(
            &shape::ranks(members.len(), spacing, |_| files as usize),
            spacing,
            members,
            world,
        )?;
        self.track =
            Some(Track::new(self.heading, spacing, members.len().div_ceil(files.max(1) as usize)));
        Ok(())
    }

    /// Moves each slot that is in a solid, behind a wall or beyond an edge to a free place of its own.
    /// Call it a few times a second, or members may heap up there.
    pub fn make_room(&mut self, world: &World) {
        let (leader, space) = (self.anchor.position, world.space());
        let last = std::mem::take(&mut self.shifts);
        if self.track.is_some() {
            return;
        }
        let (screen, body) =
            (Screen::new(world, leader, self.extent + self.spacing), self.radius * ROOM_RADII);
        let is_open = |offset: Vec2| {
            let (offset, area) = (self.heading.rotate(offset), space.area());
            (space.edges() != Edges::Bounce || area.contains(leader + offset))
                && !screen.hides(offset)
                && !world.touches(space.place(leader + offset), body)
        };
        let slot = |(index, &(id, ideal)): (usize, &(u32, Vec2))| {
            let nearest = self.slot(id, world).map_or(ideal, |it| self.seen(it.position, space));
            room::Slot { ideal, last: ideal + last.get(index).unwrap_or(&Vec2::ZERO), nearest }
        };
        let slots = Vec::from_iter(self.slots.iter().enumerate().map(slot));
        let places = room::places(&slots, self.spacing, is_open);
        let shifts =
            Vec::from_iter(places.into_iter().zip(&slots).map(|(place, it)| place - it.ideal));
        self.shifts = if shifts.iter().all(|&it| it == Vec2::ZERO) { Vec::new() } else { shifts };
    }

    /// Between the centres of its outermost slots, across its way.
    pub(crate) fn width(&self) -> f32 {
        2.0 * self.slots.iter().map(|(_, it)| it.y.abs()).fold(0.0, f32::max)
    }

    /// Lets the same members change slots, if that saves much travel, as after an obstacle has mixed
    /// them up. It costs as much as [`Self::arrange`].
    pub fn reassign(&mut self, members: &[Agent], world: &World) {
        let is_member = |it: &Agent| it.check().is_ok() && self.offset(it.id).is_some();
        if members.len() != self.slots.len() || !members.iter().all(is_member) {
            return;
        }
        let cost = |it: &Self| {
            members.iter().map(|member| it.lag(member, world)).map(|lag| lag * lag).sum::<f32>()
        };
        let mut changed = self.clone();
        changed.assign(&Vec::from_iter(self.slots.iter().map(|&(_, slot)| slot)), members, world);
        if cost(&changed) < cost(self) * WORTH_CHANGING {
            *self = changed;
        }
    }

    /// Moves it to its leader, `dt` seconds on. It turns toward the way that the leader goes, no faster
    /// than members with this top speed can wheel.
    ///
    /// # Errors
    /// If a number is bad. Nothing then changes.
    pub fn follow(&mut self, leader: &Mover, max_speed: f32, dt: f32) -> Result<(), Error> {
        leader
            .check()
            .and(check_non_negative("max_speed", max_speed))
            .and(check_non_negative("dt", dt))?;
        let (ahead, aside) =
            (self.heading.dot(leader.velocity), self.heading.perp_dot(leader.velocity));
        // A leader that is only settling on a point must not spin it.
        let pace = (leader.velocity.length() / (max_speed * 0.02)).min(1.0).powi(2);
        let wanted = libm::atan2f(aside, ahead) * pace / TURN_SECONDS.max(dt);
        let most = max_speed * WHEELING_SPEED / self.extent.max(1e-3);
        let turn_rate = wanted.max(-most).min(most);
        self.heading = direction(turn_rate * dt).rotate(self.heading).normalize_or(self.heading);
        self.anchor = Mover { turn_rate, ..*leader };
        Ok(())
    }

    /// The same in a space, which a narrowed one needs to know.
    pub(crate) fn follow_in(
        &mut self,
        leader: &Mover,
        max_speed: f32,
        dt: f32,
        space: &Space,
    ) -> Result<(), Error> {
        let moved = space.offset(self.anchor.position, leader.position);
        self.follow(leader, max_speed, dt)?;
        self.track.iter_mut().for_each(|it| it.follow(moved));
        Ok(())
    }

    /// How many slots it has.
    pub fn member_count(&self) -> usize {
        self.slots.len()
    }

    /// Where the member with this id should be, and how that point moves. A slot that is in a solid,
    /// or beyond an edge, is moved to the nearest free place.
    #[inline]
    pub fn slot(&self, id: u32, world: &World) -> Option<Mover> {
        let own = self.offset(id)?;
        let (offset, velocity) = match self.track.as_ref().and_then(|it| it.at(-own.x)) {
            Some((point, way)) => (point + way.perp() * own.y, way * self.anchor.velocity.length()),
            None => {
                let offset = self.heading.rotate(own);
                (offset, self.anchor.velocity + offset.perp() * self.anchor.turn_rate)
            }
        };
        let ideal = self.anchor.position + offset;
        let mut slot = Agent { position: world.space().place(ideal), ..Agent::default() };
        if !world.is_empty() {
            world.stop(slot.position, &mut slot, self.radius * ROOM_RADII).ok()?;
        }
        // A slot that is held back does not move on into what holds it.
        let back = if world.space().wraps() { world.space().place(ideal) } else { ideal };
        let normal = unit(slot.position - back);
        Some(Mover::new(slot.position, velocity - normal * velocity.dot(normal).min(0.0)))
    }

    /// The steer that brings `member` to its slot and keeps it there. It is zero for any other agent.
    /// Keep `deceleration` a little under the motor's `max_force`.
    #[inline]
    pub fn steer(
        &self,
        member: &Agent,
        world: &World,
        deceleration: f32,
        motor: &Motor,
        dt: f32,
    ) -> Vec2 {
        let is_valid = member.check().and(check_non_negative("deceleration", deceleration)).is_ok();
        let desired = self.desired_velocity(member, world, deceleration, motor.max_speed, dt);
        desired.filter(|_| is_valid).map_or(Vec2::ZERO, |it| motor.steer(member.velocity, it, dt))
    }

    #[inline]
    pub(crate) fn desired_velocity(
        &self,
        member: &Agent,
        world: &World,
        deceleration: f32,
        max_speed: f32,
        dt: f32,
    ) -> Option<Vec2> {
        let slot = self.slot(member.id, world)?;
        let gap = world.space().offset(member.position, slot.position);
        Some(keep_up(gap, slot.velocity, deceleration, max_speed, dt))
    }

    /// The share of its speed that the leader should keep, to wait for the worst straggler.
    pub fn pace(&self, members: &[Agent], world: &World) -> f32 {
        let lags = members.par_iter().with_min_len(1024).map(|member| self.lag(member, world));
        let spacings = lags.reduce(|| 0.0, f32::max) / self.spacing.max(1e-3);
        ((LAG[1] - spacings) / (LAG[1] - LAG[0])).clamp(MIN_PACE, 1.0)
    }

    #[inline]
    fn offset(&self, id: u32) -> Option<Vec2> {
        let index = self.slots.binary_search_by_key(&id, |it| it.0).ok()?;
        Some(self.shifts.get(index).map_or(self.slots[index].1, |it| it + self.slots[index].1))
    }

    /// It is 0 for an agent that is no member.
    #[inline]
    fn lag(&self, agent: &Agent, world: &World) -> f32 {
        let lag = |slot: Mover| world.space().offset(agent.position, slot.position).length();
        self.slot(agent.id, world).map_or(0.0, lag)
    }

    /// A point as the leader sees it.
    fn seen(&self, point: Vec2, space: &Space) -> Vec2 {
        Vec2::new(self.heading.x, -self.heading.y).rotate(space.offset(self.anchor.position, point))
    }

    fn take_up(
        &mut self,
        slots: &[Vec2],
        spacing: f32,
        members: &[Agent],
        world: &World,
    ) -> Result<(), Error> {
        members.iter().try_for_each(Agent::check)?;
        slots.iter().try_for_each(|&slot| check_vector("a slot", slot))?;
        self.shifts.clear();
        self.assign(slots, members, world);
        (self.spacing, self.extent) =
            (spacing, slots.iter().map(|it| it.length()).fold(0.0, f32::max));
        Ok(())
    }

    /// Each of `slots` keeps the shift that has its index.
    fn assign(&mut self, slots: &[Vec2], members: &[Agent], world: &World) {
        let shift = |index: usize| self.shifts.get(index).copied();
        let shifted = Vec::from_iter(
            slots.iter().enumerate().map(|(index, &it)| shift(index).map_or(it, |by| it + by)),
        );
        let places = assign(
            &Vec::from_iter(members.iter().map(|it| self.seen(it.position, world.space()))),
            &shifted,
        );
        let mut assigned = Vec::from_iter(members.iter().map(|it| it.id).zip(places));
        assigned.sort_by_key(|&(id, _)| id);
        self.slots = assigned.iter().map(|&(id, place)| (id, slots[place])).collect();
        self.shifts = assigned.iter().filter_map(|&(_, place)| shift(place)).collect();
    }
}
