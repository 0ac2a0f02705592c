//! Keeps agents out of solids, whatever their steering did.
//!
//! The whole of a move is swept, and not only its end tested, so no speed carries an agent through.

use fearless_simd::mask32x8;
use fearless_simd::prelude::*;
use glam::Vec2;

use super::{Solid, Vicinity, World};
use crate::ai::error::{Error, check_non_negative, check_vector};
use crate::ai::lanes::{LANES, Vec2x8};
use crate::ai::vector::{SAME_POINT, unit};
use crate::{Agent, Area, Edges};

/// A move has at most this many straight parts. The rest of it is dropped.
const MAX_LEGS: usize = 12;
/// A slide leans this much away from its surface, so that rounding cannot turn it back in.
const LIFT: f32 = 1e-4;
/// A way out of overlapping obstacles may cross this many.
const MAX_CROSSED: usize = 64;
/// The search for a way out of polygons widens until it has tried this many edges.
const MAX_EXITS: usize = 4096;

impl World {
    /// A length that is too small to matter beside a body of `radius`. A point has no size to go by,
    /// so the size of the world sets a least value.
    #[inline]
    pub(crate) fn tolerance(&self, radius: f32) -> f32 {
        (radius / 1000.0).max((self.space.size().max_element() / 1_600_000.0).min(SAME_POINT))
    }

    /// The gap that is kept between a body and a solid. It is wider than a position's rounding.
    #[inline]
    pub(super) fn skin(&self, position: Vec2, radius: f32) -> f32 {
        self.tolerance(radius) + (position.x.abs() + position.y.abs()) * 1e-6
    }

    /// The gap that steering leaves between a body and a solid, so that it does not count as touching.
    #[inline]
    pub(crate) fn clearance(&self, radius: f32) -> f32 {
        let Area { min, max } = self.space.area();
        self.skin(min.abs().max(max.abs()), radius) * 3.0
    }

    /// Call it after an agent with a body of `radius` has moved from `start`. If a solid was in the
    /// way, the agent slides along it, and loses the part of its velocity that points into it. An
    /// agent that began inside an obstacle or a polygon is put at its nearest edge.
    ///
    /// ```
    /// use steerlab::world::{Solid, World};
    /// use steerlab::{Agent, Edges, Motor, Space, Vec2};
    ///
    /// let space = Space::centred(Vec2::splat(1000.0), Edges::Open)?;
    /// let world = World::new(space, [Solid::wall(Vec2::new(50.0, -9.0), Vec2::new(50.0, 9.0))])?;
    /// let mut bullet = Agent::new(0, Vec2::ZERO, Vec2::X * 1e5);
    /// bullet.advance(Vec2::ZERO, &Motor::new(1e5, 0.0), 0.1)?;
    /// world.stop(Vec2::ZERO, &mut bullet, 2.0)?;
    /// assert!((47.9..48.0).contains(&bullet.position.x) && bullet.velocity.x <= 0.0);
    /// # Ok::<(), steerlab::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a number is bad. The agent is then left as it was.
    #[inline]
    pub fn stop(&self, start: Vec2, agent: &mut Agent, radius: f32) -> Result<(), Error> {
        check_vector("start", start).and(check_non_negative("radius", radius))?;
        agent.check()?;
        // First, or an agent could go outside round the end of a wall that meets the edge.
        if self.space.edges() == Edges::Bounce {
            self.space.confine(agent);
        }
        let motion = agent.position - start;
        let reach = radius + self.skin(start, radius) + motion.length();
        if self.is_in_polygon(self.space.place(start)) {
            let body = radius + 2.0 * self.skin(start, radius);
            agent.position =
                self.way_out_of_polygons(self.space.place(start), body).unwrap_or(start);
        } else if motion.length() > self.longest_leg() || self.within(start, reach).next().is_some()
        {
            self.resolve(self.space.place(start), motion, agent, radius);
        }
        Ok(())
    }

    /// The lanes in which [`Self::stop`] may change an agent that has moved from `start` to `end`.
    #[inline(always)]
    pub(crate) fn may_stop<S: Simd>(
        &self,
        vicinity: &mut Vicinity<S>,
        [start, end]: [Vec2x8<S>; 2],
        radius: f32,
    ) -> mask32x8<S> {
        let simd = start.x.simd;
        let longest = (end - start).length().reduce_max();
        if longest > self.longest_leg() * 0.5 || !vicinity.move_to(start, radius + longest) {
            return mask32x8::splat(simd, true);
        }
        let still = Vec2x8::splat(simd, Vec2::ZERO);
        let is_near = vicinity.may_touch(start, still, still.x, radius + longest);
        let is_buried =
            !self.discs.is_empty() && (0..LANES).any(|it| self.is_in_polygon(start.lane(it)));
        is_near | !end.is_inside(&self.space.reachable_area()) | mask32x8::splat(simd, is_buried)
    }

    fn resolve(&self, start: Vec2, motion: Vec2, agent: &mut Agent, radius: f32) {
        let body = radius + self.skin(start.abs() + motion.abs(), radius);
        let overlaps = self.within(start, body).map(|solid| (solid.gap(start), solid));
        let mut from = start;
        if let Some((gap, solid)) = overlaps.min_by(|a, b| a.0.total_cmp(&b.0)) {
            let outward = solid.outward(start).normalize_or(agent.fallback_direction());
            from = if gap < 0.0 {
                self.way_out(start, outward, body).unwrap_or(start)
            } else {
                self.slide(start, outward * (body - gap), body, |_| {})
            };
        }
        let velocity = &mut agent.velocity;
        let before = *velocity;
        let lose_inward = |normal: Vec2| *velocity -= normal * velocity.dot(normal).min(0.0);
        agent.position = self.slide(from, motion, body, lose_inward);
        // What is left of a velocity straight at a surface is only rounding.
        let min_speed = (before.length() * 0.01).max(SAME_POINT);
        if agent.velocity != before && agent.velocity.length() > min_speed {
            agent.heading = agent.velocity.normalize_or(agent.heading);
        }
    }

    /// Where a body ends that moves by `rest`. `on_hit` is given the normal of each surface met.
    fn slide(&self, mut at: Vec2, mut rest: Vec2, body: f32, mut on_hit: impl FnMut(Vec2)) -> Vec2 {
        for _ in 0..MAX_LEGS {
            if self.space.edges() == Edges::Bounce {
                rest = self.space.area().clamp(at + rest) - at;
            }
            let (way, length) = (unit(rest), rest.length());
            if way == Vec2::ZERO {
                break;
            }
            let leg = length.min(self.longest_leg());
            let hit = self.first_in_way(at, way, leg, body);
            let gone = hit.map_or(leg, |(distance, _)| distance);
            (at, rest) = (at + way * gone, way * (length - gone));
            if let Some((_, solid)) = hit {
                let normal = solid.outward(at);
                rest -= normal * rest.dot(normal);
                rest += normal * (rest.length() * LIFT);
                on_hit(normal);
            }
            at = self.space.place(at);
        }
        at
    }

    /// Solids are known only so far across a seam.
    #[inline]
    fn longest_leg(&self) -> f32 {
        if self.space.wraps() { self.space.size().min_element() * 0.4 } else { f32::INFINITY }
    }

    /// The nearest place outside every obstacle, in one of eight directions, that is in the space
    /// and not beyond a wall. Pushing out of one at a time would stick where several overlap.
    fn way_out(&self, start: Vec2, outward: Vec2, body: f32) -> Option<Vec2> {
        let exit = |way: Vec2| {
            let mut at = start;
            for _ in 0..MAX_CROSSED {
                let Some(solid) = self.within(at, 0.0).next() else { return Some(at) };
                // A cast back from beyond it finds its far side.
                let beyond = solid.from.distance(solid.to) + 2.0 * (solid.radius + body) + 1.0;
                at += way * (beyond - solid.cast(at + way * beyond, -way, body)?);
            }
            None
        };
        let is_reachable = |&end: &Vec2| {
            let (way, length) = (unit(end - start), end.distance(start));
            let skin = self.skin(end, 0.0);
            let is_crossed = |wall: &Solid| {
                wall.radius == 0.0 && wall.cast(start, way, skin).is_some_and(|it| it < length)
            };
            (self.space.edges() != Edges::Bounce || self.space.area().contains(end))
                && !self.candidates(start, length + skin).any(is_crossed)
        };
        let eighth = Vec2::splat(std::f32::consts::FRAC_1_SQRT_2);
        let ways = std::iter::successors(Some(outward), |&way| Some(eighth.rotate(way))).take(8);
        let ends = ways.filter_map(exit).filter(is_reachable);
        let nearest = ends.min_by(|a, b| a.distance(start).total_cmp(&b.distance(start)));
        nearest.map(|end| self.space.place(end))
    }

    /// The nearest place beside an edge where the body fits, or failing that, where its centre does.
    #[cold]
    fn way_out_of_polygons(&self, start: Vec2, body: f32) -> Option<Vec2> {
        let beside = |edge: &Solid| {
            let (along, length) = (unit(edge.to - edge.from), edge.from.distance(edge.to));
            // Short of its ends, where the next edge may turn outward.
            let end = body.min(length * 0.5);
            let gone = (start - edge.from).dot(along).min(length - end).max(end);
            edge.from + along * gone - along.perp() * body
        };
        let is_free = |&it: &Vec2| {
            (self.space.edges() != Edges::Bounce || self.space.area().contains(it))
                && !self.contains(it)
        };
        let fits = |&it: &Vec2| self.within(it, body * 0.9).next().is_none();
        let mut reach = self.index.spacing().max(body);
        loop {
            let mut places =
                Vec::from_iter(self.within(start, reach).filter(|it| it.is_wall()).map(beside));
            places.sort_by(|a, b| a.distance_squared(start).total_cmp(&b.distance_squared(start)));
            let is_last = places.len() > MAX_EXITS || reach > self.space.size().element_sum();
            let mut free = places.into_iter().filter(is_free);
            let found = free.clone().find(fits).or_else(|| free.next().filter(|_| is_last));
            if found.is_some() || is_last {
                return found.map(|it| self.space.place(it));
            }
            reach *= 2.0;
        }
    }
}
