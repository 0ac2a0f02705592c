//! Tests that cut across the modules, and what the property tests share.

pub mod extremes;
mod mangled;
mod manual;
pub mod scenarios;
mod seeded;

pub use seeded::seeded;
