//! Times behaviour trees beside the `bonsai-bt` crate, and agents that sense and decide beside those
//! that only navigate. It uses one thread, and they take turns, so that a busy machine slows them all.

mod guards;
mod trees;

use std::time::Instant;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;
/// A name, and one step of all of its agents.
type Contestant<'a> = (&'static str, Box<dyn FnMut() -> Result<()> + 'a>);

const AGENTS: usize = 10_000;
const TURNS: usize = 20;
const TURN_STEPS: usize = 60;

fn main() -> Result<()> {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global()?;
    trees::run()?;
    guards::run()
}

/// Prints each one's mean time, and that as a multiple of the first's.
fn race(heading: &str, contestants: &mut [Contestant]) -> Result<()> {
    let mut seconds = vec![0.0; contestants.len()];
    for _ in 0..TURNS {
        for ((_, step), total) in contestants.iter_mut().zip(&mut seconds) {
            let began = Instant::now();
            (0..TURN_STEPS).try_for_each(|_| step())?;
            *total += began.elapsed().as_secs_f64();
        }
    }
    println!("\n{heading}, in ns an agent a step");
    for ((name, _), total) in contestants.iter().zip(&seconds) {
        let each = total * 1e9 / (AGENTS * TURNS * TURN_STEPS) as f64;
        println!("{name:<24}{each:>9.1}{:>7.2}×", total / seconds[0]);
    }
    Ok(())
}
