//! A scene that names only a size and a speed moves alike in any unit of length.

use glam::Vec2;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::seeded::seeded;
use crate::support::Folder;
use crate::support::trace::Vehicle;

const MIXES: [&str; 20] = [
    "seek",
    "arrive",
    "containment",
    "wander",
    "flock",
    "leader",
    "flee",
    "pursue",
    "evade",
    "hide",
    "interpose",
    "path",
    "vicsek",
    "formation",
    "flow",
    "seek+avoid",
    "flow+queue",
    "arrive+orca",
    "flock+arrive",
    "flock+flee",
];

/// Where the vehicles are after two seconds, in the units of the scene at scale 1.
fn ends(mix: &str, [radius, speed]: [f32; 2], start: &[[f32; 4]], scale: f32) -> Vec<Vec2> {
    let list = |items: &[&[f32]]| {
        let item = |numbers: &&[f32]| Vec::from_iter(numbers.iter().map(|it| it * scale));
        format!("{:?}", Vec::from_iter(items.iter().map(item)))
    };
    let folder = Folder::new();
    folder.write("s.toml", format!(
        "scene = 'steering'\nticks = 120\n[params]\nbehaviour = '{mix}'\nvehicle_radius = {}\nmax_speed = {}\n\
         world.size = {}\nobstacles = {}\nwalls = {}\npath.points = {}",
        radius * scale,
        speed * scale,
        1600.0 * scale,
        list(&[&[250.0, 100.0, 60.0]]),
        list(&[&[-300.0, -200.0, -150.0, -320.0]]),
        list(&[&[-500.0, 0.0], &[0.0, 400.0], &[500.0, 400.0]]),
    ));
    let vehicle = |&[x, y, vx, vy]: &[f32; 4]| Vehicle {
        position: Vec2::new(x, y) * 600.0 * scale,
        velocity: Vec2::new(vx, vy) * 0.7 * speed * scale,
    };
    let trace = folder.trace_from(&Vec::from_iter(start.iter().map(vehicle)), "s.toml --every 120");
    trace.last().iter().map(|it| it.position / scale).collect()
}

proptest! {
    #![proptest_config(proptest::test_runner::Config { max_shrink_iters: 0, ..seeded(6) })]

    /// Rounding may tip one vehicle's choice, such as the side to pass on, so one may differ.
    #[test]
    fn every_behaviour_ends_within_a_tenth_of_a_body_at_a_hundredth_and_a_hundred_times_the_scale(
        sizes in (4.0..20.0f32, 100.0..500.0f32),
        start in vec(prop::array::uniform4(-1.0..1.0f32), 12),
    ) {
        for mix in MIXES {
            let usual = ends(mix, sizes.into(), &start, 1.0);
            for scale in [0.01, 100.0] {
                let scaled = ends(mix, sizes.into(), &start, scale);
                let misses = Vec::from_iter(usual.iter().zip(scaled).map(|(a, b)| a.distance(b)));
                let astray = misses.iter().filter(|&&miss| miss > 0.2 * sizes.0).count();
                prop_assert!(astray <= 1, "{mix} at {scale}: {misses:?}");
            }
        }
    }
}
