//! The first pass: what must be known of a whole file before any frame of it can be given.

use std::f32::consts::TAU;

use glam::{DVec2, Vec2};

use super::Scope;
use super::agents::{Agents, Id};
use super::rows::{Identity, State, StatedMotion, TrackTable};
use crate::input::{InputError, Remark};
use crate::numbers::{counted, grouped};
use crate::scenes::steering::MAX_VEHICLES;

const MAX_AGENTS: usize = 50_000_000;

/// Where an agent was, and when. The stamp is infinite if it never was.
#[derive(Clone, Copy)]
pub struct Fix {
    pub stamp: f64,
    pub position: DVec2,
}

/// An agent's two earliest fixes, each with the speed that the file gives it, or 0.
struct Opening([(Fix, f32); 2]);

impl Opening {
    const EMPTY: Self = Self([(Fix { stamp: f64::INFINITY, position: DVec2::ZERO }, 0.0); 2]);

    fn add(&mut self, new: (Fix, f32)) {
        if new.0.stamp < self.0[0].0.stamp {
            self.0 = [new, self.0[0]];
        } else if new.0.stamp < self.0[1].0.stamp && new.0.stamp != self.0[0].0.stamp {
            self.0[1] = new;
        }
    }

    /// How long the file's speed would take over the first move, for each step of the stamp.
    fn pace(&self) -> Option<f64> {
        let [(first, speed), (second, next_speed)] = self.0;
        let moved = first.position.distance(second.position) / (second.stamp - first.stamp);
        Some(moved / f64::from(speed.max(next_speed))).filter(|it| it.is_normal())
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
    pub are_stamps_whole: bool,
    /// The earliest and the latest stamp with their times, in a file that has both.
    pub times: Option<[(f64, f64); 2]>,
    /// The median of [`Opening::pace`]. It is 1 if the file's velocities are moves in a frame.
    pub pace: Option<f64>,
    /// Whether some row has no velocity, and some agent has the two positions that would give one.
    pub needs_moves: bool,
    gaps: u64,
    /// How many agents have only one position, and no velocity.
    seen_once: usize,
    widest_heading: f32,
}

impl Survey {
    pub fn of(table: &TrackTable, scope: Scope) -> Result<Self, InputError> {
        let mut survey = Self {
            agents: Agents::default(),
            second_fixes: Vec::new(),
            is_in_order: true,
            first_stamp: f64::INFINITY,
            first_count: 0,
            sightings: 0,
            bounds: [DVec2::MAX, DVec2::MIN],
            are_stamps_whole: true,
            times: None,
            pace: None,
            needs_moves: false,
            gaps: 0,
            seen_once: 0,
            widest_heading: 0.0,
        };
        // A start from a trace of ours needs nothing of the later ticks, which may be cut off.
        let skips_later = scope == Scope::FirstFrame && table.columns.is_own;
        let (mut openings, mut last, mut lacks_velocity) = (Vec::new(), f64::NEG_INFINITY, false);
        let mut places = PlaceCounts::default();
        table.for_each(f64::INFINITY, |entry, reader, until| {
            survey.is_in_order &= std::mem::replace(&mut last, entry.stamp) <= entry.stamp;
            survey.note_time(entry.stamp, entry.time);
            places.add(entry.id);
            let Some(state) = entry.state else {
                survey.gaps += 1;
                return Ok(());
            };
            survey.note_state(entry.stamp, state);
            if skips_later {
                *until = survey.first_stamp;
            }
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
            openings[agent].add((fix, velocity.map_or(0.0, Vec2::length)));
            Ok(())
        })?;

        if openings.is_empty() {
            return Err(table.source.error("no row has a position"));
        }
        let seen_once = openings.iter().filter(|it| it.0[1].0.stamp.is_infinite()).count();
        survey.needs_moves = lacks_velocity && seen_once < openings.len();
        survey.seen_once = if table.columns.has_velocity() { 0 } else { seen_once };
        let goes_by_place = matches!(table.identity, Identity::PlaceInFrame { .. });
        if goes_by_place && !table.columns.has_velocity() && !places.are_even() {
            return Err(table.source.error(
                "no column of ids is known, and the frames have different numbers of rows, so no agent can be followed; name it with --columns id=NAME",
            ));
        }
        let mut paces = Vec::from_iter(openings.iter().filter_map(Opening::pace));
        paces.sort_unstable_by(f64::total_cmp);
        survey.pace = paces.get(paces.len() / 2).copied();
        drop(paces);
        let order = survey.agents.sort();
        survey.second_fixes = order.iter().map(|&old| openings[old as usize].0[1].0).collect();
        Ok(survey)
    }

    fn note_time(&mut self, stamp: f64, time: Option<f64>) {
        self.are_stamps_whole &= stamp >= 0.0 && stamp.fract() == 0.0;
        let Some(new) = time.map(|time| (stamp, time)) else { return };
        let [first, last] = self.times.get_or_insert([new; 2]);
        (*first, *last) =
            (if new < *first { new } else { *first }, if new > *last { new } else { *last });
    }

    fn note_state(&mut self, stamp: f64, State { position, motion }: State) {
        if stamp < self.first_stamp {
            (self.first_stamp, self.first_count) = (stamp, 0);
        }
        self.first_count += usize::from(stamp == self.first_stamp);
        self.sightings += 1;
        self.bounds = [self.bounds[0].min(position), self.bounds[1].max(position)];
        if let StatedMotion::Heading { angle, .. } = motion {
            self.widest_heading = self.widest_heading.max(angle.abs());
        }
    }

    pub fn compass(&self, TrackTable { header, columns, .. }: &TrackTable) -> Compass {
        let unit = columns.heading.as_ref().map_or("", |it| &header.names[it.index].unit);
        match unit {
            _ if header.names.iter().any(|name| name.exact == "xcor") => Compass::NetLogo,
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
        gaps.into_iter().chain(seen_once).collect()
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
    NetLogo,
}

impl Compass {
    pub fn direction(self, angle: f32) -> Vec2 {
        let radians = match self {
            Self::Radians => angle,
            Self::Degrees => angle.to_radians(),
            Self::NetLogo => (90.0 - angle).to_radians(),
        };
        let (sin, cos) = libm::sincosf(radians);
        Vec2::new(cos, sin)
    }

    fn name(self) -> &'static str {
        match self {
            Self::Radians => "radians from x toward y",
            Self::Degrees => "degrees from x toward y",
            Self::NetLogo => "degrees clockwise from north",
        }
    }
}

/// For ids that are places in a frame: whether every frame has as many rows.
#[derive(Default)]
struct PlaceCounts {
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

    fn are_even(&self) -> bool {
        self.frames.saturating_mul(self.widest) == self.rows
    }
}
