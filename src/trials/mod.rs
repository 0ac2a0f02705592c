//! Many runs of a scenario, over seeds and parameter values, and what they come to.

mod output;
mod statistics;
mod workers;

pub use output::Summary;
pub use output::TrialTable;
pub use statistics::Mean;
pub use workers::Workers;

use crate::scenario::Sweep;
use crate::scenes::Measure;

/// The runs to make. They are numbered through the seeds of one combination, and then the next.
pub struct TrialPlan {
    pub sweep: Sweep,
    pub first_seed: u64,
    /// How many seeds each combination gets.
    pub runs: u64,
    /// A run stops here if its game has not ended.
    pub last_tick: u64,
}

impl TrialPlan {
    pub fn total(&self) -> u64 {
        self.sweep.len() as u64 * self.runs
    }

    fn combination(&self, number: u64) -> usize {
        (number / self.runs) as usize
    }

    fn seed(&self, number: u64) -> u64 {
        self.first_seed + number % self.runs
    }
}

/// A finished run.
pub struct Trial {
    number: u64,
    outcome: Option<&'static str>,
    ticks: u64,
    measures: Vec<Measure>,
}
