//! The triangles of one box of a mesh.

use std::sync::Arc;

use glam::IVec2;

use super::buckets::Buckets;
use super::lattice::{Rect, cross};
use crate::ai::world::triangulation::{Triangulation, points_of};

/// The number of a triangle's next corner or edge.
#[inline(always)]
pub fn next(side: usize) -> usize {
    if side < 2 { side + 1 } else { 0 }
}

#[inline(always)]
pub fn previous(side: usize) -> usize {
    if side == 0 { 2 } else { (side - 1).min(2) }
}

/// An edge of a triangle. It also stands for the corner that it leaves, and edge 0 for the triangle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EdgeId {
    pub patch: u32,
    /// Four times the triangle, plus the edge's number in it.
    index: u32,
}

impl EdgeId {
    #[inline(always)]
    pub fn new(patch: u32, triangle: usize, side: usize) -> Self {
        Self { patch, index: (triangle * 4 + side) as u32 }
    }

    #[inline(always)]
    pub fn triangle(self) -> usize {
        self.index as usize / 4
    }

    #[inline(always)]
    pub fn side(self) -> usize {
        self.index as usize % 4
    }

    #[inline(always)]
    pub fn with_side(self, side: usize) -> Self {
        Self::new(self.patch, self.triangle(), side)
    }
}

/// What is on the other side of an edge: another edge, or a wall.
#[derive(Clone, Copy, Debug)]
pub struct Across(EdgeId);

impl Across {
    const WALL: u32 = u32::MAX;

    /// `vertex` is the one in this patch that the wall leaves.
    pub fn wall(vertex: usize) -> Self {
        Self(EdgeId { patch: Self::WALL, index: vertex as u32 })
    }

    #[inline(always)]
    pub fn edge(self) -> Result<EdgeId, u32> {
        if self.0.patch == Self::WALL { Err(self.0.index) } else { Ok(self.0) }
    }
}

impl From<EdgeId> for Across {
    fn from(edge: EdgeId) -> Self {
        Self(edge)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct VertexId {
    pub patch: u32,
    pub index: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum VertexKind {
    /// It is only where patches meet.
    #[default]
    Open,
    OnWall,
    /// A solid sticks out here. Shortest routes bend nowhere else.
    Corner,
}

#[derive(Clone, Debug)]
pub struct Triangle {
    /// Anticlockwise. Edge `i` leaves point `i`.
    pub points: [IVec2; 3],
    pub across: [Across; 3],
    pub vertices: [VertexId; 3],
    pub kinds: [VertexKind; 3],
    /// Triangles of one part can reach each other inside the patch.
    pub part: u32,
}

impl Triangle {
    #[inline(always)]
    pub fn contains(&self, point: IVec2) -> bool {
        let [a, b, c] = self.points.map(|it| it - point);
        (cross(a, b) | cross(b, c) | cross(c, a)) >= 0
    }
}

/// The start of an edge that has no triangle of this patch across it. Where two solids touch, one
/// point is two vertices, so no route passes between them.
#[derive(Clone, Copy, Debug)]
pub struct Vertex {
    pub at: IVec2,
    pub edge: EdgeId,
    /// At a corner, the solid fills the angle from the first of these anticlockwise to the second.
    pub walls: [IVec2; 2],
    pub is_corner: bool,
}

impl Vertex {
    /// Whether a line in this direction grazes the corner, and does not point into it.
    #[inline(always)]
    pub fn is_tangent(&self, way: IVec2) -> bool {
        let [first, last] = self.walls.map(|it| cross(way, it));
        ((first | last) >= 0) | ((-first | -last) >= 0)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Patch {
    pub rect: Rect,
    outlines: Arc<[Vec<IVec2>]>,
    /// Its own points that are on its border.
    pub border_points: Vec<IVec2>,
    /// The points of its neighbours that are on its border and are not its own. With them, edges meet
    /// end to end.
    pub borrowed: Vec<IVec2>,
    pub triangles: Vec<Triangle>,
    pub vertices: Vec<Vertex>,
    /// The vertices whose edges are on the border, sorted by the points that those leave and reach.
    pub border: Vec<([[i32; 2]; 2], u32)>,
    pub part_count: u32,
    /// A part of this patch, and the patch and part that it leads to.
    pub joins: Vec<[u32; 3]>,
    pub buckets: Buckets,
}

impl Patch {
    /// One with no triangles yet.
    pub fn new(rect: Rect, outlines: Vec<Vec<IVec2>>) -> Self {
        let patch = Self { rect, outlines: outlines.into(), ..Self::default() };
        Self {
            border_points: patch.own_points().filter(|&it| rect.has_on_border(it)).collect(),
            ..patch
        }
    }

    pub fn is_triangulated(&self) -> bool {
        !self.buckets.is_empty()
    }

    fn own_points(&self) -> impl Iterator<Item = IVec2> {
        self.outlines.iter().flatten().copied().chain(self.rect.corners())
    }

    /// The patch at `place` in the mesh, triangulated, and walled off from its neighbours.
    pub fn triangulated(&self, place: u32, borrowed: Vec<IVec2>) -> Self {
        let triangles = self.open_triangles(place, &borrowed);
        let buckets =
            Buckets::new(self.rect, &Vec::from_iter(triangles.iter().map(|it| it.points)));
        let (rect, outlines, border_points) =
            (self.rect, self.outlines.clone(), self.border_points.clone());
        let mut patch =
            Self { rect, outlines, border_points, borrowed, triangles, buckets, ..Self::default() };
        patch.number_vertices(place);
        patch.number_parts();
        patch
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.triangles)
            + size_of_val(&*self.vertices) * 5 / 4
            + self.buckets.heap_bytes()
    }

    fn open_triangles(&self, place: u32, borrowed: &[IVec2]) -> Vec<Triangle> {
        let others = self.rect.corners().into_iter().chain(borrowed.iter().copied());
        let mesh = Triangulation::new(&self.outlines, others);
        let faces = Vec::from_iter(mesh.open_faces());
        let mut ids = vec![Across::wall(0); mesh.edge_limit()];
        for (triangle, face) in faces.iter().enumerate() {
            for (side, edge) in face.adjacent_edges().iter().enumerate() {
                ids[edge.index()] = EdgeId::new(place, triangle, side).into();
            }
        }
        let triangles = faces.iter().map(|face| Triangle {
            points: points_of(face),
            across: face.adjacent_edges().map(|it| ids[it.rev().index()]),
            vertices: Default::default(),
            kinds: Default::default(),
            part: u32::MAX,
        });
        triangles.collect()
    }

    fn number_vertices(&mut self, place: u32) {
        let walls = self.triangles.iter().flat_map(|it| it.across).filter(|it| it.edge().is_err());
        self.vertices.reserve_exact(walls.count());
        for (index, triangle) in self.triangles.iter_mut().enumerate() {
            for side in 0..3 {
                if triangle.across[side].edge().is_ok() {
                    continue;
                }
                let (at, to) = (triangle.points[side], triangle.points[next(side)]);
                if self.rect.is_along_side([at, to]) {
                    self.border.push(([at.to_array(), to.to_array()], self.vertices.len() as u32));
                }
                triangle.across[side] = Across::wall(self.vertices.len());
                let edge = EdgeId::new(place, index, side);
                self.vertices.push(Vertex {
                    at,
                    edge,
                    walls: Default::default(),
                    is_corner: false,
                });
            }
        }
        self.border.sort_unstable();
    }

    fn number_parts(&mut self) {
        let mut front = Vec::new();
        for first in 0..self.triangles.len() {
            front.push(first);
            let is_new = self.triangles[first].part == u32::MAX;
            while let Some(index) = front.pop() {
                let triangle = &mut self.triangles[index];
                if triangle.part == u32::MAX {
                    triangle.part = self.part_count;
                    front.extend(
                        triangle.across.iter().filter_map(|it| Some(it.edge().ok()?.triangle())),
                    );
                }
            }
            self.part_count += u32::from(is_new);
        }
    }
}
