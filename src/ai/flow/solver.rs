//! Dijkstra's algorithm from the targets, over the corners of a mesh.
//!
//! Each corner that is settled looks into the shadow that it casts, and leaves a *window* in every
//! triangle that it sees. The look stops wherever a known route is shorter (Xin and Wang, 2009). So
//! distances are exact, and a triangle has only a few windows.

use std::collections::BinaryHeap;
use std::sync::Arc;

use glam::{IVec2, Vec2};

use super::field::{Bend, FlowField, NONE, Window};
use crate::ai::error::{Error, check_non_negative, check_vector};
use crate::ai::route::lattice::{Rect, cross, distance};
use crate::ai::route::locate::{Nearest, Place};
use crate::ai::route::patch::{EdgeId, Triangle, VertexKind, next};
use crate::ai::route::search::Open;
use crate::ai::route::sweep::{Cone, Sweeper, Turn, Viewer};
use crate::route::NavMesh;
use crate::world::laps;

/// In steps of the lattice. A route must be shorter by this to stop a look, so that rounding cannot.
const SHORTER: f64 = 1e-3;

/// In steps too. Copies of a world that wraps differ by rounding, but by less than this.
const SAME_DISTANCE: f64 = 256.0;

/// A [`FlowField`] that is being worked out. The work can be spread over steps.
#[derive(Clone, Debug)]
pub struct FlowSolver {
    field: FlowField,
    /// By the number of a vertex, the length of the best route from it so far, and its first bend.
    labels: Vec<(f64, u32)>,
    open: BinaryHeap<Open>,
    sweeper: Sweeper,
}

impl FlowSolver {
    /// Begins a field that leads to the nearest of `targets`. Those who follow it keep a further
    /// `margin` from solids, where there is room.
    ///
    /// # Errors
    /// If a number is bad.
    pub fn new(mesh: Arc<NavMesh>, margin: f32, targets: &[Vec2]) -> Result<Self, Error> {
        check_non_negative("margin", margin)?;
        targets.iter().try_for_each(|&it| check_vector("a target", it))?;
        let (patches, targets) = (&mesh.patches, targets.to_vec());
        let (heads, labels) = (
            vec![NONE; patches.triangle_count()],
            vec![(f64::INFINITY, NONE); patches.vertex_count()],
        );
        let ends = ends(&mesh, &targets);
        let field = FlowField {
            mesh: mesh.clone(),
            margin,
            targets,
            bends: Vec::new(),
            windows: Vec::new(),
            heads,
        };
        let mut solver =
            Self { field, labels, open: BinaryHeap::new(), sweeper: Sweeper::default() };
        for (end, (place, is_reached)) in (0..).zip(ends) {
            let (sweeper, mut viewer) = solver
                .look_from(Bend { at: place.at, cost: 0.0, next: NONE, end, is_reached }, None);
            sweeper.around(&mesh.patches, place, &mut viewer);
        }
        Ok(solver)
    }

    /// Looks into about `triangles` more. Returns whether the field is complete.
    pub fn advance(&mut self, triangles: usize) -> bool {
        let (mesh, limit) = (self.field.mesh.clone(), self.work().saturating_add(triangles));
        while self.work() < limit {
            let Some(Open { cost, id, at }) = self.open.pop() else { break };
            let (best, next) = self.labels[mesh.patches.vertex_number(id)];
            if best < cost {
                continue;
            }
            let (corner, before) = (mesh.patches.vertex(id), self.field.bends[next as usize]);
            let way = at - before.at;
            let turn = Turn::at(corner, way);
            let (sweeper, mut viewer) =
                self.look_from(Bend { at, cost, next, ..before }, Some((turn, way)));
            sweeper.past_corner(&mesh.patches, corner, turn.taut_exits(corner, way), &mut viewer);
        }
        self.open.is_empty()
    }

    /// Does the rest of the work.
    pub fn finish(mut self) -> FlowField {
        self.advance(usize::MAX);
        self.field
    }

    /// How many triangles it has looked into.
    pub(super) fn work(&self) -> usize {
        self.field.windows.len()
    }

    fn look_from(
        &mut self,
        bend: Bend,
        arrival: Option<(Turn, IVec2)>,
    ) -> (&mut Sweeper, BendViewer<'_>) {
        let Self { field, labels, open, sweeper } = self;
        let index = field.bends.len() as u32;
        field.bends.push(bend);
        (sweeper, BendViewer { field, labels, open, bend, index, arrival })
    }
}

/// Where routes end, and whether each such place is a target. A region that has none gets the place
/// that is nearest to one.
fn ends(mesh: &NavMesh, targets: &[Vec2]) -> Vec<(Place, bool)> {
    let (patches, lattice, space) = (&mesh.patches, mesh.lattice(), mesh.world().space());
    let placed = |it: Vec2| if space.wraps() { space.place(it) } else { it };
    let targets = Vec::from_iter(targets.iter().copied().map(placed));
    // Every copy of a world that wraps needs each end, or an agent would cross the seam for ever.
    let with_copies = |(place, is_reached): (Place, bool)| {
        let copies = laps(space)
            .filter(|_| space.wraps())
            .map(move |lap| placed(lattice.world(place.at)) + lap);
        let copies = copies.filter_map(|it| {
            patches
                .locate(lattice.snap(it))
                .or_else(|| patches.nearest(lattice.snap(it), f64::MAX, |_| true))
        });
        std::iter::once(place).chain(copies).map(move |it| (it, is_reached))
    };
    let end = |&target: &Vec2| {
        let place = mesh.entry(target)?;
        let is_beside = || mesh.fits(target) && mesh.can_go(target, lattice.world(place.at));
        Some((place, place.at == lattice.snap(target) || is_beside()))
    };
    let mut ends = Vec::from_iter(targets.iter().filter_map(end).flat_map(with_copies));
    let targets =
        Vec::from_iter(targets.iter().flat_map(|&it| laps(space).map(move |lap| it + lap)));

    let mut nearest = vec![Some(Nearest::within(f64::MAX)); patches.region_limit()];
    ends.iter().for_each(|(place, _)| nearest[patches.region(place.triangle) as usize] = None);
    patches.tree.visit(&Rect::EVERYWHERE, &mut |patch| {
        for wall in patches.walls(patch) {
            if let Some(nearest) = &mut nearest[patches.region(wall) as usize] {
                targets
                    .iter()
                    .for_each(|&it| patches.try_wall(wall, lattice.snap(it), nearest, &|_| true));
            }
        }
    });
    // The mesh's border cuts pieces off a region, and their nearest places are not the region's.
    let stand_ins = |&Nearest { distance, place }: &Nearest| {
        let is_nearest = |it: Nearest| distance < it.distance + SAME_DISTANCE;
        let copies = place.into_iter().flat_map(move |it| with_copies((it, false)));
        Vec::from_iter(copies.filter(|(it, _)| {
            nearest[patches.region(it.triangle) as usize].is_some_and(is_nearest)
        }))
    };
    let mut others = Vec::from_iter(nearest.iter().flatten().flat_map(stand_ins));
    others.sort_by_key(|(place, _)| place.at.to_array());
    ends.append(&mut others);
    ends
}

struct BendViewer<'a> {
    field: &'a mut FlowField,
    labels: &'a mut [(f64, u32)],
    open: &'a mut BinaryHeap<Open>,
    bend: Bend,
    index: u32,
    /// How routes come to it, unless it is an end.
    arrival: Option<(Turn, IVec2)>,
}

impl Viewer for BendViewer<'_> {
    /// If an end of the edge has a shorter way to the far side of the cone, it has one to all of it.
    #[inline(always)]
    fn enters(&mut self, edge: EdgeId, triangle: &Triangle, cone: Cone) -> bool {
        let (left, right) = (edge.side(), next(edge.side()));
        let along = triangle.points[right] - triangle.points[left];
        let is_better = |end: usize, ray: IVec2| {
            if triangle.kinds[end] == VertexKind::Open {
                return false;
            }
            let (cost, bend) =
                self.labels[self.field.mesh.patches.vertex_number(triangle.vertices[end])];
            bend != self.index && bend != NONE && {
                let to_end = triangle.points[end] - self.bend.at;
                let far = ray.as_dvec2() * (cross(to_end, along) as f64 / cross(ray, along) as f64);
                cost + far.distance(to_end.as_dvec2()) + SHORTER < self.bend.cost + far.length()
            }
        };
        let is_needed = !is_better(left, cone.right) && !is_better(right, cone.left);
        if is_needed {
            self.starts_in(edge, triangle, cone);
        }
        is_needed
    }

    #[inline(always)]
    fn starts_in(&mut self, id: EdgeId, _: &Triangle, cone: Cone) {
        let FlowField { mesh, heads, windows, .. } = self.field;
        let head = &mut heads[mesh.patches.triangle_number(id)];
        let earlier = std::mem::replace(head, windows.len() as u32);
        windows.push(Window { bend: self.index, cone, earlier });
    }

    #[inline(always)]
    fn sees(&mut self, triangle: &Triangle, point: usize) {
        let (patches, id, at) =
            (&self.field.mesh.patches, triangle.vertices[point], triangle.points[point]);
        let (kind, onward) = (triangle.kinds[point], at - self.bend.at);
        if kind == VertexKind::Open
            || self.arrival.is_some_and(|(turn, way)| !turn.is_taut(way, onward))
        {
            return;
        }
        let (cost, label) = (
            self.bend.cost + distance(self.bend.at, at),
            &mut self.labels[patches.vertex_number(id)],
        );
        if cost < label.0 {
            *label = (cost, self.index);
            if kind == VertexKind::Corner && patches.vertex(id).is_tangent(onward) {
                self.open.push(Open { cost, id, at });
            }
        }
    }
}

#[cfg(feature = "serde")]
saved_as!(
    FlowField,
    (Arc<NavMesh>, f32, Vec<Vec2>),
    |it| (&it.mesh, it.margin, &it.targets),
    |(mesh, margin, targets)| FlowSolver::new(mesh, margin, &targets).map(FlowSolver::finish)
);

#[cfg(feature = "serde")]
saved_as!(
    FlowSolver,
    (Arc<NavMesh>, f32, Vec<Vec2>, usize),
    |it| (&it.field.mesh, it.field.margin, &it.field.targets, it.work()),
    |(mesh, margin, targets, work)| FlowSolver::new(mesh, margin, &targets).map(|mut solver| {
        solver.advance(work.saturating_sub(solver.work()));
        solver
    })
);
