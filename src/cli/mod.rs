//! The command line.

mod arguments;
mod bench;
mod compare;
mod device;
mod diff;
mod failure;
mod figures;
mod measure;
mod options;
mod output_file;
mod params;
mod picture;
mod plot;
mod route;
mod run;
mod terminal;
mod trials;
mod window;

use std::process::ExitCode;

pub use arguments::Arguments;
use arguments::Subcommand;
use failure::Failure;

/// Runs the program. Exit codes: 0 done, 1 failed or differs, 2 bad arguments or input.
pub fn main() -> ExitCode {
    // A panic has already said where it was. Unwinding has dropped any half-written file.
    let result =
        std::panic::catch_unwind(run_subcommand).unwrap_or_else(|_| Err(Failure::crashed()));
    let (code, message) = match result {
        Ok(()) | Err(Failure::BrokenPipe) => return ExitCode::SUCCESS,
        Err(Failure::Differs) => return ExitCode::FAILURE,
        Err(Failure::Failed(message)) => (1, message),
        Err(Failure::BadInput(error)) => (2, error.to_string()),
    };
    terminal::print_diagnostic("error", message);
    ExitCode::from(code)
}

fn run_subcommand() -> Result<(), Failure> {
    let arguments = Arguments::read()?;
    match arguments.subcommand {
        None => window::open(&arguments.window),
        Some(Subcommand::Run(run)) => run::run(&run),
        Some(Subcommand::Trials(trials)) => trials::run(&trials),
        Some(Subcommand::Measure(measure)) => measure::run(&measure),
        Some(Subcommand::Route(route)) => route::run(&route),
        Some(Subcommand::Compare(compare)) => compare::run(&compare),
        Some(Subcommand::Diff(diff)) => diff::run(&diff),
        Some(Subcommand::Bench(bench)) => bench::command::run(&bench),
        Some(Subcommand::Params(params)) => params::print(&params),
    }
}
