//! Answers a query: joins its ends to the mesh, searches, and writes the route.

use std::cell::RefCell;

use glam::{IVec2, Vec2};

use super::lattice::{cross, distance};
use super::locate::Place;
use super::mesh::NavMesh;
use super::search::{Event, Searcher};
use super::steps::Step;
use crate::ai::error::{Error, check_vector};
use crate::world::laps;

/// A bend of less than this many steps of the lattice is only rounding, and is left out.
const STRAIGHT: f64 = 1.0;
/// The way from an end that is just outside the mesh is halved this often.
const HALVINGS: usize = 8;

thread_local! {
    /// With the best route so far, in a world that wraps.
    static SEARCHER: RefCell<(Searcher, Route)> = RefCell::default();
}

/// The shortest way for a body from one point to another, or as near as it can get.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Route {
    /// From its start, by each bend, to its end. In a space that wraps, they go on past the seam.
    pub points: Vec<Vec2>,
    /// Along those.
    pub length: f32,
    /// Whether it starts where it was asked to.
    pub start: End,
    /// Whether it ends there.
    pub goal: End,
}

/// What became of one end of a [`Route`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum End {
    /// It is where it was asked to be.
    #[default]
    Exact,
    /// There the body would overlap a solid or the world's edge. The nearest place stands for it.
    Blocked,
    /// The body would fit there, but no way is wide enough. The nearest place stands for it.
    OutOfReach,
}

impl Route {
    /// Whether both of its ends are where they were asked to be.
    pub fn is_reached(&self) -> bool {
        [self.start, self.goal] == [End::Exact; 2]
    }
}

impl NavMesh {
    /// Writes into `route` the shortest way from one point to another. Once a thread has made a few
    /// searches, and `route` has room, it allocates nothing.
    ///
    /// # Errors
    /// If a point is a bad number.
    pub fn route_into(
        &self,
        from: impl Into<Vec2>,
        to: impl Into<Vec2>,
        route: &mut Route,
    ) -> Result<(), Error> {
        self.find([from.into(), to.into()], route, &mut |_| {})
    }

    /// The route, and each node that its search expanded, in order.
    ///
    /// # Errors
    /// If a point is a bad number.
    pub fn trace(
        &self,
        from: impl Into<Vec2>,
        to: impl Into<Vec2>,
    ) -> Result<(Route, Vec<Step>), Error> {
        let (lattice, mut route, mut steps) =
            (self.lattice(), Route::default(), Vec::<Step>::new());
        self.find([from.into(), to.into()], &mut route, &mut |event| match event {
            Event::Expanded { at, parent, cost } => {
                steps.push(Step::new(
                    lattice.world(at),
                    lattice.world(parent),
                    (cost / lattice.scale) as f32,
                ));
            }
            Event::Opened(at) => {
                steps.last_mut().into_iter().for_each(|it| it.opened.push(lattice.world(at)))
            }
        })?;
        Ok((route, steps))
    }

    fn find(
        &self,
        [from, to]: [Vec2; 2],
        route: &mut Route,
        watch: &mut impl FnMut(Event),
    ) -> Result<(), Error> {
        check_vector("from", from).and(check_vector("to", to))?;
        let space = self.world().space();
        SEARCHER.with_borrow_mut(|(searcher, other)| {
            if !space.wraps() {
                return self.find_in_plane([from, to], searcher, route, watch);
            }
            // The goal is seen across each seam too.
            let [from, to] = [from, to].map(|it| space.place(it));
            let nearest = from + space.offset(from, to);
            self.find_in_plane([from, nearest], searcher, route, watch);
            let miss =
                |it: &Route, goal: Vec2| it.points.last().map_or(0.0, |end| end.distance(goal));
            let mut best = (miss(route, nearest), route.length);
            for goal in laps(space).map(|lap| to + lap) {
                if best.0 > 0.0 || from.distance(goal) < best.1 {
                    self.find_in_plane([from, goal], searcher, other, watch);
                    // Copies of one place differ by rounding.
                    let found = (miss(other, goal), other.length);
                    let is_tied = (found.0 - best.0).abs() <= space.size().max_element() * 1e-6;
                    if if is_tied { found.1 < best.1 } else { found.0 < best.0 } {
                        best = found;
                        std::mem::swap(route, other);
                    }
                }
            }
        });
        Ok(())
    }

    fn find_in_plane(
        &self,
        [from, to]: [Vec2; 2],
        searcher: &mut Searcher,
        route: &mut Route,
        watch: &mut impl FnMut(Event),
    ) {
        let (mesh, lattice) = (&self.patches, self.lattice());
        route.points.clear();
        let Some(start) = self.entry(from) else {
            route.points.extend([from; 2]);
            (route.length, route.start, route.goal) = (0.0, self.missed(from), self.missed(to));
            return;
        };
        let (asked, region) = ([from, to].map(|it| lattice.snap(it)), mesh.region(start.triangle));
        let is_in_reach = |it: Place| mesh.region(it.triangle) == region;
        let goal = mesh.locate(asked[1]).filter(|&it| is_in_reach(it));
        let mut goal =
            goal.or_else(|| mesh.nearest(asked[1], f64::MAX, is_in_reach)).unwrap_or(start);
        if !searcher.search(mesh, &self.graph, [start, goal], watch) {
            goal = start;
            searcher.points.fill(start.at);
        }
        drop_straight_bends(&mut searcher.points);
        route.points.extend(searcher.points.iter().map(|&it| lattice.world(it)));

        // Only an end that is outside the mesh may still be joined by the true shapes.
        let ends = [(start.at, asked[0]), (goal.at, asked[1])];
        let is_outside = ends.map(|(found, asked)| found != asked && mesh.locate(asked).is_none());
        route.goal = match goal.at == asked[1] || is_outside[1] {
            true => self.join(to, !is_outside[1], &mut route.points),
            false => End::OutOfReach,
        };
        route.points.reverse();
        route.start = self.join(from, !is_outside[0], &mut route.points);
        if is_outside.contains(&true)
            && !route.is_reached()
            && self.fits(from)
            && self.fits(to)
            && self.can_go(from, to)
        {
            route.points.splice(.., [from, to]);
            (route.start, route.goal) = (End::Exact, End::Exact);
        }
        let legs = route.points.array_windows().map(|[a, b]| a.as_dvec2().distance(b.as_dvec2()));
        route.length = legs.sum::<f64>() as f32;
    }

    /// Makes `points` begin at `end`, if the body can go from there to the first of them.
    fn join(&self, end: Vec2, is_in_mesh: bool, points: &mut Vec<Vec2>) -> End {
        if is_in_mesh {
            points[0] = end;
            return End::Exact;
        }
        if !self.fits(end) || !self.can_go(end, points[0]) {
            return self.missed(end);
        }
        // It joins the route as far along as it can.
        while points.len() > 2 && self.can_go(end, points[1]) {
            points.remove(0);
        }
        if self.can_go(end, points[1]) {
            points[0] = end;
            return End::Exact;
        }
        let mut beyond = points[0].move_towards(points[1], self.radius());
        for _ in 0..HALVINGS {
            let middle = points[0].midpoint(beyond);
            *(if self.can_go(end, middle) { &mut points[0] } else { &mut beyond }) = middle;
        }
        points.insert(0, end);
        End::Exact
    }

    fn missed(&self, end: Vec2) -> End {
        if self.fits(end) { End::OutOfReach } else { End::Blocked }
    }
}

fn drop_straight_bends(points: &mut Vec<IVec2>) {
    let mut kept = 1;
    for next in 1..points.len() {
        let (last, point) = (points[kept - 1], points[next]);
        let is_straight = |&after: &IVec2| {
            (cross(point - last, after - last).abs() as f64) <= STRAIGHT * distance(last, after)
        };
        if !points.get(next + 1).is_some_and(is_straight) {
            points[kept] = point;
            kept += 1;
        }
    }
    points.truncate(kept);
}
