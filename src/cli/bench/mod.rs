//! What this machine does with the `swarm` preset: how fast it steps, and how fast it draws.

pub mod command;
mod devices;
mod drawing;
mod json;
mod largest;
mod ratio;
mod table;
mod work;

use std::time::{Duration, Instant};

use rayon::ThreadPool;
use steerlab::SimdLevel;

use devices::{DeviceResults, Effort, Flocks};
use drawing::DrawingResults;
use ratio::{Ratio, median};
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
/// The flock of that count is timed again after every so many other workloads, since all rests on it.
const REFERENCE_EVERY: usize = 4;
/// However short the time. Fewer could not show that a figure is unsteady.
const MIN_ROUNDS: u32 = 3;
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
        while rounds < MIN_ROUNDS
            || began.elapsed() + began.elapsed() / (2 * rounds) < time.mul_f64(ROUNDS_SHARE)
        {
            rounds += 1;
            report_stage(format!("ticks, round {rounds}"));
            for work in round() {
                for (pool, column) in pools.iter().zip(&mut columns) {
                    let seconds = pool.install(|| work.seconds_per_tick(simd));
                    let own = column.samples.iter_mut().filter(|(timed, _)| *timed == work);
                    own.for_each(|(_, samples)| samples.push(seconds));
                }
            }
        }

        let all = &pools[pools.len() - 1];
        let effort = Effort { max_time: time.mul_f64(FIGURE_SHARE), samples: MIN_ROUNDS as usize };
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
    fn speed_up(&self) -> Option<Ratio> {
        let [one, all] = &self.columns[..] else { return None };
        let usual = Workload::flock(REFERENCE_COUNT);
        Some(Ratio::of_pairs(one.samples_of(usual)?, all.samples_of(usual)?))
    }
}

impl Column {
    /// For a tick, if that work was timed.
    fn seconds(&self, work: Workload) -> Option<f64> {
        self.samples_of(work).map(median)
    }

    fn samples_of(&self, work: Workload) -> Option<&[f64]> {
        self.samples.iter().find(|(timed, _)| *timed == work).map(|(_, seconds)| &seconds[..])
    }

    fn orca_seconds(&self) -> Option<f64> {
        self.seconds(Workload { kind: WorkloadKind::Orca, count: REFERENCE_COUNT })
    }

    /// As a multiple of the flock's tick at the same count.
    fn relative(&self, work: Workload) -> Option<Ratio> {
        let flock = self.samples_of(Workload::flock(work.count))?;
        Some(Ratio::to_reference(self.samples_of(work)?, flock))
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

fn round() -> impl Iterator<Item = Workload> {
    all_work().enumerate().flat_map(|(index, work)| {
        let is_due = index % REFERENCE_EVERY == REFERENCE_EVERY - 1;
        std::iter::once(work).chain(is_due.then(|| Workload::flock(REFERENCE_COUNT)))
    })
}
