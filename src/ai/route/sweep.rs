//! What can be seen from a point of a mesh, by triangular expansion (Bungiu and others, 2014).
//!
//! A cone of sight enters a triangle by one edge. The opposite point divides it between the other
//! two, and it ends at a wall. Only signs of exact products are used.

use std::hint::select_unpredictable;

use glam::IVec2;

use super::lattice::cross;
use super::locate::Place;
use super::patch::{EdgeId, Triangle, Vertex, next, previous};
use super::patches::Patches;

/// The directions from `right` anticlockwise to `left`, which is less than half a turn.
#[derive(Clone, Copy, Debug)]
pub struct Cone {
    pub right: IVec2,
    pub left: IVec2,
}

impl Cone {
    /// It contains every direction.
    pub const ALL: Self = Self { right: IVec2::ZERO, left: IVec2::ZERO };

    #[inline(always)]
    pub fn contains(&self, way: IVec2) -> bool {
        (cross(self.right, way) | cross(way, self.left)) >= 0
    }

    #[inline(always)]
    fn has_width(&self) -> bool {
        cross(self.right, self.left) > 0
    }

    fn overlap(&self, other: &Self) -> Option<Self> {
        let inner = |own: IVec2, theirs: IVec2| match other.contains(own) {
            true => Some(own),
            false => self.contains(theirs).then_some(theirs),
        };
        let cone =
            Self { right: inner(self.right, other.right)?, left: inner(self.left, other.left)? };
        cone.has_width().then_some(cone)
    }
}

/// Which way a route turns round a corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Left,
    Right,
}

impl Turn {
    /// For a route that comes along `way`, which is tangent to `corner`.
    #[inline(always)]
    pub fn at(corner: &Vertex, way: IVec2) -> Self {
        if cross(way, corner.walls[0] + corner.walls[1]) > 0 { Self::Left } else { Self::Right }
    }

    /// Every way that a route may leave `corner` by, having turned so.
    pub fn exits(self, corner: &Vertex) -> Cone {
        let [first, last] = corner.walls;
        match self {
            Self::Left => Cone { right: -last, left: first },
            Self::Right => Cone { right: last, left: -first },
        }
    }

    /// Those that keep it taut, if it came along `way`. Any other could cut the corner.
    #[inline(always)]
    pub fn taut_exits(self, corner: &Vertex, way: IVec2) -> Cone {
        let all = self.exits(corner);
        let cone =
            if self == Self::Left { Cone { right: way, ..all } } else { Cone { left: way, ..all } };
        // A cone with no width sees nothing, but the route may go straight on along the wall.
        if cone.has_width() { cone } else { all }
    }

    #[inline(always)]
    pub fn is_taut(self, way: IVec2, onward: IVec2) -> bool {
        cross(way, onward) * if self == Self::Left { 1 } else { -1 } >= 0
    }
}

pub trait Viewer {
    /// The eye is in this triangle, and sees the part that is in `cone`.
    fn starts_in(&mut self, id: EdgeId, triangle: &Triangle, cone: Cone);

    /// A cone has come to a triangle by `edge`. Returns whether it should go on.
    fn enters(&mut self, edge: EdgeId, triangle: &Triangle, cone: Cone) -> bool;

    /// This point of a triangle is in sight. It may be told twice.
    fn sees(&mut self, triangle: &Triangle, point: usize);
}

/// The memory that sweeps reuse.
#[derive(Clone, Debug, Default)]
pub struct Sweeper {
    cones: Vec<(EdgeId, Cone)>,
    around: Vec<EdgeId>,
}

impl Sweeper {
    /// Looks all round.
    #[inline]
    pub fn around(
        &mut self,
        mesh: &Patches,
        Place { at, triangle }: Place,
        viewer: &mut impl Viewer,
    ) {
        // A point on an edge is in more than one triangle.
        self.around.clear();
        self.around.push(triangle.with_side(0));
        let mut done = 0;
        while let Some(&id) = self.around.get(done) {
            let triangle = mesh.triangle(id);
            viewer.starts_in(id, triangle, Cone::ALL);
            for side in 0..3 {
                let cone = Cone {
                    right: triangle.points[side] - at,
                    left: triangle.points[next(side)] - at,
                };
                if cone.right != IVec2::ZERO {
                    viewer.sees(triangle, side);
                }
                match triangle.across[side].edge() {
                    Ok(edge) if cone.has_width() => self.cones.push((edge, cone)),
                    Ok(edge) if !self.around.contains(&edge.with_side(0)) => {
                        self.around.push(edge.with_side(0))
                    }
                    _ => {}
                }
            }
            done += 1;
        }
        self.spread(mesh, at, viewer);
    }

    /// Looks from a corner, inside `cone`.
    #[inline]
    pub fn past_corner(
        &mut self,
        mesh: &Patches,
        corner: &Vertex,
        cone: Cone,
        viewer: &mut impl Viewer,
    ) {
        for id in mesh.fan(corner.edge) {
            let (triangle, [right, left]) =
                (mesh.triangle(id), [next(id.side()), previous(id.side())]);
            let own = Cone {
                right: triangle.points[right] - corner.at,
                left: triangle.points[left] - corner.at,
            };
            let Some(seen) = own.overlap(&cone) else { continue };
            viewer.starts_in(id, triangle, seen);
            for (point, way) in [(right, own.right), (left, own.left)] {
                if cone.contains(way) {
                    viewer.sees(triangle, point);
                }
            }
            self.cones.extend(triangle.across[right].edge().ok().map(|edge| (edge, seen)));
        }
        self.spread(mesh, corner.at, viewer);
    }

    #[inline(always)]
    fn spread(&mut self, mesh: &Patches, eye: IVec2, viewer: &mut impl Viewer) {
        // Finding a patch takes as long as a step, and most steps stay in one.
        let (mut patch, mut triangles) = (u32::MAX, &[][..]);
        while let Some((mut edge, mut cone)) = self.cones.pop() {
            loop {
                if edge.patch != patch {
                    (patch, triangles) = (edge.patch, &mesh.list[edge.patch as usize].triangles);
                }
                let triangle = &triangles[edge.triangle()];
                if !viewer.enters(edge, triangle, cone) {
                    break;
                }
                let (right, apex) = (next(edge.side()), previous(edge.side()));
                let way = triangle.points[apex] - eye;
                let [past_right, before_left] = [cross(cone.right, way), cross(way, cone.left)];
                let [by_right, by_left] = [triangle.across[right], triangle.across[apex]];
                let mut exit = select_unpredictable(past_right > 0, by_right, by_left);
                if (past_right | before_left) >= 0 {
                    viewer.sees(triangle, apex);
                    if past_right > 0 && before_left > 0 {
                        if let Ok(right) = by_right.edge() {
                            self.cones.push((right, Cone { left: way, ..cone }));
                        }
                        (exit, cone.right) = (by_left, way);
                    }
                }
                let Ok(onward) = exit.edge() else { break };
                edge = onward;
            }
        }
    }
}

impl Patches {
    /// Whether the line between two places is sure to be clear. One that grazes a solid may not be.
    #[inline]
    pub fn is_clear(&self, from: Place, to: IVec2) -> bool {
        let (mut triangle, way) = (self.triangle(from.triangle), to - from.at);
        let is_left = |point: IVec2| cross(way, point - from.at) > 0;
        let leaves_by =
            |&side: &usize| !is_left(triangle.points[side]) && is_left(triangle.points[next(side)]);
        let mut exit = (0..3).find(leaves_by);
        while let Some(side) = exit {
            let [a, b] = [side, next(side)].map(|it| triangle.points[it] - to);
            if cross(a, b) >= 0 {
                break;
            }
            let Ok(edge) = triangle.across[side].edge() else { return false };
            triangle = self.triangle(edge);
            let apex = previous(edge.side());
            exit = Some(if is_left(triangle.points[apex]) { next(edge.side()) } else { apex });
        }
        triangle.contains(to)
    }
}
