//! The index finds what looking at every solid does, and no move goes through one.

use proptest::collection::vec;
use proptest::prelude::*;
use steerlab::behaviours::seek;
use steerlab::world::{Solid, World};
use steerlab::{Agent, Edges, Motor, Space, Vec2};

use crate::seeded::seeded;

const DT: f32 = 1.0 / 60.0;

fn space(edges: Edges) -> Space {
    Space::centred(Vec2::splat(1000.0), edges).unwrap()
}

fn point(limit: f32) -> impl Strategy<Value = Vec2> {
    [-limit..=limit, -limit..=limit].prop_map(Vec2::from)
}

fn solid() -> impl Strategy<Value = Solid> {
    prop_oneof![
        4 => (point(500.0), 0.0..40.0f32).prop_map(|(at, radius)| Solid::obstacle(at, radius)),
        3 => (point(500.0), point(90.0)).prop_map(|(at, run)| Solid::wall(at, at + run)),
        1 => (point(500.0), point(900.0)).prop_map(|(at, run)| Solid::wall(at, at + run.with_y(0.0))),
        1 => (point(5000.0), point(5000.0)).prop_map(|(from, to)| Solid::wall(from, to)),
    ]
}

/// One tick at `velocity`, as a game would make it.
fn thrown(world: &World, agent: &mut Agent, velocity: Vec2, radius: f32) {
    let start = agent.position;
    agent.advance(velocity - agent.velocity, &Motor::new(1e7, 0.0), DT).unwrap();
    world.stop(start, agent, radius).unwrap();
    world.space().confine(agent);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_index_misses_nothing(
        solids in vec(solid(), 0..200),
        queries in vec((point(1500.0), -3.0..4.0f32), 30),
    ) {
        let world = World::new(space(Edges::Open), solids.iter().copied()).unwrap();
        for (at, power) in queries {
            let reach = 10f32.powf(power);
            prop_assert!(world.within(at, reach).eq(solids.iter().filter(|it| it.gap(at) < reach)));
        }
    }

    #[test]
    fn a_cast_ends_on_a_surface_and_is_clear_until_then(
        solids in vec(solid(), 1..60), start in point(500.0), motion in point(400.0), radius in 0.1..20.0f32,
    ) {
        let world = World::new(space(Edges::Open), solids.iter().copied()).unwrap();
        let gap = |at: Vec2| solids.iter().map(|it| it.gap(at)).fold(f32::MAX, f32::min) - radius;
        if gap(start) > 0.0 {
            let hit = world.cast(start, motion, radius);
            let end = hit.map_or(start + motion, |hit| start + motion.normalize() * hit.distance);
            prop_assert!(hit.is_none() || gap(end).abs() < 1e-3);
            prop_assert!((0..=400).all(|step| gap(start.lerp(end, step as f32 / 400.0)) > -1e-3));
        }
    }

    /// A body that rests on a surface is where rounding decides whether it touches.
    #[test]
    fn nothing_that_presses_on_a_wall_a_corner_or_an_obstacle_gets_through_at_any_angle_speed_or_scale(
        scale in prop_oneof![Just(1.0), (-2.0..2.0f32).prop_map(|power| 10f32.powf(power))],
        turn in prop_oneof![Just(0.0), 0.0..6.3f32],
        opening in prop_oneof![Just(std::f32::consts::PI), 0.2..3.1f32],
        radius in prop_oneof![Just(0.0), Just(10.0), 0.0..20.0f32],
        speed in (1.0..4.5f32).prop_map(|power| 10f32.powf(power)),
        obstacle in prop::option::of((-60.0..60.0f32, 5.0..50.0f32)),
        aims in vec((0.0..200.0f32, -90.0..90.0f32), 6),
    ) {
        // Two walls meet at the origin, and open toward the bodies. Their targets are behind.
        let place = |x: f32, y: f32| Vec2::from_angle(turn).rotate(Vec2::new(x, y)) * scale;
        let (sin, cos) = (opening * 0.5).sin_cos();
        let [left, right] = [sin, -sin].map(|sin| place(-cos.max(0.0) * 800.0, sin * 800.0));
        let walls = [Solid::wall(left, Vec2::ZERO), Solid::wall(Vec2::ZERO, right)];
        let obstacle = obstacle.map(|(y, size)| Solid::obstacle(place(-80.0, y), size * scale));
        let space = Space::centred(Vec2::splat(1600.0 * scale), Edges::Open).unwrap();
        let world = World::new(space, walls.into_iter().chain(obstacle)).unwrap();
        let motor = Motor::new(speed * scale, speed * scale * 60.0);
        for (x, y) in aims {
            let mut agent = Agent::new(0, place(-300.0, 0.0), Vec2::ZERO);
            for tick in 0..1500 {
                let start = agent.position;
                agent.advance(seek(&agent, place(x, y), &motor, DT), &motor, DT).unwrap();
                world.stop(start, &mut agent, radius * scale).unwrap();
                let side = |it: &Solid| (it.to - it.from).as_dvec2().perp_dot(agent.position.as_dvec2());
                prop_assert!(walls.iter().all(|it| side(it) < 0.0), "tick {tick}: {agent:?}");
                prop_assert!(world.within(agent.position, radius * scale * 0.99).next().is_none(), "tick {tick}");
            }
        }
    }

    /// The pen's sharp corners are where a slide along one wall meets another.
    #[test]
    fn nothing_leaves_a_pen_at_any_speed(
        corners in [50.0..450.0f32, 50.0..450.0f32, 50.0..450.0f32],
        obstacles in vec((point(200.0), 1.0..30.0f32), 0..12),
        throws in vec((point(1.0), 0.0..6.0f32, 1..20), 30),
        radius in prop_oneof![Just(0.0), 0.0..12.0f32],
        edges in prop::sample::select(&[Edges::Bounce, Edges::Wrap, Edges::Open][..]),
    ) {
        let corner = |i: usize| Vec2::from_angle((i % 3) as f32 * 2.1) * corners[i % 3];
        let walls = [0, 1, 2].map(|i| Solid::wall(corner(i), corner(i + 1)));
        let obstacles = obstacles.iter().map(|&(at, radius)| Solid::obstacle(at, radius));
        let world = World::new(space(edges), obstacles.chain(walls)).unwrap();
        let mut agent = Agent::new(0, Vec2::ZERO, Vec2::ZERO);
        let began_clear = !world.touches(agent.position, radius);
        for (way, power, ticks) in throws {
            for _ in 0..ticks {
                thrown(&world, &mut agent, way * 10f32.powf(power), radius);
                let is_inside = |it: &Solid| (it.to - it.from).perp_dot(agent.position - it.from) > 0.0;
                prop_assert!(walls.iter().all(is_inside), "{agent:?}");
                prop_assert!(!began_clear || world.within(agent.position, radius).next().is_none());
            }
        }
    }
}

#[test]
fn nothing_gets_round_a_wall_that_meets_the_edge_or_through_one_beyond_a_seam() {
    let wall = |x| Solid::wall(Vec2::new(x, -500.0), Vec2::new(x, 500.0));
    for speed in [300.0, 9000.0, 1e5, 1e6] {
        let halves = World::new(space(Edges::Bounce), [wall(0.0)]).unwrap();
        let mut agent = Agent::new(0, Vec2::new(-2.0, 499.9), Vec2::ZERO);
        thrown(&halves, &mut agent, Vec2::new(speed, speed), 0.0);
        assert!(agent.position.x < 0.0, "{speed}: {agent:?}");

        let ring = World::new(space(Edges::Wrap), [wall(-495.0), wall(-400.0)]).unwrap();
        let mut agent = Agent::new(0, Vec2::new(480.0, 0.0), Vec2::ZERO);
        (0..9).for_each(|_| thrown(&ring, &mut agent, Vec2::new(speed, speed * 0.3), 2.0));
        assert!((-500.0..-497.0).contains(&agent.position.x), "{speed}: {agent:?}");
    }
}

#[test]
fn a_body_slides_along_a_wall_at_its_own_speed_along_it() {
    let wall = Solid::wall(Vec2::new(-400.0, 0.0), Vec2::new(400.0, 0.0));
    let world = World::new(space(Edges::Bounce), [wall]).unwrap();
    let mut agent = Agent::new(0, Vec2::new(0.0, 20.0), Vec2::ZERO);
    (0..60).for_each(|_| thrown(&world, &mut agent, Vec2::new(100.0, -100.0), 5.0));
    assert!(agent.position.abs_diff_eq(Vec2::new(100.0, 5.0), 0.02), "{agent:?}");
    assert!(
        agent.velocity.abs_diff_eq(Vec2::X * 100.0, 1e-3) && world.touches(agent.position, 5.0)
    );
}

#[test]
fn one_born_inside_overlapping_obstacles_is_put_outside_them_all() {
    let ring = [0.0, 2.1, 4.2].map(|turn| Solid::obstacle(Vec2::from_angle(turn) * 20.0, 40.0));
    let world = World::new(space(Edges::Bounce), ring).unwrap();
    for start in [Vec2::ZERO, ring[0].from, Vec2::new(-30.0, 5.0)] {
        let mut agent = Agent::new(0, start, Vec2::ZERO);
        (0..3).for_each(|_| thrown(&world, &mut agent, Vec2::ZERO, 5.0));
        let is_clear = world.within(agent.position, 4.9).next().is_none();
        assert!(is_clear && agent.position.length() < 70.0, "{agent:?}");
    }
}
