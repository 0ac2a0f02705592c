//! The navigation mesh for one size of body.

use std::sync::Arc;

use glam::{IVec2, Vec2};

use super::changes::Changes;
use super::graph::Graph;
use super::lattice::{Lattice, Rect};
use super::locate::Place;
use super::offset::Offsetter;
use super::patch::next;
use super::patches::Patches;
use super::tree::{Builder, Draft};
use crate::ai::error::{Error, check_non_negative};
use crate::world::World;
use crate::{Area, Edges};

/// A body that overlaps a wall is put on its own side of it, if there is room within this many radii.
const OWN_SIDE_RADII: f64 = 4.0;
/// A body counts as fitting if it overlaps by less than this share of its radius.
const OVERLAP: f32 = 1e-4;

/// Triangles that cover every place where the centre of a body can be. A [`Level`](super::Level)
/// makes these as they are needed, and repairs them.
#[derive(Debug)]
pub struct NavMesh {
    world: Arc<World>,
    radius: f32,
    offsetter: Offsetter,
    pub(crate) patches: Patches,
    pub(super) graph: Graph,
}

/// An edge of a [`NavMesh`], to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MeshEdge {
    /// Its ends.
    pub ends: [Vec2; 2],
    /// Whether it has a triangle on one side only.
    pub is_border: bool,
}

impl NavMesh {
    /// Builds it in parallel, for a body of `radius`.
    ///
    /// # Errors
    /// If `radius` is a bad number, or the shapes cross each other millions of times.
    pub fn new(world: impl Into<Arc<World>>, radius: f32) -> Result<Self, Error> {
        check_non_negative("radius", radius)?;
        let world = world.into();
        let offsetter = Offsetter::new(world.space(), radius);
        let draft = match offsetter.bounds() {
            Some(bounds) => Builder::new(&world, &offsetter, bounds).build()?,
            None => {
                let rect = Rect { min: IVec2::ZERO, max: IVec2::ONE };
                Draft::Leaf { corners: 0, rect, outlines: vec![rect.corners().into()] }
            }
        };
        let (patches, _) = Patches::new(draft, None);
        Ok(Self { graph: Graph::new(&patches), world, radius, offsetter, patches })
    }

    /// The mesh of a changed world. It is just what [`Self::new`] would give, and shares with this one
    /// every patch that the change does not touch.
    ///
    /// # Errors
    /// If the shapes cross each other millions of times.
    pub fn repaired(&self, world: impl Into<Arc<World>>) -> Result<Self, Error> {
        let (world, radius, offsetter) = (world.into(), self.radius, self.offsetter);
        let Some(bounds) = offsetter.bounds().filter(|_| world.space() == self.world.space())
        else {
            return Self::new(world, radius);
        };
        let changes = Changes::new(&self.world, &world, &offsetter, &bounds);
        let draft =
            Builder::new(&world, &offsetter, bounds).repair(&self.patches.tree, &changes)?;
        let (patches, changed) = Patches::new(draft, Some(&self.patches));
        Ok(Self {
            graph: self.graph.repaired(&patches, &changed),
            world,
            radius,
            offsetter,
            patches,
        })
    }

    /// Works out now, in parallel, which corners see each other. Otherwise that is done for each patch
    /// of the mesh when a search first reaches it. Routes are the same either way.
    pub fn prepare(&self) {
        self.graph.fill(&self.patches);
    }

    /// What it was made for.
    pub fn world(&self) -> &Arc<World> {
        &self.world
    }

    /// Of the body.
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// How many triangles it has.
    pub fn triangle_count(&self) -> usize {
        self.patches.triangle_count()
    }

    /// About how much memory it takes, without its world.
    pub fn heap_bytes(&self) -> usize {
        self.patches.list.iter().map(|it| it.heap_bytes()).sum::<usize>() + self.graph.heap_bytes()
    }

    /// Each of its edges once.
    pub fn edges(&self) -> impl Iterator<Item = MeshEdge> {
        let triangles = self.patches.list.iter().flat_map(|it| &it.triangles);
        let edges = triangles.flat_map(|it| (0..3).map(move |side| (it, side)));
        edges.filter_map(|(triangle, side)| {
            let (ends, is_border) = (
                [side, next(side)].map(|it| triangle.points[it]),
                triangle.across[side].edge().is_err(),
            );
            let is_first = is_border || ends[0].to_array() < ends[1].to_array();
            is_first.then(|| MeshEdge { ends: ends.map(|it| self.lattice().world(it)), is_border })
        })
    }

    #[inline]
    pub(crate) fn lattice(&self) -> &Lattice {
        &self.offsetter.lattice
    }

    /// Where a body at `point` joins the mesh. `None` if it has no triangles.
    #[inline]
    pub(crate) fn entry(&self, point: Vec2) -> Option<Place> {
        let at = self.lattice().snap(point);
        self.patches.locate(at).or_else(|| {
            let reach = f64::from(self.radius) * self.lattice().scale * OWN_SIDE_RADII;
            let is_in_sight = |it: Place| {
                self.world.cast(point, self.lattice().world(it.at) - point, 0.0).is_none()
            };
            self.patches
                .nearest(at, reach, is_in_sight)
                .or_else(|| self.patches.nearest(at, f64::MAX, |_| true))
        })
    }

    /// Whether the body has room at `point`. It may, just outside the mesh: that is a little smaller
    /// than the room round a curve.
    pub(crate) fn fits(&self, point: Vec2) -> bool {
        let (space, rounding) = (self.world.space(), self.rounding());
        let radius = self.radius * (1.0 - OVERLAP) - rounding;
        let room = Area { min: space.area().min + radius, max: space.area().max - radius };
        let point_in_space = if space.wraps() { space.place(point) } else { point };
        let is_on_edge = || {
            self.radius <= rounding && self.world.within(point_in_space, rounding).next().is_some()
        };
        (space.edges() != Edges::Bounce || room.contains(point))
            && self
                .world
                .within(point_in_space, radius.max(0.0))
                .all(|it| it.gap(point_in_space) >= radius)
            && (!self.world.is_in_polygon(point_in_space) || is_on_edge())
    }

    /// Whether the body can go straight between two points, by the true shapes and not by the mesh.
    pub(crate) fn can_go(&self, from: Vec2, to: Vec2) -> bool {
        from.distance(to) <= 4.0 * self.rounding()
            || self
                .world
                .cast(
                    self.world.space().place(from),
                    to - from,
                    self.radius.max(self.rounding() * 0.25),
                )
                .is_none()
    }

    fn rounding(&self) -> f32 {
        (self.offsetter.rounding / self.lattice().scale) as f32
    }
}

#[cfg(feature = "serde")]
saved_as!(NavMesh, (Arc<World>, f32), |it| (&it.world, it.radius), |(world, radius)| NavMesh::new(
    world, radius
));
