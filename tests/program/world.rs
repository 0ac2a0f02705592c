//! Obstacles and walls in the program: collisions, contacts, hiding, and what is refused.

use glam::Vec2;

use crate::support::Folder;
use crate::support::course::distance;
use crate::support::trace::vehicle;

#[test]
fn a_solid_wall_holds_under_every_behaviour_at_any_speed_and_a_hollow_one_does_not() {
    let folder = Folder::new();
    let sets = "--set count=60 --set start.centre=[-300,0] --set start.spread=200 --set walls=[[0,-900,0,900]] \
                --set target=[400,0] --set vehicle_radius=0 --ticks 90";
    let crossed = |more: &str| {
        let trace = folder.trace(&format!("steering {sets} {more}"));
        trace.since(0).concat().iter().any(|it| it.position.x >= 0.0)
    };
    for speed in [300, 30_000, 1_000_000] {
        let fast = format!("--set max_speed={speed} --set max_force={speed}");
        for behaviour in ["seek", "containment", "wander+flock", "leader --set personal_space=60"] {
            assert!(
                !crossed(&format!("{fast} --set behaviour={behaviour}")),
                "{behaviour} at {speed}"
            );
        }
        assert!(crossed(&format!("{fast} --set behaviour=seek --set world.solid=false")));
    }
}

#[test]
fn contacts_counts_the_bodies_that_touch_and_none_is_left_inside() {
    let folder = Folder::new();
    let start = [[0.0, 0.0], [0.0, 59.0], [0.0, 61.0], [205.0, 0.0], [300.0, 9.0]]
        .map(|at| vehicle(at, [0.0; 2]));
    let sets = "steering --set obstacles=[[0,0,50]] --set walls=[[200,-50,200,50],[300,0,300,0]] --set max_force=0";
    let trace = folder.trace_from(&start, &format!("{sets} --set behaviour=seek --ticks 1"));
    assert!((60.0..60.1).contains(&trace.last()[0].position.length()));
    assert_eq!(trace.last()[2], start[2]);
    assert_eq!(
        folder.json(&format!("{sets} --start start.csv --ticks 0"))["measures"]["contacts"],
        4
    );

    let random = "steering --set obstacles=[[0,0,500]] --ticks 0";
    assert_eq!(folder.json(random)["measures"]["contacts"], 0);
}

#[test]
fn hiders_end_out_of_sight_and_keep_still_and_with_no_cover_they_run() {
    let folder = Folder::new();
    let sets = "steering --set behaviour=hide --set count=60 --set target=[0,0] --set max_force=900 --ticks 600 --every 100";
    let trace = folder.trace(&format!(
        "{sets} --set obstacles=[[300,0,50],[-200,300,70]] --set walls=[[-100,-300,100,-300]]"
    ));
    for it in trace.last() {
        let sight = [Vec2::ZERO, it.position];
        let is_behind_wall =
            it.position.y < -300.0 && (it.position.x / it.position.y).abs() < 1.0 / 3.0;
        let is_hidden = distance(Vec2::new(300.0, 0.0), sight) < 50.0
            || distance(Vec2::new(-200.0, 300.0), sight) < 70.0;
        assert!((is_hidden || is_behind_wall) && it.velocity.length() < 0.1, "{it:?}");
    }
    assert!(folder.trace(sets).last().iter().all(|it| it.position.length() >= 300.0));
}

#[test]
fn an_idle_crowd_among_obstacles_keeps_still() {
    let sets = "steering --set obstacles=[[0,0,50],[130,0,50],[60,110,50]] --set start.spread=200 --ticks 600 --every 20";
    for more in [
        "avoid --set start.velocity=[0,0]",
        "arrive+avoid --set target=[65,-45]",
        "arrive+avoid --set target=[0,0]",
    ] {
        let trace =
            Folder::new().trace(&format!("{sets} --set max_force=900 --set behaviour={more}"));
        let fastest =
            trace.since(500).concat().iter().map(|it| it.velocity.length()).fold(0.0, f32::max);
        assert!(fastest < 0.5, "{more}: {fastest}");
    }
}

#[test]
fn with_no_path_its_followers_stop() {
    let speed =
        Folder::new().json("steering --set behaviour=path --ticks 70")["measures"]["mean_speed"]
            .clone();
    assert_eq!(speed, 0.0);
}

#[test]
fn every_example_has_one_checksum_on_any_number_of_threads_and_any_instruction_set() {
    let folder = Folder::new();
    let more = [
        ("avoid", "count=3000"),
        ("path", "count=3000"),
        ("hide", "count=3000"),
        ("view-angle", "count=3000"),
        ("budget", "count=3000"),
        ("circle", "count=3000"),
        ("corridor", "groups.westward.count=1000"),
        ("door", "count=1000"),
        ("maze", "count=1000"),
        ("formation", "count=1000"),
        ("hawks", "groups.hawks.count=600"),
    ];
    for (preset, set) in more {
        let run = |how| {
            folder.checksum(&format!("steering --preset {preset} --set {set} --ticks 20 {how}"))
        };
        assert_eq!(run("--threads 1"), run("--threads 5 --simd scalar"), "{preset}");
    }
}

#[test]
fn a_wrong_list_is_refused_with_its_item() {
    let folder = Folder::new();
    folder.assert_refused(
        "run steering --set obstacles=[[0,0,5],[1,2]]",
        &["[x, y, radius]", "item 2"],
    );
    folder.assert_refused(
        "run steering --set obstacles=[[0,0,-5]]",
        &["no radius below 0", "item 1"],
    );
    folder
        .assert_refused("run steering --set walls=[[0,0,nan,1]]", &["[x1, y1, x2, y2]", "item 1"]);
    folder.write(
        "long.toml",
        format!("scene='steering'\nparams.path.points=[{}]", "[0,0],".repeat(10_001)),
    );
    folder.assert_refused("run long.toml", &["up to 10000", "it has 10001"]);
}
