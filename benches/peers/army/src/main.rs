//! Times the army of the tests beside the `landmass` crate, on one thread, and then ten such armies.

use std::ops::Range;
use std::sync::Arc;
use std::time::Instant;

use landmass::{
    Archipelago, ArchipelagoOptions, FromAgentRadius, Island, NavigationMesh,
    TargetReachedCondition, Transform, ValidNavigationMesh, XY,
};
use serde::Deserialize;
use steerlab::world::{Polygon, Solid, World};
use steerlab::{Edges, Kind, Simulation, Space, Vec2};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const FILE: &str = include_str!("../../../../tests/data/scenarios/army.toml");
const DT: f32 = 1.0 / 60.0;
/// Each takes this many steps in its turn, so that a busy machine slows them all.
const TURN: usize = 60;
/// A unit counts as home within this of its goal. Most are still on their way for this many steps.
const HOME: f32 = 10.0;
const BUSY_STEPS: usize = 2400;
/// The copies of the level in the large run, and how many are in a row.
const COPIES: u32 = 10;
const COLUMNS: u32 = 5;

type Outlines = Vec<Vec<[f32; 2]>>;

#[derive(Deserialize)]
struct File {
    ticks: usize,
    start: String,
    params: Params,
    events: Vec<Event>,
}

#[derive(Deserialize)]
struct Params {
    world: Size,
    polygons: Outlines,
    groups: std::collections::BTreeMap<String, Group>,
}

#[derive(Deserialize)]
struct Size {
    size: f32,
}

#[derive(Deserialize)]
struct Group {
    vehicle_radius: f32,
    max_speed: f32,
    max_force: f32,
    turn_rate: Option<f32>,
    priority: Option<i32>,
}

#[derive(Deserialize)]
struct Event {
    tick: usize,
    set: Set,
}

#[derive(Deserialize)]
struct Set {
    polygons: Outlines,
}

#[derive(Deserialize)]
struct Unit {
    x: f32,
    y: f32,
    goal_x: f32,
    goal_y: f32,
    group: String,
}

trait Army {
    /// `level` is the index of the event that takes effect first, if one does.
    fn step(&mut self, level: Option<usize>) -> Result<()>;

    /// Each unit's distance from its goal.
    fn distances(&self) -> Vec<f32>;
}

struct Ours {
    sim: Simulation,
    goals: Vec<(steerlab::simulation::AgentId, Vec2)>,
    /// What each event leaves.
    levels: Vec<Vec<Polygon>>,
}

impl Ours {
    /// With these copies of the level, which must make a rectangle. With no walls between them, the
    /// rooms at their edges run together.
    fn new(file: &File, units: &[Unit], copies: Range<u32>, is_walled: bool) -> Result<Self> {
        let side = file.params.world.size;
        let shift = |it: u32| Vec2::new((it % COLUMNS) as f32, (it / COLUMNS) as f32) * side;
        let shifts = copies.clone().map(shift);
        let polygons = |outlines: &Outlines| {
            let copy = |shift| {
                outlines
                    .iter()
                    .map(move |it| Polygon::new(it.iter().map(|&it| Vec2::from(it) + shift)))
            };
            shifts.clone().flat_map(copy).collect::<std::result::Result<Vec<_>, _>>()
        };
        let (min, max) = (shift(copies.start) - side / 2.0, shift(copies.end - 1) + side / 2.0);
        let space = Space::new(min, max, Edges::Bounce)?;
        let between = shifts.clone().flat_map(|it| {
            [Vec2::X, Vec2::Y]
                .map(|axis| Solid::wall(it - side / 2.0, it - side / 2.0 + axis * side))
        });
        let is_inner = |it: &Solid| is_walled && it.to.cmpgt(min).all();
        let mut sim = Simulation::new(World::with_polygons(
            space,
            between.filter(is_inner),
            polygons(&file.params.polygons)?,
        )?);
        let mut goals = Vec::new();
        for (name, group) in &file.params.groups {
            let mut kind =
                Kind::new(group.vehicle_radius, group.max_speed).max_force(group.max_force);
            (kind.turn_rate, kind.priority) = (group.turn_rate, group.priority.unwrap_or(0));
            let kind = sim.add_kind(kind)?;
            for shift in shifts.clone() {
                for unit in units.iter().filter(|it| it.group == *name) {
                    let id = sim.spawn(kind, Vec2::new(unit.x, unit.y) + shift)?;
                    goals.push((id, Vec2::new(unit.goal_x, unit.goal_y) + shift));
                }
            }
        }
        goals.iter().try_for_each(|&(id, goal)| sim.send(id, goal))?;
        let levels = file.events.iter().map(|it| polygons(&it.set.polygons));
        Ok(Self { sim, goals, levels: levels.collect::<std::result::Result<_, _>>()? })
    }
}

impl Army for Ours {
    fn step(&mut self, level: Option<usize>) -> Result<()> {
        if let Some(level) = level {
            let world = self.sim.world();
            self.sim.set_world(World::with_polygons(
                *world.space(),
                world.solids().to_vec(),
                self.levels[level].iter().cloned(),
            )?)?;
        }
        Ok(self.sim.step(DT).map(drop)?)
    }

    fn distances(&self) -> Vec<f32> {
        self.goals
            .iter()
            .filter_map(|&(id, goal)| Some(self.sim.agent(id)?.position.distance(goal)))
            .collect()
    }
}

/// It has one mesh for all sizes, which is baked for the smallest. A change of level is baked in
/// the step, as ours is.
struct Theirs {
    archipelago: Archipelago<XY>,
    island: landmass::IslandId,
    agents: Vec<landmass::AgentId>,
    /// What each event leaves.
    levels: Vec<Outlines>,
    half: f32,
    radius: f32,
}

impl Theirs {
    fn new(file: &File, units: &[Unit]) -> Result<Self> {
        let radii = file.params.groups.values().map(|it| it.vehicle_radius);
        let radius = radii.fold(f32::MAX, f32::min);
        let half = file.params.world.size / 2.0;
        let bake = |outlines| bake(outlines, half, radius);
        let mut options = ArchipelagoOptions::from_agent_radius(radius);
        // Or a unit that is pushed off the mesh stops for good.
        options.point_sample_distance = radius * 5.0;
        let mut archipelago = Archipelago::new(options);
        let island =
            archipelago.add_island(Island::new(Transform::default(), bake(&file.params.polygons)?));
        let agents = units.iter().map(|unit| {
            let Group { vehicle_radius, max_speed, .. } = file.params.groups[&unit.group];
            let (at, still) = ([unit.x, unit.y].into(), Default::default());
            let mut agent =
                landmass::Agent::<XY>::create(at, still, vehicle_radius, max_speed, max_speed);
            agent.current_target = Some([unit.goal_x, unit.goal_y].into());
            agent.target_reached_condition = TargetReachedCondition::Distance(Some(HOME / 2.0));
            archipelago.add_agent(agent)
        });
        let agents = agents.collect();
        let levels = file.events.iter().map(|it| it.set.polygons.clone()).collect();
        Ok(Self { archipelago, island, agents, levels, half, radius })
    }
}

/// By `polyanya`, which grows the solids and merges the triangles into convex polygons.
fn bake(outlines: &Outlines, half: f32, radius: f32) -> Result<Arc<ValidNavigationMesh<XY>>> {
    let edge = [[-half, -half], [half, -half], [half, half], [-half, half]].map(Into::into);
    let mut floor = polyanya::Triangulation::from_outer_edges(&edge);
    floor.set_agent_radius(radius);
    floor.set_agent_radius_segments(2);
    floor.add_obstacles(outlines.iter().map(|it| Vec::from_iter(it.iter().map(|&it| it.into()))));
    let mut mesh = floor.as_navmesh();
    while mesh.merge_polygons() {}
    let layer = &mesh.layers[0];
    let polygons = Vec::from_iter(
        layer.polygons.iter().map(|it| it.vertices.iter().map(|&it| it as usize).collect()),
    );
    let mesh = NavigationMesh {
        vertices: layer.vertices.iter().map(|it| it.coords.to_array().into()).collect(),
        polygon_type_indices: vec![0; polygons.len()],
        polygons,
        height_mesh: None,
    };
    Ok(mesh.validate()?.into())
}

impl Army for Theirs {
    fn step(&mut self, level: Option<usize>) -> Result<()> {
        if let Some(level) = level {
            let mut island =
                self.archipelago.get_island_mut(self.island).ok_or("the island is gone")?;
            island.set_nav_mesh(bake(&self.levels[level], self.half, self.radius)?);
        }
        self.archipelago.update(DT);
        for &id in &self.agents {
            let agent = self.archipelago.get_agent_mut(id).ok_or("an agent is gone")?;
            agent.velocity = *agent.get_desired_velocity();
            agent.position += agent.velocity * DT;
        }
        Ok(())
    }

    fn distances(&self) -> Vec<f32> {
        let agents = self.agents.iter().filter_map(|&id| self.archipelago.get_agent(id));
        agents.filter_map(|it| Some(it.position.distance(it.current_target?))).collect()
    }
}

fn main() -> Result<()> {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global()?;
    let file: File = toml::from_str(FILE)?;
    let units = csv::Reader::from_reader(file.start.as_bytes())
        .deserialize()
        .collect::<csv::Result<Vec<Unit>>>()?;
    let ours = |copies, is_walled| {
        Ok(Box::new(Ours::new(&file, &units, copies, is_walled)?) as Box<dyn Army>)
    };
    // Crowds are chaotic, and rounding makes each copy take its own time. So the ten together are
    // compared with the mean of the same ten, each in a world of its own.
    let alone = (0..COPIES).map(|it| ours(it..it + 1, false)).collect::<Result<_>>()?;
    let mut rows: [(&str, Vec<Box<dyn Army>>); 4] = [
        ("steerlab", alone),
        ("landmass", vec![Box::new(Theirs::new(&file, &units)?)]),
        ("ten armies", vec![ours(0..COPIES, true)?]),
        ("ten, with no walls", vec![ours(0..COPIES, false)?]),
    ];
    let mut times = rows.each_ref().map(|(_, armies)| vec![Vec::new(); armies.len()]);
    for first in (0..file.ticks).step_by(TURN) {
        let armies = rows.iter_mut().flat_map(|(_, armies)| armies);
        for (army, times) in armies.zip(times.iter_mut().flatten()) {
            for tick in first..(first + TURN).min(file.ticks) {
                let began = Instant::now();
                army.step(file.events.iter().position(|it| it.tick == tick))?;
                times.push(began.elapsed().as_secs_f64() * 1e3);
            }
        }
    }
    println!(
        "A step in ms, and as a multiple of steerlab's. Busy is the median of the first {BUSY_STEPS} steps."
    );
    println!(
        "{:<21}{:>16}{:>16}{:>16}{:>16}   within {HOME} m at the end",
        "", "median", "busy", "mean", "worst"
    );
    let all = times.map(|runs| {
        let mean = |nth: usize| runs.iter().map(|it| figures(it)[nth]).sum::<f64>();
        [0, 1, 2, 3].map(|nth| mean(nth) / runs.len() as f64)
    });
    for ((name, armies), figures) in rows.iter().zip(all) {
        let cells = figures
            .into_iter()
            .zip(all[0])
            .map(|(it, ours)| format!("{it:>9.2}{:>6.1}×", it / ours));
        let distances = Vec::from_iter(armies.iter().flat_map(|it| it.distances()));
        let home = distances.iter().filter(|&&it| it < HOME).count();
        println!("{name:<21}{}   {home} of {}", String::from_iter(cells), distances.len());
    }
    Ok(())
}

fn figures(times: &[f64]) -> [f64; 4] {
    let [all, busy] = [times, &times[..BUSY_STEPS]].map(|it| {
        let mut sorted = it.to_vec();
        sorted.sort_by(f64::total_cmp);
        sorted[sorted.len() / 2]
    });
    [
        all,
        busy,
        times.iter().sum::<f64>() / times.len() as f64,
        times.iter().copied().fold(0.0, f64::max),
    ]
}
