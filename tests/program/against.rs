//! `steerlab compare --against`: a user's trace against our rules.

use std::fmt::Write;
use std::fs;

use glam::DVec2;

use crate::support::{BEHAVIOURS, Folder, reference};

const SEEK: &str = "steering --against t.csv --preset original --set target=[120,-80]";

/// A student's seek, in doubles and with ids from 1. `spoil` may change a row as it is written.
fn seek(force: f64, every: u64, spoil: impl Fn(u64, usize, &mut [DVec2; 2])) -> String {
    let mut vehicles = [(-300.0, 200.0), (350.0, 310.0), (10.0, -340.0)]
        .map(|position| [DVec2::from(position), DVec2::new(0.0, 10.0)]);
    let mut file = "tick,id,x,y,vx,vy\n".to_owned();
    for tick in 0..=60 {
        for (id, vehicle) in (1..).zip(&mut vehicles) {
            if tick % every == 0 {
                let mut row = *vehicle;
                spoil(tick, id, &mut row);
                let [[x, y], [vx, vy]] = row.map(|pair| pair.to_array());
                writeln!(file, "{tick},{id},{x:.5},{y:.5},{vx:.5},{vy:.5}").unwrap();
            }
            let [position, velocity] = vehicle;
            let desired = (DVec2::new(120.0, -80.0) - *position).normalize() * 300.0;
            *velocity += (desired - *velocity).clamp_length_max(force / 60.0);
            *position += *velocity / 60.0;
        }
    }
    file
}

fn holding(trace: impl AsRef<[u8]>) -> Folder {
    let folder = Folder::new();
    folder.write("t.csv", trace);
    folder
}

#[test]
fn another_program_matches_with_our_rules_and_not_with_another_force() {
    for every in [1, 10, 60] {
        assert!(holding(seek(300.0, every, |_, _, _| ())).compare(SEEK).matches());
        let folder = holding(seek(310.0, every, |_, _, _| ()));
        let stronger = folder.compare(SEEK);
        assert!(!stronger.named(&format!("tick {every}, vehicle 1: velocity"))[0].matches);
        assert!(folder.compare(&format!("{SEEK} --set max_force=310")).matches());
    }
}

#[test]
fn the_first_row_beyond_the_tolerance_is_named_with_both_values() {
    let folder = holding(seek(300.0, 10, |tick, id, [position, _]| match (tick, id) {
        (30, 2) => position.x += 0.5,
        (30, 3) | (50, 1) => position.y += 1.5,
        _ => {}
    }));
    let spoilt = folder.compare(SEEK);
    let row = spoilt.named("tick 30, vehicle 2: position")[0];
    let x = |pair: &str| pair.split(',').next().unwrap().parse::<f64>().unwrap();
    assert!((x(&row.theirs) - x(&row.ours) - 0.5).abs() < 0.001 && !row.matches, "{row:?}");
    // The step out of a spoilt row is off too, and then the trace is followed again.
    assert!(spoilt.text.contains("6 of 18"), "{}", spoilt.text);

    let lenient = |tolerance: f64| folder.compare(&format!("{SEEK} --tolerance {tolerance}"));
    assert_eq!(lenient(1.0).named("tick 30, vehicle 3: position")[0].difference, 1.5);
    assert!(lenient(2.0).matches());
}

#[test]
fn the_last_row_is_checked_too_and_its_velocity() {
    let folder = holding(seek(300.0, 10, |tick, id, [_, velocity]| {
        velocity.x += f64::from((tick, id) == (60, 3));
    }));
    assert!(!folder.compare(SEEK).named("tick 60, vehicle 3: velocity")[0].matches);
}

#[test]
fn a_recording_of_the_original_matches_only_its_own_preset() {
    let folder = holding(fs::read(reference("steering/flock.csv")).unwrap());
    let flock = |preset| folder.compare(&format!("--against t.csv --set behaviour=flock {preset}"));
    assert!(flock("--preset original").matches() && !flock("").matches());
}

#[test]
fn our_own_traces_match_to_the_bit_even_with_their_start_cut_off() {
    let folder = Folder::new();
    for preset in ["default", "original", "swarm"] {
        for behaviour in BEHAVIOURS {
            let rules = format!("steering --preset {preset} --set behaviour={behaviour} --seed 4");
            folder
                .stdout(&format!("run {rules} --set count=60 --ticks 210 --every 7 --trace t.csv"));
            let whole = folder.read("t.csv");
            let lines = whole.lines().enumerate().filter(|&(line, _)| line == 0 || line > 600);
            folder.write("cut.csv", String::from_iter(lines.map(|(_, line)| format!("{line}\n"))));
            for file in ["t.csv", "cut.csv"] {
                let checked = folder.compare(&format!("{rules} --against {file} --tolerance 0"));
                assert!(checked.matches(), "{}", checked.text);
            }
        }
    }
}

#[test]
fn a_scenario_file_supplies_the_events_and_a_difference_comes_with_its_likely_cause() {
    let folder = Folder::new();
    let events = "[[events]]\ntick = 5\nkeys = 'wd'\n[[events]]\ntick = 25\nset.behaviour = 'flee'";
    folder.write("s.toml", format!("scene = 'steering'\nparams.behaviour = 'seek'\n{events}"));
    folder.stdout("run s.toml --ticks 40 --trace t.csv");
    assert!(folder.compare("s.toml --against t.csv").matches());
    let without =
        |behaviour| folder.compare(&format!("--against t.csv --set behaviour={behaviour}"));
    assert!(without("seek").text.contains("--set target="));
    assert!(without("wander").text.contains("Wander is random"));
}

#[test]
fn a_vehicle_just_across_a_seam_is_not_a_world_away() {
    let folder = holding("tick,x,y,vx,vy\n0,45,0,300,0\n1,50.001,0,300,0\n2,-44.999,0,300,0");
    let rules = "--set world.size=100 --set world.edge=wrap --set max_force=0";
    assert!(folder.compare(&format!("--against t.csv {rules}")).matches());
}

#[test]
fn a_spreadsheets_copy_in_any_order_gives_the_same_report() {
    let clean = seek(310.0, 10, |_, _, _| ());
    let (header, rows) = clean.split_once('\n').unwrap();
    let line = |line: &str| Vec::from_iter(line.rsplit(',')).join(";").replace('.', ",") + "\r\n";
    let rows = String::from_iter(rows.lines().rev().map(line));
    let saved = format!("\u{feff}My run\r\n{}{rows}", line(&header.to_uppercase()));
    assert_eq!(holding(saved).compare(SEEK).text, holding(clean).compare(SEEK).text);
}
