//! The comparisons as things to watch. Each lets our scene draw its frame, and adds its marks.

mod chart;
mod histogram;
mod outlines;
mod paths;
mod rings;
mod scoreboard;
mod unrecorded;
mod viewer;

pub use paths::{PathComparison, Source};
pub use viewer::Comparison;
pub use viewer::ComparisonViewer;
