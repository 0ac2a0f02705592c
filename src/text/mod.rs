//! Reading what people type and save, and writing what they read.

pub mod input;
pub mod numbers;
pub mod table;

pub use steerlab::rules::names;
