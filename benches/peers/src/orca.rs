//! ORCA in steerlab, dodgy_2d and RVO2: a crowd that seeks the centre, from the same start.

use std::borrow::Cow;
use std::io::Write;
use std::num::NonZero;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use dodgy_2d::{Agent, AvoidanceOptions};
use glam::Vec2;
use kiddo::{ImmutableKdTree, SquaredEuclidean};
use rayon::prelude::*;

use crate::Result;
use crate::product::Product;
use crate::swarm::Boid;
use crate::table::{self, TICKS};

const MAX_SPEED: f32 = 200.0;
const BODY: f32 = 6.0;
const HORIZON: f32 = 0.5;
const RADIUS: f32 = 100.0;
const NEIGHBOURS: usize = 10;
const DT: f32 = 1.0 / 60.0;

pub fn run(
    product: &Product,
    python: Option<&Path>,
    thread_counts: &[usize],
    rounds: u16,
) -> Result<()> {
    let sets =
        Vec::from_iter(include_str!("../../../src/cli/bench/orca.txt").lines().map(String::from));
    let [mut start, next] = product.first_tick(&sets)?;
    // Neighbours close together in memory, which favours the peers.
    start.sort_by_key(|it| ((it.position.y / RADIUS) as i32, it.position.x as i32));
    let agreeing = |boids: &[Boid]| {
        boids.iter().filter(|it| it.velocity.distance(next[it.id as usize].velocity) < 0.1).count()
    };
    println!("Boids of {} whose first velocity is within 0.1 of steerlab's", start.len());
    println!("{:<20} {:>6}", "dodgy_2d and kiddo", agreeing(&dodgy_step(&start)));
    if let Some(python) = python {
        println!("{:<20} {:>6}", "RVO2", agreeing(&rvo2(python, &start, 1)?.1));
    }

    table::heading(rounds);
    for &threads in thread_counts {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
        let (mut ours, mut dodgy, mut rvo) = (Vec::new(), Vec::new(), Vec::new());
        for _ in 0..rounds {
            ours.push(product.seconds(&sets, TICKS, threads)?);
            let began = Instant::now();
            pool.install(|| (0..TICKS).fold(start.clone(), |boids, _| dodgy_step(&boids)));
            dodgy.push(began.elapsed().as_secs_f64());
            // That build of it has no OpenMP.
            if let Some(python) = python.filter(|_| threads == 1) {
                rvo.push(rvo2(python, &start, TICKS)?.0);
            }
        }
        let theirs = [("dodgy_2d and kiddo", dodgy), ("RVO2", rvo)];
        table::rows(threads, start.len(), ours, theirs.into_iter().filter(|it| !it.1.is_empty()));
    }
    scaling(product, &sets, thread_counts[thread_counts.len() - 1], rounds)
}

fn scaling(product: &Product, sets: &[String], threads: usize, rounds: u16) -> Result<()> {
    let mut results = [10_000, 100_000, 1_000_000].map(|count| (count, Vec::new()));
    for _ in 0..rounds {
        for (count, seconds) in &mut results {
            let sets = [sets, &[format!("count={count}")]].concat();
            seconds.push(product.seconds(&sets, TICKS, threads)?);
        }
    }
    println!("\nsteerlab at other counts");
    for (count, seconds) in results {
        println!("{count:<20} {threads:>7} {:>18.1}", table::cost(seconds, count));
    }
    Ok(())
}

/// dodgy_2d leaves the search to its caller, and its own `Simulator` tries every pair. So it is given
/// kiddo's tree, built in parallel, and the boids stay in the order of its leaves.
fn dodgy_step(boids: &[Boid]) -> Vec<Boid> {
    let points: Vec<[f32; 2]> = boids.par_iter().map(|boid| boid.position.into()).collect();
    let tree =
        ImmutableKdTree::<f32, 2>::new_from_slice_parallel(&points).expect("it takes any points");
    let agent = |boid: &Boid| Agent {
        position: boid.position.to_array().into(),
        velocity: boid.velocity.to_array().into(),
        radius: BODY,
        avoidance_responsibility: 1.0,
    };
    let agents: Vec<Agent> = boids.par_iter().map(agent).collect();
    let options = AvoidanceOptions {
        obstacle_margin: 0.0,
        time_horizon: HORIZON,
        obstacle_time_horizon: HORIZON,
    };
    let count = NonZero::new(NEIGHBOURS + 1).expect("it is not 0");

    let order = Vec::from_iter(tree.iter().map(|(index, _)| index as usize));
    let next = order.into_par_iter().with_min_len(256).map_init(Vec::new, |others, index| {
        let query = tree.query(&points[index]).nearest_n::<SquaredEuclidean<f32>>(count);
        let near = query.within(RADIUS * RADIUS).execute().into_iter().map(|it| it.item as usize);
        others.clear();
        others.extend(near.filter(|&it| it != index).map(|it| Cow::Borrowed(&agents[it])));
        let Boid { id, position, .. } = boids[index];
        let preferred = (-position.normalize_or_zero() * MAX_SPEED).to_array().into();
        let chosen = agents[index].compute_avoiding_velocity(
            others,
            &[],
            preferred,
            MAX_SPEED,
            DT,
            &options,
        );
        let velocity = Vec2::from(chosen.to_array());
        Boid { id, position: position + velocity * DT, velocity }
    });
    next.collect()
}

/// The seconds inside RVO2's own steps, and the boids with their last velocities.
fn rvo2(python: &Path, start: &[Boid], ticks: usize) -> Result<(f64, Vec<Boid>)> {
    let rows =
        Vec::from_iter(start.iter().map(|it| [it.position.to_array(), it.velocity.to_array()]));
    let settings = (DT, RADIUS, NEIGHBOURS, HORIZON, HORIZON, BODY, MAX_SPEED);
    let mut job = tempfile::NamedTempFile::new()?;
    job.write_all(&serde_json::to_vec(&(settings, ticks, rows))?)?;
    let output =
        Command::new(python).args(["-c", include_str!("rvo2.py")]).arg(job.path()).output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).trim().into());
    }
    let (seconds, velocities): (f64, Vec<[f32; 2]>) = serde_json::from_slice(&output.stdout)?;
    let boids =
        start.iter().zip(velocities).map(|(&boid, it)| Boid { velocity: it.into(), ..boid });
    Ok((seconds, boids.collect()))
}
