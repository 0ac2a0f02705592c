//! Judges a Frogger trace by the rules alone. It shares no code with the scene.

use glam::DVec2;

use crate::support::Folder;

pub const ROAD: f64 = 166.0;
const ROW: f64 = 9.5;
const SIDE_HOP: f64 = 4.75;
/// Half a car and half the frog.
pub const CONTACT: f64 = 6.0;
pub const COOL_DOWN_TICKS: usize = 12;
const LEAP_TICKS: usize = 30;
const LAST_TICK: usize = 3600;
/// For the fly, whose place is an `f32`.
const ROUNDING: f64 = 1e-4;

pub struct Agent {
    tick: usize,
    kind: String,
    id: usize,
    pub x: f64,
    pub y: f64,
    pub airborne: u8,
    pub flies: u32,
    pub task: String,
}

impl Agent {
    fn place(&self) -> DVec2 {
        DVec2::new(self.x, self.y)
    }
}

pub struct Tick {
    pub frog: Agent,
    pub cars: Vec<Agent>,
    pub fly: Agent,
}

pub struct Level {
    pub report: serde_json::Value,
    pub ticks: Vec<Tick>,
}

/// The shorter way round the road.
pub fn offset(from: f64, to: f64) -> f64 {
    (to - from + ROAD / 2.0).rem_euclid(ROAD) - ROAD / 2.0
}

fn require(holds: bool, rule: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(rule) }
}

impl Level {
    pub fn play(arguments: &str) -> Self {
        let folder = Folder::new();
        let report = folder.json(&format!("frogger {arguments} --trace t.csv"));
        let mut reader = csv::Reader::from_path(folder.path("t.csv")).unwrap();
        let header = Vec::from_iter(reader.headers().unwrap()).join(",");
        assert_eq!(header, "tick,kind,id,x,y,airborne,flies,task");
        let (mut ticks, mut agents) = (Vec::new(), Vec::<Agent>::new());
        for row in reader.deserialize() {
            let (tick, kind, id, x, y, airborne, flies, task) = row.unwrap();
            let agent = Agent { tick, kind, id, x, y, airborne, flies, task };
            assert_eq!((agent.tick, agent.id), (ticks.len(), agents.len()));
            assert!((0.0..=ROAD).contains(&agent.x));
            if agent.kind == "fly" {
                let (frog, cars) = (agents.remove(0), std::mem::take(&mut agents));
                assert!(frog.kind == "frog" && cars.iter().all(|car| car.kind == "car"));
                ticks.push(Tick { frog, cars, fly: agent });
            } else {
                agents.push(agent);
            }
        }
        Self { report, ticks }
    }

    /// Each lane that has cars: its y, how far they move in a tick, and the spaces between their
    /// centres at the start.
    pub fn lanes(&self) -> Vec<(f64, f64, Vec<f64>)> {
        let cars = Vec::from_iter(self.ticks[0].cars.iter().zip(&self.ticks[1].cars));
        let lanes = cars.chunk_by(|a, b| a.0.y == b.0.y).map(|cars| {
            let mut xs = Vec::from_iter(cars.iter().map(|(car, _)| car.x));
            xs.sort_by(f64::total_cmp);
            xs.push(xs[0] + ROAD);
            let spaces = xs.windows(2).map(|pair| pair[1] - pair[0]).collect();
            (cars[0].0.y, offset(cars[0].0.x, cars[0].1.x), spaces)
        });
        lanes.collect()
    }

    /// The first rule that was broken.
    pub fn judge(&self) -> Result<(), &'static str> {
        require(self.ticks[0].frog.place() == DVec2::new(83.0, 0.0), "start")?;
        let (lanes, mut referee) = (self.lanes(), Referee::default());
        let mut outcome = None;
        for pair in self.ticks.windows(2) {
            let [before, after] = pair else { unreachable!() };
            require(outcome.is_none(), "the level went on after its end")?;
            referee.hops(&before.frog, &after.frog)?;
            referee.flies(before, after)?;
            let mut is_hit = false;
            for (was, is) in before.cars.iter().zip(&after.cars) {
                let step = offset(was.x, is.x);
                let steady = |lane: &(f64, f64, _)| lane.0 == is.y && (lane.1 - step).abs() < 1e-9;
                require(was.y == is.y && lanes.iter().any(steady), "one speed to a lane")?;
                let from_sweep = offset(was.x + step / 2.0, after.frog.x).abs() - step.abs() / 2.0;
                is_hit |= is.y == after.frog.y && after.frog.airborne == 0 && from_sweep < CONTACT;
            }
            let ends = [is_hit, after.frog.y == 10.0 * ROW, after.frog.tick == LAST_TICK];
            outcome = ["hit", "win", "timeout"].into_iter().zip(ends).find(|end| end.1);
        }
        require(self.report["outcome"].as_str() == outcome.map(|end| end.0), "outcome")?;
        let Referee { eaten, leaps, retreats, .. } = referee;
        let seconds = (self.ticks.len() - 1) as f64 / 60.0;
        let measures = &self.report["measures"];
        let counts = ["flies_eaten", "leaps", "retreats"].map(|name| measures[name].as_u64());
        require((measures["seconds"].as_f64().unwrap() - seconds).abs() < 1e-9, "seconds")?;
        require(counts == [eaten, leaps, retreats].map(Some), "counts")
    }
}

#[derive(Default)]
struct Referee {
    /// The last tick of the cool-down, and of the leap.
    cools_until: usize,
    aloft_until: usize,
    eaten: u64,
    leaps: u64,
    retreats: u64,
}

impl Referee {
    fn hops(&mut self, before: &Agent, after: &Agent) -> Result<(), &'static str> {
        let hop = after.place() - before.place();
        let [sideways, forward] = [hop.abs() == DVec2::X * SIDE_HOP, hop == DVec2::Y * ROW];
        let fits_its_task = match &after.task[..] {
            "MoveForward" => forward || sideways || hop == DVec2::ZERO,
            "Retreat" => sideways || hop == DVec2::NEG_Y * ROW,
            "CoolDown" => hop == DVec2::ZERO && after.tick <= self.cools_until,
            task => hop == DVec2::ZERO && ["HandleFly", "DigestFly"].contains(&task),
        };
        require(fits_its_task, "a hop is one step, and fits its task")?;
        self.retreats += u64::from(after.task == "Retreat");
        if hop != DVec2::ZERO {
            require(after.tick > self.cools_until, "cool-down")?;
            require(after.airborne == 0, "no hop in the air")?;
            self.cools_until = after.tick + COOL_DOWN_TICKS;
        }
        Ok(())
    }

    fn flies(&mut self, before: &Tick, after: &Tick) -> Result<(), &'static str> {
        let frog = &after.frog;
        let distance = before.fly.place().distance(before.frog.place());
        let (eats, leaps) = (frog.task == "HandleFly", frog.task == "DigestFly");
        require(frog.flies + u32::from(leaps) == before.frog.flies + u32::from(eats), "belly")?;
        require(frog.flies <= 2, "the belly's limit")?;
        if eats {
            require(distance <= 20.0 + ROUNDING, "reach")?;
            self.eaten += 1;
        } else {
            require(
                distance > 20.0 - ROUNDING || before.frog.flies >= 2,
                "a fly in reach is eaten",
            )?;
            let flown = before.fly.place().distance(after.fly.place());
            require(flown <= 50.0 / 60.0 + ROUNDING, "the fly's speed")?;
        }
        if leaps {
            require(frog.tick > self.aloft_until, "no leap in the air")?;
            self.aloft_until = frog.tick + LEAP_TICKS - 1;
            self.leaps += 1;
        }
        require(frog.airborne == u8::from(frog.tick <= self.aloft_until), "leap length")
    }
}
