//! Traces: one CSV row for each agent on each recorded tick. Any scene's can be written. Steering's
//! can be read.

use std::fmt::Display;
use std::path::Path;
use std::{io, iter};

use super::Scenario;
use super::vehicle_rows::{GROUP, MAX_BYTES, VehicleRow, VehicleRows};
use crate::event::Keys;
use crate::input::{InputError, Source, read_text};
use crate::scenes::{Placement, Scene};
use crate::table::TableWriter;

const COLUMNS: [&str; 5] = ["tick", "x", "y", "vx", "vy"];
/// Every tick up to the last has to be run. A larger number is most likely a time of day.
const MAX_TICK: u64 = 10_000_000;

/// The same vehicles on two or more ticks.
pub struct Trace {
    /// In order.
    pub ticks: Vec<TraceTick>,
    /// What the file calls each vehicle.
    pub ids: Vec<u64>,
}

pub struct TraceTick {
    pub tick: u64,
    pub vehicles: Vec<Placement>,
}

impl Trace {
    pub fn read(path: &Path) -> Result<Self, InputError> {
        Self::parse(path.display(), &read_text(path, MAX_BYTES)?)
    }

    pub fn parse(name: impl Display, text: &str) -> Result<Self, InputError> {
        let mut reader = VehicleRows::find(Source::new(name, text), &COLUMNS)?;
        let mut rows = Vec::new();
        while let Some(tick) = reader.next_tick()? {
            if tick > MAX_TICK {
                return Err(reader.table.error(format!(
                    "tick must be at most {MAX_TICK}; it counts sixtieths of a second from the start"
                )));
            }
            rows.push(reader.row(tick, ())?);
        }
        reader.sort(&mut rows)?;

        let ticks = Vec::from_iter(rows.chunk_by(|a, b| a.tick == b.tick));
        if let [only] = ticks[..] {
            return Err(reader.table.source.error(format!(
                "it holds only one tick, tick {}, so nothing would be compared; at least two are needed",
                only[0].tick
            )));
        }
        if let Some((row, problem)) = ticks.iter().find_map(|later| mismatch(ticks[0], later)) {
            let problem = format!("{problem}; every tick must have the same vehicles");
            return Err(reader.table.source.error_at(row.offset, problem));
        }
        let moment = |rows: &&[VehicleRow]| TraceTick {
            tick: rows[0].tick,
            vehicles: rows.iter().map(|row| row.placement).collect(),
        };
        Ok(Self {
            ticks: ticks.iter().map(moment).collect(),
            ids: (0..).zip(ticks[0]).map(|(place, row)| row.id.unwrap_or(place)).collect(),
        })
    }

    pub fn first_tick(&self) -> u64 {
        self.ticks[0].tick
    }

    pub fn last_tick(&self) -> u64 {
        self.ticks[self.ticks.len() - 1].tick
    }
}

/// If two ticks have different vehicles: how they differ, and the row to look at.
fn mismatch<'a>(first: &[VehicleRow], later: &'a [VehicleRow]) -> Option<(&'a VehicleRow, String)> {
    let lacks = |rows: &[VehicleRow], row: &VehicleRow| {
        rows.binary_search_by_key(&row.id, |other| other.id).is_err()
    };
    let (then, now) = (first[0].tick, later[0].tick);
    if let Some(new) = later.iter().find(|row| lacks(first, row)) {
        return Some((new, format!("id {} is on tick {now}, but not on tick {then}", new.id?)));
    }
    let problem = match first.iter().find(|row| lacks(later, row)) {
        Some(gone) => format!("id {} is on tick {then}, but not on tick {now}", gone.id?),
        None if first.len() == later.len() => return None,
        None => format!("tick {then} has {} rows, but tick {now} has {}", first.len(), later.len()),
    };
    Some((&later[0], problem))
}

pub struct TraceWriter<W: io::Write> {
    table: TableWriter<W>,
    /// Of a row, after its tick.
    cells: usize,
}

impl<W: io::Write> TraceWriter<W> {
    pub fn new(out: W, scenario: &Scenario) -> io::Result<Self> {
        let has_groups = !scenario.clone().with_events_applied().params.groups().is_empty();
        let columns = scenario.scene.trace_columns.iter().chain(has_groups.then_some(&GROUP));
        let cells = columns.clone().count();
        Ok(Self { table: TableWriter::new(out, ["tick"].iter().chain(columns))?, cells })
    }

    pub fn record(&mut self, tick: u64, scene: &dyn Scene, keys: Keys) -> io::Result<()> {
        scene.trace(keys, &mut |cells| {
            // The group is blank until an event has made one.
            let cells = cells.iter().copied().chain([&"" as &dyn Display]).take(self.cells);
            self.table.row(iter::once(&tick as &dyn Display).chain(cells))
        })
    }

    pub fn finish(self) -> io::Result<W> {
        self.table.finish()
    }
}
