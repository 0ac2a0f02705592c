//! Reads `--start`: the vehicles of a trace's first tick.

use std::path::Path;

use glam::Vec2;

use super::table::{Column, Table};
use super::{InputError, text};
use crate::scenes::Placement;

const MOST_BYTES: u64 = 1 << 30;
const MOTION: [&str; 4] = ["x", "y", "vx", "vy"];
/// Far enough for any vehicle that has left an open world, and near enough for squares to be finite.
const LARGEST: f32 = 1e9;

/// The vehicles in the order of their ids, or of the rows if there are no ids.
pub fn read(path: &Path) -> Result<Vec<Placement>, InputError> {
    let source = text::read(path, MOST_BYTES)?;
    let mut table = Table::find(path.display(), &source, &MOTION)?;
    let (tick_column, id_column) = (table.column("tick")?, table.column("id")?);
    let mut motion = Vec::new();
    for name in MOTION {
        motion.extend(table.column(name)?);
    }

    let mut first_tick = u64::MAX;
    let mut rows = Vec::new();
    while table.next_row()? {
        let tick = tick_column.map_or(Ok(0), |column| whole(&table, column))?;
        if tick < first_tick {
            first_tick = tick;
            rows.clear();
        }
        if tick == first_tick {
            let id = id_column.map_or(Ok(rows.len() as u64), |column| whole(&table, column))?;
            let pair =
                |at: usize| Ok(Vec2::new(real(&table, motion[at])?, real(&table, motion[at + 1])?));
            rows.push((id, table.offset(), Placement { position: pair(0)?, velocity: pair(2)? }));
        }
    }
    if rows.is_empty() {
        return Err(InputError::at(
            path.display(),
            "there are no rows under the header; at least one is needed",
        ));
    }

    rows.sort_by_key(|&(id, ..)| id);
    if let Some([_, (id, offset, _)]) = rows.array_windows().find(|[a, b]| a.0 == b.0) {
        return Err(table.error_at(
            *offset,
            format!("id {id} comes twice on the first tick; each may come once"),
        ));
    }
    Ok(rows.into_iter().map(|(.., placement)| placement).collect())
}

fn whole(table: &Table, column: Column) -> Result<u64, InputError> {
    table.number(column, "a whole number, 0 or more", |text| {
        // Data frames and spreadsheets write 3 as 3.0.
        let number = text.parse::<f64>().ok()?;
        (number >= 0.0 && number.fract() == 0.0).then_some(number as u64)
    })
}

fn real(table: &Table, column: Column) -> Result<f32, InputError> {
    table.number(column, "a number from -1e9 to 1e9", |text| {
        text.parse::<f32>().ok().filter(|number| number.abs() <= LARGEST)
    })
}
