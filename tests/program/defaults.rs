//! The well-known faults of steering, and of the Java Pacman, which no preset or switch is needed to mend.

use glam::Vec2;

use crate::support::Folder;
use crate::support::trace::{Trace, Vehicle, mean_speed, nearest_pairs, vehicle};

const DT: f32 = 1.0 / 60.0;

fn path(start: Vehicle, sets: &str) -> Vec<Vehicle> {
    Folder::new().trace_from(&[start], &format!("steering {sets}")).path(0)
}

/// Of a file in tests/data/scenarios.
fn trace_of(name: &str, arguments: &str) -> Trace {
    Folder::with_data(&format!("scenarios/{name}.toml")).trace(&format!("{name}.toml {arguments}"))
}

fn least_distance(ticks: &[&[Vehicle]]) -> f32 {
    let pairs = ticks.iter().flat_map(|all| nearest_pairs(all));
    pairs.map(|(a, b)| a.position.distance(b.position)).fold(f32::MAX, f32::min)
}

#[track_caller]
fn assert_rests_round(target: Vec2, within: f32, vehicles: &[Vehicle], case: &str) {
    let furthest = vehicles.iter().map(|it| it.position.distance(target)).fold(0.0, f32::max);
    let (speed, nearest) = (mean_speed(vehicles), least_distance(&[vehicles]));
    assert!(
        speed < 1.0 && furthest < within && nearest >= 20.0,
        "{case}: {speed} {furthest} {nearest}"
    );
}

#[test]
fn arrive_brakes_in_time_for_any_speed_and_force() {
    for (speed, force) in [(900.0, "auto"), (900.0, "500"), (1500.0, "1800"), (200.0, "100")] {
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
fn a_slowing_radius_that_is_given_is_used() {
    let sets = "--set behaviour=arrive --set arrive.slowing_radius=400 --set target=[0,0]";
    let path = path(vehicle([-700.0, 0.0], [300.0, 0.0]), sets);
    let halfway = path.iter().find(|it| it.position.x > -200.0).unwrap();
    assert!((145.0..155.0).contains(&halfway.velocity.x), "{halfway:?}");
}

#[test]
fn a_vehicle_with_a_least_speed_turns_round_within_its_force() {
    for (behaviour, force) in [("seek", 300.0), ("arrive", 900.0)] {
        let sets = format!("--set behaviour={behaviour} --set min_speed=200 --set target=[0,0]");
        let path = path(vehicle([0.0; 2], [200.0, 0.0]), &sets);
        assert!(path[..150].iter().any(|v| v.velocity.x < -150.0), "{behaviour}");
        assert!(path.iter().all(|v| v.position.length() < 400.0), "{behaviour}");
        let changes = path.windows(2).map(|it| it[0].velocity.distance(it[1].velocity));
        let hardest = changes.fold(0.0, f32::max);
        assert!(hardest <= force * DT * 1.01, "{behaviour}: {hardest}");
    }
}

#[test]
fn a_crowd_that_arrives_comes_to_rest_with_room() {
    for mix in ["arrive", "flock+arrive"] {
        let trace = Folder::new().trace(&format!("steering --set behaviour={mix} --every 600"));
        assert_rests_round(Vec2::ZERO, 280.0, trace.last(), mix);
        let in_corner = format!("steering --set behaviour={mix} --set target=[790,790]");
        let trace = Folder::new().trace(&format!("{in_corner} --ticks 1200 --every 1200"));
        assert_rests_round(Vec2::splat(790.0), 680.0, trace.last(), &in_corner);
    }
}

#[test]
fn groups_that_arrive_at_one_target_leave_each_other_room() {
    let rows = Folder::new().rows(
        "steering --set behaviour=arrive --set groups.a.count=40 --set groups.b.count=30 \
         --set groups.b.vehicle_radius=20 --set groups.c.count=1 --every 600",
    );
    let [x, y] = ["x", "y"].map(|axis| rows.column::<f32>(axis).split_off(71));
    let radius = |id: usize| if (40..70).contains(&id) { 20.0 } else { 10.0 };
    for (a, b) in (0..71).flat_map(|a| (0..a).map(move |b| (a, b))) {
        assert!((x[a] - x[b]).hypot(y[a] - y[b]) > radius(a) + radius(b), "{a} {b}");
    }
}

#[test]
fn a_crowd_that_arrives_beside_a_wall_rests_on_the_targets_side_of_it() {
    let trace = Folder::new().trace(
        "steering --set behaviour=arrive+avoid --set count=60 --set start.centre=[-400,0] --set start.spread=300 \
         --set target=[-30,0] --set walls=[[0,-500,0,500]] --set obstacles=[[-120,60,40]] --ticks 1200 --every 1200",
    );
    assert_rests_round(Vec2::X * -30.0, 300.0, trace.last(), "");
    assert!(trace.last().iter().all(|it| it.position.x < 0.0));
}

#[test]
fn a_crowd_under_orca_settles_round_a_shared_goal_wherever_that_is() {
    let shared = trace_of("shared_goal", "--every 6");
    assert_rests_round(Vec2::ZERO, 200.0, shared.at(1680), "shared_goal");
    for mix in ["arrive+orca", "flow+queue+orca", "flock+arrive+orca"] {
        for (target, within) in [(Vec2::ZERO, 240.0), (Vec2::splat(790.0), 450.0)] {
            let case = format!("--set behaviour={mix} --set target=[{},{}]", target.x, target.y);
            let trace = Folder::new()
                .trace(&format!("steering {case} --set count=120 --ticks 1500 --every 1500"));
            assert_rests_round(target, within, trace.last(), &case);
        }
    }
}

#[test]
fn a_settled_crowd_sets_off_again_when_its_target_moves() {
    let folder = Folder::with_data("scenarios/shared_goal.toml");
    let moved = "\n[[events]]\ntick = 600\nset.target = [500, -300]";
    folder.write("s.toml", folder.read("shared_goal.toml") + moved);
    assert_rests_round(
        Vec2::new(500.0, -300.0),
        200.0,
        folder.trace("s.toml --every 1800").last(),
        "",
    );
}

#[test]
fn orca_lets_no_bodies_overlap_whatever_their_size_or_what_else_moves_them() {
    assert!(least_distance(&trace_of("big_bodies", "").since(0)) >= 120.0);
    // A random start has some overlaps, which take a moment to clear.
    assert!(least_distance(&trace_of("crush_overlap", "").since(30)) >= 19.99);
    for (sets, radius) in [
        ("--preset showcase --set behaviour=seek+orca", 10.0),
        ("--set behaviour=seek+orca --set min_speed=250 --set count=100", 10.0),
        ("--set behaviour=containment+orca --set containment.box=[-200,200] --set count=100", 10.0),
        ("--set behaviour=seek+orca --set vehicle_radius=1 --set target=[0,0]", 1.0),
    ] {
        let trace = Folder::new().trace(&format!("steering {sets} --ticks 400 --every 4"));
        let nearest = least_distance(&trace.since(32));
        assert!(nearest >= radius * 1.999, "{sets}: {nearest}");
    }
}

#[test]
fn a_scene_in_metres_needs_only_a_size_and_a_speed() {
    let trace = trace_of("metre_scale", "");
    for (end, goal) in trace.last().iter().zip([5.0, -5.0]) {
        assert!(end.position.distance(Vec2::X * goal) < 0.01, "{end:?}");
    }
    assert!(least_distance(&trace.since(0)) >= 0.5);
}

#[test]
fn a_goal_beside_a_solid_is_reached_from_its_far_side() {
    let end = trace_of("goal_by_solid", "").last()[0];
    assert!(end.position.distance(Vec2::X * 112.0) < 0.1, "{end:?}");
    // The body does not fit on these, and stops as near as it can.
    for (solid, goal) in [("obstacles=[[0,0,100]]", 103.0), ("walls=[[0,-90,0,90]]", 2.0)] {
        let sets = format!(
            "--set behaviour=arrive+avoid --set {solid} --set target=[{goal},0] --ticks 900"
        );
        let end = path(vehicle([-400.0, 0.0], [0.0; 2]), &sets)[900];
        assert!(
            (goal..goal + 11.0).contains(&end.position.x) && end.velocity.length() < 0.1,
            "{end:?}"
        );
    }
}

#[test]
fn vehicles_that_press_on_a_wall_stay_on_their_side() {
    assert!(trace_of("pressed_wall", "").since(0).concat().iter().all(|it| it.position.x <= -10.0));
}

#[test]
fn a_network_that_is_too_wide_is_not_called_endless() {
    let folder = Folder::with_data("scenarios/wide_network.toml");
    folder.assert_refused("run wide_network.toml", &["line 28", "too large a search: `T0`"]);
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
    assert!(
        shaking(
            &folder.trace("steering --set blend.response=0 --set blend.smoothing=0 --ticks 200")
        ) > 0.5
    );
    for set in [
        "flock.alignment=1",
        "flock.alignment=3",
        "flock.alignment=30",
        "behaviour=flock+leader",
        "behaviour=flock+flee",
    ] {
        let shaking = shaking(&folder.trace(&format!("steering --set {set}")));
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
        assert!(path[..180].iter().any(|v| v.position.distance(threat) > 300.0), "{sets}");
        assert!(path.iter().all(|v| v.position.distance(threat) > 40.0), "{sets}");
    }
}

#[test]
fn the_showcases_seeker_swings_past_and_round() {
    let path = path(
        vehicle([-100.0, 0.0], [0.0; 2]),
        "--preset showcase --set behaviour=seek --set target=[0,0]",
    );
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
        folder.write("s.toml", format!("scene = 'steering'\n{events}"));
        // A lone vehicle ends on the target.
        let end = folder
            .trace("s.toml --set count=1 --set behaviour=arrive --set target=[0,0]")
            .last()[0];
        assert!((end.position.length() - 200.0).abs() < 0.1, "{keys}: {end:?}");
    }
}

/// On each tick.
fn places(who: &str, arguments: &str) -> Vec<Vec2> {
    let rows = Folder::new().rows(&format!("{arguments} --ticks 2000 --set cross_score=0"));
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
