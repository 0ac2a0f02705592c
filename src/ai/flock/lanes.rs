//! Eight 2D vectors side by side, with the operations of `ai::vector`.
//!
//! Each does its arithmetic in the same order as the scalar one, and none fuses a multiply with
//! an add, so a lane holds exactly the bits that scalar code would. Everything is inlined,
//! because only inlined code is compiled for the instruction set that was picked.

use std::ops::{Add, Mul, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, mask32x8};
use glam::Vec2;

pub const LANES: usize = 8;

#[derive(Clone, Copy)]
pub struct Vec2x8<S: Simd> {
    x: f32x8<S>,
    y: f32x8<S>,
}

impl<S: Simd> Vec2x8<S> {
    #[inline(always)]
    pub fn splat(simd: S, v: Vec2) -> Self {
        Self { x: f32x8::splat(simd, v.x), y: f32x8::splat(simd, v.y) }
    }

    #[inline(always)]
    pub fn from_fn(simd: S, lane: impl Fn(usize) -> Vec2) -> Self {
        let (mut x, mut y) = ([0.0; LANES], [0.0; LANES]);
        for index in 0..LANES {
            (x[index], y[index]) = lane(index).into();
        }
        Self { x: x.simd_into(simd), y: y.simd_into(simd) }
    }

    #[inline(always)]
    pub fn lane(&self, index: usize) -> Vec2 {
        Vec2::new(self.x[index], self.y[index])
    }

    #[inline(always)]
    pub fn length_squared(self) -> f32x8<S> {
        self.x * self.x + self.y * self.y
    }

    /// `self` in the lanes where `mask` is set, and `otherwise` in the rest.
    #[inline(always)]
    pub fn if_else(self, mask: mask32x8<S>, otherwise: Self) -> Self {
        Self { x: mask.select(self.x, otherwise.x), y: mask.select(self.y, otherwise.y) }
    }

    /// Zero in the lanes where `mask` is not set: a branch that costs the same taken or not.
    #[inline(always)]
    pub fn only(self, mask: mask32x8<S>) -> Self {
        self.if_else(mask, Self::splat(self.x.simd, Vec2::ZERO))
    }

    #[inline(always)]
    pub fn over(self, divisor: f32x8<S>) -> Self {
        Self { x: self.x / divisor, y: self.y / divisor }
    }

    #[inline(always)]
    pub fn limit(self, max: f32) -> Self {
        let length = self.length_squared().sqrt();
        let max = f32x8::splat(self.x.simd, max);
        (self * (max / length)).if_else(length.simd_gt(max), self)
    }

    /// These offsets, taken the shorter way round a world of this size.
    #[inline(always)]
    pub fn wrapped(self, size: Vec2) -> Self {
        Self { x: shortest(self.x, size.x), y: shortest(self.y, size.y) }
    }
}

#[inline(always)]
fn shortest<S: Simd>(offset: f32x8<S>, size: f32) -> f32x8<S> {
    let lap = f32x8::splat(offset.simd, size).copysign(offset);
    offset.abs().simd_gt(size * 0.5).select(offset - lap, offset)
}

impl<S: Simd> Add for Vec2x8<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl<S: Simd> Sub for Vec2x8<S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

/// By one number for all lanes, or by one for each.
impl<S: Simd, Factor: Copy> Mul<Factor> for Vec2x8<S>
where
    f32x8<S>: Mul<Factor, Output = f32x8<S>>,
{
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: Factor) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}
