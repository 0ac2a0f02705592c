//! The `default` preset, and the faults that steering code is prone to.

use glam::Vec2;

use crate::support::trace::{
    Vehicle, assert_line, mean_speed, nearest_neighbour, polarisation, vehicle,
};
use crate::support::{BEHAVIOURS, Folder, mean};

const REST: [f32; 2] = [0.0, 0.0];

#[test]
fn vehicles_on_the_target_and_on_each_other_stay_finite() {
    let on_target = vehicle([40.0, -25.0], REST);
    for preset in ["default", "original"] {
        for behaviour in BEHAVIOURS.into_iter().chain([BEHAVIOURS.join("+").as_str()]) {
            for count in [1, 2] {
                let arguments = format!(
                    "steering --preset {preset} --set behaviour={behaviour} --set target=[40,-25] --ticks 120"
                );
                // Reading a trace checks every number in it.
                let trace = Folder::new().trace_from(&vec![on_target; count], &arguments);
                assert_eq!(trace.at(120).len(), count);
            }
        }
    }
}

#[test]
fn two_at_rest_on_one_point_part_under_flock() {
    for offset in [0.0, 0.005] {
        let start = [vehicle([0.0, 0.0], REST), vehicle([offset, 0.0], REST)];
        let trace = Folder::new().trace_from(&start, "steering --ticks 180");
        assert!(nearest_neighbour(trace.at(60)) > 5.0 && nearest_neighbour(trace.at(180)) > 30.0);
    }
}

#[test]
fn arrive_stops_on_the_target_without_passing_it_or_turning_round() {
    for (target, toward) in
        [(Vec2::ZERO, Vec2::X), (Vec2::new(650.0, -333.3), Vec2::new(0.6, -0.8))]
    {
        for speed in [0.0, 300.0] {
            let start = Vehicle { position: target - toward * 600.0, velocity: toward * speed };
            let arguments = format!(
                "steering --set behaviour=arrive --set target=[{},{}] --ticks 900",
                target.x, target.y
            );
            let path = Folder::new().trace_from(&[start], &arguments).path(0);
            for state in &path {
                assert!((state.position - target).dot(toward) <= 1.0);
                // The heading follows the velocity while there is one.
                assert!(
                    state.velocity == Vec2::ZERO || state.velocity.normalize().dot(toward) > 0.99,
                    "{state:?}"
                );
            }
            for state in &path[600..] {
                assert!(
                    state.position.distance(target) < 1.0 && state.velocity == Vec2::ZERO,
                    "{state:?}"
                );
            }
        }
    }
}

#[test]
fn seek_overshoots_and_comes_back() {
    let arguments = "steering --set behaviour=seek --set target=[0,0] --ticks 400";
    let path = Folder::new().trace_from(&[vehicle([-600.0, 0.0], REST)], arguments).path(0);
    let past = path.iter().position(|state| state.position.x > 100.0).unwrap();
    assert!(path[past..].iter().any(|state| state.position.x < 0.0));
}

#[test]
fn neighbours_see_each_other_across_the_seam() {
    let folder = Folder::new();
    let wrapped = "steering --set world.edge=wrap --set world.size=1000";
    let across = folder.trace_from(
        &[vehicle([495.0, 0.0], REST), vehicle([-495.0, 0.0], REST)],
        &format!("{wrapped} --ticks 1"),
    );
    let report = folder.json(&format!("{wrapped} --start start.csv --ticks 0"));
    assert_eq!(report["measures"]["nearest_neighbour"], 10.0);

    let middle = folder.trace_from(
        &[vehicle([-5.0, 0.0], REST), vehicle([5.0, 0.0], REST)],
        &format!("{wrapped} --ticks 1"),
    );
    assert!(across.at(1)[0].velocity.x < 0.0);
    for id in 0..2 {
        assert_eq!(across.at(1)[id].velocity, middle.at(1)[id].velocity);
    }
}

#[test]
fn a_mirror_image_stays_one_whichever_comes_first() {
    let flip = Vec2::new(-1.0, 1.0);
    let mirror = |v: Vehicle| Vehicle { position: v.position * flip, velocity: v.velocity * flip };
    let right = vehicle([31.0, -200.0], [-40.0, 170.0]);
    // Wander, leader following and arrival spots tell vehicles apart by their ids.
    for behaviour in ["seek", "arrive", "containment", "flock", "flee", "flock+seek+flee"] {
        for edge in ["bounce", "wrap"] {
            let arguments = format!(
                "steering --set behaviour={behaviour} --set world.edge={edge} --set target=[0,50] --set arrive.spacing=0 --ticks 900"
            );
            let [one, other] = [[right, mirror(right)], [mirror(right), right]]
                .map(|start| Folder::new().trace_from(&start, &arguments));
            for (one, other) in one.since(0).into_iter().zip(other.since(0)) {
                assert_eq!(one[0], mirror(one[1]), "{behaviour} {edge}");
                assert_eq!(one[0], other[1], "{behaviour} {edge}");
            }
        }
    }
}

#[test]
fn wanderers_curve_but_drift_to_no_side() {
    let arguments = "steering --set behaviour=wander --set world.edge=wrap --set count=1000 --ticks 3600 --every 30";
    let trace = Folder::new().trace(arguments);
    assert!(polarisation(&trace.since(0).concat()) < 0.05);

    let turns = |id| {
        trace
            .path(id)
            .windows(2)
            .map(|pair| pair[0].velocity.angle_to(pair[1].velocity))
            .collect::<Vec<_>>()
    };
    let turns: Vec<f32> = (0..1000).flat_map(turns).collect();
    let (signed, absolute) =
        (mean(turns.iter().copied()), mean(turns.iter().map(|turn| turn.abs())));
    assert!(absolute > 0.2 && signed.abs() < 0.02 * absolute, "{signed} {absolute}");
}

#[test]
fn wanderers_that_all_start_one_way_forget_it() {
    let arguments = "steering --set behaviour=wander --set world.edge=wrap --set count=1000 --set start.velocity=[300,0]";
    let trace = Folder::new().trace(&format!("{arguments} --ticks 4800 --every 60"));
    assert!(polarisation(&trace.since(1200).concat()) < 0.05);
}

#[test]
fn followers_form_a_line() {
    let folder = Folder::new();
    let laps = ["d", "w", "a", "s"].iter().cycle().zip((0..3600).step_by(180));
    let driven: String =
        laps.map(|(keys, tick)| format!("[[events]]\ntick = {tick}\nkeys = '{keys}'\n")).collect();
    folder.write(
        "driven.toml",
        format!("scene = 'steering'\nparams.target = [-300, -300]\n{driven}"),
    );
    for what in ["steering", "steering --set target=[300,-200]", "driven.toml"] {
        for (count, gap) in [(20, 32.0), (240, 32.0), (240, 15.0), (20, 70.0)] {
            let case =
                format!("{what} --set behaviour=leader --set count={count} --set leader.gap={gap}");
            for vehicles in folder.trace(&format!("{case} --ticks 3600 --every 200")).since(800) {
                assert_line(vehicles, gap, &case);
            }
        }
    }
}

#[test]
fn no_vehicle_leaves_the_world_and_one_outside_is_brought_in() {
    let start = [
        vehicle([5000.0, 0.0], [300.0, 0.0]),
        vehicle([790.0, -790.0], [9000.0, -9000.0]),
        vehicle([-1e7, 1e7], REST),
    ];
    for behaviour in BEHAVIOURS {
        let trace = Folder::new().trace_from(
            &start,
            &format!("steering --set behaviour={behaviour} --set target=[700,-700]"),
        );
        assert!(
            trace.since(0).concat().iter().all(|v| v.position.abs().max_element() <= 800.0),
            "{behaviour}"
        );
    }
}

#[test]
fn wanderers_and_flocks_turn_before_the_walls() {
    for behaviour in ["wander", "flock"] {
        let trace = Folder::new()
            .trace(&format!("steering --set behaviour={behaviour} --ticks 1800 --every 2"));
        assert!(
            trace.since(180).concat().iter().all(|v| v.position.abs().max_element() < 795.0),
            "{behaviour}"
        );
    }
}

#[test]
fn mixed_steers_add_with_their_weights() {
    let start = [vehicle([100.0, 0.0], [0.0, 50.0]), vehicle([130.0, 30.0], [60.0, 0.0])];
    let change = |behaviour: &str| {
        let arguments = "steering --set target=[0,0] --set flock.weight=0.5 --set flee.weight=3 \
                         --set blend.smoothing=0 --set blend.response=0 --ticks 1";
        let trace =
            Folder::new().trace_from(&start, &format!("{arguments} --set behaviour={behaviour}"));
        trace.at(1)[0].velocity - start[0].velocity
    };
    let (flock, flee) = (change("flock"), change("flee"));
    assert!(flock.length() > 1.0 && flee.length() > 1.0);
    assert!(change("flock+flee").abs_diff_eq(flock * 0.5 + flee * 3.0, 1e-4));
}

#[test]
fn the_reported_measures_are_those_of_the_trace() {
    let folder = Folder::new();
    let (report, trace) =
        (folder.json("steering --ticks 50"), folder.trace("steering --ticks 50 --every 50"));
    let last = trace.last();
    for (name, expected) in [
        ("mean_speed", mean_speed(last)),
        ("polarisation", polarisation(last)),
        ("nearest_neighbour", nearest_neighbour(last)),
        ("sampled", 0.0),
    ] {
        assert!(
            (report["measures"][name].as_f64().unwrap() as f32 - expected).abs() < 1e-3,
            "{name}"
        );
    }
    let crowd = folder.json("steering --set count=8000 --set start.spread=10 --ticks 1");
    assert_eq!(crowd["measures"]["sampled"], 1.0);
}

#[test]
fn the_swarm_gives_each_vehicle_twenty_neighbours() {
    let trace = Folder::new().trace("steering --preset swarm --ticks 0");
    let all = trace.at(0);
    assert_eq!(all.len(), 100_000);
    assert!((mean_speed(all) - 300.0).abs() < 0.01 && polarisation(all) < 0.02);
    let neighbours = |me: &Vehicle| {
        all.iter().filter(|other| other.position.distance(me.position) < 50.0).count() as f32 - 1.0
    };
    assert!((mean(all[..1000].iter().map(neighbours)) - 20.0).abs() < 0.6);
}
