//! Reads `--start`, or a scenario file's `start`: the vehicles of a trace's first tick.

use std::fmt::Display;
use std::path::Path;

use super::vehicle_rows::{MOST_BYTES, MOTION, VehicleRows};
use super::{InputError, text};
use crate::scenes::Placement;

pub fn read(path: &Path) -> Result<Vec<Placement>, InputError> {
    parse(path.display(), &text::read(path, MOST_BYTES)?)
}

/// The vehicles in the order of their ids, or of the rows if there are no ids.
pub fn parse(name: impl Display, source: &str) -> Result<Vec<Placement>, InputError> {
    let mut reader = VehicleRows::find(name, source, &MOTION)?;
    let mut first_tick = u64::MAX;
    let mut rows = Vec::new();
    while let Some(tick) = reader.next_tick()? {
        if tick < first_tick {
            first_tick = tick;
            rows.clear();
        }
        if tick == first_tick {
            rows.push(reader.row(tick)?);
        }
    }
    reader.sort(&mut rows)?;
    Ok(rows.into_iter().map(|row| row.placement).collect())
}
