//! Works out how a file's frames and velocities relate to seconds.

use std::fmt;
use std::ops::RangeInclusive;

use glam::DVec2;

use super::options::TrackOptions;
use super::rows::TrackTable;
use super::stamps::{EPOCH_SECONDS, Grid, SAME, Stamps};
use super::survey::Survey;
use super::synonyms::Role;
use crate::text::input::{InputError, Remark};

/// Our own, to a second.
pub const TICKS: f64 = 60.0;
/// Outside this, turning and noise do not explain it.
const PLAUSIBLE: RangeInclusive<f64> = 0.33..=3.0;

pub struct Clock {
    /// Whether a stamp is the number of a frame, and not a time.
    pub counts_frames: bool,
    /// Stamps to a second.
    pub rate: f64,
    pub grid: Grid,
    /// The stamp of second 0.
    origin: f64,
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
        options: &TrackOptions,
    ) -> Result<(Self, Vec<Remark>), InputError> {
        let (TrackTable { columns, source: file, .. }, fps) = (table, options.fps);
        let mut warnings = Vec::new();
        let Stamps { counts_frames, rate: stated, grid, own_rate } =
            Stamps::of(table, survey, options)?;
        if let Some((_, own)) =
            fps.zip(own_rate).filter(|(fps, own)| (fps / own - 1.0).abs() > 0.01)
        {
            warnings.push(format!("--fps is used in place of its own rate, {}", own as f32));
        }

        let (sampled_pace, is_in_ticks) = (survey.sample.pace(), columns.is_own && fps.is_none());
        let pace = sampled_pace.filter(|_| !is_in_ticks);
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
                return Err(file.error(
                    "it has no velocities and no frame rate, so speeds are unknown; give its frame numbers to a second with --fps N",
                ));
            }
            _ => (TICKS, RateSource::Assumed),
        };
        let is_trusted = are_per_frame || options.columns.gives(Role::Vx);
        if let Some(ratio) =
            pace.map(|it| it * rate).filter(|it| !is_trusted && !PLAUSIBLE.contains(it))
        {
            let vx = columns.motions[0].velocity.as_ref().map_or(0, |[vx, _]| vx.index + 1);
            return Err(file.error(format!(
                "its positions change {ratio:.2} times as fast as its velocities say; correct the frame rate with --fps N, or give --columns vx=none to go by the positions, or --columns vx={vx} to go by the velocities"
            )));
        } else if is_in_ticks && sampled_pace.is_some_and(|it| SAME.contains(&it)) {
            return Err(file.error("its velocities are the moves in one tick, and ours are per second; give its ticks to a second, as in --fps 60"));
        }
        let is_calendar = table.has_dates || survey.first_stamp / rate >= *EPOCH_SECONDS.start();
        let origin = if is_calendar && !counts_frames { survey.first_stamp } else { 0.0 };
        let remarks = warnings.into_iter().map(Remark::Warning).collect();
        Ok((Self { counts_frames, rate, grid, origin, source, velocities }, remarks))
    }

    /// How far `moved` would go in a second, if it takes from one stamp to another.
    pub fn per_second(&self, moved: DVec2, [from, to]: [f64; 2]) -> DVec2 {
        match self.grid {
            Grid::Rounded { step, fps } => moved / (whole_frames((to - from) / step) / fps),
            _ => moved / (to - from) * self.rate,
        }
    }

    /// When a frame is. `last` is the stamp and the seconds of the one before.
    pub fn seconds(&self, stamp: f64, last: Option<(f64, f64)>) -> f64 {
        match (self.grid, last) {
            (Grid::Rounded { step, fps }, Some((last, seconds))) => {
                seconds + whole_frames((stamp - last) / step) / fps
            }
            (Grid::Rounded { step, fps }, None) => ((stamp - self.origin) / step).round() / fps,
            _ => (stamp - self.origin) / self.rate,
        }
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

/// Two times that differ are at least one frame apart.
fn whole_frames(frames: f64) -> f64 {
    frames.abs().round().max(1.0).copysign(frames)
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
            _ if let Grid::Rounded { fps, .. } = self.grid => {
                write!(f, "; times are rounded to {} frames a second", fps as f32)
            }
            _ if let Grid::Resampled { fps } = self.grid => {
                write!(f, "; agents are interpolated to {} frames a second", fps as f32)
            }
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
