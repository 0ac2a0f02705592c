//! The comparisons as things to watch. Each lets our scene draw its frame, and adds its marks.

mod chart;
mod histogram;
mod outlines;
mod paths;
mod rewindable;
mod rings;
mod scoreboard;
mod unrecorded;
mod viewer;

pub use paths::{PathComparison, Source};
pub use rewindable::Rewindable;
pub use viewer::{Comparison, ComparisonViewer};
