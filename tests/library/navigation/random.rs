//! Random levels, sizes and orders.

use steerlab::rand::RngExt;
use steerlab::rand::rngs::Xoshiro256PlusPlus;
use steerlab::route::End;
use steerlab::simulation::{AgentId, Shape, ShapeId, State};
use steerlab::{Edges, Kind, Simulation, Space, Vec2, random};

use super::watch::{Watch, seconds};

/// Rooms with doors and lanes of any width between them, with things in them, and squads of any size.
pub struct Trial {
    pub sim: Simulation,
    pub goals: Vec<(AgentId, Vec2)>,
    pub watch: Watch,
    pub soldier: Kind,
    /// The unit of length, in metres.
    scale: f32,
    half: f32,
    doors: Vec<ShapeId>,
    random: Xoshiro256PlusPlus,
}

fn block(min: Vec2, max: Vec2) -> Shape {
    Shape::polygon([min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)])
}

impl Trial {
    pub fn new(seed: u64) -> Self {
        let mut random = random::stream(seed, 100, 0, 0);
        let scale = [1.0, 1.0, 25.0, 0.1][seed as usize % 4];
        let half = random.random_range(20.0..36.0) * scale;
        let sim = Simulation::new(Space::centred(Vec2::splat(half * 2.0), Edges::Bounce).unwrap());
        let (goals, watch, soldier, doors) = Default::default();
        let mut trial = Self { sim, goals, watch, soldier, scale, half, doors, random };
        let rooms = trial.random.random_range(1..=3);
        for line in 1..rooms.max(2) {
            (0..2).for_each(|axis| trial.add_walls(axis, line, rooms.max(2)));
        }
        (0..trial.random.random_range(0..14)).for_each(|_| trial.add_building());
        trial.add_agents();
        trial
    }

    fn length(&mut self, least: f32, most: f32) -> f32 {
        self.random.random_range(least..most) * self.scale
    }

    fn point(&mut self) -> Vec2 {
        (Vec2::from(self.random.random::<[f32; 2]>()) * 2.0 - 1.0) * (self.half - 2.0 * self.scale)
    }

    fn free_point(&mut self, radius: f32) -> Vec2 {
        loop {
            let point = self.point();
            if !self.sim.world().touches(point, radius) {
                return point;
            }
        }
    }

    /// One line of them, with a door or two in the side of each room.
    fn add_walls(&mut self, axis: usize, line: u32, rooms: u32) {
        let side = self.half * 2.0 / rooms as f32;
        let across = line as f32 * side - self.half;
        let thickness = [0.0, 0.5, 1.0, 3.0][self.random.random_range(0..4)] * self.scale;
        let at = |along: f32, off: f32| {
            if axis == 0 { Vec2::new(along, across + off) } else { Vec2::new(across + off, along) }
        };
        let (mut from, doors) = (-self.half, self.random.random_range(1..=2));
        for door in 0..=rooms * doors {
            let width =
                if self.random.random() { self.length(1.0, 2.5) } else { self.length(2.5, 6.0) };
            let share = self.random.random_range(0.3..0.7);
            let middle = (door as f32 + share) * side / doors as f32 - self.half;
            let to = if door == rooms * doors { self.half } else { middle - width * 0.5 };
            let wall = match thickness {
                0.0 => Shape::wall(at(from, 0.0), at(to, 0.0)),
                _ => block(at(from, -thickness), at(to, thickness)),
            };
            self.sim.add_shape(wall).unwrap();
            from = to + width;
            if self.random.random_bool(0.15) {
                self.doors
                    .push(self.sim.add_shape(Shape::wall(at(to, 0.0), at(from, 0.0))).unwrap());
            }
        }
    }

    fn add_building(&mut self) {
        let (centre, size) = (self.point(), self.length(0.5, 4.0));
        let (corners, turn) = (self.random.random_range(2..7), self.random.random::<f32>());
        let corner = |it| {
            centre
                + Vec2::from_angle((it as f32 / corners as f32 + turn) * std::f32::consts::TAU)
                    * size
        };
        let shape = if corners == 2 {
            Shape::circle(centre, size)
        } else {
            Shape::polygon((0..corners).map(corner))
        };
        self.sim.add_shape(shape).unwrap();
    }

    fn add_agents(&mut self) {
        let soldier = Kind::new(self.length(0.25, 0.5), self.length(3.0, 6.0))
            .max_force(self.length(6.0, 25.0));
        let bike = Kind::new(self.length(0.5, 0.9), self.length(4.0, 8.0));
        let tank =
            Kind::new(self.length(1.0, 1.6), self.length(4.0, 8.0)).max_force(10.0 * self.scale);
        let tank = tank
            .turn_rate(self.random.random_range(60.0..180.0))
            .priority(self.random.random_range(0..2));
        self.soldier = soldier.clone();
        let kinds = [soldier, bike, tank].map(|it| (it.radius, self.sim.add_kind(it).unwrap()));
        let mut bodies = Vec::<(Vec2, f32)>::new();
        for _ in 0..self.random.random_range(4..14) {
            let (centre, count) =
                (self.free_point(0.0), [1, 4, 15, 40][self.random.random_range(0..4)]);
            let (order, goal) = (self.random.random_range(0..6), self.free_point(self.scale * 0.3));
            for _ in 0..count {
                let (radius, kind) =
                    kinds[[2, 1, 1].get(self.random.random_range(0..20)).copied().unwrap_or(0)];
                let at = (centre + self.point() * (5.0 * self.scale / self.half))
                    .clamp_length_max(self.half * 1.3);
                let is_free = !self.sim.world().touches(at, radius * 1.1)
                    && at.abs().max_element() < self.half - radius
                    && bodies.iter().all(|it| it.0.distance(at) > (it.1 + radius) * 1.05);
                if is_free {
                    bodies.push((at, radius));
                    let id = self.sim.spawn(kind, at).unwrap();
                    // Some are idle, and some have a goal each.
                    match order {
                        0 => {}
                        1 => {
                            let goal = self.free_point(radius);
                            self.goals.push((id, goal));
                        }
                        _ => self.goals.push((id, goal)),
                    }
                }
            }
        }
        self.sim.steer(kinds[0].1, steerlab::simulation::Navigate::default()).unwrap();
        self.goals.iter().for_each(|&(id, goal)| self.sim.send(id, goal).unwrap());
    }

    /// In its first seconds doors open and shut, buildings land, and some get new orders.
    pub fn step(&mut self) {
        if self.sim.step_count() % 120 == 119 && seconds(&self.sim) < 9.0 {
            match self.random.random_range(0..3) {
                0 => self.add_building(),
                1 => self
                    .doors
                    .iter()
                    .for_each(|&it| self.sim.set_open(it, self.random.random()).unwrap()),
                _ => {
                    let (goal, first) = (
                        self.free_point(self.scale),
                        self.random.random_range(0..=self.goals.len()),
                    );
                    for (id, old) in self.goals.iter_mut().skip(first).take(12) {
                        self.sim.send(*id, goal).unwrap();
                        *old = goal;
                    }
                }
            }
        }
        self.watch.step(&mut self.sim);
    }

    /// Those that have a route, and whether each has arrived, near enough for the size of its squad.
    pub fn arrivals(&self) -> Vec<(AgentId, bool)> {
        let radius = |id: AgentId| self.sim.kind(id.kind()).unwrap().radius;
        let arrival = |&(id, goal): &(AgentId, Vec2)| {
            let at = self.sim.agent(id)?.position;
            let route = self.sim.level().route(at, goal, radius(id) * 1.05).ok()?;
            let has_route =
                route.goal == End::Exact && route.points[0].distance(at) < radius(id) * 0.2;
            let squad: f32 =
                self.goals.iter().filter(|it| it.1 == goal).map(|it| radius(it.0).powi(2)).sum();
            let is_near = route.length < 3.0 * squad.sqrt() + 5.0 * self.scale;
            has_route.then_some((id, is_near && self.sim.state(id) == Some(State::Arrived)))
        };
        self.goals.iter().filter_map(arrival).collect()
    }
}
