//! Files that hold a whole run, without a window.

use crate::support::Folder;

const SAVED: &str = include_str!("../samples/format-1/with-start.toml");

/// The report's tick and checksum, and what was said beside it.
fn run(text: &str, arguments: &str) -> (u64, String, String) {
    let folder = Folder::new();
    folder.write("s.toml", text);
    let output = folder.command(&format!("run s.toml --json {arguments}")).output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{said}");
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    (report["ticks"].as_u64().unwrap(), report["checksum"].as_str().unwrap().into(), said)
}

#[test]
fn a_run_that_has_been_altered_is_still_run_and_says_that_it_differs() {
    let (ticks, checksum, _) = run(SAVED, "");
    let altered = run(SAVED, "--set max_force=299");
    assert!(altered.0 == ticks && altered.1 != checksum);
    assert!(altered.2.contains(&checksum) && altered.2.contains("differs"), "{}", altered.2);
}

#[test]
fn a_saved_game_goes_on_past_its_outcome_and_takes_a_restart_on_its_last_tick() {
    let idle = "scene = 'pacman'\nticks = 400";
    assert!(run(idle, "").0 < 400, "an idle Pacman is lost by then");
    let saved = format!("{idle}\nchecksum = '0'");
    assert_eq!(run(&saved, "").0, 400);
    assert_eq!(run(&saved, "--ticks 30").0, 30);

    let restarted = format!("{saved}\n[[events]]\ntick = 400\nset.ghost.health = 200");
    assert_eq!(run(&restarted, "").1, run(idle, "--ticks 0").1);
}

#[test]
fn a_start_in_the_file_is_the_same_as_one_beside_it_and_is_checked_alike() {
    let folder = Folder::new();
    let vehicles = "x,y,vx,vy\n0.1,-20,3e-5,4\n30,40,-50,60.000004\n";
    folder.write("start.csv", vehicles);
    folder.write("s.toml", folder.stdout("params steering --start start.csv"));
    assert_eq!(folder.checksum("s.toml"), folder.checksum("steering --start start.csv"));
    assert_eq!(folder.checksum("s.toml --set count=9"), folder.checksum("steering --set count=9"));

    for (file, words) in [
        (
            format!("scene = 'steering'\nstart = '''{vehicles}'''\nparams.count = 3"),
            ["line 6", "must be 2"],
        ),
        (format!("scene = 'hunt'\nstart = '''{vehicles}'''"), ["line 2", "cannot start"]),
        (
            "scene = 'steering'\nstart = '''x,y,vx,vy\n1,2,3,nan'''".into(),
            ["`start` in bad.toml", "vy"],
        ),
        ("scene = 'steering'\nstart = 'start.csv'".into(), ["`start` in bad.toml", "header"]),
        ("scene = 'steering'\nstart = [1, 2]".into(), ["line 2", "x,y,vx,vy"]),
    ] {
        folder.write("bad.toml", file);
        folder.assert_refused("run bad.toml", &words);
    }
}

#[test]
fn a_recording_that_would_fail_or_overwrite_its_input_is_refused_before_the_window() {
    let folder = Folder::new();
    folder.write("s.toml", SAVED);
    folder.assert_refused("s.toml --record s.toml", &["--record", "choose another name"]);
    let output = folder.command("--record nowhere/run.toml").output().unwrap();
    crate::support::assert_fails(&output, 1, &["cannot write nowhere/run.toml"]);
    // Here there is no display, so there is no run to put in the file's place.
    assert_eq!(folder.command("--record s.toml").output().unwrap().status.code(), Some(1));
    assert_eq!(folder.read("s.toml"), SAVED);
}
