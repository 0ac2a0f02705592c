//! Runs our vehicles alongside a trace, and measures the deviation on each of its ticks.

use std::sync::Arc;

use steerlab::SimdLevel;

use super::Tolerance;
use super::table::Row;
use crate::lab::scenario::{Scenario, Trace};
use crate::lab::sim::Run;
use crate::scenes::steering::Steering;
use crate::scenes::{Placement, Start};

/// What our vehicles do once they have been compared with a recorded tick.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ReplayMode {
    /// They go on from where the trace has them. A flock is chaotic, so this is the fair test:
    /// left alone, rounding grows without bound.
    Resynced,
    Free,
}

/// One vehicle on one recorded tick.
#[derive(Clone, Copy)]
pub struct Deviation {
    pub tick: u64,
    /// Its id in the trace.
    pub id: u64,
    pub theirs: Placement,
    pub ours: Placement,
    pub in_position: f64,
    pub in_velocity: f64,
}

/// The two things that a trace says of a vehicle.
#[derive(Clone, Copy)]
pub enum Quantity {
    Position,
    Velocity,
}

impl Deviation {
    pub fn exceeds(&self, tolerance: Tolerance) -> bool {
        !(self.in_position <= tolerance.position() && self.in_velocity <= tolerance.velocity())
    }

    pub fn place(&self) -> String {
        format!("tick {}, vehicle {}", self.tick, self.id)
    }

    pub fn row(
        &self,
        what: String,
        quantity: Quantity,
        tolerance: f64,
        show: fn(glam::Vec2) -> String,
    ) -> Row {
        let (theirs, ours, difference) = match quantity {
            Quantity::Position => (self.theirs.position, self.ours.position, self.in_position),
            Quantity::Velocity => (self.theirs.velocity, self.ours.velocity, self.in_velocity),
        };
        Row { what, theirs: show(theirs), ours: show(ours), difference, tolerance }
    }
}

/// The deviations so far, summed up.
#[derive(Clone, Copy, Default)]
pub struct DeviationStats {
    pub compared: u64,
    pub beyond: u64,
    pub first_beyond: Option<Deviation>,
    pub worst_position: Option<Deviation>,
    pub worst_velocity: Option<Deviation>,
}

impl DeviationStats {
    fn add(&mut self, deviation: Deviation, tolerance: Tolerance) {
        self.compared += 1;
        if deviation.exceeds(tolerance) {
            self.beyond += 1;
            self.first_beyond.get_or_insert(deviation);
        }
        if self.worst_position.is_none_or(|worst| deviation.in_position > worst.in_position) {
            self.worst_position = Some(deviation);
        }
        if self.worst_velocity.is_none_or(|worst| deviation.in_velocity > worst.in_velocity) {
            self.worst_velocity = Some(deviation);
        }
    }
}

/// A trace, and the rules that it should have followed.
#[derive(Clone)]
pub struct TraceCase {
    pub trace: Arc<Trace>,
    /// Of steering, with as many vehicles as the trace has, and no event that restarts it.
    pub scenario: Scenario,
    pub simd: SimdLevel,
    pub tolerance: Tolerance,
}

impl TraceCase {
    /// Fails if the trace has more vehicles than the scene allows.
    pub fn new(
        trace: Trace,
        mut scenario: Scenario,
        simd: SimdLevel,
        tolerance: Tolerance,
    ) -> Result<Self, String> {
        let vehicles = trace.ticks[0].vehicles.clone();
        scenario.set_counts(&Start { vehicles, ..Start::default() })?;
        Ok(Self { trace: Arc::new(trace), scenario, simd, tolerance })
    }
}

pub struct Replay {
    case: TraceCase,
    mode: ReplayMode,
    run: Run,
    /// How many of the trace's ticks have been reached.
    reached: usize,
    /// Each vehicle's on the last recorded tick that was reached, in the trace's order.
    deviations: Vec<Deviation>,
    stats: DeviationStats,
}

impl Replay {
    /// It stands at the trace's first tick. Any ticks before that are run, and `ticked` told of
    /// them, since a touring target, wander and the events all depend on the time.
    pub fn new(case: &TraceCase, mode: ReplayMode, ticked: impl Fn()) -> Self {
        let mut run = Run::new(&case.scenario, case.simd);
        while run.tick() < case.trace.first_tick() {
            run.step();
            ticked();
        }
        vehicles(&mut run).place(&case.trace.ticks[0].vehicles);
        let stats = DeviationStats::default();
        Self { case: case.clone(), mode, run, reached: 1, deviations: Vec::new(), stats }
    }

    pub fn is_over(&self) -> bool {
        self.reached == self.case.trace.ticks.len()
    }

    /// Goes on by one tick, and says whether the trace has that one.
    pub fn step(&mut self) -> bool {
        let TraceCase { trace, tolerance, .. } = &self.case;
        let [last, next] = [self.reached - 1, self.reached].map(|index| &trace.ticks[index]);
        // Not before now, so that a picture of a recorded tick shows where ours came to.
        if self.mode == ReplayMode::Resynced && self.run.tick() == last.tick {
            vehicles(&mut self.run).place(&last.vehicles);
        }
        self.run.step();
        if self.run.tick() < next.tick {
            return false;
        }
        let scene = vehicles(&mut self.run);
        let deviation = |((ours, &theirs), &id): ((Placement, &Placement), &u64)| Deviation {
            tick: next.tick,
            id,
            theirs,
            ours,
            in_position: scene.distance(ours.position, theirs.position).into(),
            in_velocity: ours.velocity.distance(theirs.velocity).into(),
        };
        let pairs = scene.placements().into_iter().zip(&next.vehicles);
        self.deviations = pairs.zip(&trace.ids).map(deviation).collect();
        self.deviations.iter().for_each(|&deviation| self.stats.add(deviation, *tolerance));
        self.reached += 1;
        true
    }

    /// Goes on to tick `last`, or to the end of the trace.
    pub fn run_to(&mut self, last: u64, ticked: impl Fn()) -> DeviationStats {
        while !self.is_over() && self.run.tick() < last {
            self.step();
            ticked();
        }
        self.stats
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    pub fn vehicles(&mut self) -> &Steering {
        vehicles(&mut self.run)
    }

    pub fn deviations(&self) -> &[Deviation] {
        &self.deviations
    }

    pub fn stats(&self) -> &DeviationStats {
        &self.stats
    }
}

fn vehicles(run: &mut Run) -> &mut Steering {
    run.scene_as().expect("a case is of the steering scene")
}
