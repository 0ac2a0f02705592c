//! The runs in tests/released were saved by a release. Each must end on its checksum for good, so
//! add files there and never edit one.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use toml::{Table, Value};

use crate::support::{BEHAVIOURS, Folder};

/// Each file's name and text.
fn saved_runs() -> Vec<(String, String)> {
    let files = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released")).unwrap();
    let read = |file: fs::DirEntry| {
        (file.file_name().into_string().unwrap(), fs::read_to_string(file.path()).unwrap())
    };
    files.map(|file| read(file.unwrap())).collect()
}

#[test]
fn every_released_run_ends_on_its_tick_and_checksum() {
    let folder = Folder::new();
    let differs = |(name, text): &(String, String)| {
        folder.write(name, text);
        let (saved, report) = (text.parse::<Table>().unwrap(), folder.json(name));
        report["ticks"].as_i64() != saved["ticks"].as_integer()
            || report["checksum"].as_str() != saved["checksum"].as_str()
    };
    let differing = Vec::from_iter(saved_runs().into_iter().filter(differs).map(|(name, _)| name));
    assert!(differing.is_empty(), "{differing:?}");
}

#[test]
fn every_released_preset_and_every_behaviour_under_every_edge_rule_is_pinned_for_600_ticks() {
    let (mut presets, mut behaviours) = (BTreeSet::new(), BTreeSet::new());
    for (_, text) in saved_runs() {
        let run = Value::Table(text.parse().unwrap());
        let word = |path: &[&str]| {
            let value = path.iter().try_fold(&run, |table, key| table.get(key));
            value.and_then(Value::as_str).unwrap_or_default().to_owned()
        };
        if run["ticks"].as_integer() >= Some(600) {
            presets.insert(format!("{} {}", word(&["scene"]), word(&["preset"])));
            if run.get("events").is_none() {
                let edge = word(&["params", "world", "edge"]);
                behaviours.insert(format!("{} {edge}", word(&["params", "behaviour"])));
            }
        }
    }
    for preset in [
        "steering default",
        "steering original",
        "steering swarm",
        "steering showcase",
        "hunt default",
        "pacman default",
        "pacman showcase",
        "frogger default",
        "frogger rush-hour",
    ] {
        assert!(presets.contains(preset), "{preset}");
    }
    for behaviour in BEHAVIOURS {
        for edge in ["bounce", "wrap", "open"] {
            assert!(behaviours.contains(&format!("{behaviour} {edge}")), "{behaviour} {edge}");
        }
    }
}
