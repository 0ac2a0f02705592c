//! Traces: one CSV row for each agent on each recorded tick. Any scene's can be written. Steering's
//! can be read.

use std::fmt::Display;
use std::{io, iter};

use super::Scenario;
use crate::lab::tracks::{GROUP, Scope, TICKS, TrackFrame, TrackOptions, Tracks};
use crate::model::event::Keys;
use crate::scenes::steering::SteeringConfig;
use crate::scenes::{Placement, Scene};
use crate::text::input::{InputError, Remark, Source};
use crate::text::table::{TableSource, TableWriter};

/// Every tick up to the last has to be run. A larger number is most likely a time of day.
const MAX_TICK: u64 = 10_000_000;
/// A time may be this far from a whole tick, since it is printed with few digits.
const TICK_SLACK: f64 = 0.25;

/// The same vehicles on two or more ticks.
#[derive(Default)]
pub struct Trace {
    /// In order.
    pub ticks: Vec<TraceTick>,
    /// What the file calls each vehicle, or its index if that is not a number.
    pub ids: Vec<u64>,
    /// What the user should be told of how it was read.
    pub remarks: Vec<Remark>,
}

pub struct TraceTick {
    pub tick: u64,
    pub vehicles: Vec<Placement>,
}

impl Trace {
    /// A text that needs no options.
    pub fn parse(name: impl Display, text: &str) -> Result<Self, InputError> {
        Self::read(Source::new(name, text).into(), &Default::default(), &Default::default())
    }

    /// `config` has the world that it is to be compared in.
    pub fn read(
        source: TableSource,
        options: &TrackOptions,
        config: &SteeringConfig,
    ) -> Result<Self, InputError> {
        let tracks = Tracks::survey(source, options, Scope::Whole)?;
        tracks.require_frames()?;
        let mut trace = Self { remarks: tracks.remarks_if_foreign(), ..Self::default() };
        let mut agents = Vec::new();
        let visit = |frame: TrackFrame<()>| {
            let Some(row) = frame.sightings.first() else { return Ok(()) };
            let error = |problem| tracks.source().error_at(row.line, problem);
            let tick = tick_of(&tracks, &frame, trace.ticks.last()).map_err(error)?;
            match trace.ticks.first() {
                Some(first) => check_same(&tracks, (first.tick, &agents), (tick, &frame))?,
                None => agents.extend(frame.sightings.iter().map(|row| row.agent)),
            }
            let vehicles = frame.sightings.iter().map(|row| row.placement()).collect();
            trace.ticks.push(TraceTick { tick, vehicles });
            Ok::<_, InputError>(())
        };
        tracks.for_each_frame(tracks.setting(config), |_| Ok(()), visit)?;
        if let [TraceTick { tick, .. }] = trace.ticks[..] {
            return Err(tracks.source().error(format!(
                "it holds only one tick, tick {tick}, so nothing would be compared; at least two are needed"
            )));
        }
        trace.ids =
            (0..).zip(tracks.agent_numbers()).map(|(index, id)| id.unwrap_or(index)).collect();
        Ok(trace)
    }

    pub fn first_tick(&self) -> u64 {
        self.ticks[0].tick
    }

    pub fn last_tick(&self) -> u64 {
        self.ticks[self.ticks.len() - 1].tick
    }
}

/// A frame is a tick, unless the file or the user says how long it is.
fn tick_of(
    tracks: &Tracks,
    frame: &TrackFrame<()>,
    before: Option<&TraceTick>,
) -> Result<u64, String> {
    let exact = if tracks.states_time() { frame.seconds * TICKS } else { frame.tick as f64 };
    let tick = exact.round();
    if !(0.0..=MAX_TICK as f64).contains(&tick) {
        Err(format!(
            "tick must be at most {MAX_TICK}; it counts sixtieths of a second from the start"
        ))
    } else if (exact - tick).abs() > TICK_SLACK || before.is_some_and(|it| it.tick == tick as u64) {
        Err(format!(
            "this row is at {} s, which is between our ticks of 1/60 s; if its frames are ticks, give --fps 60",
            frame.seconds as f32
        ))
    } else {
        Ok(tick as u64)
    }
}

/// Checks that a later frame has the agents of the first.
fn check_same(
    tracks: &Tracks,
    (then, first): (u64, &[u32]),
    (now, frame): (u64, &TrackFrame<()>),
) -> Result<(), InputError> {
    let later = frame.sightings;
    if later.iter().map(|row| &row.agent).eq(first) {
        return Ok(());
    }
    let new = later.iter().find(|row| first.binary_search(&row.agent).is_err());
    let gone = first.iter().find(|it| later.binary_search_by_key(it, |row| &row.agent).is_err());
    let is_only_on = |agent, on, not| {
        format!("id {} is on tick {on}, but not on tick {not}", tracks.agent_name(agent))
    };
    let (row, problem) = match (new, gone) {
        (Some(new), _) if tracks.has_ids() => (new, is_only_on(new.agent, now, then)),
        (_, Some(&gone)) if tracks.has_ids() => (&later[0], is_only_on(gone, then, now)),
        _ => (
            &later[0],
            format!("tick {then} has {} rows, but tick {now} has {}", first.len(), later.len()),
        ),
    };
    Err(tracks
        .source()
        .error_at(row.line, format!("{problem}; every tick must have the same vehicles")))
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
