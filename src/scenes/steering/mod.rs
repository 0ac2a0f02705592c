//! The steering behaviours, after Sakyawira's Steering-Behaviours and *The Nature of Code*.
//!
//! There is one implementation. The `original` preset is the C++ program, quirks included.

mod behaviour;
mod behaviours;
mod blend;
mod caption;
mod config;
mod context;
mod crowd;
mod draw;
mod edit;
mod forces;
mod ids;
mod inspect;
mod lanes;
mod marks;
mod measures;
mod mix;
mod mixer;
mod params;
mod per_vehicle;
mod population;
mod ranges;
mod scale;
mod scenery;
mod step;
mod store;
mod tails;
mod target;
#[cfg(test)]
mod tests;
mod vehicles;
mod velocities;
mod winners;
mod wishes;

use std::any::Any;
use std::fmt::Display;
use std::io;
use std::sync::Arc;

use glam::Vec2;
use steerlab::world::World;
use steerlab::{Agent, Flock};

pub use behaviours::Behaviour;
pub use config::SteeringConfig;
use crowd::CrowdBuffer;
pub use measures::{Measurer, Moment};
use mix::{MENU, Mix};
use params::SteeringParams;
use population::Population;
pub use ranges::{MAX_VEHICLES, MIN_WORLD_SIZE};
use target::Target;

use super::{
    DeviceSwitch, Focus, Gesture, Interactive, Level, Measure, Scene, SceneConfig, SceneInfo,
    Setup, TickMonitor, TraceRow, example, flock_checksum, nearest, preset,
};
use crate::event::Keys;
use crate::frame::{Frame, Inspection, Overlays};
use crate::params::{Change, Field, Parameters};

/// The seconds in a tick.
pub const DT: f32 = 1.0 / 60.0;

pub static INFO: SceneInfo = SceneInfo {
    name: "steering",
    defaults: || Box::new(SteeringConfig::default()),
    presets: &[
        preset!("steering", "default", "Default"),
        preset!("steering", "original", "C++ original"),
        preset!("steering", "swarm", "Swarm of 100,000"),
        preset!("steering", "showcase", "Showcase"),
        example!("steering", "avoid", "Avoid"),
        example!("steering", "path", "Path"),
        example!("steering", "pursue", "Pursue"),
        example!("steering", "evade", "Evade"),
        example!("steering", "hide", "Hide"),
        example!("steering", "interpose", "Interpose"),
        example!("steering", "view-angle", "View angle"),
        example!("steering", "hawks", "Hawks"),
        example!("steering", "priority", "Priority"),
        example!("steering", "budget", "Budget"),
        example!("steering", "circle", "Circle"),
        example!("steering", "corridor", "Corridor"),
        example!("steering", "door", "Door"),
        example!("steering", "maze", "Maze"),
        example!("steering", "formation", "Formation"),
        example!("steering", "vicsek", "Vicsek"),
        example!("steering", "mill", "Mill"),
    ],
    menu: &MENU,
    controls: &[
        ("Shift 1–7", "mix behaviours"),
        ("W A S D", "move the target"),
        ("Right click", "place the target"),
        ("Y", "beside the C++ original"),
        ("G", "gallery of behaviours"),
        ("E", "edit the world"),
        ("T, X", "next tool, erase"),
        ("U", "step on the GPU or CPU"),
    ],
    tick_seconds: DT as f64,
    default_ticks: 600,
    outcomes: &[],
    tally: None,
    measures: measures::NAMES,
    trace_columns: &["id", "x", "y", "vx", "vy"],
};

#[derive(Clone)]
pub struct Steering {
    config: SteeringConfig,
    /// Snapshots share it.
    world: Arc<World>,
    target: Target,
    /// One for each group, or one in all if there are none.
    populations: Vec<Population>,
    crowd: CrowdBuffer,
    monitor: TickMonitor,
    device: DeviceSwitch,
}

impl Steering {
    fn new(config: &SteeringConfig, setup: &Setup) -> Self {
        let world = scenery::world(&config.params, config.space());
        let mut scene = Self {
            config: config.clone(),
            populations: vehicles::populations(config, &world, setup),
            world,
            target: Target::default(),
            crowd: CrowdBuffer::default(),
            monitor: setup.monitor.clone(),
            device: setup.device.clone(),
        };
        scene.observe_groups();
        scene.target = Target::new(&config.params, scene.target_rests(), scene.world.space());
        scene
    }

    /// Those of the first group, or all if there are no groups.
    pub fn vehicles(&self) -> &Flock {
        self.populations[0].vehicles.flock()
    }

    fn count(&self) -> usize {
        self.populations.iter().map(|it| it.vehicles.len()).sum()
    }

    fn sampled(&self) -> usize {
        self.populations.iter().map(|it| it.vehicles.sampled()).sum()
    }

    /// The place of the population that has this vehicle, and the vehicle's id in it.
    fn locate(&self, id: u32) -> Option<(usize, u32)> {
        self.populations.iter().enumerate().find_map(|(place, it)| Some((place, it.own_id(id)?)))
    }

    /// Every vehicle with the place of its population, in the order of the scene's ids.
    fn by_id(&self) -> impl Iterator<Item = (usize, &Agent)> {
        let mut slots = vec![(0, 0); self.count()];
        for (place, Population { vehicles, state }) in (0_u32..).zip(&self.populations) {
            for (slot, vehicle) in (0_u32..).zip(vehicles.flock().agents()) {
                slots[state.ids.get(vehicle.id) as usize] = (place, slot);
            }
        }
        slots.into_iter().map(|(place, slot)| {
            (
                place as usize,
                &self.populations[place as usize].vehicles.flock().agents()[slot as usize],
            )
        })
    }
}

impl Scene for Steering {
    fn config(&self) -> &(dyn SceneConfig + 'static) {
        &self.config
    }

    fn apply(&mut self, change: &Change) {
        let (key, space) = (change.declaration().key, *self.world.space());
        self.config.apply(change);
        if self.config.params.declaration(key).is_some() {
            let named = change.group().and_then(|name| self.config.place_of(name));
            for (place, population) in self.populations.iter_mut().enumerate() {
                let inherits = self.config.groups.get(place).is_none_or(|it| !it.has_own(key));
                if named.map_or(inherits, |named| named == place) {
                    population.apply(change);
                    population.state.params.share_lists(&self.config.params);
                }
            }
        }
        match key {
            "obstacles" | "walls" => self.world = scenery::world(&self.config.params, space),
            "other" => self.find_others(),
            _ => {}
        }
        self.target.place(&self.config.params, &space);
        // What the GPU lacks may need all of the vehicles, even to be drawn.
        if self.config.gpu_lacks().is_some() {
            self.populations.iter_mut().for_each(|it| _ = it.vehicles.on_cpu());
        }
    }

    fn step(&mut self, tick: u64, keys: Keys) {
        self.advance(tick, keys);
    }

    fn draw(&self, frame: &mut Frame, overlays: Overlays) {
        draw::draw(self, frame, overlays);
    }

    fn measures(&self) -> Vec<Measure> {
        measures::of_scene(self)
    }

    fn trace(&self, _: Keys, row: &mut TraceRow) -> io::Result<()> {
        (0_u32..).zip(self.by_id()).try_for_each(
            |(id, (place, Agent { position, velocity, .. }))| {
                let group = self.config.groups.get(place).map(|group| &group.name);
                let last = group.map_or(&"" as &dyn Display, |name| name);
                let cells: [&dyn Display; _] =
                    [&id, &position.x, &position.y, &velocity.x, &velocity.y, last];
                row(&cells[..cells.len() - usize::from(group.is_none())])
            },
        )
    }

    fn checksum(&self) -> u64 {
        let of = |it: &Population| flock_checksum(it.vehicles.flock(), |id| it.state.ids.get(id));
        self.populations.iter().map(of).fold(0, u64::wrapping_add)
    }

    fn heap_bytes(&self) -> usize {
        self.populations.iter().map(Population::heap_bytes).sum()
    }

    fn level(&self) -> Option<Level> {
        let SteeringParams { obstacles, walls, .. } = &self.config.params;
        let bytes = self.world.heap_bytes() + size_of_val(&**obstacles) + size_of_val(&**walls);
        Some(Level { address: Arc::as_ptr(&self.world).addr(), bytes })
    }

    fn clone_reusing(&self, spare: Box<dyn Scene>) -> Option<Box<dyn Scene>> {
        let mut spares = (spare as Box<dyn Any>).downcast::<Self>().ok()?.populations.into_iter();
        let reusing = |population: &Population| match spares.next() {
            Some(Population { mut vehicles, .. }) => {
                vehicles.clone_from(&population.vehicles);
                Population { vehicles, state: population.state.clone() }
            }
            None => population.clone(),
        };
        let Self { config, world, target, populations, crowd, monitor, device } = self;
        Some(Box::new(Self {
            config: config.clone(),
            world: world.clone(),
            target: target.clone(),
            populations: populations.iter().map(reusing).collect(),
            crowd: crowd.clone(),
            monitor: monitor.clone(),
            device: device.clone(),
        }))
    }

    fn interactive(&self) -> Option<&dyn Interactive> {
        Some(self)
    }
}

impl Interactive for Steering {
    fn pick(&self, at: Vec2, reach: f32) -> Option<u32> {
        let lengths = self.populations.iter().map(|it| it.state.params.vehicle_length.get());
        let vehicles = self.populations.iter().flat_map(|Population { vehicles, state }| {
            vehicles.flock().agents().iter().map(|it| (state.ids.get(it.id), it.position))
        });
        nearest(vehicles, at, reach.max(lengths.fold(0.0, f32::max) * 0.6))
    }

    fn inspect(&self, focus: &Focus, frame: &mut Frame) -> Option<Inspection> {
        inspect::inspect(self, focus, frame)
    }

    fn trail_point(&self, id: u32) -> Option<Vec2> {
        let (place, id) = self.locate(id)?;
        self.populations[place].vehicles.get(id).map(|vehicle| vehicle.position)
    }

    fn interpret(&self, gesture: Gesture) -> Option<Change> {
        let mix = match gesture {
            Gesture::Choose(digit) => Mix::only(Behaviour::on_key(digit)?),
            Gesture::Toggle(digit) => self.config.keyed_mix().toggled(Behaviour::on_key(digit)?)?,
            Gesture::Switch(place) => {
                self.config.keyed_mix().toggled(*edit::SWITCHES.get(place)?)?
            }
            Gesture::Point(at) => {
                // Finer than any click, and short enough to read in a saved run.
                let at = (self.world.space().area().clamp(at).as_dvec2() * 100.0).round() / 100.0;
                return self.config.change("target", &at.to_array().to_vec().into()).ok();
            }
        };
        let declaration = self.config.declaration("behaviour")?;
        declaration.change(self.config.keyed_group(), &mix.write(&Mix::ALLOWED)).ok()
    }
}
