//! A frame's boids, on either device, and which of them can be in view.

use std::any::Any;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use super::layer::Rect;

/// Uploaded as it is: one instance of the boid draw.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Boid {
    pub position: Vec2,
    /// Per second.
    pub velocity: Vec2,
    pub heading: Vec2,
}

/// Boids in a buffer that the renderer's context shares, laid out as shaders/compute/records.glsl says.
#[derive(Clone)]
pub struct GpuBoids {
    /// The GL layer's own type. Holding it keeps its contents as they are.
    pub buffer: Arc<dyn Any + Send + Sync>,
    pub count: usize,
    /// It is empty for a small flock.
    pub bounds: Vec<BoidBounds>,
    /// Set if the driver is reset, which destroys the buffer.
    pub is_lost: Arc<AtomicBool>,
}

impl GpuBoids {
    /// The bytes from one boid to the next.
    pub const STRIDE: usize = 16;

    /// In bytes, where each field of the first [`Boid`] is.
    pub fn offsets(&self) -> [usize; 3] {
        [0, size_of::<Vec2>(), self.count * Self::STRIDE]
    }

    pub fn is_lost(&self) -> bool {
        self.is_lost.load(Ordering::Relaxed)
    }
}

/// The box round a block of consecutive boids. A large flock is in the order of its grid, so a block
/// is a part of a row.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct BoidBounds {
    min: Vec2,
    max: Vec2,
    /// The greatest speed along each axis.
    fastest: Vec2,
}

impl BoidBounds {
    pub const BLOCK: usize = 1024;

    pub fn of_blocks(boids: &[Boid]) -> Vec<Self> {
        let empty = Self { min: Vec2::MAX, max: Vec2::MIN, fastest: Vec2::ZERO };
        let with = |Self { min, max, fastest }, it: &Boid| Self {
            min: min.min(it.position),
            max: max.max(it.position),
            fastest: fastest.max(it.velocity.abs()),
        };
        boids.chunks(Self::BLOCK).map(|block| block.iter().fold(empty, with)).collect()
    }

    /// The parts of `boids` that may have been in `seen` so many seconds ago. A block that has no
    /// bounds may have been.
    pub fn ranges_in(
        blocks: &[Self],
        seen: &Rect,
        seconds_ago: f32,
        boids: Range<usize>,
    ) -> Vec<Range<usize>> {
        let is_out = |&Self { min, max, fastest }: &Self| {
            let moved = fastest * seconds_ago;
            (min - moved).cmpgt(seen.max).any() || (max + moved).cmplt(seen.min).any()
        };
        let mut ranges: Vec<Range<usize>> = Vec::new();
        let all = boids.start / Self::BLOCK..boids.end.div_ceil(Self::BLOCK);
        for block in all.filter(|&it| !blocks.get(it).is_some_and(is_out)) {
            let start = boids.start.max(block * Self::BLOCK);
            let end = boids.end.min((block + 1) * Self::BLOCK);
            match ranges.last_mut() {
                Some(last) if last.end == start => last.end = end,
                _ => ranges.push(start..end),
            }
        }
        ranges
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_boid_in_view_is_drawn_and_few_others() {
        let boid = |slot: usize| Boid {
            position: Vec2::new((slot % 3000) as f32, (slot / 3000) as f32),
            velocity: Vec2::new(0.0, if slot.is_multiple_of(7) { 120.0 } else { 0.0 }),
            heading: Vec2::Y,
        };
        let boids = Vec::from_iter((0..600_000).map(boid));
        let (blocks, group) = (BoidBounds::of_blocks(&boids), 100..590_000);
        let seen = Rect { min: Vec2::new(1500.0, 50.0), max: Vec2::new(1600.0, 60.0) };
        let ranges = BoidBounds::ranges_in(&blocks, &seen, 0.025, group.clone());
        for (slot, it) in boids.iter().enumerate() {
            let is_seen = seen.contains(it.position - it.velocity * 0.025);
            assert!(!is_seen || ranges.iter().any(|range| range.contains(&slot)), "{slot}");
        }
        assert!(ranges.iter().map(Range::len).sum::<usize>() < boids.len() / 10);
        assert_eq!(BoidBounds::ranges_in(&[], &seen, 0.0, group.clone()), [group]);
    }
}
