//! A* from corner to corner. A shortest route is a taut string, so it bends only round corners, and
//! each leg grazes the corners at both of its ends.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use glam::IVec2;

use super::graph::{Graph, Linker};
use super::lattice::distance;
use super::locate::Place;
use super::patch::{EdgeId, Triangle, VertexId, VertexKind};
use super::patches::Patches;
use super::sweep::{Cone, Sweeper, Turn, Viewer};

/// Stands for the start, as a node's parent.
const START: VertexId = VertexId { patch: u32::MAX, index: 0 };

/// What a search tells a watcher. Lengths are in steps of the lattice.
pub enum Event {
    Expanded { at: IVec2, parent: IVec2, cost: f64 },
    Opened(IVec2),
}

/// A corner on the open list. The least cost comes first, and ties go by position.
#[derive(Clone, Copy, Debug)]
pub struct Open {
    pub cost: f64,
    pub id: VertexId,
    pub at: IVec2,
}

impl Ord for Open {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        // The bits of a positive float are in its order.
        let key = |&Self { cost, at, .. }: &Self| {
            u128::from(cost.to_bits()) << 64
                | u128::from(at.x as u32) << 32
                | u128::from(at.y as u32)
        };
        key(other).cmp(&key(self))
    }
}

impl PartialOrd for Open {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Open {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Open {}

#[derive(Clone, Copy, Default)]
struct Node {
    /// Of the best route from the start.
    cost: f64,
    parent: VertexId,
    /// The search that wrote it. Older nodes count as new, so that none has to be cleared.
    search: u32,
    is_closed: bool,
    sees_goal: bool,
}

/// The memory that searches reuse.
#[derive(Default)]
pub struct Searcher {
    nodes: Nodes,
    open: BinaryHeap<Open>,
    sweeper: Sweeper,
    links: Vec<VertexId>,
    /// The route that was found, from its goal back to its start.
    pub points: Vec<IVec2>,
}

#[derive(Default)]
struct Nodes {
    /// By the number of a vertex.
    list: Vec<Node>,
    search: u32,
}

impl Nodes {
    fn reset(&mut self, count: usize) {
        self.search = self.search.checked_add(1).unwrap_or_else(|| {
            self.list.clear();
            1
        });
        self.list.resize(count.max(self.list.len()), Node::default());
    }

    #[inline(always)]
    fn get(&mut self, number: usize) -> &mut Node {
        let node = &mut self.list[number];
        if node.search != self.search {
            *node = Node { cost: f64::INFINITY, search: self.search, ..Node::default() };
        }
        node
    }
}

impl Searcher {
    /// Fills `points`, and says whether there is a route.
    pub fn search(
        &mut self,
        mesh: &Patches,
        graph: &Graph,
        [start, goal]: [Place; 2],
        watch: &mut impl FnMut(Event),
    ) -> bool {
        let Self { nodes, open, sweeper, links, points } = self;
        points.clear();
        points.extend([goal.at, start.at]);
        watch(Event::Expanded { at: start.at, parent: start.at, cost: 0.0 });
        if mesh.is_clear(start, goal.at) {
            return true;
        }
        nodes.reset(mesh.vertex_count());
        let mut from_goal =
            GoalViewer { mesh, nodes, start: start.at, goal: goal.at, sees_start: false };
        sweeper.around(mesh, goal, &mut from_goal);
        if from_goal.sees_start {
            return true;
        }

        open.clear();
        sweeper.around(mesh, start, &mut Linker::new(mesh, start.at, links, usize::MAX));
        let mut frontier = Frontier { mesh, nodes, open, goal: goal.at };
        for &id in &*links {
            let at = mesh.vertex(id).at;
            frontier.offer(id, at, START, distance(start.at, at), watch);
        }

        while let Some(Open { id, at, .. }) = frontier.open.pop() {
            let nodes = &mut *frontier.nodes;
            let node = nodes.get(mesh.vertex_number(id));
            if std::mem::replace(&mut node.is_closed, true) {
                continue;
            }
            let Node { cost, parent, sees_goal, .. } = *node;
            let parent = if parent == START { start.at } else { mesh.vertex(parent).at };
            watch(Event::Expanded { at, parent, cost });
            // Its estimate was then exact, and no other is lower.
            if sees_goal {
                let parent_of = |&it: &VertexId| {
                    Some(nodes.list[mesh.vertex_number(it)].parent).filter(|&it| it != START)
                };
                points.pop();
                points.extend(
                    std::iter::successors(Some(id), parent_of).map(|it| mesh.vertex(it).at),
                );
                points.push(start.at);
                return true;
            }
            let (corner, way) = (mesh.vertex(id), at - parent);
            let turn = Turn::at(corner, way);
            let offer = |next: VertexId| {
                let there = mesh.vertex(next).at;
                if turn.is_taut(way, there - at) {
                    frontier.offer(next, there, id, cost + distance(at, there), watch);
                }
            };
            if let Some(kept) = graph.links(mesh, id, turn) {
                kept.for_each(offer);
            } else {
                let mut viewer = Linker::new(mesh, at, links, usize::MAX);
                sweeper.past_corner(mesh, corner, turn.taut_exits(corner, way), &mut viewer);
                links.iter().copied().for_each(offer);
            }
        }
        false
    }
}

struct Frontier<'a> {
    mesh: &'a Patches,
    nodes: &'a mut Nodes,
    open: &'a mut BinaryHeap<Open>,
    goal: IVec2,
}

impl Frontier<'_> {
    #[inline(always)]
    fn offer(
        &mut self,
        id: VertexId,
        at: IVec2,
        parent: VertexId,
        cost: f64,
        watch: &mut impl FnMut(Event),
    ) {
        let node = self.nodes.get(self.mesh.vertex_number(id));
        if cost < node.cost && !node.is_closed {
            (node.cost, node.parent) = (cost, parent);
            self.open.push(Open { cost: cost + distance(at, self.goal), id, at });
            watch(Event::Opened(at));
        }
    }
}

/// Marks the corners that the goal can see.
struct GoalViewer<'a> {
    mesh: &'a Patches,
    nodes: &'a mut Nodes,
    start: IVec2,
    goal: IVec2,
    sees_start: bool,
}

impl Viewer for GoalViewer<'_> {
    #[inline(always)]
    fn starts_in(&mut self, _: EdgeId, triangle: &Triangle, cone: Cone) {
        self.sees_start |= cone.contains(self.start - self.goal) && triangle.contains(self.start);
    }

    #[inline(always)]
    fn enters(&mut self, edge: EdgeId, triangle: &Triangle, cone: Cone) -> bool {
        self.starts_in(edge, triangle, cone);
        !self.sees_start
    }

    #[inline(always)]
    fn sees(&mut self, triangle: &Triangle, point: usize) {
        if triangle.kinds[point] == VertexKind::Corner {
            self.nodes.get(self.mesh.vertex_number(triangle.vertices[point])).sees_goal = true;
        }
    }
}
