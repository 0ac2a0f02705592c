//! The files in tests/samples were saved by releases, and must open in every later one. Never edit one.

use toml::{Table, Value};

use crate::support::{Folder, files_in};

/// The runs that have motion in them which has been corrected since.
const CORRECTED: [&str; 4] =
    ["steering", "groups-and-edits", "short-default-every-key", "short-showcase-every-key"];
const RETIRED: [&str; 4] = ["banks", "target_even_speed", "flee.along_walls", "huddle."];

fn samples() -> Vec<(String, String)> {
    let files = ["format-1", "format-2"]
        .into_iter()
        .flat_map(|it| files_in(&format!("tests/samples/{it}")));
    files.map(|(path, text)| (path.file_stem().unwrap().to_str().unwrap().into(), text)).collect()
}

/// Each value with its whole key. Numbers are all floats.
fn flattened(key: &str, value: &Value) -> Vec<(String, Value)> {
    fn floats(value: &Value) -> Value {
        match value {
            Value::Integer(number) => Value::Float(*number as f64),
            Value::Array(items) => Value::Array(items.iter().map(floats).collect()),
            other => other.clone(),
        }
    }
    let Some(table) = value.as_table() else { return vec![(key.into(), floats(value))] };
    table.iter().flat_map(|(inner, value)| flattened(&format!("{key}.{inner}"), value)).collect()
}

#[test]
fn every_saved_run_ends_on_its_checksum_or_says_that_motion_has_been_corrected() {
    let (folder, mut runs) = (Folder::new(), 0);
    for (name, text) in samples() {
        let saved: Table = text.parse().unwrap();
        let Some(checksum) = saved.get("checksum") else { continue };
        folder.write("run.toml", &text);
        let (report, said) = (folder.json("run.toml"), folder.stderr("run run.toml"));
        assert_eq!(report["ticks"].as_i64(), saved["ticks"].as_integer(), "{name}");
        if CORRECTED.contains(&&name[..]) {
            assert!(
                said.contains("motion has been corrected") && !said.contains("warning"),
                "{name}: {said}"
            );
        } else {
            assert_eq!((report["checksum"].as_str(), &said[..]), (checksum.as_str(), ""), "{name}");
        }
        runs += 1;
    }
    assert!(runs >= 20, "{runs}");
}

#[test]
fn every_value_event_and_rule_is_still_there_once_a_sample_is_written_again() {
    let folder = Folder::new();
    for (name, text) in samples() {
        folder.write("old.toml", &text);
        let printed = folder.stdout("params old.toml");
        let [old, new] = [&text, &printed].map(|it| it.parse::<Table>().unwrap());
        assert_eq!(new["format"].as_integer(), Some(2));
        for key in ["scene", "preset", "seed", "ticks", "start", "rules"] {
            assert!(old.get(key).is_none_or(|it| Some(it) == new.get(key)), "{name}: {key}");
        }
        let settings = |file: &Table| {
            let params = file.get("params").into_iter().flat_map(|it| flattened("", it));
            let events = file.get("events").into_iter().flat_map(|it| it.as_array().unwrap());
            let events = events.flat_map(|event| flattened(&event["tick"].to_string(), event));
            Vec::from_iter(params.chain(events))
        };
        let kept = settings(&new);
        for (key, value) in settings(&old).into_iter().filter(|it| !kept.contains(it)) {
            let is_overridden =
                kept.iter().any(|it| it.0.starts_with(".groups.") && it.0.ends_with(&key));
            assert!(
                is_overridden || RETIRED.iter().any(|it| key.contains(it)),
                "{name}: {key} = {value}"
            );
        }
        folder.write("new.toml", &printed);
        let checksum = |file| folder.checksum(&format!("{file} --ticks 30"));
        assert_eq!(checksum("new.toml"), checksum("old.toml"), "{name}");
    }
}

#[test]
fn a_run_that_the_user_has_altered_is_not_said_to_be_corrected() {
    let folder = Folder::new();
    folder.write("run.toml", include_str!("../samples/format-1/every-entry.toml"));
    for change in ["--seed 8", "--set max_force=299"] {
        let said = folder.stderr(&format!("run run.toml {change}"));
        assert!(said.starts_with("warning") && said.contains("this run differs"), "{said}");
    }
}
