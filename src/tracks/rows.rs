//! One pass over a table of tracks, in the order of the file.

use std::collections::HashMap;

use glam::{DVec2, Vec2};

use super::agents::Id;
use super::columns::Columns;
use super::header::{Header, is_gap};
use super::parts::Motion;
use super::synonyms::Role;
use crate::input::InputError;
use crate::params::truth;
use crate::table::{Column, TableReader, TableSource, parse_number};

/// Far enough for any vehicle that has left an open world, and near enough for squares to be finite.
pub const MAX_VALUE: f32 = 1e9;
const REAL: &str = "a number from -1e9 to 1e9";
const SUMMARIES: [&str; 6] = ["total", "totals", "grand total", "sum", "mean", "average"];
/// Rows with no ids are whole tracks, one after another, if their frames rise for this long on average.
const MIN_MEAN_RUN: u64 = 3;

pub struct TrackTable<'a> {
    pub source: TableSource<'a>,
    pub header: Header,
    pub columns: Columns,
    pub identity: Identity,
}

/// How to tell which agent a row is of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Identity {
    Named,
    /// The nth row of each frame is of the nth agent.
    PlaceInFrame {
        is_in_order: bool,
    },
    /// Each agent had a file of its own, and they were joined.
    Runs,
}

/// One agent in one row.
pub struct Entry<'a> {
    /// The number of its frame, or else its time, as the file has it.
    pub stamp: f64,
    /// Its time, in a file that has both.
    pub time: Option<f64>,
    pub id: &'a Id,
    /// `None` in a gap.
    pub state: Option<State>,
}

#[derive(Clone, Copy)]
pub struct State {
    pub position: DVec2,
    pub motion: StatedMotion,
}

/// What a row says of how its agent moves, in the file's own units.
#[derive(Clone, Copy)]
pub enum StatedMotion {
    Velocity(Vec2),
    Heading { angle: f32, speed: f32 },
    None,
}

impl<'a> TrackTable<'a> {
    pub fn new(
        source: TableSource<'a>,
        header: Header,
        columns: Columns,
    ) -> Result<Self, InputError> {
        let mut table = Self { source, header, columns, identity: Identity::Named };
        if table.columns.id.is_none() && !table.columns.is_wide() {
            table.identity = table.identity_from_order()?;
        }
        Ok(table)
    }

    pub fn has_frames(&self) -> bool {
        self.columns.frame.is_some() || self.columns.time.is_some() || self.columns.is_wide()
    }

    /// Calls `visit` for each entry that is no later than `until`, which it may lower.
    pub fn for_each<E: From<InputError>>(
        &self,
        mut until: f64,
        mut visit: impl FnMut(Entry, &mut TableReader, &mut f64) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut table = TableReader::new(&self.source, &self.header.format)?;
        let (mut rows, mut last, mut run) = (0, f64::NEG_INFINITY, 0);
        let mut places: HashMap<u64, u64> = HashMap::new();
        while table.next_row()? {
            let stamp = self.stamp(&mut table, rows)?;
            let id = match self.identity {
                Identity::Named => None,
                Identity::Runs => {
                    run += u64::from(stamp <= last);
                    Some(Id::Number(run))
                }
                Identity::PlaceInFrame { is_in_order } => {
                    if is_in_order && stamp != last {
                        places.clear();
                    }
                    let count = places.entry(stamp.to_bits()).or_default();
                    Some(Id::Number(std::mem::replace(count, *count + 1)))
                }
            };
            (rows, last) = (rows + 1, stamp);
            if stamp > until {
                continue;
            }
            self.check_twins(&table)?;
            let time = self.columns.time.as_ref().filter(|_| self.columns.frame.is_some());
            let time = time
                .and_then(|column| parse_number(table.text(column)))
                .filter(|it| it.is_finite());
            let id = match &self.columns.id {
                Some(column) if id.is_none() => self.id(&mut table, column)?,
                _ => id,
            };
            let says_missing = |column| {
                truth(
                    &table.text(column).trim_end_matches(['0']).trim_end_matches(['.', ',']).into(),
                )
            };
            let is_disowned = self.columns.missing.as_ref().and_then(says_missing) == Some(true);
            for motion in &self.columns.motions {
                let id = motion.agent.as_ref().or(id.as_ref());
                let state = if is_disowned || id.is_none() {
                    None
                } else {
                    self.state(&mut table, motion)?
                };
                let id = id.unwrap_or(&Id::Number(0));
                visit(Entry { stamp, time, id, state }, &mut table, &mut until)?;
            }
        }
        if rows == 0 {
            Err(self.source.error("there are no rows under the header").into())
        } else {
            Ok(())
        }
    }

    /// Which columns are taken.
    pub fn describe(&self) -> String {
        let Columns { frame, time, id, motions, heading, speed, missing, .. } = &self.columns;
        let Motion { position: [x, y], velocity, .. } = &motions[0];
        let [vx, vy] = [0, 1].map(|axis| velocity.as_ref().map(|it| &it[axis]));
        let taken = [
            (Role::Frame, frame.as_ref()),
            (Role::Time, time.as_ref()),
            (Role::Id, id.as_ref()),
            (Role::X, Some(x)),
            (Role::Y, Some(y)),
            (Role::Vx, vx),
            (Role::Vy, vy),
            (Role::Heading, heading.as_ref()),
            (Role::Speed, speed.as_ref()),
            (Role::Missing, missing.as_ref()),
        ];
        let taken =
            taken.iter().filter_map(|(role, it)| Some(format!("{}={}", role.key(), (*it)?.name)));
        let agents = match self.identity {
            Identity::Named if motions.len() > 1 => {
                format!(", and likewise for {} more", motions.len() - 1)
            }
            _ if !self.has_frames() => "; there is no column of frames, so it is all one".into(),
            Identity::Named => String::new(),
            Identity::PlaceInFrame { .. } => {
                "; with no ids, agents go by their order in each frame".into()
            }
            Identity::Runs => {
                "; with no ids, a new agent begins where the frames start again".into()
            }
        };
        let rows = if self.columns.is_wide() && frame.is_none() && time.is_none() {
            "; a row is a frame"
        } else {
            ""
        };
        format!("took the columns {}{agents}{rows}", Vec::from_iter(taken).join(", "))
    }

    fn identity_from_order(&self) -> Result<Identity, InputError> {
        let (mut rows, mut repeats, mut falls, mut last) = (0, 0, 0, f64::NEG_INFINITY);
        if self.has_frames() {
            let mut table = TableReader::new(&self.source, &self.header.format)?;
            while table.next_row()? {
                let stamp = self.stamp(&mut table, rows)?;
                (repeats, falls) =
                    (repeats + u64::from(stamp == last), falls + u64::from(stamp < last));
                (rows, last) = (rows + 1, stamp);
            }
        }
        let are_runs =
            !self.columns.is_own && repeats == 0 && falls > 0 && rows >= (falls + 1) * MIN_MEAN_RUN;
        Ok(if are_runs {
            Identity::Runs
        } else {
            Identity::PlaceInFrame { is_in_order: falls == 0 }
        })
    }

    /// `row` counts from 0.
    fn stamp(&self, table: &mut TableReader, row: u64) -> Result<f64, InputError> {
        match (&self.columns.frame, &self.columns.time) {
            (Some(frame), _) => {
                let allowed = "a whole number, 0 or more (for seconds, give --columns time=NAME)";
                table.number(frame, allowed, whole).map(|frame| frame as f64)
            }
            // Adding 0 turns −0 into 0.
            (None, Some(time)) => table.number(time, "a number of seconds", |text| {
                text.parse::<f64>().ok().filter(|it| it.abs() < u64::MAX as f64).map(|it| it + 0.0)
            }),
            (None, None) => Ok(if self.columns.is_wide() { row as f64 } else { 0.0 }),
        }
    }

    /// `None` for a detection that is on no track.
    fn id(&self, table: &mut TableReader, column: &Column) -> Result<Option<Id>, InputError> {
        let text = table.text(column);
        let number = parse_number(text);
        if (is_gap(text) || number == Some(-1.0)) && self.has_frames() && !self.columns.is_own {
            Ok(None)
        } else if SUMMARIES.iter().any(|word| text.eq_ignore_ascii_case(word)) {
            Err(table.error(format!(
                "`{text}` is taken for a spreadsheet's summary, and not an agent; delete the row"
            )))
        } else if number.is_none() && !is_gap(text) {
            Ok(Some(Id::Text(text.into())))
        } else {
            table
                .number(column, "a whole number, 0 or more, or a name", whole)
                .map(|it| Some(Id::Number(it)))
        }
    }

    fn state(&self, table: &mut TableReader, motion: &Motion) -> Result<Option<State>, InputError> {
        let [x, y] = &motion.position;
        if self.has_frames() && self.is_absent(table, &motion.position) {
            return Ok(None);
        }
        let position = if self.columns.is_own {
            DVec2::new(read_real(table, x)?.into(), read_real(table, y)?.into())
        } else {
            // Map coordinates need the digits, until they have been subtracted.
            let precise =
                |text: &str| text.parse::<f64>().ok().filter(|it| it.abs() <= MAX_VALUE.into());
            DVec2::new(table.number(x, REAL, precise)?, table.number(y, REAL, precise)?)
        };
        let mut optional = |column: &Option<Column>| {
            let column = column
                .as_ref()
                .filter(|it| parse_number(table.text(it)).is_some_and(f64::is_finite));
            column.map(|it| read_real(table, it)).transpose()
        };
        let (angle, speed) = (optional(&self.columns.heading)?, optional(&self.columns.speed)?);
        let motion = match (&motion.velocity, angle) {
            (Some(pair @ [vx, vy]), _) if !(self.has_frames() && self.is_absent(table, pair)) => {
                StatedMotion::Velocity(Vec2::new(read_real(table, vx)?, read_real(table, vy)?))
            }
            (_, Some(angle)) => StatedMotion::Heading { angle, speed: speed.unwrap_or(1.0) },
            _ => StatedMotion::None,
        };
        Ok(Some(State { position, motion }))
    }

    /// In a trace of ours, half a pair is a fault of whatever wrote it. TRex's gaps are infinite.
    fn is_absent(&self, table: &TableReader, pair: &[Column; 2]) -> bool {
        let mut cells = pair.iter().map(|column| table.text(column));
        if self.columns.is_own {
            cells.all(is_gap)
        } else {
            cells.any(|cell| is_gap(cell) || cell.eq_ignore_ascii_case("inf"))
        }
    }

    fn check_twins(&self, table: &TableReader) -> Result<(), InputError> {
        let differ = |(_, [a, b]): &&(Role, [Column; 2])| {
            let [a, b] = [a, b].map(|column| table.text(column));
            a != b && parse_number(a).is_none_or(|a| Some(a) != parse_number(b))
        };
        let Some((role, [a, b])) = self.columns.twins.iter().find(differ) else { return Ok(()) };
        let (key, line) = (role.key(), table.line());
        let problem = if a.name == b.name {
            format!(
                "there are two columns called {}, which differ on line {line}; choose one, as in --columns {key}={}",
                a.name,
                a.index + 1
            )
        } else {
            format!(
                "{key} could be `{0}` or `{1}`, which differ on line {line}; choose one, as in --columns {key}={0}",
                a.name, b.name
            )
        };
        Err(self.source.error_at(self.header.line, problem))
    }
}

/// Data frames and spreadsheets write 3 as 3.0. An id may be too long for a float.
fn whole(text: &str) -> Option<u64> {
    let is_whole = |it: &f64| (0.0..u64::MAX as f64).contains(it) && it.fract() == 0.0;
    text.parse().ok().or_else(|| text.parse().ok().filter(is_whole).map(|it: f64| it as u64))
}

pub fn read_real(table: &mut TableReader, column: &Column) -> Result<f32, InputError> {
    table.number(column, REAL, |text| text.parse::<f32>().ok().filter(|it| it.abs() <= MAX_VALUE))
}
