//! A run is a function of its scenario alone.

use crate::support::{BEHAVIOURS, Folder};

/// Large enough for many jobs and bands. The heap at the start is dense enough to be sampled.
const CASES: [&str; 4] = [
    "steering --preset swarm --set count=12000 --ticks 25",
    "steering --preset swarm --set count=6000 --set start.spread=20 --ticks 8",
    "steering --preset original --set count=2500 --set behaviour=flock+leader+wander --ticks 15",
    "tour.toml --set count=3000",
];

/// With a scenario that goes through every behaviour, holding keys.
fn folder() -> Folder {
    let event = |(behaviour, tick)| {
        format!("[[events]]\ntick = {tick}\nkeys = 'wd'\nset.behaviour = '{behaviour}'\n")
    };
    let events: String = BEHAVIOURS.iter().zip((0..).step_by(10)).map(event).collect();
    let folder = Folder::new();
    folder.write("tour.toml", format!("scene = 'steering'\nticks = 70\n{events}"));
    folder
}

#[test]
fn threads_and_simd_never_change_a_result() {
    let folder = folder();
    for case in CASES {
        let result = |machine: &str| {
            let report = folder.json(&format!("{case} --seed 3 {machine}"));
            (report["checksum"].clone(), report["measures"].clone())
        };
        let expected = result("--threads 1");
        for machine in
            ["--threads 2", "--threads 7", "--threads 1 --simd scalar", "--threads 7 --simd scalar"]
        {
            assert_eq!(result(machine), expected, "{case} {machine}");
        }
    }
}

#[test]
fn the_checksum_tells_seeds_and_ticks_apart_but_not_tracing() {
    let folder = folder();
    let base = folder.checksum("tour.toml");
    assert_eq!(base, folder.checksum("tour.toml --seed 0 --trace trace.csv"));
    assert_ne!(base, folder.checksum("tour.toml --seed 1"));
    assert_ne!(base, folder.checksum("tour.toml --ticks 69"));
}

#[test]
#[ignore = "needs OpenGL"]
fn drawing_never_changes_a_result() {
    let folder = folder();
    for case in CASES {
        assert_eq!(folder.checksum(case), folder.checksum(&format!("{case} --png picture.png")));
    }
}

#[test]
fn a_trace_reads_back_exactly() {
    let folder = folder();
    let checksum = folder.checksum("steering --ticks 77 --every 77 --trace whole.csv");
    let whole = folder.read("whole.csv");
    let last_tick = whole.lines().filter(|line| !line.starts_with("0,"));
    folder.write("last.csv", last_tick.collect::<Vec<_>>().join("\n"));
    assert_eq!(folder.checksum("steering --start last.csv --ticks 0"), checksum);
}
