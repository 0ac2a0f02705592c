//! The narrow places that a route goes through, such as doors, gates and the mouths of lanes.

use glam::Vec2;

use crate::ai::vector::unit;
use crate::world::{Solid, World};
use crate::{Area, Edges};

/// A gap counts if both of its sides are within this many radii of the route.
const REACH_RADII: f32 = 32.0;
/// The look for its sides begins at this many, and widens by this factor.
const FIRST_RADII: f32 = 2.0;
const WIDENING: f32 = 4.0;
/// Of one leg.
const MAX_SAMPLES: f32 = 256.0;

/// The shortest line between two solids. Every route between those two finds the same one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Passage(pub Solid);

/// Where a route goes through a passage.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Crossing {
    pub passage: Passage,
    /// From the route's start.
    pub along: f32,
    /// Which way it goes through.
    pub is_leftward: bool,
}

impl Passage {
    fn between(mut sides: [Solid; 2]) -> Self {
        sides.sort_by_key(key);
        let [from, to] = sides[0].nearest_points(&sides[1]);
        let way = unit(to - from);
        let mut ends = [from + way * sides[0].radius, to - way * sides[1].radius];
        ends.sort_by_key(|it| it.to_array().map(f32::to_bits));
        Self(Solid::wall(ends[0], ends[1]))
    }

    pub fn width(&self) -> f32 {
        self.0.from.distance(self.0.to)
    }

    /// To sort by.
    pub fn key(&self) -> [u32; 4] {
        key(&self.0)
    }
}

fn key(it: &Solid) -> [u32; 4] {
    [it.from.x, it.from.y, it.to.x, it.to.y].map(f32::to_bits)
}

/// In order. `along` has the distance of each of `points` from the first.
pub fn crossings(points: &[Vec2], along: &[f32], radius: f32, world: &World) -> Vec<Crossing> {
    let (mut tried, mut found) = (Vec::new(), Vec::new());
    if world.is_empty() {
        return found;
    }
    for (leg, &[from, to]) in points.array_windows().enumerate() {
        let (way, length) = (unit(to - from), from.distance(to));
        let mut gone = 0.0;
        while gone < length {
            let (sides, width) = sides(from + way * gone, way, radius, world);
            let passage = sides.map(Passage::between);
            if let Some(passage) = passage.filter(|it| !tried.contains(it)) {
                let crossing = crossing(passage, points, along, leg);
                tried.extend(crossing.map(|_| passage));
                found.extend(crossing.filter(|_| passage.width() > radius));
            }
            gone += (width * 0.4).max(radius).max(length / MAX_SAMPLES);
        }
    }
    found.sort_by(|a, b| a.along.total_cmp(&b.along));
    found
}

/// Only the legs near the one with index `leg` are tried.
fn crossing(passage: Passage, points: &[Vec2], along: &[f32], leg: usize) -> Option<Crossing> {
    const NEAR_LEGS: usize = 8;
    let legs = points.array_windows().zip(along).take(leg + NEAR_LEGS);
    legs.skip(leg.saturating_sub(NEAR_LEGS)).find_map(|(&[from, to], start)| {
        let share = passage.0.crossing(from, to)?;
        let is_leftward = (passage.0.to - passage.0.from).perp_dot(to - from) > 0.0;
        Some(Crossing { passage, along: start + share * from.distance(to), is_leftward })
    })
}

/// The nearest solid to the left of `way` and to the right, and the sum of their distances.
fn sides(point: Vec2, way: Vec2, radius: f32, world: &World) -> (Option<[Solid; 2]>, f32) {
    let space = world.space();
    let placed = if space.wraps() { space.place(point) } else { point };
    let Area { min, max } = space.area();
    let corners = [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)];
    let edges = [0, 1, 2, 3].map(|it| Solid::wall(corners[it], corners[(it + 1) % 4]));
    let edges = if space.edges() == Edges::Bounce { &edges[..] } else { &[] };
    let mut reach = radius * FIRST_RADII;
    loop {
        let mut nearest = [(reach, None); 2];
        for solid in world.within(placed, reach).chain(edges) {
            let (gap, side) = (solid.gap(placed), way.perp_dot(solid.outward(placed)) > 0.0);
            if gap < nearest[usize::from(side)].0 {
                nearest[usize::from(side)] = (gap, Some(solid.shifted(point - placed)));
            }
        }
        let [(left_gap, left), (right_gap, right)] = nearest;
        if left.and(right).is_some() || reach >= radius * REACH_RADII {
            return (left.zip(right).map(Into::into), left_gap + right_gap);
        }
        reach *= WIDENING;
    }
}
