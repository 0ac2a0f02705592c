//! Agents that sense and decide, as a game has them.

mod actions;
mod reading;
#[cfg(feature = "serde")]
mod saving;
mod senses;

use steerlab::rules::{Rules, Value};
use steerlab::simulation::{AgentId, Event, KindId};
use steerlab::{Edges, Kind, Simulation, Space, Vec2};

const DT: f32 = 1.0 / 60.0;

/// From a table of TOML, with no need of the feature `serde`.
fn read(text: &str) -> Result<Rules, String> {
    fn value(it: toml::Value) -> Value {
        match it {
            toml::Value::Table(it) => {
                Value::Table(it.into_iter().map(|(key, it)| (key, value(it))).collect())
            }
            toml::Value::Array(it) => Value::List(it.into_iter().map(value).collect()),
            toml::Value::String(it) => Value::Text(it),
            toml::Value::Boolean(it) => Value::Flag(it),
            it => Value::Number(it.to_string().parse().unwrap()),
        }
    }
    Rules::read(&value(toml::Value::Table(text.parse().unwrap()))).map_err(|it| it.to_string())
}

/// A guard at the origin that faces along x, and a thief. In metres.
struct Yard {
    sim: Simulation,
    guard: AgentId,
    thief: AgentId,
    events: Vec<Event>,
}

impl Yard {
    fn new(thief: [f32; 2]) -> Self {
        let mut sim = Simulation::new(Space::centred([60.0, 40.0], Edges::Bounce).unwrap());
        let guards = sim.add_kind(Kind::new(0.4, 5.0).max_force(25.0).sight_angle(100.0)).unwrap();
        let thieves = sim.add_kind(Kind::new(0.4, 3.0).max_force(25.0)).unwrap();
        let (guard, thief) =
            (sim.spawn(guards, [0.0, 0.0]).unwrap(), sim.spawn(thieves, thief).unwrap());
        sim.update(guard, |it| it.heading = Vec2::X).unwrap();
        Self { sim, guard, thief, events: Vec::new() }
    }

    fn names(&self) -> [(&'static str, KindId); 2] {
        [("guard", self.guard.kind()), ("thief", self.thief.kind())]
    }

    fn give(&mut self, id: AgentId, rules: &Rules) {
        self.sim.set_rules(id.kind(), rules, &self.names()).unwrap();
    }

    fn give_tree(&mut self, id: AgentId, outline: &str) {
        self.give(id, &Rules::tree(outline).unwrap());
    }

    /// Returns the guard's changes.
    fn run(&mut self, seconds: f32) -> Vec<String> {
        let mut changes = Vec::new();
        for _ in 0..(seconds * 60.0).round() as u32 {
            let events = self.sim.step(DT).unwrap();
            if events.contains(&Event::Decided(self.guard)) {
                let change = self.sim.runner(self.guard).unwrap().last_change().unwrap();
                changes.push(change.text(self.sim.rules(self.guard.kind()).unwrap()));
            }
            self.events.extend(events);
        }
        changes
    }

    fn at(&self, id: AgentId) -> Vec2 {
        self.sim.agent(id).unwrap().position
    }

    fn doing(&self, id: AgentId) -> &str {
        self.sim.rules(id.kind()).unwrap().name(self.sim.runner(id).unwrap().activity())
    }
}

/// One guard in each form.
const GUARDS: [&str; 3] = [
    "states = [
        { name = 'Patrol', do = 'path' },
        { name = 'Chase', do = 'pursue thief' },
        { name = 'Search', do = 'navigate last_seen thief' },
    ]
    transitions = [
        { from = '*', when = 'sees thief', to = 'Chase' },
        { from = 'Chase', when = 'not sees thief', to = 'Search' },
        { from = 'Search', when = 'arrived', to = 'Patrol' },
    ]",
    "tree = '''
    selector
        Chase: while sees thief
            pursue thief
        Search: while remembers last_seen thief
            navigate last_seen thief
            forget thief
        Patrol: path
    '''",
    "tasks = [
        { name = 'Guard' },
        { name = 'Patrol', do = 'path' },
        { name = 'Chase', needs = 'sees thief', do = 'pursue thief' },
        { name = 'Search', do = 'navigate last_seen thief' },
    ]
    methods = [
        { task = 'Guard', when = 'sees thief', do = 'Chase' },
        { task = 'Guard', when = 'remembers last_seen thief', do = ['Search', 'forget thief'] },
        { task = 'Guard', do = 'Patrol' },
    ]",
];
