//! Times the first ticks of the `swarm` preset in steerlab and in its peers, from the same start.
//!
//! They take turns, so that a busy machine slows them all, and each is given its median round.

mod agreement;
mod cells;
mod kd_tree;
mod krab;
mod orca;
mod product;
mod routes;
mod scalar_grid;
mod swarm;
mod table;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use clap::Parser;

use agreement::Expected;
use product::Product;
use swarm::{Boid, Peer};
use table::TICKS;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Time steerlab's swarm beside krABMaga, kiddo and two scalar grids.
#[derive(Parser)]
struct Arguments {
    /// The program to time [default: build the one that this package is part of]
    #[arg(long, value_name = "PATH")]
    steerlab: Option<PathBuf>,
    /// steerlab's instruction set, such as avx2 [default: the widest]
    #[arg(long, value_name = "LEVEL")]
    simd: Option<String>,
    /// The numbers of threads to try [default: 1, and one for each core]
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Vec<u16>,
    /// How many turns each gets
    #[arg(long, value_name = "N", default_value_t = 11, value_parser = clap::value_parser!(u16).range(1..))]
    rounds: u16,
    /// Time ORCA beside dodgy_2d, in place of the flock
    #[arg(long)]
    orca: bool,
    /// With --orca, time RVO2 too, through a Python that has the pyrvo package
    #[arg(long, value_name = "PATH", requires = "orca")]
    python: Option<PathBuf>,
    /// Time routes beside polyanya on these Moving AI maps, in place of the flock. Each has a .csv
    /// beside it, of from_x,from_y,to_x,to_y,shortest
    #[arg(long, value_name = "MAP", num_args = 1.., conflicts_with = "orca")]
    routes: Vec<PathBuf>,
}

struct PeerEntry {
    name: &'static str,
    uses_threads: bool,
    new: fn(&[Boid]) -> Box<dyn Peer>,
}

const PEERS: [PeerEntry; 4] = [
    PeerEntry {
        name: "scalar grid, tuned",
        uses_threads: true,
        new: |boids| Box::new(scalar_grid::Tuned::new(boids)),
    },
    PeerEntry {
        name: "scalar grid, plain",
        uses_threads: true,
        new: |boids| Box::new(scalar_grid::Plain::new(boids)),
    },
    PeerEntry {
        name: "kiddo and rayon",
        uses_threads: true,
        new: |boids| Box::new(kd_tree::KdTree::new(boids)),
    },
    PeerEntry {
        name: "krABMaga",
        uses_threads: false,
        new: |boids| Box::new(krab::Krab::new(boids)),
    },
];

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(
    Arguments { steerlab, simd, threads, rounds, orca, python, routes }: Arguments,
) -> Result<()> {
    if !routes.is_empty() {
        return routes::run(&routes, rounds);
    }
    let product = Product { program: steerlab.map_or_else(product::build, Ok)?, simd };
    let mut thread_counts: Vec<usize> = threads.into_iter().map(usize::from).collect();
    if thread_counts.is_empty() {
        thread_counts = vec![1, std::thread::available_parallelism()?.get()];
        thread_counts.dedup();
    }
    if orca {
        return orca::run(&product, python.as_deref(), &thread_counts, rounds);
    }

    let expected = Expected::of(&product)?;
    let count = expected.start.len();
    println!("Boids of {count} with the same neighbours and the same next velocity as in steerlab");
    for PeerEntry { name, new, .. } in &PEERS {
        let rim = expected.check(new).map_err(|error| format!("{name}: {error}"))?;
        println!(
            "{name:<20} {:>6}, and {rim} with a neighbour that rounds onto a radius",
            count - rim
        );
    }

    table::heading(rounds);
    thread_counts
        .into_iter()
        .try_for_each(|threads| time_all(&product, &expected.start, threads, rounds))
}

fn time_all(product: &Product, start: &[Boid], threads: usize, rounds: u16) -> Result<()> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
    let entries = PEERS.iter().filter(|entry| entry.uses_threads || threads == 1);
    let mut theirs: Vec<_> = entries.map(|entry| (entry, Vec::new())).collect();
    let mut ours = Vec::new();
    for _ in 0..rounds {
        ours.push(product.seconds(&[], TICKS, threads)?);
        for (entry, seconds) in &mut theirs {
            seconds.push(pool.install(|| {
                let mut peer = (entry.new)(start);
                let began = Instant::now();
                (0..TICKS).for_each(|_| peer.step());
                began.elapsed().as_secs_f64()
            }));
        }
    }

    let theirs = theirs.into_iter().map(|(entry, seconds)| (entry.name, seconds));
    table::rows(threads, start.len(), ours, theirs);
    Ok(())
}
