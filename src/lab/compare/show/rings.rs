//! The marks of a trace: a ring where it has a vehicle, and a trail from each ring to the next.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;

use super::scoreboard::{self, THEIRS};
use crate::lab::compare::Tolerance;
use crate::lab::compare::replay::Deviation;
use crate::lab::scenario::{Trace, TraceTick};
use crate::model::frame::palette::{BACKDROP, CORAL, EDGE, FLOOR, TEXT};
use crate::model::frame::{Anchor, Colour, Frame, Line, Overlays, Rect, Shape, Stroke};
use crate::scenes::Placement;

/// A trace may hold every tick of a great crowd. These keep the picture readable, and let all of
/// each of the original's recordings be seen.
const MAX_VEHICLES: usize = 240;
const MAX_RINGS: usize = 1700;
const MAX_RING_TICKS: usize = 31;
const MIN_TICKS_APART: u64 = 10;

/// A ring opens out over this many ticks as its vehicle comes, and closes after it.
const PULSE_TICKS: f32 = 7.0;
const CLOSED_RADIUS: f32 = 3.6;
/// As a share of a vehicle's length.
const OPEN_RADIUS: f32 = 0.62;
/// Of a vehicle, as a share of the stage, so that it stands out from the rings.
const MIN_LENGTH: f32 = 0.03;
const MIN_STAGE: f32 = 300.0;

/// A tick of the trace that has rings.
struct RingTick {
    moment: usize,
    /// For each vehicle, whether it has been beyond the tolerance since the last tick with rings.
    missed: Vec<bool>,
    /// Where ours were, once they have got this far.
    ours: Vec<Vec2>,
}

pub struct Rings {
    trace: Arc<Trace>,
    ring_ticks: Vec<RingTick>,
    stage: Rect,
    tick: u64,
    /// Our vehicles that have rings, as they are on `tick`.
    ours: Vec<Placement>,
}

impl Rings {
    pub fn new(trace: &Arc<Trace>) -> Self {
        let vehicles = trace.ids.len().min(MAX_VEHICLES);
        let mut ring_ticks = Vec::new();
        let mut due = 0;
        for (moment, &TraceTick { tick, .. }) in trace.ticks.iter().enumerate() {
            if tick >= due || tick == trace.last_tick() {
                ring_ticks.push(RingTick {
                    moment,
                    missed: vec![false; vehicles],
                    ours: Vec::new(),
                });
                due = tick + MIN_TICKS_APART;
            }
        }
        let ours = trace.ticks[0].vehicles[..vehicles].to_vec();
        ring_ticks[0].ours = ours.iter().map(|vehicle| vehicle.position).collect();
        let (stage, tick) = (stage(trace), trace.first_tick());
        Self { trace: trace.clone(), ring_ticks, stage, tick, ours }
    }

    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// Takes our vehicles on the next tick.
    pub fn advance(&mut self, mut ours: Vec<Placement>) {
        self.tick += 1;
        ours.truncate(self.ours.len());
        let next_ring_tick = self.next_ring_tick();
        if self.moment(next_ring_tick).tick == self.tick {
            self.ring_ticks[next_ring_tick].ours =
                ours.iter().map(|vehicle| vehicle.position).collect();
        }
        self.ours = ours;
    }

    /// Marks the vehicles that are beyond the tolerance on the current tick.
    pub fn judge(&mut self, deviations: &[Deviation], tolerance: Tolerance) {
        let next_ring_tick = self.next_ring_tick();
        for (missed, deviation) in self.ring_ticks[next_ring_tick].missed.iter_mut().zip(deviations)
        {
            *missed |= deviation.exceeds(tolerance);
        }
    }

    /// How many vehicles have rings, if not all do.
    pub fn only(&self) -> Option<usize> {
        Some(self.ours.len()).filter(|&some| some < self.trace.ids.len())
    }

    pub fn draw(&self, frame: &mut Frame, overlays: Overlays, first_beyond: Option<Deviation>) {
        // A trail is broken where it crosses a seam.
        let seam = frame.stage.size().x * 0.5;
        frame.stage = self.stage;
        if !self.is_crowd() {
            frame.boid_length = frame.boid_length.max(self.stage.size().x * MIN_LENGTH);
        }
        let whole = Shape::covering(self.stage);
        frame.floor.shapes.insert(0, whole.filled(BACKDROP.mixed(FLOOR, 0.5)));
        frame.floor.shapes.push(whole.painted(Colour::CLEAR, Stroke::solid(EDGE, 2.0)));

        if overlays == Overlays::Shown {
            self.trails(frame, seam);
        }
        for ring_tick in self.shown() {
            self.rings(ring_tick, frame, overlays);
        }
        if let Some(deviation) = first_beyond {
            let (at, radius) = (deviation.theirs.position, self.stage.size().x * 0.035);
            frame.named_ring(at.into(), radius, CORAL, "first");
        }
    }

    fn is_crowd(&self) -> bool {
        self.ours.len() > MAX_VEHICLES / 3
    }

    /// The index of the first tick with rings that is not in the past.
    fn next_ring_tick(&self) -> usize {
        self.ring_ticks
            .partition_point(|ring_tick| self.trace.ticks[ring_tick.moment].tick < self.tick)
    }

    fn moment(&self, ring_tick: usize) -> &TraceTick {
        &self.trace.ticks[self.ring_ticks[ring_tick].moment]
    }

    /// The ticks with rings to draw: those round the current tick, with more behind it than ahead.
    fn shown(&self) -> Range<usize> {
        let count = (MAX_RINGS / self.ours.len()).min(MAX_RING_TICKS).min(self.ring_ticks.len());
        let end = (self.next_ring_tick() + 1 + count / 4).clamp(count, self.ring_ticks.len());
        end - count..end
    }

    fn trails(&self, frame: &mut Frame, seam: f32) {
        // Opaque, so that crossings do not add up to a glare. A crowd's are fainter.
        let strength = if self.is_crowd() { 0.6 } else { 1.0 };
        let theirs = Stroke::solid(FLOOR.mixed(THEIRS, 0.3 * strength), 3.0);
        let ours = Stroke::solid(FLOOR.mixed(TEXT, 0.62 * strength), 1.0);
        let mut join = |from: Vec2, to: Anchor, stroke| {
            if from != to.position && from.distance(to.position) < seam {
                frame.floor.lines.push(Line { from: from.into(), to, stroke });
            }
        };
        for ring_tick in self.shown().skip(1) {
            let [from, to] =
                [ring_tick - 1, ring_tick].map(|ring_tick| &self.moment(ring_tick).vehicles);
            for (from, to) in from.iter().zip(to).take(self.ours.len()) {
                join(from.position, to.position.into(), theirs);
            }
        }
        let next_ring_tick = self.next_ring_tick();
        for ring_tick in self.shown().skip(1).take_while(|&ring_tick| ring_tick <= next_ring_tick) {
            for (vehicle, &from) in self.ring_ticks[ring_tick - 1].ours.iter().enumerate() {
                let Placement { position, velocity } = self.ours[vehicle];
                let now = Anchor::moving(position, velocity);
                join(
                    from,
                    if ring_tick < next_ring_tick {
                        self.ring_ticks[ring_tick].ours[vehicle].into()
                    } else {
                        now
                    },
                    ours,
                );
            }
        }
    }

    fn rings(&self, ring_tick: usize, frame: &mut Frame, overlays: Overlays) {
        let TraceTick { tick, vehicles } = self.moment(ring_tick);
        let pulse = 1.0 - tick.abs_diff(self.tick) as f32 / PULSE_TICKS;
        let passed = ring_tick > 0 && *tick <= self.tick;
        for (vehicle, &missed) in vehicles.iter().zip(&self.ring_ticks[ring_tick].missed) {
            let colour = if passed { scoreboard::colour(!missed) } else { THEIRS };
            let at = vehicle.position;
            if overlays == Overlays::Shown {
                let ring = Shape::dot(at, CLOSED_RADIUS, Colour::CLEAR);
                let outline = Stroke::solid(FLOOR.mixed(colour, 0.8), 1.1);
                frame.floor.shapes.push(Shape { outline, ..ring });
            }
            if pulse > 0.0 {
                let ring = Shape::circle(at, frame.boid_length * OPEN_RADIUS * (0.4 + 0.6 * pulse));
                let outline = Stroke::solid(colour.faded(pulse), 1.6);
                frame.top.shapes.push(Shape { outline, ..ring });
            }
        }
    }
}

/// A square round all of the trace. The original's vehicles go beyond its walls.
fn stage(trace: &Trace) -> Rect {
    let places = || trace.ticks.iter().flat_map(|m| &m.vehicles).map(|vehicle| vehicle.position);
    let (min, max) = (places().fold(Vec2::MAX, Vec2::min), places().fold(Vec2::MIN, Vec2::max));
    let side = ((max - min).max_element() * 1.1).max(MIN_STAGE);
    Rect::around((min + max) * 0.5, Vec2::splat(side))
}
