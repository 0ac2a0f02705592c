//! What `steerlab run` reports, for people and as JSON.

use std::fmt;
use std::time::Duration;

use serde_json::{Map, Value, json};

use crate::scenario::Scenario;
use crate::scenes::Measure;
use crate::sim::Run;

pub struct Summary {
    scene: &'static str,
    seed: u64,
    ticks: u64,
    outcome: Option<&'static str>,
    pub checksum: u64,
    stepping: Duration,
    measures: Vec<Measure>,
}

impl Summary {
    pub fn of(scenario: &Scenario, run: &Run, stepping: Duration) -> Self {
        Self {
            scene: scenario.scene.name,
            seed: run.seed(),
            ticks: run.tick(),
            outcome: run.scene().outcome(),
            checksum: run.scene().checksum(),
            stepping,
            measures: run.scene().measures(),
        }
    }

    pub fn json(&self) -> Value {
        let measures =
            self.measures.iter().map(|measure| (measure.name.into(), measure.value.into()));
        json!({
            "scene": self.scene,
            "seed": self.seed,
            "ticks": self.ticks,
            "outcome": self.outcome,
            "checksum": format!("{:016x}", self.checksum),
            "step_seconds": self.stepping.as_secs_f64(),
            "measures": Map::from_iter(measures),
        })
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut row = |name: &str, value: fmt::Arguments| writeln!(f, "{name:<19}{value}");
        row("scene", format_args!("{}", self.scene))?;
        row("seed", format_args!("{}", self.seed))?;
        row("ticks", format_args!("{}", self.ticks))?;
        if let Some(outcome) = self.outcome {
            row("outcome", format_args!("{outcome}"))?;
        }
        row("checksum", format_args!("{:016x}", self.checksum))?;
        row("step_seconds", format_args!("{:.4}", self.stepping.as_secs_f64()))?;
        self.measures
            .iter()
            .try_for_each(|measure| row(measure.name, format_args!("{:.3}", measure.value)))
    }
}
