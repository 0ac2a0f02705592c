//! What a file's stamps count, and how many make a second. That assumes a known unit, and one clock for
//! all agents that goes forward. A file that shows otherwise is refused.

use std::ops::RangeInclusive;

use super::options::TrackOptions;
use super::rows::TrackTable;
use super::survey::{FrameTimes, Survey};
use super::synonyms::Role;
use super::time::{TimeFormat, TimeUnit, UNIT_ADVICE};
use crate::text::input::InputError;
use crate::text::names;

/// The ratio of a move to the velocity that is said to cause it, if they are one thing.
pub const SAME: RangeInclusive<f64> = 0.8..=1.25;
/// The seconds from 1970 to the years 1998 to 2096.
pub const EPOCH_SECONDS: RangeInclusive<f64> = 9e8..=4e9;
/// The days of those years, as a spreadsheet, MATLAB and astronomers count them.
const SERIAL_DAYS: [RangeInclusive<f64>; 3] = [35e3..=72e3, 729e3..=766e3, 2450e3..=2487e3];
/// Whole times with no unit that are further apart than this may well be milliseconds.
const MAX_WHOLE_STEP: f64 = 10.0;
/// A frame may last this many times the mean.
const MAX_STALL: f64 = 3.0;

pub struct Stamps {
    /// Whether a stamp is the number of a frame, and not a time.
    pub counts_frames: bool,
    /// Stamps to a second, if the file or the user says.
    pub rate: Option<f64>,
    pub grid: Grid,
    /// The frame rate that the file gives, which `--fps` overrides.
    pub own_rate: Option<f64>,
}

/// What `--fps` makes of a file that has only times.
#[derive(Clone, Copy, PartialEq)]
pub enum Grid {
    None,
    /// Times are a whole number of frames apart. A frame is `step` in the file, and lasts 1 / `fps`.
    Rounded {
        step: f64,
        fps: f64,
    },
    /// Each agent has times of its own, and is interpolated to this many frames a second.
    Resampled {
        fps: f64,
    },
}

impl Stamps {
    pub fn of(
        table: &TrackTable,
        survey: &Survey,
        options: &TrackOptions,
    ) -> Result<Self, InputError> {
        let TrackTable { columns, header, .. } = table;
        if columns.frame.is_none() && columns.time.is_some() {
            return of_times(table, survey, options);
        }
        let from_times =
            survey.times.as_ref().map_or(Ok(None), |it| frame_rate(table, survey, it, options));
        // Where the rate is stated, it does not matter that the times are at fault.
        let from_times = if options.fps.or(header.rate).is_some() {
            from_times.unwrap_or(None)
        } else {
            from_times?
        };
        Ok(Self::of_frames(options.fps, from_times.or(header.rate).filter(|_| !columns.is_own)))
    }

    fn of_frames(fps: Option<f64>, own_rate: Option<f64>) -> Self {
        Self { counts_frames: true, rate: fps.or(own_rate), grid: Grid::None, own_rate }
    }
}

/// The rate that the times give, in a file that numbers its frames too.
fn frame_rate(
    table: &TrackTable,
    survey: &Survey,
    FrameTimes { ends: [first, last], runs_back_at, longest, .. }: &FrameTimes,
    options: &TrackOptions,
) -> Result<Option<f64>, InputError> {
    let interval = (last.1 - first.1) / (last.0 - first.0);
    if let Some(line) = *runs_back_at {
        let problem = "the time runs back here, against the frames; give the frame rate with --fps N, or if the times are right, go by them alone with --columns tick=none";
        return Err(table.source.error_at(line, problem));
    } else if !interval.is_normal() {
        return Ok(None);
    }
    let TimeUnit::PerSecond(unit) = unit(table, survey, first.1, Some(interval), options)? else {
        return Ok(None);
    };
    if longest.0 > interval * MAX_STALL {
        let problem = "the time leaps here, so the frames have no one rate; give that with --fps N, or go by the times alone with --columns tick=none";
        return Err(table.source.error_at(longest.1, problem));
    }
    Ok(Some(unit * (last.0 - first.0) / (last.1 - first.1)).filter(|it| (1e-9..=1e12).contains(it)))
}

/// For a file that has times and no frames.
fn of_times(
    table: &TrackTable,
    survey: &Survey,
    options: &TrackOptions,
) -> Result<Stamps, InputError> {
    let (file, sample, step) = (&table.source, &survey.sample, survey.sample.usual_step());
    let TimeUnit::PerSecond(unit) = unit(table, survey, survey.first_stamp, step, options)? else {
        return Ok(Stamps::of_frames(options.fps, table.header.rate));
    };
    if let Some(line) = sample.runs_back_at() {
        let problem = "the time runs back here; correct it, or add the date if it passes midnight, or if it is right, sort the rows by time";
        return Err(file.error_at(line, problem));
    }
    let has_own_clocks = !table.columns.is_wide() && sample.has_own_clocks();
    let (grid, own_rate) = match (options.fps, step) {
        (Some(fps), _) if has_own_clocks => (Grid::Resampled { fps }, None),
        (None, Some(step)) if has_own_clocks => {
            let rate: f32 = format!("{:.1e}", unit / step).parse().unwrap_or(1.0);
            return Err(file.error(format!(
                "each agent has times of its own, so they share no frames; --fps {rate} interpolates them to that many frames a second"
            )));
        }
        (Some(fps), Some(step)) => {
            // It may have only every nth frame.
            let frames = step / unit * fps;
            if (frames / frames.round() - 1.0).abs() <= 0.03 {
                (Grid::Rounded { step: unit / fps, fps }, None)
            } else {
                (Grid::Rounded { step, fps }, Some(unit / step))
            }
        }
        _ => (Grid::None, None),
    };
    Ok(Stamps { counts_frames: false, rate: Some(unit), grid, own_rate })
}

/// Of the times, which begin at `first` and are about `step` apart.
fn unit(
    table: &TrackTable,
    survey: &Survey,
    first: f64,
    step: Option<f64>,
    options: &TrackOptions,
) -> Result<TimeUnit, InputError> {
    const SECONDS: TimeUnit = TimeUnit::PerSecond(1.0);
    let (Some(column), Some(step)) = (&table.columns.time, step) else { return Ok(SECONDS) };
    let name = &table.header.names[column.index];
    let most = if name.key() == "time" { MAX_WHOLE_STEP } else { 1.0 };
    let agrees_with_velocities = || {
        table.columns.frame.is_none() && survey.sample.pace().is_some_and(|it| SAME.contains(&it))
    };
    let cause = match &options.time_format {
        _ if table.has_dates => return Ok(SECONDS),
        Some(TimeFormat::Unit(unit)) => return Ok(*unit),
        _ if let Some(unit) = TimeUnit::named(&name.unit) => return Ok(unit),
        _ if !name.unit.is_empty() => {
            format!("is in \"{}\", which is no known unit", names::shorten(&name.unit))
        }
        _ if EPOCH_SECONDS.contains(&first) => return Ok(SECONDS),
        _ if first > *EPOCH_SECONDS.end() => {
            let unit = ["ms", "us", "ns"][usize::from(first > 1e14) + usize::from(first > 1e17)];
            let problem = format!(
                "`{}` has no unit, and {first} is too large for seconds; if it counts from 1970, give --time-format {unit}",
                column.name
            );
            return Err(table.source.error_at(table.header.line, problem));
        }
        _ if SERIAL_DAYS.iter().any(|it| it.contains(&first)) => {
            format!("has no unit, and {first} may be a date, counted in days")
        }
        _ if name.has_role(Role::Date) => {
            "has no unit, unless it needs a pattern such as '%Y%m%d'".into()
        }
        _ if !survey.are_times_whole => return Ok(SECONDS),
        // A bare `t` of 0, 1, 2 may count frames.
        _ if options.fps.is_some() && step == 1.0 => return Ok(TimeUnit::Frames),
        _ if options.fps.is_none() && (step <= most || agrees_with_velocities()) => {
            return Ok(SECONDS);
        }
        _ => format!(
            "has no unit, and its whole numbers, {} apart, need not be seconds",
            step as f32
        ),
    };
    let problem = format!("`{}` {cause}; give {UNIT_ADVICE}", column.name);
    Err(table.source.error_at(table.header.line, problem))
}
