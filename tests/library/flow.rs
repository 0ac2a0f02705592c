//! Flow fields: their accuracy, the room that they leave, and where there is no way.

use steerlab::flow::{FlowField, FlowSolver, FollowFlow};
use steerlab::rand::RngExt;
use steerlab::route::NavMesh;
use steerlab::world::{Solid, World};
use steerlab::{Agent, Edges, Motor, Space, Vec2, random};

const DT: f32 = 1.0 / 60.0;

fn world(edges: Edges, solids: impl IntoIterator<Item = Solid>) -> World {
    World::new(Space::centred(Vec2::splat(1000.0), edges).unwrap(), solids).unwrap()
}

fn solver(world: &World, radius: f32, margin: f32, targets: &[Vec2]) -> FlowSolver {
    FlowSolver::new(NavMesh::new(world.clone(), radius).unwrap().into(), margin, targets).unwrap()
}

/// A wall from edge to edge on x = 0, with a gap in the middle.
fn divided(gap: f32) -> [Solid; 2] {
    [1.0, -1.0].map(|side| Solid::wall(Vec2::Y * side * gap * 0.5, Vec2::Y * side * 500.0))
}

/// Where it is after 20 seconds, and whether it touched anything.
fn follow(
    start: Vec2,
    target: Vec2,
    field: &FlowField,
    world: &World,
    motor: Motor,
) -> (Agent, bool) {
    let (mut agent, mut has_touched) = (Agent::new(0, start, Vec2::ZERO), false);
    let follow = FollowFlow { force: motor.max_force, stop_radius: 0.0 };
    for _ in 0..1200 {
        let before = agent.position;
        agent.advance(follow.steer(&agent, target, field, world, &motor, DT), &motor, DT).unwrap();
        world.stop(before, &mut agent, 6.0).unwrap();
        world.space().confine(&mut agent);
        has_touched |= world.touches(agent.position, 6.0);
    }
    (agent, has_touched)
}

#[test]
fn distances_and_directions_are_right_at_every_angle() {
    let (world, target) = (world(Edges::Bounce, []), Vec2::new(13.0, -7.5));
    let field = solver(&world, 6.0, 0.0, &[target]).finish();
    let mut worst = [0.0_f32; 2];
    for (degrees, distance) in (0..360).flat_map(|it| [(it, 100.0), (it, 450.0)]) {
        let out = Vec2::from_angle((degrees as f32).to_radians());
        let way = field.way(target + out * distance).unwrap();
        worst[0] = worst[0].max((way.distance / distance - 1.0).abs() * 100.0);
        worst[1] = worst[1].max(way.direction.distance(-out).to_degrees());
    }
    println!("distances are off by at most {}%, and directions by {} degrees", worst[0], worst[1]);
    // Steps along the axes and diagonals would give 8% and 22 degrees.
    assert!(worst[0] < 0.001 && worst[1] < 0.001, "{worst:?}");
}

#[test]
fn a_gap_is_a_way_only_for_a_body_that_fits_and_no_thin_wall_leaks() {
    let target = Vec2::new(300.0, 200.0);
    let has_way = |world: &World, radius| {
        solver(world, radius, 16.0, &[target]).finish().way(-target).is_some_and(|it| it.is_reached)
    };
    let (closed, open) = (world(Edges::Bounce, divided(0.0)), world(Edges::Bounce, divided(30.0)));
    assert!(has_way(&open, 12.0) && !has_way(&open, 15.5) && !has_way(&closed, 0.0));
    assert!(!has_way(
        &world(Edges::Bounce, [Solid::wall(Vec2::new(-500.0, 500.0), Vec2::new(500.0, -500.0))]),
        0.0
    ));
    assert!(
        has_way(&world(Edges::Wrap, divided(0.0)), 6.0)
            && has_way(&world(Edges::Open, divided(0.0)), 6.0)
    );

    let field = solver(&closed, 6.0, 16.0, &[target]).finish();
    assert_eq!([-6.0, 6.0].map(|x| field.way(Vec2::X * x).unwrap().is_reached), [false, true]);
    let (end, _) = follow(-target, target, &field, &closed, Motor::default());
    assert!(
        end.position.distance(Vec2::new(-6.0, 200.0)) < 0.1,
        "it goes as near as it can: {end:?}"
    );
}

#[test]
fn it_can_be_solved_a_little_at_a_time_and_leads_to_the_nearest_target() {
    let world = world(Edges::Bounce, divided(40.0));
    let targets = [Vec2::new(400.0, 400.0), Vec2::new(-100.0, -400.0)];
    let mut slow = solver(&world, 6.0, 16.0, &targets);
    let (whole, mut steps) = (slow.clone().finish(), 0);
    while !slow.advance(1) {
        steps += 1;
    }
    let way = whole.way(Vec2::new(-300.0, -400.0)).unwrap();
    assert!(steps > 2 && way.direction.x > 0.999 && (way.distance - 200.0).abs() < 1.0);
    assert_eq!(slow.finish().way(Vec2::new(-300.0, -400.0)), Some(way));
}

#[test]
fn through_random_walls_all_get_as_near_as_they_can_and_few_touch() {
    let (mut all, mut count, mut touched) = (0, 0, 0);
    for seed in 0..9 {
        let mut random = random::stream(seed, 0, 0, 0);
        let mut anywhere = || (Vec2::from(random.random::<[f32; 2]>()) - 0.5) * 900.0;
        let mut solid = |index| match (anywhere(), index % 3) {
            (at, 0) => Solid::obstacle(at, 45.0),
            (at, _) => Solid::wall(at, at + anywhere() * 0.5),
        };
        let edges = [Edges::Bounce, Edges::Wrap, Edges::Open][seed as usize % 3];
        let (world, target) = (world(edges, Vec::from_iter((0..36).map(&mut solid))), anywhere());
        let field = solver(&world, 6.0, 16.0, &[target]).finish();
        let motor = [Motor::new(200.0, 900.0), Motor::default(), Motor::new(600.0, 2700.0)]
            [seed as usize / 3];
        for start in (0..20).map(|_| anywhere()).filter(|&it| !world.touches(it, 6.0)) {
            let (agent, has_touched) = follow(start, target, &field, &world, motor);
            let end = world.space().place(field.way(start).unwrap().end);
            assert!(
                world.space().offset(agent.position, end).length() < 1.0
                    && agent.velocity.length() < 1.0,
                "{seed} {start} {end} {agent:?}"
            );
            all += 1;
            // One with no way is meant to end against what stops it.
            if field.way(start).unwrap().is_reached {
                (count, touched) = (count + 1, touched + usize::from(has_touched));
            }
        }
    }
    println!("{touched} of {count} touched");
    assert!(all > 120 && touched * 10 < count, "{touched} of {count}");
}

#[test]
fn a_slit_narrower_than_the_body_is_gone_round_and_one_just_wider_is_taken() {
    let (start, target) = (Vec2::new(-90.0, 11.0), Vec2::new(90.0, -7.0));
    for offset in (0..20_u8).map(|it| f32::from(it) * 0.375) {
        for (gap, is_taken) in [(10.5, false), (12.48, true)] {
            let wall =
                |from: f32, to: f32| Solid::wall(Vec2::new(offset, from), Vec2::new(offset, to));
            let world = world(Edges::Bounce, [wall(-500.0, offset), wall(offset + gap, 300.0)]);
            let field = solver(&world, 6.0, 9.6, &[target]).finish();
            assert_eq!(field.way(start).unwrap().distance < 300.0, is_taken);
            let (agent, _) = follow(start, target, &field, &world, Motor::new(200.0, 900.0));
            assert!(agent.position.distance(target) < 0.1, "{offset} {gap}: {agent:?}");
        }
    }
}

#[test]
fn in_a_world_that_wraps_one_that_is_shut_out_stops_beside_the_pen() {
    let corners = [[-40.0, -40.0], [40.0, -40.0], [40.0, 40.0], [-40.0, 40.0], [-40.0, -40.0]]
        .map(Vec2::from);
    let world =
        world(Edges::Wrap, corners.array_windows().map(|&[from, to]| Solid::wall(from, to)));
    let target = Vec2::X * 30.0;
    let field = solver(&world, 6.0, 9.6, &[target]).finish();
    for start in [[-300.0, 200.0], [480.0, -490.0]].map(Vec2::from) {
        let (agent, _) = follow(start, target, &field, &world, Motor::new(200.0, 900.0));
        assert!(agent.position.distance(Vec2::X * 46.0) < 0.1, "{agent:?}");
    }
}
