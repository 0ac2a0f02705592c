//! A file of tracks in memory, fitted to a stage, for the window to play.

use std::ops::Range;

use glam::{DVec2, Vec2};

use super::MeasuredFrame;
use crate::lab::tracks::Tracks;
use crate::model::frame::Boid;
use crate::scenes::Measure;
use crate::text::input::InputError;
use crate::text::numbers::grouped;

const MAX_SIGHTINGS: usize = 20_000_000;
const MAX_FRAMES: usize = 1_000_000;
/// The longer side of the tracks on the stage, which has the origin in its middle.
pub const SIDE: f32 = 1000.0;

pub struct Recording {
    /// Of its file.
    name: String,
    /// The point of the file that is in the middle of the stage.
    pub centre: DVec2,
    /// Units of the stage to one of the file's.
    pub scale: f64,
    /// What the positions span, on the stage.
    pub size: Vec2,
    pub frames: Vec<RecordedFrame>,
    /// Each with its agent's number. Those of a frame are in that order.
    sightings: Vec<(u32, Boid)>,
    /// By agent. One that stops keeps its last.
    headings: Vec<Vec2>,
}

pub struct RecordedFrame {
    pub tick: u64,
    pub seconds: f64,
    pub measures: Box<[Option<Measure>]>,
    sightings: Range<usize>,
}

impl Recording {
    pub fn new(tracks: &Tracks) -> Self {
        let [low, high] = tracks.bounds();
        let span = Some((high - low).max_element()).filter(|&span| span > 1e-12);
        let scale = f64::from(SIDE) / span.unwrap_or(1.0);
        let (frames, sightings, headings) = Default::default();
        let (name, size) = (tracks.source().name.clone(), ((high - low) * scale).as_vec2());
        Self { name, centre: low.midpoint(high), scale, size, frames, sightings, headings }
    }

    pub fn add(
        &mut self,
        &MeasuredFrame { ref frame, measures }: &MeasuredFrame,
    ) -> Result<(), InputError> {
        let sightings = self.sightings.len()..self.sightings.len() + frame.sightings.len();
        if sightings.end > MAX_SIGHTINGS || self.frames.len() == MAX_FRAMES {
            let [rows, frames] = [MAX_SIGHTINGS, MAX_FRAMES].map(|it| grouped(it as u64));
            let problem =
                format!("--show and --png hold at most {rows} positions, in {frames} frames");
            return Err(InputError::at(&self.name, problem));
        }
        for it in frame.sightings {
            let (agent, velocity) = (it.agent as usize, it.velocity().unwrap_or_default());
            self.headings.resize(self.headings.len().max(agent + 1), Vec2::X);
            self.headings[agent] = velocity.normalize_or(self.headings[agent]);
            let position = ((it.position - self.centre) * self.scale).as_vec2();
            let boid = Boid {
                position,
                velocity: velocity * self.scale as f32,
                heading: self.headings[agent],
            };
            self.sightings.push((it.agent, boid));
        }
        let (tick, seconds) = (frame.tick, frame.seconds);
        self.frames.push(RecordedFrame { tick, seconds, measures: measures.into(), sightings });
        Ok(())
    }

    pub fn sightings(&self, frame: usize) -> &[(u32, Boid)] {
        &self.sightings[self.frames[frame].sightings.clone()]
    }

    pub fn find(&self, frame: usize, agent: u32) -> Option<&Boid> {
        let all = self.sightings(frame);
        all.binary_search_by_key(&agent, |it| it.0).ok().map(|index| &all[index].1)
    }

    /// The mean seconds from one frame to the next, if there are two.
    pub fn interval(&self) -> Option<f64> {
        let [first, .., last] = &self.frames[..] else { return None };
        Some((last.seconds - first.seconds) / (self.frames.len() - 1) as f64)
    }
}
