//! The pieces of work that are timed. Each is the `swarm` preset, changed in one way.

use std::hint::black_box;
use std::time::{Duration, Instant};

use rand::RngExt;
use rayon::prelude::*;
use steerlab::{Agent, Flock, FlockConfig, SimdLevel};

use crate::lab::scenario::{Request, Scenario};
use crate::lab::sim::Run;
use crate::model::random::{Purpose, stream};
use crate::scenes::steering::{self, Behaviour, DT, Steering};

/// A flock costs more as it clumps, so a figure means something only for a stated stretch.
pub const TICKS: u32 = 20;
/// The side of the square that a crowd starts in.
pub const CROWD_SIDE: u32 = 100;
/// A crowd would not stay in its square for longer.
const CROWD_TICKS: u32 = 5;
/// Its parameters, one to a line. The peers' benchmark reads them too.
const ORCA: &str = include_str!("orca.txt");
/// Quicker work is done again, until the clock and the threads' waking count for little.
const MIN_TIME: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, PartialEq)]
pub struct Workload {
    pub kind: WorkloadKind,
    pub count: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum WorkloadKind {
    /// Starting all over the world.
    Spread(Behaviour),
    /// Flocking, from rest in one small square.
    Crowd,
    /// Flocking and avoiding, among a few solid obstacles or many.
    FewObstacles,
    ManyObstacles,
    /// Seeking the centre under ORCA, with room to move.
    Orca,
    /// Flocking as the C++ original does it, with each agent looking at every other.
    AllPairs,
}

impl WorkloadKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Spread(behaviour) => behaviour.word(),
            Self::Crowd => "crowd",
            Self::FewObstacles => "obstacles_10",
            Self::ManyObstacles => "obstacles_1000",
            Self::Orca => "orca",
            Self::AllPairs => "all pairs",
        }
    }
}

impl Workload {
    pub fn flock(count: usize) -> Self {
        Self { kind: WorkloadKind::Spread(Behaviour::Flock), count }
    }

    pub fn all_pairs(count: usize) -> Self {
        Self { kind: WorkloadKind::AllPairs, count }
    }

    pub fn scenario(self) -> Scenario {
        let mut sets = vec![format!("count={}", self.count)];
        match self.kind {
            WorkloadKind::Spread(behaviour) => sets.push(format!("behaviour={}", behaviour.word())),
            WorkloadKind::Crowd => sets.extend([
                format!("start.spread={}", CROWD_SIDE / 2),
                "start.velocity=[0,0]".into(),
            ]),
            WorkloadKind::FewObstacles => sets.extend(among_obstacles(10)),
            WorkloadKind::ManyObstacles => sets.extend(among_obstacles(1000)),
            WorkloadKind::Orca => sets.extend(ORCA.lines().map(String::from)),
            WorkloadKind::AllPairs => {}
        }
        let (what, preset) = (steering::INFO.name.into(), Some("swarm".into()));
        Scenario::load(&Request { what, preset, sets, ..Request::default() })
            .expect("the tests time every kind of work")
    }

    /// Setting up is not counted. Call it inside the pool that is to be timed.
    pub fn seconds_per_tick(self, simd: SimdLevel) -> f64 {
        let scenario = self.scenario();
        let (began, mut stepping, mut ticks) = (Instant::now(), Duration::ZERO, 0);
        while ticks == 0 || began.elapsed() < MIN_TIME {
            let mut run = Run::new(&scenario, simd);
            let started = Instant::now();
            ticks += self.step(&mut run);
            stepping += started.elapsed();
        }
        stepping.as_secs_f64() / f64::from(ticks)
    }

    /// Returns how many ticks that was.
    fn step(self, run: &mut Run) -> u32 {
        let ticks = match self.kind {
            WorkloadKind::Crowd => CROWD_TICKS,
            // Every tick is the same work, so one will do.
            WorkloadKind::AllPairs => {
                black_box(all_pairs_tick(steering(run).vehicles()));
                return 1;
            }
            _ => TICKS,
        };
        run.run_to(ticks.into());
        ticks
    }
}

/// They have a radius of 20, and are scattered over the world of 100,000 agents.
fn among_obstacles(count: u32) -> [String; 2] {
    let obstacle = |id| {
        let [x, y] =
            stream(0, Purpose::Placement, id, 1).random::<[f32; 2]>().map(|it| (it - 0.5) * 6200.0);
        [x, y, 20.0]
    };
    [
        "behaviour=flock+avoid".into(),
        format!("obstacles={:?}", Vec::from_iter((0..count).map(obstacle))),
    ]
}

pub fn steering(run: &mut Run) -> &mut Steering {
    run.scene_as().expect("the swarm is a preset of steering")
}

fn all_pairs_tick(flock: &Flock) -> Vec<Agent> {
    let FlockConfig { space, motor, rules, .. } = flock.config();
    let rules = rules.expect("the swarm flocks");
    let next = |agent: &Agent| {
        let sums = rules.sums(agent, flock.agents(), space);
        let mut next = *agent;
        let steer = rules.steers(agent, &sums, motor, DT).total();
        next.advance(steer, motor, DT).expect("the swarm's numbers are in range");
        space.confine(&mut next);
        next
    };
    flock.agents().par_iter().map(next).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_pairs_does_the_work_of_the_swarms_own_tick() {
        let mut run = Run::new(&Workload::all_pairs(1000).scenario(), SimdLevel::default());
        let by_id = all_pairs_tick(steering(&mut run).vehicles());
        run.step();
        for ours in steering(&mut run).vehicles().agents() {
            let theirs = by_id[ours.id as usize];
            // The two sum in different orders.
            assert!(ours.velocity.abs_diff_eq(theirs.velocity, 0.01), "{ours:?} {theirs:?}");
            assert!(ours.position.abs_diff_eq(theirs.position, 0.01), "{ours:?} {theirs:?}");
        }
    }

    #[test]
    fn the_crowd_is_still_about_its_square_when_the_timing_ends() {
        let work = Workload { kind: WorkloadKind::Crowd, count: 5000 };
        let mut run = Run::new(&work.scenario(), SimdLevel::default());
        work.step(&mut run);
        let farthest = steering(&mut run)
            .vehicles()
            .agents()
            .iter()
            .map(|agent| agent.position.abs().max_element());
        assert!((49.0..55.0).contains(&farthest.fold(0.0, f32::max)));
    }
}
