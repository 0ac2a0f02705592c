//! `cargo bench`: the first 20 ticks of the `swarm` preset, in steerlab and in a scalar grid.
//!
//! It times the real program. The two take turns, so that a busy machine slows both, and each is
//! given its median round.

mod baseline;

use std::error::Error;
use std::process::Command;
use std::time::Instant;

use baseline::{Baseline, Boid};
use glam::Vec2;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const TICKS: usize = 20;
const ROUNDS: usize = 11;

fn main() -> Result<()> {
    let [start, after_one_tick] = first_two_ticks()?;
    check_same_work(&start, &after_one_tick)?;

    println!("Nanoseconds per agent per tick, median of {ROUNDS} rounds");
    println!("{:>7} {:>12} {:>9} {:>6}", "threads", "scalar grid", "steerlab", "ratio");
    let mut thread_counts = vec![1, std::thread::available_parallelism()?.get()];
    thread_counts.dedup();
    for threads in thread_counts {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
        let (mut theirs, mut ours) = (Vec::new(), Vec::new());
        for _ in 0..ROUNDS {
            let mut baseline = Baseline::new(start.clone());
            let began = Instant::now();
            pool.install(|| (0..TICKS).for_each(|_| baseline.step()));
            theirs.push(began.elapsed().as_secs_f64());
            std::hint::black_box(&baseline.boids);

            let report =
                swarm(&["--ticks", &TICKS.to_string(), "--threads", &threads.to_string()])?;
            ours.push(report["step_seconds"].as_f64().ok_or("no step_seconds")?);
        }
        let [theirs, ours] = [theirs, ours].map(|mut seconds| {
            seconds.sort_by(f64::total_cmp);
            seconds[ROUNDS / 2] * 1e9 / (TICKS * start.len()) as f64
        });
        println!("{threads:>7} {theirs:>12.1} {ours:>9.1} {:>6.2}", theirs / ours);
    }
    Ok(())
}

/// Arguments after `cargo bench --`, such as `--simd avx2`, go on to steerlab.
fn swarm(arguments: &[&str]) -> Result<serde_json::Value> {
    let output = Command::new(env!("CARGO_BIN_EXE_steerlab"))
        .args(["run", "steering", "--preset", "swarm", "--json"])
        .args(arguments)
        .args(std::env::args().skip(1).filter(|argument| argument != "--bench"))
        .output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    Ok(serde_json::from_slice(&output.stdout)?)
}

fn first_two_ticks() -> Result<[Vec<Boid>; 2]> {
    let folder = tempfile::tempdir()?;
    let trace = folder.path().join("trace.csv");
    swarm(&["--ticks", "1", "--trace", &trace.to_string_lossy()])?;
    let mut ticks = [Vec::new(), Vec::new()];
    for row in csv::Reader::from_path(trace)?.deserialize() {
        let (tick, id, x, y, vx, vy): (usize, _, _, _, _, _) = row?;
        ticks[tick].push(Boid { id, position: Vec2::new(x, y), velocity: Vec2::new(vx, vy) });
    }
    Ok(ticks)
}

/// A ratio means nothing unless both compute the same thing. They round differently, so a boid
/// with a neighbour right on a radius may differ.
fn check_same_work(start: &[Boid], expected: &[Boid]) -> Result<()> {
    let mut baseline = Baseline::new(start.to_vec());
    baseline.step();
    let agrees = |boid: &&Boid| boid.velocity.distance(expected[boid.id as usize].velocity) < 0.01;
    let agreeing = baseline.boids.iter().filter(agrees).count();
    println!("After one tick, {agreeing} of {} velocities agree to within 0.01", start.len());
    if agreeing * 1000 < start.len() * 999 {
        return Err("the baseline is not doing the same work".into());
    }
    Ok(())
}
