//! Spreads a squad round its goal, as the first of it comes near.
//!
//! If all made for the goal itself, the first would plug the way and the rest pile up behind. So the
//! first get the spots that are furthest in, and each rank keeps its order from left to right.

use glam::Vec2;

use super::course::is_clear;
use super::passages::Passage;
use crate::ai::vector::unit;
use crate::world::World;
use crate::{Agent, Edges};

/// Of points, for each agent. Beside walls, most are hidden.
const MAX_TRIED: usize = 12;

/// An agent that needs a spot.
pub struct Member {
    pub number: u32,
    /// From the goal.
    pub offset: Vec2,
    /// Along its route.
    pub left: f32,
}

/// Where a squad is to rest.
pub struct Site<'a> {
    pub goal: Vec2,
    /// Of the disc that would hold it, in the open.
    pub radius: f32,
    /// Of its smallest body.
    pub body: f32,
    /// From the goal to where the first comes from.
    pub entry: Vec2,
    /// What the first has come through. No spot is back beyond any of them.
    pub passages: Vec<Passage>,
    pub world: &'a World,
}

impl Site<'_> {
    /// Each member's number, with the offset of its spot from the goal. Where there is not room for
    /// all, the last have none.
    pub fn share_out(&self, mut members: Vec<Member>) -> Vec<(u32, Vec2)> {
        let mut spots = self.spots(members.len());
        let (left, near) =
            (unit(self.entry).perp(), unit(self.entry) * self.entry.length().max(self.radius));
        spots.sort_by(|a, b| b.distance_squared(near).total_cmp(&a.distance_squared(near)));
        members.sort_by(|a, b| a.left.total_cmp(&b.left));
        members.truncate(spots.len());
        let rank = spots.len().isqrt().max(1);
        for (members, spots) in members.chunks_mut(rank).zip(spots.chunks_mut(rank)) {
            members.sort_by(|a, b| a.offset.dot(left).total_cmp(&b.offset.dot(left)));
            spots.sort_by(|a, b| a.dot(left).total_cmp(&b.dot(left)));
        }
        members.iter().map(|it| it.number).zip(spots).collect()
    }

    /// The first points of a sunflower's pattern that the goal can see.
    fn spots(&self, count: usize) -> Vec<Vec2> {
        let (&Self { goal, body, world, .. }, space) = (self, self.world.space());
        let scale = self.radius / (count as f32).sqrt();
        let point = |id: u32| {
            Agent { id, ..Agent::default() }.fallback_direction()
                * scale
                * (id as f32 + f32::from(id > 0) * 0.7).sqrt()
        };
        let is_open = |&offset: &Vec2| {
            let spot = goal + offset;
            (space.edges() != Edges::Bounce
                || space.area().clamp(spot + offset.signum() * body)
                    == spot + offset.signum() * body)
                && !world.touches(space.place(spot), body)
                && is_clear(world, [goal, spot], body * 0.9, f32::MAX)
                && self.passages.iter().all(|it| it.0.crossing(goal, spot).is_none())
        };
        (0..(count * MAX_TRIED) as u32).map(point).filter(is_open).take(count).collect()
    }
}
