//! Runs our vehicles alongside a trace, and measures the gap on each of its ticks.

use std::sync::Arc;

use steerlab::SimdLevel;

use super::Tolerance;
use super::table::Row;
use crate::scenario::{Scenario, Trace};
use crate::scenes::Placement;
use crate::scenes::steering::Steering;
use crate::sim::Run;

/// What our vehicles do once they have been compared with a recorded tick.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Footing {
    /// They go on from where the trace has them. A flock is chaotic, so this is the fair test:
    /// left alone, rounding grows without bound.
    PutBack,
    Free,
}

/// One vehicle on one recorded tick.
#[derive(Clone, Copy)]
pub struct Gap {
    pub tick: u64,
    /// What the trace calls it.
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

impl Gap {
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

/// What the gaps so far come to.
#[derive(Clone, Copy, Default)]
pub struct Findings {
    pub compared: u64,
    pub beyond: u64,
    pub first_beyond: Option<Gap>,
    pub worst_position: Option<Gap>,
    pub worst_velocity: Option<Gap>,
}

impl Findings {
    fn add(&mut self, gap: Gap, tolerance: Tolerance) {
        self.compared += 1;
        if gap.exceeds(tolerance) {
            self.beyond += 1;
            self.first_beyond.get_or_insert(gap);
        }
        if self.worst_position.is_none_or(|worst| gap.in_position > worst.in_position) {
            self.worst_position = Some(gap);
        }
        if self.worst_velocity.is_none_or(|worst| gap.in_velocity > worst.in_velocity) {
            self.worst_velocity = Some(gap);
        }
    }
}

/// A trace, and the rules that it should have followed.
#[derive(Clone)]
pub struct Case {
    pub trace: Arc<Trace>,
    /// Of steering, with as many vehicles as the trace has, and no event that restarts it.
    pub scenario: Scenario,
    pub simd: SimdLevel,
    pub tolerance: Tolerance,
}

impl Case {
    /// Fails if the trace has more vehicles than the scene allows.
    pub fn new(
        trace: Trace,
        mut scenario: Scenario,
        simd: SimdLevel,
        tolerance: Tolerance,
    ) -> Result<Self, String> {
        scenario.set_count(trace.ids.len())?;
        Ok(Self { trace: Arc::new(trace), scenario, simd, tolerance })
    }
}

pub struct Replay {
    case: Case,
    footing: Footing,
    run: Run,
    /// How many of the trace's moments have been reached.
    reached: usize,
    /// Those of the last moment reached, in the trace's order.
    gaps: Vec<Gap>,
    findings: Findings,
}

impl Replay {
    /// It stands at the trace's first tick. Any ticks before that are run, and `ticked` told of
    /// them, since a touring target, wander and the events all depend on the time.
    pub fn new(case: &Case, footing: Footing, ticked: impl Fn()) -> Self {
        let mut run = Run::new(&case.scenario, case.simd);
        while run.tick() < case.trace.first_tick() {
            run.step();
            ticked();
        }
        vehicles(&mut run).place(&case.trace.moments[0].vehicles);
        let findings = Findings::default();
        Self { case: case.clone(), footing, run, reached: 1, gaps: Vec::new(), findings }
    }

    pub fn is_over(&self) -> bool {
        self.reached == self.case.trace.moments.len()
    }

    /// Goes on by one tick, and says whether the trace has that one.
    pub fn step(&mut self) -> bool {
        let Case { trace, tolerance, .. } = &self.case;
        let [last, next] = [self.reached - 1, self.reached].map(|index| &trace.moments[index]);
        // Not before now, so that a picture of a recorded tick shows where ours came to.
        if self.footing == Footing::PutBack && self.run.tick() == last.tick {
            vehicles(&mut self.run).place(&last.vehicles);
        }
        self.run.step();
        if self.run.tick() < next.tick {
            return false;
        }
        let scene = vehicles(&mut self.run);
        let gap = |((ours, &theirs), &id): ((Placement, &Placement), &u64)| Gap {
            tick: next.tick,
            id,
            theirs,
            ours,
            in_position: scene.distance(ours.position, theirs.position).into(),
            in_velocity: ours.velocity.distance(theirs.velocity).into(),
        };
        let pairs = scene.placements().into_iter().zip(&next.vehicles);
        self.gaps = pairs.zip(&trace.ids).map(gap).collect();
        self.gaps.iter().for_each(|&gap| self.findings.add(gap, *tolerance));
        self.reached += 1;
        true
    }

    /// Goes on to tick `last`, or to the end of the trace.
    pub fn run_to(&mut self, last: u64, ticked: impl Fn()) -> Findings {
        while !self.is_over() && self.run.tick() < last {
            self.step();
            ticked();
        }
        self.findings
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    pub fn vehicles(&mut self) -> &Steering {
        vehicles(&mut self.run)
    }

    pub fn gaps(&self) -> &[Gap] {
        &self.gaps
    }

    pub fn findings(&self) -> &Findings {
        &self.findings
    }
}

fn vehicles(run: &mut Run) -> &mut Steering {
    run.scene_as().expect("a case is of the steering scene")
}
