//! Reading and writing CSV tables. No other module splits or joins cells.

mod cells;
mod decimals;
mod reader;
mod source;
mod writer;

pub use cells::{Delimiter, heading, parse_number};
pub use reader::{Column, TableFormat, TableReader};
pub use source::{Line, MAX_BYTES, TableSource};
pub use writer::TableWriter;
