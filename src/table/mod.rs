//! Reading and writing CSV tables. No other module splits or joins cells.

mod header;
mod reader;
mod writer;

pub use reader::{Column, TableReader};
pub use writer::TableWriter;
