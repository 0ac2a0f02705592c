//! Reading the way to go from a solved field.

use std::sync::Arc;

use glam::{IVec2, Vec2};

use crate::ai::error::check_vector;
use crate::ai::route::lattice::distance;
use crate::ai::route::sweep::Cone;
use crate::ai::vector::unit;
use crate::route::NavMesh;

/// Ends a list of windows, or a chain of bends.
pub(super) const NONE: u32 = u32::MAX;

/// The shortest way to the nearest target from every point of a mesh. Where no target can be reached,
/// it leads to the place that is nearest to one.
#[derive(Clone, Debug)]
pub struct FlowField {
    pub(super) mesh: Arc<NavMesh>,
    pub(super) margin: f32,
    pub(super) targets: Vec<Vec2>,
    /// The ends come first.
    pub(super) bends: Vec<Bend>,
    pub(super) windows: Vec<Window>,
    /// By the number of a triangle, the last of its windows.
    pub(super) heads: Vec<u32>,
}

/// A corner that routes go round, or the end of one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bend {
    pub at: IVec2,
    /// To the end, in steps of the lattice.
    pub cost: f64,
    pub next: u32,
    pub end: u32,
    /// Whether the end is a target, and does not only stand for one.
    pub is_reached: bool,
}

/// The part of a triangle that sees a bend.
#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    pub bend: u32,
    pub cone: Cone,
    pub earlier: u32,
}

/// The way to a target from one point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Way {
    /// A unit vector, or zero at the end.
    pub direction: Vec2,
    /// Along the route.
    pub distance: f32,
    /// Where the route ends.
    pub end: Vec2,
    /// Whether that is a target. If not, it is as near to one as the body can get.
    pub is_reached: bool,
    first: u32,
}

impl FlowField {
    /// What it was solved on.
    pub fn mesh(&self) -> &Arc<NavMesh> {
        &self.mesh
    }

    /// What it leads to.
    pub fn targets(&self) -> &[Vec2] {
        &self.targets
    }

    /// `None` if the body fits nowhere, there is no target, or `point` is a bad number.
    #[inline]
    pub fn way(&self, point: Vec2) -> Option<Way> {
        check_vector("point", point).ok()?;
        let (lattice, place) = (self.mesh.lattice(), self.mesh.entry(point)?);
        // One that sees the point beats any that does not, though rounding could leave only those.
        let mut best = ((true, f64::INFINITY), NONE);
        let mut next = self.heads[self.mesh.patches.triangle_number(place.triangle)];
        while let Some(&Window { bend, cone, earlier }) = self.windows.get(next as usize) {
            let Bend { at, cost, .. } = self.bends[bend as usize];
            let rank = (!cone.contains(place.at - at), cost + distance(place.at, at));
            best = if rank < best.0 { (rank, bend) } else { best };
            next = earlier;
        }
        let ((_, cost), first) = best;
        let Bend { end, is_reached, .. } = *self.bends.get(first as usize)?;
        let (distance, end) =
            ((cost / lattice.scale) as f32, lattice.world(self.bends[end as usize].at));
        let way = Way { direction: Vec2::ZERO, distance, end, is_reached, first };
        let direction = self.bends_of(&way).map(|it| unit(it - point)).find(|&it| it != Vec2::ZERO);
        Some(Way { direction: direction.unwrap_or_default(), ..way })
    }

    /// Whether any of its ways ends short of a target.
    #[inline]
    pub fn has_stand_ins(&self) -> bool {
        self.bends.iter().take_while(|it| it.next == NONE).any(|it| !it.is_reached)
    }

    /// Each bend of one of its ways, and then the end.
    #[inline]
    pub fn bends_of(&self, way: &Way) -> impl Iterator<Item = Vec2> + Clone + use<'_> {
        let get = |index: u32| self.bends.get(index as usize);
        std::iter::successors(get(way.first), move |it| get(it.next))
            .map(|it| self.mesh.lattice().world(it.at))
    }

    /// About how much memory it takes, without its mesh.
    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.bends) + size_of_val(&*self.windows) + size_of_val(&*self.heads)
    }
}
