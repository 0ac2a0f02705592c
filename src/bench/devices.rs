//! The CPU beside the GPU, on a flock as it starts and when it has settled.

use std::time::{Duration, Instant};

use glam::Vec2;
use steerlab::SimdLevel;

use super::largest::{self, TICKS_PER_SECOND};
use super::median;
use super::work::{TICKS, Workload};
use crate::gpu::{Gpu, GpuError};
use crate::scenes::Placement;
use crate::scenes::steering::Steering;
use crate::sim::{Run, check_gpu};

pub const COUNTS: [usize; 4] = [10_000, 100_000, 1_000_000, 10_000_000];
/// A flock has clumped about as much as it will by this tick.
pub const SETTLING_TICKS: u64 = 1000;
/// A settled flock is copies of one that is no larger than this, side by side. The world wraps, so
/// they fit, and to settle millions would take minutes.
const MAX_TILE: usize = 4000;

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
    pub fn measure(gpu: Option<&Gpu>, simd: SimdLevel, effort: Effort) -> Result<Self, GpuError> {
        let renderer = gpu.map(check_gpu).transpose()?.map(String::from);
        let time = |count, stage| seconds_per_tick(run_at(stage, count, simd), gpu, effort);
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

fn run_at(stage: Stage, count: usize, simd: SimdLevel) -> Run {
    let mut run = Run::new(&Workload::flock(count).scenario(), simd);
    if let Stage::Settled = stage {
        let across = (count as f64 / MAX_TILE as f64).sqrt().ceil() as usize;
        let mut tile = Run::new(&Workload::flock(count.div_ceil(across * across)).scenario(), simd);
        tile.run_to(SETTLING_TICKS);
        let (tile, whole) = (steering(&mut tile), steering(&mut run));
        let (agents, from, to) = (
            tile.vehicles().agents(),
            tile.vehicles().config().space.area(),
            whole.vehicles().config().space.area(),
        );
        let side = (to.max - to.min) / across as f32;
        let placement = |id: usize| {
            let (copy, agent) = (id / agents.len(), agents[id % agents.len()]);
            let corner = Vec2::new((copy % across) as f32, (copy / across) as f32);
            let within = (agent.position - from.min) / (from.max - from.min);
            Placement { position: to.min + (corner + within) * side, velocity: agent.velocity }
        };
        whole.place(&Vec::from_iter((0..count).map(placement)));
    }
    run
}

fn steering(run: &mut Run) -> &mut Steering {
    run.scene_as().expect("the swarm is a preset of steering")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn copies_of_a_small_settled_flock_are_as_crowded_as_a_large_one() {
        let neighbours = |run: &mut Run| {
            let flock = steering(run).vehicles();
            let each = flock.agents().iter().map(|it| flock.within(it.position, 50.0).count() - 1);
            each.sum::<usize>() as f64 / flock.len() as f64
        };
        let [mut grown, mut copied] =
            STAGES.map(|stage| run_at(stage, 15_000, SimdLevel::default()));
        let at_first = neighbours(&mut grown);
        grown.run_to(SETTLING_TICKS);
        let (grown, copied) = (neighbours(&mut grown), neighbours(&mut copied));
        assert!(
            grown > 2.0 * at_first && (copied / grown - 1.0).abs() < 0.2,
            "{at_first} {grown} {copied}"
        );
    }
}
