//! ORCA against RVO2's recorded answers, and the crowd's search against trying every pair.

use serde_json::Value;
use steerlab::neighbours::{Body, Crowd};
use steerlab::orca::{Orca, Sidestep};
use steerlab::rand::RngExt;
use steerlab::world::{Solid, World};
use steerlab::{Agent, Edges, SimdLevel, Space, Vec2, random};

const DT: f32 = 1.0 / 60.0;

fn world(edges: Edges, solids: &[Solid]) -> World {
    World::new(Space::centred(Vec2::new(900.0, 600.0), edges).unwrap(), solids.iter().copied())
        .unwrap()
}

/// Of three sizes. The first third are in a clump.
fn scattered(count: u32) -> Vec<Body> {
    let body = |id: u32| {
        let mut random = random::stream(3, 0, id, 0);
        let [at, velocity] = [(); 2].map(|()| Vec2::from(random.random::<[f32; 2]>()) - 0.5);
        let size = if id < count / 3 { Vec2::splat(90.0) } else { Vec2::new(900.0, 600.0) };
        Body::new(&Agent::new(id, at * size, velocity * 280.0), 2.0 + (id % 3) as f32 * 2.0)
    };
    (0..count).map(body).collect()
}

fn crowd(bodies: &[Body], world: &World, simd: SimdLevel) -> Crowd {
    let mut crowd = Crowd::new(simd);
    crowd.update(world.space(), bodies.len(), |index| bodies[index]).unwrap();
    crowd
}

#[test]
fn it_gives_rvo2s_velocity_where_one_is_safe_and_is_no_less_safe_where_none_is() {
    let number = |value: &Value| value.as_f64().unwrap() as f32;
    let pair = |value: &Value| Vec2::new(number(&value[0]), number(&value[1]));
    let body = |it: &Value, id| {
        Body::new(&Agent::new(id, pair(&it["pos"]), pair(&it["vel"])), number(&it["radius"]))
    };
    let (mut counts, mut worst) = ([0; 2], [0.0_f32; 2]);
    for line in include_str!("../data/orca_cases.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let agent = &case["agent"];
        let others = Vec::from_iter(
            case["neighbours"].as_array().unwrap().iter().zip(1..).map(|(it, id)| body(it, id)),
        );
        let (horizon, neighbours) = (number(&case["time_horizon"]), others.len());
        let orca = Orca {
            horizon,
            neighbours,
            keeps_apart: false,
            ..Orca::new(number(&agent["max_speed"]))
        };
        let mut constraints =
            orca.constraints(&body(agent, 0), &others, &world(Edges::Open, &[]), DT);
        let chosen = constraints.choose(pair(&agent["pref_vel"]), Sidestep::default()).velocity;

        let (theirs, their_violation) = (pair(&case["new_vel"]), number(&case["violation"]));
        // So the half-planes that ours is judged by are theirs.
        assert!((constraints.violation(theirs) - their_violation).abs() < 0.01, "{line}");
        let kind = usize::from(case["feasible"] == false);
        let miss = [chosen.distance(theirs), constraints.violation(chosen) - their_violation][kind];
        assert!(miss < 0.1 && chosen.length() < orca.max_speed + 0.1, "{chosen} in {line}");
        (counts[kind], worst[kind]) = (counts[kind] + 1, worst[kind].max(miss));
    }
    println!(
        "off by at most {} where safe, and less safe by at most {} where not",
        worst[0], worst[1]
    );
    assert_eq!(counts, [135, 65]);
}

#[test]
fn a_crowd_finds_the_same_nearest_as_trying_every_pair() {
    let bodies = scattered(300);
    for edges in [Edges::Bounce, Edges::Wrap, Edges::Open] {
        let world = world(edges, &[]);
        let crowd = crowd(&bodies, &world, SimdLevel::default());
        for (count, radius) in [(1, 5.0), (10, 100.0), (7, f32::INFINITY), (128, 400.0)] {
            // In the crowd's own order they share searches, and in the given one they do not.
            for asking in [crowd.bodies(), &bodies] {
                let mut visited = 0;
                crowd.nearest(asking, count, radius, |index, found| {
                    let body = &asking[index];
                    let squared = |it: &Body| {
                        world.space().offset(body.position, it.position).length_squared()
                    };
                    let mut all =
                        Vec::from_iter(bodies.iter().filter(|it| it.id != body.id).map(squared));
                    all.retain(|&it| it < radius * radius);
                    all.sort_by(f32::total_cmp);
                    all.truncate(count);
                    assert_eq!(
                        Vec::from_iter(found.iter().map(|it| squared(it))),
                        all,
                        "{edges:?} {count}"
                    );
                    visited += 1;
                });
                assert_eq!(visited, bodies.len());
            }
        }
    }
}

#[test]
fn one_body_and_a_whole_crowd_choose_alike_on_every_instruction_set_without_allocating() {
    let (bodies, orca) = (scattered(600), Orca::new(200.0));
    let world = world(Edges::Wrap, &[Solid::obstacle(Vec2::X * 200.0, 50.0)]);
    let preference = |it: &Body| (it.velocity.perp(), Sidestep(0.2));
    for simd in SimdLevel::available() {
        let (crowd, mut choices) = (crowd(&bodies, &world, simd), Vec::new());
        orca.choose_all(&crowd, &world, DT, preference, &mut choices);
        let allocated = allocation_counter::measure(|| {
            orca.for_each(crowd.bodies(), &crowd, &world, DT, |index, constraints| {
                let body = &crowd.bodies()[index];
                let (preferred, sidestep) = preference(body);
                let alone = orca.constraints(body, &bodies, &world, DT).choose(preferred, sidestep);
                assert_eq!([alone, constraints.choose(preferred, sidestep)], [choices[index]; 2]);
            });
        });
        assert_eq!(allocated.count_total, 0);
    }
}

#[test]
fn one_that_does_not_give_way_is_avoided_by_the_other_alone_and_no_solid_is_touched() {
    let solids = [
        Solid::obstacle(Vec2::X * 150.0, 40.0),
        Solid::wall(Vec2::new(-400.0, -40.0), Vec2::new(0.0, -40.0)),
    ];
    let (world, goal) = (world(Edges::Bounce, &solids), Vec2::X * 350.0);
    let mut body = Body::new(&Agent::new(0, -goal, Vec2::ZERO), 6.0);
    let mut truck =
        Body { gives_way: false, ..Body::new(&Agent::new(1, Vec2::ZERO, Vec2::X * -150.0), 20.0) };
    let mut sidestep = Sidestep::default();
    for _ in 0..400 {
        let mut constraints = Orca::new(200.0).constraints(&body, [&truck], &world, DT);
        let choice = constraints.choose((goal - body.position) * 4.0, sidestep);
        (body.velocity, sidestep) = (choice.velocity, choice.sidestep);
        for it in [&mut body, &mut truck] {
            it.position += it.velocity * DT;
        }
        assert!(
            body.position.distance(truck.position) > 25.99 && !world.touches(body.position, 6.0)
        );
    }
    assert!(body.position.distance(goal) < 1.0, "{body:?}");
}

#[test]
fn one_that_does_not_give_way_is_not_told_to_dodge() {
    let body = |id, x: f32| Body::new(&Agent::new(id, Vec2::X * x, Vec2::X * -5.0 * x), 6.0);
    let truck = Body { gives_way: false, ..body(0, -20.0) };
    let mut constraints =
        Orca::new(200.0).constraints(&truck, [&body(1, 20.0)], &world(Edges::Open, &[]), DT);
    assert_eq!(constraints.choose(truck.velocity, Sidestep::default()).velocity, truck.velocity);
}

#[test]
fn bodies_of_any_sizes_that_press_on_one_point_never_overlap() {
    // Slow and large, small and fast, and a giant among small ones, whose centre is never near theirs.
    for (max_speed, radius, first_radius) in
        [(5.0, 1.5, 1.5), (300.0, 0.5, 0.5), (200.0, 3.0, 70.0)]
    {
        let (world, orca) = (world(Edges::Open, &[]), Orca::new(max_speed));
        let body = |id: u32| {
            let (agent, out) = (
                Agent { id, ..Agent::default() },
                first_radius + radius * 3.0 * (id as f32).sqrt(),
            );
            let position = if id == 0 {
                Vec2::ZERO
            } else {
                agent.fallback_direction() * (out * out + first_radius * out).sqrt() * 2.0
            };
            Body::new(&Agent { position, ..agent }, if id == 0 { first_radius } else { radius })
        };
        let (mut bodies, mut choices) = (Vec::from_iter((0..150).map(body)), Vec::new());
        for tick in 0..900 {
            let crowd = crowd(&bodies, &world, SimdLevel::default());
            let preference =
                |it: &Body| (it.position.normalize_or_zero() * -max_speed, Sidestep::default());
            orca.choose_all(&crowd, &world, DT, preference, &mut choices);
            for (&Body { id, .. }, choice) in crowd.bodies().iter().zip(&choices) {
                let body = &mut bodies[id as usize];
                (body.velocity, body.position) =
                    (choice.velocity, body.position + choice.velocity * DT);
            }
            for (a, b) in
                bodies.iter().flat_map(|a| bodies[..a.id as usize].iter().map(move |b| (a, b)))
            {
                let gap = a.position.distance(b.position) - a.radius - b.radius;
                assert!(gap > -0.002 * radius, "{max_speed}, tick {tick}: {a:?} {b:?}");
            }
        }
        let furthest = bodies.iter().map(|it| it.position.length()).fold(0.0, f32::max);
        assert!(furthest < first_radius + radius * 30.0, "they have gathered: {furthest}");
    }
}
