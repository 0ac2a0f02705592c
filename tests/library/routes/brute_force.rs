//! The shortest route by a visibility graph, with no code of the library's.

use std::f64::consts::{PI, TAU};

use glam::DVec2;
use steerlab::world::{Polygon, Solid, World};
use steerlab::{Edges, Space, Vec2};

/// Nodes stand round each corner, at the corners of a polygon of this many sides.
const SIDES_FOR_BODY: u32 = 20;
const SIDES_FOR_POINT: u32 = 7;
/// They stand off by this much more, so that a line between two touches nothing.
const STAND_OFF: f64 = 1e-3;

/// In a square from the origin.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub side: f32,
    pub polygons: Vec<Vec<Vec2>>,
    pub solids: Vec<Solid>,
}

impl Plan {
    pub fn world(&self) -> World {
        let space = Space::new(Vec2::ZERO, Vec2::splat(self.side), Edges::Bounce).unwrap();
        let polygons = self.polygons.iter().map(|it| Polygon::new(it.clone()).unwrap());
        World::with_polygons(space, self.solids.clone(), polygons).unwrap()
    }

    /// Each line, with its own radius.
    fn lines(&self) -> Vec<([DVec2; 2], f64)> {
        let edges = self.polygons.iter().flat_map(|it| sides(it)).map(|it| (it, 0.0));
        edges
            .chain(
                self.solids
                    .iter()
                    .map(|it| ([it.from, it.to].map(|it| it.as_dvec2()), it.radius.into())),
            )
            .collect()
    }

    /// The largest body that fits at a point. It is negative in a solid.
    pub fn room_at(&self, point: Vec2) -> f64 {
        self.room_along(&[point; 2])
    }

    /// The largest body that can go along `points`.
    pub fn room_along(&self, points: &[Vec2]) -> f64 {
        let (lines, points) = (self.lines(), Vec::from_iter(points.iter().map(|it| it.as_dvec2())));
        let of_leg = |&leg: &[DVec2; 2]| {
            let gaps = lines.iter().map(|&(line, radius)| distance(leg, line) - radius);
            gaps.chain(leg.map(|it| self.to_edge(it))).fold(f64::MAX, f64::min)
        };
        let is_inside = |&[a, b]: &[DVec2; 2]| self.depth(a.lerp(b, 0.4321)) > 1e-3;
        if points.array_windows().any(is_inside) {
            -1.0
        } else {
            points.array_windows().map(of_leg).fold(f64::MAX, f64::min)
        }
    }

    fn to_edge(&self, point: DVec2) -> f64 {
        point.min_element().min(f64::from(self.side) - point.max_element())
    }

    /// How far from its edges a point is, if a polygon winds round it.
    fn depth(&self, point: DVec2) -> f64 {
        let of = |corners: &Vec<Vec2>| {
            let turn: f64 = sides(corners)
                .map(|[a, b]| (a - point).perp_dot(b - point).atan2((a - point).dot(b - point)))
                .sum();
            sides(corners)
                .map(|it| to_line(point, it))
                .fold(if turn.abs() > PI { f64::MAX } else { 0.0 }, f64::min)
        };
        self.polygons.iter().map(of).fold(0.0, f64::max)
    }

    /// The length of a route from `start` to each of `goals`. Each is a little over the shortest.
    pub fn lengths(&self, start: Vec2, goals: &[Vec2], radius: f64) -> Vec<Option<f64>> {
        let (lines, mut around) = (self.lines(), Vec::new());
        for &(ends, own) in &lines {
            let count = if radius + own > 0.0 { SIDES_FOR_BODY } else { SIDES_FOR_POINT };
            let reach = (radius + own + STAND_OFF) / (PI / f64::from(count)).cos();
            let arms = (0..count)
                .map(|it| DVec2::from_angle(0.1 + TAU * f64::from(it) / f64::from(count)) * reach);
            around.extend(arms.flat_map(|arm| ends.map(|it| it + arm)));
        }
        around.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
        around.dedup();
        let is_clear = |leg: [DVec2; 2]| {
            lines.iter().all(|&(line, own)| distance(leg, line) > radius + own + 1e-9)
        };
        let is_free =
            |&it: &DVec2| self.to_edge(it) > radius && self.depth(it) == 0.0 && is_clear([it; 2]);
        let ends = goals.iter().chain([&start]).map(|it| it.as_dvec2());
        let nodes = Vec::from_iter(ends.chain(around.into_iter().filter(is_free)));

        let (mut costs, mut left) = (
            vec![f64::INFINITY; nodes.len()],
            Vec::from_iter((0..nodes.len()).filter(|&it| is_free(&nodes[it]))),
        );
        costs[goals.len()] = 0.0;
        while let Some(place) =
            (0..left.len()).min_by(|&a, &b| costs[left[a]].total_cmp(&costs[left[b]]))
        {
            let node = left.swap_remove(place);
            for &other in &left {
                let cost = costs[node] + nodes[node].distance(nodes[other]);
                if cost < costs[other] && is_clear([nodes[node], nodes[other]]) {
                    costs[other] = cost;
                }
            }
        }
        costs[..goals.len()].iter().map(|&it| it.is_finite().then_some(it)).collect()
    }
}

fn sides(corners: &[Vec2]) -> impl Iterator<Item = [DVec2; 2]> {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(a, b)| [a.as_dvec2(), b.as_dvec2()])
}

fn to_line(point: DVec2, [a, b]: [DVec2; 2]) -> f64 {
    let share = if a == b { 0.0 } else { (point - a).dot(b - a) / a.distance_squared(b) };
    point.distance(a.lerp(b, share.clamp(0.0, 1.0)))
}

/// Between two lines. If they cross, it is minus the least move that parts them.
fn distance(first: [DVec2; 2], second: [DVec2; 2]) -> f64 {
    let parts = |[a, b]: [DVec2; 2], [c, d]: [DVec2; 2]| {
        (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) < 0.0
    };
    let gaps =
        first.map(|it| to_line(it, second)).into_iter().chain(second.map(|it| to_line(it, first)));
    gaps.fold(f64::MAX, f64::min)
        * if parts(first, second) && parts(second, first) { -1.0 } else { 1.0 }
}
