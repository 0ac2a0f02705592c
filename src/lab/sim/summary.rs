//! What `steerlab run` reports, for people and as JSON.

use std::fmt;
use std::time::Duration;

use serde_json::{Map, Value, json};

use super::run::Run;
use crate::gl::compute::device_name;
use crate::lab::scenario::Scenario;
use crate::scenes::{Measure, SceneInfo};

pub struct Summary {
    scene: &'static SceneInfo,
    seed: u64,
    ticks: u64,
    outcome: Option<&'static str>,
    pub checksum: u64,
    stepping: Duration,
    device: String,
    gpu_ticks: u64,
    measures: Vec<Measure>,
}

impl Summary {
    pub fn of(scenario: &Scenario, run: &Run, stepping: Duration, gpu_name: Option<&str>) -> Self {
        Self {
            scene: scenario.scene,
            seed: run.seed(),
            ticks: run.tick(),
            outcome: run.scene().outcome(),
            checksum: run.scene().checksum(),
            stepping,
            device: device_name(gpu_name),
            gpu_ticks: run.device().gpu_ticks(),
            measures: run.scene().measures(),
        }
    }

    fn named_measures(&self) -> impl Iterator<Item = (&'static str, Measure)> {
        self.scene.measures.iter().copied().zip(self.measures.iter().copied())
    }

    pub fn json(&self) -> Value {
        let measures = self.named_measures().map(|(name, measure)| match measure {
            Measure::Count(count) => (name.into(), count.into()),
            Measure::Real(value) => (name.into(), value.into()),
        });
        json!({
            "scene": self.scene.name,
            "seed": self.seed,
            "ticks": self.ticks,
            "outcome": self.outcome,
            "checksum": format!("{:016x}", self.checksum),
            "step_seconds": self.stepping.as_secs_f64(),
            "measures": Map::from_iter(measures),
            "device": self.device,
            "gpu_ticks": self.gpu_ticks,
        })
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut row = |name: &str, value: fmt::Arguments| writeln!(f, "{name:<19}{value}");
        row("scene", format_args!("{}", self.scene.name))?;
        row("seed", format_args!("{}", self.seed))?;
        row("ticks", format_args!("{}", self.ticks))?;
        if self.scene.is_game() {
            row("outcome", format_args!("{}", self.outcome.unwrap_or("none yet")))?;
        }
        row("checksum", format_args!("{:016x}", self.checksum))?;
        row("step_seconds", format_args!("{:.4}", self.stepping.as_secs_f64()))?;
        if self.gpu_ticks > 0 {
            row("device", format_args!("{}", self.device))?;
        }
        self.named_measures()
            .try_for_each(|(name, measure)| row(name, format_args!("{measure:.3}")))
    }
}
