//! One pass over a table of tracks, in the order of the file.

use std::collections::HashMap;

use glam::{DVec2, DVec3, Vec2};

use super::agents::Id;
use super::columns::{Columns, Geometry};
use super::header::{Header, is_gap};
use super::options::TrackOptions;
use super::parts::Motion;
use super::plane::{LocalPlane, MAX_REACH, on_earth};
use super::synonyms::Role;
use super::time::{TimeFormat, date_problem, read_date};
use crate::model::params::truth;
use crate::text::input::InputError;
use crate::text::table::{Column, TableReader, TableSource, parse_number};

/// Far enough for any vehicle that has left an open world, and near enough for squares to be finite.
pub const MAX_VALUE: f32 = 1e9;
/// What some trackers write where they found nothing.
pub const PADDING: DVec2 = DVec2::NEG_ONE;
/// DeepLabCut's own default.
const MIN_LIKELIHOOD: f64 = 0.6;
const REAL: &str = "a number from -1e9 to 1e9";
const SUMMARIES: [&str; 6] = ["total", "totals", "grand total", "sum", "mean", "average"];
/// Rows with no ids are whole tracks, one after another, if their frames rise for this long on average.
const MIN_MEAN_RUN: u64 = 3;

pub struct TrackTable<'a> {
    pub source: TableSource<'a>,
    pub header: Header,
    pub columns: Columns,
    pub identity: Identity,
    /// Whether its times are dates or times of day, and any pattern that was given for them.
    pub has_dates: bool,
    pattern: Option<String>,
    /// What its longitudes and latitudes are put on.
    pub plane: Option<LocalPlane>,
    pub min_likelihood: f64,
    /// Whether [`PADDING`] is a gap.
    pub is_padded: bool,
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
    /// If it has one.
    pub time: Option<f64>,
    pub id: &'a Id,
    pub state: Result<State, Gap>,
}

/// Why an entry has no position.
#[derive(Clone, Copy)]
pub enum Gap {
    Absent,
    Unlikely,
}

#[derive(Clone, Copy)]
pub struct State {
    pub position: DVec2,
    pub z: Option<f64>,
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
        options: &TrackOptions,
    ) -> Result<Self, InputError> {
        let pattern = match &options.time_format {
            Some(TimeFormat::Pattern(pattern)) => Some(pattern.clone()),
            _ => None,
        };
        let mut table = Self {
            source,
            header,
            columns,
            identity: Identity::Named,
            has_dates: pattern.is_some(),
            pattern,
            plane: None,
            min_likelihood: options.min_likelihood.unwrap_or(MIN_LIKELIHOOD),
            is_padded: false,
        };
        table.has_dates |= table.begins_with_date()?;
        if table.columns.id.is_none() && !table.columns.is_wide() {
            table.identity = table.identity_from_order()?;
        }
        if matches!(table.columns.geometry, Geometry::Degrees) {
            table.plane = Some(table.local_plane()?);
        }
        Ok(table)
    }

    pub fn has_frames(&self) -> bool {
        self.columns.frame.is_some() || self.columns.time.is_some() || self.columns.row_is_frame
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
            let time = self.columns.time.as_ref().and_then(|column| match self.columns.frame {
                // The frames may do without it.
                Some(_) if self.has_dates => self.date(&table, column).ok(),
                Some(_) => parse_number(table.text(column)).filter(|it| it.is_finite()),
                None => Some(stamp),
            });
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
                    Err(Gap::Absent)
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

    fn begins_with_date(&self) -> Result<bool, InputError> {
        let Some(column) = &self.columns.time else { return Ok(false) };
        let mut table = TableReader::new(&self.source, &self.header.format)?;
        let is_date = |text: &str| !is_gap(text) && parse_number(text).is_none();
        Ok(table.next_row()? && is_date(table.text(column)))
    }

    /// It is in the middle of the tracks, so that the order of the rows makes no difference.
    fn local_plane(&self) -> Result<LocalPlane, InputError> {
        let mut bounds = None;
        self.for_each(f64::INFINITY, |entry, reader, _| {
            let Ok(State { position, .. }) = entry.state else { return Ok(()) };
            if position.x.abs() > 360.0 || position.y.abs() > 90.0 {
                return Err(reader.error("this is no longitude and latitude in degrees; correct it, or if they are lengths, call their columns x and y"));
            }
            let point = on_earth(position);
            let [low, high] = bounds.unwrap_or([point; 2]);
            bounds = Some([low.min(point), high.max(point)]);
            Ok(())
        })?;
        LocalPlane::within(bounds.unwrap_or([DVec3::ZERO; 2])).ok_or_else(|| {
            self.source.error(format!(
                "the tracks span over {} km, which no plane holds; remove any stray fixes, such as those at 0, 0, or measure a part",
                MAX_REACH / 500.0
            ))
        })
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
            (None, Some(time)) if self.has_dates => self.date(table, time),
            // Adding 0 turns −0 into 0.
            (None, Some(time)) => table.number(time, "a number", |text| {
                text.parse::<f64>().ok().filter(|it| it.abs() < u64::MAX as f64).map(|it| it + 0.0)
            }),
            (None, None) => Ok(if self.columns.row_is_frame { row as f64 } else { 0.0 }),
        }
    }

    fn date(&self, table: &TableReader, time: &Column) -> Result<f64, InputError> {
        let (time, pattern) = (table.text(time), self.pattern.as_deref());
        let day = self.columns.date.as_ref().map(|it| table.text(it));
        let joined = day.filter(|it| !time.contains(it)).map(|day| format!("{day} {time}"));
        let text = joined.as_deref().unwrap_or(time);
        read_date(text, pattern).ok_or_else(|| table.error(date_problem(text, pattern)))
    }

    /// `None` for a detection that is on no track.
    fn id(&self, table: &mut TableReader, column: &Column) -> Result<Option<Id>, InputError> {
        let text = table.text(column);
        if let Ok(number) = text.parse() {
            return Ok(Some(Id::Number(number)));
        }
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

    fn state(
        &self,
        table: &mut TableReader,
        motion: &Motion,
    ) -> Result<Result<State, Gap>, InputError> {
        if self.has_frames() && self.is_absent(table, &motion.position) {
            return Ok(Err(Gap::Absent));
        }
        let [likelihood, z] = [&motion.likelihood, &motion.z]
            .map(|it| parse_number(table.text(it.as_ref()?)).filter(|it| it.is_finite()));
        if likelihood.is_some_and(|it| it < self.min_likelihood) {
            return Ok(Err(Gap::Unlikely));
        }
        let point = self.point(table, &motion.position)?;
        let position = match &self.columns.geometry {
            _ if self.is_padded && point == PADDING => return Ok(Err(Gap::Absent)),
            Geometry::Points => point,
            Geometry::BoxSize(size) => point + self.point(table, size)? * 0.5,
            Geometry::BoxCorner(corner) => point.midpoint(self.point(table, corner)?),
            Geometry::Degrees => self.plane.map_or(point, |it| it.project(point)),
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
        Ok(Ok(State { position, z, motion }))
    }

    fn point(&self, table: &mut TableReader, [x, y]: &[Column; 2]) -> Result<DVec2, InputError> {
        if self.columns.is_own {
            return Ok(DVec2::new(read_real(table, x)?.into(), read_real(table, y)?.into()));
        }
        // Map coordinates need the digits, until they have been subtracted.
        let precise =
            |text: &str| text.parse::<f64>().ok().filter(|it| it.abs() <= MAX_VALUE.into());
        Ok(DVec2::new(table.number(x, REAL, precise)?, table.number(y, REAL, precise)?))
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
