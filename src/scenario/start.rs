//! Reads `--start`: the vehicles of a trace's first tick.

use std::path::Path;

use super::vehicle_rows::{MOST_BYTES, MOTION, VehicleRows};
use super::{InputError, text};
use crate::scenes::Placement;

/// The vehicles in the order of their ids, or of the rows if there are no ids.
pub fn read(path: &Path) -> Result<Vec<Placement>, InputError> {
    let source = text::read(path, MOST_BYTES)?;
    let mut reader = VehicleRows::find(path.display(), &source, &MOTION)?;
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
