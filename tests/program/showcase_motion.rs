//! The well-known faults of steering, and of the Java Pacman, which the showcases do not have.

use glam::Vec2;

use crate::support::Folder;
use crate::support::trace::{Trace, Vehicle, nearest_pairs, vehicle};

const SHOWCASE: &str = "steering --preset showcase";
const DT: f32 = 1.0 / 60.0;

fn path(start: Vehicle, sets: &str) -> Vec<Vehicle> {
    Folder::new().trace_from(&[start], &format!("{SHOWCASE} {sets}")).path(0)
}

#[test]
fn arrive_brakes_in_time_for_any_speed_and_force() {
    for (speed, force) in [(900.0, 1800), (900.0, 500), (1500.0, 1800), (200.0, 100)] {
        let sets = format!(
            "--set behaviour=arrive --set max_speed={speed} --set arrive.max_force={force} --set target=[300,0]"
        );
        let path = path(vehicle([-700.0, 0.0], [speed, 0.0]), &sets);
        assert!(path.iter().all(|v| v.position.x <= 300.01), "{sets}");
        let end = path[600];
        assert!(
            end.position.distance(Vec2::X * 300.0) < 0.01 && end.velocity == Vec2::ZERO,
            "{sets}: {end:?}"
        );
    }
}

#[test]
fn a_vehicle_with_a_least_speed_turns_round_within_its_force() {
    for (behaviour, force) in [("seek", 1200.0), ("arrive", 1800.0)] {
        let sets = format!("--set behaviour={behaviour} --set min_speed=200 --set target=[0,0]");
        let path = path(vehicle([0.0; 2], [200.0, 0.0]), &sets);
        assert!(path[..150].iter().any(|v| v.velocity.x < -150.0), "{behaviour}");
        assert!(path[..150].iter().all(|v| v.position.length() < 200.0), "{behaviour}");
        let hardest = path
            .windows(2)
            .map(|it| it[0].velocity.distance(it[1].velocity))
            .take(150)
            .fold(0.0, f32::max);
        assert!(hardest <= force * DT * 1.01, "{behaviour}: {hardest}");
    }
}

#[test]
fn a_flock_that_arrives_comes_to_rest_with_room() {
    let trace = Folder::new().trace(&format!(
        "{SHOWCASE} --set behaviour=flock+arrive --set target=[0,0] --ticks 1800 --every 1800"
    ));
    assert!(trace.last().iter().all(|v| v.velocity.length() < 1.0 && v.position.length() < 500.0));
    assert!(nearest_pairs(trace.last()).all(|(a, b)| a.position.distance(b.position) > 30.0));
}

/// The share of ticks on which a vehicle's turn changes sides, however slight it is.
fn shaking(trace: &Trace) -> f32 {
    let ticks = trace.since(0);
    let turn =
        |tick: usize, id: usize| ticks[tick][id].velocity.perp_dot(ticks[tick + 1][id].velocity);
    let cases = (0..ticks.len() - 2).flat_map(|tick| (0..ticks[0].len()).map(move |id| (tick, id)));
    let changes = cases.clone().filter(|&(tick, id)| turn(tick, id) * turn(tick + 1, id) < 0.0);
    changes.count() as f32 / cases.count() as f32
}

#[test]
fn strong_weights_do_not_shake_the_headings() {
    let folder = Folder::new();
    assert!(shaking(&folder.trace("steering --set flock.alignment=3 --ticks 200")) > 0.5);
    for set in [
        "flock.alignment=3",
        "flock.alignment=30",
        "behaviour=flock+leader",
        "behaviour=flock+flee",
    ] {
        let shaking = shaking(&folder.trace(&format!("{SHOWCASE} --set {set}")));
        assert!(shaking < 0.02, "{set}: {shaking}");
    }
}

#[test]
fn a_fleer_escapes_from_any_corner_along_a_wall() {
    for (aspect, corner) in
        [(1.0, Vec2::splat(790.0)), (1.67, Vec2::splat(790.0)), (1.67, Vec2::new(-1326.0, -790.0))]
    {
        let threat = corner - corner.signum() * 90.0;
        let sets = format!(
            "--set behaviour=flee --set world.aspect={aspect} --set target=[{},{}]",
            threat.x, threat.y
        );
        let path = path(vehicle(corner.into(), [0.0; 2]), &sets);
        assert!(path[..180].iter().any(|v| v.position.distance(threat) > 390.0), "{sets}");
        assert!(path.iter().all(|v| v.position.distance(threat) > 40.0), "{sets}");
    }
}

#[test]
fn a_seeker_swings_past_and_round() {
    let path = path(vehicle([-100.0, 0.0], [0.0; 2]), "--set behaviour=seek --set target=[0,0]");
    assert!(path.iter().any(|v| v.position.y.abs() > 100.0));
    assert!(path[60..].iter().all(|v| v.velocity.length() > 100.0));
    assert!(path[1..].windows(2).all(|it| it[0].velocity.angle_to(it[1].velocity).abs() < 0.2));
    assert!(path[200..].iter().any(|v| v.position.length() < 100.0), "it comes back");
}

#[test]
fn two_keys_move_the_target_no_faster_than_one() {
    let folder = Folder::new();
    for keys in ["w", "wd", "as"] {
        let events =
            format!("events = [{{ tick = 0, keys = '{keys}' }}, {{ tick = 60, keys = '' }}]");
        folder.write("s.toml", format!("scene = 'steering'\npreset = 'showcase'\n{events}"));
        // A lone vehicle ends on the target.
        let end = folder
            .trace("s.toml --set count=1 --set behaviour=arrive --set target=[0,0]")
            .last()[0];
        assert!((end.position.length() - 200.0).abs() < 0.1, "{keys}: {end:?}");
    }
}

/// On each tick.
fn places(who: &str, arguments: &str) -> Vec<Vec2> {
    let rows = Folder::new()
        .rows(&format!("{arguments} --preset showcase --ticks 2000 --set cross_score=0"));
    let axis = |name: &str| rows.column::<f32>(&format!("{who}_{name}"));
    axis("x").into_iter().zip(axis("y")).map(Vec2::from).collect()
}

#[test]
fn the_ghost_stays_inside_at_any_speed() {
    for speed in [8, 100] {
        let sets = format!(
            "--set ghost.speed={speed} --set ghost.start=[640,100] --set player.start=[600,450] --set cross=[600,450]"
        );
        let ghost = places("ghost", &format!("pacman {sets}"));
        assert!(
            ghost.len() > 100
                && ghost
                    .iter()
                    .all(|&at| at.clamp(Vec2::splat(48.0), Vec2::new(672.0, 480.0)) == at)
        );
    }
}

#[test]
fn a_ghost_against_a_wall_rests_or_slides() {
    let ghost = places("ghost", "pacman --set cross=[100,300]");
    assert!(
        ghost[10..].windows(2).all(|it| it[1].x >= it[0].x) && ghost[ghost.len() - 1].x == 648.0
    );
}

#[test]
fn two_held_keys_both_move_pacman() {
    let folder = Folder::new();
    folder.write("s.toml", "scene = 'pacman'\nevents = [{ tick = 0, keys = 'wd' }]");
    let player = places("player", &folder.path("s.toml").to_string_lossy());
    let step = (player[10] - player[0]) / 10.0;
    assert!(step.abs_diff_eq(Vec2::new(1.0, -1.0).normalize() * 4.0, 0.01), "{step}");
}

#[test]
fn the_autopilot_wins_the_showcase_too() {
    let outcomes: Vec<String> = Folder::new()
        .trials("pacman --preset showcase --set autopilot=true --runs 10")
        .column("outcome");
    assert_eq!(outcomes, ["win"; 10]);
}
