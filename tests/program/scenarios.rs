//! Scenario files, events, `--set` and `steerlab params`.

use glam::Vec2;

use crate::support::Folder;
use crate::support::trace::vehicle;

const FORMAT_1: &str = include_str!("../samples/format-1/every-entry.toml");

fn folder_with(scenario: &str) -> Folder {
    let folder = Folder::new();
    folder.write("s.toml", scenario);
    folder
}

#[test]
fn the_report_has_the_documented_fields() {
    let report = Folder::new().json("steering");
    let keys = |value: &serde_json::Value| {
        value.as_object().unwrap().keys().cloned().collect::<Vec<_>>().join(" ")
    };
    assert_eq!(
        keys(&report),
        "scene seed ticks outcome checksum step_seconds measures device gpu_ticks"
    );
    assert_eq!(
        keys(&report["measures"]),
        "mean_speed polarisation nearest_neighbour sampled contacts overlaps milling clusters arrived catches"
    );
    assert_eq!(
        (&report["scene"], &report["seed"], &report["ticks"]),
        (&"steering".into(), &0.into(), &600.into())
    );
    assert!(report["outcome"].is_null() && report["step_seconds"].as_f64().unwrap() > 0.0);
}

#[test]
fn later_sources_win() {
    let folder =
        folder_with("scene = 'steering'\npreset = 'swarm'\n[params]\ncount = 7\nmax_speed = 50");
    let printed = folder.stdout("params s.toml --set count=8 --set count=9");
    for line in ["max_force = 300.0", "flock.radius = 50.0", "max_speed = 50.0", "count = 9"] {
        assert!(printed.lines().any(|printed| printed == line), "{line}");
    }
    let printed = folder.stdout("params s.toml --preset original");
    assert!(printed.contains("\nflock.radius = inf\n") && printed.contains("\ncount = 7\n"));
}

#[test]
fn what_params_prints_runs_the_same_and_prints_the_same() {
    let folder = folder_with(FORMAT_1);
    for what in [
        "steering",
        "steering --preset original --seed 4",
        "steering --preset swarm --set count=900",
        "s.toml",
    ] {
        let printed = folder.stdout(&format!("params {what}"));
        folder.write("printed.toml", &printed);
        assert_eq!(folder.stdout("params printed.toml"), printed);
        // Every parameter is spelt out, so the preset underneath no longer matters.
        assert_eq!(
            folder.checksum("printed.toml --preset original --ticks 350"),
            folder.checksum(&format!("{what} --ticks 350"))
        );
    }
}

#[test]
fn what_params_prints_for_a_game_plays_the_same() {
    let folder = Folder::new();
    for what in [
        "hunt --set prey=3 --seed 2",
        "pacman --set autopilot=on --set cross=[90,400]",
        "frogger --preset rush-hour --set frog.leaps=off --seed 4",
    ] {
        folder.write("printed.toml", folder.stdout(&format!("params {what}")));
        assert_eq!(folder.checksum("printed.toml"), folder.checksum(what));
    }
}

#[test]
fn an_event_takes_effect_in_the_step_from_its_tick() {
    let folder = folder_with("scene = 'steering'\n[[events]]\ntick = 5\nset.behaviour = 'seek'");
    assert_eq!(folder.checksum("s.toml --ticks 5"), folder.checksum("steering --ticks 5"));
    assert_ne!(folder.checksum("s.toml --ticks 6"), folder.checksum("steering --ticks 6"));
}

#[test]
fn held_keys_move_the_target_at_200_until_a_wall() {
    for (release, expected) in [(60, Vec2::ONE.normalize() * 200.0), (600, Vec2::new(800.0, 800.0))]
    {
        // The events are out of order, and the target starts on tour, which the keys end.
        let events =
            format!("events = [{{ tick = {release}, keys = '' }}, {{ tick = 0, keys = 'wd' }}]");
        let folder = folder_with(&format!(
            "scene = 'steering'\nticks = 1200\nparams.behaviour = 'arrive'\n{events}"
        ));
        let follower = folder.trace_from(&[vehicle([0.0; 2], [0.0; 2])], "s.toml").last()[0];
        assert!(follower.position.distance(expected) < 0.02, "{follower:?}");
    }
}

#[test]
fn an_event_on_the_count_sets_the_scene_up_afresh() {
    let trace = folder_with("scene = 'steering'\n[[events]]\ntick = 2\nset.count = 3")
        .trace("s.toml --ticks 4");
    assert_eq!(trace.0.values().map(Vec::len).collect::<Vec<_>>(), [240, 240, 240, 3, 3]);
}

#[test]
fn a_file_may_be_saved_in_any_usual_way() {
    let folder = folder_with(FORMAT_1);
    let expected = folder.checksum("s.toml");
    let utf16: Vec<u8> =
        format!("\u{feff}{FORMAT_1}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let variants = [
        format!("\u{feff}{}", FORMAT_1.replace('\n', "\r\n")).into_bytes(),
        utf16,
        FORMAT_1.replace(' ', "\u{a0}").into_bytes(),
        [b"# caf\xe9\n", FORMAT_1.as_bytes()].concat(),
        FORMAT_1.replace("behaviour", "Behavior").replace("seed = 7", "Seed = '7'").into_bytes(),
        FORMAT_1.replace("flock.radius = 80", "[params.flock]\nradius = '80'").into_bytes(),
    ];
    for variant in variants {
        folder.write("s.toml", variant);
        assert_eq!(folder.checksum("s.toml"), expected);
    }
}

#[test]
fn a_name_may_be_spelt_in_any_usual_way() {
    let params = |text: &str| folder_with(text).stdout("params s.toml");
    assert_eq!(
        params(
            "Scene = ' Steering'\n[Params]\nBehavior = 'Leader Following'\n'Max Speed' = 9\nminSpeed = -0.0"
        ),
        params("scene = 'steering'\n[params]\nbehaviour = 'leader'\nmax_speed = 9"),
    );
}

#[test]
fn an_empty_or_lonely_world_runs() {
    for preset in ["default", "original", "swarm"] {
        for count in [0, 1] {
            let all = crate::support::BEHAVIOURS.join("+");
            let report = Folder::new().json(&format!(
                "steering --preset {preset} --set count={count} --set behaviour={all}"
            ));
            assert!(
                report["measures"].as_object().unwrap().values().all(serde_json::Value::is_number)
            );
        }
    }
}
