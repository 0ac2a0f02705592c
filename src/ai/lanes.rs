//! Eight 2D vectors side by side, with the operations of `ai::vector`.
//!
//! Each does its arithmetic in the same order as the scalar one, and rounds where that does, so a
//! lane holds exactly the bits that scalar code would. Everything is inlined, because only
//! inlined code is compiled for the instruction set that was picked.

use std::ops::{Add, Mul, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8, i32x8, mask32x8, u32x8};
use glam::Vec2;

use crate::{Agent, Area};

pub const LANES: usize = 8;

/// Agents to a parallel job. It is fixed, so that no result depends on the number of threads.
pub const JOB_SIZE: usize = 256;

/// The first eight of `agents`. If there are fewer, they are put in `spare` with the last one
/// repeated, and the results in those lanes are to be dropped.
#[inline(always)]
pub fn eight<'a, T: Copy>(agents: &'a [T], spare: &'a mut [T; LANES]) -> &'a [T; LANES] {
    #[cold]
    fn pad<'a, T: Copy>(agents: &[T], spare: &'a mut [T; LANES]) -> &'a [T; LANES] {
        *spare = std::array::from_fn(|lane| agents[lane.min(agents.len() - 1)]);
        spare
    }
    agents.first_chunk().unwrap_or_else(|| pad(agents, spare))
}

/// Eight squared distances. Floats that are not negative are in the order of their bits, and
/// comparing those as integers leaves the floating-point units to the arithmetic.
#[derive(Clone, Copy)]
pub struct Squares<S: Simd>(i32x8<S>);

impl<S: Simd> Squares<S> {
    #[inline(always)]
    pub fn new(squared: f32x8<S>) -> Self {
        Self(squared.bitcast())
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }

    #[inline(always)]
    pub fn with_low_half_of(self, other: Self) -> Self {
        Self(other.0.split().0.combine(self.0.split().1))
    }

    #[inline(always)]
    pub fn within(self, radius: f32) -> mask32x8<S> {
        self.0.simd_lt((radius * radius).to_bits() as i32)
    }
}

/// 1 in the lanes where `mask` is set, and 0 in the rest.
#[inline(always)]
pub fn ones<S: Simd>(simd: S, mask: mask32x8<S>) -> f32x8<S> {
    mask.select(f32x8::splat(simd, 1.0), f32x8::splat(simd, 0.0))
}

#[inline(always)]
pub fn for_each_lane<S: Simd>(lanes: mask32x8<S>, mut visit: impl FnMut(usize)) {
    // The remainder tells the compiler that a lane is in range.
    for_each_bit(lanes.to_bitmask(), |bit| visit(bit % LANES));
}

/// A bit for each agent of a job, and so a byte for each eight.
pub type Marks = [u8; JOB_SIZE / LANES];

#[inline(always)]
pub fn for_each_marked(marks: &Marks, mut visit: impl FnMut(usize)) {
    for (first, &bits) in (0..).step_by(64).zip(marks.as_chunks().0) {
        for_each_bit(u64::from_le_bytes(bits), |bit| visit(first + bit));
    }
}

#[inline(always)]
pub fn for_each_bit(mut bits: u64, mut visit: impl FnMut(usize)) {
    while bits != 0 {
        visit(bits.trailing_zeros() as usize);
        bits &= bits - 1;
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Vec2x8<S: Simd> {
    pub x: f32x8<S>,
    pub y: f32x8<S>,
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
    pub fn load(simd: S, vectors: &[Vec2; LANES]) -> Self {
        Self::from_fn(simd, |lane| vectors[lane])
    }

    /// The agents' positions and velocities. The two lie side by side in memory, so this takes half
    /// the instructions of reading each with [`Self::from_fn`].
    #[inline(always)]
    pub fn motion_of(simd: S, agents: &[Agent; LANES]) -> [Self; 2] {
        Self::from_rows(
            simd,
            #[inline(always)]
            |lane| [agents[lane].position, agents[lane].velocity],
        )
    }

    /// The agents' headings and ids. The end of the velocity fills the row.
    #[inline(always)]
    pub fn headings_and_ids(simd: S, agents: &[Agent; LANES]) -> (Self, u32x8<S>) {
        let [first, second] = Self::from_rows(
            simd,
            #[inline(always)]
            |lane| {
                let Agent { velocity, heading, id, .. } = agents[lane];
                [Vec2::new(velocity.y, heading.x), Vec2::new(heading.y, f32::from_bits(id))]
            },
        );
        (Self { x: first.y, y: second.x }, second.y.bitcast())
    }

    /// Two vectors for each lane.
    #[inline(always)]
    pub fn from_rows(simd: S, pair: impl Fn(usize) -> [Vec2; 2]) -> [Self; 2] {
        let row = |lane: usize| {
            let [first, second] = pair(lane);
            f32x4::load_array(simd, [first.x, first.y, second.x, second.y])
        };
        let low = transposed([row(0), row(1), row(2), row(3)]);
        let high = transposed([row(4), row(5), row(6), row(7)]);
        let column = |index: usize| low[index].combine(high[index]);
        [Self { x: column(0), y: column(1) }, Self { x: column(2), y: column(3) }]
    }

    #[inline(always)]
    pub fn lane(&self, index: usize) -> Vec2 {
        Vec2::new(self.x[index], self.y[index])
    }

    #[inline(always)]
    pub fn from_arrays(simd: S, [x, y]: &[[f32; LANES]; 2]) -> Self {
        Self { x: f32x8::load_array_ref(simd, x), y: f32x8::load_array_ref(simd, y) }
    }

    #[inline(always)]
    pub fn to_arrays(self) -> [[f32; LANES]; 2] {
        [self.x.into(), self.y.into()]
    }

    /// Writes as many lanes as `out` has room for.
    #[inline(always)]
    pub fn store(self, out: &mut [Vec2]) {
        match out.first_chunk_mut::<LANES>() {
            Some(out) => {
                for (lane, out) in out.iter_mut().enumerate() {
                    *out = self.lane(lane);
                }
            }
            None => (0..).zip(out).for_each(|(lane, out)| *out = self.lane(lane)),
        }
    }

    #[inline(always)]
    pub fn length_squared(self) -> f32x8<S> {
        self.x * self.x + self.y * self.y
    }

    #[inline(always)]
    pub fn length(self) -> f32x8<S> {
        self.length_squared().sqrt()
    }

    #[inline(always)]
    pub fn unit(self) -> Self {
        let length = self.length();
        self.over(length).only(length.simd_gt(0.0))
    }

    /// `other`, turned by the angle of `self`.
    #[inline(always)]
    pub fn rotate(self, other: Self) -> Self {
        Self { x: self.x * other.x - self.y * other.y, y: self.y * other.x + self.x * other.y }
    }

    #[inline(always)]
    pub fn is_inside(self, Area { min, max }: &Area) -> mask32x8<S> {
        self.x.simd_ge(min.x)
            & self.x.simd_le(max.x)
            & self.y.simd_ge(min.y)
            & self.y.simd_le(max.y)
    }

    /// [`Area::clamp`] in each lane.
    #[inline(always)]
    pub fn clamped(self, Area { min, max }: &Area) -> Self {
        Self { x: clamped(self.x, min.x, max.x), y: clamped(self.y, min.y, max.y) }
    }

    #[inline(always)]
    pub fn lerp(self, other: Self, share: f32x8<S>) -> Self {
        self * (f32x8::splat(share.simd, 1.0) - share) + other * share
    }

    /// The box round the lanes that are set in `lanes`, of which there must be some.
    #[inline(always)]
    pub fn bounds(self, lanes: mask32x8<S>) -> Area {
        let [low, high] = [f32::INFINITY, f32::NEG_INFINITY].map(Vec2::splat);
        let low = self.if_else(lanes, Self::splat(self.x.simd, low));
        let high = self.if_else(lanes, Self::splat(self.x.simd, high));
        Area {
            min: Vec2::new(low.x.reduce_min(), low.y.reduce_min()),
            max: Vec2::new(high.x.reduce_max(), high.y.reduce_max()),
        }
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> f32x8<S> {
        self.x * other.x + self.y * other.y
    }

    #[inline(always)]
    pub fn perp(self) -> Self {
        Self { x: -self.y, y: self.x }
    }

    /// `self` in the lanes where `mask` is set, and `otherwise` in the rest.
    #[inline(always)]
    pub fn if_else(self, mask: mask32x8<S>, otherwise: Self) -> Self {
        Self { x: mask.select(self.x, otherwise.x), y: mask.select(self.y, otherwise.y) }
    }

    /// The first four lanes of `other`, and its own last four.
    #[inline(always)]
    pub fn with_low_half_of(self, other: Self) -> Self {
        let join = |low: f32x8<S>, high: f32x8<S>| low.split().0.combine(high.split().1);
        Self { x: join(other.x, self.x), y: join(other.y, self.y) }
    }

    /// Zero in the lanes where `mask` is not set: a branch that costs the same taken or not.
    #[inline(always)]
    pub fn only(self, mask: mask32x8<S>) -> Self {
        self.if_else(mask, Self::splat(self.x.simd, Vec2::ZERO))
    }

    /// Adds `other` where `mask` is set. A product with 1 or 0 is exact, so this gives the same
    /// bits whether or not the processor fuses it with the sum.
    #[inline(always)]
    pub fn plus_where(self, mask: mask32x8<S>, other: Self) -> Self {
        // WebAssembly cannot fuse them, so there a mask is quicker.
        if cfg!(target_family = "wasm") {
            return self + other.only(mask);
        }
        let ones = ones(self.x.simd, mask);
        Self { x: other.x.mul_add(ones, self.x), y: other.y.mul_add(ones, self.y) }
    }

    #[inline(always)]
    pub fn over(self, divisor: f32x8<S>) -> Self {
        Self { x: self.x / divisor, y: self.y / divisor }
    }

    #[inline(always)]
    pub fn limit(self, max: f32) -> Self {
        let length = self.length();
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
fn transposed<S: Simd>([a, b, c, d]: [f32x4<S>; 4]) -> [f32x4<S>; 4] {
    let ((ac_low, ac_high), (bd_low, bd_high)) = (a.interleave(c), b.interleave(d));
    let ((first, second), (third, fourth)) =
        (ac_low.interleave(bd_low), ac_high.interleave(bd_high));
    [first, second, third, fourth]
}

#[inline(always)]
fn clamped<S: Simd>(value: f32x8<S>, min: f32, max: f32) -> f32x8<S> {
    let above = value.simd_gt(min).select(value, f32x8::splat(value.simd, min));
    above.simd_lt(max).select(above, f32x8::splat(value.simd, max))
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
