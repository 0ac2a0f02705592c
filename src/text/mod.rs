//! Reading what people type and save, and writing what they read.

pub mod input;
pub mod names;
pub mod numbers;
pub mod table;
