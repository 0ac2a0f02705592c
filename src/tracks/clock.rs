//! Works out how a file's frames and velocities relate to seconds.

use std::fmt;
use std::ops::RangeInclusive;

use super::rows::TrackTable;
use super::survey::Survey;
use crate::input::{InputError, Remark};

/// Our own, to a second.
pub const TICKS: f64 = 60.0;
/// The ratio of a move to the velocity that is said to cause it, if they are one thing.
const SAME: RangeInclusive<f64> = 0.8..=1.25;
/// Outside this, turning and noise do not explain it.
const PLAUSIBLE: RangeInclusive<f64> = 0.33..=3.0;

pub struct Clock {
    /// Whether a stamp is the number of a frame, and not a time.
    pub counts_frames: bool,
    /// Stamps to a second.
    pub rate: f64,
    source: RateSource,
    velocities: Velocities,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum RateSource {
    /// By `--fps`, by a line above the table, or by its times.
    Stated,
    /// It is a trace of ours.
    Own,
    /// The velocities take that long over the moves.
    Implied,
    /// There was none, so a frame is a tick.
    Assumed,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Velocities {
    FromPositions,
    PerSecond,
    PerFrame,
    /// There is only one frame.
    None,
}

impl Clock {
    pub fn of(
        table: &TrackTable,
        survey: &Survey,
        fps: Option<f64>,
    ) -> Result<(Self, Vec<Remark>), InputError> {
        let TrackTable { columns, header, .. } = table;
        let mut warnings = Vec::new();
        let time = columns.time.as_ref().map(|column| &header.names[column.index]);
        let per_second = match time.map_or("", |name| &name.unit) {
            "ms" | "msec" | "milliseconds" => 1000.0,
            "min" | "minutes" => 1.0 / 60.0,
            "h" | "hours" => 1.0 / 3600.0,
            _ => 1.0,
        };
        // A bare `t` of 0, 1, 2 may count frames.
        let is_unitless = time.is_some_and(|it| it.unit.is_empty() && !it.exact.starts_with("sec"));
        let counts_frames = columns.frame.is_some()
            || time.is_none_or(|it| it.unit.starts_with("frame"))
            || (fps.is_some() && is_unitless && survey.are_stamps_whole);
        let from_times =
            survey.times.map(|[first, last]| (last.0 - first.0) / (last.1 - first.1) * per_second);
        let from_times = from_times.filter(|rate| (1e-9..=1e12).contains(rate));
        let in_file = from_times.or(header.rate).filter(|_| !columns.is_own);
        let stated = if counts_frames { fps.or(in_file) } else { Some(per_second) };
        match (fps, in_file) {
            (Some(_), _) if !counts_frames => {
                warnings.push("it has times and no frame numbers, so --fps is not used".into())
            }
            (Some(fps), Some(own)) if (fps / own - 1.0).abs() > 0.01 => {
                warnings.push(format!("--fps is used in place of its own rate, {}", own as f32));
            }
            _ => {}
        }

        let pace = survey.pace.filter(|_| !columns.is_own || fps.is_some());
        let are_per_frame = counts_frames
            && pace.is_some_and(|pace| {
                SAME.contains(&pace) && stated.is_none_or(|rate| !SAME.contains(&(pace * rate)))
            });
        let velocities = match columns.has_velocity() {
            true if are_per_frame => Velocities::PerFrame,
            true => Velocities::PerSecond,
            false if survey.needs_moves => Velocities::FromPositions,
            false => Velocities::None,
        };
        let (rate, source) = match (stated, pace) {
            (Some(rate), _) => (rate, RateSource::Stated),
            _ if columns.is_own => (TICKS, RateSource::Own),
            _ if are_per_frame => {
                warnings.push("its velocities are moves in one frame, and it has no frame rate, so a frame is taken as a tick, 60 to a second; --fps N says otherwise".into());
                (TICKS, RateSource::Assumed)
            }
            (None, Some(pace)) => (1.0 / pace, RateSource::Implied),
            _ if survey.needs_moves => {
                return Err(table.source.error(
                    "it has no velocities and no frame rate, so speeds are unknown; give its frame numbers to a second with --fps N",
                ));
            }
            _ => (TICKS, RateSource::Assumed),
        };
        if let Some(ratio) =
            pace.map(|pace| pace * rate).filter(|it| !are_per_frame && !PLAUSIBLE.contains(it))
        {
            warnings.push(format!(
                "its positions change {ratio:.2} times as fast as its velocities say; check the frame rate (--fps), or take the positions' word with --columns vx=none"
            ));
        } else if columns.is_own
            && fps.is_none()
            && survey.pace.is_some_and(|it| SAME.contains(&it))
        {
            warnings.push("its velocities are taken as per second, but look like moves in one tick; --fps 60 converts them".into());
        }
        let remarks = warnings.into_iter().map(Remark::Warning).collect();
        Ok((Self { counts_frames, rate, source, velocities }, remarks))
    }

    /// What turns the file's velocities into those of a second.
    pub fn velocity_scale(&self) -> f64 {
        if self.velocities == Velocities::PerFrame { self.rate } else { 1.0 }
    }

    pub fn is_stated(&self) -> bool {
        self.source == RateSource::Stated
    }

    pub fn knows_time(&self) -> bool {
        self.source != RateSource::Assumed
    }
}

impl fmt::Display for Clock {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self.velocities {
            Velocities::FromPositions => "velocities come from the positions",
            Velocities::PerSecond => "velocities are per second",
            Velocities::PerFrame => "velocities are per frame",
            Velocities::None => "it has no velocities",
        })?;
        match self.source {
            RateSource::Stated if !self.counts_frames && self.rate == 1.0 => {
                f.write_str("; times are in seconds")
            }
            RateSource::Stated if !self.counts_frames => {
                write!(f, "; {} of its time is a second", self.rate as f32)
            }
            RateSource::Stated | RateSource::Own => {
                write!(f, "; {} frames to a second", self.rate as f32)
            }
            RateSource::Implied => {
                write!(f, ", which implies about {:.1} frames to a second", self.rate)
            }
            RateSource::Assumed => Ok(()),
        }
    }
}
