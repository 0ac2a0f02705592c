//! Grows each solid by the radius of a body, so that the body can be treated as a point.
//!
//! An arc becomes lines that touch it from outside, so a route never cuts in. The rings may cross
//! themselves and each other. All that they wind round is blocked.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, IVec2, Vec2};

use super::lattice::{Lattice, Rect, edges};
use crate::world::{Polygon, Solid, World};
use crate::{Area, Edges, Space};

/// The lines round an arc stand off from it by at most this share of the body's radius.
const TOLERANCE: f64 = 0.015;
/// The room for rounding is at most this share of it.
const MAX_ROUNDING: f64 = 0.005;
/// A point goes round a circle by this many lines, which are 0.009% longer than it.
const SIDES_FOR_POINT: f64 = 192.0;
const MAX_SIDES: f64 = 2048.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Item<'a> {
    Solid(&'a Solid),
    Polygon(&'a Polygon),
}

impl Item<'_> {
    pub fn all(world: &World) -> impl Iterator<Item = Item<'_>> {
        world.solids().iter().map(Item::Solid).chain(world.polygons().iter().map(Item::Polygon))
    }

    pub fn bounds(self) -> Area {
        match self {
            Self::Solid(&Solid { from, to, radius }) => {
                Area { min: from.min(to) - radius, max: from.max(to) + radius }
            }
            Self::Polygon(polygon) => polygon.bounds(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Ring {
    /// In steps of the lattice. Until the ring is clipped, they are even whole numbers.
    pub points: Vec<DVec2>,
    /// Whether it is its item's only ring, so that no hole can be cut in it.
    pub is_alone: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Offsetter {
    pub lattice: Lattice,
    space: Space,
    /// Both are in steps.
    radius: f64,
    pub rounding: f64,
}

impl Offsetter {
    pub fn new(space: &Space, radius: f32) -> Self {
        let lattice = Lattice::new(space);
        let (radius, mut rounding) = (f64::from(radius) * lattice.scale, lattice.rounding(space));
        if radius > 0.0 {
            rounding = rounding.min(radius * MAX_ROUNDING + 4.0);
        }
        Self { lattice, space: *space, radius, rounding }
    }

    /// Where the centre of the body may be, if anywhere.
    pub fn bounds(&self) -> Option<Rect> {
        let is_kept_in = self.space.edges() == Edges::Bounce && self.radius > 0.0;
        let inset = if is_kept_in { self.radius + self.rounding } else { 0.0 };
        let max = (((self.lattice.reach - inset) * 0.5).round() * 2.0).max(DVec2::ZERO).as_ivec2();
        (max.min_element() > 0).then_some(Rect { min: -max, max })
    }

    /// In steps, where each copy of the world is. The mesh of one that wraps is three wide, and a solid
    /// may reach into that from a copy beyond.
    fn laps(&self) -> impl Iterator<Item = DVec2> + use<> {
        const LAPS: [f64; 5] = [0.0, -1.0, 1.0, -2.0, 2.0];
        let size = self.space.size().as_dvec2() * self.lattice.scale;
        (0..if self.space.wraps() { 25 } else { 1 })
            .map(move |it| DVec2::new(LAPS[it % 5], LAPS[it / 5]) * size)
    }

    /// Boxes that hold the rings of `item`.
    pub fn boxes(&self, item: Item) -> impl Iterator<Item = Rect> + use<> {
        let (Area { min, max }, lattice) = (item.bounds(), self.lattice);
        let [min, max] = [min, max].map(|it| lattice.steps(it));
        let pad = 2.0 * (self.radius + self.rounding) + (max - min).min_element() * 0.01;
        self.laps().map(move |lap| Rect {
            min: (min + lap - pad).as_ivec2(),
            max: (max + lap + pad).as_ivec2(),
        })
    }

    /// Adds the rings of `item` that may reach into `rect`.
    pub fn add_rings(&self, item: Item, rect: &Rect, rings: &mut Vec<Ring>) {
        for (lap, _) in self.laps().zip(self.boxes(item)).filter(|it| it.1.overlaps(rect)) {
            let steps = |it: &Vec2| self.lattice.steps(*it) + lap;
            match item {
                Item::Solid(Solid { from, to, radius }) => {
                    let own = f64::from(*radius) * self.lattice.scale;
                    let points = self.grown(vec![steps(from), steps(to)], own);
                    rings.push(Ring { points, is_alone: true });
                }
                Item::Polygon(polygon) => {
                    // Tiles need no room for rounding: their edges touch exactly, or not at all.
                    let is_square = |ring: &Vec<Vec2>| {
                        ring.len() > 3
                            && edges(ring).all(|[a, b]| a.cmpeq(b).any() && is_apart(a, b, self))
                    };
                    let is_exact = self.radius == 0.0 && polygon.rings().iter().all(is_square);
                    rings.extend(polygon.rings().iter().map(|ring| {
                        let corners = ring.iter().map(steps);
                        let points = if is_exact {
                            corners.map(even).collect()
                        } else {
                            self.grown(corners.collect(), 0.0)
                        };
                        Ring { points, is_alone: polygon.rings().len() == 1 }
                    }));
                }
            }
        }
    }

    /// The outline of a ring of `corners`, which has a radius of its `own`, once it has grown.
    fn grown(&self, mut corners: Vec<DVec2>, own: f64) -> Vec<DVec2> {
        corners.dedup();
        if corners.len() > 1 && corners.first() == corners.last() {
            corners.pop();
        }
        let reach = own + self.radius + self.rounding;
        let tolerance =
            if self.radius > 0.0 { self.radius * TOLERANCE } else { self.rounding * 0.5 };
        let most_sides = if self.radius > 0.0 { MAX_SIDES } else { SIDES_FOR_POINT };
        let step = (2.0 * libm::acos(reach / (reach + tolerance))).max(TAU / most_sides);

        let mut points = Vec::new();
        let add_arc = |centre: DVec2, from: DVec2, angle: f64, points: &mut Vec<DVec2>| {
            let count = (angle / step).ceil().max(1.0);
            let (sin, cos) = libm::sincos(angle / count * 0.5);
            let half = DVec2::new(cos, sin);
            let (mut arm, turn) = (half.rotate(from) * (reach / cos), half.rotate(half));
            for _ in 0..count as u32 {
                points.push(even(centre + arm));
                arm = turn.rotate(arm);
            }
        };
        if let [centre] = corners[..] {
            add_arc(centre, DVec2::X, TAU, &mut points);
            return points;
        }
        let normals = Vec::from_iter(edges(&corners).map(|[a, b]| -(b - a).normalize().perp()));
        for (index, [before, after]) in edges(&normals).enumerate() {
            let corner = corners[(index + 1) % corners.len()];
            let (sin, cos) = (before.perp_dot(after), before.dot(after));
            if sin > 0.0 {
                add_arc(corner, before, libm::atan2(sin, cos), &mut points);
            } else if sin == 0.0 && cos < 0.0 {
                add_arc(corner, before, PI, &mut points);
            } else if sin < 0.0 {
                // By way of the corner itself, so that the two sides overlap and never cancel.
                points.extend([corner + before * reach, corner, corner + after * reach].map(even));
            }
        }
        points
    }
}

/// Whether an edge keeps some length on the lattice.
fn is_apart(a: Vec2, b: Vec2, offsetter: &Offsetter) -> bool {
    f64::from((a - b).abs().max_element()) * offsetter.lattice.scale > 4.0
}

/// Patches are divided at odd coordinates, so no corner is ever on a dividing line.
fn even(point: DVec2) -> DVec2 {
    (point * 0.5).round() * 2.0
}

/// One side of a line that is parallel to an axis.
#[derive(Clone, Copy, Debug)]
pub struct Side {
    pub axis: usize,
    pub at: i32,
    pub is_above: bool,
}

impl Side {
    pub fn of(rect: &Rect) -> [Self; 4] {
        [
            (0, rect.min.x, true),
            (0, rect.max.x, false),
            (1, rect.min.y, true),
            (1, rect.max.y, false),
        ]
        .map(|(axis, at, is_above)| Self { axis, at, is_above })
    }

    pub fn has(&self, point: DVec2) -> bool {
        let at = f64::from(self.at);
        if self.is_above { point[self.axis] >= at } else { point[self.axis] <= at }
    }
}

impl Ring {
    /// The part that is on `side`, by Sutherland and Hodgman's method.
    pub fn clipped(&self, side: Side) -> Option<Self> {
        let (axis, at) = (side.axis, f64::from(side.at));
        let mut points = Vec::with_capacity(self.points.len() + 2);
        for [a, b] in edges(&self.points) {
            if side.has(a) {
                points.push(a);
            }
            if side.has(a) != side.has(b) {
                // From the same end, whichever way it goes, so that a shared edge stays shared.
                let [a, b] = if a[axis] < b[axis] { [a, b] } else { [b, a] };
                let mut crossing = a + (b - a) * ((at - a[axis]) / (b[axis] - a[axis]));
                crossing[axis] = at;
                points.push(crossing);
            }
        }
        (points.len() > 2).then_some(Self { points, is_alone: self.is_alone })
    }

    /// The same, with no copy of a ring that is all on that side.
    pub fn into_clipped(self, side: Side) -> Option<Self> {
        if self.points.iter().all(|&it| side.has(it)) { Some(self) } else { self.clipped(side) }
    }

    pub fn rounded(&self) -> Vec<IVec2> {
        self.points.iter().map(|it| it.round().as_ivec2()).collect()
    }
}
