//! `steerlab bench`

use std::time::Duration;

use clap::Args;

use super::BenchResults;
use crate::cli::failure::Failure;
use crate::cli::options::{ExecutionArgs, thread_pool, whole};
use crate::cli::terminal;

const EXAMPLES: &str = "\
Examples:
  steerlab bench
  steerlab bench --seconds 120 --json            steadier, and for a program to read";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Print the figures as one JSON object
    #[arg(long)]
    json: bool,
    /// About how long to take. Longer is steadier, and goes on to larger flocks
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = whole(1, 3600), allow_negative_numbers = true)]
    seconds: u64,
    #[command(flatten)]
    execution: ExecutionArgs,
}

pub fn run(Arguments { json, seconds, execution }: &Arguments) -> Result<(), Failure> {
    if cfg!(dev_build) {
        terminal::print_diagnostic(
            "warning",
            "this is a debug build, which is slower; build with --release",
        );
    }
    let mut thread_counts = vec![1, execution.threads()];
    thread_counts.dedup();
    let pools: Vec<_> = thread_counts.into_iter().map(thread_pool).collect::<Result<_, _>>()?;

    let spinner = terminal::spinner("measuring");
    let time = Duration::from_secs(*seconds);
    let results =
        BenchResults::measure(&pools, execution.simd(), time, |what| spinner.set_message(what));
    spinner.finish_and_clear();
    if *json {
        terminal::print(format_args!("{}\n", results.json()))
    } else {
        terminal::print(results)
    }
}
