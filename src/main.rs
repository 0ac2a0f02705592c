//! The program, for a desktop or a page. It reaches the library, in lib.rs and ai/, only
//! through its public items. docs/architecture.md says which module may import which.

// A page has no command line, so all that only a command uses is left to the linker to drop.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

mod app;
#[cfg(not(target_family = "wasm"))]
mod cli;
mod gl;
mod lab;
mod model;
mod scenes;
#[cfg(test)]
#[path = "../tests/internal/mod.rs"]
mod testing;
mod text;

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    cli::main()
}

#[cfg(target_family = "wasm")]
fn main() {
    app::throw_panics();
}
