//! Divides a level into patches, so that a change has only a few to mesh again.
//!
//! A box is halved while it has too many corners in it. That depends on the level alone, so a tree
//! that has been repaired is the same as one that is built afresh.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use glam::{DVec2, IVec2};

use super::changes::Changes;
use super::lattice::{Rect, cross, edges};
use super::offset::{Item, Offsetter, Ring, Side};
use crate::Error;
use crate::ai::world::union::{estimate_crossings, union};
use crate::world::World;

/// The most corners in a patch, unless it is too small to halve.
const MAX_CORNERS: usize = 256;
const MIN_SIDE: i32 = 1024;
/// In all the patches of one build. They take some seconds.
const MAX_CROSSINGS: usize = 5_000_000;

#[derive(Debug)]
pub enum Tree {
    Leaf { corners: usize, patch: u32 },
    Halves { corners: usize, axis: usize, at: i32, halves: [Arc<Self>; 2] },
}

/// A tree whose new parts have not yet been given places in the mesh.
pub enum Draft {
    Kept(Arc<Tree>),
    Leaf { corners: usize, rect: Rect, outlines: Vec<Vec<IVec2>> },
    Halves { corners: usize, axis: usize, at: i32, halves: Box<[Draft; 2]> },
}

impl Tree {
    #[inline]
    pub fn patch_at(&self, point: IVec2) -> u32 {
        let mut tree = self;
        loop {
            match tree {
                Self::Leaf { patch, .. } => return *patch,
                Self::Halves { axis, at, halves, .. } => {
                    tree = &halves[usize::from(point[*axis] > *at)]
                }
            }
        }
    }

    /// Visits the patches that overlap or touch `rect`, which must touch the tree's own box.
    pub fn visit(&self, rect: &Rect, visit: &mut impl FnMut(u32)) {
        match self {
            Self::Leaf { patch, .. } => visit(*patch),
            Self::Halves { axis, at, halves: [low, high], .. } => {
                if rect.min[*axis] <= *at {
                    low.visit(rect, visit);
                }
                if rect.max[*axis] >= *at {
                    high.visit(rect, visit);
                }
            }
        }
    }

    fn corners(&self) -> usize {
        let (Self::Leaf { corners, .. } | Self::Halves { corners, .. }) = self;
        *corners
    }
}

pub struct Builder<'a> {
    world: &'a World,
    offsetter: &'a Offsetter,
    bounds: Rect,
    crossings: AtomicUsize,
}

impl<'a> Builder<'a> {
    pub fn new(world: &'a World, offsetter: &'a Offsetter, bounds: Rect) -> Self {
        Self { world, offsetter, bounds, crossings: AtomicUsize::new(0) }
    }

    pub fn build(&self) -> Result<Draft, Error> {
        self.rebuild(self.bounds, &Side::of(&self.bounds), &Vec::from_iter(Item::all(self.world)))
    }

    pub fn repair(&self, old: &Arc<Tree>, changes: &Changes) -> Result<Draft, Error> {
        let items = Vec::from_iter(Item::all(self.world));
        self.repair_in(old, self.bounds, &Side::of(&self.bounds), &items, changes)
    }

    /// `sides` are the lines that have cut `rect` out, in order.
    fn repair_in(
        &self,
        old: &Arc<Tree>,
        rect: Rect,
        sides: &[Side],
        items: &[Item],
        changes: &Changes,
    ) -> Result<Draft, Error> {
        let changes = changes.within(&rect);
        if changes.is_empty() {
            return Ok(Draft::Kept(old.clone()));
        }
        let corners = old.corners() + changes.added_corners.len() - changes.removed_corners.len();
        let is_near = |it: &Item| self.offsetter.boxes(*it).any(|it| it.overlaps(&rect));
        let items = Vec::from_iter(items.iter().copied().filter(is_near));
        match **old {
            Tree::Halves { axis, at, ref halves, .. } if corners > MAX_CORNERS => {
                let half = |is_above: bool| {
                    let side = Side { axis, at, is_above };
                    let (old, sides) = (&halves[usize::from(is_above)], [sides, &[side]].concat());
                    self.repair_in(old, part_of(rect, side), &sides, &items, &changes)
                };
                let (low, high) = rayon::join(|| half(false), || half(true));
                Ok(Draft::Halves { corners, axis, at, halves: Box::new([low?, high?]) })
            }
            _ => self.rebuild(rect, sides, &items),
        }
    }

    fn rebuild(&self, rect: Rect, sides: &[Side], items: &[Item]) -> Result<Draft, Error> {
        let mut rings = Vec::new();
        items.iter().for_each(|&it| self.offsetter.add_rings(it, &rect, &mut rings));
        let clipped =
            |ring: Ring| sides.iter().try_fold(ring, |ring, &side| ring.into_clipped(side));
        self.divide(rect, rings.into_iter().filter_map(clipped).collect())
    }

    fn divide(&self, rect: Rect, rings: Vec<Ring>) -> Result<Draft, Error> {
        let points = rings.iter().flat_map(|it| &it.points);
        let (corners, size) =
            (points.filter(|&&it| rect.surrounds(it)).count(), rect.max - rect.min);
        if corners <= MAX_CORNERS || size.max_element() < MIN_SIDE {
            return Ok(Draft::Leaf { corners, rect, outlines: self.outlines(&rect, &rings)? });
        }
        // Off the middle, where the edge of a tile would be, with a sliver between the two.
        let axis = usize::from(size.y > size.x);
        let at = (rect.min[axis] + size[axis] / 2 - size[axis] / 769) | 1;
        let [below, above] = [false, true].map(|is_above| Side { axis, at, is_above });
        let (mut low, mut high) = (Vec::new(), Vec::new());
        for ring in rings {
            match ring.points.iter().filter(|&&it: &&DVec2| above.has(it)).count() {
                0 => low.push(ring),
                count if count == ring.points.len() => high.push(ring),
                _ => {
                    low.extend(ring.clipped(below));
                    high.extend(ring.clipped(above));
                }
            }
        }
        let (low, high) = rayon::join(
            || self.divide(part_of(rect, below), low),
            || self.divide(part_of(rect, above), high),
        );
        Ok(Draft::Halves { corners, axis, at, halves: Box::new([low?, high?]) })
    }

    fn outlines(&self, rect: &Rect, rings: &[Ring]) -> Result<Vec<Vec<IVec2>>, Error> {
        let rounded = Vec::from_iter(rings.iter().map(Ring::rounded));
        // Under a large body, hundreds of rings may cross in a patch that one of them covers.
        if rings.iter().zip(&rounded).any(|(ring, points)| ring.is_alone && covers(points, rect)) {
            return Ok(vec![rect.corners().into()]);
        }
        let crossings = estimate_crossings(&rounded)?;
        if self.crossings.fetch_add(crossings, Ordering::Relaxed) + crossings > MAX_CROSSINGS {
            return Err(Error::TooManyCrossings);
        }
        Ok(union(&rounded))
    }
}

/// Whether a ring only runs along the border of `rect`, and goes round it.
fn covers(ring: &[IVec2], rect: &Rect) -> bool {
    edges(ring).all(|edge| rect.is_along_side(edge))
        && edges(ring).map(|[a, b]| i128::from(cross(a, b))).sum::<i128>() > 0
}

fn part_of(mut rect: Rect, Side { axis, at, is_above }: Side) -> Rect {
    *(if is_above { &mut rect.min[axis] } else { &mut rect.max[axis] }) = at;
    rect
}
