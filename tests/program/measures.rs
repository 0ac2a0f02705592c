//! The measures over time, of runs and of tracks, and their plots.

use std::f32::consts::TAU;

use glam::Vec2;

use crate::support::Folder;
use crate::support::trace::{Vehicle, start_file};

const NAMES: &str =
    "mean_speed,polarisation,nearest_neighbour,sampled,contacts,overlaps,milling,clusters";

#[test]
fn measuring_a_trace_gives_the_runs_own_figures() {
    let folder = Folder::new();
    for preset in ["default", "vicsek", "hawks", "door"] {
        let report = folder.json(&format!(
            "--preset {preset} --ticks 60 --every 20 --trace t.csv --measures m.csv"
        ));
        let (own, measured) =
            (folder.table("m.csv"), folder.measured(&format!("t.csv --preset {preset}")));
        assert_eq!(
            (&own.header[..], &measured.header[..]),
            (&*format!("tick,{NAMES},arrived,catches"), &*format!("tick,count,{NAMES}"))
        );
        assert_eq!([&own, &measured].map(|it| it.column::<u64>("tick")), [[0, 20, 40, 60]; 2]);
        for name in NAMES.split(',') {
            let (own, measured) = (own.column::<f64>(name), measured.column::<f64>(name));
            assert_eq!(report["measures"][name].as_f64(), Some(own[3]));
            // The run adds its vehicles up in another order.
            assert!(own.iter().zip(measured).all(|(a, b)| (a - b).abs() < 1e-9), "{preset} {name}");
        }
    }
    folder.stdout("run hunt --ticks 3 --measures m.csv");
    assert!(folder.read("m.csv").starts_with("tick,steps,prey\n0,0,"));
}

#[test]
fn a_ring_mills_wherever_it_is_and_is_one_cluster_if_its_gaps_are_within_the_radius() {
    let folder = Folder::new();
    let measure = |centre: f32, travel: &dyn Fn(Vec2) -> Vec2, options: &str| {
        let ring = (0..12).map(|place| Vec2::from_angle(place as f32 * TAU / 12.0));
        let ring =
            ring.map(|out| Vehicle { position: centre + out * 100.0, velocity: travel(out) });
        folder.write("t.csv", start_file(&Vec::from_iter(ring)));
        let row = &folder.measured(&format!("t.csv {options}")).rows[0];
        ((row.number::<f32>("milling") * 1000.0).round(), row.number::<u32>("clusters"))
    };
    // The gaps are 51.8.
    assert_eq!(measure(0.0, &|out| out.perp() * 5.0, "--set flock.radius=52"), (1000.0, 1));
    assert_eq!(measure(300.0, &|out| -out.perp(), "--set flock.radius=51"), (1000.0, 12));
    assert_eq!(measure(800.0, &|out| out.perp(), "--set world.edge=wrap"), (1000.0, 1));
    assert_eq!(measure(0.0, &|out| out + out.perp(), ""), (707.0, 1));
    assert_eq!(measure(0.0, &|_| Vec2::X, ""), (0.0, 1));
}

#[test]
fn map_coordinates_keep_their_centimetres() {
    let folder = Folder::new();
    folder.write(
        "t",
        "t,id,x,y\n0,1,500000.01,5400000.01\n0,2,500000.04,5400000.05\n1,1,500000.01,5400000.03",
    );
    let row = &folder.measured("t").rows[0];
    assert!((row.number::<f64>("nearest_neighbour") - 0.05).abs() < 1e-6);
    assert!((row.number::<f64>("mean_speed") - 0.02).abs() < 1e-6);
}

#[test]
fn a_fault_late_in_a_file_leaves_no_rows_and_no_older_file_changed() {
    let folder = Folder::new();
    folder.write("t", "t,id,x,y\n0,1,5,5\n1,1,6,5\n2,1,7,5\n2,1,8,5");
    folder.write("m.csv", "kept");
    folder.assert_refused("measure t", &["line 5", "twice"]);
    folder.assert_refused("measure t --out m.csv --plot m.svg", &["line 5"]);
    folder.assert_refused("measure t --out t", &["--out", "already reads"]);
    assert!(folder.read("m.csv") == "kept" && !folder.path("m.svg").exists());
}

#[test]
fn a_plot_has_a_line_for_each_file_and_their_names_stay_text() {
    let folder = Folder::new();
    folder.stdout("run --set count=5 --ticks 9 --trace <b>&\u{1}.csv");
    folder.stdout("run --set count=9 --ticks 2000 --trace long.csv");
    folder.stdout("measure <b>&\u{1}.csv --beside long.csv --plot m.svg --plot-only Milling");
    let svg = folder.read("m.svg");
    assert!(svg.contains("&lt;b&gt;&amp; .csv") && !svg.contains("polarisation"), "{svg}");
    // The long one's frames are pooled in fours.
    assert_eq!(curve_lengths(&svg), [10, 501]);
    folder.assert_refused("measure long.csv --plot m.png", &["--plot", ".svg"]);
    folder.assert_refused("measure long.csv --plot m.svg --plot-only miling", &["`milling`"]);
}

/// How many points each curve has.
fn curve_lengths(svg: &str) -> Vec<usize> {
    let curves =
        svg.lines().filter(|it| it.starts_with("<polyline") && it.contains("stroke-width=\"2\""));
    curves.map(|line| line.matches(',').count()).collect()
}

#[test]
fn trials_average_over_ticks_and_report_the_median() {
    let folder = Folder::new();
    let setup = "--set count=20 --ticks 30";
    let summary = folder.stdout(&format!("trials {setup} --runs 7 --average-from 21 --out t.csv"));
    let mut means = folder.table("t.csv").column::<f64>("mean_speed");
    folder.stdout(&format!("run {setup} --seed 2 --measures m.csv"));
    let ticks = &folder.table("m.csv").column::<f64>("mean_speed")[21..];
    assert!((means[2] - ticks.iter().sum::<f64>() / 10.0).abs() < 1e-9);

    means.sort_by(f64::total_cmp);
    let row = summary.lines().find(|line| line.contains("mean_speed")).unwrap();
    let numbers =
        Vec::from_iter(row.split([' ', ',', '[', ']']).filter_map(|it| it.parse::<f64>().ok()));
    assert!(
        numbers[3..].iter().zip([3, 0, 6]).all(|(shown, rank)| (shown - means[rank]).abs() <= 0.05)
            && numbers.len() == 6,
        "{row}"
    );
    folder.assert_refused("trials --ticks 5 --average-from 6", &["--average-from", "--ticks"]);
}

#[test]
fn trials_draw_a_curve_for_one_key_and_a_heat_map_for_two() {
    let folder = Folder::new();
    let trials = "trials --runs 2 --ticks 2 --plot p.svg --plot-only mean_speed --vary count=1:4:1";
    folder.stdout(trials);
    assert_eq!(curve_lengths(&folder.read("p.svg")), [4]);

    folder.stdout(&format!("{trials} --vary max_speed=1,900 --set min_speed=900"));
    let svg = folder.read("p.svg");
    // The backdrop comes first. The cells go up each column, from the darkest to the brightest.
    let fills = svg
        .lines()
        .filter(|it| it.starts_with("<rect"))
        .filter_map(|it| it.split("fill=\"#").nth(1));
    let is_bright = Vec::from_iter(fills.skip(1).take(8).map(|fill| fill.starts_with('F')));
    assert_eq!(is_bright, [false, true].repeat(4));
    folder.assert_refused("trials --plot p.svg", &["--plot", "--vary"]);
    folder.assert_refused("trials --vary count=1:9", &["FROM:TO:STEP"]);
}
