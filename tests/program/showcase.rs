//! The first minute: four seconds after any of the keys 1 to 7, whichever came before it.

use std::collections::BTreeSet;

use glam::Vec2;

use crate::support::trace::{Vehicle, local_order, nearest_pairs, polarisation};
use crate::support::{BEHAVIOURS, Folder};

const VEHICLE_LENGTH: f32 = 38.0;
const MAX_SPEED: f32 = 600.0;
/// From the centre to a corner.
const WORLD: Vec2 = Vec2::new(1336.0, 800.0);
const BOX: Vec2 = Vec2::new(801.6, 480.0);
const SECOND: u64 = 60;

fn share<T>(items: impl IntoIterator<Item = T>, test: impl Fn(T) -> bool) -> f32 {
    let (passed, all) = items
        .into_iter()
        .fold((0.0, 0.0), |(passed, all), item| (passed + f32::from(test(item)), all + 1.0));
    passed / all
}

/// The share of the cells that hold a vehicle, when `area` is cut into `cells` each way.
fn coverage(vehicles: &[Vehicle], area: Vec2, cells: f32) -> f32 {
    let cell = |v: &Vehicle| {
        ((v.position / area + 1.0) * 0.5 * cells)
            .min(Vec2::splat(cells - 1.0))
            .as_uvec2()
            .to_array()
    };
    BTreeSet::from_iter(vehicles.iter().map(cell)).len() as f32 / (cells * cells)
}

#[test]
fn these_are_the_presets_figures() {
    let file: toml::Table =
        Folder::new().stdout("params steering --preset showcase").parse().unwrap();
    let number = |value: &toml::Value| value.as_float().unwrap() as f32;
    let (params, world) = (&file["params"], &file["params"]["world"]);
    assert_eq!(
        [&params["vehicle_length"], &params["max_speed"]].map(number),
        [VEHICLE_LENGTH, MAX_SPEED]
    );
    assert_eq!(Vec2::new(number(&world["aspect"]), 1.0) * number(&world["size"]) * 0.5, WORLD);
}

/// With `--nocapture` it prints the worst figures for each key.
#[test]
fn all_42_pairs_of_keys_give_room_motion_and_spread() {
    let (folder, mut seed) = (Folder::new(), 0);
    for second in BEHAVIOURS {
        let mut worst = [f32::INFINITY; 3];
        for first in BEHAVIOURS.into_iter().filter(|&first| first != second) {
            seed += 1;
            // The first key is on for 4 to 12 seconds.
            let pressed = (2 + seed % 5) * 2 * SECOND;
            folder.write("pair.toml", format!(
                "scene = 'steering'\npreset = 'showcase'\nseed = {seed}\nparams.behaviour = '{first}'\n\
                 [[events]]\ntick = {pressed}\nset.behaviour = '{second}'"
            ));
            let trace =
                folder.trace(&format!("pair.toml --every 120 --ticks {}", pressed + 12 * SECOND));
            let (soon, later) = (trace.at(pressed + 4 * SECOND), trace.last());
            let case = format!("{first}, then {second}");

            let roomy = share(nearest_pairs(soon), |(a, b)| {
                a.position.distance(b.position) > VEHICLE_LENGTH / 3.0
            });
            let lively = match second {
                "arrive" => share(soon, |v| v.velocity.length() < MAX_SPEED / 100.0),
                _ => share(soon, |v| v.velocity.length() > MAX_SPEED / 10.0),
            };
            assert!(roomy >= 0.9 && lively >= 0.8, "{case}: {roomy}, {lively}");
            let spread = coverage(later, if second == "containment" { BOX } else { WORLD }, 10.0);
            let order = local_order(soon);
            match second {
                "seek" => assert!(coverage(soon, WORLD, 10.0) > 0.2, "{case}: a small ball"),
                "arrive" => {
                    assert!(
                        soon.iter().filter(|v| v.position.length() > 500.0).count() < 10,
                        "{case}"
                    );
                    assert!(
                        later
                            .iter()
                            .all(|v| v.velocity == Vec2::ZERO && v.position.length() > 60.0),
                        "{case}"
                    );
                }
                "containment" => {
                    assert!(
                        share(soon, |v| v.position.abs().cmple(BOX + 0.01).all()) > 0.98,
                        "{case}"
                    );
                    assert!(spread > 0.85 && coverage(later, BOX, 5.0) == 1.0, "{case}: {spread}");
                }
                "wander" => assert!(spread >= 0.5 && order < 0.3, "{case}: {spread}, {order}"),
                "flee" => assert!(spread >= 0.5 && polarisation(soon) < 0.7, "{case}: {spread}"),
                _ => assert!(order > 0.6, "{case}: {order}"),
            }
            worst = [worst[0].min(roomy), worst[1].min(lively), worst[2].min(spread)];
        }
        println!("{second}: with room, moving (still, for arrive) and spread: {worst:.2?}");
    }
}

#[test]
fn the_world_grows_with_the_count_so_that_it_stays_a_flock() {
    let folder = Folder::new();
    let measures = |count: u32| {
        folder.json(&format!("steering --preset showcase --set count={count} --ticks 30"))["measures"].clone()
    };
    let [few, many] = [360, 65_000].map(measures);
    let spacing = |measures: &serde_json::Value| measures["nearest_neighbour"].as_f64().unwrap();
    assert!(
        (0.8..1.2).contains(&(spacing(&many) / spacing(&few))) && many["sampled"] == 0.0,
        "{few} {many}"
    );
}

#[test]
fn it_gives_the_same_bits_on_any_machine() {
    let folder = Folder::new();
    for behaviour in ["seek", "leader", "flock+arrive+flee"] {
        let run = format!(
            "steering --preset showcase --set count=5000 --set behaviour={behaviour} --ticks 20"
        );
        let [one, three] = ["--threads 1 --simd scalar", "--threads 3"]
            .map(|it| folder.checksum(&format!("{run} {it}")));
        assert_eq!(one, three, "{behaviour}");
    }
}

#[test]
fn the_seekers_seldom_sit_in_a_corner() {
    let trace =
        Folder::new().trace("--preset showcase --set behaviour=seek --ticks 7200 --every 60");
    let middle =
        |all: &Vec<Vehicle>| all.iter().map(|it| it.position).sum::<Vec2>() / all.len() as f32;
    assert!(share(trace.0.values(), |all| (middle(all) / WORLD).abs().min_element() > 0.45) < 0.08);
}

#[test]
fn a_column_does_not_fold_against_a_wall_wherever_its_leader_starts() {
    let folder = Folder::new();
    let crowd = folder.trace("--preset showcase --ticks 0");
    for corner in
        [Vec2::new(0.95, 0.95), Vec2::new(-0.9, 0.6), Vec2::new(0.0, -0.95), Vec2::new(0.5, 0.5)]
    {
        for heading in [Vec2::ONE, Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::NEG_X] {
            let mut start = crowd.last().to_vec();
            start[0] = Vehicle { position: corner * WORLD, velocity: heading * 300.0 };
            let trace = folder.trace_from(
                &start,
                "--preset showcase --set behaviour=leader --ticks 300 --every 300",
            );
            let at_wall =
                share(trace.last(), |it| (WORLD - it.position.abs()).min_element() < 30.0);
            assert!(
                at_wall < 0.04 && local_order(trace.last()) > 0.6,
                "{corner} {heading}: {at_wall}, {}",
                local_order(trace.last())
            );
        }
    }
}
