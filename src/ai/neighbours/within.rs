//! The agents that are inside a circle.

use std::iter::Chain;
use std::ops::Range;
use std::slice;

use glam::Vec2;

use super::grid::Grid;
use crate::ai::error::check_vector;
use crate::{Agent, Space};

/// What a search by radius looks in.
#[derive(Clone, Copy)]
pub struct Circle {
    space: Space,
    centre: Vec2,
    radius: f32,
}

impl Circle {
    /// With a bad number, it contains nothing.
    pub fn new(space: Space, centre: Vec2, radius: f32) -> Self {
        let is_valid = radius >= 0.0 && check_vector("centre", centre).is_ok();
        let (centre, radius) = if is_valid { (centre, radius) } else { (Vec2::ZERO, 0.0) };
        Self { space, centre: if space.wraps() { space.place(centre) } else { centre }, radius }
    }

    #[inline(always)]
    pub fn contains(&self, point: Vec2) -> bool {
        self.space.offset(self.centre, point).length_squared() < self.radius * self.radius
    }
}

/// In slot order. It is written out, since nested `flatten`s leave a call for each candidate.
pub struct Within<'a> {
    grid: &'a Grid,
    sorted: &'a [Agent],
    circle: Circle,
    columns: [Range<usize>; 2],
    rows: Chain<Range<usize>, Range<usize>>,
    run: slice::Iter<'a, Agent>,
    /// The part of the present row that is across the seam.
    second_run: &'a [Agent],
}

impl<'a> Within<'a> {
    /// `sorted` is in the order of the grid's cells.
    #[inline]
    pub fn new(grid: &'a Grid, sorted: &'a [Agent], circle: Circle) -> Self {
        let [columns, [first, second]] =
            grid.cells_within(circle.centre, Vec2::splat(circle.radius));
        Self {
            grid,
            sorted,
            circle,
            columns,
            rows: first.chain(second),
            run: [].iter(),
            second_run: &[],
        }
    }
}

impl<'a> Iterator for Within<'a> {
    type Item = &'a Agent;

    #[inline(always)]
    fn next(&mut self) -> Option<&'a Agent> {
        loop {
            match self.run.next() {
                Some(agent) if self.circle.contains(agent.position) => return Some(agent),
                Some(_) => {}
                None if !self.second_run.is_empty() => {
                    self.run = std::mem::take(&mut self.second_run).iter()
                }
                None => {
                    let row = self.rows.next()?;
                    self.run = self.sorted[self.grid.run(row, &self.columns[0])].iter();
                    self.second_run = &self.sorted[self.grid.run(row, &self.columns[1])];
                }
            }
        }
    }
}
