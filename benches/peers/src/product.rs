//! steerlab itself, as the program that users run.

use std::path::PathBuf;
use std::process::{Command, Stdio};

use glam::Vec2;
use serde_json::Value;

use crate::Result;
use crate::swarm::Boid;

pub struct Product {
    pub program: PathBuf,
    pub simd: Option<String>,
}

/// Builds the steerlab that this package is part of, and returns the program's path.
pub fn build() -> Result<PathBuf> {
    let output = Command::new(env!("CARGO"))
        .args(["build", "--release", "--locked", "--message-format=json-render-diagnostics"])
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))
        .stderr(Stdio::inherit())
        .output()?;
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
    let program =
        messages.flatten().find_map(|message| Some(message["executable"].as_str()?.into()));
    Ok(program.ok_or("steerlab did not build")?)
}

impl Product {
    /// The time that went into the ticks alone.
    pub fn seconds(&self, sets: &[String], ticks: usize, threads: usize) -> Result<f64> {
        let report =
            self.swarm(sets, &["--ticks", &ticks.to_string(), "--threads", &threads.to_string()])?;
        Ok(report["step_seconds"].as_f64().ok_or("the report has no step_seconds")?)
    }

    /// The boids, by id, at the start and one tick later, with these parameters set.
    pub fn first_tick(&self, sets: &[String]) -> Result<[Vec<Boid>; 2]> {
        let folder = tempfile::tempdir()?;
        let trace = folder.path().join("trace.csv");
        let path = trace.to_string_lossy();
        self.swarm(sets, &["--ticks", "1", "--trace", &path])?;

        let mut ticks = [Vec::new(), Vec::new()];
        for row in csv::Reader::from_path(&trace)?.deserialize() {
            let (tick, id, x, y, vx, vy): (usize, _, _, _, _, _) = row?;
            ticks[tick].push(Boid { id, position: Vec2::new(x, y), velocity: Vec2::new(vx, vy) });
        }
        Ok(ticks)
    }

    fn swarm(&self, sets: &[String], arguments: &[&str]) -> Result<Value> {
        let output = Command::new(&self.program)
            .args(["run", "steering", "--preset", "swarm", "--json"])
            .args(arguments)
            .args(sets.iter().flat_map(|set| ["--set", set]))
            .args(self.simd.iter().flat_map(|level| ["--simd", level]))
            .output()
            .map_err(|error| format!("cannot run {}: {error}", self.program.display()))?;
        if !output.status.success() {
            return Err(String::from_utf8_lossy(&output.stderr).trim().into());
        }
        Ok(serde_json::from_slice(&output.stdout)?)
    }
}
