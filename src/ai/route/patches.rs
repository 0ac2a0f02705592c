//! The patches of a mesh, joined into one surface.

use std::sync::Arc;

use glam::IVec2;
use rayon::prelude::*;

use super::lattice::{Rect, cross};
use super::patch::{Across, EdgeId, Patch, Triangle, Vertex, VertexId, VertexKind, next, previous};
use super::tree::{Draft, Tree};

/// Where a patch is in the list depends on the order of past changes, so nothing is ordered by it.
#[derive(Clone, Debug)]
pub struct Patches {
    pub tree: Arc<Tree>,
    /// Those that are not in the tree are empty.
    pub list: Vec<Arc<Patch>>,
    /// By patch, where its triangles, vertices and parts begin when all are counted. Then the totals.
    firsts: Vec<[u32; 3]>,
    /// By part. Two parts have the same one if there is a way between them.
    regions: Vec<u32>,
}

impl Patches {
    /// Also gives the patches that have new triangles.
    pub fn new(draft: Draft, old: Option<&Self>) -> (Self, Vec<u32>) {
        let mut list = old.map_or_else(Vec::new, |it| it.list.clone());
        let mut is_kept = vec![false; list.len()];
        mark_kept(&draft, &mut is_kept);
        let (mut free, empty) = (Vec::new(), Arc::<Patch>::default());
        for place in (0..list.len()).filter(|&it| !is_kept[it]) {
            list[place] = empty.clone();
            free.push(place as u32);
        }
        let mut new = Vec::new();
        let tree = place(draft, &mut |patch| {
            let place = free.pop().unwrap_or(list.len() as u32);
            list.resize(list.len().max(place as usize + 1), empty.clone());
            list[place as usize] = patch.into();
            new.push(place);
            place
        });
        let mut patches = Self { tree, list, firsts: Vec::new(), regions: Vec::new() };
        let triangulated = patches.triangulate(&new);
        patches.join(&patches.with_neighbours(&triangulated));
        patches.count();
        (patches, triangulated)
    }

    #[inline(always)]
    pub fn triangle(&self, edge: EdgeId) -> &Triangle {
        &self.list[edge.patch as usize].triangles[edge.triangle()]
    }

    #[inline(always)]
    pub fn vertex(&self, id: VertexId) -> &Vertex {
        &self.list[id.patch as usize].vertices[id.index as usize]
    }

    /// Triangles are numbered from 0, with no gaps.
    #[inline(always)]
    pub fn triangle_number(&self, edge: EdgeId) -> usize {
        self.firsts[edge.patch as usize][0] as usize + edge.triangle()
    }

    /// So are vertices.
    #[inline(always)]
    pub fn vertex_number(&self, id: VertexId) -> usize {
        (self.firsts[id.patch as usize][1] + id.index) as usize
    }

    pub fn triangle_count(&self) -> usize {
        self.firsts[self.list.len()][0] as usize
    }

    pub fn vertex_count(&self) -> usize {
        self.firsts[self.list.len()][1] as usize
    }

    /// The connected region that a triangle is in. It is below [`Self::region_limit`].
    #[inline]
    pub fn region(&self, edge: EdgeId) -> u32 {
        self.regions[(self.firsts[edge.patch as usize][2] + self.triangle(edge).part) as usize]
    }

    pub fn region_limit(&self) -> usize {
        self.regions.len()
    }

    /// The edges that leave a point, from `first` anticlockwise as far as a wall.
    #[inline]
    pub fn fan(&self, first: EdgeId) -> impl Iterator<Item = EdgeId> {
        let after = move |it: &EdgeId| self.triangle(*it).across[previous(it.side())].edge().ok();
        std::iter::successors(Some(first), move |it| after(it).filter(|&it| it != first))
    }

    fn neighbours(&self, place: u32) -> Vec<u32> {
        let mut found = Vec::new();
        self.tree.visit(&self.list[place as usize].rect, &mut |it| found.push(it));
        found.retain(|&it| it != place);
        found
    }

    fn with_neighbours(&self, places: &[u32]) -> Vec<u32> {
        let mut all = Vec::from_iter(places.iter().flat_map(|&it| self.neighbours(it)));
        all.extend(places);
        all.sort_unstable();
        all.dedup();
        all
    }

    /// Replaces each of `places` for which `change` gives a patch, and returns those.
    fn update(
        &mut self,
        places: &[u32],
        change: impl Fn(&Self, u32) -> Option<Patch> + Sync,
    ) -> Vec<u32> {
        let changed = |&it: &u32| Some((it, change(self, it)?));
        let changed: Vec<_> = places.par_iter().filter_map(changed).collect();
        let replace = |(place, patch): (u32, Patch)| {
            self.list[place as usize] = patch.into();
            place
        };
        changed.into_iter().map(replace).collect()
    }

    /// Triangulates the `new` patches, and each neighbour whose border they have changed.
    fn triangulate(&mut self, new: &[u32]) -> Vec<u32> {
        self.update(&self.with_neighbours(new), |all, place| {
            let patch = &all.list[place as usize];
            let theirs = all
                .neighbours(place)
                .into_iter()
                .flat_map(|it| &all.list[it as usize].border_points);
            let is_borrowed =
                |it: &IVec2| patch.rect.contains(*it) && !patch.border_points.contains(it);
            let mut borrowed = Vec::from_iter(theirs.copied().filter(is_borrowed));
            borrowed.sort_unstable_by_key(IVec2::to_array);
            borrowed.dedup();
            (!patch.is_triangulated() || borrowed != patch.borrowed)
                .then(|| patch.triangulated(place, borrowed))
        })
    }

    fn join(&mut self, places: &[u32]) {
        let borders: Vec<_> = places.par_iter().map(|&it| self.across_border(it)).collect();
        for (&place, border) in places.iter().zip(borders) {
            let patch = Arc::make_mut(&mut self.list[place as usize]);
            patch.joins.clear();
            for (edge, across, join) in border {
                patch.triangles[edge.triangle()].across[edge.side()] = across;
                patch.joins.extend(join);
            }
            patch.joins.sort_unstable();
            patch.joins.dedup();
        }
        let vertices: Vec<_> = places.par_iter().map(|&it| self.classify_vertices(it)).collect();
        for (&place, vertices) in places.iter().zip(vertices) {
            let patch = Arc::make_mut(&mut self.list[place as usize]);
            for (index, (id, kind, walls)) in vertices.into_iter().enumerate() {
                let is_own = id == VertexId { patch: place, index: index as u32 };
                let vertex = &mut patch.vertices[index];
                (vertex.walls, vertex.is_corner) = (walls, is_own && kind == VertexKind::Corner);
                let mut in_fan = Some(vertex.edge);
                while let Some(edge) = in_fan {
                    let triangle = &mut patch.triangles[edge.triangle()];
                    (triangle.vertices[edge.side()], triangle.kinds[edge.side()]) = (id, kind);
                    in_fan = triangle.across[previous(edge.side())]
                        .edge()
                        .ok()
                        .filter(|it| it.patch == place);
                }
            }
        }
    }

    /// For each edge on the border of a patch, what is across it, and the parts that it joins.
    fn across_border(&self, place: u32) -> Vec<(EdgeId, Across, Option<[u32; 3]>)> {
        let (patch, neighbours) = (&self.list[place as usize], self.neighbours(place));
        let across = |&([from, to], vertex): &([[i32; 2]; 2], u32)| {
            let others = neighbours.iter().map(|&it| &self.list[it as usize]);
            let twin = others.filter(|it| it.rect.contains(from.into())).find_map(|other| {
                let found = other.border.binary_search_by_key(&[to, from], |it| it.0).ok()?;
                Some(other.vertices[other.border[found].1 as usize].edge)
            });
            let edge = patch.vertices[vertex as usize].edge;
            let join = twin.map(|it| [self.triangle(edge).part, it.patch, self.triangle(it).part]);
            (edge, twin.map_or(Across::wall(vertex as usize), Across::from), join)
        };
        patch.border.iter().map(across).collect()
    }

    /// For each vertex of a patch: the one that stands for it in all patches, its kind, and its walls.
    fn classify_vertices(&self, place: u32) -> Vec<(VertexId, VertexKind, [IVec2; 2])> {
        let classify = |&Vertex { at, edge: first, .. }: &Vertex| {
            let mut leaving = first;
            let index = loop {
                match self.triangle(leaving).across[leaving.side()].edge() {
                    Ok(twin) => leaving = twin.with_side(next(twin.side())),
                    Err(vertex) => break vertex,
                }
                if leaving == first {
                    return Default::default();
                }
            };
            let last = self.fan(first).last().unwrap_or(first);
            let walls = [(last, previous(last.side())), (leaving, next(leaving.side()))]
                .map(|(it, far)| self.triangle(it).points[far] - at);
            let kind =
                if cross(walls[0], walls[1]) > 0 { VertexKind::Corner } else { VertexKind::OnWall };
            (VertexId { patch: leaving.patch, index }, kind, walls)
        };
        self.list[place as usize].vertices.iter().map(classify).collect()
    }

    fn count(&mut self) {
        let mut total = [0; 3];
        self.firsts.push(total);
        for patch in &self.list {
            let counts =
                [patch.triangles.len() as u32, patch.vertices.len() as u32, patch.part_count];
            total = std::array::from_fn(|it| total[it] + counts[it]);
            self.firsts.push(total);
        }
        // Union and find.
        let mut parents = Vec::from_iter(0..total[2]);
        let root = |parents: &mut [u32], mut part: u32| {
            while parents[part as usize] != part {
                parents[part as usize] = parents[parents[part as usize] as usize];
                part = parents[part as usize];
            }
            part
        };
        for (patch, first) in self.list.iter().zip(&self.firsts) {
            for &[own, other, part] in &patch.joins {
                let parts = [first[2] + own, self.firsts[other as usize][2] + part];
                let [a, b] = parts.map(|it| root(&mut parents, it));
                parents[a.max(b) as usize] = a.min(b);
            }
        }
        self.regions = (0..total[2]).map(|it| root(&mut parents, it)).collect();
    }
}

fn mark_kept(draft: &Draft, is_kept: &mut [bool]) {
    match draft {
        Draft::Kept(tree) => tree.visit(&Rect::EVERYWHERE, &mut |it| is_kept[it as usize] = true),
        Draft::Halves { halves, .. } => halves.iter().for_each(|it| mark_kept(it, is_kept)),
        Draft::Leaf { .. } => {}
    }
}

fn place(draft: Draft, add: &mut impl FnMut(Patch) -> u32) -> Arc<Tree> {
    match draft {
        Draft::Kept(tree) => tree,
        Draft::Leaf { corners, rect, outlines } => {
            Tree::Leaf { corners, patch: add(Patch::new(rect, outlines)) }.into()
        }
        Draft::Halves { corners, axis, at, halves } => {
            Tree::Halves { corners, axis, at, halves: halves.map(|it| place(it, add)) }.into()
        }
    }
}
