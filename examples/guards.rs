//! Guards keep pigeons out of a yard. Each guard is one `Agent` with a task network: it patrols,
//! chases a pigeon that it sees, and returns to its post. The pigeons are a `Flock`, which gains
//! members at the gate and loses those that are caught.
//!
//! It uses the library alone: `cargo run --example guards --no-default-features`

use std::error::Error;

use steerlab::behaviours::{Arrive, AvoidEdges, flee, seek};
use steerlab::htn::Task::Simple;
use steerlab::htn::{Domain, Event, Executor, Method, Progress};
use steerlab::rand::RngExt;
use steerlab::{Agent, Edges, Flock, FlockConfig, Mixer, Motor, Space, Vec2, random};

const STEPS_PER_SECOND: u32 = 60;
const DT: f32 = 1.0 / STEPS_PER_SECOND as f32;
const SECONDS: u32 = 20;

const YARD: Vec2 = Vec2::new(800.0, 600.0);
const GATE: Vec2 = Vec2::new(400.0, 20.0);
const SIGHT: f32 = 90.0;
const REACH: f32 = 12.0;
/// A guard gives up a chase that takes it this far from its post.
const LEASH: f32 = 140.0;

const WALKING: Motor = Motor::new(70.0, 400.0);
const RUNNING: Motor = Motor::new(150.0, 500.0);
const FLYING: Motor = Motor { min_speed: 30.0, max_speed: 110.0, max_force: 200.0 };

#[derive(Clone, Copy, Debug, PartialEq)]
struct KeepWatch;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Action {
    /// Walk to this end of the route.
    Patrol(usize),
    Chase,
    Return,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Condition {
    SeesPigeon,
    OnRoute,
    OffRoute,
}

/// What a guard knows, which is all that the planner is told.
#[derive(Clone, Debug)]
struct Knowledge {
    /// The id of the pigeon that it sees or is chasing.
    pigeon: Option<u32>,
    is_on_route: bool,
    /// The end of its route that it is making for.
    post: usize,
}

struct GuardTasks;

impl Domain for GuardTasks {
    type State = Knowledge;
    type Compound = KeepWatch;
    type Simple = Action;
    type Condition = Condition;

    fn methods(&self, _: KeepWatch, known: &Knowledge) -> Vec<Method<Self>> {
        use Action::{Chase, Patrol, Return};
        use Condition::{OffRoute, OnRoute, SeesPigeon};
        vec![
            Method::new("chase", [OnRoute, SeesPigeon], [Simple(Chase), Simple(Return)]),
            Method::new("return", [OffRoute], [Simple(Return)]),
            Method::new("patrol", [], [Simple(Patrol(known.post)), Simple(Patrol(1 - known.post))]),
        ]
    }

    fn holds(&self, condition: Condition, known: &Knowledge) -> bool {
        match condition {
            Condition::SeesPigeon => known.pigeon.is_some(),
            Condition::OnRoute => known.is_on_route,
            Condition::OffRoute => !known.is_on_route,
        }
    }
}

struct Guard {
    body: Agent,
    route: [Vec2; 2],
    known: Knowledge,
    executor: Executor<GuardTasks>,
}

impl Guard {
    fn new(id: u32, route: [Vec2; 2]) -> Self {
        Self {
            body: Agent::new(id, route[0], Vec2::ZERO),
            route,
            known: Knowledge { pigeon: None, is_on_route: true, post: 1 },
            executor: Executor::new(KeepWatch),
        }
    }

    /// Senses, lets the planner pick a task, and works on that task for one step.
    fn step(&mut self, pigeons: &mut Flock) -> Result<(), Box<dyn Error>> {
        if self.known.is_on_route {
            let distance = |pigeon: &&Agent| pigeon.position.distance(self.body.position);
            let seen = pigeons.within(self.body.position, SIGHT);
            let nearest = seen.min_by(|a, b| distance(a).total_cmp(&distance(b)));
            self.known.pigeon = nearest.map(|pigeon| pigeon.id);
        }
        let progress = match self.executor.next_task(&GuardTasks, &self.known)? {
            Some(Action::Patrol(post)) => {
                self.known.post = post;
                self.walk_to_post()?
            }
            Some(Action::Chase) => self.chase(pigeons)?,
            Some(Action::Return) => {
                let progress = self.walk_to_post()?;
                self.known.is_on_route = progress == Progress::Done;
                progress
            }
            None => return Ok(()),
        };
        self.executor.report(progress);
        Ok(())
    }

    fn walk_to_post(&mut self) -> Result<Progress, steerlab::Error> {
        let post = self.route[self.known.post];
        let arrive = Arrive { slowing_radius: 20.0, stop_radius: 1.0 };
        self.body.advance(arrive.steer(&self.body, post, &WALKING, DT), &WALKING, DT)?;
        if self.body.position.distance(post) > REACH {
            return Ok(Progress::Running);
        }
        self.known.post = 1 - self.known.post;
        Ok(Progress::Done)
    }

    fn chase(&mut self, pigeons: &mut Flock) -> Result<Progress, steerlab::Error> {
        if std::mem::take(&mut self.known.is_on_route) {
            // It will go back to the nearer end of its route.
            let [first, second] = self.route.map(|post| post.distance(self.body.position));
            self.known.post = usize::from(second < first);
        }
        // The other guard may have caught it first.
        let Some(&pigeon) = self.known.pigeon.and_then(|id| pigeons.get(id)) else {
            return Ok(Progress::Failed);
        };
        self.body.advance(seek(&self.body, pigeon.position, &RUNNING, DT), &RUNNING, DT)?;
        Ok(if self.body.position.distance(pigeon.position) < REACH {
            pigeons.remove(pigeon.id);
            Progress::Done
        } else if self.body.position.distance(self.route[self.known.post]) > LEASH {
            Progress::Failed
        } else {
            Progress::Running
        })
    }
}

/// Beside flocking, a pigeon keeps off the walls and flees from any guard that is close.
fn steer_pigeon(pigeon: &Agent, guards: &[Agent], yard: &Space) -> Vec2 {
    let walls = AvoidEdges { margin: 80.0, force: 600.0 }.steer(pigeon, &yard.area(), DT);
    let close = guards.iter().filter(|guard| guard.position.distance(pigeon.position) < 50.0);
    let add_flight =
        |mixer: Mixer, guard: &Agent| mixer.with(flee(pigeon, guard.position, &FLYING, DT), 3.0);
    close.fold(Mixer::new().with(walls, 1.0), add_flight).steer()
}

/// Plays the game, and returns what happened, a line at a time.
fn play() -> Result<Vec<String>, Box<dyn Error>> {
    let yard = Space::new(Vec2::ZERO, YARD, Edges::Bounce)?;
    let mut pigeons = Flock::new(FlockConfig { motor: FLYING, ..FlockConfig::new(yard) })?;
    let mut guards = [
        Guard::new(0, [Vec2::new(200.0, 200.0), Vec2::new(200.0, 400.0)]),
        Guard::new(1, [Vec2::new(600.0, 400.0), Vec2::new(600.0, 200.0)]),
    ];
    let (mut rng, mut arrived, mut story) = (random::stream(1, 0, 0, 0), 0, Vec::new());

    for step in 0..SECONDS * STEPS_PER_SECOND {
        if step % 15 == 0 {
            pigeons.insert(GATE, Vec2::new(rng.random_range(-100.0..100.0), 60.0))?;
            arrived += 1;
        }
        let bodies = guards.each_ref().map(|guard| guard.body);
        pigeons.step_with(DT, |pigeon, _| steer_pigeon(pigeon, &bodies, &yard))?;

        for guard in &mut guards {
            guard.step(&mut pigeons)?;
            let pigeon = guard.known.pigeon.unwrap_or_default();
            for event in guard.executor.drain_log() {
                let what = match event {
                    Event::Planned(_) => continue,
                    Event::Done(Action::Chase) => format!("caught pigeon {pigeon}"),
                    Event::Failed(Action::Chase) => format!("lost pigeon {pigeon}"),
                    event => event.to_string(),
                };
                story.push(format!("{:5.2} s  guard {} {what}", step as f32 * DT, guard.body.id));
            }
        }
    }
    let left = pigeons.len();
    story.push(format!(
        "{arrived} pigeons came, {} were caught and {left} are left",
        arrived - left
    ));
    Ok(story)
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("{}", play()?.join("\n"));
    Ok(())
}

#[test]
fn guards_patrol_chase_and_return_and_the_flock_gains_and_loses_members() {
    let story = play().unwrap();
    let count = |words: &str| story.iter().filter(|line| line.contains(words)).count();
    for words in [
        "finished Patrol",
        "for the method \"chase\"",
        "caught pigeon",
        "lost pigeon",
        "finished Return",
    ] {
        assert!(count(words) > 0, "{words}: {story:#?}");
    }
    assert_eq!(count(&format!("80 pigeons came, {} were caught", count("caught pigeon"))), 1);
}
