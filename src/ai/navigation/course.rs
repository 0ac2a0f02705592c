//! A route as a squad shares it.

use glam::Vec2;

use super::passages::{Crossing, crossings};
use crate::ai::vector::unit;
use crate::world::{Solid, World};

/// Whether a course leads to its goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Access {
    #[default]
    Open,
    /// No way is wide enough, so it ends as near as can be.
    NoRoute,
    /// There is a way, but the agent with this number stands in it, and will not move.
    Barred(u32),
}

#[derive(Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Course {
    /// From its start, by each bend, to its end. In a space that wraps, they go on past the seam.
    pub points: Vec<Vec2>,
    /// How far each is from the start.
    along: Vec<f32>,
    pub crossings: Vec<Crossing>,
    pub access: Access,
    /// Whether there may be a shorter one.
    pub is_detour: bool,
}

/// All that an agent needs of its course in most steps. It keeps this copy, since reading the course
/// itself would miss the cache three times.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Ahead {
    /// The index of the point that it makes for.
    pub next: usize,
    bends: [Vec2; 2],
    count: u8,
    /// From that point to the end.
    beyond: f32,
}

impl Ahead {
    /// That point and the one after it, if there are so many.
    #[inline]
    pub fn bends(&self) -> &[Vec2] {
        &self.bends[..usize::from(self.count).min(2)]
    }

    /// To the end.
    #[inline]
    pub fn left(&self, from: Vec2) -> f32 {
        self.bends().first().map_or(0.0, |it| from.distance(*it) + self.beyond)
    }
}

impl Course {
    pub fn new(points: Vec<Vec2>, access: Access, is_detour: bool) -> Self {
        let legs = points.array_windows().map(|&[from, to]| from.distance(to));
        let sums = legs.scan(0.0, |sum, leg| {
            *sum += leg;
            Some(*sum)
        });
        let along = std::iter::once(0.0).chain(sums).collect();
        Self { points, along, crossings: Vec::new(), access, is_detour }
    }

    pub fn with_crossings(self, radius: f32, world: &World) -> Self {
        Self { crossings: crossings(&self.points, &self.along, radius, world), ..self }
    }

    /// One to look along, and not to follow.
    pub fn through(points: Vec<Vec2>, radius: f32, world: &World) -> Self {
        Self::new(points, Access::Open, false).with_crossings(radius, world)
    }

    /// The line across each narrow place, with its distance from the start.
    pub fn passages(&self) -> impl Iterator<Item = (Solid, f32)> {
        self.crossings.iter().map(|it| (it.passage.0, it.along))
    }

    pub fn length(&self) -> f32 {
        self.along.last().copied().unwrap_or_default()
    }

    /// The points from the one with index `next` on.
    #[inline]
    pub fn bends(&self, next: usize) -> &[Vec2] {
        self.points.get(next..).unwrap_or_default()
    }

    /// For a body that makes for the point with index `next`.
    #[inline]
    pub fn ahead(&self, next: usize) -> Ahead {
        let (rest, mut bends) = (self.bends(next), [Vec2::ZERO; 2]);
        let count = rest.len().min(bends.len());
        bends[..count].copy_from_slice(&rest[..count]);
        let beyond = self.along.get(next).map_or(0.0, |it| self.length() - it);
        Ahead { next, bends, count: count as u8, beyond }
    }

    /// The passages still to come for a body with `left` to go, each with its distance.
    #[inline]
    pub fn crossings_ahead(&self, left: f32) -> impl Iterator<Item = (&Crossing, f32)> {
        let gone = self.gone(left);
        self.crossings.iter().map(move |it| (it, it.along - gone)).filter(|it| it.1 > 0.0)
    }

    /// The same for those that it has gone through.
    #[inline]
    pub fn crossings_behind(&self, left: f32) -> impl Iterator<Item = (&Crossing, f32)> {
        let gone = self.gone(left);
        self.crossings.iter().map(move |it| (it, gone - it.along)).take_while(|it| it.1 >= 0.0)
    }

    /// It is needed only beside the crossings. Many courses have none, and are then not read.
    #[inline]
    fn gone(&self, left: f32) -> f32 {
        if self.crossings.is_empty() { 0.0 } else { self.length() - left }
    }
}

/// Whether a disc can go straight toward `to`, for up to `most`.
#[inline]
pub fn is_clear(world: &World, [from, to]: [Vec2; 2], radius: f32, most: f32) -> bool {
    let (start, length) = (world.space().place(from), from.distance(to).min(most));
    world.is_empty() || world.first_in_way(start, unit(to - from), length, radius).is_none()
}
