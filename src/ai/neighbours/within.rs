//! The agents that are inside a circle.

use std::iter::Chain;
use std::ops::Range;
use std::slice;

use fearless_simd::mask32x8;
use fearless_simd::prelude::*;
use glam::Vec2;

use super::grid::Grid;
use crate::ai::error::check_vector;
use crate::ai::lanes::Vec2x8;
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

/// See [`Neighbours::for_each_near`](super::Neighbours::for_each_near).
#[inline(always)]
pub fn for_each_near<S: Simd>(
    grid: &Grid,
    sorted: &[Agent],
    space: &Space,
    centres: Vec2x8<S>,
    radius: f32,
    mut visit: impl FnMut(&Agent, mask32x8<S>),
) {
    let (simd, rows) = (centres.x.simd, grid.rows_of(centres.y));
    let mut left = mask32x8::splat(simd, true);
    // A row at a time, since the end of one is far from the start of the next.
    while left.any_true() {
        let lanes = rows.simd_eq(rows[left.to_bitmask().trailing_zeros() as usize]);
        left &= !lanes;
        let bounds = centres.bounds(lanes);
        let reach = (bounds.max - bounds.min) * 0.5 + radius;
        let [columns, [first, second]] = grid.cells_within(bounds.centre(), reach);
        let is_split = !(columns[1].is_empty() && second.is_empty());
        let may_wrap = space.wraps() && (is_split || grid.is_wide(&columns[0], &first));
        for row in first.chain(second) {
            for run in [&columns[0], &columns[1]] {
                for other in &sorted[grid.run(row, run)] {
                    let direct = Vec2x8::splat(simd, other.position) - centres;
                    let offset = if may_wrap { direct.wrapped(space.size()) } else { direct };
                    visit(other, lanes & offset.length_squared().simd_lt(radius * radius));
                }
            }
        }
    }
}
