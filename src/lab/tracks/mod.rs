//! Trajectories, as trackers and simulators write them. `--start`, `--against` and `measure` all
//! read them here.
//!
//! A file is read twice. The survey finds its faults, its agents and its clock, and what the reader
//! assumes is checked against that. The second pass
//! hands over a frame at a time, so a file that is in frame order is never in memory.

mod agents;
mod assumptions;
mod cells;
mod clock;
mod columns;
mod frames;
mod groups;
mod header;
mod options;
mod parts;
mod plane;
mod reading;
mod resample;
mod rows;
mod sample;
mod sighting;
mod stamps;
mod survey;
mod synonyms;
mod time;

use std::fmt::Display;

use glam::DVec2;

pub use cells::{CellRow, for_each_cell_row};
pub use clock::TICKS;
pub use frames::{Setting, TrackFrame};
pub use groups::{GROUP, GroupColumn};
pub use header::MOTION;
pub use options::{ColumnChoices, TrackOptions, parse_frame_rate};
pub use rows::read_real;
pub use time::TimeFormat;

use crate::text::input::{InputError, Remark};
use crate::text::table::{Column, TableSource};
use clock::Clock;
use columns::Columns;
use header::Header;
use rows::TrackTable;
use survey::Survey;

/// How much of a file is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    FirstFrame,
    Whole,
}

pub struct Tracks<'a> {
    table: TrackTable<'a>,
    survey: Survey,
    clock: Clock,
    scope: Scope,
    /// Which columns were taken.
    pub reading: Remark,
    /// What else had to be assumed, or was left out.
    pub remarks: Vec<Remark>,
}

impl<'a> Tracks<'a> {
    pub fn survey(
        source: TableSource<'a>,
        options: &TrackOptions,
        scope: Scope,
    ) -> Result<Self, InputError> {
        let header = Header::find(&source, &options.columns)?;
        let columns = Columns::choose(&header, options, scope)
            .map_err(|problem| source.error_at(header.line, problem))?;
        let mut table = TrackTable::new(source, header, columns, options)?;
        let mut survey = Survey::of(&table, scope)?;
        if survey.is_padded() && table.has_frames() && !table.columns.is_own {
            drop(survey);
            table.is_padded = true;
            survey = Survey::of(&table, scope)?;
        }
        assumptions::check(&table, &survey, options, scope).map_err(|it| table.source.error(it))?;
        let (clock, mut remarks) = Clock::of(&table, &survey, options)?;
        remarks.extend(survey.remarks(&table));

        let name = &table.source.name;
        let reading = Remark::Note(format!("{name}: {}; {clock}", table.describe()));
        for Remark::Note(text) | Remark::Warning(text) in &mut remarks {
            *text = format!("{name}: {text}");
        }
        Ok(Self { table, survey, clock, scope, reading, remarks })
    }

    pub fn source(&self) -> &TableSource<'a> {
        &self.table.source
    }

    /// Whether it is just as steerlab writes one.
    pub fn is_plain(&self) -> bool {
        self.table.columns.is_plain
    }

    /// The remarks, after the reading unless the file is just as steerlab writes one.
    pub fn remarks_if_foreign(&self) -> Vec<Remark> {
        let reading = (!self.is_plain()).then(|| self.reading.clone());
        reading.into_iter().chain(self.remarks.iter().cloned()).collect()
    }

    /// Any other column, by its name.
    pub fn column(&self, name: &str) -> Result<Option<Column>, InputError> {
        self.table.header.column(name).map_err(|problem| self.header_error(problem))
    }

    pub fn header_error(&self, problem: impl Display) -> InputError {
        self.source().error_at(self.table.header.line, problem)
    }

    /// Checks that it says which frame a row is of.
    pub fn require_frames(&self) -> Result<(), InputError> {
        let problem = "the header lacks tick, or any other column of frames or times that is known; name it with --columns tick=NAME";
        self.table.has_frames().then_some(()).ok_or_else(|| self.header_error(problem))
    }

    /// How many rows have a position.
    pub fn sightings(&self) -> u64 {
        self.survey.sightings
    }

    /// The lowest and the highest corner of all the positions.
    pub fn bounds(&self) -> [DVec2; 2] {
        self.survey.bounds
    }

    /// What the file calls each agent, if that is a number.
    pub fn agent_numbers(&self) -> Vec<Option<u64>> {
        self.survey.agents.numbers()
    }

    /// Whether its rows name their agents.
    pub fn has_ids(&self) -> bool {
        self.table.columns.id.is_some() || self.table.columns.is_wide()
    }

    /// Whether the file or `--fps` says when each frame is.
    pub fn states_time(&self) -> bool {
        self.clock.is_stated()
    }

    /// Whether a frame's `seconds` are real, and do not rest on an assumed rate.
    pub fn knows_time(&self) -> bool {
        self.clock.knows_time()
    }
}
