//! Reading what people type and save, and writing what they read.

#[cfg_attr(target_family = "wasm", path = "page_files.rs")]
pub mod files;
pub mod input;
pub mod numbers;
pub mod table;

pub use steerlab::rules::names;
