//! The rows of a steering trace, as both `--start` and `--against` read them.

use glam::Vec2;

use crate::input::{InputError, Source};
use crate::scenes::Placement;
use crate::table::{Column, TableReader};

pub const MAX_BYTES: u64 = 1 << 30;
pub const MOTION: [&str; 4] = ["x", "y", "vx", "vy"];
pub const GROUP: &str = "group";
/// Far enough for any vehicle that has left an open world, and near enough for squares to be finite.
const MAX_VALUE: f32 = 1e9;

pub struct VehicleRow<Extra = ()> {
    pub tick: u64,
    /// `None` in a file that has no ids.
    pub id: Option<u64>,
    pub placement: Placement,
    /// Where it is in the file, for an error.
    pub offset: usize,
    /// What the caller has read from other columns.
    pub extra: Extra,
}

pub struct VehicleRows<'a> {
    pub table: TableReader<'a>,
    tick: Option<Column>,
    id: Option<Column>,
    motion: Vec<Column>,
}

impl<'a> VehicleRows<'a> {
    /// `required` must include [`MOTION`].
    pub fn find(source: Source<'a>, required: &[&str]) -> Result<Self, InputError> {
        let table = TableReader::find(source, required)?;
        let motion = table.columns(&MOTION)?;
        Ok(Self { tick: table.column("tick")?, id: table.column("id")?, motion, table })
    }

    /// Moves to the next row, and gives its tick, which is 0 in a file that has none.
    pub fn next_tick(&mut self) -> Result<Option<u64>, InputError> {
        if !self.table.next_row()? {
            return Ok(None);
        }
        self.tick.map_or(Ok(0), |column| self.whole(column)).map(Some)
    }

    /// Reads the other columns of the current row.
    pub fn row<E>(&mut self, tick: u64, extra: E) -> Result<VehicleRow<E>, InputError> {
        let id = self.id.map(|column| self.whole(column)).transpose()?;
        let mut real = |index: usize| self.real(self.motion[index]);
        let mut pair = |first: usize| Ok(Vec2::new(real(first)?, real(first + 1)?));
        let placement = Placement { position: pair(0)?, velocity: pair(2)? };
        Ok(VehicleRow { tick, id, placement, offset: self.table.offset(), extra })
    }

    /// Puts `rows` in the order of their ticks, and then of their ids or else of the file.
    pub fn sort<E>(&self, rows: &mut [VehicleRow<E>]) -> Result<(), InputError> {
        if rows.is_empty() {
            return Err(self.table.source.error("there are no rows under the header"));
        }
        rows.sort_by_key(|row| (row.tick, row.id));
        for [before, row] in rows.array_windows() {
            if let Some(id) = row.id.filter(|_| (before.tick, before.id) == (row.tick, row.id)) {
                let problem =
                    format!("id {id} comes twice on tick {}; each may come once", row.tick);
                return Err(self.table.source.error_at(row.offset, problem));
            }
        }
        Ok(())
    }

    fn whole(&mut self, column: Column) -> Result<u64, InputError> {
        self.table.number(column, "a whole number, 0 or more", |text| {
            // Data frames and spreadsheets write 3 as 3.0. An id may be too long for a float.
            let is_whole = |n: &f64| (0.0..u64::MAX as f64).contains(n) && n.fract() == 0.0;
            let as_float = || text.parse::<f64>().ok().filter(is_whole);
            text.parse().ok().or_else(|| as_float().map(|number| number as u64))
        })
    }

    pub fn real(&mut self, column: Column) -> Result<f32, InputError> {
        self.table.number(column, "a number from -1e9 to 1e9", |text| {
            text.parse::<f32>().ok().filter(|number| number.abs() <= MAX_VALUE)
        })
    }
}
