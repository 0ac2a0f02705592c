//! The steering behaviours, after Sakyawira's Steering-Behaviours and *The Nature of Code*.
//!
//! The library's `Simulation` moves the vehicles. This scene sets it up from parameters, and draws it.
//! The `original` preset is the C++ program, quirks included.

mod behaviour;
mod behaviours;
mod caption;
mod config;
mod deciding;
mod draw;
mod edit;
mod forces;
mod gpu_inputs;
mod inspect;
mod level;
mod marks;
mod measures;
mod memo;
mod mix;
mod orders;
mod outline;
mod params;
mod placements;
mod population;
mod presets;
mod progress;
mod ranges;
mod routes;
mod scaled_line;
pub mod scenery;
mod searches;
mod shares;
mod start;
mod step;
mod tails;
mod target;
#[cfg(test)]
mod tests;
mod thinking;
mod vehicles;
mod velocities;
mod view;

use std::any::Any;
use std::fmt::Display;
use std::io;
use std::sync::Arc;

use glam::Vec2;
use steerlab::simulation::State;
use steerlab::{Agent, Flock, Simulation, Space};

pub use behaviours::Behaviour;
pub use config::SteeringConfig;
use deciding::Deeds;
pub use level::LEVEL;
pub use measures::{MOTION_MEASURES, Measurer, Moment};
use memo::Memo;
use mix::{MENU, Mix};
pub use outline::Outline;
use params::SteeringParams;
use population::Population;
use progress::StateChanges;
use ranges::IN_RANGE;
pub use ranges::{DT, MAX_POLYGONS, MAX_SOLIDS, MAX_VALUE, MAX_VEHICLES, MIN_WORLD_SIZE};
use searches::Searches;
use target::Target;
use vehicles::Vehicles;

use super::{
    BEHAVIOUR, Commander, Decision, DeviceSwitch, Focus, Gesture, Interactive, Level, Measure,
    Original, Replay, Scene, SceneConfig, SceneInfo, Setup, TickMonitor, TraceRow, flock_checksum,
    nearest,
};
use crate::model::event::Keys;
use crate::model::frame::{Frame, Geometry, Inspection, Overlays};
use crate::model::params::{Change, Field, Parameters};
use crate::model::rules::RuleSet;
use crate::text::numbers::counted;

/// A click is on a door within this share of its reach, so that a vehicle beside one can be picked.
const DOOR_REACH: f32 = 0.35;

pub static INFO: SceneInfo = SceneInfo {
    name: "steering",
    defaults: || Box::new(SteeringConfig::default()),
    presets: presets::PRESETS,
    original: Some(Original {
        name: "The C++ original",
        from_theirs: &[
            "world.size",
            "world.aspect",
            "world.room",
            "target",
            "target_speed",
            "tour_speed",
            "tour_reach",
            "tour_rests",
        ],
        from_ours: &[BEHAVIOUR],
    }),
    menu: &MENU,
    controls: &[
        ("Shift 1–7", "mix behaviours"),
        ("Right click", "place the target"),
        ("Drag, click", "send those that navigate"),
        ("Shift click", "drop a house among them"),
        ("Q, Shift Q", "step a route’s search"),
        ("E", "edit the world"),
        ("T, X", "next tool, erase"),
        ("U", "step on the GPU"),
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
    vehicles: Vehicles,
    target: Target,
    /// One for each group, or one in all if there are none.
    populations: Vec<Population>,
    monitor: TickMonitor,
    device: DeviceSwitch,
    /// Since `routes.search` was last set.
    search_ticks: u16,
    searches: Searches,
    state_changes: StateChanges,
    deeds: Deeds,
    polygon_geometry: Memo<[Outline], (), Geometry>,
}

impl Steering {
    fn new(config: &SteeringConfig, setup: &Setup) -> Self {
        let mut simulation =
            Simulation::new(config.world()).with_seed(setup.seed).with_simd(setup.simd);
        let mut scene = Self {
            config: config.clone(),
            populations: start::populate(&mut simulation, config, setup.start.as_deref()),
            vehicles: Vehicles::new(simulation),
            target: Target::default(),
            monitor: setup.monitor.clone(),
            device: setup.device.clone(),
            search_ticks: 0,
            searches: Searches::default(),
            state_changes: StateChanges::default(),
            deeds: Deeds::default(),
            polygon_geometry: Memo::default(),
        };
        if !config.params.orders.is_empty() {
            scene.obey_orders();
        }
        scene.configure();
        scene.target = Target::new(scene.target_rests());
        scene.place_target();
        scene.refresh();
        scene
    }

    fn space(&self) -> Space {
        *self.vehicles.simulation.world().space()
    }

    /// Those of the first group, or all if there are no groups.
    pub fn vehicles(&self) -> &Flock {
        self.vehicles.flock(self.populations[0].kind)
    }

    fn count(&self) -> usize {
        self.vehicles.simulation.len()
    }

    fn sampled(&self) -> usize {
        self.populations.iter().map(|it| self.vehicles.sampled(it.kind)).sum()
    }

    /// The population that has this vehicle, and the vehicle's id in it.
    fn locate(&self, id: u32) -> Option<(&Population, u32)> {
        self.populations.iter().find_map(|it| Some((it, it.own_id(id)?)))
    }

    /// Every vehicle with the index of its population, in the order of the scene's ids.
    fn by_id(&self) -> impl Iterator<Item = (usize, &Agent)> {
        let agents =
            Vec::from_iter(self.populations.iter().map(|it| self.vehicles.flock(it.kind).agents()));
        let mut slots = vec![(0, 0); self.count()];
        for ((index, population), agents) in (0_u32..).zip(&self.populations).zip(&agents) {
            for (slot, vehicle) in (0_u32..).zip(*agents) {
                slots[population.ids.get(vehicle.id) as usize] = (index, slot);
            }
        }
        slots
            .into_iter()
            .map(move |(index, slot)| (index as usize, &agents[index as usize][slot as usize]))
    }
}

impl Scene for Steering {
    fn config(&self) -> &(dyn SceneConfig + 'static) {
        &self.config
    }

    fn apply(&mut self, change: &Change) {
        let key = change.declaration().key;
        self.config.apply(change);
        if self.config.params.declaration(key).is_some() {
            let named = change.group().and_then(|name| self.config.index_of(name));
            for (index, Population { params, .. }) in self.populations.iter_mut().enumerate() {
                let inherits = self.config.groups.get(index).is_none_or(|it| !it.has_own(key));
                if named.map_or(inherits, |named| named == index) {
                    // A level's lists are slow to read, and are shared below.
                    if !LEVEL.contains(&key) && key != orders::ORDERS {
                        params.apply(change);
                    }
                    params.follow_scale();
                    params.share_lists(&self.config.params);
                }
            }
        }
        if LEVEL.contains(&key) {
            let world = level::world(&self.config.params, self.space());
            self.vehicles.simulation.set_world(world).expect(IN_RANGE);
        } else if key == "routes.search" {
            self.search_ticks = 0;
        }
        if key == orders::ORDERS {
            self.vehicles.move_to_cpu();
            self.obey_orders();
        }
        // What the GPU lacks may need all of the vehicles, even to be drawn.
        if self.config.gpu_lacks().is_some() {
            self.vehicles.move_to_cpu();
        }
        self.configure();
        self.place_target();
        self.refresh();
    }

    fn set_rules(&mut self, rules: RuleSet) {
        self.config.rules = rules;
        self.configure();
        self.refresh();
    }

    fn step(&mut self, tick: u64, keys: Keys) {
        self.advance(tick, keys);
    }

    fn decisions(&self) -> Vec<Decision> {
        self.state_changes.decisions().into_iter().chain(self.deeds()).collect()
    }

    fn set_replay(&mut self, replay: Replay) {
        self.vehicles.set_replay(|| {
            let scene: Box<dyn Any> = replay();
            scene.downcast::<Self>().expect("it is this scene").vehicles
        });
    }

    fn draw(&self, frame: &mut Frame, overlays: Overlays) {
        draw::draw(self, frame, overlays);
    }

    fn measures(&self) -> Vec<Measure> {
        measures::of_scene(self)
    }

    fn trace(&self, _: Keys, row: &mut TraceRow) -> io::Result<()> {
        (0_u32..).zip(self.by_id()).try_for_each(
            |(id, (index, Agent { position, velocity, .. }))| {
                let group = self.config.groups.get(index).map(|group| &group.name);
                let last = group.map_or(&"" as &dyn Display, |name| name);
                let cells: [&dyn Display; _] =
                    [&id, &position.x, &position.y, &velocity.x, &velocity.y, last];
                row(&cells[..cells.len() - usize::from(group.is_none())])
            },
        )
    }

    fn checksum(&self) -> u64 {
        let of =
            |it: &Population| flock_checksum(self.vehicles.flock(it.kind), |id| it.ids.get(id));
        self.populations.iter().map(of).fold(0, u64::wrapping_add)
    }

    fn heap_bytes(&self) -> usize {
        self.vehicles.heap_bytes()
            + self.populations.iter().map(|it| it.tails.heap_bytes()).sum::<usize>()
    }

    fn level(&self) -> Option<Level> {
        let SteeringParams { obstacles, walls, polygons, .. } = &self.config.params;
        let world = self.vehicles.simulation.world();
        let bytes = world.heap_bytes()
            + size_of_val(&**obstacles)
            + size_of_val(&**walls)
            + size_of_val(&**polygons);
        Some(Level { address: Arc::as_ptr(world).addr(), bytes })
    }

    fn clone_reusing(&self, spare: Box<dyn Scene>) -> Option<Box<dyn Scene>> {
        let mut vehicles = (spare as Box<dyn Any>).downcast::<Self>().ok()?.vehicles;
        vehicles.clone_from(&self.vehicles);
        Some(Box::new(Self {
            config: self.config.clone(),
            vehicles,
            target: self.target.clone(),
            populations: self.populations.clone(),
            monitor: self.monitor.clone(),
            device: self.device.clone(),
            search_ticks: self.search_ticks,
            searches: self.searches.clone(),
            state_changes: self.state_changes.clone(),
            deeds: self.deeds.clone(),
            polygon_geometry: self.polygon_geometry.clone(),
        }))
    }

    fn warning(&self) -> Option<String> {
        if let Some(order) =
            self.config.params.orders.iter().find(|it| it.last as usize >= self.count())
        {
            let count = counted(self.count() as u64, "vehicle");
            return Some(format!(
                "`orders` names vehicle {}, but the ids of {count} end before that",
                order.last
            ));
        }
        let stopped = self.count_in(State::NoRoute) + self.count_in(State::Blocked);
        let count = Some(self.cut_off() + stopped).filter(|&it| it > 0)?;
        let goes =
            if count == 1 { "it goes as near as it can" } else { "they go as near as they can" };
        Some(format!("{} cannot reach the target, so {goes}", counted(count as u64, "vehicle")))
    }

    fn interactive(&self) -> Option<&dyn Interactive> {
        Some(self)
    }
}

impl Interactive for Steering {
    fn pick(&self, at: Vec2, reach: f32) -> Option<u32> {
        let lengths = self.populations.iter().map(|it| it.params.vehicle_length.get());
        let vehicles = self.populations.iter().flat_map(|Population { kind, ids, .. }| {
            self.vehicles.flock(*kind).agents().iter().map(|it| (ids.get(it.id), it.position))
        });
        nearest(vehicles, at, reach.max(lengths.fold(0.0, f32::max) * 0.6))
    }

    fn inspect(&self, focus: &Focus, frame: &mut Frame) -> Option<Inspection> {
        inspect::inspect(self, focus, frame)
    }

    fn search_len(&self, id: u32) -> Option<usize> {
        let (population, id) = self.locate(id)?;
        let vehicle = self.vehicles.get(population.kind, id)?;
        self.with_view(population, |view| {
            Some(self.searches_of(population, &vehicle, view)?.stops().len())
        })
    }

    fn commander(&self) -> Option<&dyn Commander> {
        self.navigates().then_some(self)
    }

    fn trail_point(&self, id: u32) -> Option<Vec2> {
        let (population, id) = self.locate(id)?;
        self.vehicles.get(population.kind, id).map(|vehicle| vehicle.position)
    }

    fn interpret(&self, gesture: Gesture) -> Option<Change> {
        let mix = match gesture {
            Gesture::Choose(digit) => Mix::only(Behaviour::on_key(digit)?),
            Gesture::Toggle(digit) => self.config.keyed_mix().toggled(Behaviour::on_key(digit)?)?,
            Gesture::Switch(index) => {
                self.config.keyed_mix().toggled(*edit::SWITCHES.get(index)?)?
            }
            Gesture::Steer => return None,
            Gesture::Build(at) => return self.build(at),
            Gesture::Click { at, reach } => {
                return level::door_toggled(&self.config.params, at, reach * DOOR_REACH);
            }
            Gesture::Point(at) => {
                let at = orders::rounded(self.space().area().clamp(at));
                return self.config.change("target", &at.write(&ranges::AMOUNT)).ok();
            }
        };
        let declaration = self.config.declaration("behaviour")?;
        declaration.change(self.config.keyed_group(), &mix.write(&Mix::ALLOWED)).ok()
    }
}
