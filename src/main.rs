//! The desktop program and its command line. It reaches the library, in lib.rs and ai/, only
//! through its public items. docs/architecture.md says which module may import which.

mod app;
mod bench;
mod cli;
mod compare;
mod document;
mod event;
mod frame;
mod gpu;
mod input;
mod measure;
mod names;
mod numbers;
mod params;
mod plot;
mod random;
mod render;
mod rules;
mod scenario;
mod scenes;
mod sim;
mod table;
#[cfg(test)]
mod testing;
mod tracks;
mod trials;

fn main() -> std::process::ExitCode {
    cli::main()
}
