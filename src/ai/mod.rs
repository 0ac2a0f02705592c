//! The library's code. It has no window, files or clock, and imports nothing of the program.

#[cfg(feature = "serde")]
#[macro_use]
pub mod serialize;

pub mod agent;
pub mod behaviours;
pub mod bt;
pub mod error;
pub mod flock;
pub mod flow;
pub mod formation;
pub mod fsm;
pub mod htn;
mod lanes;
pub mod mixer;
pub mod motor;
mod navigation;
pub mod neighbours;
pub mod orca;
pub mod random;
mod right_of_way;
pub mod route;
pub mod rules;
pub mod senses;
pub mod simd;
pub mod simulation;
pub mod space;
pub mod vector;
pub mod world;
