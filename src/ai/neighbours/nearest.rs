//! The nearest few bodies of eight points at once.
//!
//! A candidate's key is its squared distance followed by its slot, in 64 bits. Read as `f64`, keys
//! are in the order of their bits, so a sorted list is kept with `min` and `max` alone, and no
//! branch. No two keys are equal, so the result does not depend on the order of the search.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, f64x8, mask32x8, u32x8};
use glam::Vec2;

use super::body::Body;
use super::grid::Grid;
use crate::ai::lanes::{LANES, Vec2x8};
use crate::{Area, Space};

/// The most neighbours that a [`Crowd`](super::Crowd) finds for one body.
pub const MAX_NEAREST: usize = 128;
/// The most candidates in one row of cells. It bounds the cost of a heap.
const MAX_RUN: usize = 4096;
/// Candidates are filtered this many at a time, before they are sorted in.
const CHUNK: usize = 64;
/// The next points are first searched this much further than the last ones had to be.
const SLACK: f32 = 1.2;
/// This many ranks are held in registers while the candidates go by.
const RANKS_AT_ONCE: usize = 4;

pub struct Search<'a> {
    space: &'a Space,
    grid: &'a Grid,
    sorted: &'a [Body],
    count: usize,
    radius: f32,
    /// How far to look first. It changes the cost, and not the result.
    guess: f32,
    /// For each rank, the key in each lane.
    best: [[f64; LANES]; MAX_NEAREST + RANKS_AT_ONCE],
    /// The key of an empty rank. Every candidate within reach has a lower one.
    none: u64,
    passed: [[f64; LANES]; CHUNK],
}

impl<'a> Search<'a> {
    pub fn new(
        space: &'a Space,
        grid: &'a Grid,
        sorted: &'a [Body],
        count: usize,
        radius: f32,
        guess: f32,
    ) -> Self {
        let (best, passed) = ([[0.0; _]; _], [[0.0; _]; _]);
        Self { space, grid, sorted, count, radius, guess, best, none: 0, passed }
    }

    /// What the last run found for one point, the nearest first.
    #[inline(always)]
    pub fn slots(&self, lane: usize) -> impl Iterator<Item = usize> {
        let keys = self.best[..self.count].iter().map(move |keys| keys[lane].to_bits());
        keys.take_while(|&key| key < self.none).map(|key| key as u32 as usize)
    }

    /// `seed` picks the part of a heap that is looked at.
    #[inline(always)]
    pub fn run<S: Simd>(&mut self, simd: S, points: &[Vec2; LANES], seed: u32) {
        let mut reach = self.guess.min(self.radius);
        loop {
            self.run_within(simd, points, reach, seed);
            let last = self.best[self.count - 1].map(f64::to_bits).into_iter().fold(0, u64::max);
            if reach == self.radius || last < self.none {
                let furthest = f32::from_bits((last >> 32) as u32);
                self.guess = (furthest.sqrt() * SLACK).max(self.guess * 0.5).max(1e-3);
                return;
            }
            // Once it has passed every body, growing step by step would find no more.
            let is_wide = reach > self.space.size().max_element();
            reach = if is_wide { self.radius } else { (reach * 1.6).min(self.radius) };
        }
    }

    #[inline(always)]
    fn run_within<S: Simd>(&mut self, simd: S, points: &[Vec2; LANES], reach: f32, seed: u32) {
        let limit = (reach * reach).min(f32::MAX);
        self.none = u64::from(limit.to_bits()) << 32;
        self.best[..self.count.next_multiple_of(RANKS_AT_ONCE)]
            .fill([f64::from_bits(self.none); LANES]);

        let lanes = Vec2x8::load(simd, points);
        let Area { min, max } = lanes.bounds(mask32x8::splat(simd, true));
        let (centre, space) = ((min + max) * 0.5, self.space);
        let span = (max - centre).max(centre - min) + reach;
        let crosses_seam = space.wraps()
            && !(space.area().contains(min - reach) && space.area().contains(max + reach));

        let ([across, [rows, more_rows]], mut len) = (self.grid.cells_within(centre, span), 0);
        for row in rows.chain(more_rows) {
            for cells in &across[..1 + usize::from(!across[1].is_empty())] {
                let run = self.grid.run(row, cells);
                let excess = run.len().saturating_sub(MAX_RUN);
                let start = run.start + if excess > 0 { seed as usize % excess } else { 0 };
                let bodies = &self.sorted[start..start + run.len() - excess];
                for (slot, body) in (start as u32..).zip(bodies) {
                    let offset = Vec2x8::splat(simd, body.position) - lanes;
                    let offset = if crosses_seam { offset.wrapped(space.size()) } else { offset };
                    let squared = offset.length_squared();
                    keys(simd, squared, slot).store_array(&mut self.passed[len]);
                    len += usize::from(squared.simd_lt(limit).any_true());
                    if len == CHUNK {
                        self.sort_in(simd, std::mem::take(&mut len));
                    }
                }
            }
        }
        self.sort_in(simd, len);
    }

    #[inline(always)]
    fn sort_in<S: Simd>(&mut self, simd: S, len: usize) {
        let blocks = self.best.as_chunks_mut::<RANKS_AT_ONCE>().0;
        for ranks in &mut blocks[..self.count.div_ceil(RANKS_AT_ONCE)] {
            let mut held = [f64x8::splat(simd, 0.0); RANKS_AT_ONCE];
            for (held, rank) in held.iter_mut().zip(&*ranks) {
                *held = f64x8::load_array_ref(simd, rank);
            }
            for keys in &mut self.passed[..len] {
                let mut carried = f64x8::load_array_ref(simd, keys);
                for held in &mut held {
                    (*held, carried) = (held.min(carried), held.max(carried));
                }
                carried.store_array(keys);
            }
            for (held, rank) in held.iter().zip(ranks) {
                held.store_array(rank);
            }
        }
    }
}

#[inline(always)]
fn keys<S: Simd>(simd: S, squared: f32x8<S>, slot: u32) -> f64x8<S> {
    let (low, high) = u32x8::splat(simd, slot).interleave(squared.bitcast::<u32x8<S>>());
    low.combine(high).bitcast()
}
