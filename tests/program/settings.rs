//! No setting is ignored in silence.

use crate::support::Folder;

#[test]
fn a_value_that_every_group_overrides_is_refused_with_the_keys_to_use() {
    let (folder, keys) = (Folder::new(), ["groups.starlings.count or groups.hawks.count"]);
    folder.assert_refused("run --preset hawks --set count=5000", &keys);
    folder.assert_refused("trials --preset hawks --vary count=10,1000", &keys);
    folder.assert_refused("run --preset hawks --set max_speed=9", &["groups.hawks.max_speed"]);
    for setting in ["params.count = 5000", "events = [{ tick = 9, set.count = 5 }]"] {
        folder.write("s.toml", format!("scene = 'steering'\npreset = 'hawks'\n{setting}"));
        folder.assert_refused("run s.toml", &keys);
    }
    // The starlings have no behaviour of their own.
    let checksum = |sets: &str| folder.checksum(&format!("--preset hawks --ticks 5 {sets}"));
    assert_ne!(checksum("--set behaviour=wander"), checksum(""));
}

#[test]
fn a_printed_scenario_has_no_such_value_and_groups_can_be_added_to_one() {
    let folder = Folder::new();
    assert!(!folder.stdout("params --preset hawks").contains("count = 240"));
    folder.write("s.toml", folder.stdout("params steering") + "[params.groups.a]\ncount = 3\n");
    assert_eq!(folder.rows("s.toml --ticks 0").rows.len(), 3);
}

#[test]
fn a_value_that_a_start_or_the_first_event_overrides_is_refused() {
    let folder = Folder::new();
    folder.write("start.csv", "x,y,vx,vy\n0,0,0,0\n");
    folder.assert_refused("run --start start.csv --set count=7", &["`count` must be 1"]);
    folder.write("s.toml", "scene = 'steering'\nevents = [{ tick = 0, set.max_speed = 5 }]");
    folder.assert_refused("run s.toml --set max_speed=7", &["an event at tick 0"]);
    folder.assert_refused("trials s.toml --vary max_speed=7,8", &["an event at tick 0"]);
}

#[test]
fn a_run_with_no_ticks_goes_past_its_last_event() {
    let folder = Folder::with_data("scenarios/late_event.toml");
    assert_eq!(folder.json("late_event.toml")["ticks"], 1300);
    assert_eq!(folder.trials("late_event.toml --runs 1").column::<u32>("ticks"), [1300]);
    let output = folder.command("diff late_event.toml steering").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("first differ at tick 701"));
}

#[test]
fn an_edit_changes_part_of_a_list_and_one_that_does_not_fit_is_refused() {
    let folder = Folder::new();
    let write = |event: &str| {
        let walls = "params.walls = [[0, 0, 0, 99], [9, 0, 99, 9], [-50, 0, 0, -70]]";
        folder
            .write("s.toml", format!("scene = 'steering'\n{walls}\n[[events]]\ntick = 3\n{event}"));
    };
    write("set.walls = [[0, 0, 0, 99], [200, -300, 200, 300], [-50, 0, 0, -70]]");
    let whole = folder.checksum("s.toml");
    write("edit = { list = 'walls', at = 1, remove = 1, insert = [[200, -300, 200, 300]] }");
    assert_eq!(folder.checksum("s.toml"), whole);
    for (edit, words) in [
        ("list = 'walls', at = 3, remove = 1", "item 4 of `walls`, which has 3"),
        ("list = 'walls', at = 0, insert = [[1, 2]]", "item 1 is [1, 2]"),
        ("list = 'count', at = 0", "no list `count`"),
        ("list = 'walls'", "`edit` must be like"),
    ] {
        write(&format!("edit = {{ {edit} }}"));
        folder.assert_refused("run s.toml", &[words]);
    }
}
