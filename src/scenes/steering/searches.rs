//! Draws the navigation mesh, and the search for one vehicle's route as it spreads.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use glam::Vec2;
use steerlab::Agent;
use steerlab::route::{GridSearch, NavMesh, Query, Route, Step};
use steerlab::world::World;

use super::memo::Memo;
use super::params::{Search, SteeringParams};
use super::view::SceneView;
use crate::model::frame::palette::{FLOOR, GOLD, LILAC, MINT, SKY, TEXT};
use crate::model::frame::{
    Colour, Frame, Gauge, Geometry, Line, ScoreItem, Shape, Stroke, Wireframe,
};
use crate::text::numbers::{counted, rounded};

/// A search that spreads by itself takes at most this many ticks.
const MAX_TICKS: usize = 180;
/// The mesh has so few nodes that each is given this many.
const TICKS_PER_CORNER: usize = 12;

#[derive(Clone, Copy, PartialEq)]
enum Method {
    Dijkstra,
    AStar,
    Mesh,
}

impl Method {
    const ALL: [Self; 3] = [Self::Dijkstra, Self::AStar, Self::Mesh];

    /// The one that can be stepped through.
    fn of(search: Search) -> Self {
        match search {
            Search::Dijkstra => Self::Dijkstra,
            Search::AStar => Self::AStar,
            Search::Off | Search::Mesh | Search::All => Self::Mesh,
        }
    }

    fn name_and_colour(self) -> (&'static str, Colour) {
        [("Dijkstra", LILAC), ("A*, grid", GOLD), ("A*, mesh", MINT)][self as usize]
    }
}

/// How much of a search is drawn.
#[derive(Clone, Copy)]
pub enum Extent {
    Stops(usize),
    /// What it has come to, so long after it began.
    Ticks(usize),
}

type Trace = (Route, Vec<Step>);

#[derive(Clone, Default)]
pub struct Searches {
    wireframe: Memo<NavMesh, (), Geometry>,
    /// For a query and the side of a cell, one by each method.
    traces: Memo<World, (Query, f32), [OnceLock<Trace>; 3]>,
}

/// The searches for one vehicle.
pub struct VehicleSearches<'a> {
    all: &'a Searches,
    mesh: Arc<NavMesh>,
    ends: [Vec2; 2],
    cell: f32,
    chosen: Search,
    traces: Arc<[OnceLock<Trace>; 3]>,
}

impl Searches {
    pub fn draw_mesh(&self, mesh: &Arc<NavMesh>, frame: &mut Frame) {
        let edges = || Geometry::new(Vec::new(), mesh.edges().map(|it| it.ends).collect());
        let stroke = Stroke::solid(FLOOR.mixed(SKY, 0.32), 1.0);
        frame.wireframe = Some(Wireframe { geometry: self.wireframe.get(mesh, (), edges), stroke });
    }

    pub fn of(
        &self,
        mesh: Arc<NavMesh>,
        vehicle: &Agent,
        params: &SteeringParams,
        view: &SceneView,
    ) -> VehicleSearches<'_> {
        let (from, to) = (vehicle.position, view.seen_by("flow").context.target(vehicle).position);
        let cell = params.behaviours.flow.cell_in(&view.context.space);
        let traces = self.traces.get(
            mesh.world(),
            (Query { from, to, radius: mesh.radius() }, cell),
            Default::default,
        );
        VehicleSearches {
            all: self,
            mesh,
            ends: [from, to],
            cell,
            chosen: params.routes.search,
            traces,
        }
    }
}

impl VehicleSearches<'_> {
    /// How many nodes of the chosen search are done at each stop of stepping through it. A body goes
    /// round one corner by many nodes, which would look alike.
    pub fn stops(&self) -> Vec<usize> {
        let (method, near) = (Method::of(self.chosen), self.mesh.radius());
        let steps = &self.trace(method).1;
        let is_stop = |&done: &usize| {
            method != Method::Mesh
                || done == 1
                || steps.get(done).is_none_or(|next| next.node.distance(next.parent) > near)
        };
        (1..=steps.len()).filter(is_stop).collect()
    }

    /// Whether it draws cells, which are on the floor.
    pub fn has_cells(&self) -> bool {
        !matches!(self.chosen, Search::Off | Search::Mesh)
    }

    /// Also gives a line on the last node that it drew.
    pub fn draw(&self, extent: Extent, frame: &mut Frame) -> String {
        let (method, total) =
            (Method::of(self.chosen), self.trace(Method::of(self.chosen)).1.len());
        let done = match extent {
            Extent::Stops(count) => self.stops().into_iter().take(count).next_back().unwrap_or(0),
            Extent::Ticks(_) if self.chosen == Search::All => total,
            Extent::Ticks(ticks) if method == Method::Mesh => {
                (ticks / TICKS_PER_CORNER).max(ticks * total / MAX_TICKS)
            }
            // Both at one rate, so that the one with less to do ends first.
            Extent::Ticks(ticks) => ticks * self.trace(Method::Dijkstra).1.len() / MAX_TICKS,
        };
        let done = done.max(1).min(total);
        for it in Method::ALL.into_iter().take(method as usize + 1) {
            if self.chosen == Search::All || it == method {
                self.draw_steps(it, if it == method { done } else { usize::MAX }, frame);
            }
            if self.chosen != Search::Off {
                frame
                    .caption
                    .scoreboard
                    .push(self.score(it, if it == method { done } else { usize::MAX }));
            }
        }
        self.describe(method, done)
    }

    fn trace(&self, method: Method) -> &Trace {
        let Self { mesh, ends, cell, .. } = self;
        let on_grid = |search: GridSearch| search.trace(mesh.world(), *ends, mesh.radius(), *cell);
        let trace = || match method {
            Method::Dijkstra => on_grid(GridSearch::Dijkstra),
            Method::AStar => on_grid(GridSearch::AStar),
            Method::Mesh => mesh.trace(ends[0], ends[1]),
        };
        self.traces[method as usize].get_or_init(|| trace().unwrap_or_default())
    }

    fn score(&self, method: Method, done: usize) -> ScoreItem {
        let ((route, steps), (name, colour)) = (self.trace(method), method.name_and_colour());
        let note = match route.is_reached() {
            _ if done < steps.len() => "Searching…".into(),
            true => format!("Its route is {} long", rounded(route.length)),
            false => "It finds no way there".into(),
        };
        ScoreItem::new(name, counted(done.min(steps.len()) as u64, "node"), colour)
            .with(Gauge::Note(note))
    }

    fn describe(&self, method: Method, done: usize) -> String {
        let (route, steps) = self.trace(method);
        let Some(Step { node, cost, opened, .. }) = steps[..done].last() else {
            return "No cell of the grid is in its reach.".into();
        };
        let (gone, left) = (rounded(*cost), rounded(node.distance(self.ends[1])));
        let opened =
            counted(opened.len() as u64, if method == Method::Mesh { "corner" } else { "cell" });
        let what = match route.is_reached() {
            _ if done < steps.len() => {
                format!("{gone} gone, and at least {left} to go. It opens {opened}")
            }
            true => {
                format!("the goal is in sight, and the route is {} long", rounded(route.length))
            }
            false => "no way leads to the goal, so the route ends as near as it can".into(),
        };
        format!("Node {done} of {}: {what}.", steps.len())
    }

    fn draw_steps(&self, method: Method, done: usize, frame: &mut Frame) {
        let ((route, all), (_, colour)) = (self.trace(method), method.name_and_colour());
        let (steps, key) =
            (&all[..done.min(all.len())], |it: Vec2| it.to_array().map(f32::to_bits));
        let parents = HashMap::<_, _>::from_iter(steps.iter().map(|it| (key(it.node), it.parent)));
        let open =
            steps.iter().flat_map(|it| &it.opened).filter(|&&it| !parents.contains_key(&key(it)));
        let line = |from: Vec2, to: Vec2, stroke| Line { from: from.into(), to: to.into(), stroke };
        let (rim, last) =
            (Stroke::solid(colour.faded(0.8), 1.2), steps.last().filter(|_| done < all.len()));
        if method == Method::Mesh {
            self.all.draw_mesh(&self.mesh, frame);
            frame.top.lines.extend(
                steps
                    .iter()
                    .map(|it| line(it.parent, it.node, Stroke::solid(colour.faded(0.5), 1.3))),
            );
            frame.top.shapes.extend(open.map(|&it| Shape::dot(it, 3.5, FLOOR).painted(FLOOR, rim)));
            frame.top.shapes.extend(steps.iter().map(|it| Shape::dot(it.node, 4.0, colour)));
            let opened = last.iter().flat_map(|step| step.opened.iter().map(|&it| (step.node, it)));
            frame.top.lines.extend(
                opened.map(|(from, to)| line(from, to, Stroke::dashed(TEXT.faded(0.7), 1.2))),
            );
        } else {
            let (cell, fill) = (
                |at: Vec2| Shape::rectangle(at, Vec2::splat(self.cell * 0.86)),
                FLOOR.mixed(colour, if method == Method::AStar { 0.38 } else { 0.24 }),
            );
            frame.floor.shapes.extend(
                open.filter(|_| self.chosen != Search::All).map(|&it| cell(it).painted(FLOOR, rim)),
            );
            frame.floor.shapes.extend(steps.iter().map(|it| cell(it.node).filled(fill)));
        }

        // The best way to the latest node, until there is a route.
        let back = |&at: &Vec2| parents.get(&key(at)).copied().filter(|&it| it != at);
        let points = last.map_or(route.points.clone(), |it| {
            std::iter::successors(Some(it.node), back).take(done).collect()
        });
        for stroke in [Stroke::solid(FLOOR.faded(0.8), 5.5), Stroke::solid(colour, 2.8)] {
            frame
                .top
                .lines
                .extend(points.array_windows().map(|&[from, to]| line(from, to, stroke)));
        }
        last.iter().for_each(|it| frame.highlight(it.node.into(), 10.0, TEXT));
    }
}
