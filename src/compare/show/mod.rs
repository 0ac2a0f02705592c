//! The comparisons as things to watch. Each lets our scene draw its frame, and adds its marks.

mod chart;
mod exhibit;
mod gallery;
mod histogram;
mod outlines;
mod paths;
mod rings;
mod unrecorded;
mod words;

pub use exhibit::Exhibit;
pub use gallery::Gallery;
pub use paths::{Paths, Source};
