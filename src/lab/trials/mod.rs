//! Many runs of a scenario, over seeds and parameter values, and what they come to.

mod figure;
mod statistics;
mod summary;
mod table;
mod workers;

pub use figure::figure;
pub use statistics::Mean;
pub use summary::Summary;
pub use table::TrialTable;
pub use workers::Workers;

use crate::lab::scenario::Sweep;
use crate::scenes::Measure;
use crate::text::numbers::grouped;

/// The runs to make. They are numbered through the seeds of one combination, and then the next.
pub struct TrialPlan {
    pub sweep: Sweep,
    pub first_seed: u64,
    /// How many seeds each combination gets.
    pub runs: u64,
    /// A run stops here if its game has not ended.
    pub last_tick: u64,
    /// The measures are means from this tick on, and not those of the last tick.
    pub average_from: Option<u64>,
}

impl TrialPlan {
    pub fn total(&self) -> u64 {
        self.sweep.len() as u64 * self.runs
    }

    /// The names of all that is reported of each combination: outcomes, a game's length, measures.
    pub fn results(&self) -> Vec<&'static str> {
        let scene = self.sweep.base().scene;
        let ticks = scene.is_game().then_some(&"ticks");
        scene.outcomes.iter().chain(ticks).chain(scene.measures).copied().collect()
    }

    /// Such as "steering, preset default: seeds 0 to 99, 600 ticks each".
    fn describe(&self) -> String {
        let Self { sweep, first_seed, runs, last_tick, average_from } = self;
        let (scene, preset) = (sweep.base().scene, sweep.base().preset);
        let averaged = average_from.map(|tick| format!(", averaged from tick {}", grouped(tick)));
        format!(
            "{}, preset {}: seeds {first_seed} to {}, {}{} ticks each{}",
            scene.name,
            preset.name,
            first_seed + (runs - 1),
            if scene.is_game() { "at most " } else { "" },
            grouped(*last_tick),
            averaged.unwrap_or_default(),
        )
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
