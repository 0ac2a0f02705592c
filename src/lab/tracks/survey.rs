//! The first pass: what must be known of a whole file before any frame of it can be given.

use std::f32::consts::TAU;

use glam::{DVec2, Vec2};

use super::Scope;
use super::agents::{Agents, Id};
use super::rows::{Gap, PADDING, State, StatedMotion, TrackTable};
use super::sample::{Fix, Sample};
use crate::scenes::steering::MAX_VEHICLES;
use crate::text::input::{InputError, Remark};
use crate::text::numbers::{counted, grouped};

const MAX_AGENTS: usize = 50_000_000;

/// An agent's two earliest fixes.
struct Opening([Fix; 2]);

impl Opening {
    const EMPTY: Self = Self([Fix { stamp: f64::INFINITY, position: DVec2::ZERO }; 2]);

    fn add(&mut self, new: Fix) {
        if new.stamp < self.0[0].stamp {
            self.0 = [new, self.0[0]];
        } else if new.stamp < self.0[1].stamp && new.stamp != self.0[0].stamp {
            self.0[1] = new;
        }
    }
}

/// The times of a file against its stamps, which are its frames if it numbers those.
pub struct FrameTimes {
    /// The earliest and the latest frame, each with its time.
    pub ends: [(f64, f64); 2],
    /// The first line whose time is against the order of the frames.
    pub runs_back_at: Option<usize>,
    /// The most time to a frame from one row to the next, and its line.
    pub longest: (f64, usize),
    last: (f64, f64),
}

impl FrameTimes {
    fn new(first: (f64, f64)) -> Self {
        Self { ends: [first; 2], runs_back_at: None, longest: (0.0, 0), last: first }
    }

    fn add(&mut self, new: (f64, f64), line: usize) {
        let (frames, time) = (new.0 - self.last.0, new.1 - self.last.1);
        let interval = if frames == 0.0 { time.abs() } else { time / frames };
        if interval < 0.0 {
            self.runs_back_at.get_or_insert(line);
        } else if interval > self.longest.0 {
            self.longest = (interval, line);
        }
        let [first, last] = self.ends;
        self.ends = [if new < first { new } else { first }, if new > last { new } else { last }];
        self.last = new;
    }
}

pub struct Survey {
    pub agents: Agents,
    /// By agent. The move to it gives the velocity in the agent's first frame.
    pub second_fixes: Vec<Fix>,
    pub is_in_order: bool,
    /// The earliest stamp that has an agent, and how many it has.
    pub first_stamp: f64,
    pub first_count: usize,
    pub sightings: u64,
    pub bounds: [DVec2; 2],
    /// The least and the greatest z.
    pub heights: [f64; 2],
    pub are_times_whole: bool,
    pub times: Option<FrameTimes>,
    pub sample: Sample,
    pub places: PlaceCounts,
    /// How many positions are [`PADDING`], and whether any other is negative.
    padded: u64,
    has_negative: bool,
    /// Whether some row has no velocity, and some agent has the two positions that would give one.
    pub needs_moves: bool,
    gaps: u64,
    unlikely: u64,
    /// How many agents have only one position, and no velocity.
    seen_once: usize,
    widest_heading: f32,
}

impl Survey {
    pub fn of(table: &TrackTable, scope: Scope) -> Result<Self, InputError> {
        let columns = &table.columns;
        if scope == Scope::Whole || !columns.is_own || columns.motions[0].z.is_some() {
            return Self::of_frames(table, None);
        }
        // A start from a trace of ours needs its second tick only to check its velocities, and the
        // trace may be cut off.
        Self::of_frames(table, Some(2)).or_else(|_| Self::of_frames(table, Some(1)))
    }

    /// Of only the earliest `count` frames, if that is given.
    fn of_frames(table: &TrackTable, count: Option<usize>) -> Result<Self, InputError> {
        let mut earliest = Opening::EMPTY;
        let mut survey = Self {
            agents: Agents::default(),
            second_fixes: Vec::new(),
            is_in_order: true,
            first_stamp: f64::INFINITY,
            first_count: 0,
            sightings: 0,
            bounds: [DVec2::MAX, DVec2::MIN],
            heights: [f64::MAX, f64::MIN],
            are_times_whole: true,
            times: None,
            sample: Sample::default(),
            places: PlaceCounts::default(),
            padded: 0,
            has_negative: false,
            unlikely: 0,
            needs_moves: false,
            gaps: 0,
            seen_once: 0,
            widest_heading: 0.0,
        };
        let (mut openings, mut last, mut lacks_velocity) = (Vec::new(), f64::NEG_INFINITY, false);
        table.for_each(f64::INFINITY, |entry, reader, until| {
            survey.is_in_order &= std::mem::replace(&mut last, entry.stamp) <= entry.stamp;
            survey.note_time(entry.stamp, entry.time, reader.line());
            survey.places.add(entry.id);
            let Ok(state) = entry.state else {
                let is_unlikely = matches!(entry.state, Err(Gap::Unlikely));
                *if is_unlikely { &mut survey.unlikely } else { &mut survey.gaps } += 1;
                return Ok(());
            };
            survey.note_state(entry.stamp, state);
            let agent = survey.agents.get_or_add(entry.id) as usize;
            if agent == MAX_AGENTS {
                return Err(reader
                    .error(format!("there may be at most {} ids", grouped(MAX_AGENTS as u64))));
            } else if survey.first_count > MAX_VEHICLES as usize {
                return Err(reader.error(too_many()));
            } else if agent == openings.len() {
                openings.push(Opening::EMPTY);
            }
            let velocity = match state.motion {
                StatedMotion::Velocity(velocity) => Some(velocity),
                _ => None,
            };
            lacks_velocity |= velocity.is_none();
            let fix = Fix { stamp: entry.stamp, position: state.position };
            openings[agent].add(fix);
            if let Some(count) = count {
                earliest.add(fix);
                *until = earliest.0[count - 1].stamp;
            }
            let speed = velocity.map_or(0.0, Vec2::length);
            survey.sample.add(agent, fix, state.z, speed, reader.line());
            Ok(())
        })?;

        if openings.is_empty() {
            let advice =
                format!(" with a likelihood of {}; lower --min-likelihood", table.min_likelihood);
            let advice = if survey.unlikely > 0 { &advice } else { "" };
            return Err(table.source.error(format!("no row has a position{advice}")));
        }
        let seen_once = openings.iter().filter(|it| it.0[1].stamp.is_infinite()).count();
        survey.needs_moves = lacks_velocity && seen_once < openings.len();
        survey.seen_once = if table.columns.has_velocity() { 0 } else { seen_once };
        let order = survey.agents.sort();
        survey.second_fixes = order.iter().map(|&old| openings[old as usize].0[1]).collect();
        Ok(survey)
    }

    /// Whether [`PADDING`] stands for no position here: a picture has no negative pixels.
    pub fn is_padded(&self) -> bool {
        self.padded > 0 && !self.has_negative && self.bounds[1].min_element() > 10.0
    }

    fn note_time(&mut self, stamp: f64, time: Option<f64>, line: usize) {
        let Some(time) = time else { return };
        self.are_times_whole &= time.fract() == 0.0;
        self.times.get_or_insert_with(|| FrameTimes::new((stamp, time))).add((stamp, time), line);
    }

    fn note_state(&mut self, stamp: f64, State { position, z, motion }: State) {
        if stamp < self.first_stamp {
            (self.first_stamp, self.first_count) = (stamp, 0);
        }
        self.first_count += usize::from(stamp == self.first_stamp);
        self.sightings += 1;
        self.bounds = [self.bounds[0].min(position), self.bounds[1].max(position)];
        self.padded += u64::from(position == PADDING);
        self.has_negative |= position != PADDING && position.min_element() < 0.0;
        if let Some(z) = z {
            self.heights = [self.heights[0].min(z), self.heights[1].max(z)];
        }
        if let StatedMotion::Heading { angle, .. } = motion {
            self.widest_heading = self.widest_heading.max(angle.abs());
        }
    }

    pub fn compass(&self, TrackTable { header, columns, plane, .. }: &TrackTable) -> Compass {
        let unit = columns.heading.as_ref().map_or("", |it| &header.names[it.index].unit);
        match unit {
            _ if plane.is_some() || header.names.iter().any(|it| it.exact == "xcor") => {
                Compass::FromNorth
            }
            "deg" | "degrees" | "°" => Compass::Degrees,
            "rad" | "radians" => Compass::Radians,
            _ if self.widest_heading > TAU + 0.01 => Compass::Degrees,
            _ => Compass::Radians,
        }
    }

    pub fn remarks(&self, table: &TrackTable) -> Vec<Remark> {
        let gaps = (self.gaps > 0).then(|| {
            Remark::Note(format!(
                "left out {}, with no position or no track",
                counted(self.gaps, "gap")
            ))
        });
        let unlikely = (self.unlikely > 0).then(|| {
            Remark::Note(format!(
                "left out {} with a likelihood under {}; --min-likelihood changes that",
                counted(self.unlikely, "position"),
                table.min_likelihood
            ))
        });
        let once =
            format!("only one position is given for {}", counted(self.seen_once as u64, "agent"));
        let compass = self.compass(table).name();
        let seen_once = (self.seen_once > 0).then(|| match (&table.columns.heading, &table.columns.speed) {
            (None, _) => Remark::Note(format!("{once}, so no velocity")),
            (Some(_), Some(_)) => Remark::Note(format!("{once}, so the heading is used, in {compass}")),
            (Some(_), None) => Remark::Warning(format!(
                "{once}, so the heading is used, in {compass}; the file has no speed, so a start takes max_speed, and a measure 1"
            )),
        });
        gaps.into_iter().chain(unlikely).chain(seen_once).collect()
    }
}

pub fn too_many() -> String {
    format!("a tick may have at most {} vehicles", grouped(MAX_VEHICLES))
}

/// How a file gives headings.
#[derive(Clone, Copy)]
pub enum Compass {
    Radians,
    Degrees,
    /// As NetLogo and GPS do.
    FromNorth,
}

impl Compass {
    pub fn direction(self, angle: f32) -> Vec2 {
        let radians = match self {
            Self::Radians => angle,
            Self::Degrees => angle.to_radians(),
            Self::FromNorth => (90.0 - angle).to_radians(),
        };
        let (sin, cos) = libm::sincosf(radians);
        Vec2::new(cos, sin)
    }

    fn name(self) -> &'static str {
        match self {
            Self::Radians => "radians from x toward y",
            Self::Degrees => "degrees from x toward y",
            Self::FromNorth => "degrees clockwise from north",
        }
    }
}

/// For ids that are places in a frame: whether every frame has as many rows.
#[derive(Default)]
pub struct PlaceCounts {
    frames: u64,
    rows: u64,
    widest: u64,
}

impl PlaceCounts {
    fn add(&mut self, id: &Id) {
        if let Id::Number(place) = *id {
            self.frames += u64::from(place == 0);
            self.rows += 1;
            self.widest = self.widest.max(place.saturating_add(1));
        }
    }

    pub fn are_even(&self) -> bool {
        self.frames.saturating_mul(self.widest) == self.rows
    }
}
