//! The fast marching method (Sethian, 1996), to second order.
//!
//! Like Dijkstra's method, it settles cells from the nearest outward. But a cell's distance is solved
//! from its neighbours on both axes together, as the arrival of a front that may come from any
//! angle. So distances are not biased toward the axes or the diagonals.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use glam::{IVec2, Vec2};

use super::{FlowField, FlowGrid};
use crate::Agent;
use crate::ai::error::Error;
use crate::world::World;

/// The front is too curved to march this near to a target, so those cells get exact distances.
pub(super) const SEED_CELLS: i32 = 6;

/// A [`FlowField`] that is being worked out. The work can be spread over steps.
#[derive(Clone, Debug)]
pub struct FlowSolver {
    grid: Arc<FlowGrid>,
    /// Infinite until a cell is settled.
    distances: Vec<f32>,
    /// A distance's bits and then a cell's index. A cell may be here more than once.
    front: BinaryHeap<Reverse<u64>>,
}

impl FlowSolver {
    /// Begins a field that leads to the nearest of `targets`. `world` is the grid's own. A target
    /// where the body does not fit stands for the nearest place where it does.
    ///
    /// # Errors
    /// If a target is a bad number.
    pub fn new(grid: Arc<FlowGrid>, world: &World, targets: &[Vec2]) -> Result<Self, Error> {
        let distances = vec![f32::INFINITY; grid.cell_count()];
        let mut solver = Self { grid: grid.clone(), distances, front: BinaryHeap::new() };
        let mut seeds = Vec::new();
        for &target in targets {
            let mut body = Agent::new(0, target, Vec2::ZERO);
            world.stop(target, &mut body, grid.radius)?;
            let target = world.space().place(body.position);
            for cell in grid.open_cells_near(target, SEED_CELLS, world) {
                let distance = grid.centre(cell).distance(target);
                if let Some(index) =
                    grid.index(cell).filter(|_| distance <= grid.cell_size() * SEED_CELLS as f32)
                {
                    solver.distances[index] = solver.distances[index].min(distance);
                    seeds.push(cell);
                }
            }
        }
        seeds.into_iter().for_each(|cell| solver.offer_neighbours(cell));
        Ok(solver)
    }

    /// Settles up to `cells` more cells. Returns whether the field is complete.
    pub fn advance(&mut self, cells: usize) -> bool {
        let mut settled = 0;
        while settled < cells {
            let Some(Reverse(entry)) = self.front.pop() else { return true };
            let index = entry as u32 as usize;
            if self.distances[index].is_finite() {
                continue;
            }
            self.distances[index] = f32::from_bits((entry >> 32) as u32);
            settled += 1;
            self.offer_neighbours(self.grid.cell_at(index));
        }
        self.front.is_empty()
    }

    /// Does the rest of the work.
    pub fn finish(mut self) -> FlowField {
        self.advance(usize::MAX);
        FlowField { grid: self.grid, distances: self.distances }
    }

    #[inline]
    fn distance(&self, cell: IVec2) -> f32 {
        self.grid.get(&self.distances, cell)
    }

    #[inline]
    fn offer_neighbours(&mut self, cell: IVec2) {
        for next in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|step| cell + step) {
            let cost = self.grid.get(&self.grid.costs, next);
            if cost.is_finite() && self.distance(next).is_infinite() {
                self.offer(next, self.arrival(next, cost));
            }
        }
    }

    #[inline]
    fn offer(&mut self, cell: IVec2, distance: f32) {
        if let Some(index) = self.grid.index(cell).filter(|_| distance.is_finite()) {
            self.front.push(Reverse(u64::from(distance.to_bits()) << 32 | index as u64));
        }
    }

    /// The distance at which the slope of the field is `cost`, given the settled cells beside it.
    #[inline]
    fn arrival(&self, cell: IVec2, cost: f32) -> f32 {
        // On one axis, the slope is (distance − base) / run.
        let upwind = |step: IVec2, side: f32| {
            let step =
                if self.distance(cell + step) < self.distance(cell - step) { step } else { -step };
            let (near, far) = (self.distance(cell + step), self.distance(cell + 2 * step));
            if far < near { (near + (near - far) / 3.0, side / 1.5) } else { (near, side) }
        };
        let (x, y) = (upwind(IVec2::X, self.grid.cell.x), upwind(IVec2::Y, self.grid.cell.y));
        let ((low, low_run), (high, high_run)) = if x.0 < y.0 { (x, y) } else { (y, x) };
        let (rise, straight) = (high - low, cost * low_run);
        if straight <= rise {
            return low + straight;
        }
        // The larger root of (d / low_run)² + ((d − rise) / high_run)² = cost².
        let sum = low_run * low_run + high_run * high_run;
        let root = (cost * cost * sum - rise * rise).max(0.0).sqrt();
        low + low_run * (rise * low_run + high_run * root) / sum
    }
}

#[cfg(feature = "serde")]
saved_as!(
    FlowSolver,
    (Arc<FlowGrid>, super::field::Distances, BinaryHeap<Reverse<u64>>),
    |it| (&it.grid, super::field::Distances(it.distances.clone()), &it.front),
    |(grid, distances, front)| distances.on(&grid).and_then(|distances| {
        let is_inside = front.iter().all(|it| (it.0 as u32 as usize) < distances.len());
        is_inside.then_some(FlowSolver { grid, distances, front }).ok_or(Error::Inconsistent)
    })
);
