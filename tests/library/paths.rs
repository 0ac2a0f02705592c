//! Path following, on paths that cross, double back, repeat points or have none.

use steerlab::behaviours::FollowPath;
use steerlab::rand::RngExt;
use steerlab::world::{Path, Solid};
use steerlab::{Agent, Motor, Vec2, random};

const RADIUS: f32 = 20.0;
const MOTOR: Motor = Motor::new(200.0, 900.0);

/// Where an agent is after each step. It begins on the first point, going the wrong way.
fn follow(points: &[Vec2], is_closed: bool, motor: Motor, rate: f32, seconds: f32) -> Vec<Agent> {
    let (path, dt) = (Path::new(points, is_closed, RADIUS).unwrap(), 1.0 / rate);
    let follow = FollowPath { force: motor.max_force, lane: 0.0 };
    let mut agent = Agent::new(0, points.first().copied().unwrap_or_default(), Vec2::NEG_Y * 50.0);
    let mut progress = path.join(agent.position);
    let step = |_| {
        progress = path.advance(progress, agent.position, agent.velocity.length() * dt);
        agent.advance(follow.steer(&agent, &path, progress, &motor, dt), &motor, dt).unwrap();
        agent
    };
    (0..(seconds * rate) as usize).map(step).collect()
}

#[track_caller]
fn assert_passes_in_order(route: &[Agent], points: &[Vec2]) {
    let mut rest = route;
    for &point in points {
        let passed = rest.iter().position(|it| it.position.distance(point) < RADIUS * 1.25);
        rest = &rest[passed.unwrap_or_else(|| panic!("missed {point} of {points:?}"))..];
    }
    for Agent { position, .. } in route {
        let gaps = points.windows(2).map(|it| Solid::wall(it[0], it[1]).gap(*position));
        let strayed = gaps.fold(f32::MAX, f32::min);
        assert!(strayed < RADIUS, "{strayed} at {position} of {points:?}");
    }
}

#[test]
fn every_point_of_a_random_scribble_is_passed_in_order_at_any_speed() {
    for seed in 0..60 {
        let mut random = random::stream(seed, 0, 0, 0);
        let mut points =
            Vec::from_iter((0..7).map(|_| Vec2::from(random.random::<[f32; 2]>()) * 600.0));
        // A repeat, and a stretch that goes straight back.
        points.insert(2, points[2]);
        points.insert(5, points[3]);
        for motor in [MOTOR, Motor::new(600.0, 2700.0), Motor::new(300.0, 300.0)] {
            let open = follow(&points, false, motor, 60.0, 45.0);
            assert_passes_in_order(&open, &points);
            let last = open[open.len() - 1];
            assert!(last.position.distance(points[8]) < 0.01 && last.velocity.length() < 0.01);

            let laps = [&points[..], &points, &points[..1]].concat();
            assert_passes_in_order(&follow(&points, true, motor, 60.0, 80.0), &laps);
        }
    }
}

#[test]
fn it_never_passes_the_end_of_an_open_path() {
    for motor in [MOTOR, Motor::new(2000.0, 9000.0), Motor::new(300.0, 300.0)] {
        let route = follow(&[Vec2::ZERO, Vec2::X * 900.0], false, motor, 60.0, 10.0);
        let furthest = route.iter().map(|it| it.position.x).fold(0.0, f32::max);
        assert!((899.9..900.1).contains(&furthest), "{furthest} under {motor:?}");
    }
}

#[test]
fn with_no_point_it_stops_and_with_one_it_stops_there() {
    let point = Vec2::new(30.0, 40.0);
    for (points, is_closed) in [0, 1, 4].into_iter().flat_map(|n| [(n, false), (n, true)]) {
        let last = *follow(&vec![point; points], is_closed, MOTOR, 60.0, 3.0).last().unwrap();
        assert!(last.velocity.length() < 0.01, "{points}: {last:?}");
        assert!(points == 0 || last.position.distance(point) < 0.01, "{points}: {last:?}");
    }
}

#[test]
fn the_frame_rate_does_not_change_the_route() {
    let points = [[0.0, 0.0], [300.0, 0.0], [300.0, 200.0], [0.0, 300.0]].map(Vec2::from);
    let [slow, fast] =
        [30.0, 240.0].map(|rate| follow(&points, false, MOTOR, rate, 2.5).last().unwrap().position);
    assert!(slow.distance(fast) < MOTOR.max_speed / 30.0, "{slow} {fast}");
}
