//! The CPU beside the GPU, on a flock as it starts and when it has settled.

use std::time::{Duration, Instant};

use glam::Vec2;
use steerlab::{Flock, SimdLevel};

use super::largest::{self, TICKS_PER_SECOND};
use super::ratio::median;
use super::work::{TICKS, Workload, steering};
use crate::gl::compute::{Gpu, GpuError};
use crate::lab::sim::{Run, check_gpu};
use crate::scenes::Placement;

pub const COUNTS: [usize; 4] = [10_000, 100_000, 1_000_000, 10_000_000];
pub const SETTLING_TICKS: u64 = 1000;
/// To settle millions would take minutes. A much smaller flock than this would clump less.
const TILE_COUNT: usize = 25_000;

#[derive(Clone, Copy)]
pub enum Stage {
    First,
    Settled,
}

pub const STAGES: [Stage; 2] = [Stage::First, Stage::Settled];

/// What one device does. Each pair is by [`Stage`].
pub struct DeviceResults {
    /// `None` for the CPU.
    pub renderer: Option<String>,
    /// For a tick, at each of [`COUNTS`] that there was time and room for.
    pub seconds: Vec<[f64; 2]>,
    /// The most agents that hold 60 ticks a second.
    pub largest: [usize; 2],
}

/// How long the figures may take.
#[derive(Clone, Copy)]
pub struct Effort {
    /// A count is left out if the one before it says that a figure would take longer than this.
    pub max_time: Duration,
    /// A figure is the median of up to this many.
    pub samples: usize,
}

impl DeviceResults {
    /// Call it inside the pool that is to be timed. With no `gpu`, it cannot fail.
    pub fn measure(gpu: Option<&Gpu>, flocks: &Flocks, effort: Effort) -> Result<Self, GpuError> {
        let renderer = gpu.map(check_gpu).transpose()?.map(String::from);
        let time = |count, stage| seconds_per_tick(flocks.run_at(stage, count), gpu, effort);
        let both =
            |count| Ok::<_, GpuError>([time(count, Stage::First)?, time(count, Stage::Settled)?]);

        let mut seconds = vec![both(COUNTS[0])?];
        for &[last, count] in COUNTS.array_windows() {
            let expected = seconds[seconds.len() - 1][0] * f64::from(TICKS) * (count / last) as f64;
            // The GPU has worked, so now it fails only for lack of room.
            let is_quick = expected < effort.max_time.as_secs_f64();
            let Some(Ok(figures)) = is_quick.then(|| both(count)) else { break };
            seconds.push(figures);
        }

        let (count, known) = (COUNTS[seconds.len() - 1], seconds[seconds.len() - 1]);
        let largest = STAGES.map(|stage| {
            // A flock that does not fit counts as twice too slow.
            let time = |count| time(count, stage).unwrap_or(2.0 / TICKS_PER_SECOND);
            largest::search((count, known[stage as usize]), 1 + effort.samples, time)
        });
        Ok(Self { renderer, seconds, largest })
    }
}

/// The first tick is not counted, since it is when the GPU is sent the flock.
fn seconds_per_tick(mut run: Run, gpu: Option<&Gpu>, effort: Effort) -> Result<f64, GpuError> {
    run.device().set(gpu.cloned());
    run.step();
    let (began, mut samples) = (Instant::now(), Vec::new());
    while samples.is_empty()
        || (samples.len() < effort.samples && began.elapsed() < effort.max_time / 3)
    {
        let mut run = run.copy();
        // A copy finds room for its work in its own first tick.
        run.step();
        let started = Instant::now();
        run.run_to(run.tick() + u64::from(TICKS));
        samples.push(started.elapsed().as_secs_f64() / f64::from(TICKS));
    }
    run.device().take_failure().map_or(Ok(median(&samples)), Err)
}

/// The flocks that are timed.
pub struct Flocks {
    simd: SimdLevel,
    /// One that has settled. Its world wraps, so copies of it fit side by side.
    tile: Flock,
}

impl Flocks {
    pub fn settle(simd: SimdLevel) -> Self {
        let mut run = Run::new(&Workload::flock(TILE_COUNT).scenario(), simd);
        run.run_to(SETTLING_TICKS);
        Self { simd, tile: steering(&mut run).vehicles().clone() }
    }

    fn run_at(&self, stage: Stage, count: usize) -> Run {
        let mut run = Run::new(&Workload::flock(count).scenario(), self.simd);
        if let Stage::Settled = stage {
            let scene = steering(&mut run);
            let (world, tile) = (scene.vehicles().config().space, self.tile.config().space);
            let across = (world.size().x / tile.size().x).ceil() as usize;
            let copies = (0..across * across).flat_map(|copy| {
                let corner = Vec2::new((copy % across) as f32, (copy / across) as f32);
                let shift = world.area().min - tile.area().min + corner * tile.size();
                self.tile.agents().iter().map(move |it| Placement {
                    position: it.position + shift,
                    velocity: it.velocity,
                })
            });
            // If the world holds too few of the copies' vehicles, the rest stay where they began.
            let mut placements = scene.placements();
            let inside = copies.filter(|it| world.area().contains(it.position));
            placements.iter_mut().zip(inside).for_each(|(placement, copy)| *placement = copy);
            scene.place(&placements);
        }
        run
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn copies_of_a_settled_flock_are_as_crowded_as_that_is() {
        let neighbours = |flock: &Flock| {
            let each = flock.agents().iter().map(|it| flock.within(it.position, 50.0).count() - 1);
            each.sum::<usize>() as f64 / flock.len() as f64
        };
        let flocks = Flocks::settle(SimdLevel::default());
        let [first, copied] =
            STAGES.map(|it| neighbours(steering(&mut flocks.run_at(it, 70_000)).vehicles()));
        let tile = neighbours(&flocks.tile);
        assert!(tile > 3.0 * first && (copied / tile - 1.0).abs() < 0.2, "{first} {tile} {copied}");
    }
}
