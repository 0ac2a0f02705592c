//! Dijkstra's algorithm and A* on a grid, to learn from and to compare the mesh with.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{IVec2, Vec2};

use super::query::{End, Route};
use super::steps::Step;
use crate::ai::error::{Error, check_non_negative, check_range, check_vector};
use crate::world::World;

const MAX_ROWS: f32 = 512.0;
const MOVES: [[i32; 2]; 8] = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];

/// A search from the centre of a cell to those of its eight neighbours. Its routes are up to 8%
/// longer than the shortest, and it misses a gap that no centre is in. It keeps inside the space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GridSearch {
    /// Expands the cell that is nearest to the start, so it spreads every way.
    Dijkstra,
    /// Adds an estimate of the way that is left, so it leans toward the goal.
    AStar,
}

impl GridSearch {
    /// The route for a body of `radius` on cells of side `cell`, and each cell that was expanded.
    ///
    /// # Errors
    /// If a number is bad, or there would be more than 512 cells on a side.
    pub fn trace(
        self,
        world: &World,
        [from, to]: [Vec2; 2],
        radius: f32,
        cell: f32,
    ) -> Result<(Route, Vec<Step>), Error> {
        let (origin, extent) = (world.space().area().min, world.space().size());
        check_vector("from", from)
            .and(check_vector("to", to))
            .and(check_non_negative("radius", radius))?;
        check_range("cell", cell, extent.max_element() / MAX_ROWS, f32::MAX)?;
        let size = (extent / cell + 1e-3).as_ivec2().max(IVec2::ONE);
        let centre = |it: IVec2| origin + (it.as_vec2() + 0.5) * cell;
        let index = |it: IVec2| (it.y * size.x + it.x) as usize;
        let is_inside = |it: &IVec2| it.cmpge(IVec2::ZERO).all() && it.cmplt(size).all();
        let is_clear = |a: Vec2, b: Vec2| world.cast(a, b - a, radius.max(cell * 1e-3)).is_none();
        let neighbours =
            |it: IVec2| MOVES.into_iter().map(move |step| it + IVec2::from(step)).filter(is_inside);
        let cell_of = |point: Vec2| {
            let own = ((point - origin) / cell).clamp(Vec2::ZERO, (size - 1).as_vec2()).as_ivec2();
            let is_in_reach =
                |&it: &IVec2| !world.touches(centre(it), radius) && is_clear(point, centre(it));
            std::iter::once(own).chain(neighbours(own)).find(is_in_reach).ok_or(own)
        };
        let Ok(start) = cell_of(from) else {
            return Ok((
                Route { points: vec![from; 2], start: End::Blocked, ..Route::default() },
                Vec::new(),
            ));
        };
        let goal = cell_of(to);
        let estimate = |it: IVec2| {
            let (Ok(goal) | Err(goal)) = goal;
            let left = (goal - it).abs().as_vec2() * cell;
            // The length on an empty grid: diagonally, and then straight.
            let octile = left.max_element() + left.min_element() * (std::f32::consts::SQRT_2 - 1.0);
            if self == Self::AStar { octile } else { 0.0 }
        };

        let mut best = vec![(f32::INFINITY, start); size.element_product() as usize];
        let (mut is_closed, mut steps, mut end) = (vec![false; best.len()], Vec::new(), start);
        best[index(start)].0 = from.distance(centre(start));
        let mut open = BinaryHeap::from([Reverse((0, start.to_array()))]);
        while let Some(at) = open.pop().map(|it| IVec2::from(it.0.1)) {
            if std::mem::replace(&mut is_closed[index(at)], true) {
                continue;
            }
            let (cost, parent) = best[index(at)];
            let mut step = Step::new(centre(at), centre(parent), cost);
            if goal == Ok(at) || centre(at).distance(to) < centre(end).distance(to) {
                end = at;
            }
            for next in neighbours(at).filter(|&it| goal != Ok(at) && !is_closed[index(it)]) {
                let cost = cost + centre(at).distance(centre(next));
                if cost < best[index(next)].0 && is_clear(centre(at), centre(next)) {
                    best[index(next)] = (cost, at);
                    open.push(Reverse(((cost + estimate(next)).to_bits(), next.to_array())));
                    step.opened.push(centre(next));
                }
            }
            steps.push(step);
            if goal == Ok(at) {
                break;
            }
        }

        let back = std::iter::successors(Some(end), |&it| (it != start).then(|| best[index(it)].1));
        let is_reached = goal == Ok(end);
        let mut points = Vec::from_iter(
            is_reached.then_some(to).into_iter().chain(back.map(centre)).chain([from]),
        );
        points.reverse();
        let length = points.array_windows().map(|[a, b]| a.distance(*b)).sum();
        let goal = if is_reached { End::Exact } else { End::OutOfReach };
        Ok((Route { points, length, start: End::Exact, goal }, steps))
    }
}
