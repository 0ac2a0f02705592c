//! Finds room for the agents that a new solid has landed on.

use glam::Vec2;

use super::course::is_clear;
use crate::ai::vector::unit;
use crate::neighbours::{Body, Crowd};
use crate::world::{Polygon, Solid, World};
use crate::{Agent, Edges};

/// They are put this many summed radii apart.
const APART: f32 = 1.05;
/// Places are tried in a spiral round the nearest edge, about this many radii apart, and this many.
const SPIRAL_RADII: f32 = 0.5;
const MAX_TRIES: u32 = 20_000;
/// Ways out are tried at this many places along each edge, and this many in all.
const EDGE_SAMPLES: u8 = 4;
const MAX_EXITS: usize = 200;

/// For each of `buried`, the nearest place outside that touches no solid and no other body. With no
/// such place, it is the nearest edge.
pub fn places_outside(buried: &[Body], crowd: &Crowd, world: &World) -> Vec<Vec2> {
    let (space, mut placed) = (world.space(), Vec::<Body>::new());
    let mut ids = Vec::from_iter(buried.iter().map(|it| it.id));
    ids.sort_unstable();
    for body in buried {
        let edge = nearest_edge(body, world);
        let reach = (body.radius + crowd.largest_radius()) * APART;
        let mut near = Vec::new();
        let is_free = |&position: &Vec2| {
            let there = Body { position: space.place(position), ..*body };
            let touches = |it: &Body| {
                space.offset(there.position, it.position).length()
                    < (body.radius + it.radius) * APART
            };
            // The one that was in the way of the last try is often in the way of this.
            if near.iter().rev().any(touches) {
                return false;
            }
            let mut others =
                crowd.around(&there, reach).filter(|it| ids.binary_search(&it.id).is_err());
            let is_inside = space.edges() != Edges::Bounce || space.area().contains(position);
            if !is_inside || world.touches(there.position, body.radius) {
                return false;
            }
            let met = placed
                .iter()
                .rev()
                .find(|it| touches(it))
                .or_else(|| others.find(|it| touches(it)));
            near.extend(met.copied());
            met.is_none() && is_clear(world, [edge, position], world.tolerance(0.0), f32::MAX)
        };
        let spiral = (0..MAX_TRIES).map(|id| {
            let way = Agent { id, ..Agent::default() }.fallback_direction();
            edge + way * (body.radius * SPIRAL_RADII * (id as f32).sqrt())
        });
        let position = space.place({ spiral }.find(is_free).unwrap_or(edge));
        placed.push(Body { position, ..*body });
    }
    placed.into_iter().map(|it| it.position).collect()
}

/// Where it is just outside what has landed on it. That is not beyond any other wall, if it can be helped.
fn nearest_edge(&Body { position, radius, id, .. }: &Body, world: &World) -> Vec2 {
    let covering = world
        .polygons()
        .iter()
        .filter(|it| it.bounds().contains(position) && it.contains(position));
    let own = Vec::from_iter(covering.flat_map(Polygon::edges));
    let beside = |edge: &Solid| {
        let outward = -unit(edge.to - edge.from).perp() * radius * APART;
        let along = (0..EDGE_SAMPLES)
            .map(|it| edge.from.lerp(edge.to, (f32::from(it) + 0.5) / f32::from(EDGE_SAMPLES)));
        let nearest = edge.nearest_points(&Solid::obstacle(position, 0.0))[0];
        Vec::from_iter(along.chain([nearest]).map(|it| it + outward))
    };
    let is_on_own_side = |&exit: &Vec2| {
        let mut walls = world.within(position.midpoint(exit), position.distance(exit) * 0.51);
        !world.contains(exit)
            && world.space().reachable_area().contains(exit)
            && walls.all(|it| it.crossing(position, exit).is_none() || own.contains(it))
    };
    let mut exits = Vec::from_iter(own.iter().flat_map(beside));
    exits.sort_by(|a, b| a.distance_squared(position).total_cmp(&b.distance_squared(position)));
    let start = exits.into_iter().take(MAX_EXITS).find(is_on_own_side).unwrap_or(position);
    let mut agent = Agent::new(id, start, Vec2::ZERO);
    // Its numbers have been checked.
    let _ = world.stop(start, &mut agent, radius * APART);
    agent.position
}
