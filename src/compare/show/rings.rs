//! The marks of a trace: a ring where it has a vehicle, and a trail from each ring to the next.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;

use super::words::{self, THEIRS};
use crate::compare::Tolerance;
use crate::compare::replay::Gap;
use crate::frame::palette::{BACKDROP, CORAL, EDGE, FLOOR, INK};
use crate::frame::{Colour, Frame, Line, Overlays, Place, Rect, Shape, Stroke};
use crate::scenario::{Moment, Trace};
use crate::scenes::Placement;

/// A trace may hold every tick of a great crowd. These keep the picture readable, and let all of
/// each of the original's recordings be seen.
const MOST_VEHICLES: usize = 240;
const MOST_RINGS: usize = 1700;
const MOST_STOPS: usize = 31;
const LEAST_TICKS_APART: u64 = 10;

/// A ring opens out over this many ticks as its vehicle comes, and closes after it.
const BLOOM_TICKS: f32 = 7.0;
const CLOSED_RADIUS: f32 = 3.6;
/// As a share of a vehicle's length.
const OPEN_RADIUS: f32 = 0.62;
/// Of a vehicle, as a share of the stage, so that it stands out from the rings.
const LEAST_LENGTH: f32 = 0.03;
const LEAST_STAGE: f32 = 300.0;

/// A tick of the trace that has rings.
struct Stop {
    moment: usize,
    /// For each vehicle, whether it has been beyond the tolerance since the stop before.
    missed: Vec<bool>,
    /// Where ours were, once they have got this far.
    ours: Vec<Vec2>,
}

pub struct Rings {
    trace: Arc<Trace>,
    stops: Vec<Stop>,
    stage: Rect,
    tick: u64,
    /// Those that have rings, as they are on that tick.
    ours: Vec<Placement>,
}

impl Rings {
    pub fn new(trace: &Arc<Trace>) -> Self {
        let vehicles = trace.ids.len().min(MOST_VEHICLES);
        let mut stops = Vec::new();
        let mut due = 0;
        for (moment, &Moment { tick, .. }) in trace.moments.iter().enumerate() {
            if tick >= due || tick == trace.last_tick() {
                stops.push(Stop { moment, missed: vec![false; vehicles], ours: Vec::new() });
                due = tick + LEAST_TICKS_APART;
            }
        }
        let ours = trace.moments[0].vehicles[..vehicles].to_vec();
        stops[0].ours = ours.iter().map(|vehicle| vehicle.position).collect();
        let (stage, tick) = (stage(trace), trace.first_tick());
        Self { trace: trace.clone(), stops, stage, tick, ours }
    }

    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// Takes our vehicles on the next tick.
    pub fn advance(&mut self, mut ours: Vec<Placement>) {
        self.tick += 1;
        ours.truncate(self.ours.len());
        let coming = self.coming();
        if self.moment(coming).tick == self.tick {
            self.stops[coming].ours = ours.iter().map(|vehicle| vehicle.position).collect();
        }
        self.ours = ours;
    }

    /// Takes the gaps of the present tick.
    pub fn judge(&mut self, gaps: &[Gap], tolerance: Tolerance) {
        let coming = self.coming();
        for (missed, gap) in self.stops[coming].missed.iter_mut().zip(gaps) {
            *missed |= gap.exceeds(tolerance);
        }
    }

    /// How many vehicles have rings, if not all do.
    pub fn only(&self) -> Option<usize> {
        Some(self.ours.len()).filter(|&some| some < self.trace.ids.len())
    }

    pub fn draw(&self, frame: &mut Frame, overlays: Overlays, first_beyond: Option<Gap>) {
        // A trail is broken where it crosses a seam.
        let seam = frame.stage.size().x * 0.5;
        frame.stage = self.stage;
        if !self.is_crowd() {
            frame.boid_length = frame.boid_length.max(self.stage.size().x * LEAST_LENGTH);
        }
        let whole = Shape::covering(self.stage);
        frame.floor.shapes.insert(0, whole.filled(BACKDROP.mixed(FLOOR, 0.5)));
        frame.floor.shapes.push(whole.painted(Colour::CLEAR, Stroke::solid(EDGE, 2.0)));

        if overlays == Overlays::Shown {
            self.trails(frame, seam);
        }
        for stop in self.shown() {
            self.rings(stop, frame, overlays);
        }
        if let Some(gap) = first_beyond {
            let (at, radius) = (gap.theirs.position, self.stage.size().x * 0.035);
            frame.named_ring(at.into(), radius, CORAL, "first");
        }
    }

    fn is_crowd(&self) -> bool {
        self.ours.len() > MOST_VEHICLES / 3
    }

    /// The first stop that is not in the past.
    fn coming(&self) -> usize {
        self.stops.partition_point(|stop| self.trace.moments[stop.moment].tick < self.tick)
    }

    fn moment(&self, stop: usize) -> &Moment {
        &self.trace.moments[self.stops[stop].moment]
    }

    /// The stops round the present, with more behind it than ahead.
    fn shown(&self) -> Range<usize> {
        let count = (MOST_RINGS / self.ours.len()).min(MOST_STOPS).min(self.stops.len());
        let end = (self.coming() + 1 + count / 4).clamp(count, self.stops.len());
        end - count..end
    }

    fn trails(&self, frame: &mut Frame, seam: f32) {
        // Opaque, so that crossings do not add up to a glare. A crowd's are fainter.
        let strength = if self.is_crowd() { 0.6 } else { 1.0 };
        let theirs = Stroke::solid(FLOOR.mixed(THEIRS, 0.3 * strength), 3.0);
        let ours = Stroke::solid(FLOOR.mixed(INK, 0.62 * strength), 1.0);
        let mut join = |from: Vec2, to: Place, stroke| {
            if from != to.position && from.distance(to.position) < seam {
                frame.floor.lines.push(Line { from: from.into(), to, stroke });
            }
        };
        for stop in self.shown().skip(1) {
            let [from, to] = [stop - 1, stop].map(|stop| &self.moment(stop).vehicles);
            for (from, to) in from.iter().zip(to).take(self.ours.len()) {
                join(from.position, to.position.into(), theirs);
            }
        }
        let coming = self.coming();
        for stop in self.shown().skip(1).take_while(|&stop| stop <= coming) {
            for (vehicle, &from) in self.stops[stop - 1].ours.iter().enumerate() {
                let Placement { position, velocity } = self.ours[vehicle];
                let now = Place::moving(position, velocity);
                join(
                    from,
                    if stop < coming { self.stops[stop].ours[vehicle].into() } else { now },
                    ours,
                );
            }
        }
    }

    fn rings(&self, stop: usize, frame: &mut Frame, overlays: Overlays) {
        let Moment { tick, vehicles } = self.moment(stop);
        let bloom = 1.0 - tick.abs_diff(self.tick) as f32 / BLOOM_TICKS;
        let passed = stop > 0 && *tick <= self.tick;
        for (vehicle, &missed) in vehicles.iter().zip(&self.stops[stop].missed) {
            let colour = if passed { words::colour(!missed) } else { THEIRS };
            let at = vehicle.position;
            if overlays == Overlays::Shown {
                let ring = Shape::dot(at, CLOSED_RADIUS, Colour::CLEAR);
                let outline = Stroke::solid(FLOOR.mixed(colour, 0.8), 1.1);
                frame.floor.shapes.push(Shape { outline, ..ring });
            }
            if bloom > 0.0 {
                let ring = Shape::circle(at, frame.boid_length * OPEN_RADIUS * (0.4 + 0.6 * bloom));
                let outline = Stroke::solid(colour.faded(bloom), 1.6);
                frame.top.shapes.push(Shape { outline, ..ring });
            }
        }
    }
}

/// A square round all of the trace. The original's vehicles go beyond its walls.
fn stage(trace: &Trace) -> Rect {
    let places = || trace.moments.iter().flat_map(|m| &m.vehicles).map(|vehicle| vehicle.position);
    let (min, max) = (places().fold(Vec2::MAX, Vec2::min), places().fold(Vec2::MIN, Vec2::max));
    let side = ((max - min).max_element() * 1.1).max(LEAST_STAGE);
    Rect::around((min + max) * 0.5, Vec2::splat(side))
}
