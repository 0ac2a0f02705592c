//! Finds where a point is in a mesh, or the nearest place that is in it.

use glam::IVec2;

use super::lattice::{cross, distance};
use super::patch::{EdgeId, next};
use super::patches::Patches;
use super::tree::Tree;

/// A point in a mesh.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub at: IVec2,
    pub triangle: EdgeId,
}

/// The best place that a search has found.
#[derive(Clone, Copy)]
pub struct Nearest {
    pub distance: f64,
    pub place: Option<Place>,
}

impl Nearest {
    pub fn within(distance: f64) -> Self {
        Self { distance, place: None }
    }
}

impl Patches {
    #[inline]
    pub fn locate(&self, at: IVec2) -> Option<Place> {
        let place = self.tree.patch_at(at);
        let patch = Some(&self.list[place as usize]).filter(|it| it.rect.contains(at))?;
        let index =
            patch.buckets.near(at).iter().find(|&&it| patch.triangles[it as usize].contains(at))?;
        Some(Place { at, triangle: EdgeId::new(place, *index as usize, 0) })
    }

    /// The nearest place on a wall, within `reach` of `point`, that is `accepted`.
    pub fn nearest(
        &self,
        point: IVec2,
        reach: f64,
        accepts: impl Fn(Place) -> bool,
    ) -> Option<Place> {
        let mut nearest = Nearest::within(reach);
        self.search(&self.tree, point, &mut nearest, &accepts);
        nearest.place
    }

    /// The edges of a patch that are walls.
    pub fn walls(&self, patch: u32) -> impl Iterator<Item = EdgeId> {
        let edges = self.list[patch as usize].vertices.iter().map(|it| it.edge);
        edges.filter(|it| self.triangle(*it).across[it.side()].edge().is_err())
    }

    /// Takes the nearest point of `wall` if that is better.
    #[inline]
    pub fn try_wall(
        &self,
        wall: EdgeId,
        point: IVec2,
        nearest: &mut Nearest,
        accepts: &impl Fn(Place) -> bool,
    ) {
        let triangle = self.triangle(wall);
        let [a, b] = [wall.side(), next(wall.side())].map(|it| triangle.points[it]);
        let (along, to_point) = ((b - a).as_dvec2(), (point - a).as_dvec2());
        let share = (to_point.dot(along) / along.length_squared()).clamp(0.0, 1.0);
        let gap = to_point.distance(along * share);
        if gap >= nearest.distance {
            return;
        }
        // Rounding may put it in the wall. Near a sharp end, only that end is sure to be in the mesh.
        let rounded = a + (along * share).round().as_ivec2();
        let around =
            [0, 1, -1].into_iter().flat_map(|y| [0, 1, -1].map(|x| rounded + IVec2::new(x, y)));
        let inside = |at: IVec2| match triangle.contains(at) {
            true => Some(Place { at, triangle: wall }),
            false => self.locate(at).filter(|it| {
                cross(b - a, at - a) >= 0 && self.region(it.triangle) == self.region(wall)
            }),
        };
        let end = Place { at: if share < 0.5 { a } else { b }, triangle: wall };
        let place = around.filter_map(inside).next().unwrap_or(end);
        let distance = gap.max(distance(point, place.at) - 2.0);
        if distance < nearest.distance && accepts(place) {
            *nearest = Nearest { distance, place: Some(place) };
        }
    }

    fn search(
        &self,
        tree: &Tree,
        point: IVec2,
        nearest: &mut Nearest,
        accepts: &impl Fn(Place) -> bool,
    ) {
        match *tree {
            Tree::Leaf { patch, .. } => {
                if self.list[patch as usize].rect.distance_to(point) < nearest.distance {
                    self.walls(patch).for_each(|wall| self.try_wall(wall, point, nearest, accepts));
                }
            }
            Tree::Halves { axis, at, ref halves, .. } => {
                let own = usize::from(point[axis] > at);
                self.search(&halves[own], point, nearest, accepts);
                if f64::from((point[axis] - at).abs()) < nearest.distance {
                    self.search(&halves[1 - own], point, nearest, accepts);
                }
            }
        }
    }
}
