//! Shapes that are tiny, huge, piled up or tangled.

use steerlab::rand::RngExt;
use steerlab::route::{End, Level};
use steerlab::world::{MAX_TILES_ACROSS, Polygon, Shape, World};
use steerlab::{Edges, Error, Space, Vec2, random};

fn level(side: f32, shapes: impl IntoIterator<Item = Shape>) -> Level {
    let mut level = Level::new(Space::centred([side; 2], Edges::Bounce).unwrap());
    shapes.into_iter().for_each(|it| _ = level.add_shape(it).unwrap());
    level
}

fn square(centre: Vec2, half: f32) -> Shape {
    Shape::polygon(
        [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]
            .map(|it| centre + Vec2::from(it) * half),
    )
}

#[test]
fn the_answer_is_the_same_at_any_scale() {
    for scale in [1e-3, 1.0, 1e4] {
        let level = level(100.0 * scale, [square(Vec2::ZERO, 3.0 * scale)]);
        let route = level.route(Vec2::X * -7.0 * scale, Vec2::X * 7.0 * scale, 0.0).unwrap();
        assert!((route.length / scale - 16.0).abs() < 1e-4, "{scale}: {route:?}");
    }
}

#[test]
fn a_gap_is_found_in_a_world_a_hundred_thousand_times_as_wide() {
    for (gap, is_open) in [(1.04, true), (0.99, false)] {
        let walls = [
            Shape::wall([300.0, -1e5], [300.0, 7.0]),
            Shape::wall([300.0, 7.0 + gap], [300.0, 1e5]),
        ];
        assert_eq!(
            level(1e5, walls).route([-4e4, 900.0], [4e4, -3e4], 0.5).unwrap().is_reached(),
            is_open
        );
    }
}

#[test]
fn shapes_with_no_area_and_shapes_on_top_of_each_other_are_still_solid() {
    let flat = Shape::polygon([[0.0, -60.0], [0.0, 10.0], [0.0, 60.0]]);
    let piled = vec![square(Vec2::ZERO, 50.0 - 1e-3); 500];
    let huge = Shape::polygon([[-1.0, -1e8], [1.0, -1e8], [0.0, 1e8]]);
    for radius in [0.0, 0.5] {
        for shape in [&flat, &huge] {
            assert_eq!(
                level(100.0, [shape.clone()]).route([-9.0, 1.0], [9.0, 2.0], radius).unwrap().goal,
                End::OutOfReach
            );
        }
        assert_eq!(
            level(100.0, piled.clone()).route([-9.0, 1.0], [9.0, 2.0], radius).unwrap().start,
            End::Blocked
        );
    }
    let speck = level(100.0, [Shape::polygon([[1.0, 1.0]; 3]), square(Vec2::ONE, 1e-20)]);
    assert!((8.0..8.3).contains(&speck.route([-3.0, 1.0], [5.0, 1.0], 1.0).unwrap().length));
    assert_eq!(speck.route([-3.0, 1.0], [5.0, 1.0], 70.0).unwrap().goal, End::Blocked);
}

#[test]
fn a_tangle_and_a_map_past_the_limit_are_refused() {
    let mut random = random::stream(0, 0, 0, 0);
    let mut anywhere = || (Vec2::from(random.random::<[f32; 2]>()) - 0.5) * 100.0;
    assert_eq!(Polygon::new((0..20_000).map(|_| anywhere())).err(), Some(Error::TooManyCrossings));
    let tangle =
        level(100.0, Vec::from_iter((0..20_000).map(|_| Shape::wall(anywhere(), anywhere()))));
    assert_eq!(tangle.route([0.0; 2], [9.0; 2], 0.0).err(), Some(Error::TooManyCrossings));
    assert_eq!(
        World::from_tiles([MAX_TILES_ACROSS + 1, 1], 1.0, |_, _| false).err(),
        Some(Error::MapSize)
    );
}

#[test]
fn a_map_of_2048_by_2048_rooms_is_crossed() {
    let is_solid = |x: u32, y: u32| (x % 32 == 31 && y % 32 != 9) || (y % 32 == 31 && x % 32 != 20);
    let level = Level::new(World::from_tiles([2048; 2], 1.0, is_solid).unwrap());
    for (radius, is_reached) in [(0.0, true), (0.48, true), (0.51, false)] {
        assert_eq!(level.route([1.0; 2], [2040.0; 2], radius).unwrap().is_reached(), is_reached);
    }
}
