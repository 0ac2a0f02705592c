//! The desktop program and its command line. It reaches the library, in lib.rs and ai/, only
//! through its public items. docs/architecture.md says which module may import which.

mod app;
mod cli;
mod gl;
mod lab;
mod model;
mod scenes;
#[cfg(test)]
#[path = "../tests/internal/mod.rs"]
mod testing;
mod text;

fn main() -> std::process::ExitCode {
    cli::main()
}
