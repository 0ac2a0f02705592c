//! Reads `--start`, or a scenario file's `start`: the vehicles of a trace's first tick.

use std::path::Path;

use super::source::Source;
use super::vehicle_rows::{MOST_BYTES, MOTION, VehicleRows};
use super::{InputError, text};
use crate::frame::grouped;
use crate::scenes::Placement;
use crate::scenes::steering::MOST_VEHICLES;

pub fn read(path: &Path) -> Result<Vec<Placement>, InputError> {
    parse(Source::new(path.display(), &text::read(path, MOST_BYTES)?))
}

/// The vehicles in the order of their ids, or of the rows if there are no ids.
pub fn parse(source: Source) -> Result<Vec<Placement>, InputError> {
    let mut reader = VehicleRows::find(source, &MOTION)?;
    let mut first_tick = u64::MAX;
    let mut rows = Vec::new();
    while let Some(tick) = reader.next_tick()? {
        if tick < first_tick {
            first_tick = tick;
            rows.clear();
        }
        if tick == first_tick {
            if rows.len() == MOST_VEHICLES as usize {
                let most = grouped(MOST_VEHICLES);
                return Err(reader.table.error(format!("a tick may have at most {most} vehicles")));
            }
            rows.push(reader.row(tick)?);
        }
    }
    reader.sort(&mut rows)?;
    Ok(rows.into_iter().map(|row| row.placement).collect())
}
