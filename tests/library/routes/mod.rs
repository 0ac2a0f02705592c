//! Routes, against a brute-force search of random levels.

mod bad_geometry;
mod brute_force;
mod changes;

use proptest::prelude::*;
use steerlab::flow::FlowSolver;
use steerlab::route::{End, GridSearch, Level};
use steerlab::world::{Solid, World};
use steerlab::{Edges, Space, Vec2};

use crate::seeded::seeded;
use brute_force::Plan;

const SIDE: f32 = 40.0;

fn anywhere() -> impl Strategy<Value = Vec2> + Clone {
    [0.0..SIDE, 0.0..SIDE].prop_map(Vec2::from)
}

/// Polygons that may cross themselves, walls and circles. On a coarse grid they often touch, share
/// corners and lie in line.
fn plans() -> impl Strategy<Value = Plan> {
    let shape = (anywhere(), prop::collection::vec([-8.0..8.0_f32, -8.0..8.0_f32], 1..6));
    (prop::collection::vec(shape, 1..11), any::<bool>()).prop_map(|(shapes, is_on_grid)| {
        let mut plan = Plan { side: SIDE, ..Plan::default() };
        for (centre, offsets) in shapes {
            let snap = |it: Vec2| if is_on_grid { (it / 4.0).round() * 4.0 } else { it };
            let at = |offset: [f32; 2], scale: f32| snap(centre + Vec2::from(offset) * scale);
            match offsets[..] {
                [[radius, _]] => {
                    plan.solids.push(Solid::obstacle(snap(centre), radius.abs().ceil() * 0.5))
                }
                [from, to] => plan.solids.push(Solid::wall(at(from, 3.0), at(to, 3.0))),
                _ => plan.polygons.push(offsets.iter().map(|&it| at(it, 1.0)).collect()),
            }
        }
        // A stretch of outline that encloses nothing is not solid, which the brute force cannot tell.
        let is_doubled = |it: &Vec<Vec2>| {
            let sides =
                Vec::from_iter(it.iter().zip(it.iter().cycle().skip(1)).map(|(&a, &b)| (a, b)));
            let overlap = |(a, b): (Vec2, Vec2), (c, d): (Vec2, Vec2)| {
                [c, d].iter().all(|&it| (b - a).perp_dot(it - a) == 0.0) && (b - a).dot(d - c) < 0.0
            };
            sides.iter().any(|&one| sides.iter().any(|&other| overlap(one, other)))
        };
        plan.polygons.retain(|it| !is_doubled(it));
        plan
    })
}

/// Every route must be clear, and no longer than the brute force's for a body 4% wider.
fn check(
    plan: &Plan,
    world: World,
    start: Vec2,
    goals: &[Vec2],
    radius: f32,
) -> Result<(), TestCaseError> {
    let (level, body) = (Level::new(world), f64::from(radius));
    let field = FlowSolver::new(level.mesh(radius).unwrap(), 0.0, &[start]).unwrap().finish();
    for (&goal, best) in goals.iter().zip(plan.lengths(start, goals, body * 1.04)) {
        let route = level.route(start, goal, radius).unwrap();
        let (first, last) = (route.points[0], route.points[route.points.len() - 1]);
        prop_assert!(
            route.length == 0.0 || plan.room_along(&route.points) >= body - 1e-4,
            "{route:?}"
        );
        prop_assert!(!route.is_reached() || [first, last] == [start, goal], "{route:?}");
        for (end, point) in [(route.start, start), (route.goal, goal)] {
            let spare = plan.room_at(point) - body;
            prop_assert!(
                spare.abs() < 1e-3 || (end == End::Blocked) == (spare < 0.0),
                "{spare} {route:?}"
            );
        }
        if let Some(best) = best {
            prop_assert!(
                route.is_reached() && f64::from(route.length) <= best * 1.00001,
                "{best} {route:?}"
            );
            let way = field.way(goal).unwrap();
            prop_assert!(
                way.is_reached && (way.distance - route.length).abs() < 1e-3,
                "{way:?} {route:?}"
            );
        }
    }
    // No place that it can reach is nearer to a goal than where its route ends.
    if plan.room_at(start) > body * 1.04 {
        let ends = Vec::from_iter(
            goals.iter().map(|&it| *level.route(start, it, radius).unwrap().points.last().unwrap()),
        );
        for (goal, end) in goals.iter().zip(&ends) {
            prop_assert!(
                ends.iter()
                    .all(|it| it.distance(*goal) >= end.distance(*goal) - 0.02 * radius - 1e-3)
            );
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_point_takes_the_shortest_way(plan in plans(), start in anywhere(), goals in prop::collection::vec(anywhere(), 12)) {
        check(&plan, plan.world(), start, &goals, 0.0)?;
    }

    #[test]
    fn a_body_keeps_clear_and_finds_every_gap(plan in plans(), start in anywhere(), goals in prop::collection::vec(anywhere(), 12), radius in 0.01..2.5_f32) {
        check(&plan, plan.world(), start, &goals, radius)?;
    }

    #[test]
    fn tiles_are_the_squares_that_they_look_like(
        tiles in prop::collection::vec(prop::bool::weighted(0.3), 64),
        start in anywhere(),
        goals in prop::collection::vec(anywhere(), 12),
        radius in prop::sample::select(&[0.0, 0.0, 0.5, 2.4, 2.6][..]),
    ) {
        let square = |index: usize| [[0, 0], [1, 0], [1, 1], [0, 1]].map(|[x, y]| Vec2::new((index % 8 + x) as f32, (index / 8 + y) as f32) * 5.0).into();
        let plan = Plan { side: SIDE, polygons: (0..64).filter(|&it| tiles[it]).map(square).collect(), solids: Vec::new() };
        let world = World::from_tiles([8, 8], 5.0, |x, y| tiles[(y * 8 + x) as usize]).unwrap();
        let area = |[a, b, c]: [Vec2; 3]| (b - a).perp_dot(c - a) * 0.5;
        prop_assert_eq!(world.polygons().iter().flat_map(|it| it.triangles()).map(area).sum::<f32>(), plan.polygons.len() as f32 * 25.0);
        check(&plan, world, start, &goals, radius)?;
    }
}

#[test]
fn a_route_crosses_a_seam_or_leaves_an_open_world() {
    let length = |edges| {
        let wall = Solid::wall(Vec2::new(0.0, -50.0), Vec2::new(0.0, 50.0));
        let level =
            Level::new(World::new(Space::centred([100.0; 2], edges).unwrap(), [wall]).unwrap());
        let route = level.route([-20.0, 29.0], [20.0, 29.0], 0.0).unwrap();
        route.is_reached().then_some(route.length.round())
    };
    assert_eq!(
        [Edges::Bounce, Edges::Wrap, Edges::Open].map(length),
        [None, Some(60.0), Some(58.0)]
    );
}

#[test]
fn on_a_grid_a_star_finds_dijkstras_length_from_fewer_nodes_and_the_mesh_a_shorter_one() {
    let world = World::from_tiles([30, 20], 1.0, |x, y| x == 12 && y > 4).unwrap();
    let ends = [Vec2::new(2.5, 15.5), Vec2::new(27.5, 12.5)];
    let [dijkstra, a_star] = [GridSearch::Dijkstra, GridSearch::AStar]
        .map(|it| it.trace(&world, ends, 0.3, 1.0).unwrap());
    let mesh = Level::new(world).mesh(0.3).unwrap().trace(ends[0], ends[1]).unwrap();
    assert!(
        (dijkstra.0.length - a_star.0.length).abs() < 1e-4 && mesh.0.length < a_star.0.length - 0.5
    );
    assert!(dijkstra.1.len() > a_star.1.len() * 2 && a_star.1.len() > mesh.1.len() * 5);
    assert!(dijkstra.1.is_sorted_by(|a, b| a.cost <= b.cost + 1e-4));
}

#[test]
fn a_solid_that_overhangs_a_seam_blocks_the_far_side_from_every_direction() {
    let space = Space::centred([100.0; 2], Edges::Wrap).unwrap();
    let level =
        Level::new(World::new(space, [Solid::obstacle(Vec2::new(48.0, 0.0), 9.0)]).unwrap());
    for from in [[-30.0, 0.0], [30.0, 5.0], [0.0, 45.0]] {
        let route = level.route(from, [-46.0, 0.0], 1.0).unwrap();
        let end = space.place(route.points[route.points.len() - 1]);
        assert!(route.goal == End::Blocked && end.distance(Vec2::X * -42.0) < 0.4, "{route:?}");
        assert!(route.length < 75.0, "{route:?}");
    }
}
