//! Avoidance, on forests made at random, and in the cases where other libraries' users report faults.

use steerlab::behaviours::{Avoid, Intent};
use steerlab::rand::RngExt;
use steerlab::world::{Solid, World};
use steerlab::{Agent, Edges, Motor, Space, Vec2, random};

const DT: f32 = 1.0 / 60.0;
const AVOID: Avoid = Avoid { radius: 6.0, margin: 4.0, seconds: 0.25 };
const MOTOR: Motor = Motor::new(200.0, 900.0);
const GOAL: Vec2 = Vec2::new(360.0, 0.0);

fn world(solids: impl IntoIterator<Item = Solid>) -> World {
    World::new(Space::centred(Vec2::splat(4000.0), Edges::Open).unwrap(), solids).unwrap()
}

/// Each step of an agent, with no collisions to help it. It must touch nothing.
fn route(
    world: &World,
    mut agent: Agent,
    (motor, dt): (Motor, f32),
    intent: impl Fn(&Agent) -> Intent,
) -> impl Iterator<Item = Agent> {
    (0..(20.0 / dt) as usize).map(move |_| {
        let (start, steer) =
            (agent.position, AVOID.steer(&agent, &intent(&agent), world, &motor, dt));
        assert!(steer.length() <= motor.max_force * dt * 1.001);
        agent.advance(steer, &motor, dt).unwrap();
        assert_eq!(world.cast(start, agent.position - start, AVOID.radius), None, "{agent:?}");
        agent
    })
}

/// How long it takes to get to the goal, if it does.
fn seconds(world: &World, agent: Agent, (motor, dt): (Motor, f32)) -> Option<f32> {
    let intent = |agent: &Agent| Intent::seeking(agent, GOAL, &motor, dt);
    let reach = (motor.max_speed * dt).max(12.0);
    let steps =
        route(world, agent, (motor, dt), intent).position(|it| it.position.distance(GOAL) < reach);
    steps.map(|steps| steps as f32 * dt)
}

#[test]
fn random_forests_are_crossed_untouched_at_any_speed() {
    let motors =
        [MOTOR, Motor::new(600.0, 2700.0), Motor::new(300.0, 300.0), Motor::new(2000.0, 9000.0)];
    // Each with a count, and the least gap between two. Below 0 they overlap in clumps.
    for (count, gap, has_walls) in
        [(40, 30.0, false), (60, 14.0, false), (45, -20.0, false), (30, 0.0, true)]
    {
        for motor in motors {
            let mut times = Vec::new();
            for seed in 0..20 {
                let mut random = random::stream(seed, 0, 0, 0);
                let mut solids: Vec<Solid> = Vec::new();
                while solids.len() < count {
                    let at = Vec2::new(
                        random.random_range(-270.0..290.0),
                        random.random_range(-380.0..380.0),
                    );
                    let size = random.random_range(12.0..36.0);
                    let run = Vec2::from_angle(random.random_range(0.0..6.3)) * size * 1.5;
                    if solids.iter().all(|it| it.gap(at) > size + gap) {
                        let is_wall = has_walls && random.random();
                        solids.push(if is_wall {
                            Solid::wall(at - run, at + run)
                        } else {
                            Solid::obstacle(at, size)
                        });
                    }
                }
                let world = world(solids);
                times.extend((0..20).filter_map(|id| {
                    let start = Vec2::new(-380.0, random.random_range(-350.0..350.0));
                    seconds(&world, Agent::new(id, start, Vec2::X * 150.0), (motor, DT))
                }));
            }
            let mean = times.iter().sum::<f32>() / times.len() as f32;
            println!("{count} {gap} at {}: {} of 400 in {mean:.2} s", motor.max_speed, times.len());
            assert!(times.len() >= 396, "{count} {gap} {motor:?}: {}", times.len());
        }
    }
}

#[test]
fn one_that_heads_for_the_very_centre_takes_a_side_and_keeps_to_it() {
    let world = world([Solid::obstacle(Vec2::ZERO, 60.0)]);
    let seeking = |agent: &Agent| Intent::seeking(agent, GOAL, &MOTOR, DT);
    for intent in [&seeking as &dyn Fn(&Agent) -> Intent, &Intent::coasting] {
        for id in 0..2 {
            let agent = Agent::new(id, -GOAL, Vec2::X * 200.0);
            let steps = route(&world, agent, (MOTOR, DT), intent);
            let steps = Vec::from_iter(steps.take_while(|it| it.position.x < 0.0));
            let side = if id == 0 { 1.0 } else { -1.0 };
            assert!(steps.len() < 130 && steps.iter().all(|it| it.velocity.y * side >= -30.0));
            assert!(
                steps.iter().all(|it| it.velocity.length() > 180.0 && it.position.y * side >= 0.0)
            );
        }
    }
}

#[test]
fn a_corner_a_long_wall_and_a_pocket_neither_stall_it_nor_make_it_dither() {
    let walls = |points: &[[f32; 2]]| {
        world(points.windows(2).map(|it| Solid::wall(it[0].into(), it[1].into())))
    };
    for world in [
        walls(&[[-50.0, 150.0], [100.0, 0.0], [-50.0, -150.0]]),
        walls(&[[-100.0, 60.0], [100.0, 0.0], [-100.0, -60.0]]),
        walls(&[[0.0, 400.0], [0.0, -400.0]]),
        walls(&[[-80.0, 120.0], [100.0, 120.0], [100.0, -120.0], [-80.0, -120.0]]),
        walls(&[[0.0, 0.0], [0.0, 0.0]]),
    ] {
        for (id, y) in (0..).zip([0.0, 0.0, 7.0, -40.0]) {
            let agent = Agent::new(id, Vec2::new(-300.0, y), Vec2::X * 200.0);
            let time = seconds(&world, agent, (MOTOR, DT));
            assert!(time.is_some_and(|it| it < 9.0), "{time:?} from {y}");
            let last = route(&world, agent, (MOTOR, DT), Intent::coasting).last().unwrap();
            assert!(last.position.length() > 1000.0, "{last:?}");
        }
    }
}

#[test]
fn an_idle_agent_is_left_alone_and_one_whose_goal_is_in_an_obstacle_comes_to_rest() {
    let between = world([-1.0, 1.0].map(|x| Solid::obstacle(Vec2::X * x * 27.0, 20.0)));
    let idle = Agent::new(0, Vec2::ZERO, Vec2::ZERO);
    assert!(route(&between, idle, (MOTOR, DT), Intent::coasting).all(|it| it == idle));

    let covered = world([Solid::obstacle(GOAL + 5.0, 50.0)]);
    let seeking = |agent: &Agent| Intent::seeking(agent, GOAL, &MOTOR, DT);
    let mut late = route(&covered, idle, (MOTOR, DT), seeking).skip(240);
    assert!(late.all(|it| it.velocity.length() < 0.5 && it.position.distance(GOAL) < 65.0));
}

#[test]
fn one_born_inside_steers_out() {
    let ring = [0.0, 2.1, 4.2].map(|turn| Solid::obstacle(Vec2::from_angle(turn) * 20.0, 40.0));
    for world in [world(ring), world([Solid::obstacle(Vec2::ZERO, 50.0)])] {
        let mut agent = Agent::new(0, Vec2::ZERO, Vec2::ZERO);
        for _ in 0..45 {
            let steer = AVOID.steer(&agent, &Intent::coasting(&agent), &world, &MOTOR, DT);
            agent.advance(steer, &MOTOR, DT).unwrap();
        }
        assert!(!world.touches(agent.position, AVOID.radius), "{agent:?}");
    }
}

#[test]
fn the_frame_rate_does_not_change_the_route() {
    let world = world([
        Solid::obstacle(Vec2::new(-99.0, 9.0), 60.0),
        Solid::obstacle(Vec2::new(99.0, -50.0), 40.0),
    ]);
    let [slow, fast] = [30.0, 240.0].map(|rate: f32| {
        let intent = |agent: &Agent| Intent::seeking(agent, GOAL, &MOTOR, 1.0 / rate);
        let agent = Agent::new(0, -GOAL, Vec2::ZERO);
        route(&world, agent, (MOTOR, 1.0 / rate), intent)
            .nth(rate as usize * 3 - 1)
            .unwrap()
            .position
    });
    assert!(slow.distance(fast) < MOTOR.max_speed / 30.0, "{slow} {fast}");
}
