//! Plays a recording in the window, with its measures and a timeline.

use std::path::Path;

use glam::Vec2;

use super::recording::{RecordedFrame, Recording, SIDE};
use super::{Series, names};
use crate::lab::scenario::Scenario;
use crate::lab::sim::{
    Command, Input, InputEffect, PanelData, PanelKind, Playable, Plot, SeekTarget, Status,
};
use crate::model::frame::palette::{EDGE, FLOOR, MUTED_TEXT};
use crate::model::frame::{
    Anchor, Caption, Frame, Line, Overlays, Rect, Shape, Stroke, TailSegment,
};
use crate::text::numbers::grouped;

/// Round the tracks, on the stage.
const MARGIN: f32 = SIDE * 0.06;
const MAX_LENGTH: f32 = SIDE / 36.0;
const TAIL_FRAMES: usize = 20;
/// The shortest and the longest time that a frame is shown for, in seconds.
const INTERVALS: [f64; 2] = [0.001, 1.0];

pub struct TrackPlayer {
    recording: Recording,
    title: String,
    /// What the tracks were measured by.
    scenario: Scenario,
    plots: Vec<Plot>,
    boid_length: f32,
    /// The index of the frame that is shown.
    index: usize,
}

impl TrackPlayer {
    pub fn new(recording: Recording, series: &Series, scenario: Scenario) -> Self {
        let plot = |(measure, name)| {
            let points = series.bins.iter().map(|bin| [bin.tick as f64, bin.mean(measure)]);
            Plot { name, points: points.collect(), latest: None, is_complete: true }
        };
        let most = (0..recording.frames.len()).map(|it| recording.sightings(it).len()).max();
        let room = (recording.size + MARGIN).element_product() / most.unwrap_or(1) as f32;
        let title = Path::new(&series.name).file_name().unwrap_or_default().to_string_lossy();
        Self {
            title: crate::text::names::cut(&title, 40),
            scenario,
            plots: names()
                .into_iter()
                .enumerate()
                .filter(|it| series.has(it.0))
                .map(plot)
                .collect(),
            boid_length: (room.sqrt() * 0.35).min(MAX_LENGTH),
            index: 0,
            recording,
        }
    }

    fn now(&self) -> &RecordedFrame {
        &self.recording.frames[self.index]
    }

    /// The real time that a frame is shown for. A time-lapse or a fast camera is brought into range.
    fn interval(&self) -> f64 {
        self.recording.interval().unwrap_or(1.0).clamp(INTERVALS[0], INTERVALS[1])
    }

    fn seek(&mut self, target: SeekTarget) {
        let frames = &self.recording.frames;
        let index = match target {
            SeekTarget::To(tick) => frames.partition_point(|it| it.tick <= tick) as i128 - 1,
            _ => target.resolve(self.index as u64, self.interval()),
        };
        self.index = index.clamp(0, frames.len() as i128 - 1) as usize;
    }

    /// The floor, ruled at round numbers of the file's own units.
    fn draw_floor(&self, frame: &mut Frame, overlays: Overlays) {
        let Recording { centre, scale, size, .. } = self.recording;
        let size = (size + 2.0 * MARGIN).max(Vec2::splat(SIDE / 4.0));
        frame.stage = Rect::around(Vec2::ZERO, size + MARGIN);
        frame
            .floor
            .shapes
            .push(Shape::rectangle(Vec2::ZERO, size).painted(FLOOR, Stroke::solid(EDGE, 1.5)));
        let wanted = f64::from(SIDE) / scale / 10.0;
        let power = 10_f64.powf(wanted.log10().floor());
        let step = [1.0, 2.0, 5.0]
            .map(|it| it * power)
            .into_iter()
            .find(|&it| it >= wanted)
            .unwrap_or(10.0 * power);
        let decimals = (-step.log10().floor()).max(0.0) as usize;
        for (axis, along) in [(0, Vec2::Y), (1, Vec2::X)] {
            let half = f64::from(size[axis]) * 0.47 / scale;
            let first = ((centre[axis] - half) / step).ceil();
            let values = (0..20).map(|rule| (first + f64::from(rule)) * step + 0.0);
            for value in values.take_while(|&value| value <= centre[axis] + half) {
                let middle = (Vec2::ONE - along) * ((value - centre[axis]) * scale) as f32;
                let [from, to] = [-0.5, 0.5].map(|end| Anchor::from(middle + along * size * end));
                frame.floor.lines.push(Line {
                    from,
                    to,
                    stroke: Stroke::solid(EDGE.faded(0.3), 1.0),
                });
                if overlays.are_shown() {
                    frame.floor_label(&format!("{value:.decimals$}"), from, along, MUTED_TEXT);
                }
            }
        }
    }

    /// `pace` turns the file's velocities into those on the screen.
    fn draw_tail(&self, agent: u32, pace: f32, frame: &mut Frame) {
        let ages = 0..=TAIL_FRAMES.min(self.index);
        let path =
            Vec::from_iter(ages.map_while(|age| self.recording.find(self.index - age, agent)));
        for (age, pair) in path.array_windows::<2>().enumerate() {
            let ends = pair.map(|it| it.position);
            let strengths = [age, age + 1].map(|it| 1.0 - it as f32 / TAIL_FRAMES as f32);
            // Anything longer is a jump across a seam, or two agents that a tracker has swapped.
            if ends[0] != ends[1] && ends[0].distance(ends[1]) < SIDE / 5.0 {
                frame.tails.push(TailSegment {
                    ends,
                    velocities: pair.map(|it| it.velocity * pace),
                    strengths,
                });
            }
        }
    }
}

impl Playable for TrackPlayer {
    fn step(&mut self) {
        self.seek(SeekTarget::Ticks(1));
    }

    fn is_finished(&self) -> bool {
        self.index + 1 == self.recording.frames.len()
    }

    fn handle(&mut self, input: Input) -> InputEffect {
        match input {
            Input::Command(Command::Seek(target)) => self.seek(target),
            Input::Command(Command::Restart) => {
                self.index = 0;
                return InputEffect::Restarted;
            }
            _ => {}
        }
        InputEffect::None
    }

    fn draw(&self, frame: &mut Frame, overlays: Overlays) {
        self.draw_floor(frame, overlays);
        let sightings = self.recording.sightings(self.index);
        // Motion is drawn from the frame before, and the first has none.
        let interval = self.recording.interval().filter(|_| self.index > 0);
        let pace = (interval.unwrap_or(0.0) / self.interval()) as f32;
        (frame.boid_length, frame.tail_width) =
            (self.boid_length, self.boid_length * TailSegment::WIDTH);
        for &(agent, mut boid) in sightings {
            boid.velocity *= pace;
            frame.boids.push(boid);
            if sightings.len() <= TailSegment::MAX_CROWD {
                self.draw_tail(agent, pace, frame);
            }
        }
        frame.caption = Caption {
            title: self.title.clone(),
            about: "The tracks of this file, in its own units, with y up. The colour shows the heading.".into(),
            figures: vec![("Agents", grouped(sightings.len() as u64))],
            tip: Some(if self.is_finished() { "That is the end. R plays it again." } else { "Space pauses. Comma and full stop go a frame at a time." }),
            ..Caption::default()
        };
    }

    fn status(&self) -> Status {
        let status = Status::of(&self.scenario, self.now().tick);
        Status {
            has_menu: false,
            has_lab: false,
            controls: &[],
            seed: None,
            tick_seconds: self.interval(),
            ..status
        }
    }

    fn lab(&self) -> Option<PanelData> {
        let (first, last) = (self.recording.frames.first()?, self.recording.frames.last()?);
        let tick_seconds = (last.seconds - first.seconds) / (last.tick - first.tick).max(1) as f64;
        let plots = self.plots.iter().zip(self.now().measures.iter().flatten());
        Some(PanelData {
            kind: PanelKind::Tracks { first_tick: first.tick, tick_seconds },
            end: last.tick,
            plots: plots.map(|(plot, &now)| Plot { latest: Some(now), ..plot.clone() }).collect(),
            ..PanelData::of_comparison(&self.scenario)
        })
    }
}
