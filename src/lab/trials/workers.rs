//! Makes a plan's runs in parallel, and hands them back in the plan's order.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{io, thread};

use rayon::ThreadPoolBuilder;
use steerlab::SimdLevel;

use super::{Mean, Trial, TrialPlan};
use crate::lab::scenario::Scenario;
use crate::lab::sim::Run;
use crate::scenes::Measure;

/// How many results may wait to be taken before the workers wait too.
const BACKLOG: usize = 4096;

/// Dropping this ends each worker after its current run, and does not wait for that.
pub struct Workers {
    results: Receiver<Trial>,
    /// The runs that finished before an earlier one did, by number.
    early: BTreeMap<u64, Trial>,
    returned: u64,
}

impl Workers {
    /// Each thread makes whole runs, which scales best. With fewer runs than threads, a run gets
    /// several.
    pub fn start(plan: &Arc<TrialPlan>, threads: usize, simd: SimdLevel) -> io::Result<Self> {
        let workers = plan.total().min(threads as u64) as usize;
        let (sender, results) = mpsc::sync_channel(BACKLOG);
        let next = Arc::new(AtomicU64::new(0));
        for _ in 0..workers {
            // In a shared pool, a run that waits on its own jobs would take on another whole run.
            let pool = ThreadPoolBuilder::new().num_threads(threads / workers).build();
            let pool = pool.map_err(io::Error::other)?;
            let (plan, sender, next) = (plan.clone(), sender.clone(), next.clone());
            let work = move || {
                std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
                    .take_while(|&number| number < plan.total())
                    .try_for_each(|number| sender.send(run(&plan, number, simd)).ok())
            };
            thread::Builder::new().spawn(move || pool.install(work))?;
        }
        Ok(Self { results, early: BTreeMap::new(), returned: 0 })
    }

    /// Waits up to `timeout` for a run to finish. Returns false once no more will.
    pub fn wait(&mut self, timeout: Duration) -> bool {
        match self.results.recv_timeout(timeout) {
            Ok(trial) => _ = self.early.insert(trial.number, trial),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return false,
        }
        true
    }

    pub fn finished(&self) -> u64 {
        self.returned + self.early.len() as u64
    }

    /// The next run of the plan, if it has finished.
    pub fn next_in_order(&mut self) -> Option<Trial> {
        let trial = self.early.remove(&self.returned)?;
        self.returned += 1;
        Some(trial)
    }

    /// Gives up on the unfinished runs, and returns the rest in order.
    pub fn stop(mut self) -> impl Iterator<Item = Trial> {
        let waiting = self.results.try_iter().take(BACKLOG);
        self.early.extend(waiting.map(|trial| (trial.number, trial)));
        self.early.into_values()
    }
}

/// Exactly what `steerlab run` does with this seed and these values.
fn run(plan: &TrialPlan, number: u64, simd: SimdLevel) -> Trial {
    let scenario = plan.sweep.scenario(plan.combination(number));
    let mut run = Run::new(&Scenario { seed: Some(plan.seed(number)), ..scenario }, simd);
    let measures = match plan.average_from {
        Some(first) => averages(&mut run, first, plan.last_tick),
        None => {
            run.run_to(plan.last_tick);
            run.scene().measures()
        }
    };
    Trial { number, outcome: run.scene().outcome(), ticks: run.tick(), measures }
}

/// The mean of each measure over these ticks. A game that ends sooner gives its last values.
fn averages(run: &mut Run, first: u64, last: u64) -> Vec<Measure> {
    run.run_to(first);
    let mut means =
        Vec::from_iter(run.scene().measures().iter().map(|it| Mean::from_iter([it.as_f64()])));
    while !run.is_over(last) {
        run.step();
        means.iter_mut().zip(run.scene().measures()).for_each(|(mean, it)| mean.add(it.as_f64()));
    }
    means.iter().map(|mean| Measure::Real(mean.value())).collect()
}
