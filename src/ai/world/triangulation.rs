//! A constrained Delaunay triangulation of outlines, and which side of them each triangle is on.

use glam::IVec2;
use spade::handles::{FaceHandle, InnerTag};
use spade::{CdtEdge, ConstrainedDelaunayTriangulation, Point2, Triangulation as _};

use super::union::edges;

pub type Face<'a> = FaceHandle<'a, InnerTag, Point2<f64>, (), CdtEdge<()>, ()>;

pub struct Triangulation {
    mesh: ConstrainedDelaunayTriangulation<Point2<f64>>,
    /// By face.
    is_solid: Vec<Option<bool>>,
}

impl Triangulation {
    /// `outlines` are as a union gives them. `others` are further points.
    pub fn new(outlines: &[Vec<IVec2>], others: impl Iterator<Item = IVec2>) -> Self {
        // Where outlines touch, they have a point twice.
        let key = |it: IVec2| i64::from(it.x) << 32 | i64::from(it.y as u32);
        let all = outlines.iter().flatten().copied().chain(others);
        let mut sorted = Vec::from_iter(all.map(key).zip(0_usize..));
        sorted.sort_unstable_by_key(|it| it.0);
        let (mut positions, mut indexes) =
            (Vec::with_capacity(sorted.len()), vec![0; sorted.len()]);
        for same in sorted.chunk_by(|a, b| a.0 == b.0) {
            same.iter().for_each(|it| indexes[it.1] = positions.len());
            positions.push(Point2::new(
                f64::from((same[0].0 >> 32) as i32),
                f64::from(same[0].0 as i32),
            ));
        }
        let (mut walls, mut rest) = (Vec::with_capacity(sorted.len()), &indexes[..]);
        for outline in outlines {
            walls.extend(edges(rest.split_off(..outline.len()).unwrap_or_default()));
        }
        let mesh = ConstrainedDelaunayTriangulation::try_bulk_load_cdt(positions, walls, |_| {});
        let mesh = mesh.expect("whole numbers are in spade's range");

        // From the outside in, each wall that is crossed leads into a solid or out of one.
        let mut is_solid = vec![None; mesh.num_all_faces()];
        is_solid[mesh.outer_face().index()] = Some(false);
        let mut front = Vec::from_iter(mesh.convex_hull().map(|it| (it.rev(), false)));
        while let Some((edge, was_solid)) = front.pop() {
            if is_solid[edge.face().index()].is_none() {
                let solid = was_solid != edge.is_constraint_edge();
                is_solid[edge.face().index()] = Some(solid);
                front.extend([edge.next(), edge.prev()].map(|it| (it.rev(), solid)));
            }
        }
        Self { mesh, is_solid }
    }

    pub fn open_faces(&self) -> impl Iterator<Item = Face<'_>> {
        self.mesh.inner_faces().filter(|it| self.is_solid[it.index()] == Some(false))
    }

    pub fn solid_faces(&self) -> impl Iterator<Item = Face<'_>> {
        self.mesh.inner_faces().filter(|it| self.is_solid[it.index()] == Some(true))
    }

    /// Every edge of a face has an index below this.
    pub fn edge_limit(&self) -> usize {
        self.mesh.num_directed_edges()
    }
}

/// Anticlockwise. Each is where one of its edges begins.
#[inline]
pub fn points_of(face: &Face) -> [IVec2; 3] {
    face.adjacent_edges()
        .map(|it| it.from().position())
        .map(|it| IVec2::new(it.x as i32, it.y as i32))
}
