//! What this machine does with the `swarm` preset: how fast it steps, and how fast it draws.

pub mod command;
mod devices;
mod drawing;
mod json;
mod largest;
mod table;
mod work;

use std::time::{Duration, Instant};

use rayon::ThreadPool;
use steerlab::SimdLevel;

use devices::{DeviceResults, Effort, Flocks};
use drawing::DrawingResults;
use work::{Workload, WorkloadKind};

use crate::app::OffscreenRenderer;
use crate::gl::compute::GpuError;
use crate::gl::render::RenderError;
use crate::model::frame::Theme;
use crate::scenes::steering::Behaviour;

const COUNTS: [usize; 5] = [240, 1000, 10_000, 100_000, 1_000_000];
/// At ten times this, one tick of all pairs would take as long as the whole benchmark.
const MAX_FOR_ALL_PAIRS: usize = 10_000;
/// The count at which threads and kinds of work are compared.
const REFERENCE_COUNT: usize = 100_000;
/// The share of the time that goes to the rounds. The devices and the drawing take the rest.
const ROUNDS_SHARE: f64 = 0.4;
/// The share that one figure of a device may take.
const FIGURE_SHARE: f64 = 0.05;

pub struct BenchResults {
    simd: SimdLevel,
    rounds: usize,
    /// One thread's, and then all threads', if there are more.
    columns: Vec<Column>,
    /// On all threads.
    cpu: DeviceResults,
    /// A machine that lacks what these two need still gets the other figures.
    gpu: Result<DeviceResults, GpuError>,
    drawing: Result<DrawingResults, RenderError>,
}

/// The timings for one number of threads.
struct Column {
    threads: usize,
    /// The seconds that a tick took, round by round.
    samples: Vec<(Workload, Vec<f64>)>,
}

impl BenchResults {
    /// There must be a pool, and the last has all the threads. Call it on the main thread.
    pub fn measure(
        pools: &[ThreadPool],
        simd: SimdLevel,
        time: Duration,
        report_stage: impl Fn(String),
    ) -> Self {
        let column = |pool: &ThreadPool| Column {
            threads: pool.current_num_threads(),
            samples: all_work().map(|work| (work, Vec::new())).collect(),
        };
        let mut columns: Vec<Column> = pools.iter().map(column).collect();

        // The workloads are interleaved, so that a busy spell slows all the figures alike.
        let (began, mut rounds) = (Instant::now(), 0);
        while rounds == 0
            || began.elapsed() + began.elapsed() / (2 * rounds) < time.mul_f64(ROUNDS_SHARE)
        {
            rounds += 1;
            report_stage(format!("ticks, round {rounds}"));
            for (index, work) in all_work().enumerate() {
                for (pool, column) in pools.iter().zip(&mut columns) {
                    column.samples[index].1.push(pool.install(|| work.seconds_per_tick(simd)));
                }
            }
        }

        let all = &pools[pools.len() - 1];
        let effort =
            Effort { max_time: time.mul_f64(FIGURE_SHARE), samples: rounds.min(3) as usize };
        report_stage("large and settled flocks".into());
        let flocks = all.install(|| Flocks::settle(simd));
        let device = |gpu| all.install(|| DeviceResults::measure(gpu, &flocks, effort));
        let cpu = device(None).expect("only a GPU fails");
        let renderer = OffscreenRenderer::new(drawing::SIZE, Theme::Dark);
        let renderer = renderer.as_ref().map_err(Clone::clone);
        report_stage("the GPU".into());
        let gpu_thread = renderer.clone().and_then(OffscreenRenderer::start_gpu);
        let gpu = gpu_thread.as_ref().map_err(Clone::clone).and_then(|it| device(Some(it.gpu())));
        report_stage("drawing".into());
        let drawing = renderer.and_then(|it| DrawingResults::measure(&COUNTS, it, all, simd));
        Self { simd, rounds: rounds as usize, columns, cpu, gpu, drawing }
    }

    fn devices(&self) -> impl Iterator<Item = &DeviceResults> {
        std::iter::once(&self.cpu).chain(&self.gpu)
    }

    fn all_threads(&self) -> &Column {
        &self.columns[self.columns.len() - 1]
    }

    /// `None` on one thread.
    fn scaling(&self) -> Option<Scaling> {
        let [one, all] = &self.columns[..] else { return None };
        let usual = Workload::flock(REFERENCE_COUNT);
        Some(Scaling::of(one.seconds(usual)? / all.seconds(usual)?, all.threads))
    }
}

impl Column {
    /// For a tick, if that work was timed.
    fn seconds(&self, work: Workload) -> Option<f64> {
        self.samples.iter().find(|(timed, _)| *timed == work).map(|(_, seconds)| median(seconds))
    }

    fn orca_seconds(&self) -> Option<f64> {
        self.seconds(Workload { kind: WorkloadKind::Orca, count: REFERENCE_COUNT })
    }

    /// As a multiple of the flock's tick at the same count.
    fn relative(&self, work: Workload) -> Option<f64> {
        Some(self.seconds(work)? / self.seconds(Workload::flock(work.count))?)
    }
}

struct Scaling {
    speed_up: f64,
    /// The share that would have to be serial, by Amdahl's law, if nothing else held threads back.
    serial_share: f64,
}

impl Scaling {
    fn of(speed_up: f64, threads: usize) -> Self {
        let threads = threads as f64;
        Self {
            speed_up,
            serial_share: ((threads / speed_up - 1.0) / (threads - 1.0)).clamp(0.0, 1.0),
        }
    }
}

/// The workloads other than the spread-out flock.
fn other_work() -> impl Iterator<Item = Workload> {
    // These need a world or a crowd that the swarm does not have.
    use Behaviour::{Avoid, Flock, Flow, Formation, Hide, Orca, Path, Queue};
    let is_timed = |it: &&Behaviour| {
        !matches!(it, Flock | Avoid | Hide | Path | Formation | Flow | Queue | Orca)
    };
    let others = Behaviour::ALL.iter().filter(is_timed);
    let kinds = others.map(|&behaviour| WorkloadKind::Spread(behaviour)).chain([
        WorkloadKind::FewObstacles,
        WorkloadKind::ManyObstacles,
        WorkloadKind::Orca,
        WorkloadKind::Crowd,
    ]);
    kinds.map(|kind| Workload { kind, count: REFERENCE_COUNT })
}

fn all_work() -> impl Iterator<Item = Workload> {
    let few = COUNTS.into_iter().filter(|&count| count <= MAX_FOR_ALL_PAIRS);
    few.map(Workload::all_pairs).chain(COUNTS.map(Workload::flock)).chain(other_work())
}

fn median(values: &[f64]) -> f64 {
    let mut values = values.to_vec();
    values.sort_by(f64::total_cmp);
    f64::midpoint(values[(values.len() - 1) / 2], values[values.len() / 2])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_serial_share_is_amdahls_law_backwards() {
        let speed_up = 1.0 / (0.05 + 0.95 / 16.0);
        assert!((Scaling::of(speed_up, 16).serial_share - 0.05).abs() < 1e-12);
        assert_eq!(Scaling::of(2.1, 2).serial_share, 0.0);
    }

    #[test]
    fn one_slow_round_does_not_move_the_median() {
        assert_eq!(median(&[2.0, 90.0, 1.0]), 2.0);
        assert_eq!(median(&[4.0, 2.0, 90.0, 1.0]), 3.0);
    }
}
