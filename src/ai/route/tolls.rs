//! A* over the same corners, where a leg may have a toll, such as the wait at a door.
//!
//! A route costs its length and the largest of its tolls. Tolls do not add up, since a queue further
//! on gets shorter during the wait at this one. The route is still taut, so it is the best of the
//! shortest ways round the solids, and may not be the best of all.

use std::collections::{BinaryHeap, HashMap};

use glam::{IVec2, Vec2};

use super::graph::Linker;
use super::lattice::distance;
use super::mesh::NavMesh;
use super::patch::VertexId;
use super::search::Open;
use super::sweep::{Sweeper, Turn};

/// A search gives up after expanding this many corners, so that none is a spike.
const MAX_EXPANDED: usize = 2000;

#[derive(Clone, Copy)]
struct Node {
    at: IVec2,
    length: f64,
    toll: f64,
    /// The number of its vertex. The start has none.
    parent: Option<usize>,
    is_closed: bool,
}

impl NavMesh {
    /// The points of the route that costs least, if that is less than `most`. `toll` is given a leg
    /// and the length of the route before it.
    pub(crate) fn route_with_tolls(
        &self,
        [from, to]: [Vec2; 2],
        most: f32,
        toll: impl Fn([Vec2; 2], f32) -> f32,
    ) -> Option<Vec<Vec2>> {
        let (mesh, lattice) = (&self.patches, self.lattice());
        let (start, goal) = (self.entry(from)?, self.entry(to)?);
        let onward = |node: &Node, at: IVec2, parent: Option<usize>| {
            let leg = [node.at, at].map(|it| lattice.world(it));
            let toll = f64::from(toll(leg, (node.length / lattice.scale) as f32)) * lattice.scale;
            let length = node.length + distance(node.at, at);
            Node { at, length, toll: node.toll.max(toll), parent, is_closed: false }
        };
        let (mut sweeper, mut links, mut in_sight) = (Sweeper::default(), Vec::new(), Vec::new());
        sweeper.around(mesh, goal, &mut Linker::new(mesh, goal.at, &mut in_sight, usize::MAX));
        sweeper.around(mesh, start, &mut Linker::new(mesh, start.at, &mut links, usize::MAX));
        let mut in_sight = Vec::from_iter(in_sight.into_iter().map(|it| mesh.vertex_number(it)));
        in_sight.sort_unstable();

        let first = Node { at: start.at, length: 0.0, toll: 0.0, parent: None, is_closed: true };
        let (mut nodes, mut open) = (HashMap::<usize, Node>::new(), BinaryHeap::new());
        let (mut least, mut last) = (f64::from(most) * lattice.scale, None);
        let mut expanded = (first, None);
        for _ in 0..MAX_EXPANDED {
            let (node, number) = expanded;
            for id in links.drain(..) {
                let at = mesh.vertex(id).at;
                let (known, rest) = (nodes.get(&mesh.vertex_number(id)), distance(at, goal.at));
                let limit = known.map_or(least, |it| {
                    if it.is_closed { 0.0 } else { least.min(it.length + it.toll + rest) }
                });
                if node.length + node.toll + distance(node.at, at) + rest < limit {
                    let next = onward(&node, at, number);
                    let cost = next.length + next.toll + rest;
                    if cost < limit {
                        nodes.insert(mesh.vertex_number(id), next);
                        open.push(Open { cost, id, at });
                    }
                }
            }
            let mut fresh = std::iter::from_fn(|| open.pop()).take_while(|it| it.cost < least);
            let Some((id, node)) = fresh.find_map(|Open { id, .. }| {
                let node = nodes.get_mut(&mesh.vertex_number(id))?;
                (!std::mem::replace(&mut node.is_closed, true)).then_some((id, *node))
            }) else {
                break;
            };
            let number = mesh.vertex_number(id);
            let way = node.at - node.parent.map_or(start.at, |it| nodes[&it].at);
            let turn = Turn::at(mesh.vertex(id), way);
            if in_sight.binary_search(&number).is_ok() && turn.is_taut(way, goal.at - node.at) {
                let end = onward(&node, goal.at, Some(number));
                if end.length + end.toll < least {
                    (least, last) = (end.length + end.toll, Some(number));
                }
            }
            self.taut_links(id, turn, way, &mut sweeper, &mut links);
            expanded = (node, Some(number));
        }
        let bends = std::iter::successors(Some(last?), |it| nodes[it].parent);
        let mut points = vec![to];
        points.extend(bends.map(|it| lattice.world(nodes[&it].at)).chain([from]));
        points.reverse();
        Some(points)
    }

    /// The corners that a route can go on to, if it has come along `way`.
    fn taut_links(
        &self,
        id: VertexId,
        turn: Turn,
        way: IVec2,
        sweeper: &mut Sweeper,
        links: &mut Vec<VertexId>,
    ) {
        let (mesh, corner) = (&self.patches, self.patches.vertex(id));
        match self.graph.links(mesh, id, turn) {
            Some(kept) => links.extend(kept),
            None => {
                let mut viewer = Linker::new(mesh, corner.at, links, usize::MAX);
                sweeper.past_corner(mesh, corner, turn.taut_exits(corner, way), &mut viewer);
            }
        }
        links.retain(|&it| turn.is_taut(way, mesh.vertex(it).at - corner.at));
    }
}
