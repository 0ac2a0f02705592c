//! Seven steering behaviours, after Sakyawira's Steering-Behaviours and *The Nature of Code*.
//!
//! There is one implementation. The `original` preset is the C++ program, quirks included, and
//! differs from `default` by parameters only.

mod behaviour;
mod caption;
mod draw;
mod explain;
mod forces;
mod help;
mod inspect;
mod line;
mod marks;
mod measures;
mod params;
mod pilot;
mod placing;
mod rules;
mod start;
mod step;
mod target;
#[cfg(test)]
mod tests;
mod trails;

use std::io;

use glam::Vec2;

pub use behaviour::Behaviour;
use behaviour::{MENU, Mix};
use line::Line;
pub use params::MOST_VEHICLES;
use params::Params;
use target::Target;
use trails::Trails;

use super::{
    Blueprint, Focus, Gesture, Measure, Placeable, Scene, SceneInfo, Setup, TraceRow, nearest,
    preset,
};
use crate::ai::flock::{Flock, Population, SimdLevel};
use crate::ai::{Agent, Space};
use crate::event::Keys;
use crate::frame::{Frame, Inspection, Overlays};
use crate::params::{Change, Field, Parameters};

const TICK_SECONDS: f32 = 1.0 / 60.0;

pub static INFO: SceneInfo = SceneInfo {
    name: "steering",
    topic: "Steering",
    defaults: || Box::new(Params::default()),
    presets: &[
        preset!("steering", "default"),
        preset!("steering", "original", "C++ original"),
        preset!("steering", "swarm"),
    ],
    menu: &MENU,
    controls: &[
        ("Shift 1–7", "mix behaviours"),
        ("W A S D", "move the target"),
        ("Right click", "place the target"),
    ],
    tick_seconds: TICK_SECONDS as f64,
    default_ticks: 600,
    outcomes: &[],
    tally: None,
    takes_start: true,
    measures: measures::NAMES,
    trace_columns: &["id", "x", "y", "vx", "vy"],
};

#[derive(Clone)]
struct Steering {
    params: Params,
    space: Space,
    seed: u64,
    simd: SimdLevel,
    vehicles: Population,
    target: Target,
    line: Line,
    trails: Trails,
    /// The behaviours of the last tick, if there was one.
    last_mix: Option<Mix>,
    /// How many vehicles saw only a sample of their neighbours on the last tick.
    sampled: usize,
}

impl Steering {
    fn new(params: &Params, setup: &Setup) -> Self {
        let space = params.space();
        let mut target = Target::default();
        target.place(params, &space);
        Self {
            params: params.clone(),
            space,
            seed: setup.seed,
            simd: setup.simd,
            vehicles: Population::new(start::vehicles(params, &space, setup)),
            target,
            line: Line::Off,
            trails: Trails::default(),
            last_mix: None,
            sampled: 0,
        }
    }
}

impl Blueprint for Params {
    fn check(&self) -> Result<(), String> {
        if self.world_size == 0.0 && self.flock_radius.is_infinite() {
            return Err("`world.size = 0` takes the size from `flock.radius`, which is inf; \
                        give one of them a finite, positive value"
                .into());
        }
        Ok(())
    }

    fn build(&self, setup: &Setup) -> Box<dyn Scene> {
        Box::new(Steering::new(self, setup))
    }
}

impl Scene for Steering {
    fn parameters(&self) -> &dyn Blueprint {
        &self.params
    }

    fn apply(&mut self, change: &Change) {
        self.params.apply(change);
        self.target.place(&self.params, &self.space);
    }

    fn step(&mut self, tick: u64, keys: Keys) {
        self.advance(tick, keys);
    }

    fn interpret(&self, gesture: Gesture) -> Option<Change> {
        let choose = |mix: Mix| ("behaviour", mix.write(&Mix::ALLOWED));
        let (key, value) = match gesture {
            Gesture::Choose(digit) => choose(Mix::only(Behaviour::on_key(digit)?)),
            Gesture::Toggle(digit) => {
                choose(self.params.behaviour.toggled(Behaviour::on_key(digit)?)?)
            }
            Gesture::Point(at) => {
                // Finer than any click, and short enough to read in a saved run.
                let at = (self.space.area().nearest(at).as_dvec2() * 100.0).round() / 100.0;
                ("target", at.to_array().to_vec().into())
            }
        };
        self.params.change(key, &value).ok()
    }

    fn draw(&self, frame: &mut Frame, overlays: Overlays) {
        draw::draw(self, frame);
        if overlays.are_shown() {
            explain::explain(self, frame, overlays);
        }
        frame.caption = caption::caption(self);
    }

    fn pick(&self, at: Vec2, reach: f32) -> Option<u32> {
        let reach = reach.max(self.params.vehicle_length * 0.6);
        nearest(self.vehicles.iter().map(|vehicle| (vehicle.id, vehicle.position)), at, reach)
    }

    fn inspect(&self, focus: &Focus, frame: &mut Frame) -> Option<Inspection> {
        inspect::inspect(self, focus, frame)
    }

    fn trail_point(&self, id: u32) -> Option<Vec2> {
        self.vehicles.find(id).map(|vehicle| vehicle.position)
    }

    fn bulk(&self) -> usize {
        size_of_val(&*self.vehicles) + size_of_val(self.line.points())
    }

    fn measures(&self) -> Vec<Measure> {
        measures::measures(&self.vehicles, &self.space, self.sampled)
    }

    fn trace(&self, _: Keys, row: &mut TraceRow) -> io::Result<()> {
        (self.vehicles.by_id()).try_for_each(|v| {
            row(&[&v.id, &v.position.x, &v.position.y, &v.velocity.x, &v.velocity.y])
        })
    }

    fn checksum(&self) -> u64 {
        self.vehicles.checksum()
    }

    fn flocking(&self) -> Option<(Flock, &[Agent])> {
        Some((self.flock(self.params.flock_rules()?), &self.vehicles))
    }

    fn placeable(&mut self) -> Option<&mut dyn Placeable> {
        Some(self)
    }
}
