//! The grid and the kernel against all pairs. They must agree bit for bit, so one neighbour
//! missed or counted twice shows.

use glam::Vec2;
use proptest::collection::vec;
use proptest::prelude::*;
use rand::RngExt;

use super::kernel::{FlockKernel, KernelConfig};
use super::*;
use crate::ai::lanes::JOB_SIZE;
use crate::ai::neighbours::grid::Grid;
use crate::ai::neighbours::keys::Keys;
use crate::ai::neighbours::layout::Layout;
use crate::behaviours::FlockRules;
use crate::random::stream;
use crate::{Edges, Motor, SimdLevel};

const DT: f32 = 1.0 / 60.0;
const RULES: FlockRules = FlockRules {
    radius: 50.0,
    separation_radius: 25.0,
    same_point: 0.01,
    view_angle: 360.0,
    separation: 1.5,
    alignment: 1.0,
    cohesion: 0.75,
};

fn config_in(size: Vec2, wraps: bool, rules: FlockRules) -> FlockConfig {
    let space = Space::centred(size, if wraps { Edges::Wrap } else { Edges::Open }).unwrap();
    FlockConfig { rules: Some(rules), max_candidates: 0, ..FlockConfig::new(space) }
}

fn flock_in(size: Vec2, wraps: bool, rules: FlockRules) -> KernelConfig {
    KernelConfig::new(&config_in(size, wraps, rules), DT).unwrap()
}

fn all_pairs(agent: &Agent, everybody: &[Agent], config: &KernelConfig) -> Vec2 {
    let KernelConfig { rules, motor, space, .. } = config;
    rules.steers(agent, &rules.sums(agent, everybody, space), motor, DT).total()
}

/// The agents in cell order, the steer of each, and how many were sampled.
fn steer_all(
    flock: KernelConfig,
    agents: &[Agent],
    grid: &mut Grid,
) -> (Vec<Agent>, Vec<Vec2>, usize) {
    let mut sorted = vec![Agent::default(); agents.len()];
    let (layout, mut keys) =
        (Layout::new(&flock.space, flock.reach(), agents.len()), Keys::default());
    keys.assign(agents, &layout, flock.simd);
    grid.sort(|it| agents[it], &keys, &layout, &mut sorted);
    let kernel = FlockKernel::new(flock, &sorted, grid, 0);
    let mut steers = vec![Vec2::NAN; agents.len()];
    let jobs = steers.chunks_mut(JOB_SIZE).enumerate();
    let sampled = jobs.map(|(job, steers)| kernel.steer(job * JOB_SIZE, steers)).sum();
    (sorted, steers, sampled)
}

/// Checks one step on every instruction set, and returns the agents in cell order.
fn check(flock: KernelConfig, agents: &[Agent], grid: &mut Grid) -> Vec<Agent> {
    let (sorted, ..) = steer_all(flock, agents, grid);
    let by_id = |agents: &[Agent]| {
        let mut agents = agents.to_vec();
        agents.sort_by_key(|agent| agent.id);
        agents
    };
    assert_eq!(by_id(&sorted), by_id(agents), "sorting changed the agents");
    let expected: Vec<Vec2> = sorted.iter().map(|a| all_pairs(a, &sorted, &flock)).collect();
    for simd in SimdLevel::available() {
        let (_, steers, _) = steer_all(KernelConfig { simd, ..flock }, agents, grid);
        for ((agent, found), expected) in sorted.iter().zip(steers).zip(&expected) {
            assert_eq!(found, *expected, "{} {agent:?}", simd.name());
        }
    }
    sorted
}

/// Where to put an agent. Points are shares of the world, from −0.5 to 0.5.
#[derive(Clone, Debug)]
enum Place {
    Anywhere(Vec2),
    /// This many representable steps from a corner of a cell.
    CellEdge(Vec2, i32),
    /// On the agent before, or this far from it.
    WithPrevious(f32),
    /// One radius from the agent before, give or take this many representable steps.
    AtRadius(Vec2, i32),
    FarOutside(Vec2),
}

fn pair(limit: f32) -> impl Strategy<Value = Vec2> {
    [-limit..=limit, -limit..=limit].prop_map(Vec2::from)
}

fn place() -> impl Strategy<Value = Place> {
    let axes = prop::sample::select(vec![Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]);
    prop_oneof![
        4 => pair(0.5).prop_map(Place::Anywhere),
        2 => (pair(0.5), -1..=1).prop_map(|(at, steps)| Place::CellEdge(at, steps)),
        1 => prop_oneof![Just(0.0), 0.0..0.02f32].prop_map(Place::WithPrevious),
        3 => (axes, -2..=2).prop_map(|(axis, steps)| Place::AtRadius(axis, steps)),
        1 => pair(300.0).prop_map(Place::FarOutside),
    ]
}

fn radius() -> impl Strategy<Value = f32> {
    prop_oneof![Just(0.0), Just(50.0), 0.001..20.0f32, 20.0..400.0f32, 400.0..5000.0f32]
}

fn any_flock() -> impl Strategy<Value = KernelConfig> {
    let side = || prop_oneof![Just(1000.0), 10.0..2000.0f32, 1e5..1e6f32];
    let same_point = prop_oneof![Just(0.0), Just(0.01)];
    let centre = prop_oneof![2 => Just(Vec2::ZERO), 1 => pair(1e4)];
    let view = prop_oneof![3 => Just(360.0), 1 => Just(180.0), 2 => 0.0..360.0f32];
    ([side(), side()], centre, any::<bool>(), radius(), radius(), same_point, view).prop_map(
        |(size, centre, wraps, radius, separation_radius, same_point, view_angle)| {
            let rules = FlockRules { radius, separation_radius, same_point, view_angle, ..RULES };
            let flock = flock_in(size.into(), wraps, rules);
            let (area, edges) = (flock.space.area(), flock.space.edges());
            let space = Space::new(area.min + centre, area.max + centre, edges).unwrap();
            KernelConfig { space, ..flock }
        },
    )
}

fn populate(
    places: &[(Place, Vec2)],
    KernelConfig { space, rules, .. }: &KernelConfig,
) -> Vec<Agent> {
    let reach = rules.radius.max(rules.separation_radius);
    let layout = Layout::new(space, reach, places.len());
    let cells = Vec2::new(layout.columns.cells as f32, layout.rows.cells as f32);
    let nudge = |v: Vec2, steps: i32| v * (1.0 + steps as f32 * f32::EPSILON);
    let mut position = Vec2::ZERO;
    let agents = places.iter().zip(0..).map(|((place, velocity), id)| {
        position = match *place {
            Place::Anywhere(at) | Place::FarOutside(at) => {
                space.area().centre() + at * space.size()
            }
            Place::CellEdge(at, steps) => {
                nudge(space.area().min + ((at + 0.5) * cells).round() / cells * space.size(), steps)
            }
            Place::WithPrevious(gap) => position + Vec2::X * gap,
            Place::AtRadius(axis, steps) => nudge(position + axis * reach, steps),
        };
        if space.wraps() {
            position = space.wrap_or_clamp(position);
        }
        Agent::new(id, position, *velocity)
    });
    agents.collect()
}

fn scattered(count: u32, size: Vec2) -> Vec<Agent> {
    let agent = |id| {
        let mut random = stream(5, 1, id, 0);
        let mut centred = || Vec2::from(random.random::<[f32; 2]>()) - 0.5;
        Agent::new(id, centred() * size, centred() * 400.0)
    };
    (0..count).map(agent).collect()
}

proptest! {
    #![proptest_config(crate::seeded::seeded(1500))]

    #[test]
    fn the_grid_agrees_with_all_pairs(
        flock in any_flock(),
        places in prop_oneof![vec((place(), pair(300.0)), 0..10), vec((place(), pair(300.0)), 0..300)],
        leap_seconds in prop_oneof![Just(1.0 / 60.0), 0.1..100.0f32],
    ) {
        let mut grid = Grid::default();
        let mut agents = check(flock, &populate(&places, &flock), &mut grid);
        // Again with the same scratch memory, after a move that may cross any number of cells.
        for agent in &mut agents {
            agent.position += agent.velocity * leap_seconds;
            if flock.space.wraps() {
                agent.position = flock.space.wrap_or_clamp(agent.position);
            }
        }
        check(flock, &agents, &mut grid);
    }

    #[test]
    fn eight_agents_move_as_each_would_alone(
        motions in vec((pair(1e4), prop_oneof![pair(1.0), pair(400.0)], pair(5.0), any::<bool>()), 0..20),
        min_speed in prop_oneof![Just(0.0), 0.0..400.0f32],
    ) {
        let motor = Motor { min_speed, ..Motor::default() };
        let space = Space::centred(Vec2::splat(1.95e4), Edges::Bounce).unwrap();
        let agent = |id: u32| Agent::new(id, motions[id as usize].0, motions[id as usize].1);
        let steer = |agent: &Agent| match motions[agent.id as usize] {
            (_, velocity, _, true) => -velocity,
            (_, _, steer, false) => steer,
        };
        for simd in SimdLevel::available() {
            let config = FlockConfig { motor, simd, rules: None, ..FlockConfig::new(space) };
            let mut flock = Flock::from_fn(config, motions.len() as u32, agent).unwrap();
            let mut expected = flock.agents().to_vec();
            for agent in &mut expected {
                agent.advance(steer(agent), &motor, 1.0).unwrap();
                space.confine(agent);
            }
            flock.step_with(1.0, |agent, _| steer(agent)).unwrap();
            prop_assert_eq!(flock.agents(), &expected, "{}", simd.name());
        }
    }
}

#[test]
fn keys_kept_from_the_last_step_are_never_stale() {
    let usual = config_in(Vec2::splat(900.0), true, RULES);
    let wider = FlockConfig { rules: Some(FlockRules { radius: 130.0, ..RULES }), ..usual };
    let no_rules = FlockConfig { rules: None, ..usual };
    let leap = |agent: &mut Agent| agent.position += agent.velocity;
    let start = scattered(700, usual.space.size());
    let mut flock = Flock::from_fn(usual, 700, |id| start[id as usize]).unwrap();
    let step = |flock: &mut Flock, config: FlockConfig| {
        let (everybody, kernel) = (flock.agents().to_vec(), KernelConfig::new(&config, DT));
        let job = |batch: &mut Batch| {
            for (old, steer) in batch.agents().iter().zip(batch.steers()) {
                let expected = kernel.map_or(Vec2::ZERO, |it| all_pairs(old, &everybody, &it));
                // The two sum in different orders.
                assert!(steer.abs_diff_eq(expected, 0.01), "{steer} {expected}");
            }
            batch.advance().iter_mut().for_each(leap);
        };
        flock.set_config(config).unwrap();
        flock.step_batches(DT, 0, job).unwrap();
    };
    for config in [usual, usual, no_rules, usual, wider, usual] {
        step(&mut flock, config);
    }
    let changes: [&dyn Fn(&mut Flock); 4] = [
        &|flock| flock.update_all(leap).unwrap(),
        &|flock| flock.update(5, leap).unwrap(),
        &|flock| _ = flock.remove(6).unwrap(),
        &|flock| _ = flock.insert(Vec2::ZERO, Vec2::X).unwrap(),
    ];
    for change in changes {
        change(&mut flock);
        step(&mut flock, usual);
    }
}

#[test]
fn many_blocks_and_bands_sort_alike_on_any_number_of_threads() {
    for wraps in [false, true] {
        let flock = flock_in(Vec2::new(1500.0, 1100.0), wraps, RULES);
        let orders = [1, 2, 7].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| {
                let mut grid = Grid::default();
                let mut agents = check(flock, &scattered(6000, flock.space.size()), &mut grid);
                // Nearly sorted, as on every step but the first, with a few that jump far.
                for agent in &mut agents {
                    let seconds = if agent.id % 997 == 0 { 5.0 } else { 0.02 };
                    agent.position =
                        flock.space.wrap_or_clamp(agent.position + agent.velocity * seconds);
                }
                check(flock, &agents, &mut grid)
            })
        });
        assert!(orders[0] == orders[1] && orders[0] == orders[2]);
    }
}

#[test]
fn an_infinite_radius_takes_in_everybody() {
    let rules = FlockRules { radius: f32::INFINITY, ..RULES };
    let size = Vec2::splat(800.0);
    let agents = scattered(700, size);
    check(flock_in(size, true, rules), &agents, &mut Grid::default());

    // Totals round differently from pairs.
    let flock = flock_in(size, false, rules);
    let (sorted, steers, _) = steer_all(flock, &agents, &mut Grid::default());
    for (agent, found) in sorted.iter().zip(steers) {
        assert!(found.abs_diff_eq(all_pairs(agent, &sorted, &flock), 1e-3), "{agent:?}");
    }
}

#[test]
fn a_crowd_is_sampled_evenly_and_says_so() {
    let rules = FlockRules { separation: 0.0, alignment: 0.0, ..RULES };
    let flock = KernelConfig { max_candidates: 500, ..flock_in(Vec2::splat(1000.0), false, rules) };
    let mut crowd = scattered(4000, Vec2::splat(30.0));
    crowd.iter_mut().for_each(|agent| agent.velocity = Vec2::ZERO);

    let (sorted, steers, sampled) = steer_all(flock, &crowd, &mut Grid::default());
    assert_eq!(sampled, crowd.len());
    for (agent, found) in sorted.iter().zip(steers).filter(|(a, _)| a.position.length() > 8.0) {
        let exact = all_pairs(agent, &sorted, &flock);
        assert!(found.angle_to(exact).abs() < 0.1, "{found} {exact}");
    }
    assert_eq!(steer_all(flock, &crowd[..500], &mut Grid::default()).2, 0);
}
