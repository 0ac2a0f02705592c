//! The `original` preset against recordings of the C++ program. assets/reference/README.md says
//! how they were made, and where these tolerances come from.

use crate::support::trace::{Trace, Vehicle, mean_speed, nearest_neighbour, polarisation};
use crate::support::{Folder, mean, reference};

const ORIGINAL: &str = "steering --preset original --set target=[120,-80]";
const RECORDINGS: [&str; 7] =
    ["seek", "arrive", "containment", "flock", "flock-240", "leader", "leader-240"];
const STEP_TOLERANCE: f32 = 0.01;
const RUN_TOLERANCE: f32 = 0.05;

fn recording(name: &str) -> Trace {
    Trace::read(&reference(&format!("steering/{name}.csv")))
}

/// The furthest that any of our vehicles is from its recorded place, `ticks` after `from`.
fn error(name: &str, from: &[Vehicle], to: &[Vehicle], ticks: u64, extra: &str) -> f32 {
    let behaviour = name.trim_end_matches("-240");
    let arguments =
        format!("{ORIGINAL} --set behaviour={behaviour} --ticks {ticks} --every {ticks} {extra}");
    let ours = Folder::new().trace_from(from, &arguments);
    assert_eq!(ours.at(ticks).len(), to.len());
    ours.at(ticks).iter().zip(to).map(|(a, b)| a.position.distance(b.position)).fold(0.0, f32::max)
}

#[test]
fn each_recorded_tick_leads_to_the_next() {
    for name in RECORDINGS {
        let recording = recording(name);
        let steps = recording
            .since(0)
            .windows(2)
            .map(|pair| error(name, pair[0], pair[1], 10, ""))
            .reduce(f32::max);
        let worst = steps.unwrap();
        println!("{name}: {worst:.5} over ten ticks");
        assert!(worst <= STEP_TOLERANCE, "{name}: {worst}");
    }
}

#[test]
fn the_first_second_matches_without_a_restart() {
    for name in RECORDINGS {
        let recording = recording(name);
        let errors = (10..=60)
            .step_by(10)
            .map(|tick| error(name, recording.at(0), recording.at(tick), tick, ""));
        let worst = errors.fold(0.0, f32::max);
        println!("{name}: {worst:.5} over sixty ticks");
        assert!(worst <= RUN_TOLERANCE, "{name}: {worst}");
    }
}

#[test]
fn the_comparison_catches_a_force_that_is_one_percent_off() {
    let recording = recording("flock");
    assert!(
        error("flock", recording.at(0), recording.at(10), 10, "--set max_force=303")
            > STEP_TOLERANCE
    );
}

#[test]
fn long_runs_have_the_originals_averages() {
    let measures: [fn(&[Vehicle]) -> f32; 3] = [mean_speed, polarisation, nearest_neighbour];
    // The mean and the standard deviation of each of those measures.
    let recorded = [
        ("wander", [(285.9, 0.3), (0.086, 0.016), (70.7, 0.9)]),
        ("flock", [(216.0, 5.0), (0.962, 0.012), (55.8, 2.6)]),
        ("leader", [(14.6, 1.1), (0.076, 0.015), (17.0, 0.9)]),
    ];
    for (behaviour, row) in recorded {
        let run = |seed| {
            Folder::new().trace(&format!(
                "{ORIGINAL} --set behaviour={behaviour} --seed {seed} --ticks 1800 --every 10"
            ))
        };
        let runs: Vec<Trace> = (0..5).map(run).collect();
        for (measure, (expected, deviation)) in measures.into_iter().zip(row) {
            let ours = mean(runs.iter().flat_map(|run| run.since(600)).map(measure));
            println!("{behaviour}: {ours:.3} against {expected} ± {deviation}");
            assert!(
                (ours - expected).abs() <= 3.0 * deviation,
                "{behaviour}: {ours} against {expected}"
            );
        }
    }
}
