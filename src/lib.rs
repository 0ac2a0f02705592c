//! steerlab is a program, and offers no library interface: whatever were offered would have to be
//! kept for good. The tests and `benches/peers` drive the program as a user does.
//!
//! docs/architecture.md is the map, and says which module may import which.

mod ai;
mod app;
mod bench;
mod cli;
mod compare;
mod event;
mod frame;
mod names;
mod params;
mod render;
mod scenario;
mod scenes;
mod sim;
#[cfg(test)]
mod testing;
mod trials;

#[doc(hidden)]
pub use cli::main;
