//! The second pass: the frames in order, each agent with a velocity.

use glam::DVec2;
use steerlab::Space;

use super::resample::resampled;
use super::rows::{MAX_VALUE, State, StatedMotion};
use super::sample::Fix;
use super::sighting::{MAX_UNORDERED_ROWS, Sighting};
use super::stamps::Grid;
use super::survey::{Compass, too_many};
use super::{Scope, Tracks};
use crate::scenes::steering::{MAX_VEHICLES, SteeringConfig};
use crate::text::input::InputError;
use crate::text::numbers::grouped;
use crate::text::table::TableReader;

pub struct TrackFrame<'a, Extra> {
    /// Its number, or in a file that has only times, its place among them.
    pub tick: u64,
    /// Its time, or its number over the frame rate.
    pub seconds: f64,
    /// In the order of their agents.
    pub sightings: &'a [Sighting<Extra>],
}

/// What the second pass needs to know of the world that the tracks are put in.
#[derive(Clone, Copy)]
pub struct Setting {
    /// If it wraps, a move across the seam is a short one.
    pub space: Space,
    /// For an agent that has only a heading.
    pub speed: f32,
}

impl Tracks<'_> {
    /// The world that `config` gives the agents of the first frame, at its top speed.
    pub fn setting(&self, config: &SteeringConfig) -> Setting {
        let space = config.params.space(self.survey.first_count as u64);
        Setting { space, speed: config.params.max_speed }
    }

    /// Calls `visit` with each frame in turn. `read_extra` is called on each row that is wanted.
    pub fn for_each_frame<Extra: Clone, E: From<InputError>>(
        &self,
        setting: Setting,
        mut read_extra: impl FnMut(&mut TableReader) -> Result<Extra, InputError>,
        mut visit: impl FnMut(TrackFrame<Extra>) -> Result<(), E>,
    ) -> Result<(), E> {
        let Self { table, survey, scope, .. } = self;
        let mut frames = FrameBuilder {
            tracks: self,
            setting,
            compass: survey.compass(table),
            fixes: survey.second_fixes.clone(),
            stamp: None,
            last: None,
            count: 0,
            sightings: Vec::new(),
        };
        let step = match self.clock.grid {
            Grid::Resampled { fps } => Some(self.clock.rate / fps),
            _ => None,
        };
        let is_whole = *scope == Scope::Whole || step.is_some();
        let mut held = Vec::new();
        let until = if is_whole { f64::INFINITY } else { survey.first_stamp };
        table.for_each(until, |entry, reader, _| {
            let mut sighting = None;
            if let Ok(State { position, motion, .. }) = entry.state {
                let agent = survey.agents.get(entry.id);
                let agent = agent
                    .ok_or_else(|| reader.error("the file changed while it was being read"))?;
                sighting = Some(Sighting {
                    agent,
                    position,
                    motion,
                    line: reader.line(),
                    extra: read_extra(reader)?,
                });
            }
            if !is_whole && sighting.is_none() {
                Ok(())
            } else if !is_whole || (survey.is_in_order && step.is_none()) {
                frames.add(entry.stamp, sighting, &mut visit)
            } else if held.len() == MAX_UNORDERED_ROWS {
                let most = grouped(MAX_UNORDERED_ROWS as u64);
                Err(reader
                    .error(format!(
                        "a file of over {most} rows must be in frame order, on one clock"
                    ))
                    .into())
            } else {
                held.push((entry.stamp, sighting));
                Ok(())
            }
        })?;
        if let Some(step) = step {
            held = resampled(held, step, &self.clock).map_err(|it| self.source().error(it))?;
        }
        held.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        if *scope == Scope::FirstFrame {
            held.truncate(held.partition_point(|it| it.0 == held[0].0));
        }
        held.into_iter()
            .try_for_each(|(stamp, sighting)| frames.add(stamp, sighting, &mut visit))?;
        frames.finish(&mut visit)
    }

    /// What the file calls an agent.
    pub fn agent_name(&self, agent: u32) -> String {
        self.survey.agents.name(agent)
    }
}

struct FrameBuilder<'a, Extra> {
    tracks: &'a Tracks<'a>,
    setting: Setting,
    compass: Compass,
    /// By agent: where it was last, or if it has not been seen, where it will be next.
    fixes: Vec<Fix>,
    /// Of the frame that is being filled.
    stamp: Option<f64>,
    /// The stamp and the seconds of the frame before it, and how many came before it.
    last: Option<(f64, f64)>,
    count: u64,
    sightings: Vec<Sighting<Extra>>,
}

impl<Extra> FrameBuilder<'_, Extra> {
    fn add<E: From<InputError>>(
        &mut self,
        stamp: f64,
        sighting: Option<Sighting<Extra>>,
        visit: &mut impl FnMut(TrackFrame<Extra>) -> Result<(), E>,
    ) -> Result<(), E> {
        if self.stamp != Some(stamp) {
            self.finish(visit)?;
            self.stamp = Some(stamp);
        }
        match sighting {
            Some(Sighting { line, .. }) if self.sightings.len() == MAX_VEHICLES as usize => {
                return Err(self.tracks.source().error_at(line, too_many()).into());
            }
            sighting => self.sightings.extend(sighting),
        }
        Ok(())
    }

    fn finish<E: From<InputError>>(
        &mut self,
        visit: &mut impl FnMut(TrackFrame<Extra>) -> Result<(), E>,
    ) -> Result<(), E> {
        let Some(stamp) = self.stamp else { return Ok(()) };
        let clock = &self.tracks.clock;
        let tick = if clock.counts_frames { stamp as u64 } else { self.count };
        self.sightings.sort_unstable_by_key(|it| (it.agent, it.line));
        if let Some([_, again]) = self.sightings.array_windows().find(|[a, b]| a.agent == b.agent) {
            return Err(self.repeated(again, stamp).into());
        }
        for index in 0..self.sightings.len() {
            let Sighting { agent, position, motion, .. } = self.sightings[index];
            let other = std::mem::replace(&mut self.fixes[agent as usize], Fix { stamp, position });
            let velocity = self.velocity(motion, Fix { stamp, position }, other);
            let most = DVec2::splat(MAX_VALUE.into());
            self.sightings[index].motion = velocity.map_or(StatedMotion::None, |it| {
                StatedMotion::Velocity(it.clamp(-most, most).as_vec2())
            });
        }
        let seconds = clock.seconds(stamp, self.last);
        self.last = Some((stamp, seconds));
        visit(TrackFrame { tick, seconds, sightings: &self.sightings })?;
        self.sightings.clear();
        self.count += 1;
        Ok(())
    }

    fn velocity(&self, motion: StatedMotion, fix: Fix, other: Fix) -> Option<DVec2> {
        let Tracks { clock, table, .. } = self.tracks;
        match motion {
            StatedMotion::Velocity(velocity) => Some(velocity.as_dvec2() * clock.velocity_scale()),
            _ if other.stamp.is_finite() => {
                let (space, mut moved) = (self.setting.space, fix.position - other.position);
                if space.wraps() {
                    let size = space.size().as_dvec2();
                    moved -= size * (moved / size).round();
                }
                // Adding 0 turns −0 into 0.
                Some(clock.per_second(moved, [other.stamp, fix.stamp]) + 0.0)
            }
            StatedMotion::Heading { angle, speed } => {
                let speed = if table.columns.speed.is_some() { speed } else { self.setting.speed };
                Some((self.compass.direction(angle) * speed).as_dvec2())
            }
            StatedMotion::None => None,
        }
    }

    fn repeated(&self, again: &Sighting<Extra>, stamp: f64) -> InputError {
        let (tracks, id) = (self.tracks, self.tracks.agent_name(again.agent));
        let when = if tracks.clock.counts_frames { "on tick" } else { "at time" };
        let problem = match &tracks.table.columns.id {
            _ if !tracks.table.has_frames() => format!(
                "id {id} comes twice, and no column of frames is known; name one with --columns tick=NAME, or if it is all one frame, give --columns tick=none,id=none"
            ),
            _ if id.contains('\u{fffd}') => format!(
                "id {id} comes twice {when} {stamp}; if names differ only in an accent, save the file as UTF-8"
            ),
            Some(column) => format!(
                "id {id} comes twice {when} {stamp}; if `{}` does not name the agents, give --columns id=NAME",
                column.name
            ),
            None => format!("there are two rows {when} {stamp}"),
        };
        tracks.source().error_at(again.line, problem)
    }
}
