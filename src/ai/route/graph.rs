//! Remembers which corners each corner can see, so that a search seldom has to sweep.
//!
//! It only saves time. A list that is missing is swept for, and gives the same route.

use std::sync::{Arc, OnceLock};

use glam::IVec2;
use rayon::prelude::*;

use super::lattice::Rect;
use super::patch::{EdgeId, Triangle, VertexId, VertexKind, previous};
use super::patches::Patches;
use super::sweep::{Cone, Sweeper, Turn, Viewer};

/// In open country a corner sees thousands of others. Past these, its list is not kept.
const MAX_LINKS: usize = 96;
const MAX_TRIANGLES: usize = 1024;

/// A vertex in four bytes, since lists take most of a mesh's memory.
#[derive(Clone, Copy, Debug)]
struct Packed(u32);

impl Packed {
    const INDEX_BITS: u32 = 12;

    fn new(VertexId { patch, index }: VertexId) -> Option<Self> {
        let fits = index >> Self::INDEX_BITS == 0 && patch.leading_zeros() >= Self::INDEX_BITS;
        fits.then_some(Self(patch << Self::INDEX_BITS | index))
    }

    #[inline(always)]
    fn id(self) -> VertexId {
        VertexId { patch: self.0 >> Self::INDEX_BITS, index: self.0 % (1 << Self::INDEX_BITS) }
    }
}

/// By patch. Each is filled when a search first reaches it.
#[derive(Clone, Debug)]
pub struct Graph(Vec<OnceLock<Arc<Lists>>>);

#[derive(Debug)]
struct Lists {
    /// Two for each vertex, one for each turn.
    heads: Vec<Head>,
    links: Vec<Packed>,
    /// Round all that they saw.
    seen: Rect,
}

#[derive(Clone, Copy, Debug)]
struct Head {
    start: u32,
    /// `None` if it is not kept.
    len: Option<u16>,
    seen: Rect,
}

impl Graph {
    pub fn new(mesh: &Patches) -> Self {
        Self(vec![OnceLock::new(); mesh.list.len()])
    }

    /// For `mesh`, in which the patches `changed` are new. Only lists that saw those are made again.
    pub fn repaired(&self, mesh: &Patches, changed: &[u32]) -> Self {
        let rects = Vec::from_iter(changed.iter().map(|&it| mesh.list[it as usize].rect));
        let is_stale = |seen: &Rect| rects.iter().any(|it| it.overlaps(seen));
        let repair = |place: u32| {
            let is_same = mesh.list[place as usize].is_triangulated() && !changed.contains(&place);
            let Some(old) = self.0.get(place as usize).and_then(OnceLock::get).filter(|_| is_same)
            else {
                return OnceLock::new();
            };
            if !is_stale(&old.seen) {
                return old.clone().into();
            }
            let kept = |index: usize| Some(old.heads[index]).filter(|it| !is_stale(&it.seen));
            Arc::new(Lists::new(mesh, place, |index| kept(index).map(|it| (it, old.links(&it)))))
                .into()
        };
        Self((0..mesh.list.len() as u32).into_par_iter().map(repair).collect())
    }

    pub fn fill(&self, mesh: &Patches) {
        (0..self.0.len() as u32).into_par_iter().for_each(|it| _ = self.lists(mesh, it));
    }

    /// The corners in sight that a route could go on to, if they are kept.
    #[inline]
    pub fn links(
        &self,
        mesh: &Patches,
        corner: VertexId,
        turn: Turn,
    ) -> Option<impl Iterator<Item = VertexId>> {
        let lists = self.lists(mesh, corner.patch);
        let head = &lists.heads[corner.index as usize * 2 + turn as usize];
        head.len.map(|_| lists.links(head).iter().map(|it| it.id()))
    }

    pub fn heap_bytes(&self) -> usize {
        let filled = self.0.iter().filter_map(OnceLock::get);
        filled.map(|it| size_of_val(&*it.heads) + size_of_val(&*it.links)).sum()
    }

    #[inline]
    fn lists(&self, mesh: &Patches, place: u32) -> &Lists {
        self.0[place as usize].get_or_init(|| Lists::new(mesh, place, |_| None).into())
    }
}

impl Lists {
    /// `kept` gives any list that need not be made again.
    fn new<'a>(
        mesh: &Patches,
        place: u32,
        kept: impl Fn(usize) -> Option<(Head, &'a [Packed])>,
    ) -> Self {
        let (mut heads, mut links, mut sweeper) = (Vec::new(), Vec::new(), Sweeper::default());
        let mut found = Vec::new();
        for vertex in &mesh.list[place as usize].vertices {
            for turn in [Turn::Left, Turn::Right] {
                let start = links.len();
                let mut head =
                    Head { start: start as u32, len: Some(0), seen: Rect::EMPTY.with(vertex.at) };
                if let Some((old, old_links)) = kept(heads.len()) {
                    links.extend(old_links);
                    head = Head { start: head.start, ..old };
                } else if vertex.is_corner {
                    let mut viewer = Linker::new(mesh, vertex.at, &mut found, MAX_TRIANGLES);
                    sweeper.past_corner(mesh, vertex, turn.exits(vertex), &mut viewer);
                    let Linker { seen, triangles_left, .. } = viewer;
                    links.extend(found.iter().filter_map(|&it| Packed::new(it)));
                    let is_whole = triangles_left > 0 && links.len() - start == found.len();
                    let len = Some(found.len()).filter(|&it| it <= MAX_LINKS && is_whole);
                    links.truncate(start + len.unwrap_or(0));
                    (head.len, head.seen) = (len.map(|it| it as u16), seen);
                }
                heads.push(head);
            }
        }
        links.shrink_to_fit();
        heads.shrink_to_fit();
        let seen = heads.iter().fold(Rect::EMPTY, |all, it| all.joined(it.seen));
        Self { heads, links, seen }
    }

    #[inline]
    fn links(&self, head: &Head) -> &[Packed] {
        &self.links[head.start as usize..][..head.len.unwrap_or(0).into()]
    }
}

/// Lists the corners that lines of sight graze.
pub struct Linker<'a> {
    mesh: &'a Patches,
    eye: IVec2,
    links: &'a mut Vec<VertexId>,
    triangles_left: usize,
    /// Round every triangle that was entered.
    seen: Rect,
}

impl<'a> Linker<'a> {
    pub fn new(
        mesh: &'a Patches,
        eye: IVec2,
        links: &'a mut Vec<VertexId>,
        triangles_left: usize,
    ) -> Self {
        links.clear();
        Self { mesh, eye, links, triangles_left, seen: Rect::EMPTY.with(eye) }
    }
}

impl Viewer for Linker<'_> {
    #[inline(always)]
    fn enters(&mut self, edge: EdgeId, triangle: &Triangle, _: Cone) -> bool {
        self.seen = self.seen.with(triangle.points[previous(edge.side())]);
        self.triangles_left = self.triangles_left.saturating_sub(1);
        self.triangles_left > 0
    }

    #[inline(always)]
    fn starts_in(&mut self, _: EdgeId, triangle: &Triangle, _: Cone) {
        self.seen = triangle.points.into_iter().fold(self.seen, Rect::with);
    }

    #[inline(always)]
    fn sees(&mut self, triangle: &Triangle, point: usize) {
        let (id, at) = (triangle.vertices[point], triangle.points[point]);
        if triangle.kinds[point] == VertexKind::Corner {
            // With no branch, which could not be guessed.
            let len =
                self.links.len() + usize::from(self.mesh.vertex(id).is_tangent(at - self.eye));
            self.links.push(id);
            self.links.truncate(len);
        }
    }
}
