//! The algorithms: plain functions on plain data, with no window, files or clock.

mod agent;
pub mod behaviours;
pub mod flock;
pub mod htn;
pub mod nearest;
pub mod random;
mod space;
pub mod vector;

pub use agent::{Agent, Motor, SAME_POINT};
pub use space::{Area, Space};
