//! The steering behaviours, after Sakyawira's Steering-Behaviours and *The Nature of Code*.
//!
//! There is one implementation. The `original` preset is the C++ program, quirks included, and
//! differs from `default` by parameters only.

mod behaviour;
mod behaviours;
mod blend;
mod draw;
mod forces;
mod huddle;
mod inspect;
mod marks;
mod measures;
mod mix;
mod mixer;
mod params;
mod ranges;
mod step;
mod tails;
mod target;
#[cfg(test)]
mod tests;
mod vehicles;

use std::any::Any;
use std::io;

use glam::Vec2;
use steerlab::{Flock, FlockConfig, Space};

use behaviour::SteeringBehaviour;
pub use behaviours::Behaviour;
use blend::Turns;
use huddle::Huddles;
use marks::Trails;
use mix::{MENU, Mix};
use params::SteeringParams;
use ranges::IN_RANGE;
pub use ranges::MAX_VEHICLES;
use tails::Tails;
use target::Target;

use super::{
    Focus, Gesture, Interactive, Measure, Scene, SceneConfig, SceneInfo, Setup, TickMonitor,
    TraceRow, by_id, find_agent, flock_checksum, nearest, preset,
};
use crate::event::Keys;
use crate::frame::{Frame, Inspection, Overlays};
use crate::params::{Change, Field, Parameters};

/// The seconds in a tick.
pub const DT: f32 = 1.0 / 60.0;

pub static INFO: SceneInfo = SceneInfo {
    name: "steering",
    defaults: || Box::new(SteeringParams::default()),
    presets: &[
        preset!("steering", "default", "Default"),
        preset!("steering", "original", "C++ original"),
        preset!("steering", "swarm", "Swarm of 100,000"),
        preset!("steering", "showcase", "Showcase"),
    ],
    menu: &MENU,
    controls: &[
        ("Shift 1–7", "mix behaviours"),
        ("W A S D", "move the target"),
        ("Right click", "place the target"),
    ],
    tick_seconds: DT as f64,
    default_ticks: 600,
    outcomes: &[],
    tally: None,
    takes_start: true,
    measures: measures::NAMES,
    trace_columns: &["id", "x", "y", "vx", "vy"],
};

#[derive(Clone)]
pub struct Steering {
    params: SteeringParams,
    seed: u64,
    vehicles: Flock,
    target: Target,
    /// The behaviours that were on in the last tick, as running copies, in the order of the table.
    behaviours: Vec<(Behaviour, Box<dyn SteeringBehaviour>)>,
    huddles: Huddles,
    turns: Turns,
    trails: Trails,
    tails: Tails,
    monitor: TickMonitor,
}

impl Steering {
    fn new(params: &SteeringParams, setup: &Setup) -> Self {
        let config = step::flock_config(params, params.space(), setup.simd);
        Self {
            params: params.clone(),
            seed: setup.seed,
            vehicles: vehicles::start(params, config, setup),
            target: Target::new(params, &config.space),
            behaviours: Vec::new(),
            huddles: Huddles::default(),
            turns: Turns::default(),
            trails: Trails::default(),
            tails: Tails::default(),
            monitor: setup.monitor.clone(),
        }
    }

    pub fn vehicles(&self) -> &Flock {
        &self.vehicles
    }

    fn space(&self) -> &Space {
        &self.vehicles.config().space
    }

    /// The behaviours that are on now. One that has been switched on since the last tick is in its
    /// starting state.
    fn behaviours(&self) -> impl Iterator<Item = &dyn SteeringBehaviour> {
        self.params.behaviour.iter().map(|kind| {
            let running = self.behaviours.iter().find(|(running, _)| *running == kind);
            running.map_or(self.params.behaviours.all()[kind as usize], |(_, running)| &**running)
        })
    }
}

impl SceneConfig for SteeringParams {
    fn check(&self) -> Result<(), String> {
        if self.world_size == 0.0 && self.behaviours.flock.radius.is_infinite() {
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
    fn config(&self) -> &(dyn SceneConfig + 'static) {
        &self.params
    }

    fn apply(&mut self, change: &Change) {
        self.params.apply(change);
        for (_, running) in &mut self.behaviours {
            if running.declaration(change.declaration().key).is_some() {
                running.apply(change);
            }
        }
        let FlockConfig { space, simd, .. } = *self.vehicles.config();
        self.vehicles.set_config(step::flock_config(&self.params, space, simd)).expect(IN_RANGE);
        self.target.place(&self.params, &space);
    }

    fn step(&mut self, tick: u64, keys: Keys) {
        self.advance(tick, keys);
    }

    fn draw(&self, frame: &mut Frame, overlays: Overlays) {
        draw::draw(self, frame, overlays);
    }

    fn measures(&self) -> Vec<Measure> {
        measures::measures(&self.vehicles)
    }

    fn trace(&self, _: Keys, row: &mut TraceRow) -> io::Result<()> {
        by_id(self.vehicles.agents()).try_for_each(|v| {
            row(&[&v.id, &v.position.x, &v.position.y, &v.velocity.x, &v.velocity.y])
        })
    }

    fn checksum(&self) -> u64 {
        flock_checksum(&self.vehicles)
    }

    fn heap_bytes(&self) -> usize {
        let states: usize = self.behaviours.iter().map(|(_, it)| it.heap_bytes()).sum();
        size_of_val(self.vehicles.agents())
            + states
            + self.huddles.heap_bytes()
            + self.turns.heap_bytes()
            + self.tails.heap_bytes()
    }

    fn clone_reusing(&self, spare: Box<dyn Scene>) -> Option<Box<dyn Scene>> {
        let mut vehicles = (spare as Box<dyn Any>).downcast::<Self>().ok()?.vehicles;
        vehicles.clone_from(&self.vehicles);
        let Self {
            params, seed, target, behaviours, huddles, turns, trails, tails, monitor, ..
        } = self;
        Some(Box::new(Self {
            params: params.clone(),
            seed: *seed,
            vehicles,
            target: target.clone(),
            behaviours: behaviours.clone(),
            huddles: huddles.clone(),
            turns: turns.clone(),
            trails: trails.clone(),
            tails: tails.clone(),
            monitor: monitor.clone(),
        }))
    }

    fn interactive(&self) -> Option<&dyn Interactive> {
        Some(self)
    }
}

impl Interactive for Steering {
    fn pick(&self, at: Vec2, reach: f32) -> Option<u32> {
        let reach = reach.max(self.params.vehicle_length * 0.6);
        nearest(
            self.vehicles.agents().iter().map(|vehicle| (vehicle.id, vehicle.position)),
            at,
            reach,
        )
    }

    fn inspect(&self, focus: &Focus, frame: &mut Frame) -> Option<Inspection> {
        inspect::inspect(self, focus, frame)
    }

    fn trail_point(&self, id: u32) -> Option<Vec2> {
        find_agent(self.vehicles.agents(), id).map(|vehicle| vehicle.position)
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
                let at = (self.space().area().clamp(at).as_dvec2() * 100.0).round() / 100.0;
                ("target", at.to_array().to_vec().into())
            }
        };
        self.params.change(key, &value).ok()
    }
}
