//! A level that changes, and many queries at once.

use steerlab::rand::RngExt;
use steerlab::route::{Level, NavMesh, Query};
use steerlab::world::{Shape, World};
use steerlab::{Vec2, random};

const SIDE: u32 = 96;

/// It is large enough for dozens of patches.
fn town() -> Level {
    let mut random = random::stream(1, 0, 0, 0);
    Level::new(World::from_tiles([SIDE; 2], 1.0, |_, _| random.random_bool(0.12)).unwrap())
}

fn queries(seed: u64, count: usize) -> Vec<Query> {
    let mut random = random::stream(seed, 1, 0, 0);
    let mut anywhere = || Vec2::from(random.random::<[f32; 2]>()) * SIDE as f32;
    (0..count)
        .map(|it| Query { from: anywhere(), to: anywhere(), radius: [0.0, 0.3][it % 2] })
        .collect()
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

#[test]
fn a_repaired_mesh_is_the_one_that_would_be_built_and_gives_the_same_bits() {
    let (mut level, mut shapes) = (town(), Vec::new());
    let edges = |mesh: &NavMesh| {
        let mut all = Vec::from_iter(
            mesh.edges()
                .map(|it| (it.ends.map(|it| it.to_array().map(f32::to_bits)), it.is_border)),
        );
        all.sort_unstable();
        all
    };
    for (round, Query { from, to, .. }) in (0..).zip(queries(2, 30)) {
        match round % 6 {
            0 => shapes.push(level.add_shape(Shape::wall(from, to)).unwrap()),
            1 => shapes.push(level.add_shape(Shape::circle(from, to.x / 8.0)).unwrap()),
            2 => level.set_open(shapes[0], round % 4 == 0).unwrap(),
            3 => _ = level.remove_shape(shapes.swap_remove(round as usize % shapes.len())).unwrap(),
            _ => shapes.push(
                level
                    .add_shape(Shape::polygon([from, from + to * 0.2, from + to.perp() * 0.1]))
                    .unwrap(),
            ),
        }
        let (fresh, queries) = (Level::new(World::clone(level.world())), queries(round, 40));
        let [mut repaired, mut built] = [Vec::new(), Vec::new()];
        level.routes(&queries, &mut repaired).unwrap();
        on_threads(1 + round as usize % 3, || fresh.routes(&queries, &mut built)).unwrap();
        assert!(repaired == built, "round {round}");
        for radius in [0.0, 0.3] {
            assert!(
                edges(&level.mesh(radius).unwrap()) == edges(&fresh.mesh(radius).unwrap()),
                "round {round}"
            );
        }
    }
}

#[test]
fn a_repair_takes_a_small_share_of_the_memory_that_a_build_does() {
    let mut random = random::stream(1, 0, 0, 0);
    let mut level =
        Level::new(World::from_tiles([256; 2], 1.0, |_, _| random.random_bool(0.1)).unwrap());
    let bytes = |level: &Level| {
        on_threads(1, || {
            allocation_counter::measure(|| level.mesh(0.3).unwrap().prepare()).bytes_total
        })
    };
    let built = bytes(&level);
    level.add_shape(Shape::circle([100.0, 70.0], 3.0)).unwrap();
    let repaired = bytes(&level);
    assert!(repaired * 10 < built, "{repaired} of {built}");
}

#[test]
fn once_warm_queries_allocate_nothing() {
    let (level, queries, mut routes) = (town(), queries(3, 300), Vec::new());
    on_threads(1, || {
        level.routes(&queries, &mut routes).unwrap();
        let again = allocation_counter::measure(|| level.routes(&queries, &mut routes).unwrap());
        assert_eq!(again.count_total, 0);
    });
    assert!(routes.iter().filter(|it| it.is_reached()).count() > 150);
}
